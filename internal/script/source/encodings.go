//go:build !js

package source

import (
	"cmp"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
)

// encodingAliases gives the web's names for the encodings that Python names differently.
var encodingAliases = map[string]string{"cp932": "sjis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "latin-2": "latin2", "latin-9": "l9", "mac-roman": "mac"}

// decodeLegacy converts text to UTF-8. It reports false for an unknown encoding.
func decodeLegacy(name string, data []byte) ([]byte, bool) {
	encoding, err := htmlindex.Get(cmp.Or(encodingAliases[name], name))
	if name == "latin-1" || name == "latin1" || name == "iso-8859-1" { // which the web reads as Windows-1252
		encoding, err = charmap.ISO8859_1, nil
	}
	if err == nil {
		data, err = encoding.NewDecoder().Bytes(data)
	}
	return data, err == nil
}
