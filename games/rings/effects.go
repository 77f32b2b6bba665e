package rings

import (
	"image"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// effects is the purely visual state, including the camera. The rules never read it and the
// hash leaves it out.
type effects struct {
	sounds          sounds
	focus           fixed.Vec // the point of the level that the camera follows
	cameraLead      fixed.Num // how far ahead of a fast runner the view is
	lookOffset      fixed.Num // how far up or down the player is looking
	lookTicks       int       // ticks for which up or down has been held, standing still
	footing         fixed.Num // the height of the focus when the runner was last on the ground
	drop, dropAhead int       // how far the view is lowered to show a drop, and how far it should be
	walkerFacing    playfield.Action
	striding        int       // ticks until the walker stands still
	walkerPos       fixed.Vec // the walker's drawn position, interpolated between cells
	stride          fixed.Num // the distance run, which drives the leg animation
	lean            fixed.Angle

	bursts    [16]burst
	nextBurst int

	hintTicks int // ticks left to show the hint about the spin dash

	springCell image.Point
	springTick int

	timeBonus, ringBonus int
}

// strideTicks is how long each frame of the walker's animation lasts.
const strideTicks = 5

type burstKind uint8

const (
	sparkle burstKind = iota
	poof
	dust
)

// burst is a short animation at a place. A tick of 0 means none.
type burst struct {
	kind burstKind
	at   fixed.Vec
	tick int
}

func (e *effects) play(s sound) { e.sounds |= s.bit() }

func (e *effects) burst(kind burstKind, at fixed.Vec, tick int) {
	e.bursts[e.nextBurst] = burst{kind: kind, at: at, tick: tick}
	e.nextBurst = (e.nextBurst + 1) % len(e.bursts)
}

func (e *effects) spring(cell image.Point, tick int) {
	e.springCell, e.springTick = cell, tick
	e.play(soundSpring)
}

// reset clears the effects and moves the camera straight to a position.
func (e *effects) reset(at fixed.Vec) {
	*e = effects{sounds: e.sounds, focus: at, footing: at.Y, walkerPos: at, walkerFacing: down}
}

// updateEffects advances the camera and the animation by one tick. The camera's dead zone is
// 16 pixels wide, and 64 pixels high while the player is in the air.
func (g *game) updateEffects(in *playfield.Input) {
	const fast, slow = 16 * fixed.One, 6 * fixed.One
	e := &g.fx
	r := &g.runner
	if g.walking {
		at := g.position()
		speed := max(4*fixed.One, max((at.X-e.walkerPos.X).Abs(), (at.Y-e.walkerPos.Y).Abs())/3)
		e.striding = max(e.striding-1, 0)
		if e.walkerPos != at {
			if e.striding == 0 { // set off with the other foot
				e.stride = fixed.Of((e.stride.Int()/strideTicks+1)|1) * strideTicks
			}
			e.striding = strideTicks
			e.stride += fixed.One
		}
		e.walkerPos = fixed.Vec{X: e.walkerPos.X.Towards(at.X, speed), Y: e.walkerPos.Y.Towards(at.Y, speed)}
		e.focus = fixed.Vec{X: fixed.Follow(e.focus.X, e.walkerPos.X, -fast, fast, speed), Y: fixed.Follow(e.focus.Y, e.walkerPos.Y, -2*fast, 2*fast, speed)}
		return
	}
	y := r.at[1]
	if r.mode == floorMode { // curling up does not move the view
		y -= fixed.Of(halfSizes[standing][1] - halfSizes[r.stance][1])
	}
	e.focus.X = fixed.Follow(e.focus.X, r.at[0], -fast, 0, fast)
	switch {
	case !r.grounded || r.mode != floorMode:
		e.focus.Y = fixed.Follow(e.focus.Y, y, -2*fast, 2*fast, fast)
	case r.speed.Abs() >= 8*fixed.One:
		e.focus.Y = e.focus.Y.Towards(y, fast)
	default:
		e.focus.Y = e.focus.Y.Towards(y, slow)
	}

	if r.grounded && r.mode == floorMode {
		g.followGround(y)
	}
	if r.mode == floorMode { // not in a loop, where the way ahead keeps changing
		e.cameraLead = e.cameraLead.Towards(10*min(max(r.velocity.X, -topSpeed), topSpeed), fixed.One*3/4)
	}

	e.hintTicks = max(e.hintTicks-1, 0)
	if r.controlLock == slipTicks && r.speed == 0 {
		e.hintTicks = 5 * tickRate // it has just slipped off a wall
	} else if r.speed.Abs() > topSpeed+fixed.One {
		e.hintTicks = 0
	}

	lookOffset := fixed.Num(0)
	e.lookTicks++
	switch {
	case r.speed != 0 || !r.grounded || r.dashing || !r.crouching && !in.Held.Has(up):
		e.lookTicks = 0
	case r.crouching:
		lookOffset = fixed.Of(64)
	default:
		lookOffset = -fixed.Of(72)
	}
	if e.lookTicks < 40 {
		lookOffset = 0
	}
	e.lookOffset = e.lookOffset.Towards(lookOffset, 2*fixed.One)

	e.stride += min(max(r.speed.Abs(), r.velocity.X.Abs(), 2*fixed.One), 7*fixed.One)
	lean, speed := fixed.Angle(0), 4
	if r.grounded && (tilt(r.angle, below) >= diagonal || r.speed.Abs() > 2*fixed.One) {
		lean, speed = r.angle, 12
	}
	e.lean += fixed.Angle(min(max(int(int8(lean-e.lean)), -speed), speed))
	if g.skidding(in) && g.tick%4 == 0 || r.dashing && g.tick%5 == 0 {
		e.burst(dust, fixed.Vec{X: r.at[0] - 12*r.facing*fixed.One, Y: r.at[1] + fixed.Of(halfSizes[r.stance][1]-4)}, g.tick)
	}
}

func (g *game) skidding(in *playfield.Input) bool {
	r := &g.runner
	return r.grounded && !r.rolling && r.mode == floorMode && r.speed.Abs() > fixed.One && readControls(in).steer*r.speed < 0
}
