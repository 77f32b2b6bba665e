package star

import (
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Starlark specifies the order of a set's members, so the operations that make a set are the dialect's own.

func asSet(v interp.Value) *interp.Set { return v.Object().(*interp.Set) }

func init() {
	python := interp.SetType
	setType.Slots = interp.Slots{
		Repr: reprContainer, Hash: python.Hash, Len: python.Len, Iter: python.Iter, Compare: python.Compare,
		Contains: func(in *interp.Interp, v, item interp.Value) bool { return asSet(v).Has(in, item) },
		Binary: func(in *interp.Interp, op syntax.Op, x, y interp.Value, _ bool) interp.Value {
			if y.Type() != python {
				return interp.NotImplemented
			}
			return combine(in, op, asSet(x), y)
		},
	}
	Universe.Func("set(items=(), /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		return callPython(in, interp.Of(python), a)
	})
	defineSetQueries()
	defineSetChanges()
}

// combine returns a new set for one of the operators | & - ^, or NotImplemented for any other.
func combine(in *interp.Interp, op syntax.Op, x *interp.Set, iterable interp.Value) interp.Value {
	result := in.NewSet()
	switch op {
	case syntax.BitOr, syntax.Sub, syntax.BitXor:
		result.Table = x.Clone(in)
	case syntax.BitAnd:
	default:
		return interp.NotImplemented
	}
	for item := range in.Each(iterable) {
		in.Step(2)
		switch {
		case op == syntax.Sub:
			remove(in, &result.Table, item, interp.SetType)
		case op == syntax.BitOr,
			op == syntax.BitAnd && x.Has(in, item),
			op == syntax.BitXor && !result.Delete(in, item).IsSet():
			result.Add(in, item)
		}
	}
	return interp.Of(result)
}

func defineSetQueries() {
	operation := func(name string, op syntax.Op) {
		setType.Method(name+"(items, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return combine(in, op, asSet(a[0]), a[1]) })
	}
	operation("intersection", syntax.BitAnd)
	operation("difference", syntax.Sub)
	operation("symmetric_difference", syntax.BitXor)
	borrow(setType, interp.SetType, "union")

	// These two stop at the item that decides, so a later one need not be hashable.
	setType.Method("issuperset(items, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		for item := range in.Each(a[1]) {
			if !asSet(a[0]).Has(in, item) {
				return interp.False
			}
		}
		return interp.True
	})
	setType.Method("issubset(items, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		unseen := asSet(a[0]).Clone(in)
		for item := range in.Each(a[1]) {
			if unseen.Len() == 0 {
				break
			}
			unseen.Delete(in, item)
		}
		return interp.Bool(unseen.Len() == 0)
	})
}

func defineSetChanges() {
	borrow(setType, interp.SetType, "add")
	setType.Method("update(*iterables)", func(in *interp.Interp, a []interp.Value) interp.Value {
		for _, iterable := range a[1:] {
			for item := range Each(in, iterable) {
				asSet(a[0]).Add(in, item)
			}
		}
		return interp.None
	})
	setType.Method("clear()", func(in *interp.Interp, a []interp.Value) interp.Value {
		if set := asSet(a[0]); set.Len() > 0 {
			in.CheckUnlocked(set.Lock, "clear", interp.SetType)
			set.Clear(in)
		}
		return interp.None
	})
	setType.Method("discard(item, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		in.CheckUnlocked(asSet(a[0]).Lock, "delete from", interp.SetType)
		asSet(a[0]).Delete(in, a[1])
		return interp.None
	})
	setType.Method("remove(item, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		if !remove(in, &asSet(a[0]).Table, a[1], interp.SetType).IsSet() {
			in.RaiseKeyError(a[0], a[1])
		}
		return interp.None
	})
	setType.Method("pop()", func(in *interp.Interp, a []interp.Value) interp.Value {
		set := asSet(a[0])
		if set.Len() == 0 {
			in.Raise(interp.KeyError, "pop from an empty set")
		}
		in.CheckUnlocked(set.Lock, "delete from", interp.SetType)
		first, _ := set.DeleteAt(in, set.Next(in, 0))
		return first
	})
}
