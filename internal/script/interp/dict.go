package interp

import "github.com/playfield/playfield/internal/script/interp/syntax"

// keySteps is what finding a key costs a built-in that goes through many.
const keySteps = 6

func asDict(v Value) *Dict { return v.Object().(*Dict) }

// Update adds the entries of a mapping, or of an iterable of pairs.
func (d *Dict) Update(in *Interp, source Value) {
	if other, ok := source.Unwrap().Object().(*Dict); ok && source.Type().Lookup("__iter__") == DictType.Lookup("__iter__") {
		d.merge(in, other)
		return
	}
	if keys := in.FindAttr(source, "keys"); keys.IsSet() {
		for _, key := range in.Collect(in.Call(keys)) {
			in.Step(keySteps)
			d.Set(in, key, in.GetItem(source, key))
		}
		return
	}
	index := 0
	for element := range in.Each(source) {
		in.Step(keySteps)
		if !in.Iterable(element) {
			in.Raise(TypeError, "cannot convert dictionary update sequence element #%d to a sequence", index)
		}
		var pair []Value
		if t, ok := element.Object().(*Tuple); ok {
			pair = t.Items
		} else {
			pair = in.Collect(element)
		}
		if len(pair) != 2 {
			in.Raise(ValueError, "dictionary update sequence element #%d has length %d; 2 is required", index, len(pair))
		}
		d.Set(in, pair[0], pair[1])
		index++
	}
}

func (d *Dict) merge(in *Interp, other *Dict) {
	if d.Len() == 0 && d.Lock == 0 {
		d.Table = other.Clone(in)
		return
	}
	size := other.Len()
	for key, value := range other.All() {
		in.Step(keySteps)
		d.Set(in, key, value)
		if other.Len() != size {
			in.Raise(RuntimeError, "dict mutated during update")
		}
	}
}

// updateFromArguments does what dict.update does with its arguments, either of which may be unset.
func (d *Dict) updateFromArguments(in *Interp, source, keywords Value) {
	if source.IsSet() {
		d.Update(in, source)
	}
	if keywords.IsSet() {
		d.merge(in, asDict(keywords))
	}
}

func (d *Dict) copy(in *Interp) *Dict {
	clone := in.NewDict()
	clone.Table = d.Clone(in)
	return clone
}

func dictRepr(in *Interp, v Value) string {
	d := asDict(v)
	if d.Len() == 0 {
		return "{}"
	}
	b, separator := in.beginRepr(), "{"
	for key, value := range d.All() {
		b.add(separator, key)
		b.add(": ", value)
		separator = ", "
	}
	return b.finish("}")
}

func dictCompare(in *Interp, op syntax.Op, x, y Value) Value {
	other, ok := y.Object().(*Dict)
	if !ok || op != syntax.Eq {
		return NotImplemented
	}
	if asDict(x).Len() != other.Len() {
		return False
	}
	for key, value := range asDict(x).All() {
		in.Step(keySteps)
		if theirs := other.Get(in, key); !theirs.IsSet() || !in.Same(value, theirs) {
			return False
		}
	}
	return True
}

func dictUnion(in *Interp, op syntax.Op, x, y Value, reflected bool) Value {
	if op != syntax.BitOr || y.Type() != DictType {
		return NotImplemented
	}
	if reflected {
		x, y = y, x
	}
	union := asDict(x).copy(in)
	union.merge(in, asDict(y))
	return Of(union)
}

func dictFromKeys(in *Interp, a []Value) Value {
	d := in.Call(a[0])
	for key := range in.Each(a[1]) {
		in.Step(keySteps)
		in.SetItem(d, key, a[2].Or(None))
	}
	return d
}

func init() {
	DictType.Define(Slots{
		Repr: dictRepr, Cycle: "{...}",
		Hash: Unhashable, Compare: dictCompare,
		Binary: dictUnion, Operators: "| |=",
		InPlace: func(in *Interp, op syntax.Op, x, y Value) Value {
			if op != syntax.BitOr {
				return NotImplemented
			}
			asDict(x).Update(in, y)
			return x
		},
		Len: func(_ *Interp, v Value) int { return asDict(v).Len() },
		GetItem: func(in *Interp, v, key Value) Value {
			value := asDict(v).Get(in, key)
			if !value.IsSet() {
				in.RaiseKeyError(v, key)
			}
			return value
		},
		SetItem: func(in *Interp, v, key, item Value) { asDict(v).Set(in, key, item) },
		DelItem: func(in *Interp, v, key Value) {
			if !asDict(v).Delete(in, key).IsSet() {
				in.RaiseKeyError(v, key)
			}
		},
		Contains: func(in *Interp, v, key Value) bool { return asDict(v).Has(in, key) },
		Iter:     func(in *Interp, v Value) Value { return in.newDictIterator(asDict(v), dictKeys, false) },
	})
	DictType.Constructor("dict(iterable=(), /, **kwargs)", func(in *Interp, a []Value) Value {
		d := in.NewDict()
		d.updateFromArguments(in, a[0], a[1])
		return Of(d)
	})
	DictType.ClassMethod("fromkeys(iterable, value=None, /)", dictFromKeys)
	defineDictMethods()
}

func defineDictMethods() {
	for _, name := range []string{"__init__", "update"} {
		DictType.Method(name+"(other=(), /, **kwargs)", func(in *Interp, a []Value) Value {
			asDict(a[0]).updateFromArguments(in, a[1], a[2])
			return None
		})
	}
	DictType.Method("clear()", func(in *Interp, a []Value) Value {
		asDict(a[0]).Clear(in)
		return None
	})
	DictType.Method("copy()", func(in *Interp, a []Value) Value { return Of(asDict(a[0]).copy(in)) })
	DictType.Method("get(key, default=None, /)", func(in *Interp, a []Value) Value { return asDict(a[0]).Get(in, a[1]).Or(a[2]) })
	DictType.Method("pop(key, default=None, /)", func(in *Interp, a []Value) Value {
		value := asDict(a[0]).Delete(in, a[1]).Or(a[2])
		if !value.IsSet() {
			in.RaiseKeyError(a[0], a[1])
		}
		return value
	})
	DictType.Method("popitem()", func(in *Interp, a []Value) Value {
		d := asDict(a[0])
		if d.Len() == 0 {
			in.Raise(KeyError, "popitem(): dictionary is empty")
		}
		return in.newPair(d.DeleteAt(in, d.Previous(in, len(d.entries))))
	})
	DictType.Method("setdefault(key, default=None, /)", func(in *Interp, a []Value) Value {
		d := asDict(a[0])
		value := d.Get(in, a[1])
		if !value.IsSet() {
			value = a[2].Or(None)
			d.Set(in, a[1], value)
		}
		return value
	})
	for part, name := range []string{dictKeys: "keys", dictValues: "values", dictItems: "items"} {
		DictType.Method(name+"()", func(in *Interp, a []Value) Value {
			in.Alloc(ObjectSize)
			return Of(&dictView{asDict(a[0]), dictPart(part)})
		})
	}
	DictType.Method("__reversed__()", func(in *Interp, a []Value) Value { return in.newDictIterator(asDict(a[0]), dictKeys, true) })
}
