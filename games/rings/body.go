package rings

import "github.com/playfield/playfield/fixed"

// stance is the size of the runner's box.
type stance uint8

const (
	standing stance = iota
	curled
	squeezed // fits in one cell, for cramped levels
)

// halves holds half the width and half the height of each stance.
var halves = [...][2]int{standing: {9, 19}, curled: {7, 14}, squeezed: {7, 7}}

// body is a box in a level. It changes its place, size or layer only after
// testing, so it never covers a solid pixel.
type body struct {
	at     [2]fixed.Num // the centre
	stance stance
	mode   side // where the feet point; in the air, down
	layer  layer
}

func (b *body) pos() fixed.Vec { return fixed.Vec{X: b.at[0], Y: b.at[1]} }

// half returns half the box's size along x and y.
func (b *body) half() (x, y int) {
	h := halves[b.stance]
	return h[b.mode&1], h[b.mode&1^1]
}

func (b *body) box() box {
	x, y := b.at[0].Int(), b.at[1].Int()
	w, h := b.half()
	return box{low: [2]int{x - w, y - h}, high: [2]int{x + w, y + h}}
}

func (b *body) sense(l *level, s side, limit int) (int, fixed.Angle) {
	return l.sense(b.box(), s, limit, b.layer)
}

// shift moves by whole pixels that are known to be free.
func (b *body) shift(s side, pixels int) { b.at[s.axis()] += fixed.Of(s.sign() * pixels) }

// slide moves along an axis until something is in the way. It returns the part of
// the move that is left, and the angle of what stopped it.
func (b *body) slide(l *level, axis int, move fixed.Num) (rest fixed.Num, angle fixed.Angle) {
	if move == 0 {
		return 0, 0
	}
	from, to := b.at[axis], b.at[axis]+move
	s, pixels := [2]side{leftward, above}[axis], from.Int()-to.Int()
	if move > 0 {
		s, pixels = s.opposite(), (to+fixed.One-1).Int()-from.Int()
	}
	gap, angle := b.sense(l, s, pixels)
	if b.at[axis] = to; gap < pixels {
		b.at[axis] = fixed.Of(from.Int() + s.sign()*gap)
	}
	return to - b.at[axis], angle
}

// become takes another size or mode, moving at most nudge pixels away from the
// new feet to find room. It reports whether there was any.
func (b *body) become(l *level, next body, nudge int) bool {
	for range nudge + 1 {
		if l.clear(next.box(), next.layer) {
			*b = next
			return true
		}
		next.shift(next.mode.opposite(), 1)
	}
	return false
}

// resize changes the stance and keeps the feet in place, if there is room. A wider
// box may step aside from a wall.
func (b *body) resize(l *level, to stance) bool {
	if b.stance == to {
		return true
	}
	wider := max(halves[to][0]-halves[b.stance][0], 0)
	for _, aside := range [3]int{0, wider, -wider} {
		next := *b
		next.stance = to
		next.shift(b.mode, halves[b.stance][1]-halves[to][1])
		next.shift(b.mode+1, aside)
		if b.become(l, next, 2*wider) {
			return true
		}
	}
	return false
}

// turn points the feet another way, if there is room.
func (b *body) turn(l *level, mode side) {
	if next := *b; b.mode != mode {
		next.mode = mode
		b.become(l, next, halves[standing][1]-halves[standing][0])
	}
}

// switchLayer obeys the switch in the cell under the centre, if the other layer
// has room. Moves go in steps of half a cell, so no speed can skip a switch.
func (b *body) switchLayer(l *level, grounded bool) {
	t := l.At(cellOf(b.at[0].Int()), cellOf(b.at[1].Int())).thing
	if t < toLayerA || t >= groundToLayerA && !grounded {
		return
	}
	next := *b
	if next.layer = layer(t-toLayerA) & 1; next.layer != b.layer {
		b.become(l, next, 0)
	}
}
