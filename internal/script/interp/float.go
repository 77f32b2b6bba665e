package interp

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/playfield/playfield/internal/script/interp/portable"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// floatTextSteps is what it costs to write a float with up to 17 digits.
const floatTextSteps = 32

func init() {
	FloatType.Define(Slots{
		Repr: func(in *Interp, v Value) string {
			in.Step(floatTextSteps)
			return FloatRepr(v.Float64())
		},
		Format:    formatSlot((*TextBuilder).formatFloat),
		Truth:     func(_ *Interp, v Value) bool { return v.Float64() != 0 },
		Hash:      func(_ *Interp, v Value) int64 { return HashFloat(v.Float64()) },
		Compare:   floatCompare,
		Binary:    floatBinary,
		Unary:     floatUnary,
		Operators: "+ - * / // % ** u- u+",
	})
	FloatType.Constructor("float(x=0, /)", constructFloat)
	FloatType.Unsupported = "__getformat__ __getnewargs__ __sizeof__"
	defineFloatMethods()
}

func isPlainNumber(v Value) bool { return v.IsFloat() || isPlainInt(v) }

func constructFloat(in *Interp, a []Value) Value {
	x := a[0].Or(Int(0))
	if x.Type().IsClass() && x.Unwrap().IsFloat() { // TryFloat does not ask a subclass of float
		x = in.CallSpecial(x, "__float__")
		if !x.Unwrap().IsFloat() {
			in.Raise(TypeError, "%s.__float__ returned non-float (type %s)", in.TypeName(a[0]), in.TypeName(x))
		}
	}
	if x.Type() != StrType {
		if number, ok := in.TryFloat(x); ok {
			return Float(number)
		}
	}
	t, ok := asText(x.Unwrap())
	if !ok {
		in.raiseAbout(x, TypeError, "float() argument must be a string or a real number, not '%s'", in.TypeName(x))
	}
	return Float(in.parseFloat(t))
}

// splitFloat returns the odd or zero mantissa, and the exponent, of a finite x = mantissa * 2**exponent.
func splitFloat(x float64) (mantissa int64, exponent int) {
	if x == 0 {
		return 0, 0
	}
	fraction, exponent := math.Frexp(x)
	mantissa = int64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(uint64(mantissa))
	return mantissa >> zeros, exponent - 53 + zeros
}

// HashFloat returns hash(x).
func HashFloat(x float64) int64 {
	switch {
	case math.IsNaN(x):
		return 0
	case math.IsInf(x, 0):
		return int64(math.Copysign(314159, x))
	}
	mantissa, exponent := splitFloat(math.Abs(x))
	turn := (exponent%61 + 61) % 61 // doubling modulo 2**61 - 1 is a rotation
	hash := mantissa<<turn&HashModulus | mantissa>>(61-turn)
	if x < 0 {
		hash = -hash
	}
	return HashInt(hash)
}

func floatCompare(in *Interp, op syntax.Op, x, y Value) Value {
	a := x.Float64()
	switch {
	case !isPlainNumber(y):
		return NotImplemented
	case math.IsNaN(a) || y.IsFloat() && math.IsNaN(y.Float64()):
		return Bool(op == syntax.NotEq)
	case y.IsFloat():
		return Bool(Holds(op, cmp.Compare(a, y.Float64())))
	case isSmallInt(y) && a != float64(y.Int64()) || math.IsInf(a, 0): // rounding y keeps the order
		return Bool(Holds(op, cmp.Compare(a, float64(y.Int64()))))
	case isSmallInt(y) && magnitude(y.Int64()) <= 1<<53:
		return Bool(Holds(op, 0))
	}
	return Bool(Holds(op, BigOf(in.IntOfFloat(a)).Cmp(BigOf(y)))) // y is too large for a fraction to matter
}

func floatBinary(in *Interp, op syntax.Op, x, y Value, reflected bool) Value {
	if !isPlainNumber(y) || op == syntax.MatMult || op >= syntax.LShift && op <= syntax.BitAnd {
		return NotImplemented
	}
	a, b := x.Float64(), in.ToFloat(y)
	if reflected {
		a, b = b, a
	}
	var result float64
	switch op {
	case syntax.Add:
		result = a + b
	case syntax.Sub:
		result = a - b
	case syntax.Mult:
		result = a * b
	case syntax.Div:
		if b == 0 {
			in.Raise(ZeroDivisionError, "float division by zero")
		}
		result = a / b
	case syntax.FloorDiv:
		result, _ = in.floatDivMod(a, b, "float floor division by zero")
	case syntax.Mod:
		_, result = in.floatDivMod(a, b, "float modulo")
	default:
		return in.floatPower(a, b)
	}
	return portableFloat(result)
}

// portableFloat gives every NaN the same sign, which otherwise depends on the processor.
func portableFloat(x float64) Value {
	if math.IsNaN(x) {
		x = math.NaN()
	}
	return Float(x)
}

func (in *Interp) floatDivMod(a, b float64, zeroMessage string) (quotient, remainder float64) {
	if b == 0 {
		in.Raise(ZeroDivisionError, "%s", zeroMessage)
	}
	in.Step(4)
	if math.Abs(a) > 0x1p64*math.Abs(b) {
		in.Step(100)
	}
	remainder = portable.Mod(a, b)
	quotient = (a - remainder) / b // a whole number, but for rounding
	if remainder == 0 {
		remainder = math.Copysign(0, b)
	} else if (remainder < 0) != (b < 0) {
		remainder += b
		quotient--
	}
	if quotient == 0 {
		return math.Copysign(0, a/b), remainder
	}
	whole := math.Floor(quotient)
	if quotient-whole > 0.5 {
		whole++
	}
	return whole, remainder
}

// numberDivMod returns divmod(x, y) for plain numbers.
func (in *Interp) numberDivMod(x, y Value) Value {
	if !x.IsFloat() && !y.IsFloat() {
		return in.intDivMod(x, y)
	}
	quotient, remainder := in.floatDivMod(in.ToFloat(x), in.ToFloat(y), "float divmod()")
	return in.NewTuple(portableFloat(quotient), portableFloat(remainder))
}

func (in *Interp) floatPower(a, b float64) Value {
	if b != 2 && b != 0.5 {
		in.Step(24)
	}
	result := portable.Pow(a, b)
	if finite := math.Abs(a) <= math.MaxFloat64 && math.Abs(b) <= math.MaxFloat64; finite {
		switch {
		case a == 0 && b < 0:
			in.Raise(ZeroDivisionError, "0.0 cannot be raised to a negative power")
		case math.IsNaN(result):
			in.Refuse("a fractional power of a negative number, which is a complex number", "Use abs() to make the number positive first.")
		case math.IsInf(result, 0):
			in.Throw(in.NewExceptionOf(OverflowError, Int(34), in.NewStr("Numerical result out of range")))
		}
	}
	return portableFloat(result)
}

func floatUnary(_ *Interp, op syntax.Op, v Value) Value {
	switch op {
	case syntax.USub:
		return Float(-v.Float64())
	case syntax.UAdd:
		return v
	}
	return NotImplemented
}

func defineFloatMethods() {
	t := FloatType
	toInt := func(name string, round func(float64) float64) {
		t.Method(name+"()", func(in *Interp, a []Value) Value { return in.IntOfFloat(round(a[0].Float64())) })
	}
	toInt("__int__", math.Trunc)
	toInt("__trunc__", math.Trunc)
	toInt("__floor__", math.Floor)
	toInt("__ceil__", math.Ceil)
	t.Method("__float__()", func(_ *Interp, a []Value) Value { return a[0] })
	t.Method("conjugate()", func(_ *Interp, a []Value) Value { return a[0] })
	t.Property("real", func(_ *Interp, v Value) Value { return v }, nil)
	t.Property("imag", func(*Interp, Value) Value { return Float(0) }, nil)
	t.Method("__abs__()", func(_ *Interp, a []Value) Value { return Float(math.Abs(a[0].Float64())) })
	t.Method("__round__(ndigits=None, /)", func(in *Interp, a []Value) Value { return in.roundFloat(a[0].Float64(), a[1]) })
	defineDivMod(t, isPlainNumber, (*Interp).numberDivMod)
	t.Method("is_integer()", func(_ *Interp, a []Value) Value {
		x := a[0].Float64()
		return Bool(x == math.Trunc(x) && !math.IsInf(x, 0))
	})
	t.Method("as_integer_ratio()", floatRatio)
	t.Method("hex()", func(in *Interp, a []Value) Value {
		in.Step(floatTextSteps)
		return in.NewStr(floatHex(a[0].Float64()))
	})
	t.ClassMethod("fromhex(string, /)", func(in *Interp, a []Value) Value {
		s, ok := a[1].Text()
		if !ok {
			in.Raise(TypeError, "bad argument type for built-in operation")
		}
		return in.convertTo(a[0], Float(in.floatFromHex(s)))
	})
}

func floatRatio(in *Interp, a []Value) Value {
	x := a[0].Float64()
	if math.IsNaN(x) {
		in.Raise(ValueError, "cannot convert NaN to integer ratio")
	}
	if math.IsInf(x, 0) {
		in.Raise(OverflowError, "cannot convert Infinity to integer ratio")
	}
	mantissa, exponent := splitFloat(x)
	if exponent >= 0 {
		return in.NewTuple(in.IntOfFloat(x), Int(1))
	}
	in.Step(bigIntSteps)
	return in.NewTuple(Int64(mantissa), in.NewInt(new(big.Int).Lsh(big.NewInt(1), uint(-exponent))))
}
