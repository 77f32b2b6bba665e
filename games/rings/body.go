package rings

import "github.com/playfield/playfield/fixed"

// stance is the size of the runner's box.
type stance uint8

const (
	standing stance = iota
	curled
	squeezed // fits in one cell, for cramped levels
)

// halfSizes holds half the width and half the height of each stance.
var halfSizes = [...][2]int{standing: {9, 19}, curled: {7, 14}, squeezed: {7, 7}}

// body is a collision box in a level. Every change of position, size or layer is tested first,
// so it never overlaps a solid pixel.
type body struct {
	at     [2]fixed.Num // the centre
	stance stance
	mode   side // where the feet point; in the air, down
	layer  layer
}

func (b *body) pos() fixed.Vec { return fixed.Vec{X: b.at[0], Y: b.at[1]} }

// halfSize returns half the box's size along x and y.
func (b *body) halfSize() (x, y int) {
	h := halfSizes[b.stance]
	return h[b.mode&1], h[b.mode&1^1]
}

func (b *body) box() box {
	x, y := b.at[0].Int(), b.at[1].Int()
	w, h := b.halfSize()
	return box{low: [2]int{x - w, y - h}, high: [2]int{x + w, y + h}}
}

func (b *body) sense(l *level, s side, limit int) (int, fixed.Angle) {
	return l.sense(b.box(), s, limit, b.layer)
}

// shift moves by whole pixels, with no collision test. The caller must know that they are
// free.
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
	b.at[axis] = to
	if gap < pixels {
		b.at[axis] = fixed.Of(from.Int() + s.sign()*gap)
	}
	return to - b.at[axis], angle
}

// tryChange replaces b with next, which has another size, mode or layer. If next overlaps
// terrain, it is moved up to nudge pixels away from its feet. tryChange reports whether it
// found room.
func (b *body) tryChange(l *level, next body, nudge int) bool {
	for range nudge + 1 {
		if l.isClear(next.box(), next.layer) {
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
	wider := max(halfSizes[to][0]-halfSizes[b.stance][0], 0)
	for _, aside := range [3]int{0, wider, -wider} {
		next := *b
		next.stance = to
		next.shift(b.mode, halfSizes[b.stance][1]-halfSizes[to][1])
		next.shift(b.mode+1, aside)
		if b.tryChange(l, next, 2*wider) {
			return true
		}
	}
	return false
}

// setMode changes the ground mode, which is the direction of the feet, if there is room.
func (b *body) setMode(l *level, mode side) {
	if b.mode != mode {
		next := *b
		next.mode = mode
		b.tryChange(l, next, halfSizes[standing][1]-halfSizes[standing][0])
	}
}

// switchLayer applies the layer switch in the cell under the centre, if the other layer has
// room. Moves are split into steps of half a cell, so a switch cannot be skipped at any speed.
func (b *body) switchLayer(l *level, grounded bool) {
	t := l.At(cellOf(b.at[0].Int()), cellOf(b.at[1].Int())).entity
	if t < toLayerA || t >= groundToLayerA && !grounded {
		return
	}
	next := *b
	next.layer = layer(t-toLayerA) & 1
	if next.layer != b.layer {
		b.tryChange(l, next, 0)
	}
}
