package rings

import (
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/internal/texttest"
)

func TestTheTextIsTranslatedAndFits(t *testing.T) {
	c := texttest.New(t, Spec())
	c.Show("own", onFlat(t, "S").keys(30, 0))
	for _, mode := range []string{"act1", "act2", "act3"} {
		g := newGame(playfield.Values{"mode": mode}).keys(30, 0)
		c.Show(mode, g)
	}
	for name, change := range map[string]func(*game){
		"advice": func(g *game) { g.fx.advice = 1 },
		"late":   func(g *game) { g.status, g.time = playfield.Over, timeLimit },
		"over":   func(g *game) { g.status = playfield.Over },
		"goal":   func(g *game) { g.levels = g.levels[:1]; g.finishLevel() },
		"tally":  func(g *game) { g.finishLevel(); g.phaseTicks = 60 },
		"ending": func(g *game) { g.enter(2); g.phase, g.phaseTicks = tallying, tallyTicks+60 },
	} {
		g := newGame(playfield.Values{"mode": "run"}).keys(30, 0)
		g.rings, g.score = 999, 123_450
		change(g)
		c.Show(name, g)
	}
}
