package blocks

import "math/bits"

const (
	width   = 10
	visible = 20
	height  = 40

	rowsMask = 1<<height - 1
)

// columns is the field as bitboards: bit y of column x is set if that cell is
// solid. Indexes wrap, x at 16 and y at 64, and everything outside the field is
// set, so walls, floor and ceiling need no test of their own.
type columns [16]uint64

func emptyColumns() (c columns) {
	for x := range c {
		c[x] = ^uint64(0)
		if x < width {
			c[x] &^= rowsMask
		}
	}
	return c
}

// solid returns 1 for a filled cell or one outside the field, else 0.
func (c *columns) solid(x, y int8) uint64 { return c[x&15] >> (uint8(y) & 63) & 1 }

func (c *columns) fits(p piece) bool {
	m := p.mask()
	x, y := uint(p.x), int(p.y)
	return c[(x-1)&15]&bits.RotateLeft64(m[0], y)|c[x&15]&bits.RotateLeft64(m[1], y)|
		c[(x+1)&15]&bits.RotateLeft64(m[2], y)|c[(x+2)&15]&bits.RotateLeft64(m[3], y) == 0
}

// shaft has a bit for each y at which a piece of some kind, rotation and x would not fit.
type shaft uint64

// shaftOf does not depend on p.y.
func (c *columns) shaftOf(p piece) shaft {
	o, x := p.outline(), uint8(p.x)
	column := func(n int) uint64 { return bits.RotateLeft64(c[(x+o.right[n])&15], int(o.down[n])) }
	return shaft(column(0) | column(1) | column(2) | column(3))
}

func (s shaft) blocked(y int8) bool { return s>>(uint8(y)&63)&1 != 0 }

// dropDistance returns how many rows the piece can fall from y.
func (s shaft) dropDistance(y int8) int8 {
	return int8(bits.LeadingZeros64(bits.RotateLeft64(uint64(s), -int(y))))
}

// dropDistance returns how many rows p can fall. p must fit where it is.
func (c *columns) dropDistance(p piece) int8 { return c.shaftOf(p).dropDistance(p.y) }

// rotate returns p rotated clockwise by quarters, and the index of the kick that made it fit.
// Only the first tries kicks are tested. If none fits, it returns p and -1.
func (c *columns) rotate(p piece, quarters uint8, tries int) (piece, int) {
	rotated := p
	rotated.rotation = (p.rotation + quarters) & 3
	list := kicksFor(p, quarters)
	for i, kick := range list[:min(tries, len(list))] {
		if kicked := rotated.moved(kick.x, kick.y); c.fits(kicked) {
			return kicked, i
		}
	}
	return p, -1
}

func (c *columns) stamp(p piece) {
	for _, s := range p.cells() {
		c[(p.x+s.x)&15] |= 1 << (uint8(p.y+s.y) & 63)
	}
}

// fullRows returns a bit for each row with no empty cell.
func (c *columns) fullRows() uint64 {
	return c[0] & c[1] & c[2] & c[3] & c[4] & c[5] & c[6] & c[7] & c[8] & c[9] & rowsMask
}

// usedRows returns a bit for each row with any filled cell.
func (c *columns) usedRows() uint64 {
	return (c[0] | c[1] | c[2] | c[3] | c[4] | c[5] | c[6] | c[7] | c[8] | c[9]) & rowsMask
}

// remove takes out the rows whose bits are set; those above move down.
func (c *columns) remove(rows uint64) {
	for rows != 0 {
		below := uint64(1)<<(bits.Len64(rows)-1) - 1
		for x := range width {
			c[x] = c[x]&(below|^uint64(rowsMask)) | (c[x]&rowsMask)>>1&^below
		}
		rows &= below
	}
}

// field is the locked cells: where they are, and what piece each came from.
type field struct {
	columns
	kinds [height][width]kind
}

func (f *field) set(x, y int, k kind) {
	f.kinds[y][x] = k
	if k != none {
		f.columns[x] |= 1 << y
	}
}

func (f *field) stamp(p piece) {
	for _, s := range p.cells() {
		x, y := uint8(p.x+s.x), uint8(p.y+s.y)
		f.kinds[y][x] = p.kind
		f.columns[x] |= 1 << (y & 63)
	}
}

func (f *field) remove(rows uint64) {
	f.columns.remove(rows)
	for rows != 0 {
		y := bits.Len64(rows) - 1
		copy(f.kinds[y:], f.kinds[y+1:])
		f.kinds[height-1] = [width]kind{}
		rows &^= 1 << y
	}
}
