package interpreted_test

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/bots/interpreted"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/process/python"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/vm"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(path string) *source.Source { return must(source.Read(path, func(string) {})) }

func findGame(name string) *playfield.Spec {
	if source.IsPython(name) {
		return script.Load(read(name)).Spec
	}
	return must(match.FindGame(games.All(), name))
}

// printing is a player that passes on what its bot prints.
type printing struct {
	*interpreted.Player
	lines *[]string
}

func (p printing) collect(ran bool) {
	if ran {
		*p.lines = append(*p.lines, p.Printed()...)
	}
}

func (p printing) Input(m *match.Match, in *playfield.Input) error {
	if m.Tick == 0 {
		if err := p.Start(m); err != nil {
			return err
		}
		p.collect(true)
	}
	err := p.Player.Input(m, in)
	p.collect(p.Asked())
	return err
}

func (p printing) Close(m *match.Match) {
	p.Player.Close(m)
	p.collect(p.Asked())
}

// record plays a match, and returns its recording, which holds the hashes of its states.
func record(t *testing.T, m *match.Match, ticks int) []byte {
	t.Helper()
	recorder := replay.Record(m)
	m.Run(t.Context(), ticks)
	m.Close()
	for _, player := range m.Result().Players {
		if player.Error+player.Warning != "" {
			t.Fatalf("tick %d: %s%s", m.Tick, player.Error, player.Warning)
		}
	}
	return must(recorder.Recording().Encode())
}

func TestABotPlaysAndPrintsTheSameAsInRealPython(t *testing.T) {
	const lessons, starter = "../../../examples/lessons/bots/", "../../scaffold/starters/game.py"
	interpreter := must(python.Find(t.Context(), ""))
	for _, c := range []struct {
		bot, game string
		settings  playfield.Values
		ticks     int
	}{
		{lessons + "1-shooter.py", "shooter", nil, 2000},
		{lessons + "2-blocks.py", "blocks", nil, 60},
		{"../../../examples/bots/aimer.py", "shooter", playfield.Values{"mode": "endless"}, 1000},
		{"testdata/chance.py", "shooter", playfield.Values{"stage": "3"}, 1500},
		{"testdata/chance.py", "rings", nil, 600},
		{"testdata/placer.py", "blocks", playfield.Values{"speed": "5"}, 3000},
		{"testdata/placer.py", "blocks", playfield.Values{"mode": "versus", "speed": "max"}, 3000},
		{"testdata/modules/bot.py", starter, nil, 1500},
	} {
		t.Run(filepath.Base(c.bot)+" "+filepath.Base(c.game), func(t *testing.T) {
			spec, loaded, process := findGame(c.game), vm.LoadBot(read(c.bot)), must(bots.PythonFile(c.bot))
			for seed := range uint64(3) {
				setup := must(spec.Setup(seed*seed*seed<<29, c.settings))
				var ours, theirs *match.Match
				var ourSeats, theirSeats []match.Seat
				var ourLines, theirLines [2][]string
				var lock sync.Mutex
				keyboard := func(m **match.Match) func() []int {
					return func() []int { return []int{'a', 1073741906}[:(*m).Tick/40%3] }
				}
				for i := range spec.PlayersIn(setup) {
					player := interpreted.New(loaded, i)
					player.Keyboard = keyboard(&ours)
					ourSeats = append(ourSeats, match.Seat{Name: process.Name, Player: printing{player, &ourLines[i]}})
					theirSeats = append(theirSeats, process.Seat(t.Context(), spec, setup, i, bots.Options{
						Python: interpreter, Keyboard: keyboard(&theirs), Output: func(line string) {
							lock.Lock()
							defer lock.Unlock()
							theirLines[i] = append(theirLines[i], line)
						},
					}))
				}
				ours, theirs = match.New(spec, setup, ourSeats), match.New(spec, setup, theirSeats)
				if got, want := record(t, ours, c.ticks), record(t, theirs, c.ticks); !bytes.Equal(got, want) || ours.Tick < 20 {
					t.Errorf("seed %d: %s at tick %d, and in Python %s at tick %d", setup.Seed, match.Hash(ours.Game), ours.Tick, match.Hash(theirs.Game), theirs.Tick)
				}
				lock.Lock()
				got, want := transcript(ourLines), transcript(theirLines)
				for i := range min(len(got), len(want)) {
					if got[i] != want[i] {
						t.Errorf("seed %d: it printed\n%s\nand in Python\n%s", setup.Seed, got[i], want[i])
						break
					}
				}
				lock.Unlock()
			}
		})
	}
}

// transcript joins the players' lines. The warnings come last, since they can overtake what a process prints.
func transcript(players [2][]string) []string {
	var lines, warnings []string
	for _, line := range slices.Concat(players[:]...) {
		if strings.HasPrefix(line, "warning: ") {
			warnings = append(warnings, line)
		} else if !strings.Contains(line, "pygame ") && !strings.Contains(line, "pygame.org") { // its greeting, if it is installed
			lines = append(lines, line)
		}
	}
	return slices.Concat(lines, warnings, []string{"(no more)"})
}

func TestMistakesAreExplainedOnTheirLine(t *testing.T) {
	const class = "class MLPlay:\n    def update(self, scene_info, keyboard):\n        "
	for _, c := range []struct {
		game, text string
		line       int
		want       string
	}{
		{"shooter", "import numpy as np\n" + class + "pass", 1, `For numpy itself, download the project`},
		{"shooter", "from sklearn.tree import DecisionTreeClassifier", 1, "the module sklearn"},
		{"shooter", "import pygame\npygame.init()", 2, "only pygame's codes"},
		{"shooter", "x = 1", 0, "no class MLPlay"},
		{"shooter", "\nclass MLPlay:\n    pass", 2, "no method update"},
		{"shooter", class + "return 1 +", 3, "bot.py:3"},
		{"shooter", class + "return scene_info['enemys']", 3, `Did you mean "enemies"?`},
		{"blocks", class + "return scene_info['placement']", 3, `Did you mean "placements"?`},
		{"shooter", class + "return scene_info['player']['speed']", 3, "It has x, y, "},
		{"shooter", class + "return held('left')", 3, "held"},
		{"shooter", class + "return 'jump'", 2, `The bot answered "jump": `},
		{"shooter", class + "return ['fire'] * 300", 2, "The bot named 300 actions"},
		{"shooter", class + "return self", 2, "a value of type MLPlay"},
		{"shooter", class + "return {'draw': float('nan')}", 2, "NaN or infinite"},
		{"blocks", class + "return {'x': 40, 'rotation': 0}", 2, `Return one of scene_info["placements"]`},
		{"shooter", class + "open('model.json', 'w')", 3, "cannot change files in the studio"},
		{"shooter", class + "while True: pass", 3, "This loop never ends"},
		{"shooter", class + "self.all = getattr(self, 'all', []) + ['x' * 30_000_000]", 2, "grown too large"},
	} {
		spec := findGame(c.game)
		bot := vm.LoadBot(must(source.ReadFS(fstest.MapFS{"bot.py": {Data: []byte(c.text)}}, "bot.py")))
		m := match.New(spec, must(spec.Setup(0, nil)), []match.Seat{{Player: interpreted.New(bot, 0)}})
		m.Run(t.Context(), 10)
		if f, ok := errors.AsType[*fault.Fault](m.Seats[0].Err); !ok || f.File != "bot.py" || f.Line != c.line || !strings.Contains(f.Error(), c.want) {
			t.Errorf("%s\ngives %v\nwant line %d and %q", c.text, m.Seats[0].Err, c.line, c.want)
		} else {
			t.Log(f)
		}
	}
}
