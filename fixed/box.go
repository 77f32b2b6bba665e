package fixed

// Box is an axis-aligned rectangle, from Min up to but not including Max.
type Box struct {
	Min, Max Vec
}

// Around returns the box with the given centre and half sizes, which are in whole pixels.
func Around(centre Vec, halfWidth, halfHeight int) Box {
	half := Vec{X: Of(halfWidth), Y: Of(halfHeight)}
	return Box{Min: centre.Sub(half), Max: centre.Add(half)}
}

// Overlaps reports whether two boxes share any area.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X < c.Max.X && c.Min.X < b.Max.X && b.Min.Y < c.Max.Y && c.Min.Y < b.Max.Y
}

// Sweep reports whether b overlaps c at any time while b moves by move, however long the move
// is. If so, it returns the first such time as a fraction of the move, from 0 up to One. If
// both boxes move, pass their starting positions and b's move minus c's.
func (b Box) Sweep(move Vec, c Box) (when Num, hit bool) {
	if !(Box{
		Min: Vec{X: b.Min.X + min(move.X, 0), Y: b.Min.Y + min(move.Y, 0)},
		Max: Vec{X: b.Max.X + max(move.X, 0), Y: b.Max.Y + max(move.Y, 0)},
	}).Overlaps(c) {
		return 0, false
	}
	enterX, leaveX, spanX := overlapInterval(b.Min.X, b.Max.X, c.Min.X, c.Max.X, move.X)
	enterY, leaveY, spanY := overlapInterval(b.Min.Y, b.Max.Y, c.Min.Y, c.Max.Y, move.Y)
	// The times are fractions, compared over a common denominator.
	enter := max(enterX*spanY, enterY*spanX, 0)
	if enter >= min(leaveX*spanY, leaveY*spanX) {
		return 0, false
	}
	return enter * One / (spanX * spanY), true
}

// overlapInterval returns the times at which a moving range starts and stops overlapping
// another, as the fractions enter/span and leave/span. The ranges must overlap at some time
// during the move.
func overlapInterval(low, high, otherLow, otherHigh, move Num) (enter, leave, span Num) {
	switch {
	case move > 0:
		return otherLow - high, otherHigh - low, move
	case move < 0:
		return low - otherHigh, high - otherLow, -move
	}
	return 0, 1, 1
}
