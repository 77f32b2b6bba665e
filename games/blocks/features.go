package blocks

import "math/bits"

// The features of a placement. docs/blocks-ai.md defines them.
const (
	landingHeight = iota
	erodedCells
	rowTransitions
	columnTransitions
	holeCount
	wellSum
	holeDepth
	rowsWithHoles
	diversity
	featureCount
)

// features is the feature vector of one placement. The landing height is in half rows, so that
// it is an integer.
type features [featureCount]int32

// wellRule says which empty cells count as part of a well.
type wellRule bool

const (
	flankedCells    wellRule = false // those with both neighbours full
	flankedAndBelow wellRule = true  // those, and all the empty cells straight beneath them
)

// lanes packs the visible rows of twelve columns into four words, so that one operation
// processes three columns (SIMD within a register). Column x is in word x%4, from bit
// 21*(x/4). Columns 10 and 11 are walls.
type lanes [4]uint64

const (
	laneBits  = visible + 1
	laneMask  = 1<<laneBits - 1
	laneOnes  = 1 | 1<<laneBits | 1<<(2*laneBits)
	laneRows  = (1<<visible - 1) * laneOnes
	laneFloor = laneOnes << visible
)

// featureExtractor holds a field in packed form, to compute the features of many placements
// quickly.
type featureExtractor struct {
	field columns
	rows  int
	packedField
}

// packedField holds the visible rows of a field as column heights and lanes.
type packedField struct {
	heights [16]int32
	// The bit tricks rely on carries, which only move towards higher bits, so there is one
	// copy for each direction.
	upward   lanes // a lane starts at the bottom row
	downward lanes // a lane starts at the top row, and ends with the floor
}

// load sets the field, and the height of its well in rows, which is at most visible.
func (e *featureExtractor) load(c *columns, rows int) {
	e.field = *c
	e.rows = rows
	e.pack(c)
}

func (t *packedField) pack(c *columns) {
	const wall = laneMask << (2 * laneBits)
	t.upward, t.downward = lanes{}, lanes{laneFloor, laneFloor, laneFloor | wall, laneFloor | wall}
	for x := range uint(width) {
		column := uint32(c[x]) & (1<<visible - 1)
		t.heights[x] = int32(bits.Len32(column))
		t.upward[x&3] |= uint64(column) << (x >> 2 * laneBits)
		t.downward[x&3] |= uint64(bits.Reverse32(column)>>(32-visible)) << (x >> 2 * laneBits)
	}
}

// dropped returns where p lands when it is dropped from above the stack. p must be between the
// walls.
func (e *featureExtractor) dropped(p piece) piece {
	s := p.cells()
	h := &e.heights
	p.y = int8(max(h[(p.x+s[0].x)&15]-int32(s[0].y), h[(p.x+s[1].x)&15]-int32(s[1].y),
		h[(p.x+s[2].x)&15]-int32(s[2].y), h[(p.x+s[3].x)&15]-int32(s[3].y)))
	return p
}

// packedPiece is a piece in lanes, with its lowest cell in the bottom row.
type packedPiece struct {
	upward, downward lanes
	bottom, top      int8 // its span at y=0
}

// packedPieces is indexed by kind, rotation and x.
var packedPieces = func() (all [8][4][16]packedPiece) {
	for k := pieceI; k <= pieceL; k++ {
		for rotation := range uint8(4) {
			p := piece{kind: k, rotation: rotation}
			bottom, top := p.rowSpan()
			lowest, highest := p.xRange()
			for p.x, p.y = lowest, -bottom; p.x <= highest; p.x++ {
				in := &all[k][rotation][p.x&15]
				in.bottom, in.top = bottom, top
				for _, cell := range p.footprint() {
					in.upward[cell.x&3] |= 1 << (cell.x>>2*laneBits + cell.y)
					in.downward[cell.x&3] |= 1 << (cell.x>>2*laneBits + visible - 1 - cell.y)
				}
			}
		}
	}
	return all
}()

// extract sets f to the features after locking p, which must be between the walls. It reports
// false, and leaves f unchanged, if p reaches above the top row.
func (e *featureExtractor) extract(f *features, p piece, rule wellRule) bool {
	in := &packedPieces[p.kind&7][p.rotation&3][p.x&15]
	bottom, top := p.y+in.bottom, p.y+in.top
	if int(top) >= e.rows {
		return false
	}
	after := packedField{heights: e.heights}
	lift := bottom & 63
	after.upward = lanes{
		e.upward[0] | in.upward[0]<<lift, e.upward[1] | in.upward[1]<<lift,
		e.upward[2] | in.upward[2]<<lift, e.upward[3] | in.upward[3]<<lift,
	}
	after.downward = lanes{
		e.downward[0] | in.downward[0]>>lift, e.downward[1] | in.downward[1]>>lift,
		e.downward[2] | in.downward[2]>>lift, e.downward[3] | in.downward[3]>>lift,
	}
	for _, o := range p.cells() {
		column := &after.heights[(p.x+o.x)&15]
		*column = max(*column, int32(p.y+o.y+1))
	}
	f[landingHeight] = int32(bottom + top)
	f[erodedCells] = 0
	d := &after.downward
	if all := d[0] & d[1] & d[2] & d[3] & laneRows; all&(all>>laneBits)&(all>>(2*laneBits)) != 0 {
		c := e.field
		c.stamp(p)
		full := c.fullRows()
		for _, o := range p.cells() {
			f[erodedCells] += int32(full>>(p.y+o.y)&1) * popCount(full)
		}
		c.remove(full)
		after.pack(&c)
	}
	after.fieldFeatures(f, e.rows, rule)
	return true
}

func popCount(word uint64) int32 { return int32(bits.OnesCount64(word)) }

// fieldFeatures sets the features that depend only on the field.
func (t *packedField) fieldFeatures(f *features, rows int, rule wellRule) {
	a, b, c, d := t.downward[0], t.downward[1], t.downward[2], t.downward[3]
	beforeA, afterD := (d<<laneBits|laneMask)&^(1<<63), a>>laneBits|laneMask<<(2*laneBits)
	f[rowTransitions] = popCount(beforeA^a) + popCount(a^b) + popCount(b^c) + popCount(c^d) - 2*int32(visible-rows)
	f[columnTransitions] = popCount(verticalTransitions(a)) + popCount(verticalTransitions(b)) + popCount(verticalTransitions(c)) + popCount(verticalTransitions(d)) - 2 // minus the transitions at the top of the two walls

	holesA, holesB, holesC, holesD := holeCells(a), holeCells(b), holeCells(c), holeCells(d)
	f[holeCount] = popCount(holesA) + popCount(holesB) + popCount(holesC) + popCount(holesD)
	holed := holesA | holesB | holesC | holesD
	f[rowsWithHoles] = popCount((holed | holed>>laneBits | holed>>(2*laneBits)) & laneMask)
	u := &t.upward // adding one clears the full cells that stand on the floor
	f[holeDepth] = popCount(u[0]&(u[0]+laneOnes)) + popCount(u[1]&(u[1]+laneOnes)) + popCount(u[2]&(u[2]+laneOnes)) + popCount(u[3]&(u[3]+laneOnes))

	wellA, wellB, wellC, wellD := beforeA&b&^a, a&c&^b, b&d&^c, c&afterD&^d
	if rule == flankedAndBelow {
		wellA, wellB, wellC, wellD = extendDown(wellA, a), extendDown(wellB, b), extendDown(wellC, c), extendDown(wellD, d)
	}
	sum := int32(0)
	for wellA|wellB|wellC|wellD != 0 { // a well cell counts once more for each empty cell directly below it
		sum += popCount(wellA) + popCount(wellB) + popCount(wellC) + popCount(wellD)
		wellA, wellB, wellC, wellD = wellA<<1&^a, wellB<<1&^b, wellC<<1&^c, wellD<<1&^d
	}
	f[wellSum] = sum

	h := &t.heights
	step := func(x int) uint32 { return 1 << ((h[x+1] - h[x] + 2) & 31) }
	steps := step(0) | step(1) | step(2) | step(3) | step(4) | step(5) | step(6) | step(7) | step(8)
	f[diversity] = popCount(uint64(steps & 0b11111))
}

// verticalTransitions takes downward lanes, and returns the cells that differ from the cell
// above.
func verticalTransitions(full uint64) uint64 { return full ^ (full&laneRows)<<1 }

// holeCells takes downward lanes, and returns the empty cells that have a full cell anywhere
// above.
func holeCells(full uint64) uint64 { return laneRows &^ (full | (full - laneOnes)) }

// extendDown takes a set of empty cells in downward lanes, and adds the run of empty cells
// directly below each.
func extendDown(cells, full uint64) uint64 { return (cells | ((^full + cells) ^ ^full)) &^ full }
