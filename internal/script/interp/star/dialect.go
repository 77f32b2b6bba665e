// Package star is Starlark as a dialect of package interp. It gives the results that go.starlark.net gives, and
// fails where that fails, though often with Python's message. It holds only the differences: a slot, method or
// function that means the same in both languages is Python's.
package star

import (
	"iter"
	"math"
	"math/big"
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
)

// Dialect is the value of Options.Dialect for Starlark.
var Dialect = &interp.Dialect{ByteStrings: true, LocksInLoops: true, UniqueKeys: true, InsertionOrderedSets: true, HidesSpecialNames: true}

// The variants of Python's types. Their slots are assigned rather than defined, so they have no special methods.
var (
	boolType  = variant(interp.BoolType, "bool")
	intType   = variant(interp.IntType, "int")
	floatType = variant(interp.FloatType, "float")
	strType   = variant(interp.StrType, "string")
	bytesType = variant(interp.BytesType, "bytes")
	tupleType = variant(interp.TupleType, "tuple")
	listType  = variant(interp.ListType, "list")
	rangeType = variant(interp.RangeType, "range")
	dictType  = variant(interp.DictType, "dict")
	setType   = variant(interp.SetType, "set")
)

func variant(native *interp.Type, name string) *interp.Type {
	t := interp.NewType("starlark."+name, nil)
	Dialect.Substitute(native, t)
	return t
}

// Runs reports whether an interpreter's dialect is Starlark.
func Runs(in *interp.Interp) bool { return in.TypeOf(interp.True) == boolType }

// borrow gives a variant those of its native type's methods that are named, with spaces between.
func borrow(variant, native *interp.Type, names string) {
	for name := range strings.FieldsSeq(names) {
		variant.SetConstant(name, native.Lookup(name))
	}
}

// callPython calls a function or an unbound method, without the omitted arguments at the end.
func callPython(in *interp.Interp, function interp.Value, args []interp.Value) interp.Value {
	for len(args) > 0 && !args[len(args)-1].IsSet() {
		args = args[:len(args)-1]
	}
	return in.Call(function, args...)
}

// Each is [interp.Interp.Each], but keeps a list, dict or set from changing meanwhile, as a for loop does.
func Each(in *interp.Interp, iterable interp.Value) iter.Seq[interp.Value] {
	return func(yield func(interp.Value) bool) {
		defer hold(iterable)()
		in.Each(iterable)(yield)
	}
}

// hold keeps a container from changing until release is called.
func hold(container interp.Value) (release func()) {
	lock := LockOf(container)
	if lock == nil || *lock == interp.Frozen {
		return func() {}
	}
	*lock++
	return func() { *lock-- }
}

// AsFloat converts an int or a float, and reports false for other values, including bools. An int that is too
// large gives an infinity.
func AsFloat(v interp.Value) (float64, bool) {
	switch {
	case v.IsFloat():
		return v.Float64(), true
	case v.IsInt():
		return float64(v.Int64()), true
	}
	n, ok := v.Object().(*interp.BigInt)
	if !ok {
		return 0, false
	}
	if n.BitLen() > 1024 {
		return math.Inf(n.Sign()), true
	}
	x, _ := new(big.Float).SetInt(&n.Int).Float64()
	return x, true
}

func isInteger(v interp.Value) bool { return v.Type() == interp.IntType }

func isNumber(v interp.Value) bool { return v.IsFloat() || isInteger(v) }

// toInt converts an argument that must be an int of 64 bits.
func toInt(in *interp.Interp, v interp.Value) int {
	if !isInteger(v) {
		in.Raise(interp.TypeError, "'%s' object cannot be interpreted as an integer", in.TypeName(v))
	}
	return in.ToInt(v)
}

// toInt32 converts an index or a count, which must be an int of 32 bits.
func toInt32(in *interp.Interp, v interp.Value) int {
	n := toInt(in, v)
	if n != int(int32(n)) {
		in.Raise(interp.OverflowError, "%d is out of range for an index or a count", n)
	}
	return n
}

// toBool converts an optional argument that must be True or False.
func toBool(in *interp.Interp, v interp.Value, name string) bool {
	if v.IsSet() && !v.IsBool() {
		in.Raise(interp.TypeError, "%s must be True or False, not %s", name, in.TypeName(v))
	}
	return v == interp.True
}
