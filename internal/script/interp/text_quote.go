package interp

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const hexDigits = "0123456789abcdef"

// writeEscape adds the shortest of \xhh, \uhhhh and \Uhhhhhhhh.
func (b *TextBuilder) writeEscape(r rune) {
	prefix, digits := `\x`, 2
	if r > 0xffff {
		prefix, digits = `\U`, 8
	} else if r > 0xff {
		prefix, digits = `\u`, 4
	}
	b.in.Step(digits)
	b.Write(prefix)
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		b.writeByte(hexDigits[r>>shift&15])
	}
}

// quote returns the repr of a text.
func (in *Interp) quote(t textView) string {
	in.Step(4 + len(t.data)/2)
	mark := byte('\'')
	if strings.Contains(t.data, "'") && !strings.Contains(t.data, `"`) {
		mark = '"'
	}
	b := in.NewTextBuilder()
	if t.kind != strKind {
		b.writeByte('b')
	}
	b.writeByte(mark)
	written := 0
	for i := 0; i < len(t.data); {
		if c := t.data[i]; c >= ' ' && c <= '~' && c != '\\' && c != mark && (c != '\'' || t.kind != byteArrayKind) {
			i++
			continue
		}
		in.Step(6)
		r, size := t.first(t.data[i:])
		if i += size; size > 1 && unicode.IsPrint(r) {
			continue
		}
		b.Write(t.data[written : i-size])
		written = i
		if n := strings.IndexRune("\t\n\r\\'\"", r); n >= 0 {
			b.writeByte('\\')
			b.writeByte(`tnr\'"`[n])
		} else {
			b.writeEscape(r)
		}
	}
	b.Write(t.data[written:])
	b.writeByte(mark)
	return b.String()
}

// ASCII returns ascii(v).
func (in *Interp) ASCII(v Value) string {
	s := in.Repr(v)
	if isASCII(s) {
		return s
	}
	in.Step(len(s))
	b := in.NewTextBuilder()
	for _, r := range s {
		if r < utf8.RuneSelf {
			b.writeByte(byte(r))
		} else {
			b.writeEscape(r)
		}
	}
	return b.String()
}
