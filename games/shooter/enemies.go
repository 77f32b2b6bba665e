package shooter

import "github.com/playfield/playfield/fixed"

// kind is an index into kinds.
type kind uint8

const (
	drone kind = iota
	darter
	gunner
	pod
	mine
	rock
	cruiser
	manta
	urchin
	overseer
)

func (k kind) isBoss() bool { return k >= manta }

var kinds = [...]struct {
	name                  string
	hp, points            int
	halfWidth, halfHeight int
	speed                 fixed.Num
}{
	drone:    {"drone", 1, 100, 7, 6, 5 * fixed.One / 4},
	darter:   {"darter", 1, 150, 8, 5, 3 * fixed.One / 2},
	gunner:   {"gunner", 1, 200, 8, 7, fixed.One},
	pod:      {"pod", 1, 100, 8, 7, 3 * fixed.One / 4},
	mine:     {"mine", 1, 150, 7, 7, 3 * fixed.One / 4},
	rock:     {"rock", 3, 200, 10, 10, fixed.One},
	cruiser:  {"cruiser", 8, 800, 19, 10, 3 * fixed.One / 4},
	manta:    {"manta", 135, 5000, 30, 24, 0},
	urchin:   {"urchin", 210, 8000, 26, 26, 0},
	overseer: {"overseer", 270, 12000, 32, 32, 0},
}

// The ages, in ticks, at which enemies change their behaviour.
const (
	darterHalts  = 45
	darterDives  = 80
	cruiserHalts = 100
	cruiserGoes  = 460
)

const noSquad = -1

type enemy struct {
	body
	kind   kind
	hp     int
	age    int // ticks since it came into view
	reload int
	squad  int       // an index into game.squads, or noSquad
	lane   fixed.Num // the y that it sways around
	sway   int       // in pixels each way
	loot   item      // dropped when it is destroyed, unless plain

	hitTick int // only for drawing
}

func (e *enemy) box() fixed.Box {
	k := &kinds[e.kind]
	return fixed.Around(e.pos, k.halfWidth, k.halfHeight)
}

// inView reports whether any of the enemy has come past the right edge.
func (e *enemy) inView() bool { return e.pos.X < fixed.Of(width+kinds[e.kind].halfWidth) }

func (g *game) newEnemy(k kind, pos fixed.Vec) enemy {
	speed := kinds[k].speed + fixed.Num(g.difficulty())*fixed.One/10
	return enemy{
		body: body{pos: pos, vel: fixed.Vec{X: -speed}},
		kind: k, hp: kinds[k].hp, reload: g.rand.Between(30, 90), squad: noSquad, lane: pos.Y,
	}
}

func (g *game) steerEnemies() {
	enemies := g.enemies.Items()
	for i := range enemies {
		e := &enemies[i]
		if e.sway != 0 {
			// y is a function of x alone, so the enemies of a wave all follow one path.
			e.vel.Y = e.lane + fixed.Angle((e.pos.X*3/2).Int()).Sin()*fixed.Num(e.sway) - e.pos.Y
		}
		if e.kind.isBoss() {
			g.steerBoss(e)
		} else if e.inView() {
			e.age++
			g.runBehavior(e)
		}
	}
}

func (g *game) runBehavior(e *enemy) {
	difficulty := fixed.Num(g.difficulty())
	switch e.kind {
	case darter:
		if e.age == darterDives {
			// It always dives leftwards, so that it leaves.
			to := g.fighter.pos.Sub(e.pos)
			to.X = min(to.X, -to.Y.Abs(), -fixed.One)
			e.vel = to.Angle().Vec(3*fixed.One + difficulty*fixed.One/4)
		} else if e.age >= darterHalts && e.age < darterDives {
			e.vel.X = e.vel.X.Towards(0, fixed.One/8)
		}
	case gunner:
		if g.readyToFire(e, 190) {
			g.fan(e.pos, g.aim(e.pos), 1, 0, g.shotSpeed())
		}
	case cruiser:
		switch e.age {
		case cruiserHalts:
			e.vel.X = -fixed.One / 8
		case cruiserGoes:
			e.vel.X = -3 * fixed.One / 2
		}
		if g.readyToFire(e, 120) {
			muzzle := e.pos.Sub(at(18, 0))
			g.fan(muzzle, g.aim(muzzle), min(3+g.difficulty()/2*2, 7), 13, g.shotSpeed())
		}
	}
}

// readyToFire counts down an enemy's reload timer, and reports whether it fires now. An enemy
// never fires from behind the fighter, or from too close to dodge.
func (g *game) readyToFire(e *enemy, ticks int) bool {
	e.reload = max(e.reload-1, 0)
	if e.reload > 0 || e.pos.X < g.fighter.pos.X+fixed.Of(64) {
		return false
	}
	e.reload = ticks * 6 / (6 + g.difficulty())
	return true
}

func (g *game) shotSpeed() fixed.Num { return 3*fixed.One/2 + fixed.Num(g.difficulty())*fixed.One/5 }

func (g *game) aim(from fixed.Vec) fixed.Angle { return g.fighter.pos.Sub(from).Angle() }

// fan fires count shots, centred on heading and gap Angle steps apart.
func (g *game) fan(from fixed.Vec, heading fixed.Angle, count, gap int, speed fixed.Num) {
	for i := range count {
		g.shots.Add(body{pos: from, vel: (heading + fixed.Angle((2*i-count+1)*gap/2)).Vec(speed)})
	}
	g.fx.play(soundShot)
}

// ring fires count shots evenly all round.
func (g *game) ring(from fixed.Vec, heading fixed.Angle, count int, speed fixed.Num) {
	for i := range count {
		g.shots.Add(body{pos: from, vel: (heading + fixed.Angle(i*256/count)).Vec(speed)})
	}
	g.fx.play(soundShot)
}

// damage takes hit points from a living enemy. If that destroys it, damage awards its points
// and drops its items.
func (g *game) damage(e *enemy, amount int) {
	e.hp = max(e.hp-amount, 0)
	if e.hp > 0 {
		e.hitTick = g.tick
		g.fx.play(soundHit)
		return
	}
	g.award(kinds[e.kind].points, e.pos)
	g.chain++
	g.fx.destroyed(g.tick, e, g.chain)
	if e.loot != plain {
		g.drop(e.loot, e.pos)
	}
	if e.squad != noSquad {
		g.squads[e.squad]--
		if g.squads[e.squad] == 0 {
			g.drop(gem, e.pos)
		}
	}
	if e.kind == mine {
		g.ring(e.pos, fixed.Angle(g.rand.IntN(256)), 6, g.shotSpeed()*2/3)
	}
	if e.kind.isBoss() {
		g.boss.beaten = true
		g.boss.wreck = e.pos
		g.fighter.invulnerable = max(g.fighter.invulnerable, 1) // the fighter cannot die on the tick that it wins
	}
}

// moveEnemy reports whether the enemy is still in play. A collision destroys an
// ordinary one, but earns nothing.
func (g *game) moveEnemy(e *enemy) bool {
	if e.hp > 0 && g.hitsFighter(e.box(), e.vel) {
		g.hurt()
		if kinds[e.kind].hp == 1 {
			g.fx.play(soundPop)
			return g.destroyWithoutScore(e)
		}
	}
	e.advance()
	return e.hp > 0 && (e.within(32) || !e.inView() || e.kind.isBoss())
}

// destroyWithoutScore blows up an enemy for no points.
func (g *game) destroyWithoutScore(e *enemy) bool {
	g.fx.add(g.tick, effectBlast, e.pos, 0)
	return false
}

func shotBox(s *body) fixed.Box { return fixed.Around(s.pos, 2, 2) }

func (g *game) moveShot(s *body) bool {
	if g.hitsFighter(shotBox(s), s.vel) {
		g.hurt()
		return false
	}
	s.advance()
	return s.within(6)
}

func (g *game) cancelShots() {
	for _, s := range g.shots.Items()[:min(len(g.shots.Items()), maxEffects/2)] {
		g.fx.add(g.tick, effectSpark, s.pos, 0)
	}
	g.shots.Clear()
}
