// Package portable has the elementary functions, with the special cases of C99 and the same bits on every processor.
//
// They use only the operations that IEEE 754 specifies exactly. Each works to about 68 bits and rounds once, so
// that all but about one result in ten thousand are correctly rounded. A product that is added to is always
// wrapped in float64(...), which keeps the compiler from fusing the two.
package portable

import "math"

// wide is a double-double: the number hi + lo, where hi is that sum rounded to a float.
type wide struct{ hi, lo float64 }

var one = wide{1, 0}

// sum returns a + b exactly.
func sum(a, b float64) wide {
	hi := a + b
	fromB := hi - a
	return wide{hi, (a - (hi - fromB)) + (b - fromB)}
}

// orderedSum is sum for an a that is 0, or at least as large as b.
func orderedSum(a, b float64) wide {
	hi := a + b
	return wide{hi, b - (hi - a)}
}

// leading returns x rounded to 26 bits.
func leading(x float64) float64 {
	return math.Float64frombits((math.Float64bits(x) + 1<<26) &^ (1<<27 - 1))
}

// product returns a * b exactly, unless it overflows or underflows.
func product(a, b float64) wide {
	hi, a1, b1 := float64(a*b), leading(a), leading(b)
	a2, b2 := a-a1, b-b1
	return wide{hi, float64(a1*b1) - hi + float64(a1*b2) + float64(a2*b1) + float64(a2*b2)}
}

func mulAdd(a, b, c float64) float64 { return float64(a*b) + c }

// nearest rounds a number that is below 2**51 to a whole number.
func nearest(x float64) float64 { return float64(x) + 0x1.8p52 - 0x1.8p52 }

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

// scaled multiplies by a power of two.
func (a wide) scaled(factor float64) wide {
	return wide{float64(a.hi * factor), float64(a.lo * factor)}
}

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return orderedSum(s.hi, s.lo+(a.lo+b.lo))
}

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	p := product(q, b.hi)
	return orderedSum(q, (a.hi-p.hi-p.lo+a.lo-float64(q*b.lo))/b.hi)
}

func (a wide) sqrt() wide {
	if a.hi == 0 {
		return a
	}
	root := math.Sqrt(a.hi)
	p := product(root, root)
	return orderedSum(root, (a.hi-p.hi-p.lo+a.lo)/(root+root))
}

// powerOfTwo returns 2**n, for n from -1022 to 1023.
func powerOfTwo(n int) float64 { return math.Float64frombits(uint64(n+1023) << 52) }

// ldexp rounds a * 2**n to a float, for an a that is positive and not far from 1.
func (a wide) ldexp(n int) float64 {
	if n > -900 && n < 900 {
		return float64(a.hi * powerOfTwo(n))
	}
	if leastNormal := math.Ldexp(1, -1022-n); n < 0 && n > -1200 && a.hi < leastNormal { // round only once
		return math.Ldexp(wide{leastNormal, 0}.add(a).hi-leastNormal, n)
	}
	return math.Ldexp(a.hi, n)
}

// oddSeries returns x + x*q/3 + x*q*q/5 + ..., which is atanh(x) for q = x*x, and atan(x) for q = -x*x. It is for tables.
func oddSeries(x, q wide) (total wide) {
	for n := 1.0; math.Abs(x.hi) > 0x1p-110; n += 2 {
		total, x = total.add(x.div(wide{n, 0})), x.mul(q)
	}
	return total
}

// Hypot returns the length of a vector.
func Hypot(coordinates ...float64) float64 {
	largest, undefined := 0.0, false
	for _, x := range coordinates {
		undefined = undefined || math.IsNaN(x)
		if math.Abs(x) > largest {
			largest = math.Abs(x)
		}
	}
	switch {
	case math.IsInf(largest, 0):
		return largest
	case undefined:
		return math.NaN()
	case largest == 0:
		return 0
	}
	exponent := min(max(int(math.Float64bits(largest)>>52)-1023, -1022), 1022)
	factor := powerOfTwo(-exponent)
	var total wide
	for _, x := range coordinates {
		x = float64(x * factor)
		total = total.add(product(x, x))
	}
	return total.sqrt().ldexp(exponent)
}
