package interp

import (
	"math"
	"math/bits"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// isSmallInt reports whether v is a bool, or an int that fits in 64 bits.
func isSmallInt(v Value) bool { return v.tag()-tagBool <= tagInt-tagBool }

// isPlainInt reports whether v is a bool or an int of any size, and not of a subclass.
func isPlainInt(v Value) bool {
	_, isBig := v.Object().(*BigInt)
	return isBig || isSmallInt(v)
}

func intBinary(in *Interp, op syntax.Op, x, y Value, reflected bool) Value {
	if !isPlainInt(y) || op == syntax.MatMult {
		return NotImplemented
	}
	if reflected {
		x, y = y, x
	}
	if isSmallInt(y) && y.Int64() == 0 {
		switch op {
		case syntax.Div:
			in.Raise(ZeroDivisionError, "division by zero")
		case syntax.FloorDiv:
			in.Raise(ZeroDivisionError, "integer division or modulo by zero")
		case syntax.Mod:
			in.Raise(ZeroDivisionError, "integer modulo by zero")
		}
	}
	if intSign(y) < 0 {
		switch op {
		case syntax.Pow:
			return in.floatPower(in.ToFloat(x), in.ToFloat(y))
		case syntax.LShift, syntax.RShift:
			in.Raise(ValueError, "negative shift count")
		}
	}
	if isSmallInt(x) && isSmallInt(y) {
		if result, ok := smallIntBinary(op, x.Int64(), y.Int64()); ok {
			return result
		}
	}
	return in.bigIntBinary(op, viewBig(x, &in.spareInts[0]), viewBig(y, &in.spareInts[1]))
}

func intSign(v Value) int {
	if n, ok := v.Object().(*BigInt); ok {
		return n.Sign()
	}
	return int(min(max(v.Int64(), -1), 1))
}

// smallIntBinary reports false if the operation needs more than 64 bits.
func smallIntBinary(op syntax.Op, a, b int64) (Value, bool) {
	switch op {
	case syntax.Add:
		return Int64(a + b), (a+b > a) == (b > 0)
	case syntax.Sub:
		return Int64(a - b), (a-b < a) == (b > 0)
	case syntax.Mult:
		product, ok := smallProduct(a, b)
		return Int64(product), ok
	case syntax.Div:
		return Float(float64(a) / float64(b)), magnitude(a) <= 1<<53 && magnitude(b) <= 1<<53
	case syntax.FloorDiv:
		if a%b != 0 && a^b < 0 {
			return Int64(a/b - 1), true
		}
		return Int64(a / b), a != math.MinInt64 || b != -1
	case syntax.Mod:
		if a%b != 0 && a^b < 0 {
			return Int64(a%b + b), true
		}
		return Int64(a % b), true
	case syntax.Pow:
		return smallPower(a, b)
	case syntax.LShift:
		return Int64(a << b), a<<b>>b == a
	case syntax.RShift:
		return Int64(a >> b), true
	case syntax.BitOr:
		return Int64(a | b), true
	case syntax.BitXor:
		return Int64(a ^ b), true
	}
	return Int64(a & b), true
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

func smallProduct(a, b int64) (int64, bool) {
	high, low := bits.Mul64(magnitude(a), magnitude(b))
	return a * b, high == 0 && low <= math.MaxInt64
}

func smallPower(base, exponent int64) (Value, bool) {
	result, ok := int64(1), true
	for ; exponent > 0 && ok; exponent >>= 1 {
		if exponent&1 == 1 {
			result, ok = smallProduct(result, base)
		}
		if exponent > 1 && ok {
			base, ok = smallProduct(base, base)
		}
	}
	return Int64(result), ok
}

func intUnary(in *Interp, op syntax.Op, v Value) Value {
	switch op {
	case syntax.USub:
		return intBinary(in, syntax.Sub, Int(0), v, false)
	case syntax.Invert:
		return intBinary(in, syntax.Sub, Int(-1), v, false)
	}
	return in.Index(v)
}

// intDivMod returns divmod(x, y) for plain ints.
func (in *Interp) intDivMod(x, y Value) Value {
	return in.NewTuple(intBinary(in, syntax.FloorDiv, x, y, false), intBinary(in, syntax.Mod, x, y, false))
}
