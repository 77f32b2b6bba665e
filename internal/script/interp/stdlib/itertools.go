package stdlib

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
)

// libraryIterator gives a generator from lib/_pyitertools.py the type that CPython's iterator has.
type libraryIterator struct {
	typ   *interp.Type
	inner interp.Value
}

func (it *libraryIterator) Type() *interp.Type { return it.typ }

func (it *libraryIterator) State(c *interp.Codec) {
	interp.Pointer(c, &it.typ)
	c.Value(&it.inner)
}

func newLibraryIterator(in *interp.Interp, t *interp.Type, function string, args []interp.Value, keywords interp.Value) interp.Value {
	var named []interp.Keyword
	if keywords.IsSet() {
		named = in.Keywords(keywords)
	}
	args = slices.Clone(args)
	in.Alloc(interp.ObjectSize)
	return interp.Of(&libraryIterator{t, in.CallWith(in.Import("_pyitertools").Get(function), args, named)})
}

func init() {
	interp.Register[libraryIterator]("itertools")
	m := newModule("itertools").from("_pyitertools", "count repeat tee")
	defineCombinatorics(m)
	for name := range strings.FieldsSeq(`accumulate batched chain compress cycle dropwhile
		filterfalse groupby islice pairwise starmap takewhile zip_longest`) {
		t := interp.NewType("itertools."+name, nil)
		t.Define(interp.Slots{Next: func(in *interp.Interp, v interp.Value) interp.Value {
			return in.Next(v.Object().(*libraryIterator).inner)
		}})
		t.Constructor(name+"(*args, **kwargs)", func(in *interp.Interp, a []interp.Value) interp.Value {
			return newLibraryIterator(in, t, name, a[1:], a[0])
		})
		if name == "chain" {
			t.StaticMethod("from_iterable(iterable, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
				return newLibraryIterator(in, t, "flatten", []interp.Value{in.Iter(a[0])}, interp.Value{})
			})
		}
		m.Set(name, interp.Of(t))
	}
}
