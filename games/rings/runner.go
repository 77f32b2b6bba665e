package rings

import (
	"image"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// The physics, in 256ths of a pixel and ticks.
const (
	acceleration fixed.Num = 12
	friction     fixed.Num = 12
	braking      fixed.Num = 128
	topSpeed     fixed.Num = 1536

	rollFriction fixed.Num = 6
	rollBraking  fixed.Num = 32
	leastRoll    fixed.Num = 128
	leastOnWall  fixed.Num = 640
	speedLimit   fixed.Num = 4096

	slopeRunning     fixed.Num = 32
	slopeRollingUp   fixed.Num = 20
	slopeRollingDown fixed.Num = 80

	airAcceleration fixed.Num = 24
	gravity         fixed.Num = 56
	hurtGravity     fixed.Num = 48
	jumpSpeed       fixed.Num = 1664
	releasedRise    fixed.Num = 1024
	riseLimit       fixed.Num = 4032

	slipTicks = 30
	maxSnap   = 14                       // pixels up or down that the feet follow
	maxStep   = cellSize / 2 * fixed.One // a longer move goes in steps
	diagonal  = int(fixed.Quarter / 2)
)

// runner is the player's character.
type runner struct {
	body
	grounded bool
	speed    fixed.Num // along the ground
	angle    fixed.Angle
	velocity fixed.Vec
	facing   fixed.Num // -1 or 1

	rolling   bool // on the ground, or in a jump
	jumping   bool // letting go of jump cuts the rise short
	unsteered bool // in a jump from a roll
	hurt      bool // knocked back, and out of control until landing
	crouching bool
	dashing   bool // charging a spin dash
	charge    fixed.Num
	lock      int // ground ticks in which left and right are ignored
}

// newRunner stands the runner in a cell, as tall as there is room for.
func newRunner(l *level, cell image.Point) runner {
	r := runner{facing: 1}
	r.stance = squeezed
	r.at = [2]fixed.Num{fixed.Of(cell.X*cellSize + cellSize/2), fixed.Of((cell.Y+1)*cellSize - halves[squeezed][1])}
	if !l.clear(r.box(), layerA) {
		r.layer = layerB // the cell is in the other side of a loop
	}
	r.grow(l)
	gap, angle := r.sense(l, below, 1)
	if gap == 0 {
		r.grounded, r.angle = true, angle
	}
	return r
}

// controls is one tick's input.
type controls struct {
	steer      fixed.Num // -1, 0 or 1
	down       bool
	jump       bool
	jumpPushes int
}

func readControls(in *playfield.Input) (c controls) {
	if in.Active(right) {
		c.steer++
	}
	if in.Active(left) {
		c.steer--
	}
	c.down, c.jump = in.Active(down), in.Held.Has(jump)
	for _, press := range in.Presses {
		if press == jump {
			c.jumpPushes++
		}
	}
	return c
}

// step plays one tick, and returns the sounds that it makes.
func (r *runner) step(l *level, c controls) sounds {
	if !r.grounded {
		r.fly(l, c)
		return 0
	}
	if r.dashing || r.crouching && c.down && c.jumpPushes > 0 {
		return r.spinDash(l, c)
	}
	if c.jumpPushes > 0 && r.jump(l) {
		return soundJump.bit()
	}
	return r.run(l, c)
}

// grow stands up as far as there is room to.
func (r *runner) grow(l *level) {
	if !l.cramped && (r.rolling || !r.resize(l, standing)) {
		r.resize(l, curled)
	}
}

func (r *runner) spinDash(l *level, c controls) sounds {
	const push, fullCharge, leastLaunch = 2 * fixed.One, 8 * fixed.One, 8 * fixed.One
	switch {
	case !r.dashing:
		r.dashing, r.charge, r.speed, r.velocity = true, 0, 0, fixed.Vec{}
		return soundCharge.bit()
	case !c.down:
		r.speed = r.facing * (leastLaunch + fixed.Of(r.charge.Int())/2)
		r.dashing, r.crouching, r.rolling = false, false, true
		r.velocity = r.angle.Vec(r.speed)
		r.grow(l)
		return soundDash.bit()
	}
	r.charge -= r.charge / 32
	if c.jumpPushes == 0 {
		return 0
	}
	r.charge = min(r.charge+push*fixed.Num(c.jumpPushes), fullCharge)
	return soundCharge.bit()
}

// jump leaves the ground along its normal, unless the ceiling is too near.
func (r *runner) jump(l *level) bool {
	const headroom = 6
	if gap, _ := r.sense(l, r.mode.opposite(), headroom); gap < headroom {
		return false
	}
	r.unsteered, r.rolling = r.rolling, true
	r.grow(l)
	r.takeOff(l)
	r.velocity = r.velocity.Add((r.angle - fixed.Quarter).Vec(jumpSpeed))
	r.jumping = true
	return true
}

// takeOff turns the speed along the ground into a velocity.
func (r *runner) takeOff(l *level) {
	if r.grounded {
		r.velocity = r.angle.Vec(r.speed)
	}
	r.grounded, r.crouching, r.dashing = false, false, false
	r.turn(l, floorMode)
}

// run is a tick on the ground: slope, input, rolling, the move, and slipping.
func (r *runner) run(l *level, c controls) (heard sounds) {
	if r.lock > 0 {
		r.lock--
		c.steer = 0
	}
	if r.speed != 0 && tilt(r.angle, above) >= diagonal {
		factor := slopeRunning
		if r.rolling && r.speed*r.angle.Sin() > 0 {
			factor = slopeRollingDown
		} else if r.rolling {
			factor = slopeRollingUp
		}
		r.speed += factor.Mul(r.angle.Sin())
	}
	heard = r.steer(c.steer)
	r.speed = min(max(r.speed, -speedLimit), speedLimit)

	ducking := c.down && c.steer == 0
	if !r.rolling && ducking && r.speed.Abs() >= leastRoll {
		r.rolling, heard = true, heard|soundRoll.bit()
	}
	r.rolling = r.rolling && r.speed != 0
	r.crouching = ducking && !r.rolling
	r.grow(l)

	r.travel(l)
	if !r.grounded {
		return heard
	}
	r.velocity = r.angle.Vec(r.speed)
	if r.lock == 0 && r.speed.Abs() < leastOnWall && (tilt(r.angle, below) > diagonal || r.mode != floorMode) {
		r.takeOff(l)
		r.speed, r.lock = 0, slipTicks
	}
	return heard
}

// steer applies input and friction on the ground.
func (r *runner) steer(direction fixed.Num) (heard sounds) {
	against := direction*r.speed < 0
	switch {
	case against:
		brake := braking
		if r.rolling {
			brake = rollBraking
		} else if r.speed.Abs() >= 4*fixed.One && r.speed.Abs()-brake < 4*fixed.One {
			heard = soundSkid.bit()
		}
		if r.speed += direction * brake; r.speed*direction > 0 {
			r.speed = direction * fixed.One / 2
		}
	case r.rolling:
	case direction == 0:
		r.speed = r.speed.Towards(0, friction)
	case r.speed.Abs() < topSpeed:
		r.speed = r.speed.Towards(direction*topSpeed, acceleration)
	}
	if r.rolling {
		r.speed = r.speed.Towards(0, rollFriction)
	}
	if direction != 0 && direction*r.speed >= 0 {
		r.facing = direction
	}
	return heard
}

// travel moves along the ground, stepping up and snapping down to stay on it.
func (r *runner) travel(l *level) {
	snap := min(r.speed.Abs().Int()+4, maxSnap)
	for rest := r.speed; ; {
		step := min(max(rest, -maxStep), maxStep)
		rest -= step
		forwards := r.mode + 3
		blocked, _ := r.slide(l, forwards.axis(), fixed.Num(forwards.sign())*step.Mul((r.angle-r.mode.flat()).Cos()))
		lifted := 0
		if blocked != 0 {
			lifted, _ = r.sense(l, r.mode.opposite(), maxSnap)
			r.shift(r.mode.opposite(), lifted)
			if blocked, _ = r.slide(l, forwards.axis(), blocked); blocked != 0 {
				r.speed, rest = 0, 0
			}
		}
		if !r.cling(l, lifted+snap) {
			r.shift(r.mode, lifted)
			r.takeOff(l)
			return
		}
		if r.switchLayer(l, true); rest == 0 {
			return
		}
	}
}

// cling puts the feet on ground that is within reach, and takes the mode that
// suits its angle. At exactly 45 degrees the mode stays as it is.
func (r *runner) cling(l *level, reach int) bool {
	gap, angle := r.sense(l, r.mode, reach+1)
	if gap > reach {
		return false
	}
	r.shift(r.mode, gap)
	if r.angle = angle; tilt(angle, r.mode) > diagonal {
		r.turn(l, side((angle+fixed.Quarter/2)/fixed.Quarter))
	}
	return true
}

// fly is a tick in the air: jump release, input, drag, the move, and gravity.
func (r *runner) fly(l *level, c controls) {
	v := &r.velocity
	r.turn(l, floorMode) // if there was no room at take-off
	pull := hurtGravity
	if !r.hurt {
		pull = gravity
		if r.jumping && !c.jump {
			v.Y = max(v.Y, -releasedRise)
		} else if !r.jumping {
			v.Y = max(v.Y, -riseLimit)
		}
		if c.steer != 0 && !r.unsteered {
			if r.facing = c.steer; v.X*c.steer < topSpeed {
				v.X = v.X.Towards(c.steer*topSpeed, airAcceleration)
			}
		}
		if v.Y < 0 && v.Y >= -releasedRise {
			v.X -= v.X / 32
		}
	}
	for rest := *v; rest != (fixed.Vec{}) && !r.grounded; {
		steps := (max(rest.X.Abs(), rest.Y.Abs()) + maxStep - 1) / maxStep
		step := fixed.Vec{X: rest.X / steps, Y: rest.Y / steps}
		rest = rest.Sub(step)
		if blocked, angle := r.slide(l, 1, step.Y); blocked != 0 && step.Y > 0 {
			r.land(l, angle)
		} else if blocked != 0 {
			v.Y, rest.Y = 0, 0
		}
		if blocked, angle := r.slide(l, 0, step.X); blocked != 0 && !r.grounded && tilt(angle, below) < int(fixed.Quarter) {
			r.land(l, angle) // into a slope
		} else if blocked != 0 && !r.grounded {
			v.X, rest.X = 0, 0
		}
		r.switchLayer(l, false)
	}
	if !r.grounded {
		v.Y = min(v.Y+pull, speedLimit)
	}
}

// land turns the velocity into a speed along the ground.
func (r *runner) land(l *level, angle fixed.Angle) {
	v, steepness := r.velocity, tilt(angle, below)
	switch downhill := angle.Sin().Sign(); {
	case r.hurt:
		r.speed = 0
	case v.X.Abs() >= v.Y || steepness < diagonal/2:
		r.speed = v.X
	case steepness <= diagonal:
		r.speed = downhill * v.Y / 2
	default:
		r.speed = downhill * v.Y
	}
	r.grounded, r.angle, r.velocity = true, angle, angle.Vec(r.speed)
	r.rolling, r.jumping, r.unsteered, r.hurt = false, false, false, false
	r.grow(l)
}

// launch throws the runner into the air, unrolled, as a spring or a hit does.
func (r *runner) launch(l *level, velocity fixed.Vec) {
	r.takeOff(l)
	r.velocity, r.rolling, r.jumping, r.unsteered, r.hurt = velocity, false, false, false, false
	r.grow(l)
}

func (r *runner) hash(h *playfield.Hash) {
	h.Int(int(r.at[0]), int(r.at[1]), int(r.stance), int(r.mode), int(r.layer))
	h.Int(int(r.speed), int(r.angle), int(r.velocity.X), int(r.velocity.Y), int(r.facing), int(r.charge), r.lock)
	h.Bool(r.grounded, r.rolling, r.jumping, r.unsteered, r.hurt, r.crouching, r.dashing)
}
