package files_test

import (
	"cmp"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/files"
)

func TestOverwritingKeepsPermissionsAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	t.Chdir(t.TempDir())
	err := cmp.Or(os.MkdirAll("a/b", 0o777), os.Symlink("a/b", "folder"), os.Symlink("../real", "a/b/link"), os.Symlink("loop", "loop"))
	if err = cmp.Or(err, files.Write("folder/link", []byte("through a link to nothing yet"))); err != nil {
		t.Fatal(err)
	}
	for _, mode := range []fs.FileMode{0o600, 0o666, 0o750, 0o444} {
		for _, path := range []string{"a/real", "folder/link"} {
			if err := cmp.Or(os.Chmod("a/real", mode), files.Write(path, []byte(path))); err != nil {
				t.Fatal(err)
			}
			data, _ := os.ReadFile("a/real")
			if got := files.Stat("a/real").Mode(); got != mode || string(data) != path {
				t.Errorf("after writing %s, the file has %q and mode %v, want %v", path, data, got, mode)
			}
		}
	}
	if err := files.Write("loop", nil); err == nil || !strings.Contains(err.Error(), "form a loop") {
		t.Errorf("a loop gave %v", err)
	}
}

func TestADraftThatCannotReplaceIsKeptUnderAnotherName(t *testing.T) {
	t.Chdir(t.TempDir())
	draft, err := files.Create("game.json")
	if err = cmp.Or(err, os.Mkdir("game.json", 0o777), files.Write("game-2.json", []byte("taken"))); err != nil {
		t.Fatal(err)
	}
	err = draft.Finish([]byte("new"))
	draft.Discard()
	data, _ := os.ReadFile("game-3.json")
	entries, _ := os.ReadDir(".")
	if err == nil || !strings.Contains(err.Error(), "saved as game-3.json") || string(data) != "new" || len(entries) != 3 {
		t.Errorf("got %v, with %q in the file, and the folder %v", err, data, entries)
	}
}
