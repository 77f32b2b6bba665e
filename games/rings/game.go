package rings

import (
	"image"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/pool"
)

const (
	startingLives = 3
	timeLimit     = 10 * 60 * tickRate // for one level
	dyingTicks    = 90
	tallyTicks    = 200
	endingTicks   = 520 // the last act's tally, and then the ending
)

// phase is what a running game is doing.
type phase uint8

const (
	playing phase = iota
	dying
	tallying // after an act
)

type game struct {
	levels  []*level
	walking bool

	act    int // an index into levels
	level  *level
	runner runner
	walker walker
	// taken has a bit for each cell whose ring, life or enemy has gone. takenSum
	// stands for it in the hash, at a cost that does not grow with the level.
	taken     []uint64
	takenSum  uint64
	scattered pool.Pool[looseRing]
	respawn   image.Point

	rings, lives, score int
	shield              int // ticks in which nothing hurts
	fumble              int // ticks in which no ring can be picked up

	phase      phase
	phaseTicks int
	time       int // ticks played in this level
	tick       int
	status     playfield.Status
	fx         effects
}

func newGame(settings playfield.Values) *game {
	choice := settings["level"]
	if number, isTrial := strings.CutPrefix(settings["mode"], "act"); isTrial && choice == "" {
		choice = number
	}
	levels, _ := readLevels(choice) // the setting has been checked
	return gameOn(levels, settings["mode"] == "walk")
}

func gameOn(levels []*level, walking bool) *game {
	g := &game{levels: levels, walking: walking, scattered: pool.New[looseRing](maxScattered)}
	cells := 0
	for _, l := range levels {
		cells = max(cells, l.width*l.height)
	}
	g.taken = make([]uint64, cells/64+1)
	g.Restart(0)
	return g
}

// Restart has no use for the seed, since nothing here is left to chance.
func (g *game) Restart(uint64) {
	*g = game{levels: g.levels, walking: g.walking, taken: g.taken, scattered: g.scattered, lives: startingLives}
	g.enter(0)
}

// enter starts a level.
func (g *game) enter(act int) {
	g.act, g.level, g.time, g.takenSum = act, g.levels[act], 0, 0
	clear(g.taken)
	g.respawn = g.level.start
	g.appear()
}

// appear puts the runner at the start or the last checkpoint.
func (g *game) appear() {
	g.runner, g.walker = newRunner(g.level, g.respawn), walker{cell: g.respawn}
	g.rings, g.shield, g.fumble = 0, 0, 0
	g.scattered.Clear()
	g.setPhase(playing)
	g.fx.arrive(g.position())
}

func (g *game) setPhase(p phase) { g.phase, g.phaseTicks = p, 0 }

// position returns the centre of the runner or the walker.
func (g *game) position() fixed.Vec {
	if g.walking {
		return centreOf(g.walker.cell)
	}
	return g.runner.pos()
}

func centreOf(cell image.Point) fixed.Vec {
	return fixed.Vec{X: fixed.Of(cell.X*cellSize + cellSize/2), Y: fixed.Of(cell.Y*cellSize + cellSize/2)}
}

func (g *game) Step(inputs []playfield.Input) {
	g.tick++
	g.phaseTicks++
	g.fx.sounds = 0
	switch {
	case g.phase == playing && g.time == timeLimit:
		g.end(playfield.Over)
	case g.phase == playing && g.walking:
		g.time++
		g.walk(&inputs[0])
	case g.phase == playing:
		g.time++
		g.play(readControls(&inputs[0]))
	case g.phase == tallying && g.phaseTicks == tallyTicks && !g.lastAct():
		g.enter(g.act + 1)
	case g.phase == tallying && g.phaseTicks == endingTicks:
		g.end(playfield.Won)
	case g.phase == tallying && !g.walking:
		g.runner.step(g.level, controls{steer: -min(g.runner.speed/braking, 1).Sign()})
	case g.phase == dying && g.phaseTicks == dyingTicks:
		if g.lives--; g.lives == 0 {
			g.end(playfield.Over)
		} else {
			g.appear()
		}
	}
	if g.phase != dying {
		g.follow(&inputs[0])
	}
}

func (g *game) play(c controls) {
	from := g.runner.pos()
	g.fx.sounds |= g.runner.step(g.level, c)
	if !g.runner.hurt {
		g.shield = max(g.shield-1, 0)
	}
	g.fumble = max(g.fumble-1, 0)
	g.touch(from)
	if g.phase == playing && g.runner.at[1].Int() > (g.level.height+2)*cellSize {
		g.die()
	}
}

func (g *game) die() {
	g.setPhase(dying)
	g.fx.play(soundDie)
}

// finishLevel pays the bonuses, and goes on or wins.
func (g *game) finishLevel() {
	const par, perSecond, perRing = 180, 50, 50
	g.fx.timeBonus, g.fx.ringBonus = max(par-g.time/tickRate, 0)*perSecond, g.rings*perRing
	g.score += g.fx.timeBonus + g.fx.ringBonus
	g.fx.play(soundGoal)
	if g.setPhase(tallying); len(g.levels) == 1 { // at once, since the time may be the result
		g.end(playfield.Won)
	}
}

func (g *game) lastAct() bool { return g.act == len(g.levels)-1 }

func (g *game) end(status playfield.Status) {
	if g.status = status; status == playfield.Over {
		g.fx.play(soundOver)
	}
}

func (g *game) isTaken(cell image.Point) bool {
	i := cell.Y*g.level.width + cell.X
	return g.taken[i/64]>>(i%64)&1 != 0
}

func (g *game) take(cell image.Point) {
	i := cell.Y*g.level.width + cell.X
	g.taken[i/64] |= 1 << (i % 64)
	mixer := playfield.NewRand(uint64(i))
	g.takenSum += mixer.Uint64()
}

func (g *game) Status() playfield.Status { return g.status }
func (g *game) Score(int) int            { return g.score }

func (g *game) Clone() playfield.Game {
	clone := *g
	clone.taken, clone.scattered = slices.Clone(g.taken), g.scattered.Clone()
	return &clone
}

func (g *game) Hash(h *playfield.Hash) {
	if g.walking {
		h.Int(g.walker.cell.X, g.walker.cell.Y, int(g.walker.heading), g.walker.held)
	} else {
		g.runner.hash(h)
	}
	h.Uint64(g.takenSum)
	h.Int(g.act, g.respawn.X, g.respawn.Y, g.rings, g.lives, g.score, g.shield, g.fumble)
	h.Int(int(g.phase), g.phaseTicks, g.time, g.tick, int(g.status))
	for _, r := range g.scattered.Items() {
		h.Int(int(r.at.X), int(r.at.Y), int(r.velocity.X), int(r.velocity.Y), r.ticks)
	}
}
