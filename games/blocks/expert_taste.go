package blocks

import "math/bits"

// taste is what the expert wants from its moves. It and the weights of a stack
// share one scale, on which a line of attack is worth about a hundred.
type taste struct {
	attack     int    // for each line
	burn       int    // for a clear that is neither a quad nor a T-spin
	wastedT    int    // for a T that clears nothing by a spin
	backToBack int    // for having the chain
	quadRow    int    // for each row, up to four, that only lacks the well
	slot       [3]int // for a place for a T-spin, by the lines that it would clear
}

var (
	attacking = taste{attack: 130, burn: -130, wastedT: -110, backToBack: 90, quadRow: 55, slot: [3]int{40, 150, 330}}
	tidy      = taste{} // for modes where one line is as good as another
)

// What is wrong with a stack.
const (
	perRow           = -20
	perHighRow       = -120 // above highRow, with garbage to come
	perPerilousRow   = -600 // above perilousRow
	perHole          = -170
	perOverhang      = -60 // a hole that a piece might slide into
	perCover         = -18 // a cell on top of a hole
	perStep          = -20 // between neighbouring columns, leaving out the well
	perSquaredStep   = -6
	perRowTransition = -8

	highRow, perilousRow = 10, 15
)

func (t *taste) reward(o outcome, k kind) int {
	value := t.attack * o.attack()
	if o.lines > 0 && !o.difficult() {
		value += t.burn
	}
	if k == pieceT && (o.spin != fullSpin || o.lines == 0) {
		value += t.wastedT
	}
	return value
}

// worth judges a position. A T-spin double that is ready counts as played.
func (t *taste) worth(n *node) int {
	c := &n.field
	heights := c.skyline()
	top := bits.Len64(c.usedRows()) + n.risen + n.waiting
	value := perHighRow*max(top-highRow, 0) + perPerilousRow*max(top-perilousRow, 0)
	if n.backToBack {
		value += t.backToBack
	}
	if slot, ok := c.slot(&heights); ok && t.attack > 0 {
		after := *c
		after.stamp(slot)
		rows := after.fullRows() & (3 << (slot.y - 1))
		lines := bits.OnesCount64(rows)
		if value += t.slot[lines]; lines == 2 {
			after.remove(rows)
			c, heights = &after, after.skyline()
		}
	}
	return value + t.surface(c, &heights) + c.flaws(&heights)
}

// skyline returns the height of each column.
func (c *columns) skyline() (heights [width]int) {
	for x := range heights {
		heights[x] = bits.Len64(c[x] & rowsMask)
	}
	return heights
}

// slot finds a T, pointing down, that could spin in under an overhang from the open sky.
func (c *columns) slot(heights *[width]int) (piece, bool) {
	for x := 1; x < width-1; x++ {
		for side := -1; side <= 1; side += 2 {
			const floorGapRoof = 0b101
			if y := heights[x+side]; y > heights[x] && c[x-side]>>(y-1)&7 == floorGapRoof {
				return piece{kind: pieceT, rotation: 2, x: int8(x), y: int8(y)}, true
			}
		}
	}
	return piece{}, false
}

// surface judges the top of the stack, taking its lowest column as the well.
func (t *taste) surface(c *columns, heights *[width]int) int {
	well, top := 0, 0
	for x, h := range heights {
		if top = max(top, h); h <= heights[well] {
			well = x
		}
	}
	value, last, ready := perRow*top, -1, uint64(rowsMask)
	for x, h := range heights {
		if x == well {
			continue
		}
		if last >= 0 {
			step := max(h-last, last-h)
			value += perStep*step + perSquaredStep*step*step
		}
		last, ready = h, ready&c[x]
	}
	return value + t.quadRow*min(bits.TrailingZeros64(^(ready>>heights[well])), 4)
}

// flaws judges the inside of the stack.
func (c *columns) flaws(heights *[width]int) int {
	used := c.usedRows()
	value := perRowTransition * bits.OnesCount64(^c[width-1]&used)
	for x, h := range heights {
		value += perRowTransition * bits.OnesCount64((c[x]^c[(x-1)&15])&used)
		holes := ^c[x] & (1<<h - 1)
		if holes == 0 {
			continue
		}
		open := height // the lowest row that has two free columns on one side
		if x >= 2 {
			open = max(heights[x-1], heights[x-2])
		}
		if x < width-2 {
			open = min(open, max(heights[x+1], heights[x+2]))
		}
		overhangs := bits.OnesCount64(holes >> open)
		value += perOverhang*overhangs + perHole*(bits.OnesCount64(holes)-overhangs)
		for ; holes != 0; holes &= holes - 1 {
			value += perCover * min(h-1-bits.TrailingZeros64(holes), 6)
		}
	}
	return value
}
