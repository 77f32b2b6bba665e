// Package pixelfont is Playfield's own typeface. It is drawn as bitmaps and
// turned into TrueType at run time, so the browser and the rasteriser use the
// same outlines and no built file is kept.
package pixelfont

import (
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"
	"sync"
	"unicode/utf16"
)

// Sizes in font units.
const (
	dot      = 128
	em       = 8 * dot
	ascent   = 8 * dot
	descent  = 2 * dot
	yMax     = (7 + headroom) * dot
	maxWidth = 9 * dot
)

// Regular returns the regular face as a TrueType file.
var Regular = sync.OnceValue(func() []byte { return build("Regular", 0) })

// Bold returns the bold face, whose upright strokes are two dots wide.
var Bold = sync.OnceValue(func() []byte { return build("Bold", 1) })

// fontTable is a TrueType table under construction, in 16-bit big-endian units.
type fontTable []byte

func (w fontTable) add(values ...int) fontTable {
	for _, v := range values {
		w = binary.BigEndian.AppendUint16(w, uint16(v))
	}
	return w
}

func (w fontTable) long(v int) fontTable  { return w.add(v>>16, v) }
func (w fontTable) zeros(n int) fontTable { return append(w, make([]byte, 2*n)...) }

// build makes a TrueType file in which each dot is widened to the right by extraDots.
func build(style string, extraDots int) []byte {
	all := bitmaps(extraDots)
	runes := slices.Sorted(maps.Keys(all))
	ordered := [][]string{rowsOf(missing)}
	for _, r := range runes {
		ordered = append(ordered, all[r])
	}
	var glyf, loca, hmtx fontTable
	for _, rows := range ordered {
		data, left := outline(rows, extraDots)
		loca = loca.add(len(glyf) / 2)
		glyf = append(glyf, data...)
		hmtx = hmtx.add((len(rows[0])+extraDots+1)*dot, left)
	}
	count := len(ordered)
	weight := 400 + 300*extraDots
	selection := 0x40 >> extraDots
	const maxContours = 40
	return assemble(map[string]fontTable{
		"glyf": glyf, "loca": loca.add(len(glyf) / 2), "hmtx": hmtx,
		"cmap": characterMap(runes), "name": names(style),
		"head": fontTable{}.add(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, em).zeros(8).add(0, -descent, maxWidth, yMax, extraDots, 8, 2, 0, 0),
		"hhea": fontTable{}.add(1, 0, ascent, -descent, 0, maxWidth, 0, 0, maxWidth, 1).zeros(7).add(count),
		"maxp": fontTable{}.add(1, 0, count, 4*maxContours, maxContours, 0, 0, 2).zeros(8),
		"post": fontTable{}.add(3, 0, 0, 0, -dot, dot).zeros(10),
		"OS/2": fontTable{}.add(2, 6*dot, weight, 5, 0, em/2, em/2, 0, dot, em/2, em/2, 0, em/2, dot, 4*dot).zeros(6).long(3).zeros(6).
			add(0x2020, 0x2020, selection, int(runes[0]), int(runes[len(runes)-1]), ascent, -descent, 0, ascent, descent).
			long(1).long(0).add(5*dot, 7*dot, 0, ' ', 1),
	})
}

// outline returns a glyph with one clockwise rectangle for each run of dots in
// a row, and its left edge.
func outline(rows []string, extraDots int) (glyph fontTable, left int) {
	var xs, ys []int
	for i, row := range rows {
		var dots uint
		for x, char := range row {
			switch char {
			case '#':
				dots |= (2<<extraDots - 1) << x
			case '+':
				dots |= 1 << x
			}
		}
		for dots != 0 {
			start := bits.TrailingZeros(dots)
			end := start + bits.TrailingZeros(^(dots >> start))
			dots &^= 1<<end - 1
			top := yMax - i*dot
			xs = append(xs, start*dot, start*dot, end*dot, end*dot)
			ys = append(ys, top-dot, top, top, top-dot)
		}
	}
	if len(xs) == 0 {
		return nil, 0
	}
	glyph = glyph.add(len(xs)/4, slices.Min(xs), slices.Min(ys), slices.Max(xs), slices.Max(ys))
	for last := 3; last < len(xs); last += 4 {
		glyph = glyph.add(last)
	}
	const onCurve = 1
	glyph = append(glyph.add(0), slices.Repeat([]byte{onCurve}, len(xs))...)
	for _, axis := range [][]int{xs, ys} {
		previous := 0
		for _, v := range axis {
			glyph = glyph.add(v - previous)
			previous = v
		}
	}
	return glyph, slices.Min(xs)
}

// characterMap returns a format 4 cmap table with a segment for each character.
func characterMap(runes []rune) fontTable {
	var codes, deltas fontTable
	for i, r := range append(slices.Clone(runes), 0xffff) {
		codes = codes.add(int(r))
		deltas = deltas.add((i+1)%(len(runes)+1) - int(r))
	}
	segments := len(runes) + 1
	table := fontTable{}.add(0, 1, 3, 1).long(12).add(4, 16+8*segments, 0, 2*segments).add(searchFields(segments, 2)...)
	return slices.Concat(table, codes.add(0), codes, deltas.zeros(segments))
}

func names(style string) fontTable {
	texts := []string{"Playfield", style, "Playfield " + style, "Playfield " + style, "Version 1.0", "Playfield-" + style}
	table := fontTable{}.add(0, len(texts), 6+12*len(texts))
	var storage fontTable
	for i, text := range texts {
		table = table.add(3, 1, 0x409, i+1, 2*len(text), len(storage))
		for _, unit := range utf16.Encode([]rune(text)) {
			storage = storage.add(int(unit))
		}
	}
	return append(table, storage...)
}

// searchFields returns TrueType's searchRange, entrySelector and rangeShift for count entries
// of the given size.
func searchFields(count, size int) []int {
	exponent := bits.Len(uint(count)) - 1
	return []int{size << exponent, exponent, size*count - size<<exponent}
}

func assemble(tables map[string]fontTable) []byte {
	directory := fontTable{}.add(1, 0, len(tables)).add(searchFields(len(tables), 16)...)
	var body fontTable
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		padded := slices.Concat(tables[tag], make(fontTable, -len(tables[tag])&3))
		var sum uint32
		for chunk := range slices.Chunk(padded, 4) {
			sum += binary.BigEndian.Uint32(chunk)
		}
		directory = append(directory, tag...).long(int(sum)).long(12 + 16*len(tables) + len(body)).long(len(tables[tag]))
		body = append(body, padded...)
	}
	return append(directory, body...)
}
