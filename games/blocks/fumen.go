package blocks

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

// A fumen is the format in which players share fields: a version, then numbers
// in base 64, least significant digit first. Its first page starts with the
// field as runs of equal cells, from the top left.

const (
	fumenDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	fumenCells  = ".ILOZTJSG"
)

// fumenStart finds the version. The letter tells the editor which view to open.
var fumenStart = regexp.MustCompile(`[vmdVMD](\d{3})(@|%40)`)

// fumenRows is the height of the field in each version.
var fumenRows = map[string]int{"115": 23, "110": 21}

// fumenOrLink is a text whose first word is a link or holds a fumen.
var fumenOrLink = regexp.MustCompile(`^\s*(\w+://|\S*` + fumenStart.String() + `)`)

func resemblesFumen(text string) bool {
	return fumenOrLink.MatchString(text)
}

// readFumen returns the first page's field, top row first.
func readFumen(text string) ([]string, error) {
	start := fumenStart.FindStringSubmatchIndex(text)
	if start == nil {
		return nil, errors.New(`the link holds no fumen; open it and copy the long address, which has "v115@" in it`)
	}
	version := text[start[2]:start[3]]
	rows, ok := fumenRows[version]
	if !ok {
		return nil, fmt.Errorf("the fumen has version %s; save it again as version 115", version)
	}
	digits, err := fumenData(text[start[1]:])
	if err != nil {
		return nil, err
	}
	cutShort := errors.New("the fumen is cut short; copy all of it")
	size := (rows + 1) * width // with the row of garbage that waits below the floor
	var cells []byte
	for ; len(cells) < size; digits = digits[2:] {
		if len(digits) < 2 {
			return nil, cutShort
		}
		run := digits[0] + 64*digits[1]
		// A cell is stored as 8 plus its change from the page before: here, from empty.
		cell, count := run/size-8, run%size+1
		if cell < 0 || cell >= len(fumenCells) || len(cells)+count > size {
			return nil, errors.New("the fumen's field is damaged; copy it again")
		}
		cells = append(cells, strings.Repeat(fumenCells[cell:cell+1], count)...)
	}
	if len(digits) < 3 { // every page goes on to its piece
		return nil, cutShort
	}
	field := make([]string, rows)
	for i := range field {
		field[i] = string(cells[i*width:][:width])
	}
	return field, nil
}

// fumenData returns the values of the digits, up to a link's next parameter.
func fumenData(text string) ([]int, error) {
	if end := strings.IndexAny(text, "&#"); end >= 0 {
		text = text[:end]
	}
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	var digits []int
	for _, r := range text {
		if r == '?' || unicode.IsSpace(r) { // editors break long data with "?"
			continue
		}
		digit := strings.IndexRune(fumenDigits, r)
		if digit < 0 {
			return nil, fmt.Errorf("a fumen cannot contain %q; copy it again", r)
		}
		digits = append(digits, digit)
	}
	return digits, nil
}
