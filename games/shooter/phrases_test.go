package shooter

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield/games/internal/texttest"
)

func TestTheTextIsTranslatedAndFits(t *testing.T) {
	c := texttest.New(t, Spec())
	for i := range stages {
		g := start(t, 0, fmt.Sprint("stage=", i+1)).hold(60)
		c.Show(fmt.Sprint("opening", i), g)
		g.part, g.clock = partWarning, 60
		c.Show(fmt.Sprint("warning", i), g)
		g.hold(warningTicks + arriveTicks - 60)
		g.round, g.chain = i+99, 50 // far into endless
		g.fighter.weapon, g.fighter.weaponTicks = [...]item{pierce, homing}[i%2], weaponTicks
		for k := pierce; int(k) < len(itemNames); k++ {
			g.fx.add(g.tick, effectItem, at(int(k)%2*width, 50+25*int(k)), int(k))
		}
		c.Show(fmt.Sprint("boss", i), g)
	}
	g := start(t, 0).hold(60)
	g.part = partClear
	g.clock = wreckTicks + 60
	g.fx.bonus = maxHealth * healthBonus
	c.Show("clear", g)
	g.part, g.clock = partEnding, 400
	c.Show("ending", g)
	g.part = partWaves
	g.fighter.hp = 0
	g.fighter.dying = 60
	c.Show("dead", g)
}
