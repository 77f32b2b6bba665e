package blocks

import (
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/match/inputlist"
)

// start begins a game with settings such as "queue=TI". A board's rows are
// separated by "/".
func start(t testing.TB, seed uint64, settings ...string) *game {
	t.Helper()
	return newGame(setupOf(t, seed, settings...))
}

func setupOf(t testing.TB, seed uint64, settings ...string) playfield.Setup {
	t.Helper()
	values := playfield.Values{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		values[name] = strings.ReplaceAll(value, "/", "\n")
	}
	setup, err := Spec().Setup(seed, values)
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

// play runs an input list whose lines are separated by commas.
func (g *game) play(t testing.TB, list string) *game {
	t.Helper()
	track, err := inputlist.Parse(Spec(), strings.ReplaceAll(list, ",", "\n"))
	if err != nil {
		t.Fatal(err)
	}
	for m := (match.Match{}); m.Tick < track.Ticks() && g.status == playfield.Running; m.Tick++ {
		var in playfield.Input
		if err := track.Input(&m, &in); err != nil {
			t.Fatal(err)
		}
		g.Step([]playfield.Input{in})
	}
	return g
}

// tap presses actions within one tick.
func (g *game) tap(actions ...playfield.Action) *game {
	g.Step([]playfield.Input{{Presses: actions}})
	return g
}

// drop taps the actions and then hard drop.
func (g *game) drop(actions ...playfield.Action) *game { return g.tap(append(actions, hardDrop)...) }

func times(n int, action playfield.Action) []playfield.Action {
	return slices.Repeat([]playfield.Action{action}, n)
}

// stack returns the visible rows that are in use, separated by "/".
func (g *game) stack() string {
	rows := g.Observe(0).(observation).Board
	return strings.Join(slices.DeleteFunc(rows, func(row string) bool { return row == ".........." }), "/")
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
