package stdlib

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/script/interp"
)

// decoder returns the first character of data and its size. For invalid data it returns how many bytes
// are at fault, and CPython's words for why.
type decoder func(data []byte) (c rune, size int, fault string)

func decodeUTF8(data []byte) (rune, int, string) {
	c, size := utf8.DecodeRune(data)
	if c != utf8.RuneError || size > 1 {
		return c, size, ""
	}
	if utf8.FullRune(data[:1]) {
		return 0, 1, "invalid start byte"
	}
	for ; size < len(data); size++ {
		if utf8.FullRune(data[:size+1]) {
			return 0, size, "invalid continuation byte"
		}
	}
	return 0, size, "unexpected end of data"
}

func decodeASCII(data []byte) (rune, int, string) {
	if data[0] >= utf8.RuneSelf {
		return 0, 1, "ordinal not in range(128)"
	}
	return rune(data[0]), 1, ""
}

func decodeLatin1(data []byte) (rune, int, string) { return rune(data[0]), 1, "" }

// windows1252 has the characters from 0x80 to 0x9f, and a space for each byte that has none.
var windows1252 = []rune("€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ")

func decodeWindows1252(data []byte) (rune, int, string) {
	switch i := int(data[0] - 0x80); {
	case i >= len(windows1252):
		return decodeLatin1(data)
	case windows1252[i] == ' ':
		return 0, 1, "character maps to <undefined>"
	default:
		return windows1252[i], 1, ""
	}
}

// utf16Decoder takes the index of the more significant byte.
func utf16Decoder(high int) decoder {
	unit := func(data []byte) rune { return rune(data[high])<<8 | rune(data[1-high]) }
	return func(data []byte) (rune, int, string) {
		switch {
		case len(data) < 2:
			return 0, 1, "truncated data"
		case !utf16.IsSurrogate(unit(data)):
			return unit(data), 2, ""
		case unit(data) >= 0xdc00:
			return 0, 2, "illegal encoding"
		case len(data) < 4:
			return 0, len(data), "unexpected end of data"
		}
		if c := utf16.DecodeRune(unit(data), unit(data[2:])); c != utf8.RuneError {
			return c, 4, ""
		}
		return 0, 2, "illegal UTF-16 surrogate"
	}
}

// textFile is a file's content with the way to decode it.
type textFile struct {
	in             *interp.Interp
	data           []byte
	decode         decoder
	codec, handler string
	first          int // where the text begins, after any byte-order mark
}

func openText(in *interp.Interp, name, encoding, handler interp.Value) *textFile {
	f := &textFile{in: in, data: readFile(in, name), handler: in.Str(handler)}
	if f.handler != "strict" && f.handler != "ignore" && f.handler != "replace" {
		in.Refuse("errors="+in.Repr(handler), `Use "strict", "ignore" or "replace".`)
	}
	skip := func(mark string) bool {
		if bytes.HasPrefix(f.data, []byte(mark)) {
			f.first = len(mark)
		}
		return f.first > 0
	}
	spelling := strings.Map(func(c rune) rune {
		if c == '-' || c == '_' || c == ' ' {
			return -1
		}
		return c
	}, strings.ToLower(in.Str(encoding)))
	switch spelling {
	case "utf8sig":
		skip("\xef\xbb\xbf")
		fallthrough
	case "utf8", "u8", "utf", "locale":
		f.codec, f.decode = "utf-8", decodeUTF8
	case "ascii", "usascii":
		f.codec, f.decode = "ascii", decodeASCII
	case "latin1", "latin", "l1", "iso88591":
		f.codec, f.decode = "latin-1", decodeLatin1
	case "cp1252", "windows1252":
		f.codec, f.decode = "charmap", decodeWindows1252
	case "utf16", "utf16le", "utf16be":
		f.codec, f.decode = "utf-16-le", utf16Decoder(1)
		if spelling == "utf16be" || spelling == "utf16" && !skip("\xff\xfe") && skip("\xfe\xff") {
			f.codec, f.decode = "utf-16-be", utf16Decoder(0)
		}
	default:
		in.Refuse("the encoding "+in.Repr(encoding), `Save the file as UTF-8, and use encoding="utf-8".`)
	}
	return f
}

// next returns the character at a position, and the position after it. It returns -1 at the end.
func (f *textFile) next(pos int) (rune, int) {
	for pos < len(f.data) {
		f.in.Step(2)
		c, size, fault := f.decode(f.data[pos:])
		switch {
		case fault == "":
			return c, pos + size
		case f.handler == "replace":
			return utf8.RuneError, pos + size
		case f.handler == "strict":
			f.fail(pos, size, fault)
		}
		pos += size
	}
	return -1, pos
}

func (f *textFile) fail(pos, size int, fault string) {
	where := fmt.Sprintf("byte 0x%02x in position %d", f.data[pos], pos)
	if size > 1 {
		where = fmt.Sprintf("bytes in position %d-%d", pos, pos+size-1)
	}
	e := f.in.NewException(interp.UnicodeDecodeError, "'%s' codec can't decode %s: %s", f.codec, where, fault)
	e.Remedy = `Save the file as UTF-8, and open it with encoding="utf-8".`
	f.in.Throw(e)
}

// read returns at most size characters, or all if size is negative, and the position after them.
// newline is open's argument. If line is set, it stops after the end of a line.
func (f *textFile) read(pos, size int, line bool, newline interp.Value) (string, int) {
	const buffered = 8192
	ending, untranslated := newline.Text()
	if pos <= f.first {
		pos = f.first
		for ahead := pos; ahead < min(len(f.data), buffered); { // CPython decodes this much at once, and so fails early
			_, ahead = f.next(ahead)
		}
	}
	var text []byte
	for ; size != 0; size-- {
		var c rune
		c, pos = f.next(pos)
		if c < 0 {
			break
		}
		if c == '\r' && ending == "" {
			following, after := f.next(pos)
			if untranslated && following == '\n' {
				text = append(text, '\r')
				continue
			}
			if following == '\n' {
				pos = after
			}
			if !untranslated {
				c = '\n'
			}
		}
		if len(text) == cap(text) {
			f.in.Reserve(len(text), 3)
		}
		text = utf8.AppendRune(text, c)
		if line && (c == '\n' || c == '\r') && bytes.HasSuffix(text, []byte(ending)) {
			break
		}
	}
	return string(text), pos
}

func init() {
	native.Func("read_text(name, encoding, errors, newline, start, size, line, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		text, end := openText(in, a[0], a[1], a[2]).read(in.ToInt(a[4]), in.ToInt(a[5]), in.Truth(a[6]), a[3])
		return in.NewTuple(in.NewStr(text), interp.Int(end))
	})
}
