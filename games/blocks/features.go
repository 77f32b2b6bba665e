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

// features measures one placement. The landing height is in half rows, so that
// it is a whole number.
type features [featureCount]int32

// wellRule says which empty cells count as part of a well.
type wellRule bool

const (
	flankedCells wellRule = false // those with both neighbours full
	wholeShafts  wellRule = true  // those, and all the empty cells straight beneath them
)

// lanes holds the visible rows of twelve columns, so that one operation works on
// three. Column x is in word x%4 from bit 21*(x/4), and the last two are walls.
type lanes [4]uint64

const (
	laneBits  = visible + 1
	laneMask  = 1<<laneBits - 1
	laneOnes  = 1 | 1<<laneBits | 1<<(2*laneBits)
	laneRows  = (1<<visible - 1) * laneOnes
	laneFloor = laneOnes << visible
)

// terrain is a field made ready for measuring many placements.
type terrain struct {
	field columns
	rows  int
	profile
}

// profile is the visible rows of a field.
type profile struct {
	heights [16]int32
	// Carries run only upwards in a word, so each direction has its own copy.
	upward   lanes // a lane starts at the bottom row
	downward lanes // a lane starts at the top row, and ends with the floor
}

// survey readies t for a field whose well is that many rows high, at most visible.
func (t *terrain) survey(c *columns, rows int) {
	t.field, t.rows = *c, rows
	t.trace(c)
}

func (t *profile) trace(c *columns) {
	const wall = laneMask << (2 * laneBits)
	t.upward, t.downward = lanes{}, lanes{laneFloor, laneFloor, laneFloor | wall, laneFloor | wall}
	for x := range uint(width) {
		column := uint32(c[x]) & (1<<visible - 1)
		t.heights[x] = int32(bits.Len32(column))
		t.upward[x&3] |= uint64(column) << (x >> 2 * laneBits)
		t.downward[x&3] |= uint64(bits.Reverse32(column)>>(32-visible)) << (x >> 2 * laneBits)
	}
}

// dropped returns p, which is between the walls, as it lands when dropped from above the stack.
func (t *terrain) dropped(p piece) piece {
	s, h := p.cells(), &t.heights
	p.y = int8(max(h[(p.x+s[0].x)&15]-int32(s[0].y), h[(p.x+s[1].x)&15]-int32(s[1].y),
		h[(p.x+s[2].x)&15]-int32(s[2].y), h[(p.x+s[3].x)&15]-int32(s[3].y)))
	return p
}

// imprint is a piece in lanes, with its lowest cell in the bottom row.
type imprint struct {
	upward, downward lanes
	bottom, top      int8 // its span at y=0
}

// imprints is indexed by kind, rotation and x.
var imprints = func() (all [8][4][16]imprint) {
	for k := pieceI; k <= pieceL; k++ {
		for rotation := range uint8(4) {
			p := piece{kind: k, rotation: rotation}
			bottom, top := p.span()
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

// measure sets f to the features of locking p, which is between the walls. If p
// sticks out of the well, it has none, and measure reports false.
func (t *terrain) measure(f *features, p piece, rule wellRule) bool {
	in := &imprints[p.kind&7][p.rotation&3][p.x&15]
	bottom, top := p.y+in.bottom, p.y+in.top
	if int(top) >= t.rows {
		return false
	}
	after, lift := profile{heights: t.heights}, bottom&63
	after.upward = lanes{
		t.upward[0] | in.upward[0]<<lift, t.upward[1] | in.upward[1]<<lift,
		t.upward[2] | in.upward[2]<<lift, t.upward[3] | in.upward[3]<<lift,
	}
	after.downward = lanes{
		t.downward[0] | in.downward[0]>>lift, t.downward[1] | in.downward[1]>>lift,
		t.downward[2] | in.downward[2]>>lift, t.downward[3] | in.downward[3]>>lift,
	}
	for _, o := range p.cells() {
		column := &after.heights[(p.x+o.x)&15]
		*column = max(*column, int32(p.y+o.y+1))
	}
	f[landingHeight], f[erodedCells] = int32(bottom+top), 0
	d := &after.downward
	if all := d[0] & d[1] & d[2] & d[3] & laneRows; all&(all>>laneBits)&(all>>(2*laneBits)) != 0 {
		c := t.field
		c.stamp(p)
		full := c.fullRows()
		for _, o := range p.cells() {
			f[erodedCells] += int32(full>>(p.y+o.y)&1) * ones(full)
		}
		c.remove(full)
		after.trace(&c)
	}
	after.shape(f, t.rows, rule)
	return true
}

func ones(word uint64) int32 { return int32(bits.OnesCount64(word)) }

// shape sets the features that depend only on the field.
func (t *profile) shape(f *features, rows int, rule wellRule) {
	a, b, c, d := t.downward[0], t.downward[1], t.downward[2], t.downward[3]
	beforeA, afterD := (d<<laneBits|laneMask)&^(1<<63), a>>laneBits|laneMask<<(2*laneBits)
	f[rowTransitions] = ones(beforeA^a) + ones(a^b) + ones(b^c) + ones(c^d) - 2*int32(visible-rows)
	f[columnTransitions] = ones(changes(a)) + ones(changes(b)) + ones(changes(c)) + ones(changes(d)) - 2 // less the walls' tops

	holesA, holesB, holesC, holesD := covered(a), covered(b), covered(c), covered(d)
	f[holeCount] = ones(holesA) + ones(holesB) + ones(holesC) + ones(holesD)
	holed := holesA | holesB | holesC | holesD
	f[rowsWithHoles] = ones((holed | holed>>laneBits | holed>>(2*laneBits)) & laneMask)
	u := &t.upward // adding one clears the full cells that stand on the floor
	f[holeDepth] = ones(u[0]&(u[0]+laneOnes)) + ones(u[1]&(u[1]+laneOnes)) + ones(u[2]&(u[2]+laneOnes)) + ones(u[3]&(u[3]+laneOnes))

	wellA, wellB, wellC, wellD := beforeA&b&^a, a&c&^b, b&d&^c, c&afterD&^d
	if rule == wholeShafts {
		wellA, wellB, wellC, wellD = shafts(wellA, a), shafts(wellB, b), shafts(wellC, c), shafts(wellD, d)
	}
	sum := int32(0)
	for wellA|wellB|wellC|wellD != 0 { // each cell counts again for each row that it can sink
		sum += ones(wellA) + ones(wellB) + ones(wellC) + ones(wellD)
		wellA, wellB, wellC, wellD = wellA<<1&^a, wellB<<1&^b, wellC<<1&^c, wellD<<1&^d
	}
	f[wellSum] = sum

	h := &t.heights
	step := func(x int) uint32 { return 1 << ((h[x+1] - h[x] + 2) & 31) }
	steps := step(0) | step(1) | step(2) | step(3) | step(4) | step(5) | step(6) | step(7) | step(8)
	f[diversity] = ones(uint64(steps & 0b11111))
}

// changes marks the cells of downward lanes that differ from the one above.
func changes(full uint64) uint64 { return full ^ (full&laneRows)<<1 }

// covered marks the empty cells of downward lanes that have a full one above.
func covered(full uint64) uint64 { return laneRows &^ (full | (full - laneOnes)) }

// shafts adds to some empty cells of downward lanes all the empty cells straight beneath them.
func shafts(cells, full uint64) uint64 { return (cells | ((^full + cells) ^ ^full)) &^ full }
