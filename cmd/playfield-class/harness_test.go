//go:build linux

package main

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"html"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/testutil/postgres"
)

// TestMain lets the tests start this binary as the program.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_PLAYFIELD_CLASS") != "" {
		main()
	}
	m.Run()
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// eventually waits for a condition, for far longer than it should need.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// program returns the command that runs the program, after any words that wrap it.
func program(wrapper []string, args ...string) *exec.Cmd {
	words := slices.Concat(wrapper, []string{must(os.Executable())}, args)
	command := exec.Command(words[0], words[1:]...)
	command.Env = append(os.Environ(), "RUN_AS_PLAYFIELD_CLASS=1")
	return command
}

// process is a server or a worker, which ends with the test.
type process struct {
	*exec.Cmd
	output *bufio.Reader
	log    string // a file
	kill   func() // as kill -9 does
}

func start(t testing.TB, command *exec.Cmd) *process {
	log := must(os.Create(filepath.Join(t.TempDir(), "log")))
	command.Stderr = log
	p := &process{Cmd: command, output: bufio.NewReader(must(command.StdoutPipe())), log: log.Name()}
	check(command.Start())
	p.kill = sync.OnceFunc(func() {
		_ = command.Process.Signal(syscall.SIGKILL)
		_ = command.Wait() // it was killed
	})
	t.Cleanup(func() {
		p.kill()
		check(log.Close())
		if text := p.logged(); strings.Contains(text, "DATA RACE") || strings.Contains(text, "panic") {
			t.Error(text)
		} else if t.Failed() {
			t.Logf("the end of the log of %v:\n%s", command.Args[1:], text[max(len(text)-3000, 0):])
		}
	})
	return p
}

func (p *process) logged() string { return string(must(os.ReadFile(p.log))) }

func (p *process) readLine(t testing.TB) string {
	t.Helper()
	line, err := p.output.ReadString('\n')
	if err != nil {
		t.Fatalf("the program did not start: %s", p.logged())
	}
	return strings.TrimSpace(line)
}

// class is a server with its database and its users.
type class struct {
	t        testing.TB
	data     string
	temp     string
	postgres *postgres.Server // nil for SQLite
	wrapper  []string         // of the server
	flags    []string         // likewise

	server   *process
	url      string
	teacher  *user
	students map[string]*user
}

func newClass(t testing.TB, database *postgres.Server) *class {
	if _, err := exec.LookPath("bwrap"); err != nil {
		t.Skip("this test needs bubblewrap")
	}
	c := &class{t: t, data: filepath.Join(t.TempDir(), "class"), temp: t.TempDir(), postgres: database, students: map[string]*user{}}
	c.teacher = c.newUser()
	return c
}

// onBothDatabases runs a test with a class on each, which it has to start. With a size, PostgreSQL's disk has that many bytes.
func onBothDatabases(t *testing.T, size int, test func(*testing.T, *class)) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) {
		t.Parallel()
		test(t, newClass(t, nil))
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		t.Parallel()
		test(t, newClass(t, postgres.Start(t, size)))
	})
}

func (c *class) command(wrapper []string, args ...string) *exec.Cmd {
	command := program(wrapper, args...)
	command.Env = append(command.Env, "TMPDIR="+c.temp)
	if c.postgres != nil {
		command.Env = append(command.Env, "PLAYFIELD_DATABASE="+c.postgres.Address)
	}
	return command
}

// run runs a command on the class, and returns all that it prints.
func (c *class) run(args ...string) (string, error) {
	output, err := c.command(nil, append(args, "--data", c.data)...).CombinedOutput()
	return string(output), err
}

const heartbeat = "--heartbeat=400ms"

// start starts the server, and signs the teacher in with its link.
func (c *class) start() *class {
	c.t.Helper()
	c.server = start(c.t, c.command(c.wrapper, slices.Concat([]string{"serve", "--data", c.data, "--listen=127.0.0.1:0", "--jobs=2", heartbeat}, c.flags)...))
	c.url = strings.TrimPrefix(c.server.readLine(c.t), "The class is at ")
	_, code, _ := strings.Cut(c.server.readLine(c.t), "#")
	c.teacher.signIn(code)
	return c
}

func (c *class) startWorker(wrapper []string, flags ...string) *process {
	p := start(c.t, c.command(wrapper, append([]string{"worker", heartbeat}, flags...)...))
	p.readLine(c.t)
	return p
}

var slip = regexp.MustCompile(`<h2><bdi>(.*?)</bdi></h2>.*?class="code">(.*?)<`)

// enrol imports a class list, and signs each student in. Their IDs are s10000 and so on.
func (c *class) enrol(names ...string) {
	c.t.Helper()
	list := "Name,Student ID\n"
	for i, name := range names {
		list += fmt.Sprintf("%s,s%d\n", name, 10000+i)
	}
	c.teacher.send("/teacher/roster", nil, "file", files{"class.csv": list}).want(200)
	for _, found := range slip.FindAllStringSubmatch(c.teacher.post("/teacher/codes").want(200).body, -1) {
		u := c.newUser()
		u.signIn(found[2])
		c.students[html.UnescapeString(found[1])] = u
	}
}

// assignment is one as its routes name it.
type assignment struct {
	*class
	path string // for students
}

const hiddenSeed = "4711081512345"

// assign sets an assignment from its TOML and other files.
func (c *class) assign(toml string, others files) assignment {
	c.t.Helper()
	all := files{"Week 3.toml": toml}
	maps.Copy(all, others)
	created := c.teacher.send("/teacher/new", url.Values{"final_seed": {hiddenSeed}}, "files", all).want(303)
	return assignment{c, strings.TrimPrefix(created.header.Get("Location"), "/teacher")}
}

func (a assignment) teachers(page string) string { return "/teacher" + a.path + page }

func (a assignment) upload(student, name, content string) response {
	return a.students[student].send(a.path+"/versions", nil, "file", files{name: content})
}

// waitFor returns a page once it has a text.
func (u *user) waitFor(path, text string) (page response) {
	u.class.t.Helper()
	defer func() {
		if u.class.t.Failed() {
			u.class.t.Log(page.text())
		}
	}()
	eventually(u.class.t, strconv.Quote(text), func() bool {
		page = u.get(path)
		return strings.Contains(page.text(), text)
	})
	return page
}

func (a assignment) startFinal() {
	a.t.Helper()
	eventually(a.t, "the final to start", func() bool { return a.teacher.post(a.teachers("/final"), "sure", "on").status == 303 })
}

// grades waits for the final and its report.
func (a assignment) grades() string {
	a.t.Helper()
	a.teacher.waitFor(a.teachers(""), "grades.csv Report")
	return a.teacher.get(a.teachers("/grades.csv")).want(200).body
}

type user struct {
	class  *class
	client *http.Client
	code   string
}

func (c *class) newUser() *user {
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &user{class: c, client: &http.Client{Jar: must(cookiejar.New(nil)), CheckRedirect: stay, Transport: &http.Transport{}}}
}

func (u *user) signIn(code string) {
	u.class.t.Helper()
	u.code = code
	u.post("/sign-in", "code", code).want(303)
}

// response has the status 0 if there was none.
type response struct {
	t      testing.TB
	status int
	header http.Header
	body   string
}

func (r response) want(status int) response {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("got status %d, want %d: %.1500s", r.status, status, r.text())
	}
	return r
}

var tag = regexp.MustCompile(`<[^>]*>`)

// text returns what a page says.
func (r response) text() string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(r.body, " "))), " ")
}

// find returns the first group of a pattern's first match.
func (r response) find(pattern string) string {
	r.t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(r.body)
	if found == nil {
		r.t.Fatalf("there is no %s in: %s", pattern, r.body)
	}
	return found[1]
}

// do sends a request, with pairs of headers and their values.
func (u *user) do(method, path string, body io.Reader, headers ...string) response {
	request := must(http.NewRequest(method, u.class.url+path, body))
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	answer, err := u.client.Do(request)
	if err != nil {
		return response{t: u.class.t, body: err.Error()}
	}
	defer answer.Body.Close()
	var text []byte
	if answer.StatusCode != http.StatusSwitchingProtocols {
		text, _ = io.ReadAll(answer.Body) // the server may be killed meanwhile
	}
	return response{u.class.t, answer.StatusCode, answer.Header, string(text)}
}

func (u *user) get(path string) response { return u.do("GET", path, nil) }

const formType = "application/x-www-form-urlencoded"

// post sends pairs of fields and their values.
func (u *user) post(path string, fields ...string) response {
	form := url.Values{}
	for pair := range slices.Chunk(fields, 2) {
		form.Set(pair[0], pair[1])
	}
	return u.do("POST", path, strings.NewReader(form.Encode()), "Content-Type", formType)
}

// files holds content by name.
type files map[string]string

func (u *user) send(path string, fields url.Values, field string, all files) response {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name := range fields {
		check(form.WriteField(name, fields.Get(name)))
	}
	for name, content := range all {
		must(io.WriteString(must(form.CreateFormFile(field, name)), content))
	}
	check(form.Close())
	return u.do("POST", path, &body, "Content-Type", form.FormDataContentType())
}

func (f files) zip() string {
	var data strings.Builder
	archive := zip.NewWriter(&data)
	for name, content := range f {
		must(io.WriteString(must(archive.Create(name)), content))
	}
	check(archive.Close())
	return data.String()
}

// bot returns one whose update has a body. There, scene is what it sees.
func bot(lines ...string) string {
	return "import os, random, time\nclass MLPlay:\n    def update(self, scene, *args, **kwargs):\n        if scene['status'] != 'GAME_ALIVE': return 'RESET'\n        " +
		strings.Join(lines, "\n        ") + "\n"
}

// Bots for Blocks.
var (
	lowest  = bot(`return min(scene["placements"], key=lambda p: sum(y for x, y in p["cells"]))`)
	erratic = bot(`return random.choice(scene["placements"])`)
	weights = `{"weights": [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27]}`
)
