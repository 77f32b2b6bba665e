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

// word is a built-in function. Its usage, as the manual shows it, is also its
// definition: a parameter with a default may be left out, and one starred
// parameter takes the rest.
type word struct {
	usage string
	when  phase
	do    func(c *call) starlark.Value // may return nil for None

	name     string
	params   []string
	required int
	rest     bool
}

// phase says where a word may be used.
type phase uint8

const (
	anywhere phase = iota
	inHooks
	inRules // the hooks other than draw
	inDraw
)

const maxParams = 10

var parameter = regexp.MustCompile(`[(,] ?(\*{0,2})(\w+)(=?)`)

// define indexes words by name.
func define(groups ...[]word) map[string]*word {
	byName := map[string]*word{}
	for _, w := range slices.Concat(groups...) {
		w.name, _, _ = strings.Cut(w.usage, "(")
		w.name = w.name[strings.Index(w.name, ".")+1:]
		for _, found := range parameter.FindAllStringSubmatch(w.usage, -1) {
			if w.rest = found[1] != ""; w.rest {
				break
			}
			if w.params = append(w.params, found[2]); found[3] == "" {
				w.required++
			}
		}
		byName[w.name] = &w
	}
	return byName
}

var vocabulary = define(drawingWords, playWords, chanceWords, collisionWords, mathsWords, helperWords, gridWords)

// vocabulary returns all that a script finds predeclared, besides Starlark's own.
func (p *program) vocabulary() starlark.StringDict {
	names := starlark.StringDict{
		"game": p.game, "pointer": pointer{p}, "PI": starlark.Float(math.Pi),
		"WIDTH": starlark.MakeInt(DefaultWidth), "HEIGHT": starlark.MakeInt(DefaultHeight),
		hidden + "count":   starlark.NewBuiltin("count", p.count),
		hidden + "loop":    starlark.NewBuiltin("loop", p.loop),
		hidden + "order":   starlark.NewBuiltin("order", order),
		hidden + "methods": starlark.NewBuiltin("methods", withMethods),
	}
	for name, w := range vocabulary {
		names[name] = w.builtin(p)
	}
	return names
}

// methods returns words that need no program as values.
func methods(byName map[string]*word) map[string]*starlark.Builtin {
	builtins := map[string]*starlark.Builtin{}
	for name, w := range byName {
		builtins[name] = w.builtin(nil)
	}
	return builtins
}

// builtin returns the word as a value. A method needs no program.
func (w *word) builtin(p *program) *starlark.Builtin {
	return starlark.NewBuiltin(w.name, func(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		c := spareCalls.Get().(*call)
		defer func() { *c = call{}; spareCalls.Put(c) }()
		c.word, c.caller, c.receiver, c.named = w, thread, b.Receiver(), named
		if p != nil {
			c.run = p.current
			c.checkPhase()
		}
		if c.bind(args, named); c.err != nil {
			return nil, c.err
		}
		result := w.do(c)
		if c.err != nil {
			return nil, c.err
		} else if result == nil {
			return starlark.None, nil
		}
		return result, nil
	})
}

var spareCalls = sync.Pool{New: func() any { return new(call) }}

// call is one use of a word. Its getters note the first error, and return a
// harmless value after it.
type call struct {
	*run
	word     *word
	caller   *starlark.Thread
	receiver starlark.Value
	args     [maxParams]starlark.Value // nil where left out
	more     starlark.Tuple
	named    []starlark.Tuple
	err      error
}

func (c *call) fail(err error) {
	if f, isFault := err.(*fault.Fault); c.err == nil && (!isFault || f != nil) { //nolint:errorlint // it looks for a typed nil
		c.err = err
	}
}

// misused reports a wrong call, with the right one as the remedy.
func (c *call) misused(format string, args ...any) {
	c.fail(fault.New(fmt.Sprintf(format, args...), "It is used like this: "+c.word.usage))
}

func (c *call) checkPhase() {
	name := c.word.name
	switch when := c.word.when; {
	case when == inDraw && c.hookNow != "draw":
		c.fail(fault.New(name+" works only inside draw, which paints the whole picture anew each time.",
			"Keep what should be shown under game, and move this line to draw."))
	case when != anywhere && c.hookNow == "":
		c.fail(fault.New(name+" needs a game in play, and the top level of the file runs before there is one.",
			"Move this line into def setup():, and keep its result under game."))
	case when == inRules && c.hookNow == "draw":
		c.fail(fault.New("draw may only show the game, and "+name+" changes its state.",
			"Move this line to update. draw can run any number of times in a tick, or not at all."))
	}
}

func (c *call) bind(args starlark.Tuple, named []starlark.Tuple) {
	w := c.word
	if n := copy(c.args[:len(w.params)], args); w.rest {
		c.more = args[n:]
	} else if n < len(args) {
		c.misused("%s has room for %s, and this gives it %d.", w.name, textfmt.Count(n, "value"), len(args))
	}
	if w.rest && len(w.params) == 0 { // it takes any names
		return
	}
	for _, pair := range named {
		name := string(pair[0].(starlark.String))
		switch i := slices.Index(w.params, name); {
		case i < 0:
			c.fail(fault.New(w.name+" takes nothing called "+name+".", fault.Suggest(name, w.params, "%s", "It is used like this: "+w.usage)))
		case c.args[i] != nil:
			c.misused("%s is given its %s twice.", w.name, name)
		default:
			c.args[i] = pair[1]
		}
	}
	if i := slices.Index(c.args[:w.required], nil); i >= 0 {
		c.misused(`%s needs a value for "%s".`, w.name, w.params[i])
	}
}

func (c *call) given(i int) bool { return c.args[i] != nil && c.args[i] != starlark.None }

func (c *call) wrong(i int, want string) {
	if _, uncalled := c.args[i].(starlark.Callable); uncalled {
		c.fail(fault.Uncalled)
	}
	c.misused(`%s needs %s for "%s", not %s.`, c.word.name, want, c.word.params[i], value.Brief(c.args[i]))
}

func (c *call) number(i int) float64 {
	n, ok := starlark.AsFloat(c.args[i])
	if !ok || !finite(n) {
		c.wrong(i, "a number")
		return 1
	}
	return n
}

func finite(n float64) bool { return math.Abs(n) <= math.MaxFloat64 }

func (c *call) numberOr(i int, fallback float64) float64 {
	if c.given(i) {
		return c.number(i)
	}
	return fallback
}

// whole also takes a float with nothing after its point, such as WIDTH / 2.
func (c *call) whole(i int) int {
	n := c.number(i)
	if n != math.Trunc(n) || math.Abs(n) > 1<<52 {
		c.wrong(i, "a whole number")
		return 1
	}
	return int(n)
}

func (c *call) wholeOr(i, fallback int) int {
	if c.given(i) {
		return c.whole(i)
	}
	return fallback
}

func (c *call) flag(i int) bool { return c.given(i) && bool(c.args[i].Truth()) }

func (c *call) text(i int) string {
	text, ok := c.args[i].(starlark.String)
	if !ok {
		c.wrong(i, "a text in quotes")
	}
	return string(text)
}

func (c *call) items(i int) []starlark.Value {
	iterable, ok := c.args[i].(starlark.Iterable)
	if !ok {
		c.wrong(i, "a list")
		return nil
	}
	if starlark.Len(iterable) > value.MaxSize {
		c.fail(fault.Memory)
		return nil
	}
	return slices.AppendSeq(make([]starlark.Value, 0, max(starlark.Len(iterable), 0)), starlark.Elements(iterable))
}

// apply calls one of the script's functions.
func (c *call) apply(function starlark.Value, args ...starlark.Value) starlark.Value {
	if c.err == nil {
		var result starlark.Value
		if result, c.err = starlark.Call(c.caller, function, args, nil); c.err == nil {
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
