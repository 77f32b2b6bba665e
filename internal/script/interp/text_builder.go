package interp

import (
	"slices"
	"strconv"
	"unicode/utf8"
)

// TextBuilder puts a text together, and counts its steps and memory as it grows. It ends with one call of
// String or Value.
type TextBuilder struct {
	in      *Interp
	data    []byte
	checked int // the size up to which there is known to be memory
}

// smallText is a size of text that is not worth checking against the limit, and whose buffer is worth keeping.
const smallText = 16 << 10

// NewTextBuilder returns an empty builder.
func (in *Interp) NewTextBuilder() TextBuilder {
	data := in.spareText[:0]
	in.spareText = nil
	return TextBuilder{in: in, data: data, checked: 256}
}

// grow counts n more bytes.
func (b *TextBuilder) grow(n int) {
	if len(b.data)+n > b.checked {
		b.check(len(b.data) + n)
	}
	b.in.allocated += int64(n)
}

// check counts the steps to fill the buffer up to a size, and some more.
func (b *TextBuilder) check(size int) {
	before := b.checked
	b.checked = size + size/8
	b.in.Reserve(b.checked, 2) // the buffer is copied when it grows, and at the end
	b.in.Step((b.checked - before) / (bytesPerStep / 2))
}

// Write adds a text.
func (b *TextBuilder) Write(s string) {
	b.grow(len(s))
	b.data = append(b.data, s...)
}

func (b *TextBuilder) writeByte(c byte) {
	b.grow(1)
	b.data = append(b.data, c)
}

func (b *TextBuilder) writeRune(r rune) {
	b.grow(utf8.RuneLen(r))
	b.data = utf8.AppendRune(b.data, r)
}

// writeRepeated adds count copies of s, which is not empty.
func (b *TextBuilder) writeRepeated(s string, count int) {
	if count <= 0 {
		return
	}
	if count > smallText {
		b.in.Reserve(count, len(s))
	}
	b.grow(count * len(s))
	start := len(b.data)
	b.data = slices.Grow(b.data, count*len(s))[:start+count*len(s)]
	fillRepeated(b.data[start:], s)
}

// WriteFormatted adds format(v, spec).
func (b *TextBuilder) WriteFormatted(v Value, spec string) {
	const longestNumber = 24
	s, isStr := v.Object().(*Str)
	switch {
	case isStr:
		b.formatStr(s, spec)
	case spec == "" && v.IsInt():
		b.grow(longestNumber)
		b.in.Step(3)
		b.data = strconv.AppendInt(b.data, v.Int64(), 10)
	case spec == "" && v.IsFloat():
		b.grow(longestNumber)
		b.in.Step(floatTextSteps)
		b.data = appendFloatRepr(b.data, v.Float64())
	case v.IsInt():
		b.formatInt(v, spec)
	case v.IsFloat():
		b.formatFloat(v, spec)
	default:
		b.Write(b.in.Format(v, spec))
	}
}

// formatted returns format(v, spec) as a str.
func (in *Interp) formatted(v Value, spec string) Value {
	if spec == "" && v.IsInt() {
		var buffer [24]byte
		digits := viewOf(in.appendInt(buffer[:0], v, 10))
		return in.copyStr(digits, len(digits))
	}
	b := in.NewTextBuilder()
	b.WriteFormatted(v, spec)
	return b.Value()
}

// formatSlot makes a Format slot of a function that writes a value for a specification that is not empty.
func formatSlot(write func(b *TextBuilder, v Value, spec string)) func(*Interp, Value, string) string {
	return func(in *Interp, v Value, spec string) string {
		if spec == "" {
			return in.Str(v)
		}
		b := in.NewTextBuilder()
		write(&b, v, spec)
		return b.String()
	}
}

// String returns the text.
func (b *TextBuilder) String() string {
	b.in.Alloc(0)
	s := string(b.data)
	b.release()
	return s
}

// Value returns the text as a str.
func (b *TextBuilder) Value() Value { return b.valueOf(strKind) }

func (b *TextBuilder) valueOf(kind textKind) Value {
	s := viewOf(b.data)
	b.in.allocated -= int64(len(s)) // the copy takes the buffer's place
	v := kind.copy(b.in, s, b.in.strLen(s))
	b.release()
	return v
}

func (b *TextBuilder) release() {
	if cap(b.data) <= smallText {
		b.in.spareText = b.data
	}
	b.data = nil
}
