package shooter

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/pool"
)

const (
	startX            = 56
	edge              = 14 // the nearest that the fighter comes to either side
	fighterHalfWidth  = 5
	maxHealth         = 5
	invulnerableTicks = 100 // of invulnerability after a hit

	flySpeed    = 2 * fixed.One
	bulletSpeed = 7 * fixed.One
	repeatTicks = 8 // between shots while fire is held

	weaponTicks = 10 * tickRate
	shieldTicks = 6 * tickRate
	gemPoints   = 500
	itemPoints  = 200
)

// item is what a pick-up gives. The fighter's weapon is plain, pierce or homing.
type item uint8

const (
	plain item = iota
	pierce
	homing
	repair
	shield
	gem
)

var itemNames = [...]string{"plain", "pierce", "homing", "repair", "shield", "gem"}

type fighter struct {
	body
	player       int
	hp           int
	invulnerable int // ticks of invulnerability left
	reload       int
	weapon       item
	weaponTicks  int
	bullets      pool.Pool[bullet]
	score        int
	chain        int // kills since it was last hurt

	log flightLog
}

// multiplier rises by one for every ten kills in the chain.
func (f *fighter) multiplier() int { return min(1+f.chain/10, 5) }

func (f *fighter) hashBullets(h *playfield.Hash) {
	for _, b := range f.bullets.Items() {
		b.hash(h)
		h.Int(int(b.weapon))
	}
}

// box is much smaller than the picture, so that near misses are misses.
func (f *fighter) box() fixed.Box { return fixed.Around(f.pos, fighterHalfWidth, 3) }

type bullet struct {
	body
	weapon item
	player uint8

	hasHit bool // only for the accuracy
}

func (b *bullet) box() fixed.Box { return fixed.Around(b.pos, 5, 3) }

type pickup struct {
	body
	item item
}

func (p *pickup) box() fixed.Box { return fixed.Around(p.pos, 12, 12) }

// inControl reports whether the player's input counts.
func (g *game) inControl(f *fighter) bool { return f.hp > 0 && g.part != partEnding }

// inputVelocity returns the fighter's velocity for an input. It is as fast diagonally as straight.
func inputVelocity(in *playfield.Input) fixed.Vec {
	axis := func(back, forth playfield.Action) (speed fixed.Num) {
		if in.Active(back) {
			speed -= flySpeed
		}
		if in.Active(forth) {
			speed += flySpeed
		}
		return speed
	}
	v := fixed.Vec{X: axis(left, right), Y: axis(up, down)}
	if v.X != 0 && v.Y != 0 {
		factor := (fixed.Quarter / 2).Sin()
		return fixed.Vec{X: v.X.Mul(factor), Y: v.Y.Mul(factor)}
	}
	return v
}

// clampToBounds returns the nearest place that the fighter can reach.
func clampToBounds(p fixed.Vec) fixed.Vec {
	return fixed.Vec{
		X: min(max(p.X, fixed.Of(edge)), fixed.Of(width-edge)),
		Y: min(max(p.Y, fixed.Of(ceiling)), fixed.Of(floor)),
	}
}

func (g *game) steerFighter(f *fighter, in *playfield.Input) {
	f.invulnerable = max(f.invulnerable-1, 0)
	f.reload = max(f.reload-1, 0)
	f.weaponTicks = max(f.weaponTicks-1, 0)
	if f.weaponTicks == 0 {
		f.weapon = plain
	}
	switch {
	case g.inControl(f):
		f.vel = clampToBounds(f.pos.Add(inputVelocity(in))).Sub(f.pos)
	case g.part == partEnding:
		home := at(width/2, 140+(g.lane(f.player)-middle)/2)
		f.vel = fixed.Vec{X: f.pos.X.Towards(home.X, fixed.One), Y: f.pos.Y.Towards(home.Y, fixed.One/2)}.Sub(f.pos)
	default:
		f.vel = fixed.Vec{}
	}
}

// shoot fires once for each press, or when a held trigger has reloaded.
func (g *game) shoot(f *fighter, in *playfield.Input) {
	if !g.inControl(f) {
		return
	}
	for _, press := range in.Presses {
		if press == fire {
			g.fireBullet(f)
		}
	}
	if in.Held.Has(fire) && f.reload == 0 {
		g.fireBullet(f)
	}
}

func (g *game) fireBullet(f *fighter) {
	if f.bullets.Add(bullet{body: body{pos: f.pos, vel: fixed.Vec{X: bulletSpeed}}, weapon: f.weapon, player: uint8(f.player)}) {
		f.reload = repeatTicks
		f.log.fireTick = g.tick
		f.log.fired++
		g.fx.playFor(f, soundFire)
	}
}

// moveBullet moves a bullet and reports whether it is still in play. A piercing bullet does
// double damage, and passes through the enemies that it destroys.
func (g *game) moveBullet(b *bullet) bool {
	if b.weapon == homing {
		g.home(b)
	}
	for e := g.firstOnPath(b); e != nil; e = g.firstOnPath(b) {
		damage := 1
		if b.weapon == pierce {
			damage = 2
		}
		g.fx.add(g.tick, effectSpark, b.pos.Add(b.vel), 0)
		f := &g.fighters[b.player]
		if !b.hasHit {
			b.hasHit = true
			f.log.hits++
		}
		g.damage(f, e, damage)
		if b.weapon != pierce || e.hp > 0 {
			return false
		}
	}
	b.advance()
	return b.within(0)
}

// firstOnPath returns the living enemy in view that the bullet meets first in this tick, or nil.
func (g *game) firstOnPath(b *bullet) (first *enemy) {
	box := b.box()
	soonest := 2 * fixed.One
	enemies := g.enemies.Items()
	for i := range enemies {
		e := &enemies[i]
		if when, hit := box.Sweep(b.vel.Sub(e.vel), e.box()); hit && e.hp > 0 && e.inView() && when < soonest {
			first, soonest = e, when
		}
	}
	return first
}

// home steers a bullet towards the nearest enemy ahead. Its horizontal speed never changes, so
// it cannot circle, and stays in play no longer than any other bullet.
func (g *game) home(b *bullet) {
	const turn, steepest = fixed.One / 2, 5 * fixed.One
	climb, nearest := fixed.Num(0), fixed.Of(2*width)
	enemies := g.enemies.Items()
	for i := range enemies {
		e := &enemies[i]
		to := e.pos.Sub(b.pos)
		if distance := to.X + to.Y.Abs(); to.X > 0 && e.hp > 0 && e.within(0) && distance < nearest {
			climb, nearest = to.Y*bulletSpeed/to.X, distance
		}
	}
	b.vel.Y = b.vel.Y.Towards(min(max(climb, -steepest), steepest), turn)
}

// touches reports whether a box that moves by vel touches the living fighter in this tick.
func (f *fighter) touches(box fixed.Box, vel fixed.Vec) bool {
	_, hit := box.Sweep(vel.Sub(f.vel), f.box())
	return hit && f.hp > 0
}

// isNear is a quick test that rules out most collisions. It is true of any body that reaches at
// most halfWidth from its centre, and touches a fighter in this tick.
func (g *game) isNear(b *body, halfWidth int) bool {
	return b.pos.X+min(b.vel.X, 0)-fixed.Of(halfWidth) <= g.front
}

// strike hurts every fighter that a moving box touches, and reports whether there was one.
func (g *game) strike(box fixed.Box, vel fixed.Vec) (hit bool) {
	fighters := g.fighters[:g.players]
	for i := range fighters {
		if f := &fighters[i]; f.touches(box, vel) {
			g.hurt(f)
			hit = true
		}
	}
	return hit
}

func (g *game) hurt(f *fighter) {
	if f.invulnerable > 0 {
		return
	}
	f.hp--
	f.invulnerable = invulnerableTicks
	f.chain = 0
	g.fx.hurt(g.tick, f, g.flying() == 0)
}

func (g *game) drop(what item, where fixed.Vec) {
	g.pickups.Add(pickup{body: body{pos: clampToBounds(where), vel: fixed.Vec{X: -fixed.One}}, item: what})
}

func (g *game) movePickup(p *pickup) bool {
	f := &g.fighters[g.duel.priority]
	if !f.touches(p.box(), p.vel) {
		f = g.rival(f)
		if f.hp == 0 || !f.touches(p.box(), p.vel) {
			p.advance()
			return p.within(8)
		}
	}
	f.log.pickups++
	switch p.item {
	case gem:
		g.award(f, gemPoints, p.pos)
		g.fx.playFor(f, soundGem)
		return false
	case repair:
		f.hp = min(f.hp+1, maxHealth)
	case shield:
		f.invulnerable = shieldTicks
	default:
		f.weapon, f.weaponTicks = p.item, weaponTicks
	}
	f.score += itemPoints
	g.fx.addFor(f, g.tick, effectItem, p.pos, int(p.item))
	g.fx.playFor(f, soundItem)
	return false
}
