package vm

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/words"
)

// hook is a function of the script's that the game calls.
type hook struct {
	name    string
	params  []string
	aliases []string // its names in other engines
}

var hooks = []hook{
	{"setup", nil, []string{"init", "_init", "start", "on_start", "initialize", "create"}},
	{"on_key", []string{"key"}, []string{"on_key_down", "on_key_press", "on_press", "key_pressed", "key_down", "on_keys"}},
	{"on_click", []string{"x", "y"}, []string{"on_mouse_down", "on_mouse_press", "on_tap", "on_touch", "mouse_pressed"}},
	{"update", nil, []string{"on_update", "_update", "on_tick", "loop"}},
	{"draw", nil, []string{"on_draw", "_draw", "render", "paint"}},
}

// settings are the constants that the game reads.
var settings = []string{"WIDTH", "HEIGHT", "TITLE", "BACKGROUND"}

// suits reports whether a function can be called with the hook's values.
func (h hook) suits(function *starlark.Function) bool {
	required, named := 0, function.NumParams()
	for _, has := range []bool{function.HasVarargs(), function.HasKwargs()} {
		if has {
			named--
		}
	}
	for i := range named {
		if function.ParamDefault(i) == nil {
			required++
		}
	}
	return required <= len(h.params) && (named >= len(h.params) || function.HasVarargs())
}

// misspeltHook explains a function that nothing calls, if it is meant as a hook.
func misspeltHook(name string, defined func(name string) bool) *fault.Fault {
	var names []string
	for _, h := range hooks {
		if h.name == name {
			return nil
		}
		names = append(names, h.name)
	}
	for _, h := range hooks {
		if !defined(h.name) && (slices.Contains(h.aliases, name) || words.Nearest(name, slices.Concat([]string{h.name}, h.aliases[:min(len(h.params), 1)])) != "") {
			return fault.New("Nothing calls "+name+", so it would never run.", "Did you mean def "+h.name+"("+strings.Join(h.params, ", ")+"):?")
		}
	}
	if strings.HasPrefix(name, "on_key_") || strings.HasPrefix(name, "on_mouse_") {
		return fault.New("Nothing calls "+name+", so it would never run.",
			"The game calls only "+strings.Join(names, ", ")+`. In update, ask held("space") or read pointer.x and pointer.down.`)
	}
	return nil
}
