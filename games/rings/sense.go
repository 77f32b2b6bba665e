package rings

import "github.com/playfield/playfield/fixed"

// side is a direction in quarter turns clockwise from down. As a ground mode it
// says where the runner's feet point.
type side uint8

const (
	below side = iota
	leftward
	above
	rightward

	floorMode = below
)

// axis is 0 for x and 1 for y.
func (s side) axis() int { return int(s&1 ^ 1) }

// sign is 1 towards greater coordinates, and otherwise -1.
func (s side) sign() int { return [4]int{1, -1, -1, 1}[s&3] }

// flat is the angle of a flat surface on this side.
func (s side) flat() fixed.Angle { return fixed.Angle(s&3) * fixed.Quarter }

func (s side) opposite() side { return (s + 2) & 3 }

// tilt returns how far an angle is from that of a flat surface on a side.
func tilt(a fixed.Angle, s side) int {
	d := int(int8(a - s.flat()))
	return max(d, -d)
}

// box is a rectangle of pixels, from low up to but not including high. Both are indexed by
// axis.
type box struct {
	low, high [2]int
}

// sense sweeps a whole edge of a box, rather than a few sensor points, so that it misses no
// thin terrain. It returns how far the box can move towards a side, up to limit pixels, and
// the angle of the surface that stops it.
func (l *level) sense(b box, s side, limit int, on layer) (gap int, angle fixed.Angle) {
	axis, sign := s.axis(), s.sign()
	edge := b.high[axis]
	if sign < 0 {
		edge = b.low[axis] - 1
	}
	low, high := b.low[1-axis], b.high[1-axis]
	gap, angle = limit, s.flat()
	for distance := 0; distance < gap; {
		pixel := edge + sign*distance
		line := pixel & (cellSize - 1)
		for across := cellOf(low); across <= cellOf(high-1); across++ {
			var at [2]int
			at[axis], at[1-axis] = cellOf(pixel), across
			c := l.terrain(at[0], at[1], on)
			if c == empty {
				continue
			}
			depth, surface, hit := l.castEdge(c, s, line, spanBits(low-across*cellSize, high-across*cellSize))
			depth += distance
			if hit && (depth < gap || depth == gap && tilt(surface, s) < tilt(angle, s)) {
				gap, angle = depth, surface
			}
		}
		if sign > 0 {
			distance += cellSize - line
		} else {
			distance += line + 1
		}
	}
	return gap, angle
}

// spanBits returns the bits from low up to high that lie within a cell.
func spanBits(low, high int) uint16 { return uint16(1<<min(high, cellSize) - 1<<max(low, 0)) }

// castEdge moves an edge through a cell towards side s, starting at the given row or column.
// bits are the pixels that the edge covers. It returns how far the edge gets, and the angle of
// the surface that it hits.
func (l *level) castEdge(c cell, s side, line int, bits uint16) (depth int, angle fixed.Angle, hit bool) {
	if c == solid || c == platform {
		return 0, s.flat(), c == solid || s == below && line == 0
	}
	m := l.mask(c)
	for at := line; at >= 0 && at < cellSize; at, depth = at+s.sign(), depth+1 {
		if m.lines[s.axis()][at]&bits == 0 {
			continue
		}
		// A hit on the flat back of a shape, or on its thin tip, counts as a flat surface and
		// not as the slope.
		outermost := at-s.sign() < 0 || at-s.sign() >= cellSize
		if t := tilt(m.angles[s&3], s); t >= int(fixed.Quarter) || t > 48 && outermost {
			return depth, s.flat(), true
		}
		return depth, m.angles[s&3], true
	}
	return 0, 0, false
}

// isClear reports whether a box covers no solid pixel.
func (l *level) isClear(b box, on layer) bool {
	width := b.high[0] - b.low[0]
	b.high[0] = b.low[0]
	gap, _ := l.sense(b, rightward, width, on)
	return gap == width
}
