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
	minRollSpeed fixed.Num = 128
	minWallSpeed fixed.Num = 640
	speedLimit   fixed.Num = 4096

	slopeRunning     fixed.Num = 32
	slopeRollingUp   fixed.Num = 20
	slopeRollingDown fixed.Num = 80

	airAcceleration  fixed.Num = 24
	gravity          fixed.Num = 56
	hurtGravity      fixed.Num = 48
	jumpSpeed        fixed.Num = 1664
	jumpReleaseSpeed fixed.Num = 1024
	maxRiseSpeed     fixed.Num = 4032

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

	rolling     bool // on the ground, or in a jump
	jumping     bool // letting go of jump cuts the rise short
	rollJump    bool // in a jump from a roll
	hurt        bool // knocked back, and out of control until landing
	crouching   bool
	dashing     bool // charging a spin dash
	charge      fixed.Num
	controlLock int // ground ticks in which left and right are ignored
}

// newRunner places the runner in a cell, in the tallest stance that fits.
func newRunner(l *level, cell image.Point) runner {
	r := runner{facing: 1}
	r.stance = squeezed
	r.at = [2]fixed.Num{fixed.Of(cell.X*cellSize + cellSize/2), fixed.Of((cell.Y+1)*cellSize - halfSizes[squeezed][1])}
	if !l.isClear(r.box(), layerA) {
		r.layer = layerB // the cell is in the other side of a loop
	}
	r.fitStance(l)
	gap, angle := r.sense(l, below, 1)
	if gap == 0 {
		r.grounded = true
		r.angle = angle
	}
	return r
}

// controls is one tick's input.
type controls struct {
	steer       fixed.Num // -1, 0 or 1
	down        bool
	jump        bool
	jumpPresses int
}

func readControls(in *playfield.Input) (c controls) {
	if in.Active(right) {
		c.steer++
	}
	if in.Active(left) {
		c.steer--
	}
	c.down = in.Active(down)
	c.jump = in.Held.Has(jump)
	for _, press := range in.Presses {
		if press == jump {
			c.jumpPresses++
		}
	}
	return c
}

// step plays one tick, and returns the sounds that it makes.
func (r *runner) step(l *level, c controls) sounds {
	if !r.grounded {
		r.stepAir(l, c)
		return 0
	}
	if r.dashing || r.crouching && c.down && c.jumpPresses > 0 {
		return r.spinDash(l, c)
	}
	if c.jumpPresses > 0 && r.jump(l) {
		return soundJump.bit()
	}
	return r.stepGround(l, c)
}

// fitStance takes the tallest stance that fits, or curls up if the runner is rolling.
func (r *runner) fitStance(l *level) {
	if !l.cramped && (r.rolling || !r.resize(l, standing)) {
		r.resize(l, curled)
	}
}

func (r *runner) spinDash(l *level, c controls) sounds {
	const chargePerPress, fullCharge, minLaunchSpeed = 2 * fixed.One, 8 * fixed.One, 8 * fixed.One
	switch {
	case !r.dashing:
		r.dashing = true
		r.charge = 0
		r.speed = 0
		r.velocity = fixed.Vec{}
		return soundCharge.bit()
	case !c.down:
		r.speed = r.facing * (minLaunchSpeed + fixed.Of(r.charge.Int())/2)
		r.dashing, r.crouching, r.rolling = false, false, true
		r.velocity = r.angle.Vec(r.speed)
		r.fitStance(l)
		return soundDash.bit()
	}
	r.charge -= r.charge / 32
	if c.jumpPresses == 0 {
		return 0
	}
	r.charge = min(r.charge+chargePerPress*fixed.Num(c.jumpPresses), fullCharge)
	return soundCharge.bit()
}

// jump leaves the ground along its normal, unless the ceiling is too near.
func (r *runner) jump(l *level) bool {
	const headroom = 6
	if gap, _ := r.sense(l, r.mode.opposite(), headroom); gap < headroom {
		return false
	}
	r.rollJump = r.rolling
	r.rolling = true
	r.fitStance(l)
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
	r.setMode(l, floorMode)
}

// stepGround plays one tick on the ground. In order, it applies the slope, the input, rolling,
// movement and slipping.
func (r *runner) stepGround(l *level, c controls) (played sounds) {
	if r.controlLock > 0 {
		r.controlLock--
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
	played = r.steer(c.steer)
	r.speed = min(max(r.speed, -speedLimit), speedLimit)

	ducking := c.down && c.steer == 0
	if !r.rolling && ducking && r.speed.Abs() >= minRollSpeed {
		r.rolling = true
		played |= soundRoll.bit()
	}
	r.rolling = r.rolling && r.speed != 0
	r.crouching = ducking && !r.rolling
	r.fitStance(l)

	r.moveOnGround(l)
	if !r.grounded {
		return played
	}
	r.velocity = r.angle.Vec(r.speed)
	if r.controlLock == 0 && r.speed.Abs() < minWallSpeed && (tilt(r.angle, below) > diagonal || r.mode != floorMode) {
		r.takeOff(l)
		r.speed = 0
		r.controlLock = slipTicks
	}
	return played
}

// steer applies input and friction on the ground.
func (r *runner) steer(direction fixed.Num) (played sounds) {
	against := direction*r.speed < 0
	switch {
	case against:
		brake := braking
		if r.rolling {
			brake = rollBraking
		} else if r.speed.Abs() >= 4*fixed.One && r.speed.Abs()-brake < 4*fixed.One {
			played = soundSkid.bit()
		}
		r.speed += direction * brake
		if r.speed*direction > 0 {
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
	return played
}

// moveOnGround moves along the ground, stepping up and snapping down to stay on it.
func (r *runner) moveOnGround(l *level) {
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
			blocked, _ = r.slide(l, forwards.axis(), blocked)
			if blocked != 0 {
				r.speed, rest = 0, 0
			}
		}
		if !r.snapToGround(l, lifted+snap) {
			r.shift(r.mode, lifted)
			r.takeOff(l)
			return
		}
		r.switchLayer(l, true)
		if rest == 0 {
			return
		}
	}
}

// snapToGround moves the feet onto ground that is at most reach pixels away, and switches to
// the ground mode for its angle. At exactly 45 degrees the mode does not change. It reports
// whether there was such ground.
func (r *runner) snapToGround(l *level, reach int) bool {
	gap, angle := r.sense(l, r.mode, reach+1)
	if gap > reach {
		return false
	}
	r.shift(r.mode, gap)
	r.angle = angle
	if tilt(angle, r.mode) > diagonal {
		r.setMode(l, side((angle+fixed.Quarter/2)/fixed.Quarter))
	}
	return true
}

// stepAir plays one tick in the air. In order, it applies the jump release, the input, drag,
// movement and gravity.
func (r *runner) stepAir(l *level, c controls) {
	v := &r.velocity
	r.setMode(l, floorMode) // if there was no room at take-off
	pull := hurtGravity
	if !r.hurt {
		pull = gravity
		if r.jumping && !c.jump {
			v.Y = max(v.Y, -jumpReleaseSpeed)
		} else if !r.jumping {
			v.Y = max(v.Y, -maxRiseSpeed)
		}
		if c.steer != 0 && !r.rollJump {
			r.facing = c.steer
			if v.X*c.steer < topSpeed {
				v.X = v.X.Towards(c.steer*topSpeed, airAcceleration)
			}
		}
		if v.Y < 0 && v.Y >= -jumpReleaseSpeed {
			v.X -= v.X / 32
		}
	}
	for rest := *v; rest != (fixed.Vec{}) && !r.grounded; {
		steps := (max(rest.X.Abs(), rest.Y.Abs()) + maxStep - 1) / maxStep
		step := fixed.Vec{X: rest.X / steps, Y: rest.Y / steps}
		rest = rest.Sub(step)
		blocked, angle := r.slide(l, 1, step.Y)
		if blocked != 0 && step.Y > 0 {
			r.land(l, angle)
		} else if blocked != 0 {
			v.Y, rest.Y = 0, 0
		}
		blocked, angle = r.slide(l, 0, step.X)
		if blocked != 0 && !r.grounded && tilt(angle, below) < int(fixed.Quarter) {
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
	v := r.velocity
	steepness := tilt(angle, below)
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
	r.grounded = true
	r.angle = angle
	r.velocity = angle.Vec(r.speed)
	r.rolling, r.jumping, r.rollJump, r.hurt = false, false, false, false
	r.fitStance(l)
}

// launch throws the runner into the air, unrolled, as a spring or a hit does.
func (r *runner) launch(l *level, velocity fixed.Vec) {
	r.takeOff(l)
	r.velocity = velocity
	r.rolling = false
	r.jumping = false
	r.rollJump = false
	r.hurt = false
	r.fitStance(l)
}

func (r *runner) hash(h *playfield.Hash) {
	h.Int(int(r.at[0]), int(r.at[1]), int(r.stance), int(r.mode), int(r.layer))
	h.Int(int(r.speed), int(r.angle), int(r.velocity.X), int(r.velocity.Y), int(r.facing), int(r.charge), r.controlLock)
	h.Bool(r.grounded, r.rolling, r.jumping, r.rollJump, r.hurt, r.crouching, r.dashing)
}
