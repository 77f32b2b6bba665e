package interp

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func init() {
	slots := Slots{
		Repr:      func(in *Interp, v Value) string { return in.intDigits(v, 10) },
		Format:    formatSlot((*TextBuilder).formatInt),
		Truth:     func(_ *Interp, v Value) bool { return intSign(v) != 0 },
		Hash:      intHash,
		Compare:   intCompare,
		Binary:    intBinary,
		Unary:     intUnary,
		Operators: "+ - * / // % ** << >> & | ^ u- u+ u~",
	}
	IntType.Method("__pow__(other, mod=None, /)", intPowMethod)
	IntType.Define(slots)
	IntType.Constructor("int(x=0, /, base=10)", constructInt)
	IntType.Unsupported = "__getnewargs__ __sizeof__"
	defineIntMethods()

	slots.Repr = func(_ *Interp, v Value) string { return [...]string{"False", "True"}[v.Int64()] }
	slots.Binary = boolBinary
	slots.Operators = "& | ^"
	BoolType.Define(slots)
	BoolType.Constructor("bool(x=False, /)", func(in *Interp, a []Value) Value { return Bool(in.Truth(a[0])) })
}

func boolBinary(in *Interp, op syntax.Op, x, y Value, reflected bool) Value {
	result := intBinary(in, op, x, y, reflected)
	if y.IsBool() && (op == syntax.BitAnd || op == syntax.BitOr || op == syntax.BitXor) {
		return Bool(result.Int64() != 0)
	}
	return result
}

func intPowMethod(in *Interp, a []Value) Value {
	exponent, modulus := a[1].Unwrap(), a[2].Unwrap()
	switch {
	case !modulus.Given():
		return intBinary(in, syntax.Pow, a[0], exponent, false)
	case isPlainInt(exponent) && isPlainInt(modulus):
		return in.modularPower(a[0], exponent, modulus)
	}
	return NotImplemented
}

func intCompare(in *Interp, op syntax.Op, x, y Value) Value {
	switch {
	case isSmallInt(x) && isSmallInt(y):
		return Bool(Holds(op, cmp.Compare(x.Int64(), y.Int64())))
	case !isPlainInt(y):
		return NotImplemented
	}
	a, b := BigOf(x), BigOf(y)
	in.Step(4 + min(a.BitLen(), b.BitLen())/256)
	return Bool(Holds(op, a.Cmp(b)))
}

func intHash(in *Interp, v Value) int64 {
	if isSmallInt(v) {
		return HashInt(v.Int64())
	}
	n := BigOf(v)
	in.Step(bigIntSteps + n.BitLen()/64)
	return HashInt(new(big.Int).Rem(n, big.NewInt(HashModulus)).Int64())
}

// IntOfFloat returns int(x).
func (in *Interp) IntOfFloat(x float64) Value {
	switch {
	case math.Abs(x) < 1<<63:
		return Int64(int64(x))
	case math.IsNaN(x):
		in.Raise(ValueError, "cannot convert float NaN to integer")
	case math.IsInf(x, 0):
		in.Raise(OverflowError, "cannot convert float infinity to integer")
	}
	in.Step(bigIntSteps)
	n, _ := big.NewFloat(x).Int(nil)
	return in.NewInt(n)
}

func constructInt(in *Interp, a []Value) Value {
	x, base := a[0], 10
	switch {
	case a[1].IsSet():
		if !x.IsSet() {
			in.Raise(TypeError, "int() missing string argument")
		}
		base = in.clampedIndex(in.Index(a[1]))
		if base < 0 || base == 1 || base > 36 {
			in.Raise(ValueError, "int() base must be >= 2 and <= 36, or 0")
		}
	case x.IsFloat():
		return in.IntOfFloat(x.Float64())
	case !x.IsSet() || isSmallInt(x):
		return Int64(x.Int64())
	case x.Type() != StrType:
		if n := in.intByProtocol(x); n.IsSet() {
			return n
		}
	}
	t, ok := asText(x.Unwrap())
	if !ok && a[1].IsSet() {
		in.Raise(TypeError, "int() can't convert non-string with explicit base")
	}
	if !ok {
		in.raiseAbout(x, TypeError, "int() argument must be a string, a bytes-like object or a real number, not '%s'", in.TypeName(x))
	}
	return in.parseInt(t, base)
}

// intByProtocol converts a value with its special methods. It returns an unset Value if it has none.
func (in *Interp) intByProtocol(x Value) Value {
	if n := in.CallSpecial(x, "__int__"); n.IsSet() {
		if !isPlainInt(n.Unwrap()) {
			in.Raise(TypeError, "__int__ returned non-int (type %s)", in.TypeName(n))
		}
		return in.Index(n)
	}
	if n := in.TryIndex(x); n.IsSet() {
		return n
	}
	truncated := in.CallSpecial(x, "__trunc__")
	if !truncated.IsSet() {
		return truncated
	}
	n := in.TryIndex(truncated)
	if !n.IsSet() {
		in.Raise(TypeError, "__trunc__ returned non-Integral (type %s)", in.TypeName(truncated))
	}
	return n
}

// clampedIndex converts a plain int, and gives a large number in place of a huge one.
func (in *Interp) clampedIndex(n Value) int {
	const large = math.MaxInt / 4
	if !isSmallInt(n) {
		return intSign(n) * large
	}
	return int(min(max(n.Int64(), -large), large))
}

func intAbs(in *Interp, v Value) Value {
	if intSign(v) < 0 {
		return intUnary(in, syntax.USub, v)
	}
	return in.Index(v)
}

func defineIntMethods() {
	t := IntType
	for _, name := range []string{"__int__", "__index__", "__trunc__", "__floor__", "__ceil__", "conjugate"} {
		t.Method(name+"()", func(in *Interp, a []Value) Value { return in.Index(a[0]) })
	}
	t.Property("real", (*Interp).Index, nil)
	t.Property("numerator", (*Interp).Index, nil)
	t.Property("imag", func(*Interp, Value) Value { return Int(0) }, nil)
	t.Property("denominator", func(*Interp, Value) Value { return Int(1) }, nil)
	t.Method("__float__()", func(in *Interp, a []Value) Value { return Float(in.ToFloat(a[0])) })
	t.Method("__abs__()", func(in *Interp, a []Value) Value { return intAbs(in, a[0]) })
	t.Method("__round__(ndigits=None, /)", func(in *Interp, a []Value) Value { return in.roundInt(a[0], a[1]) })
	defineDivMod(t, isPlainInt, (*Interp).intDivMod)
	t.Method("is_integer()", func(*Interp, []Value) Value { return True })
	t.Method("as_integer_ratio()", func(in *Interp, a []Value) Value { return in.NewTuple(in.Index(a[0]), Int(1)) })
	t.Method("bit_length()", func(_ *Interp, a []Value) Value { return Int(BigOf(a[0]).BitLen()) })
	t.Method("bit_count()", func(in *Interp, a []Value) Value {
		n, count := BigOf(a[0]), 0
		in.Step(n.BitLen() / 256)
		for _, word := range n.Bits() {
			count += bits.OnesCount(uint(word))
		}
		return Int(count)
	})
	t.Method("to_bytes(length=1, byteorder='big', *, signed=False)", intToBytes)
	t.ClassMethod("from_bytes(bytes, byteorder='big', *, signed=False)", intFromBytes)
}

func defineDivMod(t *Type, accepts func(Value) bool, divMod func(in *Interp, x, y Value) Value) {
	for i, name := range []string{"__divmod__", "__rdivmod__"} {
		t.Method(name+"(value, /)", func(in *Interp, a []Value) Value {
			if a[1] = a[1].Unwrap(); !accepts(a[1]) {
				return NotImplemented
			}
			return divMod(in, a[i], a[1-i])
		})
	}
}

func (in *Interp) isLittleEndian(order Value, function string) bool {
	if !order.IsSet() {
		return false
	}
	name := in.ToText(order, function+"() argument 'byteorder'")
	if name != "little" && name != "big" {
		in.Raise(ValueError, "byteorder must be either 'little' or 'big'")
	}
	return name == "little"
}

func intToBytes(in *Interp, a []Value) Value {
	n, length, little, signed := BigOf(a[0]), in.ToInt(a[1].Or(Int(1))), in.isLittleEndian(a[2], "to_bytes"), in.Truth(a[3])
	negative := n.Sign() < 0
	if length < 0 {
		in.Raise(ValueError, "length argument must be non-negative")
	}
	if negative && !signed {
		in.Raise(OverflowError, "can't convert negative int to unsigned")
	}
	in.Reserve(length, 3)
	in.Step(length/4 + n.BitLen()/128)
	if negative {
		n = new(big.Int).Not(n)
	}
	if size := n.BitLen(); size > 8*length || signed && size > 0 && size == 8*length {
		in.Raise(OverflowError, "int too big to convert")
	}
	data := n.FillBytes(make([]byte, length))
	for i := 0; negative && i < length; i++ {
		data[i] = ^data[i]
	}
	if little {
		slices.Reverse(data)
	}
	return in.NewBytes(string(data))
}

func intFromBytes(in *Interp, a []Value) Value {
	little := in.isLittleEndian(a[2], "from_bytes")
	source := in.bytesOfObject(a[1])
	in.Reserve(len(source), 3)
	in.Step(bigIntSteps + len(source)/4)
	data := []byte(source)
	if little {
		slices.Reverse(data)
	}
	n := new(big.Int).SetBytes(data)
	if in.Truth(a[3]) && len(data) > 0 && data[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	return in.convertTo(a[0], in.NewInt(new(big.Int).Set(n)))
}

// convertTo returns what a class method makes of its result, for the type that it was called on.
func (in *Interp) convertTo(class, v Value) Value {
	if class == Of(v.Type()) {
		return v
	}
	return in.Call(class, v)
}
