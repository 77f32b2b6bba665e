package fixed

// Box is an upright rectangle, from Min up to but not including Max.
type Box struct {
	Min, Max Vec
}

// Around returns the box that reaches so many whole pixels each way from centre.
func Around(centre Vec, halfWidth, halfHeight int) Box {
	half := Vec{X: Of(halfWidth), Y: Of(halfHeight)}
	return Box{Min: centre.Sub(half), Max: centre.Add(half)}
}

// Overlaps reports whether two boxes share any area.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X < c.Max.X && c.Min.X < b.Max.X && b.Min.Y < c.Max.Y && c.Min.Y < b.Max.Y
}

// Sweep reports whether b overlaps c at any moment while it moves by move, however
// fast. If so it returns the first such moment, from 0 up to One. Where both move,
// give their starting places and b's move less c's.
func (b Box) Sweep(move Vec, c Box) (when Num, hit bool) {
	if !(Box{
		Min: Vec{X: b.Min.X + min(move.X, 0), Y: b.Min.Y + min(move.Y, 0)},
		Max: Vec{X: b.Max.X + max(move.X, 0), Y: b.Max.Y + max(move.Y, 0)},
	}).Overlaps(c) {
		return 0, false
	}
	enterX, leaveX, spanX := crossing(b.Min.X, b.Max.X, c.Min.X, c.Max.X, move.X)
	enterY, leaveY, spanY := crossing(b.Min.Y, b.Max.Y, c.Min.Y, c.Max.Y, move.Y)
	// The moments are fractions, compared over a common denominator.
	enter := max(enterX*spanY, enterY*spanX, 0)
	if enter >= min(leaveX*spanY, leaveY*spanX) {
		return 0, false
	}
	return enter * One / (spanX * spanY), true
}

// crossing returns when, as fractions of span, one range that moves and does at
// some time overlap another begins and ceases to.
func crossing(low, high, otherLow, otherHigh, move Num) (enter, leave, span Num) {
	switch {
	case move > 0:
		return otherLow - high, otherHigh - low, move
	case move < 0:
		return low - otherHigh, high - otherLow, -move
	}
	return 0, 1, 1
}
