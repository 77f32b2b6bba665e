package network

import "math"

// Package math's Exp, Log and Erf differ between processors in their last bit, so these use only
// operations that IEEE 754 defines exactly. The conversion of each product prevents a fused
// multiply-add, which rounds differently.

func exp(x float64) float64 {
	if x != x {
		return x
	}
	x = min(max(x, -700), 700) // far beyond what a float32 can tell from 0 or infinity
	k := math.Round(x / math.Ln2)
	return math.Ldexp(1+expm1Near0(x-float64(k*math.Ln2)), int(k))
}

func expm1(x float64) float64 {
	if math.Abs(x) < math.Ln2/2 {
		return expm1Near0(x)
	}
	return exp(x) - 1
}

// expm1Near0 sums Taylor's series, for x within ln 2 / 2 of 0.
func expm1Near0(x float64) float64 {
	sum := 0.0
	for _, c := range [...]float64{1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1} {
		sum = float64((sum + c) * x)
	}
	return sum
}

func tanh(x float64) float64 {
	e := expm1(float64(2 * x))
	return e / (e + 2)
}

func sigmoid(x float64) float64 { return 1 / (1 + exp(-x)) }

// softplus takes the logarithm of 1 + y as 2 artanh(y / (2 + y)), whose series is quick for y up to 1.
func softplus(x float64) float64 {
	y := exp(-math.Abs(x))
	z := y / (2 + y)
	sum := 0.0
	for n := 23.0; n > 0; n -= 2 {
		sum = 1/n + float64(sum*z*z)
	}
	return max(x, 0) + float64(2*z*sum)
}

// normalCDF sums a series whose terms all have the sign of x.
func normalCDF(x float64) float64 {
	if !(math.Abs(x) < 6.5) {
		return min(max(x, 0), 1)
	}
	sum, term := x, x
	for n := 3.0; math.Abs(term) > 1e-15*math.Abs(sum); n += 2 {
		term = term * x * x / n
		sum += term
	}
	return 0.5 + sum*exp(-x*x/2)/(math.Sqrt2*math.SqrtPi)
}

func gelu(x float64) float64 { return x * normalCDF(x) }

func geluTanh(x float64) float64 {
	return x * sigmoid(2*math.Sqrt2/math.SqrtPi*(x+float64(0.044715*x*x*x)))
}

func elu(x, alpha float64) float64 {
	if x > 0 {
		return x
	}
	return alpha * expm1(x)
}
