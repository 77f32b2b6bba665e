package rings

import (
	"image"

	"github.com/playfield/playfield/fixed"
)

const (
	ringPoints   = 10
	enemyPoints  = 100
	ringsPerLife = 100
	ringHalf     = 6

	weakSpringSpeed   fixed.Num = 2560
	strongSpringSpeed fixed.Num = 4096
	springLockTicks             = 15

	invulnerableTicks = 120 // from the end of the knock-back
	pickupDelayTicks  = 64
	maxScattered      = 32
	scatterTicks      = 255
	ringGravity       = 24
	enemyHitReach     = enemyHalf - 2
)

// sweptBox is the runner's box and its movement in this tick. Collisions are tested along the
// whole movement, so nothing is tunnelled through at any speed.
type sweptBox struct {
	box  fixed.Box
	move fixed.Vec
}

func (p *sweptBox) hits(b fixed.Box) bool {
	_, hit := p.box.Sweep(p.move, b)
	return hit
}

// collide handles the runner's collisions with entities, along its movement from from to its
// current position.
func (g *game) collide(from fixed.Vec) {
	w, h := g.runner.halfSize()
	to := g.runner.pos()
	p := sweptBox{box: fixed.Around(from, w, h), move: to.Sub(from)}
	first := image.Pt(cellOf(min(from.X, to.X).Int()-w), cellOf(min(from.Y, to.Y).Int()-h))
	last := image.Pt(cellOf(max(from.X, to.X).Int()+w), cellOf(max(from.Y, to.Y).Int()+h))

	g.moveScattered(&p)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			if t := g.level.At(x, y).entity; t != noEntity && g.phase == playing {
				g.collideEntity(t, image.Pt(x, y), &p)
			}
		}
	}
	for _, e := range inColumns(g.level.enemies, first.X-enemyRange-1, last.X+enemyRange+1) {
		if at, _ := e.at(g.time); g.phase == playing && !g.isCollected(e.home) && p.hits(fixed.Around(at, enemyHitReach, enemyHitReach)) {
			g.collideEnemy(e, at)
		}
	}
	for _, gate := range inColumns(g.level.gates, first.X, last.X) {
		// A trigger area that reaches the top of the level extends upwards without limit.
		if first.Y <= gate.cell.Y && (last.Y >= gate.top || gate.top == 0) && g.phase == playing {
			g.passGate(gate.entity, gate.cell)
		}
	}
}

func (g *game) collideEntity(t entity, cell image.Point, p *sweptBox) {
	r := &g.runner
	centre := centreOf(cell)
	low := fixed.Around(centre.Add(fixed.Vec{Y: fixed.Of(4)}), 6, 4)
	switch t {
	case ring, life:
		if g.pickupDelay == 0 && p.hits(fixed.Around(centre, ringHalf, ringHalf)) {
			g.pickUp(t, cell)
		}
	case spikes:
		if p.hits(low) {
			g.hit(centre)
		}
	case spring, strongSpring:
		if (r.velocity.Y >= 0 || r.grounded) && p.hits(low) {
			speed := weakSpringSpeed
			if t == strongSpring {
				speed = strongSpringSpeed
			}
			r.launch(g.level, fixed.Vec{X: r.velocity.X, Y: -speed})
			g.fx.spring(cell, g.tick)
		}
	case springLeft, springRight:
		direction := fixed.Num(t-springLeft)*2 - 1
		if r.velocity.X*direction < topSpeed+fixed.One && !r.hurt && p.hits(fixed.Around(centre, 6, 6)) {
			r.speed = direction * weakSpringSpeed
			r.velocity.X = direction * weakSpringSpeed
			r.facing = direction
			r.controlLock = springLockTicks
			r.dashing = false
			g.fx.spring(cell, g.tick)
		}
	}
}

// pickUp takes a cell's ring or life, if it is still there.
func (g *game) pickUp(t entity, cell image.Point) {
	if g.isCollected(cell) {
		return
	}
	g.markCollected(cell)
	if t == life {
		g.addLife()
		return
	}
	g.score += ringPoints
	g.stats.rings++
	g.addRing(centreOf(cell))
	if g.rings%ringsPerLife == 0 {
		g.addLife()
	}
}

func (g *game) addRing(at fixed.Vec) {
	g.rings++
	g.fx.burst(sparkle, at, g.tick)
	g.fx.play(soundRing)
}

func (g *game) addLife() {
	g.lives++
	g.fx.play(soundLife)
}

// passGate finishes the level at the goal, or activates a checkpoint.
func (g *game) passGate(t entity, cell image.Point) {
	if t == goal {
		g.finishLevel()
	} else if !g.isCollected(cell) {
		g.markCollected(cell)
		g.respawn = cell
		g.stats.passCheckpoint(g.act, g.tick)
		g.fx.burst(sparkle, centreOf(cell.Sub(image.Pt(0, 2))), g.tick)
		g.fx.play(soundCheckpoint)
	}
}

// collideEnemy destroys the enemy if the runner is rolling or charging a spin dash. Otherwise
// the runner is hit.
func (g *game) collideEnemy(e enemy, at fixed.Vec) {
	r := &g.runner
	if !r.rolling && !r.dashing {
		g.hit(at)
		return
	}
	g.markCollected(e.home)
	g.score += enemyPoints
	g.stats.enemies++
	g.fx.burst(poof, at, g.tick)
	g.fx.play(soundPop)
	if !r.grounded && r.velocity.Y > 0 {
		r.velocity.Y = -r.velocity.Y
	}
}

// hit knocks the runner away from a point and scatters the rings. With none to
// lose, it costs a life.
func (g *game) hit(from fixed.Vec) {
	r := &g.runner
	if g.invulnerable > 0 {
		return
	}
	if g.rings == 0 {
		g.die()
		return
	}
	g.stats.dropped += g.rings
	g.scatter()
	away := (r.at[0] - from.X).Sign()
	if away == 0 {
		away = -r.facing
	}
	r.launch(g.level, fixed.Vec{X: away * 2 * fixed.One, Y: -4 * fixed.One})
	r.hurt = true
	g.invulnerable = invulnerableTicks
	g.pickupDelay = pickupDelayTicks
	g.fx.play(soundScatter)
}

// looseRing is a ring that a hit has scattered.
type looseRing struct {
	at, velocity fixed.Vec
	ticks        int // left to live
}

// scatter throws the rings out in mirrored pairs: sixteen fast, and then slower.
func (g *game) scatter() {
	g.scattered.Clear()
	for i := range min(g.rings, maxScattered) {
		angle := fixed.Angle(8+16*(i%16/2)) - fixed.Quarter
		velocity := angle.Vec(fixed.Of(4 - 2*(i/16)))
		velocity.X *= fixed.Num(1 - 2*(i%2))
		g.scattered.Add(looseRing{at: g.runner.pos(), velocity: velocity, ticks: scatterTicks})
	}
	g.rings = 0
}

func (g *game) moveScattered(p *sweptBox) {
	g.scattered.Keep(func(r *looseRing) bool {
		b := body{at: [2]fixed.Num{r.at.X, r.at.Y}, stance: squeezed, layer: g.runner.layer}
		blocked, _ := b.slide(g.level, 0, r.velocity.X)
		if blocked != 0 {
			r.velocity.X = -r.velocity.X
		}
		blocked, _ = b.slide(g.level, 1, r.velocity.Y)
		if blocked != 0 {
			r.velocity.Y = -r.velocity.Y * 3 / 4
		}
		r.at = b.pos()
		r.velocity.Y += ringGravity
		if g.pickupDelay == 0 && p.hits(fixed.Around(r.at, ringHalf, ringHalf)) {
			g.addRing(r.at)
			return false
		}
		r.ticks--
		return r.ticks > 0
	})
}
