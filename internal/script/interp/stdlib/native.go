package stdlib

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
)

// native is what the files in lib need from Go. lib/_native.pyi describes it.
var native = newModule("_native")

func init() {
	// A script's own file may hide a public module, so the files in lib import none.
	for name, from := range map[string]string{
		"deepcopy": "copy", "deque": "collections", "fsum": "math", "index": "operator", "isqrt": "math", "time": "time",
	} {
		native.computed[name] = func(*interp.Interp) interp.Value { return modules[from].Get(name) }
	}
	native.Func("generic_alias(origin, args, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return in.NewGenericAlias(a[0], a[1]) })
	native.Func("refuse(what, remedy, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		in.Refuse(in.Str(a[0]), in.Str(a[1]))
		return interp.None
	})
	native.Func("missing(value, name, unsupported, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		name := in.Str(a[1])
		if slices.Contains(strings.Fields(in.Str(a[2])), name) {
			in.Refuse(in.TypeName(a[0])+"."+name, "Do without it, or write a function of your own in its place.")
		}
		e := in.NewException(interp.AttributeError, "'%s' object has no attribute '%s'", in.TypeName(a[0]), name)
		e.Name, e.Subject = name, a[0]
		in.Throw(e)
		return interp.None
	})
}
