package vm

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/value"
	"github.com/playfield/playfield/internal/textfmt"
)

// builtinDef defines a built-in function. Its usage string, which the manual also shows, is
// parsed to get its signature: a parameter with a default is optional, and a starred parameter
// takes the remaining arguments.
type builtinDef struct {
	usage string
	phase phase
	impl  func(c *call) starlark.Value // may return nil for None

	name     string
	params   []string
	required int
	variadic bool
}

// phase says where a built-in may be called.
type phase uint8

const (
	anywhere phase = iota
	inHooks
	inLogicHooks // the hooks other than draw
	inDraw
)

const maxParams = 10

var parameterPattern = regexp.MustCompile(`[(,] ?(\*{0,2})(\w+)(=?)`)

// define parses the usage strings, and indexes the built-ins by name.
func define(groups ...[]builtinDef) map[string]*builtinDef {
	byName := map[string]*builtinDef{}
	for _, def := range slices.Concat(groups...) {
		def.name, _, _ = strings.Cut(def.usage, "(")
		def.name = def.name[strings.Index(def.name, ".")+1:]
		for _, found := range parameterPattern.FindAllStringSubmatch(def.usage, -1) {
			def.variadic = found[1] != ""
			if def.variadic {
				break
			}
			def.params = append(def.params, found[2])
			if found[3] == "" {
				def.required++
			}
		}
		byName[def.name] = &def
	}
	return byName
}

var builtins = define(drawingBuiltins, playBuiltins, randomBuiltins, collisionBuiltins, mathBuiltins, helperBuiltins, gridBuiltins)

// predeclaredNames returns every name that a script finds predeclared, besides Starlark's own.
func (p *program) predeclaredNames() starlark.StringDict {
	names := starlark.StringDict{
		"game": p.game, "pointer": pointer{p}, "PI": starlark.Float(math.Pi),
		"WIDTH": starlark.MakeInt(DefaultWidth), "HEIGHT": starlark.MakeInt(DefaultHeight),
		hiddenPrefix + "count":     starlark.NewBuiltin("count", p.count),
		hiddenPrefix + "trackLoop": starlark.NewBuiltin("trackLoop", p.trackLoop),
		hiddenPrefix + "compare":   starlark.NewBuiltin("compare", compare),
		hiddenPrefix + "methods":   starlark.NewBuiltin("methods", withMethods),
	}
	for name, def := range builtins {
		names[name] = def.starlarkValue(p)
	}
	return names
}

// methodValues converts the definitions of methods, which need no program, to Starlark values.
func methodValues(byName map[string]*builtinDef) map[string]*starlark.Builtin {
	values := map[string]*starlark.Builtin{}
	for name, def := range byName {
		values[name] = def.starlarkValue(nil)
	}
	return values
}

// starlarkValue returns the built-in as a Starlark value. p is nil for a method.
func (def *builtinDef) starlarkValue(p *program) *starlark.Builtin {
	return starlark.NewBuiltin(def.name, func(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		c := callPool.Get().(*call)
		defer func() {
			*c = call{}
			callPool.Put(c)
		}()
		c.def = def
		c.caller = thread
		c.receiver = b.Receiver()
		c.kwargs = kwargs
		if p != nil {
			c.run = p.current
			c.checkPhase()
		}
		c.bind(args, kwargs)
		if c.err != nil {
			return nil, c.err
		}
		result := def.impl(c)
		if c.err != nil {
			return nil, c.err
		} else if result == nil {
			return starlark.None, nil
		}
		return result, nil
	})
}

var callPool = sync.Pool{New: func() any { return new(call) }}

// call is one call of a built-in. Its argument getters record the first error in err, and then
// return a harmless value, so that a built-in need not check each one.
type call struct {
	*run
	def      *builtinDef
	caller   *starlark.Thread
	receiver starlark.Value
	args     [maxParams]starlark.Value // nil for an omitted argument
	varargs  starlark.Tuple
	kwargs   []starlark.Tuple
	err      error
}

func (c *call) fail(err error) {
	if f, isFault := err.(*fault.Fault); c.err == nil && (!isFault || f != nil) { //nolint:errorlint // it checks for a typed nil
		c.err = err
	}
}

// failUsage reports an incorrect call, with the usage string as the remedy.
func (c *call) failUsage(format string, args ...any) {
	c.fail(fault.New(fmt.Sprintf(format, args...), "It is used like this: "+c.def.usage))
}

func (c *call) checkPhase() {
	name := c.def.name
	switch allowed := c.def.phase; {
	case allowed == inDraw && c.currentHook != "draw":
		c.fail(fault.New(name+" works only inside draw, which paints the whole picture anew each time.",
			"Keep what should be shown under game, and move this line to draw."))
	case allowed != anywhere && c.currentHook == "":
		c.fail(fault.New(name+" needs a game in play, and the top level of the file runs before there is one.",
			"Move this line into def setup():, and keep its result under game."))
	case allowed == inLogicHooks && c.currentHook == "draw":
		c.fail(fault.New("draw may only show the game, and "+name+" changes its state.",
			"Move this line to update. draw can run any number of times in a tick, or not at all."))
	}
}

func (c *call) bind(args starlark.Tuple, kwargs []starlark.Tuple) {
	def := c.def
	if n := copy(c.args[:len(def.params)], args); def.variadic {
		c.varargs = args[n:]
	} else if n < len(args) {
		c.failUsage("%s has room for %s, and this gives it %d.", def.name, textfmt.Count(n, "value"), len(args))
	}
	if def.variadic && len(def.params) == 0 { // it accepts any keyword arguments
		return
	}
	for _, pair := range kwargs {
		name := string(pair[0].(starlark.String))
		switch i := slices.Index(def.params, name); {
		case i < 0:
			c.fail(fault.New(def.name+" takes nothing called "+name+".", fault.Suggest(name, def.params, "%s", "It is used like this: "+def.usage)))
		case c.args[i] != nil:
			c.failUsage("%s is given its %s twice.", def.name, name)
		default:
			c.args[i] = pair[1]
		}
	}
	if i := slices.Index(c.args[:def.required], nil); i >= 0 {
		c.failUsage(`%s needs a value for "%s".`, def.name, def.params[i])
	}
}

func (c *call) hasArg(i int) bool { return c.args[i] != nil && c.args[i] != starlark.None }

func (c *call) failArg(i int, want string) {
	if _, uncalled := c.args[i].(starlark.Callable); uncalled {
		c.fail(fault.UncalledFunction)
	}
	c.failUsage(`%s needs %s for "%s", not %s.`, c.def.name, want, c.def.params[i], value.Summary(c.args[i]))
}

func (c *call) floatArg(i int) float64 {
	n, ok := starlark.AsFloat(c.args[i])
	if !ok || !finite(n) {
		c.failArg(i, "a number")
		return 1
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
		return 1
	}
	return int(n)
}

func (c *call) intArgOr(i, fallback int) int {
	if c.hasArg(i) {
		return c.intArg(i)
	}
	return fallback
}

func (c *call) boolArg(i int) bool { return c.hasArg(i) && bool(c.args[i].Truth()) }

func (c *call) stringArg(i int) string {
	text, ok := c.args[i].(starlark.String)
	if !ok {
		c.failArg(i, "a text in quotes")
	}
	return string(text)
}

func (c *call) listArg(i int) []starlark.Value {
	iterable, ok := c.args[i].(starlark.Iterable)
	if !ok {
		c.failArg(i, "a list")
		return nil
	}
	if starlark.Len(iterable) > value.MaxSize {
		c.fail(fault.OutOfMemory)
		return nil
	}
	return slices.AppendSeq(make([]starlark.Value, 0, max(starlark.Len(iterable), 0)), starlark.Elements(iterable))
}

// apply calls one of the script's functions.
func (c *call) apply(function starlark.Value, args ...starlark.Value) starlark.Value {
	if c.err == nil {
		var result starlark.Value
		result, c.err = starlark.Call(c.caller, function, args, nil)
		if c.err == nil {
			return result
		}
	}
	return starlark.None
}

// display returns a value as print shows it.
func display(v starlark.Value) string {
	if text, ok := starlark.AsString(v); ok {
		return text
	}
	return v.String()
}
