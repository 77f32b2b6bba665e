package rings

import (
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// on starts a game on a text level.
func on(t testing.TB, mode string, rows ...string) *game {
	t.Helper()
	setup, err := Spec().Setup(0, playfield.Values{"mode": mode, "level": strings.Join(rows, "\n")})
	if err != nil {
		t.Fatal(err)
	}
	return newGame(setup.Settings)
}

// onFlat starts a game on long, level ground with something standing on it.
func onFlat(t testing.TB, row string) *game {
	t.Helper()
	return on(t, "run", row, strings.Repeat("#", 200))
}

// keys holds keys for some ticks. Those in press are pressed on the first.
func (g *game) keys(ticks int, held playfield.ActionSet, press ...playfield.Action) *game {
	for ; ticks > 0 && g.status == playfield.Running; ticks, press = ticks-1, nil {
		g.Step([]playfield.Input{{Held: held, Presses: press}})
	}
	return g
}

// until holds keys until done, and returns the ticks taken and the way travelled.
func (g *game) until(t testing.TB, held playfield.ActionSet, done func() bool) (int, fixed.Vec) {
	t.Helper()
	from, ticks := g.runner.pos(), 0
	for ; !done(); ticks++ {
		if g.keys(1, held); ticks > 3000 {
			t.Fatalf("it never happened: %+v", g.runner)
		}
	}
	return ticks, g.runner.pos().Sub(from)
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
