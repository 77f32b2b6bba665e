package star

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func init() {
	boolType.Slots = interp.Slots{Repr: interp.BoolType.Repr, Hash: interp.BoolType.Hash, Compare: compareBools}
	intType.Slots = interp.Slots{
		Repr:  func(in *interp.Interp, v interp.Value) string { return formatInt(in, v, 10) },
		Truth: interp.IntType.Truth, Hash: interp.IntType.Hash, Unary: interp.IntType.Unary, Compare: compareNumbers, Binary: arithmetic,
	}
	floatType.Slots = interp.Slots{
		Repr: func(_ *interp.Interp, v interp.Value) string { return formatFloat(v.Float64(), 'g') },
		Hash: interp.FloatType.Hash, Unary: interp.FloatType.Unary, Compare: compareNumbers, Binary: arithmetic,
	}
	Universe.Func("int(x, base=10)", newInt)
	Universe.Func("float(x=0.0, /)", newFloat)
	Universe.Func("abs(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		if !isNumber(a[0]) {
			in.Raise(interp.TypeError, "bad operand type for abs(): '%s'", in.TypeName(a[0]))
		}
		if a[0].IsFloat() {
			return interp.Float(math.Abs(a[0].Float64()))
		}
		if in.Less(a[0], interp.Int(0)) {
			return in.Unary(syntax.USub, a[0])
		}
		return a[0]
	})
}

// arithmetic is the Binary slot of ints and floats. The left operand's takes every pair of numbers.
func arithmetic(in *interp.Interp, op syntax.Op, x, y interp.Value, reflected bool) interp.Value {
	const shiftLimit = 512
	switch {
	case reflected || !isNumber(y):
		return interp.NotImplemented
	case x.IsFloat() || y.IsFloat() || op == syntax.Div:
		return floatArithmetic(in, op, x, y)
	case op == syntax.LShift || op == syntax.RShift:
		if count := toInt32(in, y); op == syntax.LShift && count >= shiftLimit {
			in.Raise(interp.ValueError, "shift count too large: %d", count)
		}
	}
	return interp.IntType.Binary(in, op, x, y, false)
}

func floatArithmetic(in *interp.Interp, op syntax.Op, x, y interp.Value) interp.Value {
	a, b := in.ToFloat(x), in.ToFloat(y)
	switch {
	case b != 0 && op == syntax.FloorDiv:
		return interp.Float(math.Floor(a / b))
	case b != 0 && op == syntax.Mod:
		remainder := interp.FloatType.Binary(in, op, interp.Float(a), interp.Float(b), false)
		if remainder.Float64() == 0 { // a zero has the sign of a, where in Python it has that of b
			return interp.Float(math.Copysign(0, a))
		}
		return remainder
	case op == syntax.Add || op == syntax.Sub || op == syntax.Mult || op == syntax.Div || op == syntax.FloorDiv || op == syntax.Mod:
		return interp.FloatType.Binary(in, op, interp.Float(a), interp.Float(b), false)
	}
	return interp.NotImplemented
}

// countDigits counts the work of converting a number of so many digits to or from text. Python's limit on digits does not apply.
func countDigits(in *interp.Interp, digits int) {
	in.Reserve(digits, 2)
	in.Step(digits * int(math.Sqrt(float64(digits))) / 32)
}

func formatInt(in *interp.Interp, v interp.Value, base int) string {
	if v.IsInt() {
		return strconv.FormatInt(v.Int64(), base)
	}
	n := v.Object().(*interp.BigInt)
	countDigits(in, n.BitLen()/3)
	return n.Text(base)
}

// formatFloat formats a number as one of the conversions e, f, g, E and G does. The conversion g is also its repr.
func formatFloat(x float64, conversion byte) string {
	switch {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "+inf"
	case math.IsInf(x, -1):
		return "-inf"
	case conversion != 'g' && conversion != 'G':
		return strconv.FormatFloat(x, conversion, 6, 64)
	}
	text := strconv.FormatFloat(x, conversion, -1, 64)
	if !strings.ContainsAny(text, ".eE") {
		text += ".0"
	}
	return text
}

// truncate returns a number or a bool as an int.
func truncate(in *interp.Interp, number interp.Value) interp.Value {
	if number.IsFloat() {
		return in.IntOfFloat(number.Float64())
	}
	return in.Index(number)
}

func newInt(in *interp.Interp, a []interp.Value) interp.Value {
	text, isText := a[0].Text()
	switch {
	case isText:
		return parseInt(in, text, toInt32(in, a[1].Or(interp.Int(10))))
	case a[1].IsSet():
		in.Raise(interp.TypeError, "int() can't convert non-string with explicit base")
	case !isNumber(a[0]) && !a[0].IsBool():
		in.Raise(interp.TypeError, "int() argument must be a string or a real number, not '%s'", in.TypeName(a[0]))
	}
	return truncate(in, a[0])
}

// parseInt allows no spaces and no underscores.
func parseInt(in *interp.Interp, text string, base int) interp.Value {
	if base != 0 && (base < 2 || base > 36) {
		in.Raise(interp.ValueError, "int() base must be >= 2 and <= 36, or 0")
	}
	digits, radix := withoutSign(text), base
	if len(digits) > 2 && digits[0] == '0' {
		prefixed := [...]int{0, 2, 8, 16}[1+strings.IndexByte("box", digits[1]|0x20)]
		if prefixed != 0 && (base == 0 || base == prefixed) {
			digits, radix = digits[2:], prefixed
		}
	}
	leadingZero := radix == 0 && strings.HasPrefix(digits, "0") && strings.Trim(digits, "0") != ""
	if radix == 0 {
		radix = 10
	}
	countDigits(in, len(digits))
	in.Step(len(digits) * len(digits) >> 11) // parsing takes quadratic time
	n, ok := new(big.Int).SetString(digits, radix)
	if !ok || leadingZero || digits != withoutSign(digits) {
		in.Raise(interp.ValueError, "invalid literal for int() with base %d: %.200s", base, quote(in, text))
	}
	if text[0] == '-' {
		n.Neg(n)
	}
	return in.NewInt(n)
}

func withoutSign(text string) string {
	if strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-") {
		return text[1:]
	}
	return text
}

func newFloat(in *interp.Interp, a []interp.Value) interp.Value {
	text, isText := a[0].Text()
	switch {
	case !a[0].IsSet():
		return interp.Float(0)
	case !isText:
		return interp.Float(in.ToFloat(a[0]))
	case strings.EqualFold(withoutSign(text), "nan"):
		return interp.Float(math.NaN())
	}
	in.Step(len(text))
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		in.Raise(interp.ValueError, "could not convert string to float: %.200s", quote(in, text))
	}
	return interp.Float(x)
}
