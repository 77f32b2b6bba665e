//go:build !js

package source

import (
	"cmp"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
)

// encodingAliases gives the web's names for the encodings that Python names differently.
var encodingAliases = map[string]string{"cp932": "sjis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "latin-2": "latin2", "latin-9": "l9", "mac-roman": "mac"}

// legacyEncoding returns nil for an unknown name.
func legacyEncoding(name string) encoding.Encoding {
	if name == "latin-1" || name == "latin1" || name == "iso-8859-1" { // which the web reads as Windows-1252
		return charmap.ISO8859_1
	}
	found, _ := htmlindex.Get(cmp.Or(encodingAliases[name], name))
	return found
}

// decodeLegacy converts text to UTF-8. It reports false for an unknown encoding.
func decodeLegacy(name string, data []byte) ([]byte, bool) {
	legacy := legacyEncoding(name)
	if legacy == nil {
		return data, false
	}
	data, err := legacy.NewDecoder().Bytes(data)
	return data, err == nil
}

// DeclaredEncoding returns the encoding that a Python file's "coding" comment names. It
// returns nil for UTF-8, for an unknown name, and for any other file.
func DeclaredEncoding(name string, data []byte) encoding.Encoding {
	if !IsPython(name) {
		return nil
	}
	return legacyEncoding(legacyCoding(data))
}
