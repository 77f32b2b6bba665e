package vm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/star"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/internal/script/vocabulary"
)

// A Starlark game is defined as if its state were encoded after each tick and decoded before the next. That
// copies the constants in it, turns ranges into tuples, and refuses what has no encoding. It is really done only
// after a tick on which it makes a difference.

func (*starlark) settle(m *Machine) {
	v := m.vocabulary
	v.Seed = v.Rand.Uint64()
	parts := m.functions.parts[:0]
	parts = append(parts, interp.Of(v.Game))
	for _, t := range v.Timers {
		parts = append(parts, t.Function, t.Args)
	}
	m.functions.parts = parts
	if m.functions.walker.Settled(m.in, m.functions, parts...) {
		return
	}
	data, err := m.encodeState()
	if unstorable, ok := errors.AsType[*state.UnstorableError](err); ok {
		m.in.Abort(m.unstorableFault(unstorable))
	}
	m.decodeState(data)
}

func (*starlark) digest(m *Machine) []byte {
	data, _ := m.encodeState() // settle has seen to it that the state can be encoded
	return data
}

func (s *starlark) stored(m *Machine) []byte { return s.digest(m) }

func (s *starlark) fromStored(data []byte, setup playfield.Setup) (*Machine, *fault.Fault) {
	m := s.create(setup)
	return m, m.try(MaxSteps, func() {
		m.decodeState(data)
		m.vocabulary.Rand = playfield.NewRand(m.vocabulary.Seed)
		s.settle(m)
	})
}

func tuple(items ...interp.Value) interp.Value { return interp.Of(&interp.Tuple{Items: items}) }

// encodeState encodes the whole state as the tuple (game, tick, seed, status, timers).
func (m *Machine) encodeState() ([]byte, error) {
	v := m.vocabulary
	timers := make([]interp.Value, len(v.Timers))
	for i, t := range v.Timers {
		timers[i] = tuple(interp.Int(t.Due), interp.Int(t.Period), t.Function, t.Args)
	}
	whole := tuple(interp.Of(v.Game), interp.Int(m.game.Tick), interp.Int64(int64(v.Seed)), interp.Int(int(m.game.Status)), tuple(timers...))
	return state.Encode(m.in, whole, m.functions, 0)
}

func (m *Machine) decodeState(data []byte) {
	check := func(ok bool) {
		if !ok {
			m.in.Abort(errDamaged)
		}
	}
	items := func(v interp.Value) []interp.Value {
		t, ok := v.Object().(*interp.Tuple)
		check(ok)
		return t.Items
	}
	number := func(v interp.Value) int64 {
		check(v.IsInt())
		return v.Int64()
	}
	v := m.vocabulary
	whole, _, err := state.Decode(m.in, data, m.functions, v.Game)
	check(err == nil)
	parts := items(whole)
	check(len(parts) == 5 && parts[0] == interp.Of(v.Game) && number(parts[1]) >= 0 && uint64(number(parts[3])) <= uint64(playfield.Won))
	m.game.Tick, v.Seed, m.game.Status = int(number(parts[1])), uint64(number(parts[2])), playfield.Status(number(parts[3]))
	m.engine.progress = m.game.Progress
	v.Timers = nil
	for _, entry := range items(parts[4]) {
		t := items(entry)
		check(len(t) == 4 && m.in.Callable(t[2]))
		v.Timers = append(v.Timers, vocabulary.Timer{Due: int(number(t[0])), Period: int(number(t[1])), Function: t[2], Args: tuple(items(t[3])...)})
	}
}

// unstorableFault explains a state that cannot be stored, at a line that sets the offending field.
func (m *Machine) unstorableFault(u *state.UnstorableError) *fault.Fault {
	report, holder := m.program.report, "A timer"
	if u.Field != "" {
		holder = "game." + u.Field
	}
	f := fault.New(fmt.Sprintf("%s has grown too large or lies too many levels deep: the game's state has a limit of %s.", holder, files.Size(state.MaxSize)),
		"Look for a list, a text or a number that keeps growing, and remove what the game is done with.")
	switch function, isDef := u.Value.Object().(*interp.Function); {
	case !u.Value.IsSet():
	case isDef:
		at := function.Position()
		return report.At(fault.New(holder+" holds a function that has no name of its own, so it cannot be kept.",
			"Write it with def at the top level of the file, and use that name. A timer can pass it values: after(2, explode, enemy)."), at.File, at.Line, at.Column)
	case m.in.Callable(u.Value):
		f = fault.New(fmt.Sprintf("%s holds the method %s, which cannot be kept.", holder, host.FunctionName(u.Value)),
			"Write a function with def that calls it, and use that function's name.")
	default:
		f = fault.New(fmt.Sprintf("%s holds a value of type %s, which cannot be kept.", holder, m.in.TypeName(u.Value)),
			"The state can hold numbers, texts, lists, dicts, sets, objs, grids and your own functions. Try list(...) around it.")
	}
	if u.Field == "" {
		return report.AtTimer(f)
	}
	return report.AtField(f, u.Field)
}

// functionNames names the functions that a state can hold: the built-ins, and those at the top level of a file.
// It implements state.Functions.
type functionNames struct {
	names  map[interp.Value]string
	byName map[string]interp.Value

	walker state.Walker
	parts  []interp.Value // for the walker, kept to save an allocation
}

var builtinNames = sync.OnceValue(func() *functionNames {
	f := &functionNames{names: map[interp.Value]string{}, byName: map[string]interp.Value{}}
	for _, name := range slices.Sorted(slices.Values(starlarkNames())) {
		if v := vocabulary.Function(name).Or(star.Universe.Get(name)); v.Object() != nil {
			f.add("*:"+name, v)
		}
	}
	return f
})

// newFunctionNames names a function after the first file that has it, and there by the first of its names.
func newFunctionNames(in *interp.Interp, loaded []string) *functionNames {
	f := &functionNames{names: map[interp.Value]string{}, byName: map[string]interp.Value{}}
	register := func(prefix string, module *interp.Module) {
		for _, name := range slices.Sorted(slices.Values(module.Names())) {
			if v := module.Get(name); in.Callable(v) {
				f.add(prefix+":"+name, v)
			}
		}
	}
	modules := in.Modules()
	for _, name := range loaded {
		register(name, modules[slices.IndexFunc(modules, func(m *interp.Module) bool { return m.Name == name })])
	}
	register("", in.Main()) // with no name, so that renaming the file changes no hash
	return f
}

func (f *functionNames) add(name string, function interp.Value) {
	f.byName[name] = function
	if f.names[function] == "" {
		f.names[function] = name
	}
}

func (f *functionNames) Name(function interp.Value) (string, bool) {
	if missing, ok := function.Object().(*missingFunction); ok {
		return missing.name, true
	}
	name := cmp.Or(builtinNames().names[function], f.names[function])
	return name, name != ""
}

func (f *functionNames) Find(name string) interp.Value {
	if builtin := builtinNames().byName[name]; builtin.IsSet() {
		return builtin
	}
	if !f.byName[name].IsSet() {
		f.byName[name] = interp.Of(&missingFunction{name})
	}
	return f.byName[name]
}

// missingFunction stands for a stored function that the script no longer defines.
type missingFunction struct{ name string }

var missingFunctionType = interp.NewType("playfield.builtin_function_or_method", nil)

func (*missingFunction) Type() *interp.Type      { return missingFunctionType }
func (f *missingFunction) State(c *interp.Codec) { c.String(&f.name) }

// Name returns the name without its file.
func (f *missingFunction) Name() string { return f.name[strings.LastIndex(f.name, ":")+1:] }

func init() {
	interp.Register[missingFunction]("playfield.missing")
	missingFunctionType.Define(interp.Slots{
		Repr: func(_ *interp.Interp, v interp.Value) string {
			return "<built-in function " + host.FunctionName(v) + ">"
		},
		Call: func(in *interp.Interp, v interp.Value, _ []interp.Value, _ []interp.Keyword) interp.Value {
			in.Abort(fault.New("The state holds the function "+host.FunctionName(v)+", which the script no longer has.", "Restart the game."))
			return interp.None
		},
	})
}
