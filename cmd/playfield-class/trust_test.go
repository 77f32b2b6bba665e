//go:build linux

package main

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/internal/class/site"
	"github.com/playfield/playfield/internal/class/store"
)

// access says who may use each route: nobody, Ann, her classmate Bo, or the teacher. Its IDs are Ann's.
// A route that is missing here is for the teacher alone.
var access = map[string]string{
	"GET /static/{file}": "nobody Ann Bo teacher", "GET /sign-in": "nobody Ann Bo teacher", "POST /language": "nobody Ann Bo teacher",
	"POST /sign-in": "", // with no code
	"GET /{$}":      "Ann Bo teacher", "GET /assignments/{assignment}/leaderboard": "Ann Bo teacher", "POST /sign-out": "Ann Bo teacher",
	"GET /versions/{version}": "Ann teacher", "GET /watch/{page...}": "Ann teacher",
	"GET /assignments": "Ann Bo", "GET /assignments/{assignment}": "Ann Bo", "POST /nickname": "Ann Bo",
	"POST /assignments/{assignment}/versions": "Ann Bo", "POST /assignments/{assignment}/choice": "Ann Bo",
}

// talker prints and raises all that it can see of its match, on some seeds.
func talker(secret string) string {
	return bot(`print("`+secret+`-printed", scene["queue"])`, `if scene["frame"] == 3 and scene["piece"] != "`+firstPiece+`": raise ValueError("`+secret+`-raised")`,
		`return None # `+secret+`-code`)
}

func TestEveryRouteAsEachRole(t *testing.T) {
	t.Parallel()
	c := newClass(t, nil).start()
	const ann, bo = `Ann <img src=x> Quill`, "Bo Yates"
	c.enrol(ann, bo)
	a := c.assign("game = 'blocks'\nseeds = 3\nticks = 5\nbot_timeout = 20\n[[stage]]\nname = 'solo'\n[[stage]]\nname = 'duel'\nsettings = { mode = 'versus' }\nseeds = 2\nticks = 9", nil)
	a.upload(ann, "annsfile<b>.py", talker("<script>annssecret")).want(303)
	a.upload(bo, "bot.py", talker("bossecret")).want(303)
	a.students[ann].post("/nickname", "nickname", "<i>Top").want(303)
	own := a.students[ann].waitFor(a.path, "Matches played: 7 of 7")
	if !strings.Contains(own.text(), "<script>annssecret-raised") || !strings.Contains(own.text(), "annssecret-printed") {
		t.Errorf("Ann does not see her own error: %s", own.text())
	}
	matches := regexp.MustCompile(`\?match=(\d+)`).FindAllStringSubmatch(a.students[bo].waitFor(a.path, "Matches played: 7 of 7").body, -1)
	a.startFinal()
	a.grades()
	if strings.Contains(a.students[ann].get(a.path).body, "<h2>Grade") {
		t.Error("a grade is shown before it is published")
	}
	a.teacher.post(a.teachers("/publish"), "published", "yes").want(303)
	a.students[ann].waitFor(a.path, "Grade ")

	annsSecrets := []string{"Quill", "s10000", "annssecret", "annsfile", a.students[ann].code, hiddenSeed[:11]}
	for _, match := range matches {
		if seen := a.students[bo].watch(match[1]); containsAny(seen, annsSecrets...) || !strings.Contains(seen, `"players"`) {
			t.Errorf("Bo's viewer gets: %.3000s", seen)
		}
	}
	for _, id := range c.finalMatches() {
		a.students[ann].get("/watch/_playfield/session?id=0123456789abcdef&match=" + id).want(404)
	}

	fill := strings.NewReplacer("{assignment}", strings.TrimPrefix(a.path, "/assignments/"), "{version}", own.find(`/versions/(\d+)`),
		"{student}", a.teacher.get(a.teachers("")).find(`students/(\d+)"><bdi>Ann`), "{file}", "class.css", "{$}", "",
		"report/{page...}", "report/index.html", "{page...}", "_playfield/?match="+own.find(`\?match=(\d+)`))
	users := map[string]*user{"nobody": c.newUser(), "Ann": a.students[ann], "Bo": a.students[bo], "teacher": a.teacher}
	// The teacher comes last, and so does signing out. The studio's route has the browser's tests, since it compiles.
	patterns := slices.DeleteFunc(site.Patterns(), func(p string) bool { return p == "POST /sign-out" || strings.HasPrefix(p, "GET /studio/") })
	slices.SortStableFunc(patterns, func(p, q string) int { return strings.Compare(p[:3], q[:3]) })
	for _, role := range []string{"nobody", "Bo", "Ann", "teacher"} {
		for _, pattern := range append(patterns, "POST /sign-out") {
			method, path, _ := strings.Cut(fill.Replace(pattern), " ")
			if method == "POST" {
				users[role].do(method, path, nil, "Sec-Fetch-Site", "same-site").want(403)
				users[role].do(method, path, nil, "Origin", "http://elsewhere.example").want(403)
			}
			got := users[role].do(method, path, strings.NewReader("version=1"), "Content-Type", formType)
			refused := got.status == 401 || got.status == 403 || got.status == 404 || got.header.Get("Location") == "/sign-in" && method == "GET"
			allowed, listed := access[pattern]
			if mayUse := strings.Contains(allowed, role) || !listed && role == "teacher"; refused == mayUse || got.status >= 500 {
				t.Errorf("%s as %s: status %d", pattern, role, got.status)
			}
			isDownload := got.header.Get("Content-Disposition") != ""
			switch all := got.body + fmt.Sprint(got.header); {
			case (role == "Bo" || role == "nobody") && containsAny(all, annsSecrets...), role == "Ann" && containsAny(all, "Yates", "bossecret", hiddenSeed[:11]):
				t.Errorf("%s as %s gives a secret away: %s", pattern, role, all)
			case !isDownload && containsAny(got.body, "<img src=x", "<script>ann", "<i>Top", "<b>.py"):
				t.Errorf("%s as %s has a user's markup: %s", pattern, role, got.body)
			}
		}
		users[role].get("/").want(303)
	}
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// finalMatches returns the IDs of those in SQLite, which no page gives away.
func (c *class) finalMatches() (ids []string) {
	s := must(store.Open(c.t.Context(), store.Options{Folder: c.data, Connections: 1, Log: slog.New(slog.DiscardHandler)}))
	defer s.Close()
	for _, m := range must(s.Matches(c.t.Context(), must(s.Assignments(c.t.Context()))[0].ID, store.Final)) {
		ids = append(ids, fmt.Sprint(m.ID))
	}
	if len(ids) == 0 {
		c.t.Fatal("the final has no matches")
	}
	return ids
}

// watch returns all that the viewer is sent for a match, up to its recording.
func (u *user) watch(match string) string {
	ctx, cancel := context.WithTimeout(u.class.t.Context(), time.Minute)
	defer cancel()
	address := u.class.url + "/watch/_playfield/session?id=0123456789abcdef" + match + "&match=" + match
	socket, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: u.client})
	check(err)
	defer func() { _ = socket.Close(websocket.StatusNormalClosure, "") }()
	socket.SetReadLimit(-1)
	check(socket.Write(ctx, websocket.MessageText, []byte(`{"type":"hello"}`)))
	var seen string
	for asked := false; !strings.Contains(seen, `"type":"download"`); {
		_, message, err := socket.Read(ctx)
		if err != nil {
			u.class.t.Fatalf("%v, after %.2000s", err, seen)
		}
		seen += strings.ReplaceAll(string(message), `\"`, `"`)
		if !asked && strings.Contains(seen, `"type":"frame"`) {
			asked = true
			check(socket.Write(ctx, websocket.MessageText, []byte(`{"type":"save"}`)))
		}
	}
	return seen
}

func TestBotsAndGamesCannotReachTheDatabase(t *testing.T) {
	onBothDatabases(t, 0, func(t *testing.T, c *class) {
		c.start().enrol("Ann")
		private := filepath.Join(c.data, "server.lock")
		socket := filepath.Join(c.data, "class.db")
		if c.postgres != nil {
			socket = must(url.Parse(c.postgres.Address)).Query().Get("host")
		}
		look := fmt.Sprintf(`import glob, os
def look():
    own = [open(name, errors="replace").read() for name in glob.glob("/proc/[0-9]*/cmdline")] + list(os.environ.values())
    return "reached %%s" %% ([path for path in (%q, %q) if os.path.exists(path)] + [text for text in own if "postgres:" in text or "--data" in text])
`, private, socket)
		game := readFolder(catchFolder, "")
		game["config.py"] += "\n" + look + "raise SystemError(look())"
		a := c.assign("game = 'catch'\nseeds = 1\nbot_timeout = 20", files{"catch.zip": game.zip()})
		a.upload("Ann", "bot.py", follower).want(303)
		a.teacher.waitFor(a.teachers(""), "SystemError: reached []")
		a = c.assign(shortBlocks, nil)
		a.upload("Ann", "bot.py", look+bot("raise SystemError(look())")).want(303)
		a.students["Ann"].waitFor(a.path, "SystemError: reached []")

		outside := filepath.Join(t.TempDir(), "outside.py")
		check(os.WriteFile(outside, []byte(lowest), 0o600))
		for _, toml := range []string{"game = %q", "game = 'blocks'\nbeat = %q", "game = 'blocks'\nsettings = { board = %q }"} {
			for _, name := range []string{outside, strings.Repeat("../", 20) + outside} {
				refused := c.teacher.send("/teacher/new", nil, "files", files{"a.toml": "seeds = 1\n" + fmt.Sprintf(toml, name)}).want(400)
				if !strings.Contains(refused.text(), "is not among the assignment's files") {
					t.Errorf("%s: %s", toml, refused.text())
				}
			}
		}
	})
}

func TestNothingStartsWithoutIsolation(t *testing.T) {
	t.Parallel()
	c, fake := newClass(t, nil), t.TempDir()
	check(os.WriteFile(filepath.Join(fake, "bwrap"), []byte("#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2\nexit 1\n"), 0o700))
	for _, args := range [][]string{{"serve", "--listen=127.0.0.1:0", "--data", c.data}, {"worker", "--database", "postgres:///none?host=" + fake}} {
		command := c.command(nil, args...)
		command.Env = append(command.Env, "PATH="+fake+":"+os.Getenv("PATH"))
		if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), "bots cannot be isolated here") {
			t.Errorf("%s gave %v: %s", args[0], err, output)
		}
	}
}

func TestGuards(t *testing.T) {
	t.Parallel()
	c := newClass(t, nil)
	c.flags = []string{"--max-upload=1"}
	c.start().enrol("Ann", "Bo")
	a := c.assign(shortBlocks, nil)
	for _, bad := range []struct {
		name, content string
		status        int
	}{{"bot.exe", "x", 400}, {"bot.py", "", 400}, {"..", "x", 400}, {"a\u202e.py", "x", 400}, {"bot.py", strings.Repeat("#", 1<<20+1), 413}} {
		a.upload("Ann", bad.name, bad.content).want(bad.status)
	}
	a.students["Ann"].waitFor(a.path, "Nothing has been handed in yet")
	c.teacher.do("GET", "/", nil, "Host", "rebound.example").want(403)
	c.teacher.send("/teacher/new", url.Values{"game": {"blocks"}, "seeds": {"5"}, "final_seed": {"4"}}, "", nil).want(400)
	c.teacher.post(a.teachers("/final"), "sure", "on").want(409)
	edit := func(title, source string, added files) response {
		return c.teacher.send(a.teachers("/edit"), url.Values{"title": {title}, "source": {source}}, "files", added)
	}
	edit("Week 3", shortBlocks+"# typed", files{"new.toml": shortBlocks}).want(400)
	edit("Typed", "title = 'New'\n"+shortBlocks, nil).want(400)
	edit("Week 3", shortBlocks, files{"new.toml": "title = 'New'\n" + shortBlocks}).want(303)
	c.teacher.waitFor("/", "New Open")
	game := readFolder(catchFolder, "")
	game["game_config.json"] = strings.Replace(game["game_config.json"], `"game_params": [`, `"game_params": [{"name": "map", "type": "path"},`, 1)
	if text := edit("", "game = 'catch'\nseeds = 1\nsettings = { map = 'nope.dat' }", files{"catch.zip": game.zip()}).want(400).text(); !strings.Contains(text, "not among") {
		t.Errorf("a missing file gave: %s", text)
	}
	if target := c.teacher.post("/language", "language", "de", "back", "//elsewhere.example").want(303).header.Get("Location"); target != "/elsewhere.example" {
		t.Errorf("choosing a language leads to %s", target)
	}
	if output, err := c.run("serve", "--listen=127.0.0.1:0"); err == nil || !strings.Contains(output, "a server is running") {
		t.Errorf("a second server gave %v: %s", err, output)
	}

	for again, tries := c.newUser(), 0; again.post("/sign-in", "code", a.students["Bo"].code).status != 429; tries++ {
		if tries > 100 {
			t.Fatal("signing in is not limited")
		}
	}
	guesser, tries := c.newUser(), 0
	for status := 0; status != 429 && tries < 1000; tries++ {
		status = guesser.do("POST", "/sign-in", strings.NewReader(fmt.Sprint("code=", tries)), "Content-Type", formType, "X-Forwarded-For", fmt.Sprint("10.0.0.", tries)).status
	}
	if tries < 30 || tries == 1000 {
		t.Errorf("guessing was stopped after %d tries", tries)
	}
}

func TestACertificateIsServed(t *testing.T) {
	t.Parallel()
	model := httptest.NewTLSServer(nil) // for its certificate, and a client that trusts it
	defer model.Close()
	c, pair := newClass(t, nil), model.TLS.Certificates[0]
	write := func(kind string, data []byte) string {
		name := filepath.Join(t.TempDir(), "pem")
		check(os.WriteFile(name, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}), 0o600))
		return name
	}
	c.flags = []string{"--cert", write("CERTIFICATE", pair.Certificate[0]), "--key", write("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey)))}
	c.teacher.client.Transport = model.Client().Transport
	_, code, _ := strings.Cut(must(c.start().run("link")), "#")
	cookie := must(http.ParseSetCookie(c.teacher.post("/sign-in", "code", code).want(303).header.Get("Set-Cookie")))
	if !strings.HasPrefix(c.url, "https://") || !cookie.Secure || !cookie.HttpOnly {
		t.Errorf("%s sets %v", c.url, cookie)
	}
}

func TestTheManualsCommandsParse(t *testing.T) {
	t.Parallel()
	command := regexp.MustCompile(`(?m)^(?:ExecStart=/usr/local/bin/)?playfield-class (.*?)( +#.*)?$`)
	manual := string(must(os.ReadFile("../../docs/class.md"))) + string(must(os.ReadFile("../../docs/class-hosting.md")))
	lines := command.FindAllStringSubmatch(manual, -1)
	for _, line := range lines {
		if output, err := program(nil, append(strings.Fields(line[1]), "--help")...).CombinedOutput(); err != nil {
			t.Errorf("%s: %s", line[0], output)
		}
	}
	flags := string(must(program(nil, "serve", "--help").Output())) + " --seeds " // that one is the contest's
	for _, flag := range regexp.MustCompile("`(--[a-z-]+)").FindAllStringSubmatch(manual, -1) {
		if !strings.Contains(flags, flag[1]) {
			t.Errorf("there is no flag %s", flag[1])
		}
	}
	if len(lines) < 6 {
		t.Errorf("found only %q", lines)
	}
}
