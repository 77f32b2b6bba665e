package vm

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/textfmt"
)

// hook is a function that a script defines and the engine calls.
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

// settingNames are the top-level constants that the engine reads.
var settingNames = []string{"WIDTH", "HEIGHT", "TITLE", "BACKGROUND"}

// accepts reports whether a function can be called with the given number of positional
// arguments.
func accepts(function *starlark.Function, values int) bool {
	required := 0
	named := function.NumParams()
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
	return required <= values && (named-function.NumKwonlyParams() >= values || function.HasVarargs())
}

func isHook(name string) bool {
	return slices.ContainsFunc(hooks, func(h hook) bool { return h.name == name })
}

// misspeltHook explains an unused function whose name suggests that it was meant as a hook.
// certain is true only if the script does not define that hook.
func misspeltHook(name string, defined func(name string) bool) (f *fault.Fault, certain bool) {
	cause := "Nothing calls " + name + ", so it would never run."
	for _, h := range hooks {
		similar := textfmt.Nearest(name, slices.Concat([]string{h.name}, h.aliases[:min(len(h.params), 1)])) != ""
		if !defined(h.name) && (similar || slices.Contains(h.aliases, name)) {
			return fault.New(cause, "Did you mean def "+h.name+"("+strings.Join(h.params, ", ")+"):?"), true
		}
	}
	if strings.HasPrefix(name, "on_key_") || strings.HasPrefix(name, "on_mouse_") {
		return fault.New(cause, `The game calls only setup, on_key, on_click, update and draw. In update, ask held("space") or read pointer.x and pointer.down.`), false
	}
	return nil, false
}
