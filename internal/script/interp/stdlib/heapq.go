package stdlib

import (
	"github.com/playfield/playfield/internal/script/interp"
)

// heap is a list that is kept as a binary heap. Items that compare equal end up where CPython puts them.
type heap struct {
	in *interp.Interp
	*interp.List
}

func (h heap) less(i, j int) bool {
	h.in.Step(2)
	size := len(h.Items)
	less := h.in.Less(h.Items[i], h.Items[j])
	if len(h.Items) != size {
		h.in.Raise(interp.RuntimeError, "list changed size during iteration")
	}
	return less
}

func (h heap) swap(i, j int) { h.Items[i], h.Items[j] = h.Items[j], h.Items[i] }

// rise moves an item up while it is less than its parent, but not above top.
func (h heap) rise(i, top int) {
	for ; i > top && h.less(i, (i-1)/2); i = (i - 1) / 2 {
		h.swap(i, (i-1)/2)
	}
}

// sink moves an item down to a leaf, and then lets it rise, which takes fewer comparisons than stopping on the way.
func (h heap) sink(top int) {
	i := top
	for child := 2*i + 1; child < len(h.Items); i, child = child, 2*child+1 {
		if child+1 < len(h.Items) && !h.less(child, child+1) {
			child++
		}
		h.swap(i, child)
	}
	h.rise(i, top)
}

func (h heap) least() interp.Value {
	if len(h.Items) == 0 {
		h.in.Raise(interp.IndexError, "index out of range")
	}
	return h.Items[0]
}

func (h heap) replace(item interp.Value) interp.Value {
	least := h.least()
	h.Items[0] = item
	h.sink(0)
	return least
}

func init() {
	m := newModule("heapq").from("_pysorting", "merge nlargest nsmallest")
	define := func(name, params string, run func(h heap, a []interp.Value) interp.Value) {
		m.Func(name+params, func(in *interp.Interp, a []interp.Value) interp.Value {
			list, ok := a[0].Unwrap().Object().(*interp.List)
			switch {
			case !ok && len(a) == 1:
				in.Raise(interp.TypeError, "%s() argument must be list, not %s", name, in.TypeName(a[0]))
			case !ok:
				in.Raise(interp.TypeError, "%s() argument 1 must be list, not %s", name, in.TypeName(a[0]))
			}
			in.CheckUnlocked(list.Lock, "change", interp.ListType)
			return run(heap{in, list}, a[1:])
		})
	}
	define("heappush", "(heap, item, /)", func(h heap, a []interp.Value) interp.Value {
		h.Append(h.in, a[0])
		h.rise(len(h.Items)-1, 0)
		return interp.None
	})
	define("heappop", "(heap, /)", func(h heap, _ []interp.Value) interp.Value {
		least := h.least()
		last := h.in.CallMethod(interp.Of(h.List), "pop")
		if len(h.Items) > 0 {
			h.replace(last)
		}
		return least
	})
	define("heapreplace", "(heap, item, /)", func(h heap, a []interp.Value) interp.Value { return h.replace(a[0]) })
	define("heappushpop", "(heap, item, /)", func(h heap, a []interp.Value) interp.Value {
		if len(h.Items) > 0 && h.in.Less(h.Items[0], a[0]) {
			return h.replace(a[0])
		}
		return a[0]
	})
	define("heapify", "(heap, /)", func(h heap, _ []interp.Value) interp.Value {
		for i := len(h.Items)/2 - 1; i >= 0; i-- {
			h.sink(i)
		}
		return interp.None
	})
}
