package cli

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
	gap = "GGGG..GGGG"
)

// importingSpec returns Blocks with a board whose file may be "see PATH".
func importingSpec() *playfield.Spec {
	spec := blocks.Spec()
	for i := range spec.Settings {
		if setting := &spec.Settings[i]; setting.Name == "board" {
			setting.Resembles = func(string) bool { return true }
			setting.Import = func(text string, read func(string) (string, error)) (string, error) {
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

// wantRun runs a command, and looks for a text in all that it prints.
func wantRun(t *testing.T, games []*playfield.Spec, command string, status int, want string) {
	t.Helper()
	var output strings.Builder
	app := &App{Name: "playfield", Games: games, Stdout: &output, Stderr: &output}
	if got := app.Run(t.Context(), strings.Fields(command)); got != status || !strings.Contains(output.String(), want) {
		t.Errorf("%s: got status %d and %q; want %d and %q", command, got, output.String(), status, want)
	}
}

func TestImportReadsOnlyOrdinaryLocalFiles(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	write(t, "parts/rows 行.txt", "\ufeff"+gap+"\r\n")
	write(t, "parts/huge.txt", strings.Repeat("\n", 8<<20+1))
	games := []*playfield.Spec{importingSpec()}
	for _, name := range []string{"../parts/rows 行.txt", filepath.ToSlash(filepath.Join(folder, "parts", "rows 行.txt"))} {
		write(t, "maps/a.txt", "see "+name)
		wantRun(t, games, "run blocks --set board=maps/a.txt --ticks 0 --json", 0, gap)
		wantRun(t, games, "check maps/a.txt", 0, "a board for blocks")
	}
	for name, want := range map[string]string{
		"absent.txt":        "maps/a.txt: " + filepath.Join("maps", "absent.txt"),
		"../parts":          "name an ordinary file",
		"../parts/huge.txt": "larger than the limit of 8 MB",
		"//localhost/a.txt": "network paths are not followed",
		`\\localhost\a.txt`: "network paths are not followed",
	} {
		write(t, "maps/a.txt", "see "+name)
		wantRun(t, games, "run blocks --set board=maps/a.txt", 1, want)
		wantRun(t, games, "check maps/a.txt", 1, want)
	}
}

func TestRecordSparesImportedFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.txt", "see rows-0.txt")
	write(t, "rows-0.txt", gap)
	for _, flags := range []string{"--record ./rows-0.txt", "--record rows.txt --games 2"} {
		wantRun(t, []*playfield.Spec{importingSpec()}, "run blocks --ticks 1 --set board=a.txt "+flags, 2, "would overwrite rows-0.txt")
	}
	if text, err := os.ReadFile("rows-0.txt"); string(text) != gap {
		t.Errorf("the file now holds %q, %v", text, err)
	}
}

func TestCheckPrefersTheSettingThatAccepts(t *testing.T) {
	t.Chdir(t.TempDir())
	other := blocks.Spec()
	other.Name = "other"
	other.Settings = append(other.Settings, playfield.Setting{
		Name: "word", Label: "Word", Type: playfield.FileSetting,
		Resembles: func(string) bool { return true },
		Parse: func(text string) (string, error) {
			if text != "" && text != "GO" {
				return "", errors.New("not the word")
			}
			return text, nil
		},
	})
	games := []*playfield.Spec{importingSpec(), other}
	write(t, "a.txt", "GO")
	wantRun(t, games, "check a.txt", 0, "a word for other")
	write(t, "a.txt", "GGG")
	wantRun(t, games, "check a.txt", 1, "a.txt: line 1: the row has 3 cells")
}
