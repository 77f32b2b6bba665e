package state

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/star"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// MaxCells is the largest number of cells in a Grid.
const MaxCells = 250_000

// Empty is what a new or erased cell holds. Any false value counts as empty.
var Empty = interp.Int(0)

// GridType is the type of a Grid. Its methods are defined with the rest of the vocabulary.
var GridType = interp.NewType("playfield.grid", nil)

// Grid is a matrix of any values, indexed as board[x, y].
type Grid struct {
	Width, Height int
	cells         []interp.Value // row by row
	lock          interp.Lock
}

// NewGrid counts and returns a grid with fill in every cell.
func NewGrid(in *interp.Interp, width, height int, fill interp.Value) *Grid {
	if min(width, height) < 1 || width > MaxCells/height {
		in.Teach(interp.ValueError, fmt.Sprintf("A grid cannot be %d by %d.", width, height), fmt.Sprintf("It needs at least one cell, and has at most %d.", MaxCells))
	}
	in.Alloc(interp.ObjectSize + width*height*interp.ValueSize)
	return &Grid{Width: width, Height: height, cells: slices.Repeat([]interp.Value{fill}, width*height)}
}

func asGrid(v interp.Value) *Grid { return v.Object().(*Grid) }

// Inside reports whether x, y is a cell.
func (g *Grid) Inside(x, y int) bool { return x >= 0 && y >= 0 && x < g.Width && y < g.Height }

// Row returns the cells of row y, for reading.
func (g *Grid) Row(y int) []interp.Value { return g.cells[y*g.Width : (y+1)*g.Width] }

// MutableCells returns the cells, row by row, for writing. It raises an error if the grid is frozen.
func (g *Grid) MutableCells(in *interp.Interp) []interp.Value {
	in.CheckUnlocked(g.lock, "change", GridType)
	return g.cells
}

// Cell is a position in a Grid, with its value.
type Cell struct {
	X, Y  int
	Value interp.Value
}

// Filled yields the cells that are not empty, in reading order. It counts the steps for the whole grid.
func (g *Grid) Filled(in *interp.Interp) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		in.Step(len(g.cells))
		for i, v := range g.cells {
			if in.Truth(v) && !yield(Cell{i % g.Width, i / g.Width, v}) {
				return
			}
		}
	}
}

// Rotated returns a copy that is rotated 90 degrees clockwise.
func (g *Grid) Rotated(in *interp.Interp) *Grid {
	rotated := NewGrid(in, g.Height, g.Width, Empty)
	for i, v := range g.cells {
		rotated.cells[i%g.Width*g.Height+g.Height-1-i/g.Width] = v
	}
	return rotated
}

// position converts a key that is a pair of whole numbers. They may be floats, such as floor division gives.
func position(key interp.Value) (x, y int, ok bool) {
	pair, ok := key.Unwrap().Object().(*interp.Tuple)
	if !ok || len(pair.Items) != 2 {
		return 0, 0, false
	}
	x, okX := wholeNumber(pair.Items[0])
	y, okY := wholeNumber(pair.Items[1])
	return x, y, okX && okY
}

func wholeNumber(v interp.Value) (int, bool) {
	n, ok := star.AsFloat(v.Unwrap())
	if !ok || n != math.Trunc(n) || math.Abs(n) > 1<<52 {
		return 0, false
	}
	return int(n), true
}

func (g *Grid) index(in *interp.Interp, key interp.Value) int {
	x, y, ok := position(key)
	switch {
	case ok && g.Inside(x, y):
	case ok:
		in.Teach(interp.IndexError, fmt.Sprintf("There is no cell %d, %d: x goes from 0 to %d, and y from 0 to %d.", x, y, g.Width-1, g.Height-1),
			"Ask board.inside(x, y) first, or read it with board.get(x, y, default).")
	case in.IsInstance(key, interp.TupleType) && in.Len(key) == 2:
		in.Teach(interp.TypeError, fmt.Sprintf("A grid's cell is picked with whole numbers, not %s.", Summary(in, key)), "From pixels, write board[x // size, y // size].")
	default:
		in.Teach(interp.TypeError, "A grid's cell is picked with two numbers.", "Write board[x, y]: the column, then the row.")
	}
	return y*g.Width + x
}

// Lines returns the rows as text in even columns, with "." for an empty cell.
func (g *Grid) Lines(in *interp.Interp) []string {
	const maxColumn, stepsPerCell = 8, 20
	in.Step(len(g.cells) * stepsPerCell)
	texts := make([]string, len(g.cells))
	widest := 1
	for i, v := range g.cells {
		text, isText := v.Text()
		if !in.Truth(v) {
			text = "."
		} else if !isText {
			text = Summary(in, v)
		}
		texts[i] = fmt.Sprintf("%.*s", maxColumn, text)
		widest = max(widest, utf8.RuneCountInString(texts[i]))
	}
	lines := make([]string, 0, g.Height)
	for row := range slices.Chunk(texts, g.Width) {
		for x, text := range row {
			row[x] = fmt.Sprintf("%*s", widest, text)
		}
		lines = append(lines, strings.Join(row, " "))
	}
	return lines
}

// Type implements interp.Object.
func (*Grid) Type() *interp.Type { return GridType }

// State implements interp.Object.
func (g *Grid) State(c *interp.Codec) {
	c.Int(&g.Width)
	c.Values(&g.cells)
	if c.Decoding() {
		c.Check(g.setHeight())
	}
}

// setHeight completes a decoded grid, and reports whether its cells make whole rows.
func (g *Grid) setHeight() bool {
	if g.Width < 1 || len(g.cells) == 0 || len(g.cells)%g.Width != 0 {
		return false
	}
	g.Height = len(g.cells) / g.Width
	return true
}

// Copy implements stdlib.Copier.
func (g *Grid) Copy(in *interp.Interp, item func(interp.Value) interp.Value) interp.Object {
	made := NewGrid(in, g.Width, g.Height, Empty)
	for i, v := range g.cells {
		made.cells[i] = item(v)
	}
	return made
}

// Lock implements star.Lockable.
func (g *Grid) Lock() *interp.Lock { return &g.lock }

// Mapping implements star.Mapping.
func (*Grid) Mapping() {}

// EqualDepth implements star.Equaler.
func (g *Grid) EqualDepth(in *interp.Interp, v interp.Value, depth int) bool {
	other, ok := v.Object().(*Grid)
	return ok && star.EqualDepth(in, g.cellTuple(), other.cellTuple(), depth-1) && g.Width == other.Width
}

// cellTuple returns a view of the cells, which must not reach a script.
func (g *Grid) cellTuple() interp.Value { return interp.Of(&interp.Tuple{Items: g.cells}) }

func compareGrids(in *interp.Interp, op syntax.Op, x, y interp.Value) interp.Value {
	switch {
	case op != syntax.Eq || y.Type() != GridType:
		return interp.NotImplemented
	case star.Runs(in):
		return interp.Bool(star.EqualDepth(in, x, y, star.MaxCompareDepth))
	}
	return interp.Bool(asGrid(x).Width == asGrid(y).Width && in.Equal(asGrid(x).cellTuple(), asGrid(y).cellTuple()))
}

func init() {
	interp.Register[Grid]("playfield.grid")
	GridType.Define(interp.Slots{
		Hash: interp.Unhashable, Compare: compareGrids, Cycle: "grid(...)",
		Repr: func(in *interp.Interp, v interp.Value) string { return strings.Join(asGrid(v).Lines(in), "\n") },
		GetItem: func(in *interp.Interp, v, key interp.Value) interp.Value {
			g := asGrid(v)
			return g.cells[g.index(in, key)]
		},
		SetItem: func(in *interp.Interp, v, key, item interp.Value) {
			g := asGrid(v)
			i := g.index(in, key)
			g.MutableCells(in)[i] = item
		},
		Contains: func(_ *interp.Interp, v, key interp.Value) bool {
			x, y, ok := position(key)
			return ok && asGrid(v).Inside(x, y)
		},
	})
	GridType.Property("width", func(_ *interp.Interp, v interp.Value) interp.Value { return interp.Int(asGrid(v).Width) }, nil)
	GridType.Property("height", func(_ *interp.Interp, v interp.Value) interp.Value { return interp.Int(asGrid(v).Height) }, nil)
}
