// Package grid is a matrix whose cells say what fills them, and shapes that
// can be stamped on it.
//
// x runs right and y runs down, as in a scene. The origin may be anywhere, and
// no position panics: outside the bounds, cells read as empty, writes do
// nothing and no shape fits.
package grid

import (
	"image"
	"iter"
	"slices"
)

// Grid is a matrix of cells. A cell that holds the zero value of T is empty.
type Grid[T comparable] struct {
	bounds image.Rectangle
	cells  []T
}

// New returns an empty grid whose top left cell is x, y. A negative size counts
// as zero.
func New[T comparable](x, y, width, height int) *Grid[T] {
	width, height = max(width, 0), max(height, 0)
	return &Grid[T]{bounds: image.Rect(x, y, x+width, y+height), cells: make([]T, width*height)}
}

// Bounds returns the cells that the grid has: Min included, Max not.
func (g *Grid[T]) Bounds() image.Rectangle { return g.bounds }

// Contains reports whether x, y is one of the grid's cells.
func (g *Grid[T]) Contains(x, y int) bool { return image.Pt(x, y).In(g.bounds) }

// At returns what fills a cell.
func (g *Grid[T]) At(x, y int) (value T) {
	if g.Contains(x, y) {
		value = g.row(y)[x-g.bounds.Min.X]
	}
	return value
}

// Set fills a cell.
func (g *Grid[T]) Set(x, y int, value T) {
	if g.Contains(x, y) {
		g.row(y)[x-g.bounds.Min.X] = value
	}
}

// Free reports whether x, y is inside the grid and empty.
func (g *Grid[T]) Free(x, y int) bool {
	var empty T
	return g.Contains(x, y) && g.At(x, y) == empty
}

// Filled visits the cells that are not empty, in reading order.
func (g *Grid[T]) Filled() iter.Seq2[image.Point, T] {
	return func(yield func(image.Point, T) bool) {
		var empty T
		width := g.bounds.Dx()
		for i, value := range g.cells {
			if value != empty && !yield(g.bounds.Min.Add(image.Pt(i%width, i/width)), value) {
				return
			}
		}
	}
}

// Clone returns a copy that shares nothing with g.
func (g *Grid[T]) Clone() *Grid[T] {
	return &Grid[T]{bounds: g.bounds, cells: slices.Clone(g.cells)}
}

// Fits reports whether every cell of a shape is free, with the top left corner
// of the shape's bitmap at x, y.
func (g *Grid[T]) Fits(shape Shape, rotation, x, y int) bool {
	for _, c := range shape.cells(rotation) {
		if !g.Free(x+c.X, y+c.Y) {
			return false
		}
	}
	return true
}

// Stamp fills a shape's cells with value.
func (g *Grid[T]) Stamp(shape Shape, rotation, x, y int, value T) {
	for _, c := range shape.cells(rotation) {
		g.Set(x+c.X, y+c.Y, value)
	}
}

// Erase empties a shape's cells.
func (g *Grid[T]) Erase(shape Shape, rotation, x, y int) {
	var empty T
	g.Stamp(shape, rotation, x, y, empty)
}

// FullRows returns the y of each row with no empty cell, top first.
func (g *Grid[T]) FullRows() []int {
	var rows []int
	for y := g.bounds.Min.Y; y < g.bounds.Max.Y; y++ {
		if g.full(y) {
			rows = append(rows, y)
		}
	}
	return rows
}

// RemoveRow takes out a row. The rows above it move down, and the top row
// becomes empty.
func (g *Grid[T]) RemoveRow(y int) {
	if y < g.bounds.Min.Y || y >= g.bounds.Max.Y {
		return
	}
	width := g.bounds.Dx()
	copy(g.cells[width:], g.cells[:(y-g.bounds.Min.Y)*width])
	clear(g.cells[:width])
}

// RemoveFullRows takes out every full row, and returns how many there were.
func (g *Grid[T]) RemoveFullRows() int {
	count := 0
	for y := g.bounds.Min.Y; y < g.bounds.Max.Y; y++ {
		if g.full(y) {
			g.RemoveRow(y)
			count++
		}
	}
	return count
}

func (g *Grid[T]) full(y int) bool {
	var empty T
	return g.bounds.Dx() > 0 && !slices.Contains(g.row(y), empty)
}

func (g *Grid[T]) row(y int) []T {
	width := g.bounds.Dx()
	return g.cells[(y-g.bounds.Min.Y)*width:][:width]
}
