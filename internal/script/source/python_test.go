//go:build !js

package source

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/render/pixelfont"
	"github.com/playfield/playfield/synth"
)

// readGame writes files and reads the main one. An empty image, sound or font gets a real content.
func readGame(t *testing.T, main string, contents map[string]string) (s *Source, watched []string) {
	t.Helper()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	samples := map[Kind][]byte{Image: picture.Bytes(), Font: pixelfont.Regular(), Sound: synth.Sound("", 0.01, synth.Voice{Notes: "."}).Data}
	root := t.TempDir()
	for name, content := range contents {
		data := []byte(content)
		if content == "" {
			data = samples[KindOf(name)]
		}
		if err := os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s, err := Read(filepath.Join(root, main), func(path string) {
		name, _ := filepath.Rel(root, path)
		watched = append(watched, filepath.ToSlash(name))
	})
	if err == nil {
		err = s.Check()
	}
	if err != nil {
		t.Fatal(err)
	}
	return s, watched
}

func wantKeys[V any](t *testing.T, files map[string]V, want string) {
	t.Helper()
	if got := strings.Join(slices.Sorted(maps.Keys(files)), " "); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestPythonTakesTheModulesThatItImports(t *testing.T) {
	s, watched := readGame(t, "main.py", map[string]string{
		"main.py": "import math, a as b, \\\n  pkg.deep.c\nfrom plain import (x,\n  y as z)\nif a: from star import *\n# import unused\n'import unused', 'unused.py'\nimport later",
		"a.py":    "import main", "Math.py": "", "unused.py": "", "plain/y.py": "", "plain/z.py": "",
		"pkg/__init__.py": "from . import d", "pkg/d.py": "", "pkg/e.py": "", "pkg/f.py": "", "pkg/deep/c.py": "from ..e import v\nfrom .... import w",
		"star/__init__.py": "__all__ = ['one']", "star/one.py": "", "star/two.py": "",
	})
	wantKeys(t, s.Scripts, "a.py main.py pkg/__init__.py pkg/d.py pkg/deep/c.py pkg/e.py plain/y.py star/__init__.py star/one.py")
	if !slices.Contains(watched, "later.py") {
		t.Error("a module that is written later would not be noticed")
	}
}

func TestPythonTakesItsAssetFoldersAndOnlyTheDataThatItNames(t *testing.T) {
	s, watched := readGame(t, "main.py", map[string]string{
		"main.py":      `open("words"), f"levels/level{n + 1:02}.txt", "quiz" + str(n) + ".csv", join("data", "a.json"), ".env", ".ssh/key.txt", "p", "i", "n", ".txt"`,
		"images/a.png": "", "images/sub/b.png": "", "images/.old/c.png": "", "images/notes.txt": "", "sounds/a.wav": "", "music/a.wav": "", "fonts/a.ttf": "", "fonts/bad.ttf": "text",
		"words": "w", "levels/level01.txt": "", "levels/plan.txt": "", "quiz2.csv": "", "data/a.json": `{"next": "more.csv"}`, "data/more.csv": "", ".env": "x", ".ssh/key.txt": "", "pin.txt": "", "other/1.txt": "", "photo.png": "",
	})
	wantKeys(t, s.Media, "data/a.json data/more.csv fonts/a.ttf images/a.png images/sub/b.png levels/level01.txt music/a.wav quiz2.csv sounds/a.wav words")
	if !strings.Contains(s.Faults["fonts/bad.ttf"], "font") || !s.Extended() {
		t.Errorf("got %v", s.Faults)
	}
	for _, name := range []string{"images/sub", "levels", "music", "fonts/a.ttf"} {
		if !slices.Contains(watched, name) {
			t.Errorf("%s is not watched", name)
		}
	}
}

func TestALimitLeavesOutTheFilesThatAreNotNamed(t *testing.T) {
	contents := map[string]string{"main.py": `Actor("zebra")`, "images/zebra.png": ""}
	for i := range MaxFiles {
		contents[fmt.Sprintf("images/tile%04d.png", i)] = ""
	}
	s, _ := readGame(t, "main.py", contents)
	if s.Media["images/zebra.png"] == nil || !strings.Contains(s.Faults["images/tile0999.png"], "limit of 1000 files") {
		t.Errorf("got %d files, and %v", len(s.Media), s.Faults)
	}
}

func TestStarlarkTakesMusicFontsAndMaps(t *testing.T) {
	s, _ := readGame(t, "main.star", map[string]string{
		"main.star":   `music("a"), text(1, 2, 3, font="a"), tilemap("one"), "bot.py", "notes.txt", open`,
		"music/a.wav": "", "music/b.wav": "", "fonts/a.ttf": "", "bot.py": "", "notes.txt": "", "art/sheet.png": "",
		"maps/one.tmx": `<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" source="set.tsx"/>` +
			`<layer width="1" height="1"><data encoding="csv">1</data></layer></map>`,
		"maps/set.tsx": `<tileset tilewidth="1" tileheight="1" tilecount="1" columns="1"><image source="../art/sheet.png" width="1" height="1"/></tileset>`,
	})
	wantKeys(t, s.Scripts, "main.star")
	wantKeys(t, s.Media, "art/sheet.png fonts/a.ttf maps/one.tmx maps/set.tsx music/a.wav")
}

func TestPythonTextIsDecodedAsDeclared(t *testing.T) {
	for data, want := range map[string]string{
		"\ufeffa = 'e\u0301'\r\n":               "a = 'e\u0301'\n",
		"\xff\xfea\x00\r\x00\n\x00":             "a\n",
		"#!\n# -*- coding: latin-1 -*-\n'\xe9'": "'é'",
		"# coding=cp950\r\n'\xa7\x41'":          "'你'",
		"# coding: UTF_8\n'é'":                  "'é'",
		"a = 1\n# coding: latin-1\n'\xe9'":      "UTF-8",
		"# coding: klingon\n":                   `"coding"`,
	} {
		got, err := decodeScript("a.py", []byte(data))
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", data, got, want)
		}
	}
}
