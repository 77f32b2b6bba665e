package vocabulary

import (
	"fmt"
	"math"
	"slices"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

const (
	maxParams      = 16
	stepsPerCall   = 6
	stepsPerObject = 30
)

// none is what a built-in returns if it has no result.
var none = interp.None

// call is one call of a built-in. Its argument getters raise an exception for a value that does not suit.
type call struct {
	*host.Game
	in       *interp.Interp
	def      *definition
	receiver interp.Value
	args     [maxParams]interp.Value // unset for an omitted argument
	varargs  []interp.Value          // valid only during the call
	keywords *interp.Dict            // nil if there are none

	// lastColor caches the colour that lastColorName names, from one call to the next.
	lastColorName interp.Value
	lastColor     scene.Color
}

// run calls the built-in. keywords is a dict, or unset.
func (def *definition) run(in *interp.Interp, receiver, keywords interp.Value, args []interp.Value) interp.Value {
	in.Step(stepsPerCall)
	game := host.Of(in)
	c, _ := game.SpareCall.(*call)
	if c == nil || c.in != in {
		c = &call{Game: game, in: in}
	}
	game.SpareCall = nil // a built-in may call the script, and that another built-in
	c.def, c.receiver = def, receiver
	c.keywords, _ = keywords.Object().(*interp.Dict)
	c.checkPhase()
	c.bind(args)
	result := def.impl(c)
	clear(c.args[:len(def.params)])
	c.receiver, c.varargs, c.keywords = interp.Value{}, nil, nil
	game.SpareCall = c
	return result
}

// fail raises an exception for a fault, unless that is nil.
func (c *call) fail(f *fault.Fault) {
	if f != nil {
		c.in.Teach(interp.ValueError, f.Cause, f.Remedy)
	}
}

// failUsage reports an incorrect call, with the usage string as the remedy.
func (c *call) failUsage(format string, args ...any) {
	c.in.Teach(interp.TypeError, fmt.Sprintf(format, args...), "It is used like this: "+c.def.usage)
}

func (c *call) checkPhase() {
	name := c.def.name
	switch allowed := c.def.phase; {
	case allowed == inDraw && c.Hook != "draw" && c.Python:
		c.fail(fault.New(name+" works only inside draw, which paints the whole picture anew each time.",
			"Keep what should be shown in a variable, and move this line to draw."))
	case allowed == inDraw && c.Hook != "draw":
		c.fail(fault.New(name+" works only inside draw, which paints the whole picture anew each time.",
			"Keep what should be shown under game, and move this line to draw."))
	case allowed == anywhere || c.Python:
	case c.Hook == "":
		c.fail(fault.New(name+" needs a game in play, and the top level of the file runs before there is one.",
			"Move this line into def setup():, and keep its result under game."))
	case allowed == inLogicHooks && (c.Hook == "draw" || c.Hook == "observe"):
		c.fail(fault.New(c.Hook+" may only show the game, and "+name+" changes its state.",
			"Move this line to update. "+c.Hook+" can run any number of times in a tick, or not at all."))
	}
}

func (c *call) bind(args []interp.Value) {
	def := c.def
	if n := copy(c.args[:len(def.params)], args); def.variadic {
		c.varargs = args[n:]
	} else if n < len(args) {
		c.failUsage("%s has room for %s, and this gives it %d.", def.name, textfmt.Count(n, "value"), len(args))
	}
	if def.variadic && len(def.params) == 0 { // it accepts any keyword arguments
		return
	}
	if c.keywords != nil {
		for key, v := range c.keywords.All() {
			name, _ := key.Text()
			c.bindKeyword(name, v)
		}
	}
	for i := len(args); i < def.required; i++ {
		if !c.args[i].IsSet() {
			c.failUsage(`%s needs a value for "%s".`, def.name, def.params[i])
		}
	}
}

func (c *call) bindKeyword(name string, v interp.Value) {
	switch i := slices.Index(c.def.params, name); {
	case i < 0:
		c.in.Teach(interp.TypeError, c.def.name+" takes nothing called "+name+".", fault.Suggest(name, c.def.params, "%s", "It is used like this: "+c.def.usage))
	case c.args[i].IsSet():
		c.failUsage("%s is given its %s twice.", c.def.name, name)
	default:
		c.args[i] = v
	}
}

func (c *call) hasArg(i int) bool { return c.args[i].Given() }

func (c *call) summary(v interp.Value) string { return state.Summary(c.in, v) }

func (c *call) failArg(i int, want string) {
	if c.in.Callable(c.args[i]) {
		c.fail(fault.UncalledFunction)
	}
	c.failUsage(`%s needs %s for "%s", not %s.`, c.def.name, want, c.def.params[i], c.summary(c.args[i]))
}

func (c *call) floatArg(i int) float64 {
	if c.args[i].IsInt() {
		return float64(c.args[i].Int64())
	}
	n, ok := asFloat(c.in, c.args[i])
	if !ok || !finite(n) {
		c.failArg(i, "a number")
	}
	return n
}

func finite(n float64) bool { return math.Abs(n) <= math.MaxFloat64 }

func (c *call) floatArgOr(i int, fallback float64) float64 {
	if c.hasArg(i) {
		return c.floatArg(i)
	}
	return fallback
}

// intArg accepts an int, or a float with no fractional part, such as WIDTH / 2.
func (c *call) intArg(i int) int {
	n := c.floatArg(i)
	if n != math.Trunc(n) || math.Abs(n) > 1<<52 {
		c.failArg(i, "a whole number")
	}
	return int(n)
}

func (c *call) intArgOr(i, fallback int) int {
	if c.hasArg(i) {
		return c.intArg(i)
	}
	return fallback
}

func (c *call) boolArg(i int) bool { return c.hasArg(i) && c.in.Truth(c.args[i]) }

func (c *call) stringArg(i int) string {
	text, ok := c.args[i].Text()
	if !ok {
		c.failArg(i, "a text in quotes")
	}
	return text
}

// listArg returns the items of an iterable, in a new slice.
func (c *call) listArg(i int) []interp.Value {
	if !c.in.Iterable(c.args[i]) {
		c.failArg(i, "a list")
	}
	return c.in.Collect(c.args[i])
}
