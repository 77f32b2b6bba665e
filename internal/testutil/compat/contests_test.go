package compat_test

import (
	"bytes"
	"encoding/csv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// storedContests were written by each release's own program, with "playfield contest blocks bots
// -o FOLDER" and these flags. In each, one of the three bots forfeits. Never replace one.
var storedContests = []struct {
	release, folder, flags string
	recordings             int
}{
	{"2dc4a5b", "solo", "--seeds 2 --ticks 40", 9}, // an earlier run's third seed is set aside
	{"2dc4a5b", "versus", "--seeds 1 --ticks 200 --set mode=versus --set speed=max", 6},
}

func TestStoredContestsResume(t *testing.T) {
	for _, c := range storedContests {
		t.Run(c.release+"/"+c.folder, func(t *testing.T) {
			stored, work := filepath.Join(releases, c.release, "contests"), t.TempDir()
			must(t, os.CopyFS(work, os.DirFS(stored)))
			before, after := filepath.Join(stored, c.folder), filepath.Join(work, c.folder)
			recordings, err := fs.Glob(os.DirFS(after), "recordings/*/*.json")
			must(t, err)
			if len(recordings) != c.recordings {
				t.Fatalf("found %d recordings, want %d", len(recordings), c.recordings)
			}
			past := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) // a match that is played again gets a new recording
			for _, name := range recordings {
				must(t, os.Chtimes(filepath.Join(after, name), past, past))
			}
			tables := []string{"ranking.csv", "results.csv"}
			for _, name := range tables {
				must(t, os.Remove(filepath.Join(after, name)))
			}

			runProgram(t, append([]string{"contest", "blocks", filepath.Join(work, "bots"), "-o", after}, strings.Fields(c.flags)...)...)

			for _, name := range recordings {
				info, err := os.Stat(filepath.Join(after, name))
				must(t, err)
				if !info.ModTime().Equal(past) {
					t.Errorf("%s was played again", name)
				}
				runProgram(t, "replay", filepath.Join(after, name))
			}
			for _, name := range tables {
				now := readColumns(t, filepath.Join(after, name))
				for heading, want := range readColumns(t, filepath.Join(before, name)) {
					if !slices.Equal(now[heading], want) {
						t.Errorf("%s: the column %s is %q, want %q", name, heading, now[heading], want)
					}
				}
			}
			journals, err := fs.Glob(os.DirFS(before), "*.jsonl")
			must(t, err)
			for _, name := range journals {
				if !bytes.Equal(readFile(t, filepath.Join(after, name)), readFile(t, filepath.Join(before, name))) {
					t.Errorf("%s has changed", name)
				}
			}
		})
	}
}

// readColumns returns a CSV file's columns by heading, so that a later version may add some.
func readColumns(t *testing.T, path string) map[string][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(readFile(t, path))).ReadAll()
	must(t, err)
	columns := map[string][]string{}
	for _, row := range rows[1:] {
		for i, heading := range rows[0] {
			columns[heading] = append(columns[heading], row[i])
		}
	}
	return columns
}
