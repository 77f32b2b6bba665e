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
	kind      kind
	damage    [maxPlayers]int16 // done by each player
	hp        int
	age       int // ticks since it came into view
	reload    int
	squad     int       // an index into game.squads, or noSquad
	lane      fixed.Num // the y that it sways around
	sway      int       // in pixels each way
	loot      item      // dropped when it is destroyed, unless plain
	scattered bool      // it has a lane of its own; only Reseed reads this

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
		kind: k, hp: kinds[k].hp, reload: g.firstReload(), squad: noSquad, lane: pos.Y,
	}
}

func (g *game) firstReload() int { return g.rand.Between(30, 90) }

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
			to := g.hunt(g.target(), e.pos)
			to.X = min(to.X, -to.Y.Abs(), -fixed.One)
			e.vel = to.Angle().Vec(3*fixed.One + difficulty*fixed.One/4)
		} else if e.age >= darterHalts && e.age < darterDives {
			e.vel.X = e.vel.X.Towards(0, fixed.One/8)
		}
	case gunner:
		if f := g.readyToFire(e, 190); f != nil {
			g.fan(e.pos, g.hunt(f, e.pos).Angle(), 1, 0, g.shotSpeed())
		}
	case cruiser:
		switch e.age {
		case cruiserHalts:
			e.vel.X = -fixed.One / 8
		case cruiserGoes:
			e.vel.X = -3 * fixed.One / 2
		}
		if f := g.readyToFire(e, 120); f != nil {
			muzzle := e.pos.Sub(at(18, 0))
			g.fan(muzzle, g.hunt(f, muzzle).Angle(), min(3+g.difficulty()/2*2, 7), 13, g.shotSpeed())
		}
	}
}

// readyToFire counts down an enemy's reload timer, and returns the fighter that it fires at now,
// or nil. An enemy never fires at one from behind, or from too close to dodge.
func (g *game) readyToFire(e *enemy, ticks int) *fighter {
	e.reload = max(e.reload-1, 0)
	if e.reload > 0 {
		return nil
	}
	farthest := e.pos.X - fixed.Of(64)
	f := g.target()
	if f.pos.X > farthest {
		f = g.rival(f)
		if f.hp == 0 || f.pos.X > farthest {
			return nil
		}
	}
	e.reload = ticks * 6 / (6 + g.difficulty())
	return f
}

func (g *game) shotSpeed() fixed.Num { return 3*fixed.One/2 + fixed.Num(g.difficulty())*fixed.One/5 }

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
func (g *game) damage(f *fighter, e *enemy, amount int) {
	amount = min(amount, e.hp)
	e.hp -= amount
	e.damage[f.player] += int16(amount)
	if e.hp > 0 {
		e.hitTick = g.tick
		g.fx.play(soundHit)
		return
	}
	g.awardKill(e)
	f.chain++
	g.fx.destroyed(g.tick, e, f)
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
		for i := range g.players { // no fighter can die on the tick that it wins
			g.fighters[i].invulnerable = max(g.fighters[i].invulnerable, 1)
		}
	}
}

// moveEnemy reports whether the enemy is still in play. A collision destroys an
// ordinary one, but earns nothing.
func (g *game) moveEnemy(e *enemy) bool {
	if e.hp > 0 && g.isNear(&e.body, kinds[e.kind].halfWidth) {
		collided := g.strike(e.box(), e.vel)
		if collided && kinds[e.kind].hp == 1 {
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

const shotRadius = 2

func shotBox(s *body) fixed.Box { return fixed.Around(s.pos, shotRadius, shotRadius) }

func (g *game) moveShot(s *body) bool {
	hit := g.isNear(s, shotRadius) && g.strike(shotBox(s), s.vel)
	if hit {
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
