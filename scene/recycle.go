package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// scratch is the memory of a recycled frame's texts and cells.
type scratch struct {
	text  []byte
	cells []Tile
}

// Recycle is like [Frame.Reset], but from then on the frame also reuses the memory that
// [Frame.Sprintf] and [Frame.Cells] return. Their results are then valid only until the next
// Recycle, so a host that calls it must keep nothing of an earlier picture.
func (f *Frame) Recycle() {
	s := f.scratch
	if s == nil {
		s = new(scratch)
	}
	f.Reset()
	s.text, s.cells, f.scratch = s.text[:0], s.cells[:0], s
}

// Cells returns n blank tiles for an object of this frame. In a recycled frame it does not allocate.
func (f *Frame) Cells(n int) []Tile {
	s := f.scratch
	if s == nil {
		return make([]Tile, n)
	}
	start := len(s.cells)
	s.cells = slices.Grow(s.cells, n)[:start+n]
	clear(s.cells[start:])
	return slices.Clip(s.cells[start:])
}

// Sprintf is [fmt.Sprintf] for the text of an object of this frame. In a recycled frame it does
// not allocate, provided that each verb is %d or is zero-padded, like %02d.
func (f *Frame) Sprintf(format string, numbers ...int) string {
	if s := f.scratch; s != nil {
		if all, ok := appendNumbers(s.text, format, numbers); ok {
			text := all[len(s.text):]
			s.text = all
			return unsafe.String(unsafe.SliceData(text), len(text))
		}
	}
	args := make([]any, len(numbers))
	for i, n := range numbers {
		args[i] = n
	}
	return fmt.Sprintf(strings.Clone(format), args...) // the copy lets a caller build a format on its stack
}

// appendNumbers reports false for what it leaves to package fmt.
func appendNumbers(text []byte, format string, numbers []int) ([]byte, bool) {
	for _, n := range numbers {
		before, verb, _ := strings.Cut(format, "%")
		text = append(text, before...)
		width := 0
		if len(verb) > 2 && verb[0] == '0' && verb[1] >= '1' && verb[1] <= '9' {
			width, verb = int(verb[1]-'0'), verb[2:]
		}
		var ok bool
		if format, ok = strings.CutPrefix(verb, "d"); !ok {
			return nil, false
		}
		digits := strconv.AppendInt(make([]byte, 0, 20), int64(n), 10)
		zeros := "000000000"[:max(width-len(digits), 0)]
		if n < 0 {
			text, digits = append(text, '-'), digits[1:]
		}
		text = append(append(text, zeros...), digits...)
	}
	return append(text, format...), !strings.Contains(format, "%")
}
