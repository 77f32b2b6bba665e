package portable

import (
	"math"
	"math/bits"
)

var halfPi = wide{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54}

// Below tiny, x*x is too small to change the rounding of 1.
const tiny = 0x1p-27

// sines holds the sine and cosine of k/128, up to π/4.
var sines = func() (table [102][2]wide) {
	var parts [4]wide // the terms of the series for exp(i/128), by the power of i
	term := one
	for n := range 16 {
		parts[n%4] = parts[n%4].add(term)
		term = term.div(wide{float64(128 * (n + 1)), 0})
	}
	sin, cos := parts[1].add(parts[3].neg()), parts[0].add(parts[2].neg())
	table[0][1] = one
	for k := 1; k < len(table); k++ {
		s, c := table[k-1][0], table[k-1][1]
		table[k] = [2]wide{s.mul(cos).add(c.mul(sin)), c.mul(cos).add(s.mul(sin).neg())}
	}
	return table
}()

// reduce writes a finite x that is not negative as rest + quarters * π/2, give or take whole turns.
func reduce(x float64) (rest wide, quarters int) {
	const first, second, third, fourth = 0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e000000p-69, 0x1.b839a252049c1p-104 // 33 bits each of π/2, and the rest
	switch {
	case x < math.Pi/4:
		return wide{x, 0}, 0
	case x >= 1<<20:
		return reduceLarge(x)
	}
	n := nearest(x * (2 / math.Pi))
	a := sum(x-float64(n*first), -float64(n*second))
	b := sum(a.hi, -float64(n*third))
	return orderedSum(b.hi, a.lo+b.lo-float64(n*fourth)), int(n)
}

// twoOverPi is the integer part of 2/π, and then its fraction.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
	0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
	0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
	0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// reduceLarge multiplies x by just those bits of 2/π that decide the last two whole bits and the fraction.
func reduceLarge(x float64) (rest wide, quarters int) {
	mantissa, exponent := math.Float64bits(x)&(1<<52-1)|1<<52, int(math.Float64bits(x)>>52)-1075
	word, shift := (exponent+62)/64, (exponent+62)%64
	var turns [3]uint64 // a fraction of a whole turn
	var carry uint64
	for i := 2; i >= 0; i-- {
		high, low := bits.Mul64(mantissa, twoOverPi[word+i]<<shift|twoOverPi[word+i+1]>>(64-shift))
		turns[i], carry = bits.Add64(low, carry, 0)
		carry += high
	}
	quarters, unit := int((turns[0]+1<<61)>>62), 0x1p-190
	if turns[0]>>61&1 == 1 { // the next quarter is nearer
		turns, unit = [3]uint64{^turns[0], ^turns[1], ^turns[2]}, -unit
	}
	turns[0] &= 1<<62 - 1
	for i := 5; i >= 0; i-- {
		rest = rest.add(wide{float64(float64(uint32(turns[i/2]>>(32-i%2*32))) * unit), 0})
		unit *= 1 << 32
	}
	return rest.mul(halfPi), quarters
}

// sine returns the sine of angle + quarters * π/2, for an angle up to π/4 either way.
func sine(angle wide, quarters int) wide {
	negate := quarters&2 != 0
	if angle.hi < 0 {
		angle, negate = angle.neg(), negate != (quarters&1 == 0)
	}
	k := nearest(angle.hi * 128)
	entry := &sines[int(k)]
	value, slope := entry[0], entry[1]
	if quarters&1 == 1 {
		value, slope = slope, value.neg()
	}
	d := angle.hi - float64(k*(1.0/128))
	dd := float64(d * d)
	sinRest := mulAdd(d*dd, mulAdd(dd, mulAdd(dd, -1.0/5040, 1.0/120), -1.0/6), angle.lo)         // sin(d) - d
	cosRest := mulAdd(dd, mulAdd(dd, mulAdd(dd, -1.0/720, 1.0/24), -1.0/2), -float64(d*angle.lo)) // cos(d) - 1
	p := product(slope.hi, d)
	s := orderedSum(value.hi, p.hi)
	result := orderedSum(s.hi, mulAdd(value.hi, cosRest, mulAdd(slope.hi, sinRest, mulAdd(slope.lo, d, s.lo+p.lo+value.lo))))
	if negate {
		return result.neg()
	}
	return result
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// odd gives f(x) from f(|x|), for an odd function.
func odd(result, x float64) float64 {
	if x < 0 {
		return -result
	}
	return result
}

// Sin returns the sine of an angle in radians.
func Sin(x float64) float64 {
	switch {
	case !isFinite(x):
		return math.NaN()
	case math.Abs(x) < tiny:
		return x
	}
	return odd(sine(reduce(math.Abs(x))).hi, x)
}

// Cos returns the cosine of an angle in radians.
func Cos(x float64) float64 {
	if !isFinite(x) {
		return math.NaN()
	}
	rest, quarters := reduce(math.Abs(x))
	return sine(rest, quarters+1).hi
}

// Tan returns the tangent of an angle in radians.
func Tan(x float64) float64 {
	switch {
	case !isFinite(x):
		return math.NaN()
	case math.Abs(x) < tiny:
		return x
	}
	rest, quarters := reduce(math.Abs(x))
	return odd(sine(rest, quarters).div(sine(rest, quarters+1)).hi, x)
}

// arctangents holds the arctangent of k/128, up to 1.
var arctangents = func() (table [129]wide) {
	for k := 1; k < len(table); k++ {
		step := wide{128, 0}.div(wide{float64(128*128 + k*(k-1)), 0}) // the tangent of the difference
		table[k] = table[k-1].add(oddSeries(step, step.mul(step).neg()))
	}
	return table
}()

// angleOf returns the angle of a point whose y is not negative, and whose larger coordinate is not far from 1.
func angleOf(y, x wide) wide {
	left := x.hi < 0
	if left {
		x = x.neg()
	}
	steep := y.hi > x.hi
	if steep {
		x, y = y, x
	}
	ratio := y.div(x)
	k := nearest(ratio.hi * 128)
	c := float64(k * (1.0 / 128))
	head := leading(ratio.hi) // its product with c is exact
	below := orderedSum(mulAdd(c, head, 1), float64(c*(ratio.hi-head+ratio.lo)))
	below.lo += float64(c*head) - (mulAdd(c, head, 1) - 1)
	t := sum(ratio.hi-c, ratio.lo).div(below) // the tangent of what the table leaves
	tt := float64(t.hi * t.hi)
	t.lo = mulAdd(t.hi*tt, mulAdd(tt, mulAdd(tt, mulAdd(tt, 1.0/9, -1.0/7), 1.0/5), -1.0/3), t.lo)
	angle := arctangents[int(k)].add(t)
	switch {
	case steep && left:
		return halfPi.add(angle)
	case steep:
		return halfPi.add(angle.neg())
	case left:
		return halfPi.scaled(2).add(angle.neg())
	}
	return angle
}

// Atan2 returns the angle of the point x, y in radians, from -π to π.
func Atan2(y, x float64) float64 {
	height, width := math.Abs(y), math.Abs(x)
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case math.IsInf(x, 0) && math.IsInf(y, 0):
		height, x = 1, math.Copysign(1, x)
	case y == 0 || height*(1<<60) < width || math.IsInf(x, 0):
		if math.Signbit(x) {
			return math.Copysign(math.Pi, y)
		}
		if y == 0 {
			return y
		}
		return y / x
	case width*(1<<60) < height || math.IsInf(y, 0):
		return math.Copysign(halfPi.hi, y)
	case height > 0x1p500:
		height, x = float64(height*0x1p-600), float64(x*0x1p-600)
	case height < 0x1p-500:
		height, x = float64(height*0x1p600), float64(x*0x1p600)
	}
	return math.Copysign(angleOf(wide{height, 0}, wide{x, 0}).hi, y)
}

// Atan returns the arctangent in radians.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns sqrt(1 - x*x).
func otherLeg(x float64) wide { return sum(1, x).mul(sum(1, -x)).sqrt() }

// Asin returns the arcsine in radians.
func Asin(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case math.Abs(x) <= 1:
		return odd(angleOf(wide{math.Abs(x), 0}, otherLeg(x)).hi, x)
	}
	return math.NaN()
}

// Acos returns the arccosine in radians.
func Acos(x float64) float64 {
	if math.Abs(x) <= 1 {
		return angleOf(otherLeg(x), wide{x, 0}).hi
	}
	return math.NaN()
}
