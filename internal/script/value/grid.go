package value

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/fault"
)

// MaxCells is the largest number of cells in a Grid.
const MaxCells = 250_000

// Empty is what a new or erased cell holds. Any false value counts as empty.
var Empty starlark.Value = starlark.MakeInt(0)

// Grid is a matrix of any values, indexed as board[x, y].
type Grid struct {
	Width, Height int
	cells         []starlark.Value // row by row
	frozen        bool
	printing      bool
}

// GridMethods holds a Grid's methods. Package vm sets it, since they are defined with the
// other built-ins.
var GridMethods map[string]*starlark.Builtin

// NewGrid returns a grid with fill in every cell.
func NewGrid(width, height int, fill starlark.Value) (*Grid, error) {
	if min(width, height) < 1 || width > MaxCells/height {
		return nil, fault.New(fmt.Sprintf("A grid cannot be %d by %d.", width, height), fmt.Sprintf("It needs at least one cell, and has at most %d.", MaxCells))
	}
	return &Grid{Width: width, Height: height, cells: slices.Repeat([]starlark.Value{fill}, width*height)}, nil
}

// Inside reports whether x, y is a cell.
func (g *Grid) Inside(x, y int) bool { return x >= 0 && y >= 0 && x < g.Width && y < g.Height }

// Row returns the cells of row y, for reading.
func (g *Grid) Row(y int) []starlark.Value { return g.cells[y*g.Width : (y+1)*g.Width] }

// MutableCells returns the cells, row by row, for writing.
func (g *Grid) MutableCells() ([]starlark.Value, error) {
	if g.frozen {
		return nil, errors.New("cannot change frozen grid")
	}
	return g.cells, nil
}

// Cell is a position in a Grid, with its value.
type Cell struct {
	X, Y  int
	Value starlark.Value
}

// Filled yields the cells that are not empty, in reading order.
func (g *Grid) Filled() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, v := range g.cells {
			if bool(v.Truth()) && !yield(Cell{i % g.Width, i / g.Width, v}) {
				return
			}
		}
	}
}

// Rotated returns a copy that is rotated 90 degrees clockwise.
func (g *Grid) Rotated() *Grid {
	rotated := &Grid{Width: g.Height, Height: g.Width, cells: make([]starlark.Value, len(g.cells))}
	for i, v := range g.cells {
		rotated.cells[i%g.Width*g.Height+g.Height-1-i/g.Width] = v
	}
	return rotated
}

func (g *Grid) index(key starlark.Value) (int, error) {
	pair, _ := key.(starlark.Tuple)
	if len(pair) != 2 {
		return 0, fault.New("A grid's cell is picked with two numbers.", "Write board[x, y]: the column, then the row.")
	}
	x, okX := asInt(pair[0])
	y, okY := asInt(pair[1])
	if !okX || !okY {
		return 0, fault.New(fmt.Sprintf("A grid's cell is picked with whole numbers, not %s.", Summary(key)), "From pixels, write board[x // size, y // size].")
	}
	if !g.Inside(x, y) {
		return 0, fault.New(fmt.Sprintf("There is no cell %d, %d: x goes from 0 to %d, and y from 0 to %d.", x, y, g.Width-1, g.Height-1),
			"Ask board.inside(x, y) first, or read it with board.get(x, y, default).")
	}
	return y*g.Width + x, nil
}

// asInt converts an int, or a float with no fractional part, such as floor division gives.
func asInt(v starlark.Value) (int, bool) {
	n, ok := starlark.AsFloat(v)
	if !ok || n != math.Trunc(n) || math.Abs(n) > 1<<52 {
		return 0, false
	}
	return int(n), true
}

// Get implements starlark.Mapping.
func (g *Grid) Get(key starlark.Value) (starlark.Value, bool, error) {
	i, err := g.index(key)
	if err != nil {
		return nil, false, err
	}
	return g.cells[i], true, nil
}

// SetKey implements starlark.HasSetKey.
func (g *Grid) SetKey(key, v starlark.Value) error {
	i, err := g.index(key)
	if err != nil {
		return err
	}
	cells, err := g.MutableCells()
	if err == nil {
		cells[i] = v
	}
	return err
}

// Attr implements starlark.HasAttrs.
func (g *Grid) Attr(name string) (starlark.Value, error) {
	switch {
	case name == "width":
		return starlark.MakeInt(g.Width), nil
	case name == "height":
		return starlark.MakeInt(g.Height), nil
	case GridMethods[name] != nil:
		return GridMethods[name].BindReceiver(g), nil
	}
	return nil, fault.New("A grid has no ."+name+".", fault.Suggest(name, g.AttrNames(), ".%s", "It has "+strings.Join(g.AttrNames(), ", ")+"."))
}

// AttrNames implements starlark.HasAttrs.
func (g *Grid) AttrNames() []string {
	names := []string{"width", "height"}
	for name := range GridMethods {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// CompareSameType implements starlark.Comparable.
func (g *Grid) CompareSameType(op syntax.Token, y starlark.Value, depth int) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, fmt.Errorf("grid %s grid not implemented", op)
	}
	other := y.(*Grid)
	same, err := starlark.EqualDepth(starlark.Tuple(g.cells), starlark.Tuple(other.cells), depth-1)
	return (same && g.Width == other.Width) == (op == syntax.EQL), err
}

// Freeze implements starlark.Value.
func (g *Grid) Freeze() {
	if !g.frozen {
		g.frozen = true
		starlark.Tuple(g.cells).Freeze()
	}
}

// Type implements starlark.Value.
func (g *Grid) Type() string { return "grid" }

// Truth implements starlark.Value.
func (g *Grid) Truth() starlark.Bool { return true }

// Hash implements starlark.Value.
func (g *Grid) Hash() (uint32, error) { return 0, errors.New("unhashable type: grid") }

func (g *Grid) String() string {
	if g.printing {
		return "grid(...)"
	}
	g.printing = true
	defer func() { g.printing = false }()
	return strings.Join(g.lines(), "\n")
}

// lines returns the rows as text in even columns, with "." for an empty cell.
func (g *Grid) lines() []string {
	texts := make([]string, len(g.cells))
	widest := 1
	for i, v := range g.cells {
		if text, isString := starlark.AsString(v); !v.Truth() {
			texts[i] = "."
		} else if isString {
			texts[i] = text
		} else {
			texts[i] = Summary(v)
		}
		widest = max(widest, min(utf8.RuneCountInString(texts[i]), 8))
	}
	lines := make([]string, 0, g.Height)
	for row := range slices.Chunk(texts, g.Width) {
		for x, text := range row {
			row[x] = fmt.Sprintf("%*.8s", widest, text)
		}
		lines = append(lines, strings.Join(row, " "))
	}
	return lines
}
