package grid

import (
	"image"
	"slices"
	"strings"
)

// Shape is a bitmap for each rotation of a piece. Rotation numbers wrap around
// in both directions. The zero Shape has no cells.
type Shape struct {
	rotations [][]image.Point
}

// NewShape returns a shape with one rotation for each bitmap. A bitmap's rows
// are separated by white space; "." is empty and any other character is filled:
//
//	t := grid.NewShape(".#. ###", "#. ## #.", "### .#.", ".# ## .#")
func NewShape(bitmaps ...string) Shape {
	var shape Shape
	for _, bitmap := range bitmaps {
		cells, _ := parseBitmap(bitmap)
		shape.rotations = append(shape.rotations, cells)
	}
	return shape
}

// TurningShape returns a shape with four rotations, each a quarter turn
// clockwise from the last, inside the smallest square that holds the bitmap.
func TurningShape(bitmap string) Shape {
	cells, side := parseBitmap(bitmap)
	var shape Shape
	for range 4 {
		shape.rotations = append(shape.rotations, slices.Clone(cells))
		for i, c := range cells {
			cells[i] = image.Pt(side-1-c.Y, c.X)
		}
	}
	return shape
}

// Rotations returns how many bitmaps the shape has.
func (s Shape) Rotations() int { return len(s.rotations) }

// Cells returns a rotation's filled cells, from the bitmap's top left corner.
func (s Shape) Cells(rotation int) []image.Point { return slices.Clone(s.cells(rotation)) }

func (s Shape) cells(rotation int) []image.Point {
	n := len(s.rotations)
	if n == 0 {
		return nil
	}
	return s.rotations[(rotation%n+n)%n]
}

// parseBitmap returns the filled cells and the longer side of the bitmap.
func parseBitmap(bitmap string) (cells []image.Point, side int) {
	for y, row := range strings.Fields(bitmap) {
		for x, char := range []rune(row) {
			side = max(side, x+1, y+1)
			if char != '.' {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells, side
}
