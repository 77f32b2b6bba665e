package interp

import (
	"bytes"
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// ByteArray is a bytearray.
type ByteArray struct{ Data []byte }

// ByteArrayType is the type bytearray.
var ByteArrayType = NewType("builtins.bytearray", nil)

// Type implements Object.
func (*ByteArray) Type() *Type { return ByteArrayType }

// State implements Object.
func (b *ByteArray) State(c *Codec) {
	data := viewOf(b.Data)
	c.String(&data)
	if c.Decoding() {
		b.Data = []byte(data)
	}
}

func byteArrayOf(v Value) *ByteArray { return v.Object().(*ByteArray) }

// replace puts a text, which may be a view of the array itself, in place of the bytes from start to end.
func (b *ByteArray) replace(in *Interp, start, end int, s string) {
	growth := len(s) - (end - start)
	if growth > 0 && len(b.Data)+growth > smallText {
		in.Reserve(len(b.Data)+growth, 2) // for the copies that growing may need
	}
	in.Alloc(max(growth, 0))
	in.Step(2 + len(s)/bytesPerStep)
	if growth != 0 {
		in.Step((len(b.Data) - end) / 64)
	}
	b.Data = slices.Replace(b.Data, start, end, []byte(s)...)
	if cap(b.Data) > 2*len(b.Data)+64 { // spare capacity is not counted
		b.Data = bytes.Clone(b.Data)
	}
}

func init() {
	t := ByteArrayType
	Register[ByteArray]("bytearray")
	Builtins.Set(t.Name, Of(t))
	t.Subclassable = true
	t.Unsupported = "__alloc__ __buffer__ __release_buffer__ __sizeof__"
	slots := textSlots()
	slots.Repr = func(in *Interp, v Value) string { return "bytearray(" + in.quote(textOf(v)) + ")" }
	slots.Hash = Unhashable
	slots.SetItem = setByteArrayItem
	slots.DelItem = func(in *Interp, v, key Value) { setByteArrayItem(in, v, key, Value{}) }
	slots.InPlace = byteArrayInPlace
	slots.Operators += " += *="
	t.special("__repr__()", func(in *Interp, self Value, a []Value) Value { // which names a subclass
		return in.NewStr(a[0].Type().Name + "(" + in.quote(textOf(self)) + ")")
	})
	t.Define(slots)
	const parameters = "(source=b'', encoding='utf-8', errors='strict')"
	t.Constructor("bytearray"+parameters, func(in *Interp, a []Value) Value { return constructBytes(in, a, byteArrayKind) })
	t.Method("__init__"+parameters, func(in *Interp, a []Value) Value {
		byteArrayOf(a[0]).Data = byteArrayOf(constructBytes(in, a[1:], byteArrayKind)).Data
		return None
	})
	defineByteArrayMethods()
}

func byteArrayInPlace(in *Interp, op syntax.Op, x, y Value) Value {
	b := byteArrayOf(x)
	if op != syntax.Add && op != syntax.Mult {
		return NotImplemented
	}
	if other, ok := textOf(x).operand(y); ok && op == syntax.Add {
		b.replace(in, len(b.Data), len(b.Data), other.data)
		return x
	}
	result := textBinary(in, op, x, y, false)
	if result == NotImplemented {
		return result
	}
	b.Data = byteArrayOf(result).Data
	return x
}

// setByteArrayItem deletes if item is unset.
func setByteArrayItem(in *Interp, v, key, item Value) {
	b := byteArrayOf(v)
	slice, isSlice := key.Object().(*Slice)
	if !isSlice {
		key = in.TryIndex(key).Or(key) // a script's __index__ runs before the length is read
		if !item.IsSet() {
			i := textOf(v).index(in, v, key)
			b.replace(in, i, i+1, "")
			return
		}
		c := in.toByte(item, "byte")
		b.Data[textOf(v).index(in, v, key)] = c
		return
	}
	var data string
	if item.IsSet() {
		if _, isStr := item.Text(); isStr || isPlainNumber(item.Unwrap()) {
			in.Raise(TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)")
		}
		data = textOf(byteArrayKind.copy(in, in.collectBytes(item, byteArrayKind), 0)).data
	}
	length := len(b.Data)
	start, step, count := slice.Indices(in, length)
	if len(b.Data) != length {
		in.Refuse("resizing a bytearray in the __index__ method of its slice", "Change the bytearray before you slice it.")
	}
	switch {
	case step == 1:
		b.replace(in, start, start+count, data)
	case data == "":
		b.deleteSpaced(in, start, step, count)
	case len(data) != count:
		in.Raise(ValueError, "attempt to assign bytes of size %d to extended slice of size %d", len(data), count)
	default:
		in.Step(count / 4)
		for i := range count {
			b.Data[start+i*step] = data[i]
		}
	}
}

func (b *ByteArray) deleteSpaced(in *Interp, start, step, count int) {
	if step < 0 {
		start, step = start+(count-1)*step, -step
	}
	in.Step(len(b.Data) / 2)
	kept := b.Data[:0]
	for i, c := range b.Data {
		if count > 0 && i == start {
			start, count = start+step, count-1
		} else {
			kept = append(kept, c)
		}
	}
	b.replace(in, len(kept), len(b.Data), "")
}

func defineByteArrayMethods() {
	change := func(signature string, run func(in *Interp, b *ByteArray, a []Value)) {
		ByteArrayType.Method(signature, func(in *Interp, a []Value) Value {
			run(in, byteArrayOf(a[0]), a[1:])
			return None
		})
	}
	change("append(item, /)", func(in *Interp, b *ByteArray, a []Value) {
		c := in.toByte(a[0], "byte")
		b.replace(in, len(b.Data), len(b.Data), string([]byte{c}))
	})
	change("extend(iterable_of_ints, /)", func(in *Interp, b *ByteArray, a []Value) {
		source := a[0]
		if !in.Iterable(source) {
			in.Raise(TypeError, "can't extend bytearray with %s", in.TypeName(source))
		}
		if _, isStr := source.Text(); isStr { // it is refused for its items, and not as a whole
			source = in.Iter(source)
		}
		data := in.collectBytes(source, byteArrayKind)
		b.replace(in, len(b.Data), len(b.Data), data)
	})
	change("insert(index, item, /)", func(in *Interp, b *ByteArray, a []Value) {
		i, c := in.ToInt(a[0]), in.toByte(a[1], "byte")
		if i < 0 {
			i += len(b.Data)
		}
		i = min(max(i, 0), len(b.Data))
		b.replace(in, i, i, string([]byte{c}))
	})
	change("remove(value, /)", func(in *Interp, b *ByteArray, a []Value) {
		c := in.toByte(a[0], "byte")
		i := in.findText(viewOf(b.Data), string([]byte{c}))
		if i < 0 {
			in.Raise(ValueError, "value not found in bytearray")
		}
		b.replace(in, i, i+1, "")
	})
	change("clear()", func(_ *Interp, b *ByteArray, _ []Value) { b.Data = nil })
	change("reverse()", func(in *Interp, b *ByteArray, _ []Value) {
		in.Step(len(b.Data) / 8)
		slices.Reverse(b.Data)
	})
	ByteArrayType.Method("copy()", func(in *Interp, a []Value) Value { return byteArrayKind.copy(in, textOf(a[0]).data, 0) })
	ByteArrayType.Method("pop(index=-1, /)", func(in *Interp, a []Value) Value {
		b, i := byteArrayOf(a[0]), in.ToInt(a[1].Or(Int(-1)))
		if len(b.Data) == 0 {
			in.Raise(IndexError, "pop from empty bytearray")
		}
		if i < 0 {
			i += len(b.Data)
		}
		if i < 0 || i >= len(b.Data) {
			in.Raise(IndexError, "pop index out of range")
		}
		c := b.Data[i]
		b.replace(in, i, i+1, "")
		return Int(int(c))
	})
}
