package interp

import (
	"math"
	"unsafe"
)

// Value is any Python value. None, bools, floats and the ints that fit in 64 bits are held without an
// allocation. The zero Value is unset: it stands for an omitted argument, an unbound variable or the end of
// an iterator, and a script never sees it.
//
// Two Values are == if they are the same object, or the same scalar bit for bit.
type Value struct {
	// For a scalar, ptr points into scalarTags and bits is the number. Otherwise they are the two words of an Object.
	bits uint64
	ptr  unsafe.Pointer
}

// Object is a value that lives on the heap. Each implementation is a pointer to a struct that is not empty,
// and is passed to [Register] unless all of its values are [Static].
type Object interface {
	Type() *Type
	// State passes each of the object's fields to c, in a fixed order.
	State(c *Codec)
}

const (
	tagNone = iota
	tagBool
	tagInt
	tagFloat
)

var scalarTags [4]byte

type interfaceWords struct {
	table uintptr
	data  unsafe.Pointer
}

// The constants.
var (
	None           = Value{0, unsafe.Pointer(&scalarTags[tagNone])}
	False          = Bool(false)
	True           = Bool(true)
	NotImplemented = Of(notImplemented)
	Ellipsis       = Of(ellipsis)
)

// Bool returns True or False.
func Bool(b bool) Value {
	var bits uint64
	if b {
		bits = 1
	}
	return Value{bits, unsafe.Pointer(&scalarTags[tagBool])}
}

// Int returns an int.
func Int(n int) Value { return Value{uint64(n), unsafe.Pointer(&scalarTags[tagInt])} }

// Int64 returns an int.
func Int64(n int64) Value { return Value{uint64(n), unsafe.Pointer(&scalarTags[tagInt])} }

// Float returns a float.
func Float(x float64) Value { return Value{math.Float64bits(x), unsafe.Pointer(&scalarTags[tagFloat])} }

// Of returns an object as a Value.
func Of(o Object) Value {
	words := (*interfaceWords)(unsafe.Pointer(&o))
	return Value{uint64(words.table), words.data}
}

func (v Value) tag() uintptr { return uintptr(v.ptr) - uintptr(unsafe.Pointer(&scalarTags)) }

// Object returns the object, for use in a type switch. It returns nil for a scalar or an unset Value.
func (v Value) Object() Object {
	if v.tag() <= tagFloat {
		return nil
	}
	words := interfaceWords{uintptr(v.bits), v.ptr}
	return *(*Object)(unsafe.Pointer(&words))
}

// IsSet reports whether v is not the zero Value.
func (v Value) IsSet() bool { return v.ptr != nil }

// Given reports whether v is neither unset nor None.
func (v Value) Given() bool { return v.ptr != nil && !v.IsNone() }

// Or returns v, or fallback if v is unset.
func (v Value) Or(fallback Value) Value {
	if v.ptr == nil {
		return fallback
	}
	return v
}

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.ptr == unsafe.Pointer(&scalarTags[tagNone]) }

// IsBool reports whether v is True or False.
func (v Value) IsBool() bool { return v.ptr == unsafe.Pointer(&scalarTags[tagBool]) }

// IsInt reports whether v is an int that fits in 64 bits. It is false for a bool, a [BigInt] and a subclass.
func (v Value) IsInt() bool { return v.ptr == unsafe.Pointer(&scalarTags[tagInt]) }

// IsFloat reports whether v is a float. It is false for a subclass.
func (v Value) IsFloat() bool { return v.ptr == unsafe.Pointer(&scalarTags[tagFloat]) }

// Int64 returns the number in a Value for which IsInt or IsBool is true.
func (v Value) Int64() int64 { return int64(v.bits) }

// Float64 returns the number in a Value for which IsFloat is true.
func (v Value) Float64() float64 { return math.Float64frombits(v.bits) }

// Text returns the text of a str, or of an instance of a subclass of str.
func (v Value) Text() (text string, ok bool) {
	if s, ok := v.Unwrap().Object().(*Str); ok {
		return s.Text, true
	}
	return "", false
}

// Unwrap returns the built-in value inside an instance of a subclass of int, str, list or the like.
// It returns any other value as it is.
func (v Value) Unwrap() Value {
	if o, ok := v.Object().(*Instance); ok && o.Base.IsSet() && !o.shape.typ.native.HasFields {
		return o.Base
	}
	return v
}

// Type returns the type of v, whatever the dialect.
func (v Value) Type() *Type {
	switch v.tag() {
	case tagNone:
		return NoneType
	case tagBool:
		return BoolType
	case tagInt:
		return IntType
	case tagFloat:
		return FloatType
	}
	return v.Object().Type()
}

// Is implements the operator is. Equal strs, bytes and ints are always identical, so that the answer
// does not depend on what the compiler shares.
func (v Value) Is(other Value) bool {
	if v == other {
		return true
	}
	switch x := v.Object().(type) {
	case *Str:
		y, ok := other.Object().(*Str)
		return ok && x.Text == y.Text
	case *Bytes:
		y, ok := other.Object().(*Bytes)
		return ok && x.Data == y.Data
	case *BigInt:
		y, ok := other.Object().(*BigInt)
		return ok && x.Cmp(&y.Int) == 0
	case *globalsView:
		y, ok := other.Object().(*globalsView)
		return ok && x.module == y.module
	case *Tuple:
		y, ok := other.Object().(*Tuple)
		return ok && len(x.Items)+len(y.Items) == 0
	}
	return v.IsFloat() && other.IsFloat() && math.IsNaN(v.Float64()) && math.IsNaN(other.Float64()) // a NaN's bits depend on the processor
}
