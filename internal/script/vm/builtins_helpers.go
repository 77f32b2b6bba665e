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

// helperBuiltins are obj, and functions that Python has and Starlark lacks.
var helperBuiltins = []builtinDef{
	{usage: "obj(**fields)", impl: func(c *call) starlark.Value {
		if len(c.varargs) > 0 {
			c.fail(fault.New("Each value in an obj needs a name.", "Write obj(x=40, y=240)."))
		}
		if c.currentHook != "" {
			return value.NewObj(c.kwargs, 0)
		}
		c.constants++
		return value.NewObj(c.kwargs, c.constants)
	}},
	{usage: "copy(value)", impl: func(c *call) starlark.Value { return value.Copy(c.args[0]) }},
	{usage: "sum(items, start=0)", impl: func(c *call) starlark.Value {
		var total starlark.Value = starlark.MakeInt(0)
		if c.hasArg(1) {
			total = c.args[1]
		}
		for _, item := range c.listArg(0) {
			if result, isBool := item.(starlark.Bool); isBool {
				item = starlark.MakeInt(boolToInt(bool(result)))
			}
			total = c.binary(syntax.PLUS, total, item)
		}
		return total
	}},
	{usage: "divmod(a, b)", impl: func(c *call) starlark.Value {
		return starlark.Tuple{c.binary(syntax.SLASHSLASH, c.args[0], c.args[1]), c.binary(syntax.PERCENT, c.args[0], c.args[1])}
	}},
	{usage: "map(function, items)", impl: func(c *call) starlark.Value {
		items := c.listArg(1)
		for i, item := range items {
			items[i] = c.apply(c.args[0], item)
		}
		return starlark.NewList(items)
	}},
	{usage: "filter(function, items)", impl: func(c *call) starlark.Value {
		return starlark.NewList(slices.DeleteFunc(c.listArg(1), func(item starlark.Value) bool { return !bool(c.apply(c.args[0], item).Truth()) }))
	}},
	{usage: `format(value, how="")`, impl: format},
}

func boolToInt(result bool) int {
	if result {
		return 1
	}
	return 0
}

func (c *call) binary(op syntax.Token, x, y starlark.Value) starlark.Value {
	result, err := starlark.Binary(op, x, y)
	c.fail(err)
	if err != nil {
		return x
	}
	return result
}

var formatSpec = regexp.MustCompile(`^(\+?0?\d{0,2})(\.\d{1,2})?([df]?)$`)

func format(c *call) starlark.Value {
	if !c.hasArg(1) || c.stringArg(1) == "" {
		return starlark.String(display(c.args[0]))
	}
	spec := formatSpec.FindStringSubmatch(c.stringArg(1))
	whole, isInt := c.args[0].(starlark.Int)
	switch _, isFloat := c.args[0].(starlark.Float); {
	case spec == nil || spec[2] != "" && spec[3] != "f":
		c.failArg(1, `a text such as ".2f" or "04d"`)
		return nil
	case spec[3] == "f":
		return starlark.String(fmt.Sprintf("%"+spec[1]+spec[2]+"f", c.floatArg(0)))
	case isInt:
		return starlark.String(fmt.Sprintf("%"+spec[1]+"d", whole.BigInt()))
	case spec[3] == "d":
		return starlark.String(fmt.Sprintf("%"+spec[1]+".0f", math.Trunc(c.floatArg(0))+0))
	case isFloat:
		return starlark.String(fmt.Sprintf("%"+spec[1]+"s", c.args[0]))
	}
	width, _ := strconv.Atoi(spec[1]) // an absent width gives 0
	return starlark.String(fmt.Sprintf("%-*s", width, display(c.args[0])))
}

// listMethods are those that Python's lists have and Starlark's lack.
var listMethods = methodValues(define([]builtinDef{
	{usage: "items.sort(**options)", impl: func(c *call) starlark.Value {
		sorted, err := starlark.Call(c.caller, starlark.Universe["sorted"], append(starlark.Tuple{c.receiver}, c.varargs...), c.kwargs)
		c.fail(err)
		if err != nil {
			return nil
		}
		return c.replaceItems(c.list(), slices.Collect(sorted.(*starlark.List).Elements()))
	}},
	{usage: "items.reverse()", impl: func(c *call) starlark.Value {
		items := slices.Collect(c.list().Elements())
		slices.Reverse(items)
		return c.replaceItems(c.list(), items)
	}},
	{usage: "items.copy()", impl: func(c *call) starlark.Value { return starlark.NewList(slices.Collect(c.list().Elements())) }},
	{usage: "items.count(value)", impl: func(c *call) starlark.Value {
		n := 0
		for item := range c.list().Elements() {
			same, err := starlark.Equal(item, c.args[0])
			c.fail(err)
			if same {
				n++
			}
		}
		return starlark.MakeInt(n)
	}},
}))

func (c *call) list() *starlark.List { return c.receiver.(*starlark.List) }

func (c *call) replaceItems(list *starlark.List, items []starlark.Value) starlark.Value {
	for i, item := range items[:min(len(items), list.Len())] {
		c.fail(list.SetIndex(i, item))
	}
	return nil
}

// withMethods is the hidden built-in that wraps the receiver in each call of one of the
// listMethods.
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
