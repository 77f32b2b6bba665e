package portable

import "math"

var (
	ln2    = wide{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56}
	log2E  = wide{0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56}
	log10E = wide{0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57}
)

// ln2Head has 34 bits, so that its products with exponents are exact.
const ln2Head, ln2Tail = 0x1.62e42fef80000p-1, 0x1.1cf79abc9e3b4p-36

// powers holds 2**(k/128).
var powers = func() (table [128]wide) {
	step := wide{2, 0}
	for range 7 {
		step = step.sqrt()
	}
	table[0] = one
	for k := 1; k < len(table); k++ {
		table[k] = table[k-1].mul(step)
	}
	return table
}()

// Beyond expRange, exp is 0 or infinite.
const expRange = 800

// exp returns e**x as mantissa * 2**exponent, for an x within expRange.
func exp(x wide) (mantissa wide, exponent int) {
	k := nearest(x.hi * (128 / math.Ln2))
	r := sum(x.hi-float64(k*(ln2Head/128)), x.lo-float64(k*(ln2Tail/128)))
	series := mulAdd(r.hi, mulAdd(r.hi, mulAdd(r.hi, mulAdd(r.hi, mulAdd(r.hi, 1.0/5040, 1.0/720), 1.0/120), 1.0/24), 1.0/6), 1.0/2)
	rest := mulAdd(r.hi*r.hi, series, mulAdd(r.hi, r.lo, r.lo)) // exp(r) - 1 - r.hi
	base := powers[int(k)&127]
	p := product(base.hi, r.hi)
	s := orderedSum(base.hi, p.hi)
	return orderedSum(s.hi, mulAdd(base.hi, rest, mulAdd(base.lo, r.hi, s.lo+p.lo+base.lo))), int(k) >> 7
}

// roundedExp returns e**x * 2**shift.
func roundedExp(x wide, shift int) float64 {
	switch {
	case math.IsNaN(x.hi):
		return math.NaN()
	case x.hi > expRange:
		return math.Inf(1)
	case x.hi < -expRange:
		return 0
	}
	mantissa, exponent := exp(x)
	return mantissa.ldexp(exponent + shift)
}

// Exp returns e**x.
func Exp(x float64) float64 { return roundedExp(wide{x, 0}, 0) }

// Exp2 returns 2**x.
func Exp2(x float64) float64 { return Pow(2, x) }

// Beyond dominant, e**-x and 1 are too small to matter beside e**x.
const dominant = 60

// expm1 is for an x within dominant.
func expm1(x float64) wide {
	if math.Abs(x) < tiny {
		return orderedSum(x, float64(float64(x*x)*mulAdd(x, 1.0/6, 1.0/2)))
	}
	mantissa, exponent := exp(wide{x, 0})
	return mantissa.scaled(powerOfTwo(exponent)).add(one.neg())
}

// Expm1 returns e**x - 1.
func Expm1(x float64) float64 {
	switch {
	case x == 0:
		return x
	case math.Abs(x) < dominant:
		return expm1(x).hi
	}
	return Exp(x) - 1
}

// logarithms holds, for k/256 from the root of 1/2 to the root of 2, a float near its inverse and minus the log of that.
var logarithms = func() (table [182]struct {
	inverse float64
	log     wide
}) {
	for i := range table {
		inverse := 256 / float64(i+firstLogarithm)
		z := sum(1, -inverse).div(sum(1, inverse))
		table[i].inverse, table[i].log = inverse, oddSeries(z, z.mul(z)).scaled(2)
	}
	return table
}()

const firstLogarithm = 181

// log is for an x that is positive and finite.
func log(x wide) wide {
	exponent := 0
	if x.hi < 0x1p-1000 {
		x, exponent = x.scaled(0x1p100), -100
	} else if x.hi > 0x1p1000 {
		x, exponent = x.scaled(0x1p-100), 100
	}
	shift := int(int64(math.Float64bits(x.hi)-math.Float64bits(math.Sqrt2/2)) >> 52)
	x = x.scaled(powerOfTwo(-shift))
	entry := &logarithms[int(nearest(x.hi*256))-firstLogarithm]
	p := product(x.hi, entry.inverse)
	r := sum(p.hi-1, mulAdd(x.lo, entry.inverse, p.lo))
	square := product(r.hi, r.hi)
	series := mulAdd(r.hi, mulAdd(r.hi, mulAdd(r.hi, mulAdd(r.hi, mulAdd(r.hi, -1.0/8, 1.0/7), -1.0/6), 1.0/5), -1.0/4), 1.0/3)
	rest := orderedSum(r.hi, float64(square.hi*-0.5))
	rest.lo += mulAdd(r.hi*square.hi, series, mulAdd(square.lo, -0.5, mulAdd(-r.hi, r.lo, r.lo)))
	n := float64(exponent + shift)
	whole := orderedSum(float64(n*ln2Head), entry.log.hi)
	whole.lo += mulAdd(n, ln2Tail, entry.log.lo)
	return whole.add(rest)
}

// logTimes returns log(x) * factor.
func logTimes(x, factor wide) float64 {
	switch {
	case x.hi == 0:
		return math.Inf(-1)
	case math.IsInf(x.hi, 1):
		return x.hi
	case x.hi > 0 && factor == one:
		return log(x).hi
	case x.hi > 0:
		return log(x).mul(factor).hi
	}
	return math.NaN()
}

// Log returns the natural logarithm.
func Log(x float64) float64 { return logTimes(wide{x, 0}, one) }

// Log2 returns the logarithm to base 2.
func Log2(x float64) float64 { return logTimes(wide{x, 0}, log2E) }

// Log10 returns the logarithm to base 10.
func Log10(x float64) float64 { return logTimes(wide{x, 0}, log10E) }

// Log1p returns the natural logarithm of 1 + x.
func Log1p(x float64) float64 {
	if math.Abs(x) < tiny*tiny {
		return x
	}
	return logTimes(sum(1, x), one)
}

// Pow returns x**y.
func Pow(x, y float64) float64 {
	size := math.Abs(x)
	switch {
	case y == 0 || x == 1:
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case y == 2:
		return float64(x * x)
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	}
	whole := y == math.Trunc(y)
	var result float64
	switch {
	case x < 0 && !whole && isFinite(x):
		return math.NaN()
	case size == 1:
		result = 1
	case size == 0 || !isFinite(x) || math.Abs(y) > 0x1p70:
		if (size > 1) == (y > 0) {
			result = math.Inf(1)
		}
	case whole && y > 0 && y <= 40 && size > 0x1p-20 && size < 0x1p20 || y == 3 && size > 0x1p-300 && size < 0x1p300:
		result = wholePower(size, int(y))
	default:
		result = roundedExp(log(wide{size, 0}).mul(wide{y, 0}), 0)
	}
	if math.Signbit(x) && whole && math.Abs(y) < 1<<53 && int64(y)&1 == 1 {
		return -result
	}
	return result
}

// wholePower multiplies, and so gets a result that is exactly between two floats right.
func wholePower(x float64, n int) float64 {
	result := one
	for factor := (wide{x, 0}); ; factor = factor.mul(factor) {
		if n&1 == 1 {
			result = result.mul(factor)
		}
		if n >>= 1; n == 0 {
			return result.hi
		}
	}
}

// Cbrt returns the cube root.
func Cbrt(x float64) float64 {
	if x == 0 || !isFinite(x) {
		return x
	}
	return odd(roundedExp(log(wide{math.Abs(x), 0}).div(wide{3, 0}), 0), x)
}
