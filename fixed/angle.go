package fixed

// Angle is a direction in 256 steps to a turn. It wraps as it overflows. Angles
// grow from the x axis towards the y axis: clockwise, where y runs down.
type Angle uint8

// Parts of a turn.
const (
	Quarter Angle = 64
	Half    Angle = 128
)

// sines holds the first quarter turn, rounded to the nearest.
var sines = [Quarter + 1]Num{
	0, 6, 13, 19, 25, 31, 38, 44, 50, 56, 62, 68, 74,
	80, 86, 92, 98, 104, 109, 115, 121, 126, 132, 137, 142, 147,
	152, 157, 162, 167, 172, 177, 181, 185, 190, 194, 198, 202, 206,
	209, 213, 216, 220, 223, 226, 229, 231, 234, 237, 239, 241, 243,
	245, 247, 248, 250, 251, 252, 253, 254, 255, 255, 256, 256, 256,
}

// Sin returns the angle's sine.
func (a Angle) Sin() Num {
	step := a % Half
	if step > Quarter {
		step = Half - step
	}
	if a >= Half {
		return -sines[step]
	}
	return sines[step]
}

// Cos returns the angle's cosine.
func (a Angle) Cos() Num { return (a + Quarter).Sin() }

// Vec returns the vector of the given length in this direction.
func (a Angle) Vec(length Num) Vec { return Vec{X: length.Mul(a.Cos()), Y: length.Mul(a.Sin())} }

// Radians returns the angle from 0 up to a whole turn, for drawing.
func (a Angle) Radians() float64 { return float64(a) * 3.141592653589793 / float64(Half) }

// Angle returns the vector's direction, to within one step. The zero vector has the angle 0.
func (v Vec) Angle() Angle {
	x, y := v.X.Abs(), v.Y.Abs()
	// cross is the cross product: the signed distance from the point x, y to the line in
	// direction a.
	cross := func(a Angle) Num { return x*a.Sin() - y*a.Cos() }
	a := Angle(0)
	for step := Quarter; step > 0 && y > 0; step /= 2 {
		if a+step <= Quarter && cross(a+step) <= 0 {
			a += step
		}
	}
	if a < Quarter && cross(a+1) < -cross(a) {
		a++
	}
	if v.X < 0 {
		a = Half - a
	}
	if v.Y < 0 {
		a = -a
	}
	return a
}
