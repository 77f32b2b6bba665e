package star

import (
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func asDict(v interp.Value) *interp.Dict { return v.Object().(*interp.Dict) }

func init() {
	python := interp.DictType
	dictType.Slots = interp.Slots{
		Repr: reprContainer, Compare: compareContainers, Contains: dictContains,
		Hash: python.Hash, Len: python.Len, Iter: python.Iter, GetItem: python.GetItem, SetItem: python.SetItem, Binary: python.Binary,
		InPlace: func(in *interp.Interp, op syntax.Op, x, y interp.Value) interp.Value {
			if op != syntax.BitOr || y.Type() != python {
				return interp.NotImplemented
			}
			in.CheckUnlocked(asDict(x).Lock, "insert into", python)
			return python.InPlace(in, op, x, y)
		},
	}

	borrow(dictType, python, "clear get setdefault")
	// lister defines a method that returns a list, where Python's returns a view.
	lister := func(signature string, item func(in *interp.Interp, key, value interp.Value) interp.Value) {
		dictType.Method(signature, func(in *interp.Interp, a []interp.Value) interp.Value {
			dict := asDict(a[0])
			in.Reserve(dict.Len(), interp.ValueSize)
			items := make([]interp.Value, 0, dict.Len())
			for key, value := range dict.All() {
				items = append(items, item(in, key, value))
			}
			return in.NewList(items...)
		})
	}
	lister("keys()", func(_ *interp.Interp, key, _ interp.Value) interp.Value { return key })
	lister("values()", func(_ *interp.Interp, _, value interp.Value) interp.Value { return value })
	lister("items()", func(in *interp.Interp, key, value interp.Value) interp.Value { return in.NewTuple(key, value) })
	dictType.Method("pop(key, default=None, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		value := remove(in, &asDict(a[0]).Table, a[1], python).Or(a[2])
		if !value.IsSet() {
			in.RaiseKeyError(a[0], a[1])
		}
		return value
	})
	dictType.Method("popitem()", func(in *interp.Interp, a []interp.Value) interp.Value {
		dict := asDict(a[0])
		if dict.Len() == 0 {
			in.Raise(interp.KeyError, "popitem(): dictionary is empty")
		}
		return in.NewTuple(dict.DeleteAt(in, dict.Next(in, 0)))
	})
	dictType.Method("update(pairs=(), /, **entries)", func(in *interp.Interp, a []interp.Value) interp.Value {
		update(in, asDict(a[0]), a[1:])
		return interp.None
	})
	Universe.Func("dict(pairs=(), /, **entries)", func(in *interp.Interp, a []interp.Value) interp.Value {
		dict := in.NewDict()
		update(in, dict, a)
		return interp.Of(dict)
	})
}

// dictContains reports false for a key that cannot be hashed.
func dictContains(in *interp.Interp, v, key interp.Value) (found bool) {
	switch key.Object().(type) {
	case nil, *interp.Str:
		return asDict(v).Has(in, key)
	}
	in.Catch(interp.ExceptionType, func() { found = asDict(v).Has(in, key) })
	return found
}

// remove deletes a key, and returns its value or an unset Value. An empty table does not need the key to be hashable.
func remove(in *interp.Interp, table *interp.Table, key interp.Value, container *interp.Type) interp.Value {
	in.CheckUnlocked(table.Lock, "delete from", container)
	if table.Len() == 0 {
		return interp.Value{}
	}
	return table.Delete(in, key)
}

// update adds the entries of each source that is set: a dict, or an iterable of pairs that have a length.
func update(in *interp.Interp, dict *interp.Dict, sources []interp.Value) {
	for _, source := range sources {
		if other, ok := source.Object().(*interp.Dict); ok {
			for key, value := range other.All() {
				in.Step(2)
				dict.Set(in, key, value)
			}
			continue
		}
		if !source.IsSet() {
			continue
		}
		for pair := range Each(in, source) {
			if n := in.Len(pair); n != 2 {
				in.Raise(interp.ValueError, "dictionary update sequence element has length %d; 2 is required", n)
			}
			items := in.Collect(pair)
			release := hold(pair)
			dict.Set(in, items[0], items[1])
			release()
		}
	}
}
