package vm

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/value"
)

// helperWords are obj, and what Python has and Starlark lacks.
var helperWords = []word{
	{usage: "obj(**fields)", do: func(c *call) starlark.Value {
		if len(c.more) > 0 {
			c.fail(fault.New("Each value in an obj needs a name.", "Write obj(x=40, y=240)."))
		}
		if c.hookNow != "" {
			return value.NewObj(c.named, 0)
		}
		c.constants++
		return value.NewObj(c.named, c.constants)
	}},
	{usage: "copy(value)", do: func(c *call) starlark.Value { return value.Copy(c.args[0]) }},
	{usage: "sum(items, start=0)", do: func(c *call) starlark.Value {
		var total starlark.Value = starlark.MakeInt(0)
		if c.given(1) {
			total = c.args[1]
		}
		for _, item := range c.items(0) {
			if truth, isBool := item.(starlark.Bool); isBool {
				item = starlark.MakeInt(bit(bool(truth)))
			}
			total = c.binary(syntax.PLUS, total, item)
		}
		return total
	}},
	{usage: "divmod(a, b)", do: func(c *call) starlark.Value {
		return starlark.Tuple{c.binary(syntax.SLASHSLASH, c.args[0], c.args[1]), c.binary(syntax.PERCENT, c.args[0], c.args[1])}
	}},
	{usage: "map(function, items)", do: func(c *call) starlark.Value {
		items := c.items(1)
		for i, item := range items {
			items[i] = c.apply(c.args[0], item)
		}
		return starlark.NewList(items)
	}},
	{usage: "filter(function, items)", do: func(c *call) starlark.Value {
		return starlark.NewList(slices.DeleteFunc(c.items(1), func(item starlark.Value) bool { return !bool(c.apply(c.args[0], item).Truth()) }))
	}},
	{usage: `format(value, how="")`, do: format},
}

func bit(truth bool) int {
	if truth {
		return 1
	}
	return 0
}

func (c *call) binary(op syntax.Token, x, y starlark.Value) starlark.Value {
	result, err := starlark.Binary(op, x, y)
	if c.fail(err); err != nil {
		return x
	}
	return result
}

var formatSpec = regexp.MustCompile(`^(\+?0?\d{0,2})(\.\d{1,2})?([df]?)$`)

func format(c *call) starlark.Value {
	if !c.given(1) || c.text(1) == "" {
		return starlark.String(display(c.args[0]))
	}
	spec := formatSpec.FindStringSubmatch(c.text(1))
	whole, isInt := c.args[0].(starlark.Int)
	switch _, isFloat := c.args[0].(starlark.Float); {
	case spec == nil || spec[2] != "" && spec[3] != "f":
		c.wrong(1, `a text such as ".2f" or "04d"`)
		return nil
	case spec[3] == "f":
		return starlark.String(fmt.Sprintf("%"+spec[1]+spec[2]+"f", c.number(0)))
	case isInt:
		return starlark.String(fmt.Sprintf("%"+spec[1]+"d", whole.BigInt()))
	case spec[3] == "d":
		return starlark.String(fmt.Sprintf("%"+spec[1]+".0f", math.Trunc(c.number(0))+0))
	case isFloat:
		return starlark.String(fmt.Sprintf("%"+spec[1]+"s", c.args[0]))
	}
	width, _ := strconv.Atoi(spec[1]) // none is 0
	return starlark.String(fmt.Sprintf("%-*s", width, display(c.args[0])))
}

// listMethods are those that Python's lists have and Starlark's lack.
var listMethods = methods(define([]word{
	{usage: "items.sort(**options)", do: func(c *call) starlark.Value {
		sorted, err := starlark.Call(c.caller, starlark.Universe["sorted"], append(starlark.Tuple{c.receiver}, c.more...), c.named)
		if c.fail(err); err != nil {
			return nil
		}
		return c.refill(c.list(), slices.Collect(sorted.(*starlark.List).Elements()))
	}},
	{usage: "items.reverse()", do: func(c *call) starlark.Value {
		items := slices.Collect(c.list().Elements())
		slices.Reverse(items)
		return c.refill(c.list(), items)
	}},
	{usage: "items.copy()", do: func(c *call) starlark.Value { return starlark.NewList(slices.Collect(c.list().Elements())) }},
	{usage: "items.count(value)", do: func(c *call) starlark.Value {
		n := 0
		for item := range c.list().Elements() {
			same, err := starlark.Equal(item, c.args[0])
			if c.fail(err); same {
				n++
			}
		}
		return starlark.MakeInt(n)
	}},
}))

func (c *call) list() *starlark.List { return c.receiver.(*starlark.List) }

func (c *call) refill(list *starlark.List, items []starlark.Value) starlark.Value {
	for i, item := range items[:min(len(items), list.Len())] {
		c.fail(list.SetIndex(i, item))
	}
	return nil
}

// withMethods is the hidden function that stands before the dot of each call of
// one of the listMethods.
func withMethods(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	if list, ok := args[0].(*starlark.List); ok {
		return extendedList{list}, nil
	}
	return args[0], nil
}

type extendedList struct{ *starlark.List }

func (l extendedList) Attr(name string) (starlark.Value, error) {
	return listMethods[name].BindReceiver(l.List), nil
}
