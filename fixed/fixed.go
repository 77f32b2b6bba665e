// Package fixed is fixed-point maths for game rules: positions, angles and collisions in
// integers, which give the same results on every processor.
package fixed

// Num is a fixed-point number in 256ths, usually of a pixel. Add, subtract and compare them
// with the ordinary operators, and write constants like 3 * One / 2.
type Num int64

// One is 1 as a Num.
const One Num = 256

// Of returns a whole number as a Num.
func Of(n int) Num { return Num(n) * One }

// Int returns the number rounded down.
func (n Num) Int() int { return int(n >> 8) }

// Float returns the number exactly, for drawing and observations.
func (n Num) Float() float64 { return float64(n) / float64(One) }

// Mul returns the product, truncated towards zero so that positive and negative values behave
// alike.
func (n Num) Mul(m Num) Num { return n * m / One }

// Abs returns the number without its sign.
func (n Num) Abs() Num { return max(n, -n) }

// Sign returns -1, 0 or 1. These are raw integers, not multiples of One, so n.Sign() * m is m,
// zero or -m.
func (n Num) Sign() Num { return min(max(n, -1), 1) }

// Towards returns the number moved at most step towards target.
func (n Num) Towards(target, step Num) Num { return min(max(target, n-step), n+step) }

// Follow moves a camera along one axis, with a dead zone. It returns camera moved by at most
// speed towards the nearest position at which target-camera is between low and high.
func Follow(camera, target, low, high, speed Num) Num {
	return camera.Towards(min(max(camera, target-high), target-low), speed)
}

// Vec is a position or a velocity.
type Vec struct {
	X, Y Num
}

// Add returns the sum of two vectors.
func (v Vec) Add(w Vec) Vec { return Vec{X: v.X + w.X, Y: v.Y + w.Y} }

// Sub returns the vector from w to v.
func (v Vec) Sub(w Vec) Vec { return Vec{X: v.X - w.X, Y: v.Y - w.Y} }
