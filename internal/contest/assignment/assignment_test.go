package assignment

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/load"
)

// resolve reads an assignment that has a board and a bot beside it, and describes its stages.
func resolve(t *testing.T, text string) (stages []string, err error) {
	folder := t.TempDir()
	for name, content := range map[string]string{"week.toml": text, "board.txt": "GGGG..GGGG", "easy.py": "class MLPlay: pass"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	a, err := Read(filepath.Join(folder, "week.toml"))
	if err != nil {
		return nil, err
	}
	config := contest.Config{Note: func(roster.Note) {}}
	if config.Workspace, err = contest.NewWorkspace(filepath.Join(folder, "out")); err != nil {
		t.Fatal(err)
	}
	defer config.Workspace.Close()
	if err := a.Resolve(t.Context(), load.Loader{Games: games.All()}, &config); err != nil {
		return nil, err
	}
	for _, s := range config.Stages {
		line := fmt.Sprint(s.Folder, " ", s.Game.ChangedSettings(), " ", s.Seed, "+", s.Seeds, " x", s.Weight, " ", s.Metric, s.Pass)
		for _, b := range s.References {
			line += " " + b.Name
		}
		stages = append(stages, line)
	}
	return stages, nil
}

const week = `game = "blocks"
seeds = 3
metric = ["lines", "ticks:low"]
pass = 10
settings = { level = 2 }

[[stage]]
name = "Warm up"
each = { level = [1, 5] }

[[stage]]
settings = { board = "board.txt" }
first_seed = 100
weight = 2.5
pass = []
beat = ["easy.py", "dt10"]
`

func TestStagesInheritAndShareTheirWeight(t *testing.T) {
	stages, err := resolve(t, week)
	want := "stage-warm-up-level-1 [] 0+3 x0.5 [lines ticks:low] [10]\n" +
		"stage-warm-up-level-5 [level=5] 0+3 x0.5 [lines ticks:low] [10]\n" +
		"stage-2 [board=GGGG..GGGG level=2] 100+3 x2.5 [lines ticks:low] [] reference/easy.py reference/dt10"
	if got := strings.Join(stages, "\n"); err != nil || got != want {
		t.Errorf("got %v and:\n%s", err, got)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	const start = "game = 'blocks'\nseeds = 1\n"
	for text, want := range map[string]string{
		"seeds = 1":                                  "names no game",
		"game = 'blocks'":                            "seeds = N",
		"game = blocks":                              "line 1",
		start + "passs = 3":                          `unknown key "passs"`,
		start + "Pass = 3":                           `unknown key "Pass"`,
		start + "[[stage]]\ngame = 'rings'":          `unknown key "game"`,
		start + "[settings]\npass = 3":               `unknown setting "pass"`,
		start + "ticks = 'many'":                     "line 3",
		start + "pass = 'high'":                      "not a number",
		start + "weight = -1":                        "from 0 up",
		start + "weight = 0":                         "nothing to grade",
		start + "bot_timeout = 'soon'":               "line 3",
		start + "settings.level = [1, 2]":            "under each",
		start + "each.level = [1, 1]":                "of its own",
		start + "each.level = [1, 99]":               "level=99: ",
		start + "each.level = 1\nsettings.level = 2": "keep one",
		start + "beat = 'gone.py'":                   "gone.py",
		start + "beat = ['idle', 'idle']":            "twice",
		start + "swiss = 3":                          "two sides",
		start + "players = 3":                        "has 1 player",
		start + "knockout = 1":                       "from 2",
		start + "settings.mode = 'versus'\npass = 1": "need a metric",
	} {
		if _, err := resolve(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(week)
	f.Fuzz(func(t *testing.T, text string) {
		a, err := Parse(text)
		if err != nil {
			return
		}
		if stages, err := a.expand(); err == nil && (len(stages) == 0 || len(stages) > maxStages) {
			t.Errorf("%d stages", len(stages))
		}
	})
}
