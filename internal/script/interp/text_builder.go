package interp

import (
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
	return TextBuilder{in: in, data: data, checked: smallText}
}

// grow counts n more bytes.
func (b *TextBuilder) grow(n int) {
	if size := len(b.data) + n; size > b.checked {
		b.checked = size + size/8
		b.in.Reserve(b.checked, 2) // the buffer is copied when it grows, and at the end
	}
	b.in.Alloc(n)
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

// WriteFormatted adds format(v, spec).
func (b *TextBuilder) WriteFormatted(v Value, spec string) {
	const longestNumber = 24
	s, isStr := v.Object().(*Str)
	switch {
	case spec == "" && isStr:
		b.Write(s.Text)
	case spec == "" && v.IsInt():
		b.grow(longestNumber)
		b.in.Step(3)
		b.data = strconv.AppendInt(b.data, v.Int64(), 10)
	default:
		b.Write(b.in.Format(v, spec))
	}
}

// String returns the text.
func (b *TextBuilder) String() string {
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
