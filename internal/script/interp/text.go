package interp

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
	"unsafe"
)

type textKind uint8

const (
	strKind textKind = iota
	bytesKind
	byteArrayKind
)

// textView is the content of a str, bytes or bytearray, which share most of their methods. A bytearray's data
// can change, so whatever outlives the operation must be a copy.
//
// It is no larger than four words, which the compiler keeps in registers.
type textView struct {
	data   string
	length int32
	kind   textKind
	str    *Str // if it has one
}

func (t textView) len() int { return int(t.length) }

func (s *Str) view() textView { return textView{s.Text, int32(s.Len), strKind, s} }

var textTypes = [...]*Type{strKind: StrType, bytesKind: BytesType, byteArrayKind: ByteArrayType}

// defineTextMethod defines a method of str, bytes and bytearray.
func defineTextMethod(signature string, run BuiltinFunc) {
	for _, t := range textTypes {
		t.Method(signature, run)
	}
}

func asText(v Value) (textView, bool) {
	switch o := v.Object().(type) {
	case *Str:
		return o.view(), true
	case *Bytes:
		return textView{o.Data, int32(len(o.Data)), bytesKind, nil}, true
	case *ByteArray:
		return textView{viewOf(o.Data), int32(len(o.Data)), byteArrayKind, nil}, true
	}
	return textView{}, false
}

func textOf(v Value) textView {
	t, _ := asText(v)
	return t
}

func (in *Interp) strText(s string) textView { return textView{data: s, length: int32(in.strLen(s))} }

// viewOf returns bytes as a string without copying them.
func viewOf(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// narrow reports whether each item is one byte. Only ASCII bytes are then letters, digits or spaces.
func (t textView) narrow() bool { return t.len() == len(t.data) }

// first returns the first item of a part of the text that is not empty, and its size.
func (t textView) first(part string) (item rune, size int) {
	if t.narrow() || part[0] < utf8.RuneSelf {
		return rune(part[0]), 1
	}
	return utf8.DecodeRuneInString(part)
}

// last is like first.
func (t textView) last(part string) (item rune, size int) {
	if t.narrow() {
		return rune(part[len(part)-1]), 1
	}
	return utf8.DecodeLastRuneInString(part)
}

// lengthOf returns the number of items in a part of the text.
func (t textView) lengthOf(part string) int {
	if t.narrow() {
		return len(part)
	}
	return countCharacters(part)
}

func (in *Interp) strLen(s string) int {
	if in.dialect.ByteStrings {
		return len(s)
	}
	return countCharacters(s)
}

const highBits = 0x8080808080808080

// countCharacters is a quicker utf8.RuneCountInString, for valid UTF-8.
func countCharacters(s string) int {
	n := len(s)
	for ; len(s) >= 8; s = s[8:] {
		word := binary.LittleEndian.Uint64([]byte(s[:8]))
		n -= bits.OnesCount64(word &^ (word << 1) & highBits)
	}
	for i := range len(s) {
		if !utf8.RuneStart(s[i]) {
			n--
		}
	}
	return n
}

func isASCII(s string) bool {
	var all uint64
	for ; len(s) >= 8; s = s[8:] {
		all |= binary.LittleEndian.Uint64([]byte(s[:8]))
	}
	for i := range len(s) {
		all |= uint64(s[i])
	}
	return all&highBits == 0
}

// offsetStride is how many characters lie between the entries of Str.offsets.
const offsetStride = 32

// offset returns where an item starts in the data, for an index from 0 to the length.
func (t textView) offset(in *Interp, index int) int {
	switch {
	case t.narrow() || index == 0:
		return index
	case index == t.len():
		return len(t.data)
	}
	in.Step(12)
	if t.str == nil || index < offsetStride {
		return skipCharacters(t.data, 0, index)
	}
	return skipCharacters(t.data, t.str.strideOffset(index/offsetStride), index%offsetStride)
}

// strideOffset returns the offset of character n * offsetStride, which must exist, for n from 1. The work of
// extending the table is in proportion to that of making the str, so it is not counted.
func (s *Str) strideOffset(n int) int {
	if s.offsets == nil {
		s.offsets = new([]uint32)
	}
	for len(*s.offsets) < n {
		from := 0
		if known := *s.offsets; len(known) > 0 {
			from = int(known[len(known)-1])
		}
		*s.offsets = append(*s.offsets, uint32(skipCharacters(s.Text, from, offsetStride)))
	}
	return int((*s.offsets)[n-1])
}

func skipCharacters(s string, offset, count int) int {
	const sizes = "\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x02\x02\x03\x04" // by the first four bits
	for range count {
		offset += int(sizes[s[offset]>>4])
	}
	return offset
}

// allocStr counts and returns a str, and its bytes for the caller to fill.
func (in *Interp) allocStr(size, length int) (s *Str, data []byte) {
	const header, longestInline = int(unsafe.Sizeof(Str{})), 208
	in.Alloc(ObjectSize + size)
	if size > 0 && size <= longestInline && (length == size || length <= offsetStride) {
		// Such a str never has offsets, and so points only into its own block, which the collector need not scan.
		var block unsafe.Pointer
		switch words := (header + size + 7) / 8; {
		case words <= 6:
			block = unsafe.Pointer(new([6]uint64))
		case words <= 8:
			block = unsafe.Pointer(new([8]uint64))
		default:
			block = unsafe.Pointer(unsafe.SliceData(make([]uint64, words)))
		}
		s, data = (*Str)(block), unsafe.Slice((*byte)(unsafe.Add(block, header)), size)
	} else {
		s, data = new(Str), make([]byte, size)
	}
	s.Text, s.Len = viewOf(data), length
	return s, data
}

// copyStr counts and returns a str that holds a copy of a text.
func (in *Interp) copyStr(s string, length int) Value {
	switch {
	case s == "":
		return Of(emptyStr)
	case len(s) == 1 && s[0] < utf8.RuneSelf:
		return Of(&asciiStrs[s[0]])
	}
	str, data := in.allocStr(len(s), length)
	copy(data, s)
	return Of(str)
}

// alloc counts and returns a value of this kind, and its bytes for the caller to fill.
func (k textKind) alloc(in *Interp, size, length int) (Value, []byte) {
	if k == strKind {
		s, data := in.allocStr(size, length)
		return Of(s), data
	}
	in.Alloc(ObjectSize + size)
	data := make([]byte, size)
	if k == bytesKind {
		return Of(&Bytes{viewOf(data)}), data
	}
	return Of(&ByteArray{data}), data
}

// copy counts and returns a value of this kind that holds a copy of a text.
func (k textKind) copy(in *Interp, s string, length int) Value {
	if k == strKind {
		return in.copyStr(s, length)
	}
	v, data := k.alloc(in, len(s), length)
	copy(data, s)
	return v
}

// part returns a part of the text, or all of it, as a value of the same kind.
func (t textView) part(in *Interp, part string) Value {
	if t.str != nil && len(part) == len(t.data) {
		return Of(t.str)
	}
	if t.str != nil && t.narrow() {
		return in.copyStr(part, len(part))
	}
	return t.kind.copy(in, part, t.lengthOf(part))
}

// operand returns a value's text, if it is of a kind that goes with this one.
func (t textView) operand(v Value) (textView, bool) {
	if s, ok := v.Object().(*Str); ok {
		return s.view(), t.kind == strKind
	}
	other, ok := asText(v.Unwrap())
	return other, ok && (other.kind == strKind) == (t.kind == strKind)
}

// argument is operand for an argument. complaint is the error for a str's method, with %s for the type.
func (t textView) argument(in *Interp, v Value, complaint string) textView {
	other, ok := t.operand(v)
	if !ok {
		if t.kind != strKind {
			complaint = "a bytes-like object is required, not '%s'"
		}
		name := in.TypeName(v)
		if v.IsNone() && strings.Contains(complaint, "argument") {
			name = "None"
		}
		in.raiseAbout(v, TypeError, "%s", strings.Replace(complaint, "%s", name, 1))
	}
	return other
}

// fillRepeated fills data with copies of s, which is not empty.
func fillRepeated(data []byte, s string) {
	if len(s) == 1 && len(data) <= 32 { // quicker than calls
		for i := range data {
			data[i] = s[0]
		}
		return
	}
	for n := copy(data, s); n < len(data); {
		n += copy(data[n:], data[:n])
	}
}
