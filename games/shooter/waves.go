package shooter

import "github.com/playfield/playfield/fixed"

// formation is how a wave's enemies are placed.
type formation uint8

const (
	row formation = iota
	diagonal
	diamond // of 4 or 8
	snake   // a line that follows a sine wave
	scatter
)

// wave is one group of enemies. The seed decides its height and its slant.
type wave struct {
	formation formation
	count     int
	kind      kind
	wait      int  // ticks until the next wave
	loot      item // what each drops
}

var stages = [...]struct {
	name  string
	boss  kind
	waves []wave
}{
	{"EMBER COAST", manta, []wave{
		{row, 5, drone, 150, plain},
		{diagonal, 5, drone, 160, plain},
		{snake, 6, drone, 170, plain},
		{diamond, 4, drone, 80, plain},
		{row, 1, pod, 90, pierce},
		{row, 7, drone, 110, plain},
		{diagonal, 3, gunner, 190, plain},
		{diamond, 8, drone, 170, plain},
		{scatter, 3, darter, 150, plain},
		{snake, 8, drone, 100, plain},
		{row, 1, pod, 90, homing},
		{diamond, 4, gunner, 170, plain},
		{diagonal, 7, drone, 110, plain},
		{diagonal, 4, darter, 150, plain},
		{row, 1, cruiser, 150, plain},
		{snake, 6, drone, 150, plain},
		{row, 1, pod, 70, shield},
		{diamond, 8, drone, 90, plain},
		{snake, 4, gunner, 120, plain},
		{row, 8, drone, 140, plain},
		{row, 1, pod, 100, repair},
	}},
	{"SHATTER BELT", urchin, []wave{
		{scatter, 5, rock, 150, plain},
		{snake, 8, drone, 110, plain},
		{diagonal, 4, gunner, 130, plain},
		{scatter, 4, mine, 100, plain},
		{row, 1, pod, 60, pierce},
		{scatter, 7, rock, 130, plain},
		{diagonal, 5, darter, 130, plain},
		{diamond, 8, drone, 90, plain},
		{snake, 5, gunner, 150, plain},
		{row, 1, pod, 40, shield},
		{scatter, 8, rock, 100, plain},
		{scatter, 6, darter, 170, plain},
		{row, 1, cruiser, 110, plain},
		{diamond, 4, mine, 130, plain},
		{row, 1, pod, 60, homing},
		{diamond, 8, gunner, 170, plain},
		{snake, 9, drone, 80, plain},
		{scatter, 9, rock, 90, plain},
		{diagonal, 7, drone, 80, plain},
		{snake, 5, mine, 130, plain},
		{row, 1, cruiser, 90, plain},
		{diamond, 4, darter, 110, plain},
		{scatter, 5, rock, 120, plain},
		{row, 1, pod, 100, repair},
	}},
	{"THE FOUNDRY", overseer, []wave{
		{diamond, 8, drone, 70, plain},
		{diagonal, 5, gunner, 120, plain},
		{scatter, 6, darter, 110, plain},
		{row, 1, pod, 40, homing},
		{row, 1, cruiser, 90, plain},
		{snake, 9, drone, 90, plain},
		{scatter, 6, mine, 120, plain},
		{snake, 7, gunner, 130, plain},
		{row, 1, pod, 50, repair},
		{diagonal, 7, darter, 110, plain},
		{diamond, 8, gunner, 130, plain},
		{row, 1, pod, 40, pierce},
		{row, 8, drone, 50, plain},
		{scatter, 2, cruiser, 200, plain},
		{diagonal, 7, drone, 70, plain},
		{diamond, 4, mine, 80, plain},
		{row, 1, pod, 60, shield},
		{scatter, 8, darter, 80, plain},
		{snake, 8, gunner, 110, plain},
		{diamond, 8, darter, 100, plain},
		{diagonal, 6, mine, 70, plain},
		{row, 1, pod, 40, homing},
		{snake, 10, drone, 60, plain},
		{diagonal, 7, gunner, 120, plain},
		{scatter, 6, darter, 90, plain},
		{row, 1, cruiser, 140, plain},
		{row, 1, pod, 100, repair},
	}},
}

const (
	launchX   = width + 32 // nothing that is centred here or beyond can be seen
	snakeSway = 28
	squadSize = 4 // the smallest wave that leaves a gem when all of it is shot down
)

var diamondPlaces = [8][2]int{{0, 0}, {36, -32}, {36, 32}, {72, 0}, {18, -16}, {18, 16}, {54, -16}, {54, 16}}

// spread returns how far the wave spreads above and below its lane, in pixels.
func (w *wave) spread() int {
	switch w.formation {
	case diagonal:
		return (w.count - 1) * 8
	case diamond:
		return 32
	case snake:
		return snakeSway
	}
	return 0
}

// updateWaves launches each wave in turn, and warns of the boss once the last is gone.
func (g *game) updateWaves() {
	waves := stages[g.stage()].waves
	switch {
	case g.clock < g.nextWave:
	case g.launched < len(waves):
		w := &waves[g.launched]
		if g.endless && w.kind != pod {
			// Pod waves are not shuffled, so that every lap has the same pick-ups.
			for w = &waves[g.rand.IntN(len(waves))]; w.kind == pod; {
				w = &waves[g.rand.IntN(len(waves))]
			}
		}
		g.launch(w)
		g.nextWave = g.clock + w.wait*12/(12+max(g.difficulty()-2, 0))
	case len(g.enemies.Items()) == 0:
		g.begin(partWarning)
		g.fx.play(soundWarning)
	}
}

func (g *game) launch(w *wave) {
	lane := g.pickLane(w.spread())
	slant := g.rand.IntN(2)*2 - 1
	squad := g.launched % len(g.squads)
	g.squads[squad] = w.count
	g.launched++
	for i := range w.count {
		x, y := 22*i, lane
		switch w.formation {
		case diagonal:
			y += slant * (16*i - w.spread())
		case diamond:
			x, y = diamondPlaces[i][0], lane+diamondPlaces[i][1]
		case scatter:
			x, y = 44*i, g.pickLane(0)
		}
		e := g.newEnemy(w.kind, at(launchX+x, y))
		e.loot, e.scattered = w.loot, w.formation == scatter
		if w.formation == snake {
			e.sway = slant * snakeSway
		}
		if w.kind == rock {
			e.vel.Y = g.pickDrift(y)
		}
		if w.count >= squadSize {
			e.squad = squad
		}
		g.enemies.Add(e)
	}
}

func (g *game) pickLane(spread int) int { return g.rand.Between(ceiling+10+spread, floor-14-spread) }

// pickDrift returns the vertical speed of a rock that starts at y.
func (g *game) pickDrift(y int) fixed.Num {
	return fixed.Num(g.rand.Between(0, 40)) * fixed.Of(middle-y).Sign()
}
