// Package portable has the elementary functions, with the special cases of C99.
package portable

import "math"

// Sin is like math.Sin.
func Sin(x float64) float64 { return math.Sin(x) }

// Cos is like math.Cos.
func Cos(x float64) float64 { return math.Cos(x) }

// Tan is like math.Tan.
func Tan(x float64) float64 { return math.Tan(x) }

// Asin is like math.Asin.
func Asin(x float64) float64 { return math.Asin(x) }

// Acos is like math.Acos.
func Acos(x float64) float64 { return math.Acos(x) }

// Atan is like math.Atan.
func Atan(x float64) float64 { return math.Atan(x) }

// Exp is like math.Exp.
func Exp(x float64) float64 { return math.Exp(x) }

// Exp2 is like math.Exp2.
func Exp2(x float64) float64 { return math.Exp2(x) }

// Expm1 is like math.Expm1.
func Expm1(x float64) float64 { return math.Expm1(x) }

// Log is like math.Log.
func Log(x float64) float64 { return math.Log(x) }

// Log2 is like math.Log2.
func Log2(x float64) float64 { return math.Log2(x) }

// Log10 is like math.Log10.
func Log10(x float64) float64 { return math.Log10(x) }

// Log1p is like math.Log1p.
func Log1p(x float64) float64 { return math.Log1p(x) }

// Cbrt is like math.Cbrt.
func Cbrt(x float64) float64 { return math.Cbrt(x) }

// Sinh is like math.Sinh.
func Sinh(x float64) float64 { return math.Sinh(x) }

// Cosh is like math.Cosh.
func Cosh(x float64) float64 { return math.Cosh(x) }

// Tanh is like math.Tanh.
func Tanh(x float64) float64 { return math.Tanh(x) }

// Asinh is like math.Asinh.
func Asinh(x float64) float64 { return math.Asinh(x) }

// Acosh is like math.Acosh.
func Acosh(x float64) float64 { return math.Acosh(x) }

// Atanh is like math.Atanh.
func Atanh(x float64) float64 { return math.Atanh(x) }

// Atan2 is like math.Atan2.
func Atan2(y, x float64) float64 { return math.Atan2(y, x) }

// Pow is like math.Pow.
func Pow(x, y float64) float64 { return math.Pow(x, y) }

// Hypot returns the length of a vector.
func Hypot(coordinates ...float64) (length float64) {
	for _, x := range coordinates {
		length = math.Hypot(length, x)
	}
	return length
}
