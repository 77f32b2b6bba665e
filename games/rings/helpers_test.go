package rings

import (
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// startOn starts a game on a text level.
func startOn(t testing.TB, mode string, rows ...string) *game {
	t.Helper()
	setup, err := Spec().Setup(0, playfield.Values{"mode": mode, "level": strings.Join(rows, "\n")})
	if err != nil {
		t.Fatal(err)
	}
	return newGame(setup.Settings)
}

// startOnFlat starts a game on long, level ground with something standing on it.
func startOnFlat(t testing.TB, row string) *game {
	t.Helper()
	return startOn(t, "run", row, strings.Repeat("#", 200))
}

// hold holds keys for some ticks. Those in press are pressed on the first.
func (g *game) hold(ticks int, held playfield.ActionSet, press ...playfield.Action) *game {
	for ; ticks > 0 && g.status == playfield.Running; ticks, press = ticks-1, nil {
		g.Step([]playfield.Input{{Held: held, Presses: press}})
	}
	return g
}

// holdUntil holds keys until done reports true, and returns the ticks taken and the
// displacement.
func (g *game) holdUntil(t testing.TB, held playfield.ActionSet, done func() bool) (int, fixed.Vec) {
	t.Helper()
	from := g.runner.pos()
	ticks := 0
	for ; !done(); ticks++ {
		g.hold(1, held)
		if ticks > 3000 {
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
