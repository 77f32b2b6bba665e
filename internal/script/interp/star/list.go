package star

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// AddedListMethods are the methods that lists have in Python but not in Starlark. The dialect lets a script call
// them, but they are no attributes: dir, hasattr and getattr do not know them.
var AddedListMethods = []string{"copy", "count", "reverse", "sort"}

func asList(v interp.Value) *interp.List { return v.Object().(*interp.List) }

func init() {
	python := interp.ListType
	listType.Slots = containerSlots(python)
	listType.CallOnly = strings.Join(AddedListMethods, " ")
	listType.SetItem = func(in *interp.Interp, v, key, item interp.Value) {
		checkSubscript(in, v, key)
		python.SetItem(in, v, key, item)
	}
	listType.InPlace = func(in *interp.Interp, op syntax.Op, x, y interp.Value) interp.Value {
		if op != syntax.Add || !in.Iterable(y) {
			return interp.NotImplemented
		}
		return python.InPlace(in, op, x, y)
	}

	borrow(listType, python, "append clear extend remove copy")
	// withIndex defines a method whose first argument, if given, is an int.
	withIndex := func(name, parameters string) {
		method := python.Lookup(name)
		listType.Method(name+parameters, func(in *interp.Interp, a []interp.Value) interp.Value {
			toInt(in, a[1].Or(interp.Int(0)))
			return callPython(in, method, a)
		})
	}
	withIndex("insert", "(index, item, /)")
	withIndex("pop", "(index=-1, /)")
	listType.Method("index(item, start=None, end=None, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		from, to := span(in, a[2], a[3], len(asList(a[0]).Items))
		return in.Call(python.Lookup("index"), a[0], a[1], interp.Int(from), interp.Int(to))
	})
	count := python.Lookup("count")
	listType.Method("count(value)", func(in *interp.Interp, a []interp.Value) interp.Value { return in.Call(count, a...) })
	listType.Method("sort(key=None, reverse=False)", func(in *interp.Interp, a []interp.Value) interp.Value {
		items := asList(sorted(in, a)).Items
		copy(changeableItems(in, a[0], "sort"), items)
		return interp.None
	})
	listType.Method("reverse()", func(in *interp.Interp, a []interp.Value) interp.Value {
		slices.Reverse(changeableItems(in, a[0], "reverse"))
		return interp.None
	})
}

// changeableItems returns a list's items for reordering. An empty list may be locked.
func changeableItems(in *interp.Interp, v interp.Value, change string) []interp.Value {
	list := asList(v)
	if len(list.Items) > 0 {
		in.CheckUnlocked(list.Lock, change, interp.ListType)
	}
	in.Step(len(list.Items) >> 2)
	return list.Items
}
