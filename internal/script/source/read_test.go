//go:build !js

package source

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// makeGameFolder makes the folder "game" with a script in it, and an image at each of the other paths.
func makeGameFolder(t *testing.T, script string, images ...string) string {
	t.Helper()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(t.TempDir(), "game")
	contents := map[string]string{"main.star": script, "lib/b.star": `WHO = "cat"`, "other.star": "", "../secret.star": ""}
	for _, name := range images {
		contents[name] = picture.String()
	}
	for name, content := range contents {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func wantFiles(t *testing.T, root, want string) *Source {
	t.Helper()
	s, err := Read(filepath.Join(root, "main.star"), func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(slices.Concat(slices.Sorted(maps.Keys(s.Scripts)), slices.Sorted(maps.Keys(s.Media))), " "); got != want || s.Check() != nil {
		t.Errorf("\n got %s\nwant %s (%v)", got, want, s.Check())
	}
	return s
}

func TestReadTakesOnlyTheFilesThatAreNamed(t *testing.T) {
	root := makeGameFolder(t, `load("lib\\b.star", "WHO")  # "other.star"`+"\n"+`image("ship.png"), "walk%d.png", "%s.png" % WHO, "hero", "run" + str(n), "%s_left"`,
		"ship.png", "walk1.png", "walk_home.png", "cat.png", "holiday.png", "images/hero.png", "images/run12.png", "images/cat_left.png", "images/passport.png")
	s := wantFiles(t, root, "lib/b.star main.star cat.png images/cat_left.png images/hero.png images/run12.png ship.png walk1.png")
	if s.Faults["images/passport.png"] == "" {
		t.Error("a script that asks for a file that was left out would not be told why")
	}
}

func TestReadStaysInTheFolder(t *testing.T) {
	root := makeGameFolder(t, "", "../secret.png", "../private/hero.png", "mine.png")
	outside := filepath.ToSlash(filepath.Dir(root))
	script := `image("hero"), "../secret.png", "..\\secret.png", "lib/../../secret.star", "../%s.png", "secret", "link.png", "link.star", "up/secret.png", "up/%s.png", "alias.png"` +
		`, "` + outside + `/secret.png"`
	if err := os.WriteFile(filepath.Join(root, "main.star"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"link.png": "../secret.png", "link.star": outside + "/secret.star", "up": "..", "images": "../private", "alias.png": "mine.png"} {
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(root, link)); err != nil {
			t.Skip(err)
		}
	}
	if why := wantFiles(t, root, "main.star alias.png").Faults["link.png"]; !strings.Contains(why, "leads out") {
		t.Errorf("got %q", why)
	}
}

func TestCheckRefusesWhatReadWouldNotMake(t *testing.T) {
	for want, s := range map[string]Source{
		"missing":         {Main: "a.star"},
		"larger":          {Main: "a.star", Scripts: map[string]string{"a.star": strings.Repeat("#", MaxScript+1)}},
		"carriage return": {Main: "a.star", Scripts: map[string]string{"a.star": "\rif x: pass"}},
		"not a WAV":       {Main: "a.star", Scripts: map[string]string{"a.star": ""}, Media: map[string][]byte{"a.wav": []byte("text")}},
	} {
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReadFindsOtherExtensionsAndLetterCases(t *testing.T) {
	root := makeGameFolder(t, `image("a.jfif"), "b.JPE", "art/Ship.png", "hero"`, "a.jfif", "b.JPE", "Art/ship.PNG", "Images/hero.jfif")
	wantFiles(t, root, "main.star a.jfif art/Ship.png b.JPE images/hero.jfif")
}
