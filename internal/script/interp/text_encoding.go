package interp

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// textCodec is an encoding, and the name of what to do with errors.
type textCodec struct {
	encoding, errors string
}

func init() {
	StrType.Method("encode(encoding='utf-8', errors='strict')", func(in *Interp, a []Value) Value {
		return in.textCodec("encode", a[1], a[2]).encode(in, textOf(a[0]).data, bytesKind)
	})
	UnicodeEncodeError.Unsupported = "encoding end object reason start"
	UnicodeDecodeError.Unsupported = UnicodeEncodeError.Unsupported
}

// textCodec converts a function's optional arguments.
func (in *Interp) textCodec(function string, encoding, errors Value) textCodec {
	c := textCodec{"utf-8", "strict"}
	if encoding.IsSet() {
		c.encoding = in.ToText(encoding, function+"() argument 'encoding'")
	}
	if errors.IsSet() {
		c.errors = in.ToText(errors, function+"() argument 'errors'")
	}
	return c
}

// charset returns the encoding's usual name, and the first code point that it lacks.
func (c textCodec) charset(in *Interp) (name string, limit rune) {
	in.Step(4 + 2*len(c.encoding))
	switch strings.ReplaceAll(strings.ToLower(c.encoding), "_", "-") {
	case "utf-8", "utf8", "utf 8", "u8", "utf":
		return "utf-8", utf8.MaxRune + 1
	case "ascii", "us-ascii":
		return "ascii", 128
	case "latin-1", "latin1", "latin", "l1", "iso-8859-1", "iso8859-1":
		return "latin-1", 256
	}
	in.Refuse(fmt.Sprintf("the encoding %.40q", c.encoding), `Use "utf-8", "ascii" or "latin-1".`)
	return "", 0
}

func (c textCodec) refuseHandler(in *Interp) {
	in.Refuse(fmt.Sprintf("errors=%.40q", c.errors), `Use "strict", "ignore", "replace" or "backslashreplace".`)
}

func (c textCodec) encode(in *Interp, s string, kind textKind) Value {
	name, limit := c.charset(in)
	if limit > utf8.MaxRune || isASCII(s) {
		return kind.copy(in, s, 0)
	}
	in.Step(2 * len(s))
	b := in.NewTextBuilder()
	for i, r := range s {
		switch {
		case r < limit:
			b.writeByte(byte(r))
		case c.errors == "replace":
			b.writeByte('?')
		case c.errors == "backslashreplace":
			b.writeEscape(r)
		case c.errors == "xmlcharrefreplace":
			in.Step(8)
			b.Write("&#" + strconv.Itoa(int(r)) + ";")
		case c.errors == "strict":
			start := countCharacters(s[:i])
			end := start + countCharacters(s[i:]) - countCharacters(strings.TrimLeftFunc(s[i:], func(r rune) bool { return r >= limit }))
			what := fmt.Sprintf("characters in position %d-%d", start, end-1)
			if end == start+1 {
				escape := in.NewTextBuilder()
				escape.writeEscape(r)
				what = fmt.Sprintf("character '%s' in position %d", escape.String(), start)
			}
			in.Raise(UnicodeEncodeError, "'%s' codec can't encode %s: ordinal not in range(%d)", name, what, limit)
		case c.errors != "ignore":
			c.refuseHandler(in)
		}
	}
	return b.valueOf(kind)
}

func (c textCodec) decode(in *Interp, data string) Value {
	name, limit := c.charset(in)
	in.Step(len(data) / 16)
	if isASCII(data) {
		return in.copyStr(data, len(data))
	}
	in.Step(2 * len(data))
	b := in.NewTextBuilder()
	for i := 0; i < len(data); {
		r, size, reason := rune(data[i]), 1, ""
		if limit > utf8.MaxRune {
			r, size, reason = decodeUTF8(data[i:])
		} else if r >= limit {
			reason = "ordinal not in range(128)"
		}
		switch {
		case reason == "":
			b.writeRune(r)
		case c.errors == "replace":
			b.writeRune(utf8.RuneError)
		case c.errors == "backslashreplace":
			for j := range size {
				b.writeEscape(rune(data[i+j]))
			}
		case c.errors == "strict" && size == 1:
			in.Raise(UnicodeDecodeError, "'%s' codec can't decode byte 0x%02x in position %d: %s", name, data[i], i, reason)
		case c.errors == "strict":
			in.Raise(UnicodeDecodeError, "'%s' codec can't decode bytes in position %d-%d: %s", name, i, i+size-1, reason)
		case c.errors != "ignore":
			c.refuseHandler(in)
		}
		i += size
	}
	return b.Value()
}

// decodeUTF8 reads one character. If there is none, it says why, and size covers the bytes that could have begun one.
func decodeUTF8(data string) (r rune, size int, reason string) {
	r, size = utf8.DecodeRuneInString(data)
	switch {
	case r != utf8.RuneError || size > 1:
		return r, size, ""
	case utf8.FullRuneInString(data[:1]):
		return r, 1, "invalid start byte"
	}
	for size < len(data) && !utf8.FullRuneInString(data[:size+1]) {
		size++
	}
	if size == len(data) {
		return r, size, "unexpected end of data"
	}
	return r, size, "invalid continuation byte"
}
