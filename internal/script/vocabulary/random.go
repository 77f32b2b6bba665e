package vocabulary

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
)

// randomBuiltins are Starlark's. In Python these names stand for the functions of the random module.
var randomBuiltins = []definition{
	{usage: "random()", phase: inHooks, impl: func(c *call) interp.Value { return interp.Float(c.randomFloat()) }},
	{usage: "uniform(low, high)", phase: inHooks, impl: func(c *call) interp.Value {
		low := c.floatArg(0)
		return interp.Float(low + float64((c.floatArg(1)-low)*c.randomFloat()))
	}},
	{usage: "randint(low, high)", phase: inHooks, impl: func(c *call) interp.Value {
		low, high := c.intArg(0), c.intArg(1)
		if low > high {
			c.failUsage("randint's low, %d, is above its high, %d.", low, high)
		}
		return interp.Int(c.rand().Between(low, high))
	}},
	{usage: "choice(items)", phase: inHooks, impl: choice},
	{usage: "shuffle(items)", phase: inHooks, impl: func(c *call) interp.Value {
		list, ok := c.args[0].Object().(*interp.List)
		if !ok {
			c.failArg(0, "a list")
		}
		items, rand := list.Items, c.rand()
		if len(items) > 0 {
			c.in.CheckUnlocked(list.Lock, "assign to element of", interp.ListType)
		}
		c.in.Step(2 * len(items))
		for i := len(items) - 1; i > 0; i-- {
			j := rand.IntN(i + 1)
			items[i], items[j] = items[j], items[i]
		}
		return none
	}},
}

func (c *call) rand() *playfield.Rand { return &StateOf(c.in).Rand }

func (c *call) randomFloat() float64 { return float64(c.rand().Uint64()>>11) / (1 << 53) }

func choice(c *call) interp.Value {
	items := c.args[0]
	if text, ok := items.Text(); ok && text != "" {
		c.in.Step(len(text))
		letters := []rune(text)
		return c.in.NewStr(string(letters[c.rand().IntN(len(letters))]))
	}
	if sequenceLen(c.in, items) < 0 {
		items = c.in.NewTuple(c.listArg(0)...)
	}
	n := c.in.Len(items)
	if n == 0 {
		c.fail(fault.New("choice has nothing to choose from, since the list is empty.", "Test it first: if len(items) > 0."))
	}
	return c.in.GetItem(items, interp.Int(c.rand().IntN(n)))
}
