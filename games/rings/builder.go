package rings

import "strings"

// builder lays out a level from left to right, a stretch of ground at a time.
type builder struct {
	*level
	x      int // the next column
	ground int // the row of the ground's top cells there
}

const actHeight = 64

// build runs the segments twice: once to measure the act's width, and once to fill a level of
// that width.
func build(name string, theme, ground int, segments ...segment) *level {
	b := &builder{}
	for range 2 {
		*b = builder{level: newLevel(b.x, actHeight), ground: ground}
		for _, lay := range segments {
			lay(b)
		}
	}
	b.name = strings.ToUpper(name)
	b.theme = theme
	b.builtIn = true
	return b.finish()
}

// column adds one column whose top cell is c, in the given row.
func (b *builder) column(row int, c cell) {
	b.setTerrain(b.x, row, c)
	for y := row + 1; y < b.height; y++ {
		content := b.At(b.x, y)
		content.terrain = [2]cell{solid, solid}
		b.Set(b.x, y, content)
	}
	b.x++
}

// flat adds level ground, with a row in text-level notation standing on it.
func (b *builder) flat(row string) {
	b.above(0, 1, row)
	for range row {
		b.column(b.ground, solid)
	}
}

func (b *builder) bareGround(cells int) {
	for range cells {
		b.column(b.ground, solid)
	}
}

// climb adds a slope of one cell in two, which rises by the given cells, or falls if they are
// negative.
func (b *builder) climb(cells int) {
	for ; cells > 0; cells-- {
		b.ground--
		b.column(b.ground, rampLow)
		b.column(b.ground, rampHigh)
	}
	for ; cells < 0; cells++ {
		b.column(b.ground, rampHigh|flipX)
		b.column(b.ground, rampLow|flipX)
		b.ground++
	}
}

// steep is climb at 45 degrees.
func (b *builder) steep(cells int) {
	for ; cells > 0; cells-- {
		b.ground--
		b.column(b.ground, slope)
	}
	for ; cells < 0; cells++ {
		b.column(b.ground, slope|flipX)
		b.ground++
	}
}

// above writes rows in text-level notation, starting ahead columns past the current one. The
// last row is height cells above the ground.
func (b *builder) above(ahead, height int, rows ...string) {
	for i, row := range rows {
		for x, char := range row {
			_ = b.write(b.x+ahead+x, b.ground-height-(len(rows)-1-i), char) // only a loop can fail, and acts add loops with addLoop
		}
	}
}

// ringTrail puts rings along the ground that lay adds, in groups of three.
func (b *builder) ringTrail(lay func()) {
	from := b.x
	lay()
	for x := from + 2; x < b.x-2; x++ {
		y := b.height - 1
		for y > 0 && b.At(x, y).terrain[layerA] != empty {
			y--
		}
		if step := (x - from - 2) % 14; step < 6 && step%2 == 0 {
			b.setEntity(x, y-1, ring)
		}
	}
}
