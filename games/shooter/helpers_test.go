package shooter

import (
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

// start begins a game with settings such as "stage=2".
func start(t testing.TB, seed uint64, settings ...string) *game {
	t.Helper()
	values := playfield.Values{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		values[name] = value
	}
	setup, err := Spec().Setup(seed, values)
	if err != nil {
		t.Fatal(err)
	}
	return newGame(setup)
}

// startWithoutWaves begins a game in which no wave ever comes.
func startWithoutWaves(t testing.TB) *game {
	t.Helper()
	g := start(t, 0)
	g.nextWave = 1 << 30
	return g
}

// addStillEnemy adds an enemy that stays where it is put.
func (g *game) addStillEnemy(k kind, x, y int) *enemy {
	e := g.newEnemy(k, at(x, y))
	e.vel.X = 0
	g.enemies.Add(e)
	return &g.enemies.Items()[len(g.enemies.Items())-1]
}

// hold runs some ticks with the actions held by every player.
func (g *game) hold(ticks int, actions ...playfield.Action) *game {
	inputs := make([]playfield.Input, g.players)
	for i := range inputs {
		for _, a := range actions {
			inputs[i].Held = inputs[i].Held.With(a)
		}
	}
	for ; ticks > 0 && g.status == playfield.Running; ticks-- {
		g.Step(inputs)
	}
	return g
}

// tap presses actions within one tick.
func (g *game) tap(actions ...playfield.Action) *game {
	g.Step([]playfield.Input{{Presses: actions}})
	return g
}

// playBot lets the built-in bot play until the game ends or done reports true.
func (g *game) playBot(done func() bool) *game {
	p := dodgeBot{skill: pilot}
	for g.status == playfield.Running && !done() {
		g.Step([]playfield.Input{{Held: p.choose(g)}})
	}
	return g
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
