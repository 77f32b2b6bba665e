package vm

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/value"
)

var gridBuiltins = []builtinDef{{usage: "grid(width, height=None, fill=0)", impl: newGrid}}

var gridMethods = define([]builtinDef{
	{usage: "board.inside(x, y)", impl: func(c *call) starlark.Value { return starlark.Bool(c.board().Inside(c.intArg(0), c.intArg(1))) }},
	{usage: "board.get(x, y, default=0)", impl: func(c *call) starlark.Value {
		if x, y := c.intArg(0), c.intArg(1); c.board().Inside(x, y) {
			return c.board().Row(y)[x]
		} else if c.args[2] != nil {
			return c.args[2]
		}
		return value.Empty
	}},
	{usage: "board.cells()", impl: func(c *call) starlark.Value {
		var cells []starlark.Value
		for cell := range c.board().Filled() {
			cells = append(cells, starlark.Tuple{starlark.MakeInt(cell.X), starlark.MakeInt(cell.Y), cell.Value})
		}
		return starlark.NewList(cells)
	}},
	{usage: "board.fits(shape, x, y)", impl: func(c *call) starlark.Value {
		board := c.board()
		shape := c.gridArg(0)
		left := c.intArg(1)
		top := c.intArg(2)
		for cell := range shape.Filled() {
			if x, y := left+cell.X, top+cell.Y; !board.Inside(x, y) || bool(board.Row(y)[x].Truth()) {
				return starlark.False
			}
		}
		return starlark.True
	}},
	{usage: "board.stamp(shape, x, y, value=None)", impl: func(c *call) starlark.Value {
		if c.hasArg(3) {
			return c.stamp(c.args[3])
		}
		return c.stamp(nil)
	}},
	{usage: "board.erase(shape, x, y)", impl: func(c *call) starlark.Value { return c.stamp(value.Empty) }},
	{usage: "shape.turned(times=1)", impl: func(c *call) starlark.Value {
		turned := c.board()
		for range wrap(c.intArgOr(0, 1)-1, 4) + 1 { // at least once, to make a copy
			turned = turned.Rotated()
		}
		return turned
	}},
	{usage: "board.row(y)", impl: func(c *call) starlark.Value { return starlark.NewList(slices.Clone(c.board().Row(c.rowArg(0)))) }},
	{usage: "board.remove_row(y)", impl: func(c *call) starlark.Value {
		width := c.board().Width
		y := c.rowArg(0)
		if cells := c.mutableCells(); c.err == nil {
			copy(cells[width:], cells[:y*width])
			for x := range width {
				cells[x] = value.Empty
			}
		}
		return nil
	}},
})

func init() { value.GridMethods = methodValues(gridMethods) }

func (c *call) board() *value.Grid { return c.receiver.(*value.Grid) }

func (c *call) mutableCells() []starlark.Value {
	cells, err := c.board().MutableCells()
	c.fail(err)
	return cells
}

func (c *call) gridArg(i int) *value.Grid {
	g, ok := c.args[i].(*value.Grid)
	if !ok {
		c.failArg(i, "a grid")
		return new(value.Grid)
	}
	return g
}

func (c *call) rowArg(i int) int {
	y := c.intArg(i)
	if !c.board().Inside(0, y) {
		c.failArg(i, fmt.Sprintf("a row from 0 to %d", c.board().Height-1))
		return 0
	}
	return y
}

// stamp writes a value to the cells under a shape's filled cells. If the value is nil, it
// writes the shape's own values. Cells outside the board are skipped.
func (c *call) stamp(with starlark.Value) starlark.Value {
	board := c.board()
	left := c.intArg(1)
	top := c.intArg(2)
	cells := c.mutableCells()
	for _, cell := range slices.Collect(c.gridArg(0).Filled()) {
		if x, y := left+cell.X, top+cell.Y; c.err == nil && board.Inside(x, y) {
			cells[y*board.Width+x] = with
			if with == nil {
				cells[y*board.Width+x] = cell.Value
			}
		}
	}
	return nil
}

func newGrid(c *call) starlark.Value {
	if _, ofRows := c.args[0].(starlark.Iterable); ofRows && !c.hasArg(1) {
		return c.gridOfRows(c.listArg(0))
	}
	if !c.hasArg(1) {
		c.fail(fault.New("grid needs a width and a height, or a list of rows.", `Write grid(10, 20), or grid(["###", ".#."]).`))
		return nil
	}
	fill := value.Empty
	if c.args[2] != nil {
		fill = c.args[2]
	}
	g, err := value.NewGrid(c.intArg(0), c.intArg(1), fill)
	c.fail(err)
	if c.err != nil {
		return nil
	}
	cells, _ := g.MutableCells() // a new grid is not frozen
	for i := range cells {
		cells[i] = value.Copy(fill) // so that no two cells share a list or an obj
	}
	return g
}

// gridOfRows makes a grid from rows that are lists or strings. In a string, "." and " " are
// empty cells. Short rows are padded.
func (c *call) gridOfRows(written []starlark.Value) starlark.Value {
	rows := make([][]starlark.Value, len(written))
	width := 0
	for y, row := range written {
		switch row := row.(type) {
		case starlark.String:
			for _, letter := range row {
				rows[y] = append(rows[y], starlark.String(letter))
				if letter == '.' || letter == ' ' {
					rows[y][len(rows[y])-1] = value.Empty
				}
			}
		case *starlark.List, starlark.Tuple:
			rows[y] = slices.Collect(starlark.Elements(row.(starlark.Iterable)))
		default:
			c.fail(fault.New("Each row of a grid is a text or a list, not "+value.Summary(row)+".", `Write grid(["###", ".#."]) or grid([[1, 1, 1], [0, 1, 0]]).`))
		}
		width = max(width, len(rows[y]))
	}
	g, err := value.NewGrid(width, len(rows), value.Empty)
	c.fail(err)
	if c.err != nil {
		return nil
	}
	cells, _ := g.MutableCells() // a new grid is not frozen
	for y, row := range rows {
		copy(cells[y*width:], row)
	}
	return g
}
