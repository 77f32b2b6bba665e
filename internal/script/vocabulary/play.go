package vocabulary

import (
	"fmt"
	"math"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/textfmt"
)

const maxTimers = 1000

var playBuiltins = []definition{
	{usage: "held(key, player=None)", phase: inHooks, impl: testKey((*keys.Input).Held)},
	{usage: "pressed(key, player=None)", phase: inHooks, impl: testKey((*keys.Input).Pressed)},
	{usage: "released(key, player=None)", phase: inHooks, impl: testKey((*keys.Input).Released)},
	{usage: "typed(player=None)", phase: inHooks, impl: func(c *call) interp.Value { return c.in.NewStr(c.inputArg(0).Typed()) }},
	{usage: "ticks()", phase: inHooks, impl: func(c *call) interp.Value { return interp.Int(c.Tick) }},
	{usage: "seconds()", phase: inHooks, impl: func(c *call) interp.Value { return interp.Float(c.Seconds()) }},
	{usage: "after(seconds, function, *values)", phase: inLogicHooks, impl: func(c *call) interp.Value { return c.setTimer(0) }},
	{usage: "every(seconds, function, *values)", phase: inLogicHooks, impl: func(c *call) interp.Value { return c.setTimer(1) }},
	{usage: "cancel(function)", phase: inLogicHooks, impl: cancel},
	{usage: "win(player=None)", phase: inLogicHooks, impl: func(c *call) interp.Value { return c.end(playfield.Won) }},
	{usage: "lose(player=None)", phase: inLogicHooks, impl: func(c *call) interp.Value { return c.end(playfield.Over) }},
}

func testKey(test func(*keys.Input, keys.Key) bool) func(*call) interp.Value {
	return func(c *call) interp.Value {
		key := c.keyArg(0)
		return interp.Bool(test(c.inputArg(1), key))
	}
}

// inputArg returns the input of the player that an argument names. A game for one may leave that out.
func (c *call) inputArg(i int) *keys.Input {
	switch {
	case c.hasArg(i):
		return &c.Inputs[c.playerArg(i)]
	case len(c.Inputs) == 1:
		return &c.Inputs[0]
	}
	args := "player"
	if i > 0 {
		args = textfmt.Quote(c.stringArg(0)) + ", player"
	}
	return c.OnlyInput(c.in, c.def.name, c.def.name+"("+args+")")
}

func (c *call) playerArg(i int) int {
	if _, isNumber := asFloat(c.in, c.args[i]); !isNumber {
		c.failArg(i, "a number")
	}
	return c.Player(c.in, c.args[i])
}

func (c *call) end(status playfield.Status) interp.Value {
	claim := host.Claim{Won: status == playfield.Won, Player: host.Unnamed, At: c.in.Caller()}
	if c.hasArg(0) {
		claim.Player = c.playerArg(0)
	}
	same := func(other host.Claim) bool { return other.Won == claim.Won && other.Player == claim.Player }
	if c.Seated && !slices.ContainsFunc(c.Claims, same) {
		c.Claims = append(c.Claims, claim)
	}
	c.End(status)
	return none
}

func (c *call) keyArg(i int) keys.Key {
	name := c.stringArg(i)
	key, found := keys.Find(name)
	if !found {
		c.fail(fault.New("There is no key called "+textfmt.Quote(name)+".", keys.Remedy(name)))
	}
	return key
}

func (c *call) functionArg(i int) interp.Value {
	if !c.in.Callable(c.args[i]) {
		c.fail(fault.New(fmt.Sprintf("%s needs a function, and this gives it a value of type %s.", c.def.name, c.in.TypeName(c.args[i])),
			"Give the function's name with no brackets or quotes, as in after(2, explode). Values for it follow: after(2, explode, enemy)."))
	}
	return c.args[i]
}

func (c *call) setTimer(repeats int) interp.Value {
	s := StateOf(c.in)
	if c.in.Callable(c.args[0]) {
		c.fail(fault.New(c.def.name+" takes the seconds first, and then the function.", fmt.Sprintf("Write %s(1, %s).", c.def.name, host.FunctionName(c.args[0]))))
	}
	wait := int(min(max(math.Round(c.floatArg(0)*host.TickRate), 1), 1<<30))
	if len(s.Timers) >= maxTimers {
		c.fail(fault.New(fmt.Sprintf("The game has more than the limit of %d timers.", maxTimers),
			"every keeps repeating by itself, so call it once, in setup, and not in update."))
	}
	if def, ok := c.args[1].Object().(*interp.Function); ok && !def.Params().Accepts(len(c.varargs)) {
		c.fail(fault.New(fmt.Sprintf("The timer would call %s with %s, which does not suit its def.", def.Name(), textfmt.Count(len(c.varargs), "value")),
			fmt.Sprintf("Give one value for each of its parameters, after its name: %s(2, explode, enemy).", c.def.name)))
	}
	s.Timers = append(s.Timers, Timer{Due: c.Tick + wait, Period: wait * repeats, Function: c.functionArg(1), Args: c.in.NewTuple(slices.Clone(c.varargs)...)})
	return none
}

func cancel(c *call) interp.Value {
	s, function := StateOf(c.in), c.functionArg(0)
	c.in.Step(len(s.Timers))
	method, _ := function.Object().(*interp.Method) // which is made anew each time that it is named
	s.Timers = slices.DeleteFunc(s.Timers, func(t Timer) bool {
		other, _ := t.Function.Object().(*interp.Method)
		return t.Function == function || method != nil && other != nil && *method == *other
	})
	return none
}
