package rings

import (
	"image"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// effects is state that is only for show, the camera included. The rules never
// read it and the hash leaves it out.
type effects struct {
	sounds sounds
	focus  fixed.Vec // the point of the level that the view is placed about
	lead   fixed.Num // how far ahead of a fast runner the view is
	peek   fixed.Num // how far up or down the player is looking
	gazing int       // ticks for which up or down has been held, standing still
	shown  fixed.Vec // the walker, gliding between cells
	stride fixed.Num // distance run, which paces the legs
	lean   fixed.Angle

	bursts    [16]burst
	nextBurst int

	advice int // ticks for which to go on explaining the spin dash

	sprung     image.Point
	sprungTick int

	timeBonus, ringBonus int
}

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
	e.sprung, e.sprungTick = cell, tick
	e.play(soundSpring)
}

// arrive cuts to a new place.
func (e *effects) arrive(at fixed.Vec) {
	*e = effects{sounds: e.sounds, focus: at, shown: at}
}

// follow moves the camera and the animation on by a tick. The player roams 16
// pixels across, and in the air 64 up and down, before the camera follows.
func (g *game) follow(in *playfield.Input) {
	const fast, slow = 16 * fixed.One, 6 * fixed.One
	e, r := &g.fx, &g.runner
	if g.walking {
		at := g.position()
		pace := max(4*fixed.One, max((at.X-e.shown.X).Abs(), (at.Y-e.shown.Y).Abs())/3)
		e.shown = fixed.Vec{X: e.shown.X.Towards(at.X, pace), Y: e.shown.Y.Towards(at.Y, pace)}
		e.focus = fixed.Vec{X: fixed.Follow(e.focus.X, e.shown.X, -fast, fast, pace), Y: fixed.Follow(e.focus.Y, e.shown.Y, -2*fast, 2*fast, pace)}
		return
	}
	y := r.at[1]
	if r.mode == floorMode { // curling up does not move the view
		y -= fixed.Of(halves[standing][1] - halves[r.stance][1])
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

	if r.mode == floorMode { // not in a loop, where the way ahead keeps changing
		e.lead = e.lead.Towards(10*min(max(r.velocity.X, -topSpeed), topSpeed), fixed.One*3/4)
	}

	if e.advice = max(e.advice-1, 0); r.lock == slipTicks && r.speed == 0 {
		e.advice = 5 * tickRate // it has just slipped off a wall
	} else if r.speed.Abs() > topSpeed+fixed.One {
		e.advice = 0
	}

	peek := fixed.Num(0)
	if e.gazing++; r.speed != 0 || !r.grounded || r.dashing || !r.crouching && !in.Held.Has(up) {
		e.gazing = 0
	} else if peek = -fixed.Of(72); r.crouching {
		peek = fixed.Of(64)
	}
	if e.gazing < 40 {
		peek = 0
	}
	e.peek = e.peek.Towards(peek, 2*fixed.One)

	e.stride += min(max(r.speed.Abs(), r.velocity.X.Abs(), 2*fixed.One), 7*fixed.One)
	lean, pace := fixed.Angle(0), 4
	if r.grounded && (tilt(r.angle, below) >= diagonal || r.speed.Abs() > 2*fixed.One) {
		lean, pace = r.angle, 12
	}
	e.lean += fixed.Angle(min(max(int(int8(lean-e.lean)), -pace), pace))
	if g.skidding(in) && g.tick%4 == 0 || r.dashing && g.tick%5 == 0 {
		e.burst(dust, fixed.Vec{X: r.at[0] - 12*r.facing*fixed.One, Y: r.at[1] + fixed.Of(halves[r.stance][1]-4)}, g.tick)
	}
}

func (g *game) skidding(in *playfield.Input) bool {
	r := &g.runner
	return r.grounded && !r.rolling && r.mode == floorMode && r.speed.Abs() > fixed.One && readControls(in).steer*r.speed < 0
}
