package vocabulary

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
)

var gridBuiltins = []definition{{usage: "grid(width, height=None, fill=0)", impl: newGrid}}

var gridMethods = []definition{
	{usage: "board.inside(x, y)", impl: func(c *call) interp.Value { return interp.Bool(c.board().Inside(c.intArg(0), c.intArg(1))) }},
	{usage: "board.get(x, y, default=0)", impl: func(c *call) interp.Value {
		if x, y := c.intArg(0), c.intArg(1); c.board().Inside(x, y) {
			return c.board().Row(y)[x]
		} else if c.args[2].IsSet() {
			return c.args[2]
		}
		return state.Empty
	}},
	{usage: "board.cells()", impl: func(c *call) interp.Value {
		var cells []interp.Value
		for cell := range c.board().Filled(c.in) {
			cells = append(cells, c.in.NewTuple(interp.Int(cell.X), interp.Int(cell.Y), cell.Value))
		}
		return c.in.NewList(cells...)
	}},
	{usage: "board.fits(shape, x, y)", impl: func(c *call) interp.Value {
		board := c.board()
		shape := c.gridArg(0)
		left := c.intArg(1)
		top := c.intArg(2)
		for cell := range shape.Filled(c.in) {
			if x, y := left+cell.X, top+cell.Y; !board.Inside(x, y) || c.in.Truth(board.Row(y)[x]) {
				return interp.False
			}
		}
		return interp.True
	}},
	{usage: "board.stamp(shape, x, y, value=None)", impl: func(c *call) interp.Value {
		if c.hasArg(3) {
			return c.stamp(c.args[3])
		}
		return c.stamp(interp.Value{})
	}},
	{usage: "board.erase(shape, x, y)", impl: func(c *call) interp.Value { return c.stamp(state.Empty) }},
	{usage: "shape.turned(times=1)", impl: func(c *call) interp.Value {
		turned := c.board()
		for range wrap(c.intArgOr(0, 1)-1, 4) + 1 { // at least once, to make a copy
			turned = turned.Rotated(c.in)
		}
		return interp.Of(turned)
	}},
	{usage: "board.row(y)", impl: func(c *call) interp.Value { return c.in.NewList(slices.Clone(c.board().Row(c.rowArg(0)))...) }},
	{usage: "board.remove_row(y)", impl: func(c *call) interp.Value {
		width := c.board().Width
		y := c.rowArg(0)
		cells := c.board().MutableCells(c.in)
		c.in.Step((y + 1) * width / 4)
		copy(cells[width:], cells[:y*width])
		for x := range width {
			cells[x] = state.Empty
		}
		return none
	}},
}

func (c *call) board() *state.Grid { return c.receiver.Object().(*state.Grid) }

func (c *call) gridArg(i int) *state.Grid {
	g, ok := c.args[i].Object().(*state.Grid)
	if !ok {
		c.failArg(i, "a grid")
	}
	return g
}

func (c *call) rowArg(i int) int {
	y := c.intArg(i)
	if !c.board().Inside(0, y) {
		c.failArg(i, fmt.Sprintf("a row from 0 to %d", c.board().Height-1))
	}
	return y
}

// stamp writes a value to the cells under a shape's filled cells. If the value is unset, it
// writes the shape's own values. Cells outside the board are skipped.
func (c *call) stamp(with interp.Value) interp.Value {
	board := c.board()
	left := c.intArg(1)
	top := c.intArg(2)
	cells := board.MutableCells(c.in)
	for _, cell := range slices.Collect(c.gridArg(0).Filled(c.in)) {
		if x, y := left+cell.X, top+cell.Y; board.Inside(x, y) {
			cells[y*board.Width+x] = with.Or(cell.Value)
		}
	}
	return none
}

func newGrid(c *call) interp.Value {
	if c.in.Iterable(c.args[0]) && !c.hasArg(1) {
		return c.gridOfRows(c.listArg(0))
	}
	if !c.hasArg(1) {
		c.fail(fault.New("grid needs a width and a height, or a list of rows.", `Write grid(10, 20), or grid(["###", ".#."]).`))
	}
	fill := c.args[2].Or(state.Empty)
	g := state.NewGrid(c.in, c.intArg(0), c.intArg(1), fill)
	if fill.Object() != nil {
		cells := g.MutableCells(c.in)
		for i := range cells {
			cells[i] = state.Copy(c.in, fill) // so that no two cells share a list or an obj
		}
	}
	return interp.Of(g)
}

// gridOfRows makes a grid from rows that are lists or strings. In a string, "." and " " are
// empty cells. Short rows are padded.
func (c *call) gridOfRows(written []interp.Value) interp.Value {
	rows := make([][]interp.Value, len(written))
	width := 0
	for y, row := range written {
		switch o := row.Object().(type) {
		case *interp.Str:
			c.in.Alloc(len(o.Text) * interp.ValueSize)
			for _, letter := range o.Text {
				cell := state.Empty
				if letter != '.' && letter != ' ' {
					cell = c.in.NewStr(string(letter))
				}
				rows[y] = append(rows[y], cell)
			}
		case *interp.List:
			rows[y] = o.Items
		case *interp.Tuple:
			rows[y] = o.Items
		default:
			c.fail(fault.New("Each row of a grid is a text or a list, not "+c.summary(row)+".", `Write grid(["###", ".#."]) or grid([[1, 1, 1], [0, 1, 0]]).`))
		}
		width = max(width, len(rows[y]))
	}
	g := state.NewGrid(c.in, width, len(rows), state.Empty)
	cells := g.MutableCells(c.in)
	for y, row := range rows {
		copy(cells[y*width:], row)
	}
	return interp.Of(g)
}
