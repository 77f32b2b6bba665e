package vm

import (
	"maps"
	"slices"
	"strings"
)

// Declarations lists the names that Playfield adds to Starlark. The compatibility
// tests compare them with each release's.
type Declarations struct {
	Predeclared []string            // functions and constants
	Settings    []string            // the constants that a script may set
	Hooks       map[string][]string // the parameters of each
	ListMethods []string            // those that Starlark lacks

	// These hold signatures as the manual shows them, such as "board.get(x, y, default=0)".
	Functions, GridMethods []string
}

// Declared returns the interpreter's declarations, in no particular order.
func Declared() Declarations {
	d := Declarations{Settings: slices.Clone(settingNames), ListMethods: slices.Collect(maps.Keys(listMethods)), Hooks: map[string][]string{}}
	d.Predeclared = slices.DeleteFunc(newProgram(nil, false).predeclared.Keys(), func(name string) bool { return strings.HasPrefix(name, hiddenPrefix) })
	for _, h := range hooks {
		d.Hooks[h.name] = slices.Clone(h.params)
	}
	for _, f := range builtins {
		d.Functions = append(d.Functions, f.usage)
	}
	for _, m := range gridMethods {
		d.GridMethods = append(d.GridMethods, m.usage)
	}
	return d
}
