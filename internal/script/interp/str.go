package interp

import (
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// textSlots returns the slots that str, bytes and bytearray share.
func textSlots() Slots {
	return Slots{
		Repr:      func(in *Interp, v Value) string { return in.quote(textOf(v)) },
		Hash:      textHash,
		Compare:   textCompare,
		Binary:    textBinary,
		Operators: "+ * %",
		Len:       func(_ *Interp, v Value) int { return textOf(v).len() },
		GetItem:   textGetItem,
		Contains:  textContains,
		Iter:      newTextIterator,
	}
}

func init() {
	// The method that Define would make unwraps its operand, which would lose a subclass's __str__.
	defineTextMethod("__mod__(value, /)", func(in *Interp, a []Value) Value { return in.formatPercent(textOf(a[0]), a[1]) })
	slots := textSlots()
	slots.Str = func(_ *Interp, v Value) string { return textOf(v).data }
	slots.Format = formatSlot(func(b *TextBuilder, v Value, spec string) { b.formatStr(v.Object().(*Str), spec) })
	StrType.Define(slots)
	StrType.Constructor("str(object='', encoding='utf-8', errors='strict')", constructStr)
	StrType.Unsupported = "__getnewargs__ __sizeof__"

	Register[textIterator]("str_iterator")
	for _, t := range textIteratorTypes {
		t.Define(Slots{Next: func(in *Interp, v Value) Value { return v.Object().(*textIterator).next(in) }})
	}
}

func constructStr(in *Interp, a []Value) Value {
	switch v := a[0].Or(Of(emptyStr)); {
	case a[0].IsSet() && (a[1].IsSet() || a[2].IsSet()):
		codec := in.textCodec("str", a[1], a[2])
		t, ok := asText(v.Unwrap())
		if !ok {
			in.Raise(TypeError, "decoding to str: need a bytes-like object, %s found", in.TypeName(v))
		}
		if t.kind == strKind {
			in.Raise(TypeError, "decoding str is not supported")
		}
		return codec.decode(in, t.data)
	case v.IsInt() || v.IsFloat():
		return in.formatted(v, "")
	case v.Type() == StrType:
		return v
	default:
		return in.NewStr(in.Str(v))
	}
}

// hashSteps is what it costs to hash a text. A str's hash may be known, but counts do not depend on that.
func hashSteps(s string) int { return len(s) / 4 }

func textHash(in *Interp, v Value) int64 {
	t := textOf(v)
	in.Step(hashSteps(t.data))
	if t.str != nil {
		return int64(t.str.Hash())
	}
	return int64(hashText(t.data))
}

func textCompare(in *Interp, op syntax.Op, x, y Value) Value {
	a := textOf(x)
	b, ok := a.operand(y)
	if !ok {
		return NotImplemented
	}
	in.Step(min(len(a.data), len(b.data)) / 64)
	return Bool(Holds(op, strings.Compare(a.data, b.data)))
}

func textBinary(in *Interp, op syntax.Op, x, y Value, reflected bool) Value {
	t := textOf(x)
	switch {
	case op == syntax.Mult:
		if count := in.TryIndex(y); count.IsSet() {
			return t.repeat(in, in.sizeOf(count, OverflowError))
		}
	case reflected:
	case op == syntax.Mod:
		return in.formatPercent(t, y)
	case op == syntax.Add:
		other, ok := t.operand(y)
		if !ok {
			break
		}
		if t.kind == strKind {
			return in.concatStrs(t.str, other.str)
		}
		result, data := t.kind.alloc(in, t.len()+other.len(), 0)
		copy(data[copy(data, t.data):], other.data)
		return result
	}
	return NotImplemented
}

// sizeOf converts a plain int, and raises an exception of a given type if it is too large.
func (in *Interp) sizeOf(n Value, overflow *Type) int {
	if !n.IsInt() {
		in.Raise(overflow, "cannot fit 'int' into an index-sized integer")
	}
	return int(n.Int64())
}

func (t textView) repeat(in *Interp, count int) Value {
	switch {
	case count <= 0 || t.len() == 0:
		return t.part(in, "")
	case count > math.MaxInt/t.len() && t.kind == strKind:
		in.Raise(OverflowError, "repeated string is too long")
	}
	in.Reserve(count, len(t.data))
	result, data := t.kind.alloc(in, count*len(t.data), count*t.len())
	fillRepeated(data, t.data)
	return result
}

// concatStrs returns a + b. A long result has room to grow, so that a loop of s += piece takes linear time.
func (in *Interp) concatStrs(a, b *Str) Value {
	const leastGrowing = 256
	size, length := len(a.Text)+len(b.Text), a.Len+b.Len
	switch {
	case b.Len == 0:
		return Of(a)
	case a.Len == 0:
		return Of(b)
	case size < leastGrowing || len(b.Text) > len(a.Text):
		s, data := in.allocStr(size, length)
		copy(data[copy(data, a.Text):], b.Text)
		return Of(s)
	}
	if a.growing { // the copies that are still needed take a time in proportion to what was added
		in.steps += int64(len(a.Text) / bytesPerStep)
		in.Step(len(b.Text) / 4)
	}
	in.Alloc(ObjectSize + size)
	s := &Str{Len: length, growing: true, roomy: true}
	var data []byte
	if a.growing && a.roomy && size <= roomFor(len(a.Text)) {
		data = unsafe.Slice(unsafe.StringData(a.Text), size)
	} else {
		data = make([]byte, size, roomFor(size))
		copy(data, a.Text)
	}
	copy(data[len(a.Text):], b.Text)
	s.Text = viewOf(data)
	if a.growing {
		if a.offsets == nil && length != size {
			a.offsets = new([]uint32)
		}
		s.offsets, a.growing = a.offsets, false
	}
	return Of(s)
}

// roomFor rounds a size up by at most an eighth.
func roomFor(size int) int {
	mask := 1<<(bits.Len(uint(size))-4) - 1
	return (size + mask) &^ mask
}

func textGetItem(in *Interp, v, key Value) Value {
	t := textOf(v)
	if !key.IsInt() {
		if slice, ok := key.Object().(*Slice); ok {
			start, step, count := slice.Indices(in, t.len())
			return t.slice(in, start, step, count)
		}
	}
	i := t.index(in, v, key)
	if t.kind != strKind {
		return Int(int(t.data[i]))
	}
	return t.character(in, i)
}

// character returns an item of a str, for an index that is in range.
func (t textView) character(in *Interp, i int) Value {
	rest := t.data[t.offset(in, i):]
	_, size := t.first(rest)
	return in.copyStr(rest[:size], 1)
}

// index returns the position that a key stands for in v, whose text this is.
func (t textView) index(in *Interp, v, key Value) int {
	if !key.IsInt() {
		n := in.TryIndex(key)
		if !n.IsSet() {
			in.raiseAbout(v, TypeError, [...]string{
				strKind:       "string indices must be integers, not '%s'",
				bytesKind:     "byte indices must be integers or slices, not %s",
				byteArrayKind: "bytearray indices must be integers or slices, not %s",
			}[t.kind], in.TypeName(key))
		}
		key = Int(in.sizeOf(n, IndexError))
	}
	i := int(key.Int64())
	if i < 0 {
		i += t.len()
	}
	if i < 0 || i >= t.len() {
		in.raiseAbout(v, IndexError, "%sindex out of range", [...]string{strKind: "string ", byteArrayKind: "bytearray "}[t.kind])
	}
	return i
}

func (t textView) slice(in *Interp, start, step, count int) Value {
	switch {
	case count == 0:
		return t.part(in, "")
	case step == 1 && count == t.len():
		return t.part(in, t.data)
	case step == 1:
		return t.kind.copy(in, t.data[t.offset(in, start):t.offset(in, start+count)], count)
	case t.narrow():
		in.Step(count / 4)
		result, data := t.kind.alloc(in, count, count)
		for i := range data {
			data[i] = t.data[start+i*step]
		}
		return result
	}
	b := in.NewTextBuilder()
	for i := range count {
		r, _ := t.first(t.data[t.offset(in, start+i*step):])
		b.writeRune(r)
	}
	return b.Value()
}

// textIterator goes through a str, bytes or bytearray.
type textIterator struct {
	source Value
	offset int // in bytes; it is past any end once the iterator has ended
}

var textIteratorTypes = [...]*Type{
	strKind:       NewType("builtins.str_iterator", nil),
	bytesKind:     NewType("builtins.bytes_iterator", nil),
	byteArrayKind: NewType("builtins.bytearray_iterator", nil),
	asciiIterator: NewType("builtins.str_ascii_iterator", nil),
}

const asciiIterator = byteArrayKind + 1

func newTextIterator(in *Interp, v Value) Value {
	in.Alloc(ObjectSize)
	return Of(&textIterator{source: v})
}

func (it *textIterator) Type() *Type {
	t := textOf(it.source)
	if t.kind == strKind && t.narrow() {
		return textIteratorTypes[asciiIterator]
	}
	return textIteratorTypes[t.kind]
}

func (it *textIterator) State(c *Codec) {
	c.Value(&it.source)
	c.Int(&it.offset)
	c.Check(it.offset >= 0)
}

func (it *textIterator) next(in *Interp) Value {
	if s, ok := it.source.Object().(*Str); ok && it.offset < len(s.Text) && s.Text[it.offset] < utf8.RuneSelf {
		it.offset++
		return Of(&asciiStrs[s.Text[it.offset-1]])
	}
	t := textOf(it.source)
	if it.offset >= len(t.data) {
		it.offset = math.MaxInt32
		return Value{}
	}
	rest := t.data[it.offset:]
	item, size := t.first(rest)
	it.offset += size
	if t.kind != strKind {
		return Int(int(item))
	}
	return in.copyStr(rest[:size], 1)
}
