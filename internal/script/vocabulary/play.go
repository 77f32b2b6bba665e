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
	{usage: "held(key)", phase: inHooks, impl: func(c *call) interp.Value { return interp.Bool(c.Keys.Held(c.keyArg(0))) }},
	{usage: "pressed(key)", phase: inHooks, impl: func(c *call) interp.Value { return interp.Bool(c.Keys.Pressed(c.keyArg(0))) }},
	{usage: "released(key)", phase: inHooks, impl: func(c *call) interp.Value { return interp.Bool(c.Keys.Released(c.keyArg(0))) }},
	{usage: "typed()", phase: inHooks, impl: func(c *call) interp.Value { return c.in.NewStr(c.Keys.Typed()) }},
	{usage: "ticks()", phase: inHooks, impl: func(c *call) interp.Value { return interp.Int(c.Tick) }},
	{usage: "seconds()", phase: inHooks, impl: func(c *call) interp.Value { return interp.Float(c.Seconds()) }},
	{usage: "after(seconds, function, *values)", phase: inLogicHooks, impl: func(c *call) interp.Value { return c.setTimer(0) }},
	{usage: "every(seconds, function, *values)", phase: inLogicHooks, impl: func(c *call) interp.Value { return c.setTimer(1) }},
	{usage: "cancel(function)", phase: inLogicHooks, impl: cancel},
	{usage: "win()", phase: inLogicHooks, impl: func(c *call) interp.Value {
		c.End(playfield.Won)
		return none
	}},
	{usage: "lose()", phase: inLogicHooks, impl: func(c *call) interp.Value {
		c.End(playfield.Over)
		return none
	}},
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

// pointer is the value through which a script reads the mouse or finger.
type pointer struct{ typ *interp.Type }

var thePointer = &pointer{interp.NewType("playfield.Pointer", nil)}

func (p *pointer) Type() *interp.Type { return p.typ }
func (*pointer) State(*interp.Codec)  {}

func init() {
	t := thePointer.typ
	t.Name = "pointer"
	interp.Static("playfield.pointer", thePointer)
	at := func(in *interp.Interp) playfield.Pointer { return host.Of(in).Keys.Pointer }
	t.Define(interp.Slots{
		Hash: interp.Unhashable,
		Repr: func(in *interp.Interp, _ interp.Value) string {
			return fmt.Sprintf("pointer(x=%d, y=%d, down=%s)", at(in).X, at(in).Y, in.Repr(interp.Bool(at(in).Down)))
		},
		GetAttr: func(in *interp.Interp, _ interp.Value, name string) interp.Value {
			switch name {
			case "x":
				return interp.Int(int(at(in).X))
			case "y":
				return interp.Int(int(at(in).Y))
			case "down":
				return interp.Bool(at(in).Down)
			}
			in.Teach(interp.AttributeError, "pointer has no field called "+name+".", "It has x, y and down.")
			return interp.Value{}
		},
		AttrNames: func(*interp.Interp, interp.Value) []string { return []string{"down", "x", "y"} },
	})
}
