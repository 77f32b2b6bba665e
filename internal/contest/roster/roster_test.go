package roster

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/files"
)

const aBot = "class MLPlay: pass\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func want[T comparable](t *testing.T, what string, got []T, wanted ...T) {
	t.Helper()
	if !slices.Equal(got, wanted) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, wanted)
	}
}

func put(t *testing.T, folder string, contents map[string]string) string {
	t.Helper()
	for name, content := range contents {
		name = filepath.Join(folder, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		must(t, os.WriteFile(name, []byte(content), 0o666))
	}
	return folder
}

func scan(t *testing.T, folder string) *Roster {
	t.Helper()
	f, err := Scan(t.Context(), folder, t.TempDir(), Options{Exclusions: Exclusions{
		Folders:   []string{filepath.Join(folder, "out", "2025")},
		IsResults: func(folder string) bool { return files.Exists(filepath.Join(folder, "contest.json")) },
	}})
	must(t, err)
	return f
}

func TestAClassAsItIsHandedIn(t *testing.T) {
	outside := put(t, t.TempDir(), map[string]string{"secret": "", "ml_play.py": aBot})
	folder := put(t, t.TempDir(), map[string]string{
		"a.py": "import util\nfrom lib.deep import f\n" + aBot, "a/ml_play.py": aBot, "a.py.py": aBot, "util.py": "", "lib/deep.py": "",
		"misspelt.py": "class MlPlay: pass", "小明/小明/ML_Play.py": aBot, "小明/小明/old/ml_play.py": aBot, "小明/__MACOSX/ml_play.py": "",
		"cloned/game/ml/ml_play.py": aBot, "cloned/env/pyvenv.cfg": "", "cloned/.git/HEAD": "", "two/x/ml_play.py": aBot, "two/y/ml_play.py": aBot,
		"essay/essay.txt": "", "late.zip": "", "joe.js": "", ".hidden.py": aBot, "__pycache__/a.py": aBot, "__init__.py": "",
		"out/2025/x": "", "old/contest.json": `{"format": "playfield-contest"}`, "env/pyvenv.cfg": "", "env/ml_play.py": aBot, "idle/env/pyvenv.cfg": "",
	})
	must(t, os.Symlink(outside, filepath.Join(folder, "linked")))
	must(t, os.Symlink(filepath.Join(outside, "secret"), filepath.Join(folder, "a", "secret")))
	must(t, os.Symlink("ml_play.py", filepath.Join(folder, "a", "same.py")))
	f := scan(t, folder)
	var got []string
	for _, e := range f.Entrants {
		got = append(got, fmt.Sprintf("%s: %s in %q", e.Name, e.file, e.dir))
	}
	want(t, "bots", got, `a: a/ml_play.py in "a"`, `a.py: a.py in ""`, `a.py.py: a.py.py in ""`, `cloned: cloned/game/ml/ml_play.py in "cloned/game"`,
		`env: env/ml_play.py in "env"`, `misspelt: misspelt.py in ""`, `小明: 小明/小明/ML_Play.py in "小明/小明"`)
	want(t, "a's copy", f.Find("a").tree.paths, "a/", "a/ml_play.py", "a/same.py")
	want(t, "a.py's copy", f.Find("a.py").tree.paths, "__init__.py", "a.py", "joe.js", "lib/", "lib/deep.py", "util.py")
	want(t, "cloned's copy", f.Find("cloned").tree.paths, "cloned/", "cloned/game/", "cloned/game/ml/", "cloned/game/ml/ml_play.py")
	want(t, "notes", f.Notes,
		Note{"a", "not copied: secret: a link is followed only to a file in the bot's own folder"},
		Note{"essay", "left out: it has no ml_play.py"},
		Note{"idle", "left out: it has no ml_play.py"},
		Note{"joe.js", "left out: a contest takes only Python bots, as .py files, and it has joe.js"},
		Note{"late", "left out: late.zip: the archive is damaged or of an unknown kind (zip: not a valid zip file); pack it again as a zip"},
		Note{"lib", "not a bot: it has no ml_play.py; it is copied for the bots that name it"},
		Note{"linked", "left out: a link is followed only to a file in the bot's own folder"},
		Note{"two", "left out: it has both x/ml_play.py and y/ml_play.py; keep one"},
		Note{"util.py", "not a bot: it has no class MLPlay, and another file imports it"})
}

func TestATopLevelFileCountsForTheBotsThatUseIt(t *testing.T) {
	for file, affected := range map[string][]string{
		"a.py": {"a", "heir"}, "util.py": {"a", "heir"}, "table.dat": {"a", "heir"}, "b.pickle": {"b"}, "net-2P.npy": {"c"},
		"c.onnx": {"c"}, "new.py": nil, "log.txt": nil,
	} {
		folder := put(t, t.TempDir(), map[string]string{
			"a.py": "import os, util as u\n" + aBot, "util.py": `open("table.dat")`, "table.dat": "", "heir.py": "from .a import MLPlay\n",
			"b.py": "open('b.pickle') # a\n" + aBot, "b.pickle": "", "c.py": "load(f'net-{side}.npy', '.pickle')\n" + aBot, "net-2P.npy": "",
		})
		before := scan(t, folder)
		old, _ := os.ReadFile(filepath.Join(folder, file))
		after := scan(t, put(t, folder, map[string]string{file: string(old) + "\n# changed"}))
		var changed []string
		for _, e := range before.Entrants {
			if after.Find(e.Name).Digest != e.Digest {
				changed = append(changed, e.Name)
			}
		}
		want(t, "after a change to "+file, changed, affected...)
	}
}

func TestDifferentNamesGetDifferentFileNames(t *testing.T) {
	seen := map[string]string{}
	for _, name := range []string{
		"amy", "Amy", "AMY", "a b", "a_b", "a?b", "con", "..", "caf\u00e9", "cafe\u0301", "σ", "ς", "\xa4p", "\xa5p", "\x1b[2J", "\u202egnp",
		strings.Repeat("名", 80), strings.Repeat("名", 81),
	} {
		file := slug(escapeUnprintable(name))
		if other, taken := seen[strings.ToUpper(file)]; taken {
			t.Errorf("%q and %q share %q", name, other, file)
		}
		seen[strings.ToUpper(file)] = name
		if len(file) > 140 || file == "con" || strings.ContainsAny(file, ". ?[\x1b\u202e\u0301") {
			t.Errorf("%q is stored as %q", name, file)
		}
	}
}
