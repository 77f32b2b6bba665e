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

// options are what the settings decide, besides the levels.
type options struct {
	walking     bool
	observeTime bool
	timeLimit   int // ticks for one level
}

type game struct {
	options
	levels    []*level
	generator *generator // nil unless the levels are generated

	act    int // an index into levels
	level  *level
	runner runner
	walker walker
	// collected has a bit for each cell whose ring, life or enemy is gone, or whose checkpoint
	// has been passed. collectedHash is an incremental hash of those bits, so that the cost of
	// Hash does not grow with the level.
	collected     []uint64
	collectedHash uint64
	scattered     pool.Pool[looseRing]
	respawn       image.Point

	rings, lives, score int
	invulnerable        int // ticks of invulnerability left
	pickupDelay         int // ticks until rings can be picked up again

	phase      phase
	phaseTicks int
	time       int // ticks played in this level
	tick       int
	status     playfield.Status
	fx         effects
	stats      statistics
	furthest   fixed.Num // along this level's course; the rules never read it
}

// newGame returns a game for the seed 0.
func newGame(settings playfield.Values) *game {
	choice := settings["level"]
	if number, isTrial := strings.CutPrefix(settings["mode"], "act"); isTrial && choice == "" {
		choice = number
	}
	var g *game
	if settings["mode"] == "random" && choice == "" {
		generator := newGenerator(seriesOf(settings)).forSeed(0)
		g = gameOn(generator.levels, false)
		g.generator, g.timeLimit = generator, randomTimeLimit
	} else {
		levels, _ := readLevels(choice) // the setting has been checked
		g = gameOn(levels, settings["mode"] == "walk")
	}
	g.observeTime = settings.Bool("observe_time")
	return g
}

func gameOn(levels []*level, walking bool) *game {
	g := &game{options: options{walking: walking, timeLimit: timeLimit}, levels: levels, scattered: pool.New[looseRing](maxScattered)}
	cells := 0
	for _, l := range levels {
		cells = max(cells, l.width*l.height)
	}
	g.collected = make([]uint64, cells/64+1)
	g.Restart(0)
	return g
}

// Restart uses the seed only to choose a generated level.
func (g *game) Restart(seed uint64) {
	if g.generator != nil {
		g.generator = g.generator.forSeed(seed)
		g.levels = g.generator.levels
	}
	*g = game{options: g.options, levels: g.levels, generator: g.generator, collected: g.collected, scattered: g.scattered, lives: startingLives}
	g.startAct(0)
}

// startAct starts a level.
func (g *game) startAct(act int) {
	g.act = act
	g.level = g.levels[act]
	g.time = 0
	g.furthest = 0
	g.collectedHash = 0
	clear(g.collected)
	g.respawn = g.level.start
	g.spawn()
}

// spawn puts the runner at the start or the last checkpoint.
func (g *game) spawn() {
	g.runner = newRunner(g.level, g.respawn)
	g.walker = walker{cell: g.respawn}
	g.rings = 0
	g.invulnerable = 0
	g.pickupDelay = 0
	g.scattered.Clear()
	g.setPhase(playing)
	g.fx.reset(g.position())
	g.fx.dropAhead = g.probeDrop(g.runner.at[1])
	g.fx.drop = g.fx.dropAhead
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
	case g.phase == playing && g.time == g.timeLimit:
		g.end(playfield.Over)
	case g.phase == playing && g.walking:
		g.time++
		g.walk(&inputs[0])
	case g.phase == playing:
		g.time++
		g.play(readControls(&inputs[0]))
	case g.phase == tallying && g.phaseTicks == tallyTicks && !g.lastAct():
		g.startAct(g.act + 1)
	case g.phase == tallying && g.phaseTicks == endingTicks:
		g.end(playfield.Won)
	case g.phase == tallying && !g.walking:
		g.runner.step(g.level, controls{steer: -min(g.runner.speed/braking, 1).Sign()})
	case g.phase == dying && g.phaseTicks == dyingTicks:
		g.lives--
		if g.lives == 0 {
			g.end(playfield.Over)
		} else {
			g.spawn()
		}
	}
	if g.phase != dying {
		g.furthest = max(g.furthest, g.level.course.along(g.position()))
		g.updateEffects(&inputs[0])
	}
}

func (g *game) play(c controls) {
	from := g.runner.pos()
	g.fx.sounds |= g.runner.step(g.level, c)
	if !g.runner.hurt {
		g.invulnerable = max(g.invulnerable-1, 0)
	}
	g.pickupDelay = max(g.pickupDelay-1, 0)
	g.collide(from)
	if g.phase == playing && g.runner.at[1].Int() > (g.level.height+2)*cellSize {
		g.die()
	}
}

func (g *game) die() {
	g.setPhase(dying)
	g.stats.deaths++
	g.fx.play(soundDie)
}

// finishLevel awards the bonuses and starts the tally. A game with a single level is won
// immediately.
func (g *game) finishLevel() {
	const par, perSecond, perRing = 180, 50, 50
	g.fx.timeBonus, g.fx.ringBonus = max(par-g.time/tickRate, 0)*perSecond, g.rings*perRing
	g.score += g.fx.timeBonus + g.fx.ringBonus
	g.stats.timeBonus += g.fx.timeBonus
	g.stats.ringBonus += g.fx.ringBonus
	g.stats.passGoal(g.act, g.tick)
	g.fx.play(soundGoal)
	g.setPhase(tallying)
	if len(g.levels) == 1 { // skip the tally, since a race is ranked by the finishing tick
		g.end(playfield.Won)
	}
}

func (g *game) lastAct() bool { return g.act == len(g.levels)-1 }

func (g *game) end(status playfield.Status) {
	g.status = status
	if status == playfield.Over {
		g.fx.play(soundOver)
	}
}

func (g *game) isCollected(cell image.Point) bool {
	i := cell.Y*g.level.width + cell.X
	return g.collected[i/64]>>(i%64)&1 != 0
}

func (g *game) markCollected(cell image.Point) {
	i := cell.Y*g.level.width + cell.X
	g.collected[i/64] |= 1 << (i % 64)
	mixer := playfield.NewRand(uint64(i))
	g.collectedHash += mixer.Uint64()
}

func (g *game) Status() playfield.Status { return g.status }
func (g *game) Score(int) int            { return g.score }

func (g *game) Clone() playfield.Game {
	if g.generator != nil {
		g.generator.shared.Store(true)
	}
	clone := *g
	clone.collected = slices.Clone(g.collected)
	clone.scattered = g.scattered.Clone()
	return &clone
}

func (g *game) Hash(h *playfield.Hash) {
	if g.walking {
		h.Int(g.walker.cell.X, g.walker.cell.Y, int(g.walker.heading), g.walker.held)
	} else {
		g.runner.hash(h)
	}
	if g.generator != nil {
		h.Int(g.generator.number)
	}
	h.Uint64(g.collectedHash)
	h.Int(g.act, g.respawn.X, g.respawn.Y, g.rings, g.lives, g.score, g.invulnerable, g.pickupDelay)
	h.Int(int(g.phase), g.phaseTicks, g.time, g.tick, int(g.status))
	for _, r := range g.scattered.Items() {
		h.Int(int(r.at.X), int(r.at.Y), int(r.velocity.X), int(r.velocity.Y), r.ticks)
	}
}
