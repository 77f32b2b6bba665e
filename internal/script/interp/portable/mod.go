package portable

import (
	"math"
	"math/bits"
)

// Mod returns what math.Mod does, in a time that hardly grows with x/y.
func Mod(x, y float64) float64 {
	switch {
	case y == 0 || math.IsInf(x, 0) || math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case math.Abs(x) < math.Abs(y):
		return x
	}
	if a, b := math.Abs(x), math.Abs(y); b > 0x1p-500 && a < 0x1p500 && a < b*(1<<50) { // the quotient is at most 1 too large
		p := product(float64(int64(a/b)), b)
		rest := a - p.hi - p.lo
		if rest < 0 {
			rest += b
		}
		return math.Copysign(rest, x)
	}
	fx, ex := math.Frexp(math.Abs(x))
	fy, ey := math.Frexp(math.Abs(y))
	rest, divisor := uint64(int64(fx*(1<<53))), uint64(int64(fy*(1<<53)))
	shift := ex - ey
	for ; shift > 11; shift -= min(shift, 63) {
		n := min(shift, 63)
		rest = bits.Rem64(rest>>(64-n), rest<<n, divisor)
	}
	rest = rest << shift % divisor
	return math.Copysign(math.Ldexp(float64(int64(rest)), ey-53), x)
}
