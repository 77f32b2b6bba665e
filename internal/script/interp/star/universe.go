package star

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp"
)

// Universe holds Starlark's built-in names, which include None, True and False. Names such as int and list are
// functions here, not types.
var Universe = interp.NewModule("starlark")

func init() {
	Universe.Set("None", interp.None)
	Universe.Set("True", interp.True)
	Universe.Set("False", interp.False)
	for _, name := range []string{"all", "any", "len", "repr"} {
		Universe.Set(name, interp.Builtins.Get(name))
	}
	for _, t := range []*interp.Type{interp.BoolType, interp.ListType, interp.TupleType} {
		Universe.Func(t.Name+"(x=(), /)", func(in *interp.Interp, a []interp.Value) interp.Value { return callPython(in, interp.Of(t), a) })
	}
	Universe.Func("type(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return in.NewStr(in.TypeName(a[0])) })
	Universe.Func(`print(*values, sep=" ")`, func(in *interp.Interp, a []interp.Value) interp.Value {
		for i, v := range a[1:] {
			if b, ok := v.Object().(*interp.Bytes); ok {
				a[1+i] = in.NewStr(b.Data)
			}
		}
		in.Print(joinValues(in, a[0], a[1:]) + "\n")
		return interp.None
	})
	Universe.Func(`fail(*values, sep=" ")`, func(in *interp.Interp, a []interp.Value) interp.Value {
		in.Raise(interp.RuntimeError, "fail: %s", joinValues(in, a[0], a[1:]))
		return interp.None
	})
	defineAttributeFunctions()
	defineListFunctions()
}

func joinValues(in *interp.Interp, sep interp.Value, values []interp.Value) string {
	separator, out := " ", in.NewTextBuilder()
	if sep.IsSet() {
		separator = in.ToText(sep, "sep")
	}
	for i, v := range values {
		if i > 0 {
			out.Write(separator)
		}
		out.Write(in.Str(v))
	}
	return out.String()
}

func defineAttributeFunctions() {
	for _, name := range []string{"getattr", "hasattr"} {
		Universe.Set(name, interp.Builtins.Get(name))
	}
	Universe.Func("dir(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		names := in.NewList()
		for _, name := range in.Dir(a[0]) {
			if in.FindAttr(a[0], name).IsSet() {
				asList(names).Append(in, in.NewStr(name))
			}
		}
		return names
	})
}

// defineListFunctions defines the functions over iterables. They return lists, where Python's return iterators.
func defineListFunctions() {
	Universe.Func("sorted(iterable, key=None, reverse=False)", sorted)
	Universe.Func("reversed(iterable, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		items := in.Collect(a[0])
		slices.Reverse(items)
		return in.NewList(items...)
	})
	Universe.Func("enumerate(iterable, start=0, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		items, start := in.Collect(a[0]), toInt(in, a[1].Or(interp.Int(0)))
		for i, item := range items {
			items[i] = in.NewTuple(interp.Int(start+i), item)
		}
		return in.NewList(items...)
	})
	zip := interp.Builtins.Get("zip")
	Universe.Func("zip(*iterables)", func(in *interp.Interp, a []interp.Value) interp.Value {
		return in.NewList(in.Collect(in.Call(zip, a...))...)
	})
	for _, name := range []string{"min", "max"} {
		python := interp.Builtins.Get(name)
		Universe.Func(name+"(*values, key=None)", func(in *interp.Interp, a []interp.Value) interp.Value {
			key, values := a[0], a[1:]
			if !key.IsSet() {
				return in.Call(python, values...)
			}
			if len(values) == 1 {
				defer hold(values[0])()
			}
			return in.CallWith(python, values, []interp.Keyword{keyOption(in, key)})
		})
	}
}

// keyOption returns the key argument for Python's function. If it is given it must be a function, and not None.
func keyOption(in *interp.Interp, key interp.Value) interp.Keyword {
	if key.IsSet() && !in.Callable(key) {
		in.Raise(interp.TypeError, "'%s' object is not callable", in.TypeName(key))
	}
	return interp.Keyword{Name: "key", Value: key.Or(interp.None)}
}

var pythonSorted = interp.Builtins.Get("sorted")

// sorted takes an iterable, a key and whether to reverse.
func sorted(in *interp.Interp, a []interp.Value) interp.Value {
	options := []interp.Keyword{keyOption(in, a[1]), {Name: "reverse", Value: interp.Bool(toBool(in, a[2], "reverse"))}}
	defer hold(a[0])()
	return in.CallWith(pythonSorted, a[:1], options)
}
