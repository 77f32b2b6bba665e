package syntax

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// unescaper decodes the escape sequences of one literal.
type unescaper struct {
	dialect Dialect
	at      Pos
	bytes   bool
	out     *strings.Builder
}

func refuseNamedEscape(at Pos) {
	refuse(at, `the escape \N{...}`, `Write the character itself, or its number, as in \u2665.`)
}

// write appends what the text between a literal's quotes stands for.
func (u unescaper) write(text string, raw bool) {
	if u.bytes && u.dialect == Python && utf8.RuneCountInString(text) != len(text) {
		fail(u.at, BadString, "bytes can only contain ASCII literal characters")
	}
	for !raw {
		before, after, found := strings.Cut(text, `\`)
		if !found || after == "" { // only an f-string's text can end with a backslash
			break
		}
		u.out.WriteString(before)
		text = after[u.escape(after):]
	}
	u.out.WriteString(text)
}

// escape decodes the sequence that text, which follows a backslash, starts with. It returns its length.
func (u unescaper) escape(text string) int {
	c := text[0]
	if i := strings.IndexByte(`abfnrtv\'"`, c); i >= 0 {
		u.out.WriteByte("\a\b\f\n\r\t\v\\'\""[i])
		return 1
	}
	switch {
	case c == '\n':
		return 1
	case isDigitOf(c, 8):
		n, code := 0, 0
		for ; n < min(3, len(text)) && isDigitOf(text[n], 8); n++ {
			code = code*8 + int(text[n]-'0')
		}
		u.writeUnit(code)
		return n
	case c == 'x':
		u.writeUnit(int(u.hex(text, 2)))
		return 3
	case c == 'u' && (!u.bytes || u.dialect == Starlark):
		u.writeCodePoint(u.hex(text, 4))
		return 5
	case c == 'U' && (!u.bytes || u.dialect == Starlark):
		u.writeCodePoint(u.hex(text, 8))
		return 9
	case u.dialect == Starlark:
		r, _ := utf8.DecodeRuneInString(text)
		fail(u.at, BadString, `invalid escape sequence '\%c'`, r)
	case c == 'N' && !u.bytes && strings.HasPrefix(text, "N{"):
		refuseNamedEscape(u.at)
	case c == 'N' && !u.bytes:
		fail(u.at, BadString, `(unicode error) malformed \N character escape`)
	}
	u.out.WriteByte('\\')
	return 0
}

// hex reads the digits after the letter that text starts with.
func (u unescaper) hex(text string, digits int) uint64 {
	code, err := strconv.ParseUint(text[1:min(1+digits, len(text))], 16, 32)
	if err != nil || len(text) <= digits {
		fail(u.at, BadString, `(unicode error) truncated \%c%s escape`, text[0], strings.Repeat("X", digits))
	}
	return code
}

// writeUnit appends the value of an octal or \x escape.
func (u unescaper) writeUnit(code int) {
	switch {
	case u.dialect == Starlark && (code > 0xff || code >= utf8.RuneSelf && !u.bytes):
		fail(u.at, BadString, `non-ASCII escape sequence: write \u%04x`, code)
	case u.bytes:
		u.out.WriteByte(byte(code))
	default:
		u.out.WriteRune(rune(code))
	}
}

func (u unescaper) writeCodePoint(code uint64) {
	switch {
	case code > unicode.MaxRune, utf16.IsSurrogate(rune(code)) && u.dialect == Starlark:
		fail(u.at, BadString, "(unicode error) illegal Unicode character")
	case utf16.IsSurrogate(rune(code)):
		refuse(u.at, "a surrogate code point in a string", `Write the character itself, or its whole number, as in \U0001F600.`)
	}
	u.out.WriteRune(rune(code))
}
