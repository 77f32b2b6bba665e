package roster

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// escapeUnprintable writes as %XX the bytes of a name that are not UTF-8, or are
// invisible or control characters, so that names that differ only in those still look different.
func escapeUnprintable(name string) string {
	var b strings.Builder
	for len(name) > 0 {
		r, size := utf8.DecodeRuneInString(name)
		if r != utf8.RuneError && unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			for _, c := range []byte(name[:size]) {
				fmt.Fprintf(&b, "%%%02X", c)
			}
		}
		name = name[size:]
	}
	return b.String()
}

var (
	notPlain = regexp.MustCompile(`[^\pL\pN_-]+`)
	// Windows keeps these names for devices.
	device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\pN|lpt\pN)$`)
)

// slug returns a file name for a bot that is safe in any shell and file system, and
// differs from every other bot's even on a file system that ignores case or Unicode normalisation.
func slug(name string) string {
	const maxLength = 32
	plain := []rune(notPlain.ReplaceAllString(norm.NFC.String(name), "_"))
	short := string(plain[:min(len(plain), maxLength)])
	if strings.ToLower(strings.ToUpper(short)) == name && !device.MatchString(name) {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s+%x", short, sum[:4])
}
