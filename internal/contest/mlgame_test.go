package contest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/playfield/playfield/internal/files"
)

func TestAGamesSnapshotHasItsLevelsAndNoneOfTheTeachersFiles(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "catch")
	must(t, os.CopyFS(folder, os.DirFS("../mlgame/runner/testdata/catch")))
	private := []string{"ml/solution.py", "README.md", "download.zip", "week.toml", "class.csv", "class/amy.py"}
	write := func(text string, names ...string) {
		for _, name := range names {
			put(t, folder, map[string]string{name: text})
		}
	}
	workspace, err := NewWorkspace(filepath.Join(folder, "out"))
	must(t, err)
	defer workspace.Close()
	snapshot := func() (*MLGameSnapshot, manifest) {
		s, err := workspace.SnapshotMLGame(t.Context(), folder, filepath.Join(folder, "class"), filepath.Join(folder, "class.csv"))
		must(t, err)
		game, err := s.NewGame(nil, nil)
		must(t, err)
		return s, game.manifest
	}
	write("1", append(private, "asset/level.dat")...)
	first, stored := snapshot()

	write("2", private...)
	_, same := snapshot()
	write("2", "asset/level.dat")
	_, edited := snapshot()
	if stored.difference(same) != "" || stored.difference(edited) == "" {
		t.Errorf("the teacher's files make the difference %q, and a level %q", stored.difference(same), stored.difference(edited))
	}

	one, _, err := first.borrow()
	must(t, err)
	other, _, err := first.borrow()
	must(t, err)
	if level, _ := os.ReadFile(filepath.Join(one, "asset/level.dat")); string(level) != "1" || one == other {
		t.Errorf("a match plays the level %q in %s, and another in %s", level, one, other)
	}
	for _, name := range private {
		if files.Exists(filepath.Join(one, name)) {
			t.Errorf("a bot can read %s", name)
		}
	}
}
