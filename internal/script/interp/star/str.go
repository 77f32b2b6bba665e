package star

import (
	"hash/fnv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func textOf(v interp.Value) string { return v.Object().(*interp.Str).Text }
func dataOf(v interp.Value) string { return v.Object().(*interp.Bytes).Data }

// newPart returns a string that is part of a longer one.
func newPart(in *interp.Interp, part string) interp.Value { return in.NewStr(strings.Clone(part)) }

func init() {
	strType.Slots = sequenceSlots(interp.StrType)
	strType.Repr = func(in *interp.Interp, v interp.Value) string { return quote(in, textOf(v)) }
	concatOrRepeat := strType.Binary
	strType.Binary = func(in *interp.Interp, op syntax.Op, x, y interp.Value, reflected bool) interp.Value {
		if op == syntax.Mod && !reflected {
			return interpolate(in, textOf(x), y)
		}
		return concatOrRepeat(in, op, x, y, reflected)
	}

	bytesType.Slots = sequenceSlots(interp.BytesType)
	bytesType.Repr = func(in *interp.Interp, v interp.Value) string { return "b" + quote(in, dataOf(v)) }
	getItem := bytesType.GetItem
	bytesType.GetItem = func(in *interp.Interp, v, key interp.Value) interp.Value {
		item := getItem(in, v, key)
		if item.IsInt() {
			return in.NewBytes(string([]byte{byte(item.Int64())}))
		}
		return item
	}
	bytesType.Contains = func(in *interp.Interp, v, item interp.Value) bool {
		if item.Type() != interp.BytesType {
			toInt(in, item)
		}
		return interp.BytesType.Contains(in, v, item)
	}

	Universe.Func("str(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		switch o := a[0].Object().(type) {
		case *interp.Str:
			return a[0]
		case *interp.Bytes:
			return in.NewStr(mapRunes(in, o.Data, func(r rune) rune { return r }))
		}
		return in.NewStr(in.Str(a[0]))
	})
	Universe.Func("bytes(x, /)", newBytes)
	Universe.Func("chr(code, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return in.NewStr(chr(in, a[0])) })
	Universe.Func("ord(character, /)", ord)
	Universe.Func("hash(text, /)", hash)
}

// mapRunes replaces each code point. A byte that is not valid UTF-8 counts as U+FFFD.
func mapRunes(in *interp.Interp, text string, replace func(rune) rune) string {
	in.Reserve(len(text), utf8.RuneLen(utf8.RuneError))
	in.Step(len(text))
	return strings.Map(replace, text)
}

func newBytes(in *interp.Interp, a []interp.Value) interp.Value {
	switch o := a[0].Object().(type) {
	case *interp.Bytes:
		return a[0]
	case *interp.Str:
		return in.NewBytes(mapRunes(in, o.Text, func(r rune) rune { return r }))
	}
	var data []byte
	for item := range in.Each(a[0]) {
		n := toInt(in, item)
		if n != int(byte(n)) {
			in.Raise(interp.ValueError, "bytes must be in range(0, 256)")
		}
		in.Alloc(2)
		data = append(data, byte(n))
	}
	return in.NewBytes(string(data))
}

// chr gives U+FFFD for a surrogate.
func chr(in *interp.Interp, code interp.Value) string {
	n := toInt(in, code)
	if n < 0 || n > unicode.MaxRune {
		in.Raise(interp.ValueError, "chr() arg not in range(0x110000)")
	}
	return string(rune(n))
}

// onlyRune returns the code point of a text that has just one.
func onlyRune(text string) (rune, bool) {
	r, size := utf8.DecodeRuneInString(text)
	return r, size > 0 && size == len(text)
}

func ord(in *interp.Interp, a []interp.Value) interp.Value {
	if b, ok := a[0].Object().(*interp.Bytes); ok && len(b.Data) == 1 {
		return interp.Int(int(b.Data[0]))
	}
	text := in.ToText(a[0], "ord() argument")
	r, ok := onlyRune(text)
	if !ok {
		in.Raise(interp.TypeError, "ord() expected a character, but string of length %d found", utf8.RuneCountInString(text))
	}
	return interp.Int(int(r))
}

// hash is Java's String.hashCode over a string's code points, and FNV-1a for bytes.
func hash(in *interp.Interp, a []interp.Value) interp.Value {
	if b, ok := a[0].Object().(*interp.Bytes); ok {
		in.Step(len(b.Data) >> 2)
		h := fnv.New32a()
		_, _ = h.Write([]byte(b.Data)) // a hash takes any write
		return interp.Int64(int64(h.Sum32()))
	}
	text := in.ToText(a[0], "hash() argument")
	in.Step(len(text) >> 1)
	var h int32
	for _, r := range text {
		h = 31*h + r
	}
	return interp.Int(int(h))
}
