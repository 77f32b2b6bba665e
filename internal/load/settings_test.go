package load

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
)

const (
	gap  = "GGGG..GGGG"
	well = "GGGGGGGGG."
)

// importingSpec returns Blocks with a board whose file may be "see PATH", or "crash".
func importingSpec() *playfield.Spec {
	spec := blocks.Spec()
	for i := range spec.Settings {
		if setting := &spec.Settings[i]; setting.Name == "board" {
			setting.Import = func(text string, read func(string) (string, error)) (string, error) {
				if text == "crash" {
					panic("on purpose")
				}
				if path, ok := strings.CutPrefix(text, "see "); ok {
					return read(path)
				}
				return text, nil
			}
		}
	}
	return spec
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestABareValueIsNotAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	const row = "GGGGGGGGGG"
	write(t, row, gap)
	write(t, "mine", well)
	for value, want := range map[string]string{row: row, "./" + row: gap, "mine": well} {
		if settings, err := ReadSettings(blocks.Spec(), []string{"board=" + value}); settings.Values["board"] != want {
			t.Errorf("%s: got %q, %v; want %q", value, settings.Values["board"], err, want)
		}
	}
}
