package vm

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp/star"
	"github.com/playfield/playfield/internal/script/vocabulary"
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
	d := Declarations{Predeclared: append(vocabulary.Names(), "WIDTH", "HEIGHT"), Settings: slices.Clone(settingNames), ListMethods: slices.Clone(star.AddedListMethods), Hooks: map[string][]string{}}
	d.Functions, d.GridMethods = vocabulary.Usages()
	for _, h := range hooks {
		d.Hooks[h.name] = slices.Clone(h.params)
	}
	return d
}
