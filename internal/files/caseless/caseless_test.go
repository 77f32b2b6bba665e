package caseless

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestResolve(t *testing.T) {
	folder := FS{fstest.MapFS{"Art/Hero.PNG": {}, "twin.png": {}, "Twin.png": {}, "cafe\u0301.png": {}}}
	for name, want := range map[string]string{
		"art/hero.png": "Art/Hero.PNG", "art/new.png": "Art/new.png", "Twin.png": "Twin.png", "TWIN.png": "TWIN.png",
		"caf\u00e9.png": "cafe\u0301.png", "no/such.png": "no/such.png", "/art": "/art",
	} {
		if got := folder.Resolve(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestPath(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{"Art/Hero.PNG": {}}); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(Path(filepath.Join("art", "hero.png"))); err != nil {
		t.Error(err)
	}
	if got := Path("gone.png"); got != "gone.png" {
		t.Errorf("a missing file became %s", got)
	}
}
