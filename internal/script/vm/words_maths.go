package vm

import (
	"math"
	"math/big"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/fault"
)

var mathsWords = []word{
	{usage: "sqrt(x)", do: func(c *call) starlark.Value {
		if c.number(0) < 0 {
			c.wrong(0, "a number from 0 up")
		}
		return starlark.Float(math.Sqrt(c.number(0)))
	}},
	{usage: "sin(degrees)", do: func(c *call) starlark.Value { return starlark.Float(sine(c.number(0), 0)) }},
	{usage: "cos(degrees)", do: func(c *call) starlark.Value { return starlark.Float(sine(c.number(0), 1)) }},
	{usage: "atan2(y, x)", do: func(c *call) starlark.Value { return starlark.Float(direction(c.number(0), c.number(1))) }},
	{usage: "hypot(x, y)", do: func(c *call) starlark.Value {
		x, y := c.number(0), c.number(1)
		return starlark.Float(math.Sqrt(float64(x*x) + float64(y*y)))
	}},
	{usage: "pow(x, power)", do: power},
	{usage: "floor(x)", do: func(c *call) starlark.Value { return c.integer(math.Floor) }},
	{usage: "ceil(x)", do: func(c *call) starlark.Value { return c.integer(math.Ceil) }},
	{usage: "round(x, digits=None)", do: func(c *call) starlark.Value {
		if !c.given(1) {
			return c.integer(math.RoundToEven)
		}
		x, digits := c.number(0), c.whole(1)
		if digits < 0 {
			c.wrong(1, "a number from 0 up")
		}
		if _, whole := c.args[0].(starlark.Int); whole || c.err != nil {
			return c.args[0]
		}
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', min(digits, 30), 64), 64) // it reads its own writing
		return starlark.Float(rounded)
	}},
	{usage: "clamp(x, low, high)", do: func(c *call) starlark.Value {
		switch x, low, high := c.number(0), c.number(1), c.number(2); {
		case x < low:
			return c.args[1]
		case x > high && high >= low:
			return c.args[2]
		case x > high:
			return c.args[1]
		}
		return c.args[0]
	}},
	{usage: "sign(x)", do: func(c *call) starlark.Value {
		if x := c.number(0); x != 0 {
			return starlark.MakeInt(int(math.Copysign(1, x)))
		}
		return starlark.MakeInt(0)
	}},
}

func (c *call) integer(round func(float64) float64) starlark.Value {
	if _, whole := c.args[0].(starlark.Int); whole {
		return c.args[0]
	}
	n, err := starlark.NumberToInt(starlark.Float(round(c.number(0))))
	c.fail(err)
	return n
}

// power gives a whole number for whole numbers, as Python does.
func power(c *call) starlark.Value {
	const mostBits = 1 << 16
	x, y := c.number(0), c.number(1)
	base, wholeBase := c.args[0].(starlark.Int)
	_, wholePower := c.args[1].(starlark.Int)
	switch {
	case c.err != nil:
		return nil
	case wholeBase && wholePower && y >= 0:
		if float64(base.BigInt().BitLen()-1)*y > mostBits || y > 1<<52 {
			c.fail(fault.New("This power is too large a number.", "Use a smaller power."))
			return nil
		}
		return starlark.MakeBigInt(new(big.Int).Exp(base.BigInt(), big.NewInt(int64(y)), nil))
	case x == 0 && y < 0:
		return c.binary(syntax.SLASH, starlark.Float(1), starlark.Float(0))
	case x < 0 && y != math.Trunc(y):
		c.wrong(1, "a whole number, since x is negative,")
		return nil
	}
	return starlark.Float(raise(x, y))
}
