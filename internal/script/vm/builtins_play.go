package vm

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/textfmt"
)

const maxTimers = 1000

var playBuiltins = []builtinDef{
	{usage: "held(key)", phase: inHooks, impl: func(c *call) starlark.Value {
		key, f := findKey(c.stringArg(0))
		c.fail(f)
		return starlark.Bool(c.input.Held.Has(key) || slices.Contains(c.input.Presses, key))
	}},
	{usage: "ticks()", phase: inHooks, impl: func(c *call) starlark.Value { return starlark.MakeInt(c.tick) }},
	{usage: "seconds()", phase: inHooks, impl: func(c *call) starlark.Value { return starlark.Float(c.tick) / TickRate }},
	{usage: "after(seconds, function, *values)", phase: inLogicHooks, impl: func(c *call) starlark.Value { return c.setTimer(0) }},
	{usage: "every(seconds, function, *values)", phase: inLogicHooks, impl: func(c *call) starlark.Value { return c.setTimer(1) }},
	{usage: "cancel(function)", phase: inLogicHooks, impl: func(c *call) starlark.Value {
		function := c.functionArg(0)
		c.timers = slices.DeleteFunc(c.timers, func(t timer) bool { return t.function == function })
		return nil
	}},
	{usage: "win()", phase: inLogicHooks, impl: func(c *call) starlark.Value { return c.end(playfield.Won) }},
	{usage: "lose()", phase: inLogicHooks, impl: func(c *call) starlark.Value { return c.end(playfield.Over) }},
	{usage: "sound(name)", phase: inLogicHooks, impl: func(c *call) starlark.Value {
		id, f := c.findSound(c.stringArg(0), false)
		c.fail(f)
		if !slices.Contains(c.sounds, id) {
			c.sounds = append(c.sounds, id)
		}
		return nil
	}},
	{usage: "music(name)", phase: inLogicHooks, impl: func(c *call) starlark.Value {
		c.music = Silence
		if c.hasArg(0) {
			id, f := c.findSound(c.stringArg(0), true)
			c.music = id
			c.fail(f)
		}
		return nil
	}},
}

// end sets the game's final status. The rest of the tick still runs, and later calls have no
// effect.
func (c *call) end(status playfield.Status) starlark.Value {
	if c.status == playfield.Running {
		c.status = status
	}
	return nil
}

func (c *call) functionArg(i int) starlark.Callable {
	function, ok := c.args[i].(starlark.Callable)
	if !ok {
		c.fail(fault.New(fmt.Sprintf("%s needs a function, and this gives it a value of type %s.", c.def.name, c.args[i].Type()),
			"Give the function's name with no brackets or quotes, as in after(2, explode). Values for it follow: after(2, explode, enemy)."))
	}
	return function
}

func (c *call) setTimer(repeats int) starlark.Value {
	if function, swapped := c.args[0].(starlark.Callable); swapped {
		c.fail(fault.New(c.def.name+" takes the seconds first, and then the function.", fmt.Sprintf("Write %s(1, %s).", c.def.name, function.Name())))
	}
	wait := int(min(max(math.Round(c.floatArg(0)*TickRate), 1), 1<<30))
	if len(c.timers) >= maxTimers {
		c.fail(fault.New(fmt.Sprintf("The game has more than the limit of %d timers.", maxTimers),
			"every keeps repeating by itself, so call it once, in setup, and not in update."))
	}
	if def, ok := c.args[1].(*starlark.Function); ok && !accepts(def, len(c.varargs)) {
		c.fail(fault.New(fmt.Sprintf("The timer would call %s with %s, which does not suit its def.", def.Name(), textfmt.Count(len(c.varargs), "value")),
			fmt.Sprintf("Give one value for each of its parameters, after its name: %s(2, explode, enemy).", c.def.name)))
	}
	c.timers = append(c.timers, timer{due: c.tick + wait, period: wait * repeats, function: c.functionArg(1), args: c.varargs})
	return nil
}

var randomBuiltins = []builtinDef{
	{usage: "random()", phase: inHooks, impl: func(c *call) starlark.Value { return starlark.Float(c.randomFloat()) }},
	{usage: "uniform(low, high)", phase: inHooks, impl: func(c *call) starlark.Value {
		low := c.floatArg(0)
		return starlark.Float(low + float64((c.floatArg(1)-low)*c.randomFloat()))
	}},
	{usage: "randint(low, high)", phase: inHooks, impl: func(c *call) starlark.Value {
		low, high := c.intArg(0), c.intArg(1)
		if low > high {
			c.failUsage("randint's low, %d, is above its high, %d.", low, high)
		}
		return starlark.MakeInt(c.rng.Between(low, high))
	}},
	{usage: "choice(items)", phase: inHooks, impl: func(c *call) starlark.Value {
		if text, ok := c.args[0].(starlark.String); ok && text != "" {
			letters := []rune(text)
			return starlark.String(letters[c.rng.IntN(len(letters))])
		}
		items, ok := c.args[0].(starlark.Indexable)
		if !ok {
			items = starlark.Tuple(c.listArg(0))
		}
		if items.Len() == 0 {
			c.fail(fault.New("choice has nothing to choose from, since the list is empty.", "Test it first: if len(items) > 0."))
			return nil
		}
		return items.Index(c.rng.IntN(items.Len()))
	}},
	{usage: "shuffle(items)", phase: inHooks, impl: func(c *call) starlark.Value {
		list, ok := c.args[0].(*starlark.List)
		if !ok {
			c.failArg(0, "a list")
			return nil
		}
		items := c.listArg(0)
		for i := len(items) - 1; i > 0; i-- {
			j := c.rng.IntN(i + 1)
			items[i], items[j] = items[j], items[i]
		}
		return c.replaceItems(list, items)
	}},
}

func (c *call) randomFloat() float64 { return float64(c.rng.Uint64()>>11) / (1 << 53) }

// pointer is the Starlark value through which a script reads the mouse or finger.
type pointer struct{ *program }

func (p pointer) Attr(name string) (starlark.Value, error) {
	switch at := p.current.input.Pointer; name {
	case "x":
		return starlark.MakeInt(int(at.X)), nil
	case "y":
		return starlark.MakeInt(int(at.Y)), nil
	case "down":
		return starlark.Bool(at.Down), nil
	}
	return nil, fault.New("pointer has no field called "+name+".", "It has x, y and down.")
}

func (p pointer) String() string {
	at := p.current.input.Pointer
	return fmt.Sprintf("pointer(x=%d, y=%d, down=%s)", at.X, at.Y, starlark.Bool(at.Down))
}

func (pointer) AttrNames() []string   { return []string{"down", "x", "y"} }
func (pointer) Type() string          { return "pointer" }
func (pointer) Freeze()               {}
func (pointer) Truth() starlark.Bool  { return true }
func (pointer) Hash() (uint32, error) { return 0, errors.New("unhashable type: pointer") }
