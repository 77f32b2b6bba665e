package report

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/playfield/playfield/internal/contest/roster"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOutputKeepsWhatIsNotItsOwn(t *testing.T) {
	type tree = map[string]string
	first := tree{"grades.csv": "1", "feedback/amy.html": "1", "feedback/ben.html": "1", "public/matches/1.html": "1"}
	second := tree{"grades.csv": "2", "feedback/amy.html": "2"}
	for name, c := range map[string]struct {
		edits, kept tree
		warnings    int
	}{
		"no edit":           {},
		"edited grades":     {tree{"grades.csv": "mine"}, tree{"grades.kept-1.csv": "mine"}, 1},
		"edited twice":      {tree{"grades.csv": "b", "grades.kept-1.csv": "a"}, tree{"grades.kept-1.csv": "a", "grades.kept-2.csv": "b"}, 1},
		"an edited page":    {tree{"feedback/ben.html": "mine"}, tree{"feedback.kept-1/amy.html": "1", "feedback.kept-1/ben.html": "mine"}, 1},
		"an added file":     {tree{"feedback/a/b": "mine"}, tree{"feedback.kept-1/amy.html": "1", "feedback.kept-1/ben.html": "1", "feedback.kept-1/a/b": "mine"}, 1},
		"a hidden file":     {tree{"feedback/.DS_Store": "x"}, tree{"feedback/.DS_Store": "x"}, 0},
		"a stale page":      {tree{"public/matches/1.html": "mine", "public/CNAME": "x"}, tree{"public/matches/1.kept-1.html": "mine", "public/CNAME": "x"}, 1},
		"a damaged journal": {tree{digestsFile: "{"}, tree{"grades.kept-1.csv": "1", "feedback.kept-1/amy.html": "1", "feedback.kept-1/ben.html": "1", "public/matches/1.html": "1"}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			folder, warnings := t.TempDir(), 0
			run := func(contents tree) {
				out := openOutput(folder, func(roster.Note) { warnings++ })
				out.claimFolder(feedbackFolder)
				for name, content := range contents {
					out.write(name, func(w io.Writer) error {
						_, err := io.WriteString(w, content)
						return err
					})
				}
				must(t, out.close())
			}
			run(first)
			for name, content := range c.edits {
				must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
				must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
			}
			run(second)
			run(second)

			got, want := tree{}, maps.Clone(second)
			maps.Copy(want, c.kept)
			must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() || name == digestsFile {
					return err
				}
				content, err := os.ReadFile(filepath.Join(folder, name))
				got[name] = string(content)
				return err
			}))
			if !maps.Equal(got, want) || warnings != c.warnings {
				t.Errorf("got %v with %d warnings, want %v with %d", got, warnings, want, c.warnings)
			}
		})
	}
}
