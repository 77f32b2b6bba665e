package shooter

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/internal/texttest"
	"github.com/playfield/playfield/scene"
)

// sharedGame draws a game for a screen that is no one player's.
type sharedGame struct{ *game }

func (g sharedGame) Draw(frame *scene.Frame, view playfield.View) {
	view.Shared = true
	g.game.Draw(frame, view)
}

func TestTheTextIsTranslatedAndFits(t *testing.T) {
	c := texttest.New(t, Spec())
	for i := range stages {
		g := start(t, 0, fmt.Sprint("stage=", i+1)).hold(60)
		c.Show(fmt.Sprint("opening", i), g)
		g.part, g.clock = partWarning, 60
		c.Show(fmt.Sprint("warning", i), g)
		g.hold(warningTicks + arriveTicks - 60)
		g.round, g.fighters[0].chain = i+99, 50 // far into endless
		g.fighters[0].weapon, g.fighters[0].weaponTicks = [...]item{pierce, homing}[i%2], weaponTicks
		for k := pierce; int(k) < len(itemNames); k++ {
			g.fx.add(g.tick, effectItem, at(int(k)%2*width, 50+25*int(k)), int(k))
		}
		c.Show(fmt.Sprint("boss", i), g)
	}
	g := start(t, 0).hold(60)
	g.part = partClear
	g.clock = wreckTicks + 60
	g.fighters[0].log.bonus = maxHealth * healthBonus
	c.Show("clear", g)
	g.part, g.clock = partEnding, 400
	c.Show("ending", g)
	g.part = partWaves
	g.fighters[0].hp = 0
	g.dying = 60
	c.Show("dead", g)

	g = start(t, 0, "mode=duel").hold(60)
	c.Show("duel", g)
	g.launchBoss()
	for i := range g.fighters {
		f := &g.fighters[i]
		f.score, f.chain, f.weapon, f.weaponTicks = 888_880, 50, homing, weaponTicks
	}
	g.shootDown(0)
	c.Show("out", g)
	g.round = len(stages) - 1
	c.Show("out for good", g)
	g.enemies.Clear()
	g.part, g.clock = partClear, wreckTicks+60
	c.Show("duel clear", g)
	g.part, g.clock = partEnding, verdictClock-1
	c.Show("duel ending", g)
	g.clock = endingTicks
	for lead := -1; lead <= 1; lead++ {
		g.fighters[0].score = g.fighters[1].score + lead
		c.Show("verdict", g)
		c.Show("shared verdict", sharedGame{g})
	}
}
