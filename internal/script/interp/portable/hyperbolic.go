package portable

import "math"

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny:
		return x
	case size < dominant:
		e := expm1(size)
		return odd(e.add(e.div(e.add(one))).hi/2, x)
	default:
		return odd(roundedExp(wide{size, 0}, -1), x)
	}
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	size := math.Abs(x)
	if size < dominant {
		e := expm1(size).add(one)
		return e.add(one.div(e)).hi / 2
	}
	return roundedExp(wide{size, 0}, -1)
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny || math.IsNaN(x):
		return x
	case size < dominant/2:
		e := expm1(float64(2 * size))
		return odd(e.div(e.add(wide{2, 0})).hi, x)
	}
	return odd(1, x)
}

// logPlusRoot returns log(x + sqrt(x*x + offset)), for a positive x and an offset of 1 or -1.
func logPlusRoot(x, offset float64) float64 {
	switch {
	case !isFinite(x):
		return x
	case x > 1<<40:
		return log(wide{x, 0}).add(ln2).hi
	}
	return log(product(x, x).add(wide{offset, 0}).sqrt().add(wide{x, 0})).hi
}

// Asinh returns the inverse hyperbolic sine.
func Asinh(x float64) float64 {
	if math.Abs(x) < tiny {
		return x
	}
	return odd(logPlusRoot(math.Abs(x), 1), x)
}

// Acosh returns the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	if x < 1 {
		return math.NaN()
	}
	return logPlusRoot(x, -1)
}

// Atanh returns the inverse hyperbolic tangent.
func Atanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny:
		return x
	case size < 1:
		return odd(log(sum(1, size).div(sum(1, -size))).hi/2, x)
	case size == 1:
		return math.Copysign(math.Inf(1), x)
	}
	return math.NaN()
}
