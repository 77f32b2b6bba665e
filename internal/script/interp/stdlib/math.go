package stdlib

import (
	"math"
	"math/big"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/portable"
)

const transcendentalSteps = 10

var mathModule = newModule("math")

func domainError(in *interp.Interp) { in.Raise(interp.ValueError, "math domain error") }
func rangeError(in *interp.Interp)  { in.Raise(interp.OverflowError, "math range error") }

// defineUnary defines a function of a float. infinite raises the error for an infinite result of a finite argument.
func defineUnary(name string, f func(float64) float64, steps int, infinite func(*interp.Interp)) {
	mathModule.Func(name+"(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		in.Step(steps)
		x := in.ToFloat(a[0])
		y := f(x)
		switch {
		case isFinite(y):
		case math.IsNaN(y) && !math.IsNaN(x):
			domainError(in)
		case isFinite(x):
			infinite(in)
		}
		return interp.Float(y)
	})
}

func defineBinary(signature string, f func(in *interp.Interp, x, y float64) float64) {
	mathModule.Func(signature, func(in *interp.Interp, a []interp.Value) interp.Value {
		x, y := in.ToFloat(a[0]), in.ToFloat(a[1])
		result := f(in, x, y)
		if math.IsNaN(result) && !math.IsNaN(x) && !math.IsNaN(y) {
			domainError(in)
		}
		return interp.Float(result)
	})
}

func init() {
	m := mathModule
	m.lacks("erf erfc gamma lgamma sumprod")
	for _, c := range []struct {
		name  string
		value float64
	}{{"pi", math.Pi}, {"e", math.E}, {"tau", 2 * math.Pi}, {"inf", math.Inf(1)}, {"nan", math.NaN()}} {
		m.Set(c.name, interp.Float(c.value))
	}
	for _, f := range []struct {
		name string
		run  func(float64) float64
	}{
		{"sin", portable.Sin}, {"cos", portable.Cos}, {"tan", portable.Tan}, {"asin", portable.Asin}, {"acos", portable.Acos},
		{"atan", portable.Atan}, {"sinh", portable.Sinh}, {"cosh", portable.Cosh}, {"tanh", portable.Tanh}, {"asinh", portable.Asinh},
		{"acosh", portable.Acosh}, {"exp", portable.Exp}, {"exp2", portable.Exp2}, {"expm1", portable.Expm1}, {"cbrt", portable.Cbrt},
	} {
		defineUnary(f.name, f.run, transcendentalSteps, rangeError)
	}
	defineUnary("atanh", portable.Atanh, transcendentalSteps, domainError)
	defineUnary("log1p", portable.Log1p, transcendentalSteps, domainError)
	defineUnary("sqrt", math.Sqrt, 0, domainError)
	defineUnary("fabs", math.Abs, 0, domainError)
	defineUnary("ulp", ulp, 0, domainError)
	defineUnary("radians", func(x float64) float64 { return x * (math.Pi / 180) }, 0, domainError)
	defineUnary("degrees", func(x float64) float64 { return x * (180 / math.Pi) }, 0, func(*interp.Interp) {})
	defineLogarithms()
	defineBinaries()
	defineRounding()
	defineFloatParts()
}

func ulp(x float64) float64 {
	x = math.Abs(x)
	switch {
	case !isFinite(x):
		return x
	case x == math.MaxFloat64:
		return x - math.Nextafter(x, 0)
	}
	return math.Nextafter(x, math.Inf(1)) - x
}

func defineLogarithms() {
	mathModule.Func("log(x, base=math.e, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		result := logarithm(in, a[0], portable.Log)
		if a[1].IsSet() {
			divisor := logarithm(in, a[1], portable.Log)
			if divisor == 0 {
				in.Raise(interp.ZeroDivisionError, "float division by zero")
			}
			result /= divisor
		}
		return interp.Float(result)
	})
	mathModule.Func("log2(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		return interp.Float(logarithm(in, a[0], portable.Log2))
	})
	mathModule.Func("log10(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		return interp.Float(logarithm(in, a[0], portable.Log10))
	})
}

// logarithm also takes an int that is too large for a float.
func logarithm(in *interp.Interp, v interp.Value, log func(float64) float64) float64 {
	in.Step(transcendentalSteps)
	if n, ok := v.Unwrap().Object().(*interp.BigInt); ok && n.BitLen() > 1024 {
		if n.Sign() < 0 {
			domainError(in)
		}
		in.Step(n.BitLen() / 64)
		var mantissa big.Float
		exponent := new(big.Float).SetPrec(53).SetInt(&n.Int).MantExp(&mantissa)
		fraction, _ := mantissa.Float64()
		return log(fraction) + float64(log(2)*float64(exponent))
	}
	x := in.ToFloat(v)
	if x <= 0 {
		domainError(in)
	}
	return log(x)
}

func defineBinaries() {
	defineBinary("atan2(y, x, /)", func(in *interp.Interp, y, x float64) float64 {
		in.Step(transcendentalSteps)
		return portable.Atan2(y, x)
	})
	defineBinary("pow(x, y, /)", func(in *interp.Interp, x, y float64) float64 {
		in.Step(2 * transcendentalSteps)
		result := portable.Pow(x, y)
		if math.IsInf(result, 0) && isFinite(x) && isFinite(y) {
			if x == 0 {
				domainError(in)
			}
			rangeError(in)
		}
		return result
	})
	defineBinary("copysign(x, y, /)", func(_ *interp.Interp, x, y float64) float64 {
		if math.IsNaN(y) { // its sign depends on the processor
			return math.Abs(x)
		}
		return math.Copysign(x, y)
	})
	defineBinary("nextafter(x, y, /)", func(_ *interp.Interp, x, y float64) float64 {
		if x == y {
			return y
		}
		return math.Nextafter(x, y)
	})
	modulo := func(f func(x, y float64) float64) func(*interp.Interp, float64, float64) float64 {
		return func(in *interp.Interp, x, y float64) float64 {
			_, xExponent := math.Frexp(x)
			_, yExponent := math.Frexp(y)
			in.Step(2 * max(xExponent-yExponent, 1))
			return f(x, y)
		}
	}
	defineBinary("fmod(x, y, /)", modulo(math.Mod))
	defineBinary("remainder(x, y, /)", modulo(math.Remainder))
}

func defineRounding() {
	define := func(name string, round func(float64) float64) {
		special := "__" + name + "__"
		mathModule.Func(name+"(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
			switch x := a[0]; {
			case x.IsFloat():
				return in.IntOfFloat(round(x.Float64()))
			case x.IsInt():
				return x
			}
			if result := in.CallSpecial(a[0], special); result.IsSet() {
				return result
			}
			if a[0].Type().IsSubtype(interp.IntType) {
				return in.Index(a[0])
			}
			if name == "trunc" && !a[0].Unwrap().IsFloat() {
				in.Raise(interp.TypeError, "type %s doesn't define __trunc__ method", in.TypeName(a[0]))
			}
			return in.IntOfFloat(round(in.ToFloat(a[0])))
		})
	}
	define("floor", math.Floor)
	define("ceil", math.Ceil)
	define("trunc", math.Trunc)
}

func defineFloatParts() {
	m := mathModule
	test := func(name string, holds func(float64) bool) {
		m.Func(name+"(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return interp.Bool(holds(in.ToFloat(a[0]))) })
	}
	test("isfinite", isFinite)
	test("isnan", math.IsNaN)
	test("isinf", func(x float64) bool { return math.IsInf(x, 0) })
	m.Func("isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)", func(in *interp.Interp, a []interp.Value) interp.Value {
		x, y := in.ToFloat(a[0]), in.ToFloat(a[1])
		relative, absolute := in.ToFloat(a[2].Or(interp.Float(1e-9))), in.ToFloat(a[3].Or(interp.Float(0)))
		if relative < 0 || absolute < 0 {
			in.Raise(interp.ValueError, "tolerances must be non-negative")
		}
		gap := math.Abs(x - y)
		return interp.Bool(x == y || isFinite(x) && isFinite(y) && (gap <= relative*max(math.Abs(x), math.Abs(y)) || gap <= absolute))
	})
	m.Func("modf(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		x := in.ToFloat(a[0])
		whole, fraction := math.Trunc(x), 0.0
		if !math.IsInf(x, 0) {
			fraction = x - whole
		}
		return in.NewTuple(interp.Float(math.Copysign(fraction, x)), interp.Float(whole))
	})
	m.Func("frexp(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		fraction, exponent := math.Frexp(in.ToFloat(a[0]))
		return in.NewTuple(interp.Float(fraction), interp.Int(exponent))
	})
	m.Func("ldexp(x, i, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		const beyondAnyFloat = 5000
		x := in.ToFloat(a[0])
		if !a[1].Type().IsSubtype(interp.IntType) {
			in.Raise(interp.TypeError, "Expected an int as second argument to ldexp.")
		}
		exponent := toBig(in, a[1])
		if exponent.CmpAbs(big.NewInt(beyondAnyFloat)) > 0 {
			exponent = big.NewInt(int64(exponent.Sign()) * beyondAnyFloat)
		}
		result := math.Ldexp(x, int(exponent.Int64()))
		if isFinite(x) && !isFinite(result) {
			rangeError(in)
		}
		return interp.Float(result)
	})
}
