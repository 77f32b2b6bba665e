package vm

import (
	"math"
	"math/big"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/fault"
)

var mathBuiltins = []builtinDef{
	{usage: "sqrt(x)", impl: func(c *call) starlark.Value {
		if c.floatArg(0) < 0 {
			c.failArg(0, "a number from 0 up")
		}
		return starlark.Float(math.Sqrt(c.floatArg(0)))
	}},
	{usage: "sin(degrees)", impl: func(c *call) starlark.Value { return starlark.Float(portableSin(c.floatArg(0), 0)) }},
	{usage: "cos(degrees)", impl: func(c *call) starlark.Value { return starlark.Float(portableSin(c.floatArg(0), 1)) }},
	{usage: "atan2(y, x)", impl: func(c *call) starlark.Value { return starlark.Float(portableAtan2(c.floatArg(0), c.floatArg(1))) }},
	{usage: "hypot(x, y)", impl: func(c *call) starlark.Value {
		x, y := c.floatArg(0), c.floatArg(1)
		return starlark.Float(math.Sqrt(float64(x*x) + float64(y*y)))
	}},
	{usage: "pow(x, power)", impl: power},
	{usage: "floor(x)", impl: func(c *call) starlark.Value { return c.roundToInt(math.Floor) }},
	{usage: "ceil(x)", impl: func(c *call) starlark.Value { return c.roundToInt(math.Ceil) }},
	{usage: "round(x, digits=None)", impl: func(c *call) starlark.Value {
		if !c.hasArg(1) {
			return c.roundToInt(math.RoundToEven)
		}
		x := c.floatArg(0)
		digits := c.intArg(1)
		if digits < 0 {
			c.failArg(1, "a number from 0 up")
		}
		if _, whole := c.args[0].(starlark.Int); whole || c.err != nil {
			return c.args[0]
		}
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', min(digits, 30), 64), 64) // FormatFloat's output always parses
		return starlark.Float(rounded)
	}},
	{usage: "clamp(x, low, high)", impl: func(c *call) starlark.Value {
		switch x, low, high := c.floatArg(0), c.floatArg(1), c.floatArg(2); {
		case x < low:
			return c.args[1]
		case x > high && high >= low:
			return c.args[2]
		case x > high:
			return c.args[1]
		}
		return c.args[0]
	}},
	{usage: "sign(x)", impl: func(c *call) starlark.Value {
		if x := c.floatArg(0); x != 0 {
			return starlark.MakeInt(int(math.Copysign(1, x)))
		}
		return starlark.MakeInt(0)
	}},
}

func (c *call) roundToInt(round func(float64) float64) starlark.Value {
	if _, whole := c.args[0].(starlark.Int); whole {
		return c.args[0]
	}
	n, err := starlark.NumberToInt(starlark.Float(round(c.floatArg(0))))
	c.fail(err)
	return n
}

// power returns an int for an int base and a non-negative int exponent, as Python does.
func power(c *call) starlark.Value {
	const maxBits = 1 << 16
	x, y := c.floatArg(0), c.floatArg(1)
	base, intBase := c.args[0].(starlark.Int)
	_, intPower := c.args[1].(starlark.Int)
	switch {
	case c.err != nil:
		return nil
	case intBase && intPower && y >= 0:
		if float64(base.BigInt().BitLen()-1)*y > maxBits || y > 1<<52 {
			c.fail(fault.New("This power is too large a number.", "Use a smaller power."))
			return nil
		}
		return starlark.MakeBigInt(new(big.Int).Exp(base.BigInt(), big.NewInt(int64(y)), nil))
	case x == 0 && y < 0:
		return c.binary(syntax.SLASH, starlark.Float(1), starlark.Float(0))
	case x < 0 && y != math.Trunc(y):
		c.failArg(1, "a whole number, since x is negative,")
		return nil
	}
	return starlark.Float(portablePow(x, y))
}
