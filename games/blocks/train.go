package blocks

import (
	"unsafe"

	"github.com/playfield/playfield"
)

// A board's tensor is a byte for each cell, row by row from the floor, and then
// these. docs/training.md describes it.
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

// falling marks the cells of the piece in play.
const falling = garbage + 1

func (g *game) TensorLayout() playfield.Layout {
	return playfield.Layout{Bytes: g.rules.rows*width + tensorTail, High: height}
}

func (g *game) WriteTensor(_ int, into []byte, _ []float32) {
	p, cells := &g.piece, g.rules.rows*width
	tail := (*[tensorTail]byte)(into[cells:])
	copy(into[:cells], (*[height * width]byte)(unsafe.Pointer(&g.field.kinds))[:])
	// Cells above the well fall on the tail, which is written afterwards.
	centre, places := int(p.y)*width+int(p.x), &p.outline().places
	mark := func(place int8) { into[min(centre+int(place), cells)] = byte(falling) }
	mark(places[0])
	mark(places[1])
	mark(places[2])
	mark(places[3])
	tail[atPiece], tail[atRotation], tail[atX], tail[atY] = byte(p.kind), p.rotation, byte(p.x+1), byte(p.y+1) // a centre may lie outside
	tail[atHold], tail[atCanHold] = byte(g.held), flag(!g.holdUsed)&flag(!g.rules.classic)
	*(*[previews]kind)(unsafe.Pointer(&tail[atQueue])) = g.dealer.next
	tail[atLevel], tail[atStreak] = byte(min(g.level, height)), byte(min(g.streak, height))
	tail[atBackToBack], tail[atResets], tail[atGarbage] = flag(g.backToBack), byte(g.resets), 0
}

func flag(on bool) byte {
	if on {
		return 1
	}
	return 0
}

// A slot is a rotation and the column of the piece's leftmost cell. Where there is
// a hold, as many again follow for the piece that it brings in.
const slotsPerHand = 4 * width

func (g *game) Slots() (slots, count int) {
	if g.rules.classic {
		return slotsPerHand, featureCount
	}
	return 2 * slotsPerHand, featureCount
}

// WriteSlots gives each slot the highest place that the piece can reach there.
func (g *game) WriteSlots(_ int, mask []byte, values []int32, rows []float32) {
	s := newSlots(mask, values, rows)
	s.terrain.survey(&g.field.columns, visible)
	var buffer [maxLandings]landing
	for hand, held := range [...]bool{false, true} {
		if from, ok := g.origin(held); ok {
			for _, l := range g.field.landingsAfter(buffer[:0], from, g.rules.kickTries()) {
				s.offer(hand, l)
			}
		}
	}
	s.measure()
}

// slots fills in the arrays of playfield.Afterstates.
type slots struct {
	mask    []byte
	values  []int32
	rows    []float32
	pieces  [2 * slotsPerHand]piece
	terrain terrain
}

func newSlots(mask []byte, values []int32, rows []float32) slots {
	clear(mask)
	clear(values)
	clear(rows)
	return slots{mask: mask, values: values, rows: rows}
}

// offer puts a landing in its slot, under the first rotation that has its shape.
func (s *slots) offer(hand int, l landing) {
	p := l.piece
	lowest, _ := p.xRange()
	slot := hand*slotsPerHand + int(p.rotation%distinctRotations(p.kind))*width + int(p.x-lowest)
	bottom, _ := p.span()
	if other, _ := s.pieces[slot].span(); s.mask[slot] == 0 || bottom > other {
		s.mask[slot], s.values[slot], s.pieces[slot] = 1, l.value(hand == 1), p
	}
}

// measure masks out the placements that stick out of the well, unless all do.
func (s *slots) measure() {
	var outside [2 * slotsPerHand]bool
	inside := false
	for slot, open := range s.mask {
		if open == 0 {
			continue
		}
		if _, top := s.pieces[slot].span(); int(top) >= s.terrain.rows {
			outside[slot] = true
			continue
		}
		inside = true
		var f features
		s.terrain.measure(&f, s.pieces[slot], wholeShafts)
		row := s.rows[slot*featureCount:][:featureCount]
		for i, v := range f {
			row[i] = float32(v)
		}
		row[landingHeight] /= 2
	}
	for slot := range s.mask {
		if inside && outside[slot] {
			s.mask[slot], s.values[slot] = 0, 0
		}
	}
}

func (r *research) TensorLayout() playfield.Layout { return r.board.TensorLayout() }
func (r *research) Slots() (int, int)              { return slotsPerHand, featureCount }

func (r *research) WriteTensor(_ int, into []byte, _ []float32) {
	r.board.WriteTensor(0, into, nil)
	clear(into[len(into)-tensorTail+atQueue:][:previews]) // it has no previews
}

func (r *research) WriteSlots(_ int, mask []byte, values []int32, rows []float32) {
	s, g := newSlots(mask, values, rows), &r.board
	if g.status != playfield.Running {
		return
	}
	s.terrain.survey(&g.field.columns, g.rules.rows)
	for _, p := range drops[g.piece.kind] {
		s.offer(0, landing{s.terrain.dropped(p), noTurn})
	}
	s.measure()
}

func (v *versus) Slots() (int, int) { return v.boards[0].Slots() }

func (v *versus) WriteSlots(player int, mask []byte, values []int32, rows []float32) {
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
		g, half := &v.boards[(player+side)%2], into[side*len(into)/2:][:len(into)/2]
		g.WriteTensor(0, half, nil)
		half[len(half)-tensorTail+atGarbage] = byte(min(g.exchange.waiting(), height))
	}
}
