package blocks

import (
	"unsafe"

	"github.com/playfield/playfield"
)

// A board's tensor has one byte for each cell, row by row from the floor, followed by a tail
// with these offsets. docs/training.md describes it.
const (
	atPiece = iota
	atRotation
	atX
	atY
	atHold
	atCanHold
	atQueue
	atLevel = atQueue + previews
)

const (
	atStreak = atLevel + 1 + iota
	atBackToBack
	atResets
	atGarbage
	tensorTail
)

// currentPieceCell marks the cells of the current piece.
const currentPieceCell = garbage + 1

func (g *game) TensorLayout() playfield.Layout {
	return playfield.Layout{Bytes: g.rules.rows*width + tensorTail, High: height}
}

// tensor is the array of a well that has all the visible rows.
type tensor [visibleCells + tensorTail]byte

const visibleCells = visible * width

func (g *game) WriteTensor(_ int, into []byte, _ []float32) { g.writeTensor((*tensor)(into)) }

func (g *game) writeTensor(into *tensor) {
	// The compiler makes each of these one vector move, where a longer copy would be a call. The
	// last runs into the tail, as do the piece's cells above the well; the tail is written afterwards.
	type vectors [(visibleCells + 15) / 16][16]byte
	to, from := (*vectors)(unsafe.Pointer(into)), (*vectors)(unsafe.Pointer(&g.field.kinds))
	to[0] = from[0]
	to[1] = from[1]
	to[2] = from[2]
	to[3] = from[3]
	to[4] = from[4]
	to[5] = from[5]
	to[6] = from[6]
	to[7] = from[7]
	to[8] = from[8]
	to[9] = from[9]
	to[10] = from[10]
	to[11] = from[11]
	to[12] = from[12]

	p := &g.piece
	cells := cellIndexes[p.y&63][p.shapeIndex()] + uint32(p.x)*0x01010101
	mark := func(n int) { *(*kind)(unsafe.Add(unsafe.Pointer(into), uint8(cells>>(8*n)))) = currentPieceCell }
	mark(0)
	mark(1)
	mark(2)
	mark(3)

	tail := (*[tensorTail]byte)(into[visibleCells:])
	tail[atPiece], tail[atRotation], tail[atX], tail[atY] = byte(p.kind), p.rotation, byte(p.x+1), byte(p.y+1) // plus 1, since a centre can be at -1
	tail[atHold] = byte(g.held)
	tail[atCanHold] = (boolByte(g.holdUsed) | boolByte(g.rules.classic)) ^ 1
	*(*[previews]kind)(unsafe.Pointer(&tail[atQueue])) = g.randomizer.next
	tail[atLevel] = byte(min(g.level, height))
	tail[atStreak] = byte(min(g.streak, height))
	tail[atBackToBack] = boolByte(g.backToBack)
	tail[atResets] = byte(g.resets)
	tail[atGarbage] = 0
}

// cellIndexes holds, by y and shape, the indexes in a tensor of the cells of a piece whose x is 0.
// They are the digits of a number in base 256, so that one addition moves all four, and settles
// the borrow of a negative one. A cell above the well goes to the tail.
var cellIndexes = func() (all [64][shapeCount]uint32) {
	for y := -1; y < len(all)-1; y++ {
		for shape := range shapeCount {
			for n, cell := range shapes[shape/4][shape%4] {
				all[y&63][shape] += uint32(min(y+int(cell.y), visible)*width+int(cell.x)) << (8 * n)
			}
		}
	}
	return all
}()

func boolByte(on bool) byte {
	if on {
		return 1
	}
	return 0
}

// A slot is a rotation and the column of the piece's leftmost cell. In modes with hold, a
// second set of slots follows, for the piece that hold swaps in.
const slotsPerPiece = 4 * width

func (g *game) Slots() (slots, count int) {
	if g.rules.classic {
		return slotsPerPiece, featureCount
	}
	return 2 * slotsPerPiece, featureCount
}

// WriteSlots fills each slot with the highest landing that the piece can reach in it.
func (g *game) WriteSlots(_ int, mask []byte, values []int32, rows []float32) {
	s := newSlotWriter(mask, values, rows)
	s.extractor.load(&g.field.columns, visible)
	var buffer [maxLandings]landing
	for option, held := range [...]bool{false, true} {
		if from, ok := g.startPosition(held); ok {
			for _, l := range g.field.appendLandings(buffer[:0], from, g.rules.kickTries()) {
				s.add(option, l)
			}
		}
	}
	s.writeFeatures()
}

// slotWriter fills in the arrays of playfield.Afterstates.
type slotWriter struct {
	mask      []byte
	values    []int32
	rows      []float32
	pieces    [2 * slotsPerPiece]piece
	extractor featureExtractor
}

func newSlotWriter(mask []byte, values []int32, rows []float32) slotWriter {
	clear(mask)
	clear(values)
	clear(rows)
	return slotWriter{mask: mask, values: values, rows: rows}
}

// add puts a landing in its slot, unless a higher one is there. Rotations with the same shape
// share the slots of the first.
func (s *slotWriter) add(option int, l landing) {
	p := l.piece
	lowest, _ := p.xRange()
	slot := option*slotsPerPiece + int(p.rotation%distinctRotations(p.kind))*width + int(p.x-lowest)
	bottom, _ := p.rowSpan()
	if other, _ := s.pieces[slot].rowSpan(); s.mask[slot] == 0 || bottom > other {
		s.mask[slot] = 1
		s.values[slot] = l.encode(option == 1)
		s.pieces[slot] = p
	}
}

// writeFeatures computes the features of each slot. A placement above the top row is masked
// out, unless no other is left.
func (s *slotWriter) writeFeatures() {
	var outside [2 * slotsPerPiece]bool
	inside := false
	for slot, open := range s.mask {
		if open == 0 {
			continue
		}
		if _, top := s.pieces[slot].rowSpan(); int(top) >= s.extractor.rows {
			outside[slot] = true
			continue
		}
		inside = true
		var f features
		s.extractor.extract(&f, s.pieces[slot], flankedAndBelow)
		row := s.rows[slot*featureCount:][:featureCount]
		for i, v := range f {
			row[i] = float32(v)
		}
		row[landingHeight] /= 2
	}
	for slot := range s.mask {
		if inside && outside[slot] {
			s.mask[slot] = 0
			s.values[slot] = 0
		}
	}
}

func (r *research) TensorLayout() playfield.Layout { return r.board.TensorLayout() }
func (r *research) Slots() (int, int)              { return slotsPerPiece, featureCount }

func (r *research) WriteTensor(_ int, into []byte, _ []float32) {
	var whole tensor
	r.board.writeTensor(&whole)
	clear(whole[visibleCells+atQueue:][:previews]) // it has no previews
	cells := r.board.rules.rows * width
	copy(into, whole[:cells])
	copy(into[cells:], whole[visibleCells:])
}

func (r *research) WriteSlots(_ int, mask []byte, values []int32, rows []float32) {
	s := newSlotWriter(mask, values, rows)
	g := &r.board
	if g.status != playfield.Running {
		return
	}
	s.extractor.load(&g.field.columns, g.rules.rows)
	for _, p := range straightDrops[g.piece.kind] {
		s.add(0, landing{s.extractor.dropped(p), notRotated})
	}
	s.writeFeatures()
}

func (v *versus) Slots() (int, int) { return v.boards[0].Slots() }

// WriteSlots gives the next round's first placements while a finished round is still shown.
func (v *versus) WriteSlots(player int, mask []byte, values []int32, rows []float32) {
	if _, shown := v.sinceKnockout(); shown {
		next := *v
		next.startRound()
		next.boards[player].WriteSlots(0, mask, values, rows)
		return
	}
	v.boards[player].WriteSlots(0, mask, values, rows)
}

// TensorLayout has the player's own board, and then the opponent's.
func (v *versus) TensorLayout() playfield.Layout {
	layout := v.boards[0].TensorLayout()
	layout.Bytes *= 2
	return layout
}

func (v *versus) WriteTensor(player int, into []byte, _ []float32) {
	for side := range v.boards {
		g := &v.boards[(player+side)%2]
		half := (*tensor)(into[side*len(tensor{}):])
		g.writeTensor(half)
		half[visibleCells+atGarbage] = byte(min(g.garbageQueue.pending(), height))
	}
}
