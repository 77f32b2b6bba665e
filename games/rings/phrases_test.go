package rings

import (
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/internal/texttest"
)

func TestTheTextIsTranslatedAndFits(t *testing.T) {
	c := texttest.New(t, Spec())
	c.Show("own", startOnFlat(t, "S").hold(30, 0))
	c.Show("random", startRandom(t, levelNumbers-1, nil).hold(30, 0))
	for _, mode := range []string{"act1", "act2", "act3"} {
		g := newGame(playfield.Values{"mode": mode}).hold(30, 0)
		c.Show(mode, g)
		c.Show("walking "+mode, newGame(playfield.Values{"mode": "walk", "level": mode[3:]}).hold(30, 0))
	}
	for name, change := range map[string]func(*game){
		"advice": func(g *game) { g.fx.hintTicks = 1 },
		"late":   func(g *game) { g.status, g.time = playfield.Over, timeLimit },
		"over":   func(g *game) { g.status = playfield.Over },
		"goal":   func(g *game) { g.levels = g.levels[:1]; g.stats.passCheckpoint(0, 9); g.finishLevel() },
		"tally":  func(g *game) { g.stats.passCheckpoint(0, 9); g.finishLevel(); g.phaseTicks = 60 },
		"ending": func(g *game) { g.startAct(2); g.phase, g.phaseTicks = tallying, tallyTicks+60 },
	} {
		g := newGame(playfield.Values{"mode": "run"}).hold(30, 0)
		g.rings = 999
		g.score = 123_450
		change(g)
		c.Show(name, g)
	}
}
