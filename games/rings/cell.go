package rings

import (
	"math"

	"github.com/playfield/playfield/fixed"
)

const cellSize = 16

// cell is a shape of terrain, with how it is flipped. Recordings of imported maps
// hold these numbers, so shapes are only ever added at the end.
type cell uint16

const (
	empty cell = iota
	solid
	platform // a floor that can be jumped through from below
	slope    // rises to the right at 45 degrees
	rampLow  // these two rise one cell in two
	rampHigh
	curve // the first of the curveCells pieces of a quarter circle, from the floor up

	curveCells = 7
	shapeCount = curve + curveCells

	// The diagonal flip comes first, as in Tiled.
	flipDiagonal cell = 1 << 5
	flipX        cell = 1 << 6
	flipY        cell = 1 << 7

	// From firstCustom up, a cell is one of its level's own masks, and has no flips.
	firstCustom cell = 1 << 8
	maxCustom        = math.MaxUint16 + 1 - int(firstCustom)
)

func (c cell) shape() cell {
	if c >= firstCustom {
		return c
	}
	return c & (flipDiagonal - 1)
}

// A quarter circle is the lower right of a loop, and fills a square of cells.
const (
	curveSide   = 4
	curveRadius = curveSide * cellSize
)

// quarter gives the cells of that square, top row first.
var quarter = [curveSide][curveSide]cell{
	{empty, empty, empty, curve + 6},
	{empty, empty, empty, curve + 5},
	{empty, empty, curve + 3, curve + 4},
	{curve, curve + 1, curve + 2, solid},
}

// mask is a cell's solid pixels, and the angle of its surface. The angle is the direction of
// travel along the surface with the ground on the right-hand side: a floor is 0, and a slope
// that rises to the right is negative.
type mask struct {
	// lines[0] has a bit for each y in each column, and lines[1] for each x in each row.
	lines [2][cellSize]uint16
	// angles has the angle that is met when moving towards each side. They differ only in a
	// custom mask, which may have several surfaces.
	angles [4]fixed.Angle
}

// maskOfRows returns the mask that has the given bits in each row.
func maskOfRows(rows [cellSize]uint16, angles [4]fixed.Angle) mask {
	m := mask{angles: angles}
	m.lines[1] = rows
	for y, row := range rows {
		for x := range cellSize {
			m.lines[0][x] |= row >> x & 1 << y
		}
	}
	return m
}

func (m *mask) has(x, y int) bool { return m.lines[1][y]>>x&1 != 0 }

// masks holds every shape with every flip.
var masks = func() (all [firstCustom]mask) {
	for i := range all {
		c := cell(i)
		heights, angle := profile(c.shape())
		if c&flipDiagonal != 0 {
			angle = 3*fixed.Quarter - angle
		}
		if c&flipX != 0 {
			angle = -angle
		}
		if c&flipY != 0 {
			angle = fixed.Half - angle
		}
		all[i].angles = [4]fixed.Angle{angle, angle, angle, angle}
		for column, height := range heights {
			for row := cellSize - height; row < cellSize; row++ {
				x, y := c.flipPoint(column, row, cellSize)
				all[i].lines[0][x] |= 1 << y
				all[i].lines[1][y] |= 1 << x
			}
		}
	}
	return all
}()

// flipPoint applies a cell's flips to a point in a square.
func (c cell) flipPoint(x, y, side int) (int, int) {
	if c&flipDiagonal != 0 {
		x, y = y, x
	}
	if c&flipX != 0 {
		x = side - 1 - x
	}
	if c&flipY != 0 {
		y = side - 1 - y
	}
	return x, y
}

// profile returns the height of each of a shape's columns, and its angle. A
// platform has no height: only its top edge counts, and only from above.
func profile(shape cell) (heights [cellSize]int, angle fixed.Angle) {
	for x := range heights {
		switch shape {
		case solid:
			heights[x] = cellSize
		case slope:
			heights[x], angle = x+1, 224
		case rampLow:
			heights[x], angle = x/2+1, 237
		case rampHigh:
			heights[x], angle = x/2+1+cellSize/2, 237
		}
	}
	for row, cells := range quarter {
		for column, c := range cells {
			if c != shape || c < curve {
				continue
			}
			for x := range heights {
				// math.Sqrt, unlike other float functions, gives the same result on every
				// processor.
				across := 2*(column*cellSize+x) + 1
				depth := int(math.Sqrt(float64(4*curveRadius*curveRadius-across*across))+1) / 2
				heights[x] = min(max((row+1)*cellSize-depth, 0), cellSize)
			}
			angle = -[curveCells]fixed.Angle{5, 16, 26, 32, 38, 48, 59}[shape-curve]
		}
	}
	return heights, angle
}
