package interp

import (
	"math"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// operand returns the other operand as the slots of t get it.
func operand(t *Type, v Value) Value {
	if t.IsClass() {
		return v
	}
	return v.Unwrap()
}

// Binary returns x op y.
func (in *Interp) Binary(op syntax.Op, x, y Value) Value { return in.binary(op, x, y, "") }

// InPlace returns what x op= y assigns.
func (in *Interp) InPlace(op syntax.Op, x, y Value) Value {
	if t := in.TypeOf(x); t.InPlace != nil {
		if result := t.InPlace(in, op, x, operand(t, y)); result != NotImplemented {
			return result
		}
	}
	return in.binary(op, x, y, "=")
}

func (in *Interp) binary(op syntax.Op, x, y Value, suffix string) Value {
	in.Step(2)
	tx, ty := in.TypeOf(x), in.TypeOf(y)
	reflects := ty != tx && ty.Binary != nil
	if reflects && ty.IsClass() && ty.IsSubtype(tx) {
		if name := reflectedMethods[op]; ty.Lookup(name) != tx.Lookup(name) { // a subclass that overrides it goes first
			if result := ty.Binary(in, op, y, x, true); result != NotImplemented {
				return result
			}
			reflects = false
		}
	}
	if op == syntax.Mod && (tx == StrType || tx == BytesType) { // formatting needs a subclass's own methods
		return textBinary(in, op, x, y, false)
	}
	if tx.Binary != nil {
		if result := tx.Binary(in, op, x, operand(tx, y), false); result != NotImplemented {
			return result
		}
	}
	if reflects {
		if result := ty.Binary(in, op, y, operand(ty, x), true); result != NotImplemented {
			return result
		}
	}
	isBinary := func(t *Type) bool { return t.native == BytesType || t.native == ByteArrayType }
	isSequence := func(t *Type) bool {
		return isBinary(t) || t.native == StrType || t.native == ListType || t.native == TupleType
	}
	switch symbol := op.String() + suffix; {
	case op == syntax.Add && isBinary(tx):
		in.Raise(TypeError, "can't concat %s to %s", ty.Name, tx.Name)
	case op == syntax.Add && isSequence(tx):
		in.Raise(TypeError, `can only concatenate %s (not "%s") to %[1]s`, tx.native.Name, ty.Name)
	case op == syntax.Mult && isSequence(tx):
		in.Raise(TypeError, "can't multiply sequence by non-int of type '%s'", ty.Name)
	case op == syntax.Mult && isSequence(ty):
		in.Raise(TypeError, "can't multiply sequence by non-int of type '%s'", tx.Name)
	case symbol == "**":
		in.Raise(TypeError, "unsupported operand type(s) for ** or pow(): '%s' and '%s'", tx.Name, ty.Name)
	default:
		in.Raise(TypeError, "unsupported operand type(s) for %s: '%s' and '%s'", symbol, tx.Name, ty.Name)
	}
	return Value{}
}

// Unary returns op v, for USub, UAdd and Invert.
func (in *Interp) Unary(op syntax.Op, v Value) Value {
	t := in.TypeOf(v)
	if t.Unary != nil {
		if result := t.Unary(in, op, v); result != NotImplemented || t.IsClass() && t.Lookup(operatorMethods[op]).IsSet() {
			return result
		}
	}
	in.Raise(TypeError, "bad operand type for unary %s: '%s'", op.String(), t.Name)
	return Value{}
}

// Holds reports whether a comparison from Eq to GtE is true of two values whose order is negative, zero or positive.
func Holds(op syntax.Op, order int) bool {
	switch op {
	case syntax.Eq:
		return order == 0
	case syntax.NotEq:
		return order != 0
	case syntax.Lt:
		return order < 0
	case syntax.LtE:
		return order <= 0
	case syntax.Gt:
		return order > 0
	}
	return order >= 0
}

var mirrored = [...]syntax.Op{
	syntax.Eq: syntax.Eq, syntax.NotEq: syntax.NotEq, syntax.Lt: syntax.Gt, syntax.LtE: syntax.GtE, syntax.Gt: syntax.Lt, syntax.GtE: syntax.LtE,
}

// Compare returns x op y, for any comparison from Eq to NotIn.
func (in *Interp) Compare(op syntax.Op, x, y Value) Value {
	switch op {
	case syntax.Is, syntax.IsNot:
		return Bool(x.Is(y) == (op == syntax.Is))
	case syntax.In, syntax.NotIn:
		return Bool(in.Contains(y, x) == (op == syntax.In))
	}
	in.Enter()
	tx, ty := in.TypeOf(x), in.TypeOf(y)
	subclassFirst := ty != tx && ty.IsClass() && ty.IsSubtype(tx)
	result := NotImplemented
	if subclassFirst {
		result = in.compareAs(ty, mirrored[op], y, x)
	}
	if result == NotImplemented {
		result = in.compareAs(tx, op, x, y)
	}
	if result == NotImplemented && !subclassFirst {
		result = in.compareAs(ty, mirrored[op], y, x)
	}
	in.Leave()
	if result != NotImplemented {
		return result
	}
	if op != syntax.Eq && op != syntax.NotEq {
		in.Raise(TypeError, "'%s' not supported between instances of '%s' and '%s'", op.String(), tx.Name, ty.Name)
	}
	return Bool((x == y) == (op == syntax.Eq))
}

func (in *Interp) compareAs(t *Type, op syntax.Op, x, y Value) Value {
	if t.Compare == nil {
		return NotImplemented
	}
	y = operand(t, y)
	result := t.Compare(in, op, x, y)
	if result == NotImplemented && op == syntax.NotEq && !t.IsClass() {
		if result = t.Compare(in, syntax.Eq, x, y); result != NotImplemented {
			return Bool(!in.Truth(result))
		}
	}
	return result
}

// Equal reports whether x == y.
func (in *Interp) Equal(x, y Value) bool {
	if x.IsInt() && y.IsInt() {
		return x.bits == y.bits
	}
	if s, ok := x.Object().(*Str); ok {
		if other, ok := y.Object().(*Str); ok {
			in.Step(min(len(s.Text), len(other.Text)) >> 7)
			return s.Text == other.Text
		}
	}
	return in.Truth(in.Compare(syntax.Eq, x, y))
}

// Same reports whether x is y or x == y, which is how containers compare their items.
func (in *Interp) Same(x, y Value) bool {
	if x.ptr == y.ptr && !x.IsFloat() { // the same object, or scalars of one type
		return x.bits == y.bits
	}
	return x.IsFloat() && x.Is(y) || in.Equal(x, y)
}

// Less reports whether x < y.
func (in *Interp) Less(x, y Value) bool {
	if x.IsInt() && y.IsInt() {
		return x.Int64() < y.Int64()
	}
	if a, b, ok := exactFloats(x, y); ok {
		return a < b
	}
	return in.Truth(in.Compare(syntax.Lt, x, y))
}

// exactFloat converts a float that is not NaN, or an int that a float holds exactly.
func exactFloat(v Value) (float64, bool) {
	if v.IsFloat() {
		x := v.Float64()
		return x, !math.IsNaN(x)
	}
	return float64(v.Int64()), v.IsInt() && v.bits+1<<53 <= 1<<54
}

func exactFloats(x, y Value) (a, b float64, ok bool) {
	a, okA := exactFloat(x)
	b, okB := exactFloat(y)
	return a, b, okA && okB
}

// Truth returns bool(v). An unset Value is false.
func (in *Interp) Truth(v Value) bool {
	switch {
	case v.tag() < tagFloat:
		return v.bits != 0
	case v.IsFloat():
		return v.Float64() != 0
	case !v.IsSet():
		return false
	}
	switch t := in.TypeOf(v); {
	case t.Truth != nil:
		return t.Truth(in, v)
	case t.Len != nil:
		return t.Len(in, v) != 0
	}
	return true
}

// HashModulus is the prime modulo which numbers are hashed, as in CPython.
const HashModulus = 1<<61 - 1

// HashInt returns hash(n).
func HashInt(n int64) int64 {
	if n %= HashModulus; n != -1 {
		return n
	}
	return -2
}

// Hash returns hash(v).
func (in *Interp) Hash(v Value) int64 {
	if v.IsInt() {
		return HashInt(v.Int64())
	}
	t := in.TypeOf(v)
	if t.Hash == nil {
		return in.identityHash(v)
	}
	in.Enter()
	hash := t.Hash(in, v)
	in.Leave()
	return hash
}

// Unhashable is the Hash slot of a type whose values cannot be keys.
func Unhashable(in *Interp, v Value) int64 {
	in.Raise(TypeError, "unhashable type: '%s'", in.TypeName(v))
	return 0
}

// identityHash stays the same in a snapshot, and under edited code.
func (in *Interp) identityHash(v Value) int64 {
	switch o := v.Object().(type) {
	case *Instance:
		return in.ID(v) >> 4
	case *Type:
		return int64(hashText(o.qualname))
	case *Function:
		return int64(hashText(o.code.qualname))
	case *Builtin:
		return int64(hashText(o.Name))
	}
	return int64(hashText(v.Type().Name))
}

// ID returns a number that stands for an address. It is unique only for an [Instance].
func (in *Interp) ID(v Value) int64 {
	const base = 0x7f00_0000_0000
	o, ok := v.Object().(*Instance)
	if !ok {
		return base - in.identityHash(v)<<4
	}
	if o.id == 0 {
		o.id = in.NewID()
	}
	return base + o.id<<4
}
