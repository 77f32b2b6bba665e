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
	maxBullets = 5 // for each fighter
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
	players int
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
	dying    int     // ticks since the last fighter was shot down

	fighters [maxPlayers]fighter
	front    fixed.Num // no fighter's hit box passes this x in the present tick
	duel     duelState
	boss     bossState
	enemies  pool.Pool[enemy]
	shots    pool.Pool[body]
	pickups  pool.Pool[pickup]

	fx effects
}

func newGame(setup playfield.Setup) *game {
	g := &game{
		endless: setup.Settings["mode"] == "endless",
		players: 1,
		first:   setup.Settings.Int("stage") - 1,
		enemies: pool.New[enemy](maxEnemies),
		shots:   pool.New[body](maxShots),
		pickups: pool.New[pickup](maxPickups),
	}
	if setup.Settings["mode"] == "duel" {
		g.players = maxPlayers
	}
	for i := range g.players {
		g.fighters[i].bullets = pool.New[bullet](maxBullets)
	}
	g.Restart(setup.Seed)
	return g
}

func (g *game) Restart(seed uint64) {
	g.enemies.Clear()
	g.shots.Clear()
	g.pickups.Clear()
	*g = game{
		endless: g.endless, players: g.players, first: g.first, fighters: g.fighters, enemies: g.enemies, shots: g.shots, pickups: g.pickups,
		rand: playfield.NewRand(seed), round: g.first, nextWave: openingTicks,
	}
	if g.isDuel() {
		g.duel = newDuel(g.rand.IntN(maxPlayers))
	}
	for i := range g.players {
		f := &g.fighters[i]
		f.bullets.Clear()
		*f = fighter{body: body{pos: g.startOf(i)}, player: i, hp: maxHealth, bullets: f.bullets}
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
	g.fx.sounds, g.fx.ownSounds = 0, [maxPlayers]uint16{}
	fighters := g.fighters[:g.players]
	for i := range fighters {
		g.steerFighter(&fighters[i], &inputs[i])
	}
	g.front = max(g.fighters[0].pos.X, g.fighters[1].pos.X) + fixed.Of(fighterHalfWidth) + flySpeed
	if g.isDuel() {
		g.tossPriority()
	}
	g.steerEnemies()
	g.fighters[g.duel.priority].bullets.Keep(g.moveBullet)
	if g.isDuel() {
		g.fighters[1-g.duel.priority].bullets.Keep(g.moveBullet)
	}
	g.enemies.Keep(g.moveEnemy)
	g.shots.Keep(g.moveShot)
	g.pickups.Keep(g.movePickup)
	for i := range fighters {
		fighters[i].advance()
		g.shoot(&fighters[i], &inputs[i])
	}
	g.advancePart()
}

func (g *game) begin(p part) { g.part, g.clock = p, 0 }

// advancePart moves the game from each part to the next.
func (g *game) advancePart() {
	if g.flying() == 0 {
		g.dying++
		if g.dying == dyingTicks {
			g.end(playfield.Over)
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
			g.end(playfield.Won)
		}
	}
}

// end ends the game with the status of a player alone. A duel is decided by its scores instead.
func (g *game) end(alone playfield.Status) {
	switch {
	case !g.isDuel():
		g.status = alone
	case g.leader() == 0:
		g.status = playfield.Won
	default:
		g.status = playfield.Over
	}
}

func (g *game) updateClear() {
	g.fx.breakUp(g.tick, g.clock, g.boss.wreck)
	switch {
	case g.clock == wreckTicks:
		for i := range g.players {
			f := &g.fighters[i]
			f.log.bonus = f.hp * healthBonus
			f.score += f.log.bonus
			f.log.scoreAfter[g.stage()] = f.score
		}
		g.fx.addSplit(g.tick)
	case g.clock < clearTicks:
	case !g.endless && g.round == len(stages)-1:
		g.begin(partEnding)
		g.fx.play(soundWin)
	default:
		g.round++
		g.launched = 0
		g.nextWave = openingTicks
		for i := range g.players {
			g.refit(&g.fighters[i])
		}
		g.begin(partWaves)
	}
}

// refit repairs a fighter between stages. One that was shot down rejoins the duel.
func (g *game) refit(f *fighter) {
	if f.hp == 0 {
		f.pos, f.invulnerable, f.weaponTicks = g.startOf(f.player), invulnerableTicks, 0
	}
	f.hp = min(f.hp+clearRepair, maxHealth)
}

func (g *game) award(f *fighter, points int, where fixed.Vec) {
	points *= f.multiplier()
	f.score += points
	g.fx.addFor(f, g.tick, effectPoints, where, points)
}

func (g *game) Status() playfield.Status { return g.status }
func (g *game) Score(player int) int     { return g.fighters[player].score }

func (g *game) Clone() playfield.Game {
	clone := *g
	for i := range g.players {
		clone.fighters[i].bullets = g.fighters[i].bullets.Clone()
	}
	clone.enemies = g.enemies.Clone()
	clone.shots = g.shots.Clone()
	clone.pickups = g.pickups.Clone()
	return &clone
}

func (g *game) Hash(h *playfield.Hash) {
	f := &g.fighters[0]
	h.Rand(g.rand)
	h.Bool(g.endless, g.boss.beaten)
	h.Int(g.tick, int(g.status), g.round, int(g.part), g.clock, g.launched, g.nextWave, f.score, f.chain)
	h.Int(g.squads[:]...)
	h.Int(g.boss.maxHP, g.boss.phase, g.boss.clock, int(g.boss.sway))
	f.hash(h)
	h.Int(f.hp, f.invulnerable, f.reload, int(f.weapon), f.weaponTicks, g.dying)
	h.Int(f.bullets.Free(), g.enemies.Free(), g.shots.Free(), g.pickups.Free())
	f.hashBullets(h)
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
	if g.isDuel() {
		g.hashDuel(h)
	}
}
