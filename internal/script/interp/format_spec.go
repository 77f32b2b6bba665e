package interp

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// formatSpec is a parsed format specification. A byte is 0 if it was left out.
type formatSpec struct {
	fill             string
	align, sign      byte
	grouping         byte
	positiveZero     bool // z
	alternate        bool // #
	width, precision int  // precision is -1 if it was left out
	verb             rune
}

func isAlignment(c byte) bool { return c == '<' || c == '>' || c == '=' || c == '^' }

// parseFormatSpec parses the specification for a value whose type has the given defaults.
func (in *Interp) parseFormatSpec(spec string, v Value, align byte, verb rune) formatSpec {
	in.Step(6 + len(spec))
	f, s := formatSpec{precision: -1, verb: verb}, spec
	take := func(c byte) bool {
		found := s != "" && s[0] == c
		if found {
			s = s[1:]
		}
		return found
	}
	if _, size := utf8.DecodeRuneInString(s); len(s) > size && isAlignment(s[size]) {
		f.fill, s = s[:size], s[size:]
	}
	if s != "" && isAlignment(s[0]) {
		f.align, s = s[0], s[1:]
	}
	if s != "" && (s[0] == '+' || s[0] == '-' || s[0] == ' ') {
		f.sign, s = s[0], s[1:]
	}
	f.positiveZero = take('z')
	f.alternate = take('#')
	if f.fill == "" {
		f.fill = " "
		if take('0') {
			f.fill = "0"
			if align == '>' {
				align = '='
			}
		}
	}
	if f.align == 0 {
		f.align = align
	}
	f.width, s = in.cutFormatNumber(s)
	if take(',') {
		f.grouping = ','
	} else if take('_') {
		f.grouping = '_'
	}
	if f.grouping == ',' && take('_') || f.grouping == '_' && take(',') {
		in.Raise(ValueError, "Cannot specify both ',' and '_'.")
	}
	if take('.') {
		digits := s
		if f.precision, s = in.cutFormatNumber(s); len(s) == len(digits) {
			in.Raise(ValueError, "Format specifier missing precision")
		}
	}
	if s != "" {
		var size int
		if f.verb, size = utf8.DecodeRuneInString(s); size < len(s) {
			in.Raise(ValueError, "Invalid format specifier '%s' for object of type '%s'", spec, in.TypeName(v))
		}
	}
	if f.grouping != 0 && !strings.ContainsRune("deEfFgG%\x00", f.verb) && (f.grouping == ',' || !strings.ContainsRune("boxX", f.verb)) {
		in.Raise(ValueError, "Cannot specify '%c' with '%s'.", f.grouping, showFormatCode(f.verb))
	}
	return f
}

// cutFormatNumber reads the digits that s starts with, if any.
func (in *Interp) cutFormatNumber(s string) (n int, rest string) {
	for ; s != "" && s[0]-'0' < 10; s = s[1:] {
		digit := int(s[0] - '0')
		if n > (math.MaxInt-digit)/10 {
			in.Raise(ValueError, "Too many decimal digits in format string")
		}
		n = n*10 + digit
	}
	if r, size := utf8.DecodeRuneInString(s); size > 1 && unicode.IsDigit(r) {
		in.Refuse("digits other than 0 to 9 in a format", "Write the number with the digits 0 to 9.")
	}
	return n, s
}

func showFormatCode(code rune) string {
	if code > ' ' && code < utf8.RuneSelf {
		return string(code)
	}
	return `\x` + strconv.FormatInt(int64(code), 16)
}

func (in *Interp) raiseUnknownFormat(f *formatSpec, v Value) {
	in.Raise(ValueError, "Unknown format code '%s' for object of type '%s'", showFormatCode(f.verb), in.TypeName(v))
}

// pad writes prefix + body, which have length characters, aligned in the width.
func (f *formatSpec) pad(b *TextBuilder, prefix, body string, length int) {
	var before, between, after int
	switch room := max(f.width-length, 0); f.align {
	case '<':
		after = room
	case '^':
		before, after = room/2, room-room/2
	case '=':
		between = room
	default:
		before = room
	}
	b.writeRepeated(f.fill, before)
	b.Write(prefix)
	b.writeRepeated(f.fill, between)
	b.Write(body)
	b.writeRepeated(f.fill, after)
}

func (b *TextBuilder) formatStr(s *Str, spec string) {
	if spec == "" {
		b.Write(s.Text)
		return
	}
	in, v := b.in, Of(s)
	f := in.parseFormatSpec(spec, v, '<', 's')
	switch {
	case f.verb != 's':
		in.raiseUnknownFormat(&f, v)
	case f.sign == ' ':
		in.Raise(ValueError, "Space not allowed in string format specifier")
	case f.sign != 0:
		in.Raise(ValueError, "Sign not allowed in string format specifier")
	case f.positiveZero:
		in.Raise(ValueError, "Negative zero coercion (z) not allowed in string format specifier")
	case f.alternate:
		in.Raise(ValueError, "Alternate form (#) not allowed in string format specifier")
	case f.align == '=':
		in.Raise(ValueError, "'=' alignment not allowed in string format specifier")
	}
	f.padText(b, s.view())
}

// padText writes a text, cut to the precision and aligned.
func (f *formatSpec) padText(b *TextBuilder, t textView) {
	if f.precision >= 0 && f.precision < t.len() {
		b.in.Step(f.precision / 4)
		f.pad(b, "", t.data[:t.offset(b.in, f.precision)], f.precision)
	} else {
		f.pad(b, "", t.data, t.len())
	}
}
