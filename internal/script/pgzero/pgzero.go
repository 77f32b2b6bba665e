// Package pgzero gives a Python script the library of Pygame Zero, and the parts of pygame that its games
// commonly use. It follows their documentation and behaviour. What it lacks is refused by name.
//
// Whatever it keeps from tick to tick is a root of the interpreter, and so part of snapshots and hashes.
package pgzero

import (
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/textfmt"
)

// These are written only during package initialisation.
var (
	predeclared = map[string]value{}
	modules     = map[string]*interp.Module{}
	// refusals holds a remedy for each dotted name that the real libraries have, and this one lacks.
	refusals = map[string]string{}
	// computed holds the attributes of modules that are made when they are asked for, by dotted name.
	computed = map[string]func(in *machine) value{}
)

// Predeclared returns the value of a name that Pygame Zero gives every game, or an unset Value.
func Predeclared(_ *interp.Interp, name string) interp.Value { return predeclared[name] }

// Names lists the names that Predeclared knows.
func Names() []string { return slices.Sorted(maps.Keys(predeclared)) }

// Import finds a module of pgzero, pgzrun or pygame. For any other name it returns the zero Source.
func Import(in *interp.Interp, name string) interp.Source {
	if m := modules[name]; m != nil {
		return interp.Source{Native: m, Package: name == "pgzero" || name == "pygame" || name == "pygame.mixer"}
	}
	if remedy, known := refusals[name]; known {
		in.Refuse("the module "+name, remedy)
	}
	return interp.Source{}
}

func predeclare(name string, v value) {
	predeclared[name] = v
	module("pgzero.builtins").Set(name, v)
}

// module returns the module with a dotted name. The first call, during package initialisation, creates it.
func module(name string) *interp.Module {
	if modules[name] != nil {
		return modules[name]
	}
	m := interp.NewModule(name)
	modules[name] = m
	m.GetAttr = func(in *machine, attribute string) value {
		if compute := computed[name+"."+attribute]; compute != nil {
			return compute(in)
		}
		if remedy, known := refusals[name+"."+attribute]; known {
			in.Refuse(name+"."+attribute, remedy)
		}
		return value{}
	}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		module(name[:dot]).Set(name[dot+1:], interp.Of(m))
	}
	return m
}

// define adds a function to a module, and returns it. A call with the wrong arguments is shown its signature.
func define(m *interp.Module, signature string, run interp.BuiltinFunc) value {
	function := m.Func(signature, run)
	function.Teaches = true
	return interp.Of(function)
}

// refuse notes the names, with spaces between, that a module lacks.
func refuse(moduleName, names, remedy string) {
	module(moduleName)
	for name := range strings.FieldsSeq(names) {
		refusals[moduleName+"."+name] = remedy
	}
}

func doNothing(*machine, []value) value { return interp.None }

// rootOf returns an object that the library keeps for a game, which starts as its zero value.
func rootOf[T any, P interface {
	*T
	interp.Object
}](in *machine, name string) P {
	root := in.Root(name)
	if !root.IsSet() {
		root = interp.Of(P(new(T)))
		in.SetRoot(name, root)
	}
	return root.Object().(P)
}

// describeEach describes a slice to a codec.
func describeEach[T any](c *interp.Codec, items *[]T, describe func(*T)) {
	n := c.Len(len(*items), 0)
	if c.Decoding() {
		*items = make([]T, n)
	}
	for i := range *items {
		describe(&(*items)[i])
	}
}

// suggest returns the remedy for a name that may be a typo. The suggestion is written between quotes.
func suggest(name string, names []string, quote, fallback string) string {
	if nearest := textfmt.Nearest(name, names); nearest != "" {
		return "Did you mean " + quote + nearest + quote + "?"
	}
	return fallback
}

// warnOnce prints a warning with the line that is running, unless this game has printed the same one.
func warnOnce(in *machine, text string) {
	if isFirstWarning(in, text) {
		host.Of(in).Warn(host.Warning{Text: host.Placed(in.Caller(), text)})
	}
}

// isFirstWarning notes the subject of a warning, and reports whether it is new to this game.
func isFirstWarning(in *machine, subject string) bool {
	const root = interp.WarningsRoot
	if !in.Root(root).IsSet() {
		in.SetRoot(root, interp.Of(in.NewSet()))
	}
	seen, key := in.Root(root).Object().(*interp.Set), in.NewStr(subject)
	if seen.Has(in, key) {
		return false
	}
	seen.Add(in, key)
	return true
}
