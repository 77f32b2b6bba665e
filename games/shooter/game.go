package shooter

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/pool"
)

// The play area, in pixels. Flight stays between ceiling and floor, clear of the HUD.
const (
	width   = 384
	height  = 216
	ceiling = 24
	floor   = 206
	middle  = (ceiling + floor) / 2
)

// The capacities of the pools.
const (
	maxBullets = 5
	maxEnemies = 48
	maxShots   = 128
	maxPickups = 8
)

// part is one of the sections of a stage.
type part uint8

const (
	partWaves part = iota
	partWarning
	partBoss
	partClear
	partEnding
)

// Durations, in ticks.
const (
	openingTicks = 100
	warningTicks = 170
	wreckTicks   = 110 // the start of partClear, in which the boss breaks up
	clearTicks   = 330
	endingTicks  = 540
	dyingTicks   = 110
)

const (
	maxDifficulty = 24
	healthBonus   = 1000 // for each point of health left when a boss falls
	clearRepair   = 2
)

// body is something that moves by vel in each tick.
type body struct {
	pos, vel fixed.Vec
}

func (b *body) advance() { b.pos = b.pos.Add(b.vel) }

// within reports whether the centre is at most margin pixels outside the play area.
func (b *body) within(margin int) bool {
	x, y := b.pos.X.Int(), b.pos.Y.Int()
	return x >= -margin && x < width+margin && y >= -margin && y < height+margin
}

func (b *body) hash(h *playfield.Hash) { h.Int(int(b.pos.X), int(b.pos.Y), int(b.vel.X), int(b.vel.Y)) }

func at(x, y int) fixed.Vec { return fixed.Vec{X: fixed.Of(x), Y: fixed.Of(y)} }

type game struct {
	endless bool
	first   int // the round to start at
	rand    playfield.Rand
	status  playfield.Status
	tick    int

	round    int // the number of the stage, from 0; it keeps rising when endless repeats the stages
	part     part
	clock    int     // ticks since the part began
	launched int     // how many of this stage's waves have been launched
	nextWave int     // the value of clock at which the next wave launches
	squads   [16]int // how many of each recent wave have yet to be shot down

	fighter fighter
	boss    bossState
	bullets pool.Pool[bullet]
	enemies pool.Pool[enemy]
	shots   pool.Pool[body]
	pickups pool.Pool[pickup]

	score int
	chain int // kills since the fighter was last hurt

	fx effects
}

func newGame(setup playfield.Setup) *game {
	g := &game{
		endless: setup.Settings["mode"] == "endless",
		first:   setup.Settings.Int("stage") - 1,
		bullets: pool.New[bullet](maxBullets),
		enemies: pool.New[enemy](maxEnemies),
		shots:   pool.New[body](maxShots),
		pickups: pool.New[pickup](maxPickups),
	}
	g.Restart(setup.Seed)
	return g
}

func (g *game) Restart(seed uint64) {
	g.bullets.Clear()
	g.enemies.Clear()
	g.shots.Clear()
	g.pickups.Clear()
	*g = game{
		endless: g.endless, first: g.first, bullets: g.bullets, enemies: g.enemies, shots: g.shots, pickups: g.pickups,
		rand: playfield.NewRand(seed), round: g.first, nextWave: openingTicks,
		fighter: fighter{body: body{pos: at(startX, middle)}, hp: maxHealth},
	}
}

// stage returns the index of the present stage.
func (g *game) stage() int { return g.round % len(stages) }

// difficulty rises with each stage, and speeds up enemies and their fire.
func (g *game) difficulty() int { return min(g.round, maxDifficulty) }

// Step sets every velocity before anything moves, so that each collision test sweeps two
// moving boxes. New bullets are added last, so that they are first drawn at the fighter and
// can use a slot that was freed in this tick.
func (g *game) Step(inputs []playfield.Input) {
	g.tick++
	g.clock++
	g.fx.sounds = 0
	g.steerFighter(&inputs[0])
	g.steerEnemies()
	g.bullets.Keep(g.moveBullet)
	g.enemies.Keep(g.moveEnemy)
	g.shots.Keep(g.moveShot)
	g.pickups.Keep(g.movePickup)
	g.fighter.advance()
	g.shoot(&inputs[0])
	g.advancePart()
}

func (g *game) begin(p part) { g.part, g.clock = p, 0 }

// advancePart moves the game from each part to the next.
func (g *game) advancePart() {
	if g.fighter.hp == 0 {
		g.fighter.dying++
		if g.fighter.dying == dyingTicks {
			g.status = playfield.Over
		}
		return
	}
	switch g.part {
	case partWaves:
		g.updateWaves()
	case partWarning:
		if g.clock == warningTicks {
			g.launchBoss()
		}
	case partBoss:
		if g.boss.beaten {
			g.enemies.Keep(g.destroyWithoutScore)
			g.cancelShots()
			g.begin(partClear)
		}
	case partClear:
		g.updateClear()
	case partEnding:
		if g.clock == endingTicks {
			g.status = playfield.Won
		}
	}
}

func (g *game) updateClear() {
	g.fx.breakUp(g.tick, g.clock, g.boss.wreck)
	switch {
	case g.clock == wreckTicks:
		g.fx.bonus = g.fighter.hp * healthBonus
		g.score += g.fx.bonus
	case g.clock < clearTicks:
	case !g.endless && g.round == len(stages)-1:
		g.begin(partEnding)
		g.fx.play(soundWin)
	default:
		g.round++
		g.launched = 0
		g.nextWave = openingTicks
		g.fighter.hp = min(g.fighter.hp+clearRepair, maxHealth)
		g.begin(partWaves)
	}
}

// multiplier rises by one for every ten kills in the chain.
func (g *game) multiplier() int { return min(1+g.chain/10, 5) }

func (g *game) award(points int, where fixed.Vec) {
	points *= g.multiplier()
	g.score += points
	g.fx.add(g.tick, effectPoints, where, points)
}

func (g *game) Status() playfield.Status { return g.status }
func (g *game) Score(int) int            { return g.score }

func (g *game) Clone() playfield.Game {
	clone := *g
	clone.bullets = g.bullets.Clone()
	clone.enemies = g.enemies.Clone()
	clone.shots = g.shots.Clone()
	clone.pickups = g.pickups.Clone()
	return &clone
}

func (g *game) Hash(h *playfield.Hash) {
	h.Rand(g.rand)
	h.Bool(g.endless, g.boss.beaten)
	h.Int(g.tick, int(g.status), g.round, int(g.part), g.clock, g.launched, g.nextWave, g.score, g.chain)
	h.Int(g.squads[:]...)
	h.Int(g.boss.maxHP, g.boss.phase, g.boss.clock, int(g.boss.sway))
	f := &g.fighter
	f.hash(h)
	h.Int(f.hp, f.invulnerable, f.reload, int(f.weapon), f.weaponTicks, f.dying)
	h.Int(g.bullets.Free(), g.enemies.Free(), g.shots.Free(), g.pickups.Free())
	for _, b := range g.bullets.Items() {
		b.hash(h)
		h.Int(int(b.weapon))
	}
	for _, e := range g.enemies.Items() {
		e.hash(h)
		h.Int(int(e.kind), e.hp, e.age, e.reload, e.squad, int(e.lane), e.sway, int(e.loot))
	}
	for _, s := range g.shots.Items() {
		s.hash(h)
	}
	for _, p := range g.pickups.Items() {
		p.hash(h)
		h.Int(int(p.item))
	}
}
