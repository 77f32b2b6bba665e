package contest

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/playfield/playfield/internal/textfmt"
)

// legible spells as %XX the bytes of a name that are not UTF-8, or that would be
// invisible or steer a terminal. Names that differ stay apart.
func legible(name string) string {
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
// is no other bot's even where case or the form of an accent is ignored.
func slug(name string) string {
	const longest = 32
	plain := []rune(notPlain.ReplaceAllString(norm.NFC.String(name), "_"))
	short := string(plain[:min(len(plain), longest)])
	if strings.ToLower(strings.ToUpper(short)) == name && !device.MatchString(name) {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s+%x", short, sum[:4])
}

// gist returns the one line of a forfeit's reason that says most.
func gist(reason string) string {
	lines := strings.Split(strings.TrimSpace(reason), "\n")
	line := lines[len(lines)-1]
	if first, exited := strings.CutSuffix(lines[0], " after printing:"); exited {
		line = first
	}
	return textfmt.Cut(line, 200)
}
