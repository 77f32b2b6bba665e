package vocabulary

import (
	"math"
	"math/big"
	"strconv"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

var mathBuiltins = []definition{
	{usage: "sqrt(x)", impl: func(c *call) interp.Value {
		if c.floatArg(0) < 0 {
			c.failArg(0, "a number from 0 up")
		}
		return interp.Float(math.Sqrt(c.floatArg(0)))
	}},
	{usage: "sin(degrees)", impl: func(c *call) interp.Value { return interp.Float(portableSin(c.floatArg(0), 0)) }},
	{usage: "cos(degrees)", impl: func(c *call) interp.Value { return interp.Float(portableSin(c.floatArg(0), 1)) }},
	{usage: "atan2(y, x)", impl: func(c *call) interp.Value { return interp.Float(portableAtan2(c.floatArg(0), c.floatArg(1))) }},
	{usage: "hypot(x, y)", impl: func(c *call) interp.Value {
		x, y := c.floatArg(0), c.floatArg(1)
		return interp.Float(math.Sqrt(float64(x*x) + float64(y*y)))
	}},
	{usage: "pow(x, power)", impl: power},
	{usage: "floor(x)", impl: func(c *call) interp.Value { return c.roundToInt(math.Floor) }},
	{usage: "ceil(x)", impl: func(c *call) interp.Value { return c.roundToInt(math.Ceil) }},
	{usage: "round(x, digits=None)", impl: func(c *call) interp.Value {
		if !c.hasArg(1) {
			return c.roundToInt(math.RoundToEven)
		}
		x := c.floatArg(0)
		digits := c.intArg(1)
		if digits < 0 {
			c.failArg(1, "a number from 0 up")
		}
		if isInt(c.args[0]) {
			return c.args[0]
		}
		const roundingSteps = 60
		c.in.Step(roundingSteps)
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', min(digits, 30), 64), 64) // FormatFloat's output always parses
		return interp.Float(rounded)
	}},
	{usage: "clamp(x, low, high)", impl: func(c *call) interp.Value {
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
	{usage: "sign(x)", impl: func(c *call) interp.Value {
		if x := c.floatArg(0); x != 0 {
			return interp.Int(int(math.Copysign(1, x)))
		}
		return interp.Int(0)
	}},
}

func (c *call) roundToInt(round func(float64) float64) interp.Value {
	if isInt(c.args[0]) {
		return c.args[0]
	}
	x := round(c.floatArg(0))
	if math.Abs(x) < 1<<62 {
		return interp.Int64(int64(x))
	}
	n, _ := big.NewFloat(x).Int(nil)
	return c.in.NewInt(n)
}

// power returns an int for an int base and a non-negative int exponent, as Python does.
func power(c *call) interp.Value {
	const maxBits = 1 << 16
	x, y := c.floatArg(0), c.floatArg(1)
	const stepsPerPower = 40
	c.in.Step(stepsPerPower)
	switch {
	case isInt(c.args[0]) && isInt(c.args[1]) && y >= 0:
		base := asBigInt(c.args[0])
		if float64(base.BitLen()-1)*y > maxBits || y > 1<<52 {
			c.fail(fault.New("This power is too large a number.", "Use a smaller power."))
		}
		result := new(big.Int).Exp(base, big.NewInt(int64(y)), nil)
		c.in.Step(result.BitLen() / 2)
		return c.in.NewInt(result)
	case x == 0 && y < 0:
		return c.in.Binary(syntax.Div, interp.Float(1), interp.Float(0))
	case x < 0 && y != math.Trunc(y):
		c.failArg(1, "a whole number, since x is negative,")
	}
	return interp.Float(portablePow(x, y))
}
