package folder

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/playfield/playfield/internal/script/source"
)

// encodingOf returns the encoding that a file's byte-order mark or "coding" comment gives it.
func encodingOf(name string, data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	if declared := source.DeclaredEncoding(name, data); declared != nil {
		return declared
	}
	return unicode.UTF8
}

var plainLineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode returns a script, a map or a data file as text, unless that would lose something.
func decode(name string, data []byte) content {
	if !slices.Contains([]source.Kind{source.Script, source.Map, source.Data}, source.KindOf(name)) {
		return content{Data: data}
	}
	format := encodingOf(name, data)
	text, _ := format.NewDecoder().String(string(data)) // the way back shows any failure
	back, err := format.NewEncoder().String(text)
	if err != nil || back != string(data) || strings.Contains(text, "\x00") {
		return content{Data: data}
	}
	return content{Text: new(plainLineEnds.Replace(text))}
}

// encode returns the bytes that replace old. Text keeps old's byte-order mark and its most
// common line end. Without a mark, a script is in the encoding that it declares, or UTF-8.
func encode(name string, c content, old []byte) ([]byte, error) {
	if c.Text == nil {
		return c.Data, nil
	}
	format := encodingOf(name, old)
	oldText, _ := format.NewDecoder().String(string(old)) // only its line ends matter
	if mark, _ := format.NewEncoder().String("\n"); len(mark) == 1 {
		format = encodingOf(name, []byte(*c.Text))
	}
	data, err := format.NewEncoder().String(strings.ReplaceAll(plainLineEnds.Replace(*c.Text), "\n", lineEnd(oldText)))
	if err != nil {
		return nil, errEncoding
	}
	return []byte(data), nil
}

func lineEnd(text string) string {
	crlf := strings.Count(text, "\r\n")
	lf, cr := strings.Count(text, "\n")-crlf, strings.Count(text, "\r")-crlf
	switch max(lf, crlf, cr) {
	case lf:
		return "\n"
	case crlf:
		return "\r\n"
	default:
		return "\r"
	}
}
