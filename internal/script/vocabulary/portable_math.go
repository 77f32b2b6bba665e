package vocabulary

import "math"

// The results of package math's sine, arctangent and power differ between processors in their
// last bits. These versions use only operations that IEEE 754 specifies exactly. They round
// each product with float64(...), which keeps the compiler from emitting a fused multiply-add.

// portableSin returns the sine of an angle in degrees plus some quarter turns. It is
// exact at right angles.
func portableSin(degrees float64, quarters int) float64 {
	degrees = math.Mod(degrees, 360)
	nearest := math.Round(degrees / 90)
	x := float64((degrees - float64(nearest*90)) * (math.Pi / 180))
	quarters = wrap(quarters+int(nearest), 4)

	// Evaluate the Taylor series by Horner's method: that of the sine, or of the cosine after
	// an odd number of quarter turns.
	sum := 1.0
	square := float64(x * x)
	odd := quarters % 2
	for n := 20 - odd; n > 0; n -= 2 {
		sum = 1 - float64(sum*square)/float64(n*(n+1))
	}
	if odd == 0 {
		sum = float64(sum * x)
	}
	if quarters >= 2 {
		sum = -sum
	}
	return sum + 0 // turns negative zero into zero
}

// portableAtan2 returns the angle of the point x, y in degrees, above -180 and up to 180.
func portableAtan2(y, x float64) float64 {
	small, large := min(math.Abs(x), math.Abs(y)), max(math.Abs(x), math.Abs(y))
	degrees := 45.0
	if small == 0 {
		degrees = 0
	} else if small != large {
		t := small / large
		for range 2 { // halving the angle twice makes the series converge quickly
			t /= 1 + math.Sqrt(1+float64(t*t))
		}
		sum := 0.0
		square := float64(t * t)
		for n := 27.0; n > 0; n -= 2 {
			sum = 1/n - float64(sum*square)
		}
		degrees = float64(float64(sum*t) * (4 * 180 / math.Pi))
	}
	if math.Abs(y) > math.Abs(x) {
		degrees = 90 - degrees
	}
	if x < 0 {
		degrees = 180 - degrees
	}
	if y < 0 {
		degrees = -degrees
	}
	return degrees
}

// portablePow returns x to the power y, by repeated squaring for y's integer part and by
// repeated square roots for its fraction.
func portablePow(x, y float64) float64 {
	whole, rest := math.Modf(math.Abs(y))
	result := 1.0
	for factor := x; whole > 0; whole = math.Floor(whole / 2) {
		if math.Mod(whole, 2) == 1 {
			result = float64(result * factor)
		}
		factor = float64(factor * factor)
	}
	next := func() bool { // returns the fraction's next binary digit
		digit := math.Floor(rest * 2)
		rest = float64(rest*2) - digit
		return digit == 1
	}
	root := x
	for near := false; rest > 0 && !near; near = math.Abs(root-1) < 0.25 {
		root = math.Sqrt(root)
		if next() {
			result = float64(result * root)
		}
	}
	// A root near 1 is represented as root - 1, which loses no precision.
	gain := 0.0
	for excess := root - 1; rest > 0; {
		excess /= 1 + math.Sqrt(1+excess)
		if next() {
			gain += excess + float64(gain*excess)
		}
	}
	result = float64(result * (1 + gain))
	if y < 0 {
		return 1 / result
	}
	return result
}
