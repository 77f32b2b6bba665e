package folder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/script/source"
)

// fixture is a game in home/game, beside a file that is not to be touched.
type fixture struct {
	*Folder
	t       *testing.T
	reloads int
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newFixture(t *testing.T, files map[string]string) *fixture {
	t.Helper()
	t.Chdir(t.TempDir())
	put(t, "outside.py", "outside")
	put(t, "game/game.py", "x = 1\n")
	for name, text := range files {
		put(t, "game/"+name, text)
	}
	src, err := source.Read("game/game.py", func(string) {})
	must(t, err)
	f := &fixture{t: t}
	f.Folder = New("game/game.py", src, func() { f.reloads++ })
	return f
}

func put(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

// disk returns every regular file, in the game's folder or not.
func (f *fixture) disk() map[string]string {
	all := map[string]string{}
	must(f.t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(path)
			all[filepath.ToSlash(path)] = string(data)
		}
		return err
	}))
	return all
}

func (f *fixture) list(known map[string]string) readReply { return f.read(readRequest{f.id, known}) }

func write(name, old, text string) change {
	c := change{Name: name, content: content{Text: &text}}
	if old != "" {
		c.Version = versionOf([]byte(old))
	}
	return c
}

func remove(name, old string) change {
	return change{Name: name, Version: versionOf([]byte(old)), Delete: true}
}

func (f *fixture) mustSave(changes ...change) {
	f.t.Helper()
	if reply := f.save(saveRequest{f.id, changes}); reply.Problem != nil || len(reply.Saved) != len(changes) {
		f.t.Fatalf("saved %v, with the problem %+v", reply.Saved, reply.Problem)
	}
}

// refuses puts a good change before the bad ones, to show that a save is all or nothing.
func (f *fixture) refuses(want cause, changes ...change) {
	f.t.Helper()
	before, reloads := f.disk(), f.reloads
	reply := f.save(saveRequest{f.id, append([]change{write("good.py", "", "good")}, changes...)})
	if reply.Problem == nil || reply.Problem.Cause != want {
		f.t.Errorf("%q: got the problem %+v, want %q", changes[0].Name, reply.Problem, want)
	}
	if !maps.Equal(f.disk(), before) || f.reloads != reloads {
		f.t.Errorf("%q: a refused save changed something", changes[0].Name)
	}
}

func TestOnlyTheGamesOwnFilesAreListed(t *testing.T) {
	f := newFixture(t, map[string]string{
		"game.py": "import helper\nopen('level.txt')\nopen('diary.doc')\n", "helper.py": "", "level.txt": "#", "diary.doc": "x",
		"images/hero.png": "damaged", "maps/unused.tmx": "<map/>", "images/notes.txt": "x", "images/.thumbs/a.png": "x",
		"homework.py": "x", "passwords.txt": "x", "photo.png": "x", ".secret.py": "x",
	})
	f.mustSave(write("made.py", "", "new"))
	reply := f.list(map[string]string{"homework.py": "", "../outside.py": "", ".secret.py": "", "diary.doc": "", "gone.py": "old"})
	want := []string{"game.py", "helper.py", "homework.py", "images/hero.png", "level.txt", "made.py", "maps/unused.tmx"}
	if got := slices.Sorted(maps.Keys(reply.Files)); !slices.Equal(got, want) || len(reply.Skipped) > 0 {
		t.Errorf("got %v and the problems %v, want %v", got, reply.Skipped, want)
	}
}

func TestContentIsSentOnlyWhenItHasChanged(t *testing.T) {
	f := newFixture(t, nil)
	must(t, os.Chtimes("game/game.py", time.Time{}, time.Now().Add(-time.Hour)))
	known := map[string]string{"game.py": f.list(nil).Files["game.py"].Version}
	if got := f.list(known).Files["game.py"]; got.Text != nil || got.Version != known["game.py"] {
		t.Errorf("an unchanged file came as %+v", got)
	}
	put(t, "game/game.py", "x = 2\n")
	if got := f.list(known).Files["game.py"]; got.Text == nil || *got.Text != "x = 2\n" {
		t.Errorf("a changed file came as %+v", got)
	}
}

func TestASaveWritesRenamesAndReloadsOnce(t *testing.T) {
	f := newFixture(t, map[string]string{"old.py": "moved"})
	picture := change{Name: "images/new/a.png", content: content{Data: []byte("\r\n\x00")}}
	f.mustSave(remove("old.py", "moved"), write("new.py", "", "moved"), write("game.py", "x = 1\n", ""), picture)
	want := map[string]string{"outside.py": "outside", "game/game.py": "", "game/new.py": "moved", "game/images/new/a.png": "\r\n\x00"}
	if got := f.disk(); !maps.Equal(got, want) || f.reloads != 1 {
		t.Errorf("got %q after %d reloads", got, f.reloads)
	}
}

func TestNothingUnseenIsReplacedOrDeleted(t *testing.T) {
	f := newFixture(t, map[string]string{"notes.txt": "unrelated"})
	f.refuses(errChanged, write("game.py", "x = 0\n", "mine"))
	f.refuses(errChanged, write("notes.txt", "", "mine"))
	f.refuses(errChanged, write("gone.py", "was here", "mine"))
	f.refuses(errChanged, remove("notes.txt", "older"))
	f.refuses(errChanged, change{Name: "notes.txt", Delete: true})
	f.refuses(errMain, remove("game.py", "x = 1\n"))
	f.refuses("", change{Name: "game.py", Version: versionOf([]byte("x = 1\n"))})
}

func TestAPageOfAnotherGameGetsAndChangesNothing(t *testing.T) {
	f := newFixture(t, nil)
	other := New("other/game.py", f.source, nil).id
	reply := f.save(saveRequest{other, []change{write("game.py", "x = 1\n", "mine")}})
	if reply.Problem == nil || reply.Problem.Cause != errOtherGame || len(f.read(readRequest{ID: other}).Files) > 0 {
		t.Errorf("got %+v", reply)
	}
}

func TestOnlyAGamesKindsOfFileAreWrittenAndOnlyInside(t *testing.T) {
	f := newFixture(t, map[string]string{"folder.py/a.txt": ""})
	absolute, err := filepath.Abs("new.py")
	must(t, err)
	for _, name := range []string{
		"", "../new.py", "a/../../new.py", "a/../new.py", absolute, `..\new.py`, "C:new.py", "game.py:stream.py", "a//b.py", "./a.py",
		".hidden.py", ".vscode/tasks.json", "run.sh", "page.html", "Makefile", "a.py.", "a.py ", "a /b.py", "a\n.py", "a\x00.py", "\xff.py",
	} {
		f.refuses(errName, write(name, "", "x"))
	}
	f.refuses(errNotFile, write("folder.py", "", "x"))
}

func TestLinksAreNeverWrittenThroughNorReadOutOfTheFolder(t *testing.T) {
	f := newFixture(t, map[string]string{".hidden/a.py": "hidden"})
	for link, target := range map[string]string{"out.py": "../outside.py", "up": "..", "dangling.py": "../new.py", "in.py": ".hidden/a.py", "in": ".hidden"} {
		if err := os.Symlink(target, "game/"+link); err != nil {
			t.Skip("this system has no symbolic links:", err)
		}
	}
	for name, old := range map[string]string{"out.py": "outside", "up/outside.py": "outside", "up/new.py": "", "dangling.py": "", "in.py": "hidden", "in/b.py": ""} {
		f.refuses(errLink, write(name, old, "x"))
		f.refuses(errLink, remove(name, old))
	}
	if reply := f.list(map[string]string{"out.py": "", "up/outside.py": ""}); len(reply.Files) != 1 || len(reply.Skipped) != 2 || reply.Skipped[0].Cause != errLink {
		t.Errorf("got %+v", reply)
	}
}

func TestTheLimitsHold(t *testing.T) {
	f := newFixture(t, nil)
	f.refuses(errTooLarge, write("big.py", "", strings.Repeat("#", source.MaxScript+1)))
	large := make([]byte, source.MaxFile+1)
	f.refuses(errTooLarge, change{Name: "big.png", content: content{Data: large}})
	var heavy, many []change
	for i := range source.MaxTotal / source.MaxFile {
		heavy = append(heavy, change{Name: fmt.Sprintf("%d.png", i), content: content{Data: large[1:]}})
	}
	f.refuses(errTooMany, heavy...)
	for i := range source.MaxFiles {
		many = append(many, write(fmt.Sprintf("%d.txt", i), "", "x"))
		put(t, fmt.Sprintf("game/images/%d.png", i), "x")
	}
	f.refuses(errTooMany, many...)
	if reply := f.list(nil); len(reply.Files) != source.MaxFiles || len(reply.Skipped) != 1 || reply.Files["game.py"].Text == nil {
		t.Errorf("got %d files and %d problems", len(reply.Files), len(reply.Skipped))
	}
	f.mustSave(write("game.py", "x = 1\n", "x = 1000\n"))
}

func TestPermissionsAreKeptAndRespected(t *testing.T) {
	f := newFixture(t, map[string]string{"locked.py": "locked"})
	must(t, os.Chmod("game/locked.py", 0o444))
	f.refuses(errReadOnly, write("locked.py", "locked", "x"))
	f.refuses(errReadOnly, remove("locked.py", "locked"))
	must(t, os.Chmod("game/game.py", 0o750))
	before, err := os.Stat("game/game.py")
	must(t, err)
	f.mustSave(write("game.py", "x = 1\n", "x = 2\n"))
	after, err := os.Stat("game/game.py")
	must(t, err)
	if after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}

func TestAFailureWhileWritingLeavesNothingBehind(t *testing.T) {
	f := newFixture(t, nil)
	f.refuses("", write("game.py/inside.py", "", "x"))
	if got := problemOf("a.py", &fs.PathError{Op: "write", Err: syscall.ENOSPC}); got.Cause != errDiskFull {
		t.Errorf("a full disk is %+v", got)
	}
}

func TestAFileKeepsItsEncodingAndLineEnds(t *testing.T) {
	for _, test := range []struct{ old, read, edited, want string }{
		{"a\r\nb\r\n", "a\nb\n", "é\n\n", "é\r\n\r\n"},
		{"a\rb\r", "a\nb\n", "c\n", "c\r"},
		{"a\r\nb\nc\r\n", "a\nb\nc\n", "d\n", "d\r\n"},
		{"\xef\xbb\xbfa\n", "a\n", "b\n", "\xef\xbb\xbfb\n"},
		{"\xff\xfea\x00\r\x00\n\x00", "a\n", "é\n", "\xff\xfe\xe9\x00\r\x00\n\x00"},
		{"\xfe\xff\x00a", "a", "b\n", "\xfe\xff\x00b\x00\n"},
		{"# coding: latin-1\n\xe9", "# coding: latin-1\né", "# coding: latin-1\nü", "# coding: latin-1\n\xfc"},
		{"# coding: cp950\r\n\xa4\xa4", "# coding: cp950\n中", "# coding: cp950\n中中", "# coding: cp950\r\n\xa4\xa4\xa4\xa4"},
		{"# coding: latin-1\n\xe9", "# coding: latin-1\né", "é", "é"},
	} {
		if got := decode("a.py", []byte(test.old)); got.Text == nil || *got.Text != test.read {
			t.Errorf("%q was read as %+v", test.old, got)
		}
		got, err := encode("a.py", content{Text: &test.edited}, []byte(test.old))
		if string(got) != test.want || err != nil {
			t.Errorf("%q became %q and %v, want %q", test.old, got, err, test.want)
		}
	}
	newFixture(t, nil).refuses(errEncoding, write("game.py", "x = 1\n", "# coding: latin-1\n中"))
}

func FuzzAFileThatIsReadAndSavedStaysTheSame(f *testing.F) {
	for _, seed := range []string{"", "a\r\n", "\xe9", "\xff\xfea", "\xff\xfe\x00\xd8", "\xef\xbb\xbf\xef\xbb\xbf", "#coding:sjis\n\x82\xa0", "#coding:utf-16\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		read := decode("a.py", data)
		saved, err := encode("a.py", read, data)
		must(t, err)
		if !bytes.Equal(saved, data) && !bytes.Contains(data, []byte("\r")) { // mixed line ends become one kind
			t.Errorf("%q became %q", data, saved)
		}
	})
}

func TestRequestsMustBeJSON(t *testing.T) {
	f := newFixture(t, nil)
	body, err := json.Marshal(saveRequest{f.id, []change{{Name: "empty.png", content: content{Data: []byte{}}}}})
	must(t, err)
	for _, test := range []struct {
		contentType, body string
		want              int
	}{
		{"text/plain", string(body), http.StatusUnsupportedMediaType},
		{"application/json", `{"path": "/"}`, http.StatusBadRequest},
		{"application/json", string(body[1:]), http.StatusBadRequest},
		{"application/json", string(body), http.StatusOK},
	} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/save", strings.NewReader(test.body))
		request.Header.Set("Content-Type", test.contentType)
		response := httptest.NewRecorder()
		f.Handler().ServeHTTP(response, request)
		if _, saved := f.disk()["game/empty.png"]; response.Code != test.want || saved != (test.want == http.StatusOK) {
			t.Errorf("%+v: got %d: %s", test, response.Code, response.Body)
		}
	}
}
