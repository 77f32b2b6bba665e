package blocks

import "math/bits"

// evalWeights are the weights of the expert's evaluation that depend on the mode. They use the
// same scale as the penalties below, on which one line of attack is worth about 100.
type evalWeights struct {
	attack     int    // for each line of attack
	burn       int    // for a clear that is neither a quad nor a T-spin
	wastedT    int    // for a T that is not used in a line-clearing T-spin
	backToBack int    // for an active back-to-back chain
	quadRow    int    // for each row, up to four, that is full except for the well
	tSlot      [3]int // for a T-slot, by the number of lines that its T-spin would clear
}

var (
	attackWeights   = evalWeights{attack: 130, burn: -130, wastedT: -110, backToBack: 90, quadRow: 55, tSlot: [3]int{40, 150, 330}}
	survivalWeights = evalWeights{} // for modes in which quads and T-spins earn nothing extra
)

// Penalties for the shape of the stack.
const (
	perRow              = -20
	perHighRow          = -120 // for each row above highRow, counting garbage still to come
	perDangerRow        = -600 // for each row above dangerRow
	perHole             = -170
	perOverhang         = -60 // a hole that a piece might slide into
	perCover            = -18 // a cell on top of a hole
	perBumpiness        = -20 // for height differences between neighbouring columns, except the well
	perSquaredBumpiness = -6
	perRowTransition    = -8

	highRow, dangerRow = 10, 15
)

func (w *evalWeights) reward(o outcome, k kind) int {
	value := w.attack * o.attack()
	if o.lines > 0 && !o.difficult() {
		value += w.burn
	}
	if k == pieceT && (o.spin != fullSpin || o.lines == 0) {
		value += w.wastedT
	}
	return value
}

// evaluate returns the static evaluation of a position. If a T-spin double is set up, the
// stack is evaluated as it would be after that clear.
func (w *evalWeights) evaluate(n *node) int {
	c := &n.field
	heights := c.columnHeights()
	top := bits.Len64(c.usedRows()) + n.inserted + n.pending
	value := perHighRow*max(top-highRow, 0) + perDangerRow*max(top-dangerRow, 0)
	if n.backToBack {
		value += w.backToBack
	}
	if slot, ok := c.findTSlot(&heights); ok && w.attack > 0 {
		after := *c
		after.stamp(slot)
		rows := after.fullRows() & (3 << (slot.y - 1))
		lines := bits.OnesCount64(rows)
		value += w.tSlot[lines]
		if lines == 2 {
			after.remove(rows)
			c = &after
			heights = after.columnHeights()
		}
	}
	return value + w.surfaceScore(c, &heights) + c.holeScore(&heights)
}

// columnHeights returns the height of each column.
func (c *columns) columnHeights() (heights [width]int) {
	for x := range heights {
		heights[x] = bits.Len64(c[x] & rowsMask)
	}
	return heights
}

// findTSlot finds a place under an overhang that a T, pointing down, can spin into from above.
func (c *columns) findTSlot(heights *[width]int) (piece, bool) {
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

// surfaceScore scores the height and bumpiness of the stack, and its rows that are ready for a
// quad. It treats the lowest column as the well.
func (w *evalWeights) surfaceScore(c *columns, heights *[width]int) int {
	well := 0
	top := 0
	for x, h := range heights {
		top = max(top, h)
		if h <= heights[well] {
			well = x
		}
	}
	value := perRow * top
	last := -1
	ready := uint64(rowsMask)
	for x, h := range heights {
		if x == well {
			continue
		}
		if last >= 0 {
			step := max(h-last, last-h)
			value += perBumpiness*step + perSquaredBumpiness*step*step
		}
		last = h
		ready &= c[x]
	}
	return value + w.quadRow*min(bits.TrailingZeros64(^(ready>>heights[well])), 4)
}

// holeScore scores the stack's holes, overhangs, covering cells and row transitions.
func (c *columns) holeScore(heights *[width]int) int {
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
