package vm

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/value"
)

var gridWords = []word{{usage: "grid(width, height=None, fill=0)", do: newGrid}}

var gridMethods = define([]word{
	{usage: "board.inside(x, y)", do: func(c *call) starlark.Value { return starlark.Bool(c.board().Inside(c.whole(0), c.whole(1))) }},
	{usage: "board.get(x, y, default=0)", do: func(c *call) starlark.Value {
		if x, y := c.whole(0), c.whole(1); c.board().Inside(x, y) {
			return c.board().Row(y)[x]
		} else if c.args[2] != nil {
			return c.args[2]
		}
		return value.Empty
	}},
	{usage: "board.cells()", do: func(c *call) starlark.Value {
		var cells []starlark.Value
		for cell := range c.board().Filled() {
			cells = append(cells, starlark.Tuple{starlark.MakeInt(cell.X), starlark.MakeInt(cell.Y), cell.Value})
		}
		return starlark.NewList(cells)
	}},
	{usage: "board.fits(shape, x, y)", do: func(c *call) starlark.Value {
		board, shape, left, top := c.board(), c.grid(0), c.whole(1), c.whole(2)
		for cell := range shape.Filled() {
			if x, y := left+cell.X, top+cell.Y; !board.Inside(x, y) || bool(board.Row(y)[x].Truth()) {
				return starlark.False
			}
		}
		return starlark.True
	}},
	{usage: "board.stamp(shape, x, y, value=None)", do: func(c *call) starlark.Value {
		if c.given(3) {
			return c.stamp(c.args[3])
		}
		return c.stamp(nil)
	}},
	{usage: "board.erase(shape, x, y)", do: func(c *call) starlark.Value { return c.stamp(value.Empty) }},
	{usage: "shape.turned(times=1)", do: func(c *call) starlark.Value {
		turned := c.board()
		for range wrap(c.wholeOr(0, 1)-1, 4) + 1 { // at least once, to make a copy
			turned = turned.Turned()
		}
		return turned
	}},
	{usage: "board.row(y)", do: func(c *call) starlark.Value { return starlark.NewList(slices.Clone(c.board().Row(c.row(0)))) }},
	{usage: "board.remove_row(y)", do: func(c *call) starlark.Value {
		width, y := c.board().Width, c.row(0)
		if cells := c.change(); c.err == nil {
			copy(cells[width:], cells[:y*width])
			for x := range width {
				cells[x] = value.Empty
			}
		}
		return nil
	}},
})

func init() { value.GridMethods = methods(gridMethods) }

func (c *call) board() *value.Grid { return c.receiver.(*value.Grid) }

func (c *call) change() []starlark.Value {
	cells, err := c.board().Change()
	c.fail(err)
	return cells
}

func (c *call) grid(i int) *value.Grid {
	g, ok := c.args[i].(*value.Grid)
	if !ok {
		c.wrong(i, "a grid")
		return new(value.Grid)
	}
	return g
}

func (c *call) row(i int) int {
	y := c.whole(i)
	if !c.board().Inside(0, y) {
		c.wrong(i, fmt.Sprintf("a row from 0 to %d", c.board().Height-1))
		return 0
	}
	return y
}

// stamp writes a shape's filled cells, with nil as their own values. What falls
// outside the board is left out.
func (c *call) stamp(with starlark.Value) starlark.Value {
	board, left, top, cells := c.board(), c.whole(1), c.whole(2), c.change()
	for _, cell := range slices.Collect(c.grid(0).Filled()) {
		if x, y := left+cell.X, top+cell.Y; c.err == nil && board.Inside(x, y) {
			if cells[y*board.Width+x] = with; with == nil {
				cells[y*board.Width+x] = cell.Value
			}
		}
	}
	return nil
}

func newGrid(c *call) starlark.Value {
	if _, ofRows := c.args[0].(starlark.Iterable); ofRows && !c.given(1) {
		return c.gridOfRows(c.items(0))
	}
	if !c.given(1) {
		c.fail(fault.New("grid needs a width and a height, or a list of rows.", `Write grid(10, 20), or grid(["###", ".#."]).`))
		return nil
	}
	fill := value.Empty
	if c.args[2] != nil {
		fill = c.args[2]
	}
	g, err := value.NewGrid(c.whole(0), c.whole(1), fill)
	if c.fail(err); c.err != nil {
		return nil
	}
	cells, _ := g.Change() // it is new
	for i := range cells {
		cells[i] = value.Copy(fill) // so that no two cells share a list or an obj
	}
	return g
}

// gridOfRows takes texts, in which "." and " " are empty, or lists. Short rows are padded.
func (c *call) gridOfRows(written []starlark.Value) starlark.Value {
	rows, width := make([][]starlark.Value, len(written)), 0
	for y, row := range written {
		switch row := row.(type) {
		case starlark.String:
			for _, letter := range row {
				if rows[y] = append(rows[y], starlark.String(letter)); letter == '.' || letter == ' ' {
					rows[y][len(rows[y])-1] = value.Empty
				}
			}
		case *starlark.List, starlark.Tuple:
			rows[y] = slices.Collect(starlark.Elements(row.(starlark.Iterable)))
		default:
			c.fail(fault.New("Each row of a grid is a text or a list, not "+value.Brief(row)+".", `Write grid(["###", ".#."]) or grid([[1, 1, 1], [0, 1, 0]]).`))
		}
		width = max(width, len(rows[y]))
	}
	g, err := value.NewGrid(width, len(rows), value.Empty)
	if c.fail(err); c.err != nil {
		return nil
	}
	cells, _ := g.Change() // it is new
	for y, row := range rows {
		copy(cells[y*width:], row)
	}
	return g
}
