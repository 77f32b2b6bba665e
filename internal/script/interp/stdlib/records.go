package stdlib

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp"
)

// This file has the loops of the methods that dataclass and namedtuple make.

func tupleItems(v interp.Value) []interp.Value { return v.Object().(*interp.Tuple).Items }

// bindArguments returns a list with an argument for each name, or None if the call does not fit. The parameters
// are a tuple of names, a tuple of defaults, and how many may be passed by position.
func bindArguments(in *interp.Interp, a []interp.Value) interp.Value {
	parameters, args, keywords, required := tupleItems(a[0]), tupleItems(a[1]), a[2].Object().(*interp.Dict), a[3]
	names, bound := tupleItems(parameters[0]), slices.Clone(tupleItems(parameters[1]))
	if len(args) > in.ToInt(parameters[2]) {
		return interp.None
	}
	unused := keywords.Len()
	for i := copy(bound, args); i < len(names) && unused > 0; i++ {
		if v := keywords.Get(in, names[i]); v.IsSet() {
			bound[i] = v
			unused--
		}
	}
	if unused > 0 || slices.Contains(bound, required) {
		return interp.None
	}
	return in.NewList(bound...)
}

func init() {
	native.Func("bind(parameters, args, keywords, required, /)", bindArguments)
	native.Func("get_attributes(value, names, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		items := slices.Clone(tupleItems(a[1]))
		for i, name := range items {
			items[i] = in.GetAttr(a[0], in.Str(name))
		}
		return in.NewTuple(items...)
	})
	native.Func("set_attributes(value, names, items, directly, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		items := a[2].Object().(*interp.List).Items
		for i, name := range tupleItems(a[1]) {
			if a[3] == interp.True {
				in.Step(4)
				in.StoreAttr(a[0], in.Str(name), items[i])
			} else {
				in.SetAttr(a[0], in.Str(name), items[i])
			}
		}
		return interp.None
	})
}
