package vocabulary

import (
	"fmt"
	"math"
	"regexp"
	"strconv"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/script/state"
)

// helperBuiltins are obj, and functions that Python has and Starlark lacks.
var helperBuiltins = []definition{
	{usage: "obj(**fields)", impl: func(c *call) interp.Value {
		if len(c.varargs) > 0 {
			c.fail(fault.New("Each value in an obj needs a name.", "Write obj(x=40, y=240)."))
		}
		return c.newObj(c.keywords)
	}},
	{usage: "copy(value)", impl: func(c *call) interp.Value { return state.Copy(c.in, c.args[0]) }},
	{usage: "sum(items, start=0)", impl: func(c *call) interp.Value {
		total := interp.Int(0)
		if c.hasArg(1) {
			total = c.args[1]
		}
		for _, item := range c.listArg(0) {
			if item.IsBool() {
				item = interp.Int64(item.Int64())
			}
			total = c.in.Binary(syntax.Add, total, item)
		}
		return total
	}},
	{usage: "divmod(a, b)", impl: func(c *call) interp.Value {
		return c.in.NewTuple(c.in.Binary(syntax.FloorDiv, c.args[0], c.args[1]), c.in.Binary(syntax.Mod, c.args[0], c.args[1]))
	}},
	{usage: "map(function, items)", impl: func(c *call) interp.Value {
		items := c.listArg(1)
		for i, item := range items {
			items[i] = c.in.Call(c.args[0], item)
		}
		return c.in.NewList(items...)
	}},
	{usage: "filter(function, items)", impl: func(c *call) interp.Value {
		var kept []interp.Value
		for _, item := range c.listArg(1) {
			if c.in.Truth(c.in.Call(c.args[0], item)) {
				kept = append(kept, item)
			}
		}
		return c.in.NewList(kept...)
	}},
	{usage: `format(value, how="")`, impl: format},
}

var formatSpec = regexp.MustCompile(`^(\+?0?\d{0,2})(\.\d{1,2})?([df]?)$`)

func format(c *call) interp.Value {
	if !c.hasArg(1) || c.stringArg(1) == "" {
		return c.in.NewStr(c.in.Str(c.args[0]))
	}
	spec := formatSpec.FindStringSubmatch(c.stringArg(1))
	const formatSteps = 100
	c.in.Step(formatSteps)
	switch {
	case spec == nil || spec[2] != "" && spec[3] != "f":
		c.failArg(1, `a text such as ".2f" or "04d"`)
	case spec[3] == "f":
		return c.in.NewStr(fmt.Sprintf("%"+spec[1]+spec[2]+"f", c.floatArg(0)))
	case isInt(c.args[0]):
		whole := asBigInt(c.args[0])
		c.in.Step(whole.BitLen() * (1 + whole.BitLen()>>14))
		return c.in.NewStr(fmt.Sprintf("%"+spec[1]+"d", whole))
	case spec[3] == "d":
		return c.in.NewStr(fmt.Sprintf("%"+spec[1]+".0f", math.Trunc(c.floatArg(0))+0))
	case c.args[0].IsFloat():
		return c.in.NewStr(fmt.Sprintf("%"+spec[1]+"s", c.in.Str(c.args[0])))
	}
	width, _ := strconv.Atoi(spec[1]) // an absent width gives 0
	return c.in.NewStr(fmt.Sprintf("%-*s", width, c.in.Str(c.args[0])))
}

// newObj returns an obj. One that the top level of a Starlark file makes is a numbered constant.
func (c *call) newObj(fields *interp.Dict) interp.Value {
	if c.Hook != "" || c.Python {
		return state.NewObj(c.in, fields, 0)
	}
	s := StateOf(c.in)
	s.constants++
	return state.NewObj(c.in, fields, s.constants)
}
