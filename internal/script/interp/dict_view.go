package interp

import "github.com/playfield/playfield/internal/script/interp/syntax"

// dictPart is what a view or an iterator shows of each entry.
type dictPart int

const (
	dictKeys dictPart = iota
	dictValues
	dictItems
)

func (p *dictPart) state(c *Codec) {
	c.Int((*int)(p))
	c.Check(*p >= dictKeys && *p <= dictItems)
}

func newDictPartTypes(prefix, suffix string) (types [3]*Type) {
	for part, name := range []string{dictKeys: "key", dictValues: "value", dictItems: "item"} {
		types[part] = NewType("builtins.dict_"+prefix+name+suffix, nil)
	}
	return types
}

var (
	dictViewTypes            = newDictPartTypes("", "s")
	dictIteratorTypes        = newDictPartTypes("", "iterator")
	dictReverseIteratorTypes = newDictPartTypes("reverse", "iterator")
)

// dictView is what a dict's keys, values and items methods return.
type dictView struct {
	dict *Dict
	part dictPart
}

func asDictView(v Value) *dictView { return v.Object().(*dictView) }

func (v *dictView) Type() *Type { return dictViewTypes[v.part] }

func (v *dictView) State(c *Codec) {
	Pointer(c, &v.dict)
	v.part.state(c)
}

// isSetLike reports whether v is a set, or a view that behaves as one.
func isSetLike(v Value) bool {
	view, ok := v.Object().(*dictView)
	return ok && view.part != dictValues || v.Type() == SetType || v.Type() == FrozenSetType
}

func dictViewContains(in *Interp, v, item Value) bool {
	view := asDictView(v)
	if view.part == dictKeys {
		return view.dict.Has(in, item)
	}
	pair, ok := item.Unwrap().Object().(*Tuple)
	if !ok || len(pair.Items) != 2 {
		return false
	}
	value := view.dict.Get(in, pair.Items[0])
	return value.IsSet() && in.Same(value, pair.Items[1])
}

// dictViewBinary takes any iterable as the other operand.
func dictViewBinary(in *Interp, op syntax.Op, x, y Value, reflected bool) Value {
	if !isSetOperator(op) {
		return NotImplemented
	}
	if op == syntax.BitAnd { // the view's items need not be hashable
		common := in.NewSet()
		for item := range in.Each(y) {
			in.Step(keySteps)
			if dictViewContains(in, x, item) {
				common.Add(in, item)
			}
		}
		return Of(common)
	}
	if reflected {
		x, y = y, x
	}
	result := in.setOf(x)
	result.apply(in, op, y)
	return Of(result)
}

// dictIterator goes through a dict. The entries may move if the dict changes, so it checks what it can.
type dictIterator struct {
	dict     *Dict
	part     dictPart
	reverse  bool
	position int
	size     int // of the dict at the start; -1 once that has changed
	left     int // -1 at the end
}

func (in *Interp) newDictIterator(d *Dict, part dictPart, reverse bool) Value {
	in.Alloc(ObjectSize)
	it := &dictIterator{dict: d, part: part, reverse: reverse, size: d.Len(), left: d.Len()}
	if reverse {
		it.position = len(d.entries) - 1
	}
	return Of(it)
}

func (it *dictIterator) Type() *Type {
	if it.reverse {
		return dictReverseIteratorTypes[it.part]
	}
	return dictIteratorTypes[it.part]
}

func (it *dictIterator) State(c *Codec) {
	Pointer(c, &it.dict)
	it.part.state(c)
	c.Bool(&it.reverse)
	c.Int(&it.size)
	c.Int(&it.left)
	if !c.Hashing() {
		c.Int(&it.position)
		c.Check(it.position >= -1)
	}
}

func nextInDict(in *Interp, v Value) Value {
	it := v.Object().(*dictIterator)
	if it.left < 0 {
		return Value{}
	}
	if it.dict.Len() != it.size {
		it.size = -1
		in.Raise(RuntimeError, "dictionary changed size during iteration")
	}
	var found int
	if it.reverse {
		found = it.dict.Previous(in, it.position)
		it.position = max(found-1, -1)
	} else {
		found = it.dict.Next(in, it.position)
		it.position = found + 1
	}
	if found < 0 {
		it.left = -1
		return Value{}
	}
	it.left--
	if it.left < 0 {
		in.Raise(RuntimeError, "dictionary keys changed during iteration")
	}
	switch key, value := it.dict.At(found); it.part {
	case dictKeys:
		return key
	case dictValues:
		return value
	default:
		return in.newPair(key, value)
	}
}

func defineDictView(part dictPart) {
	t := dictViewTypes[part]
	slots := Slots{
		Repr:  func(in *Interp, v Value) string { return in.reprItems(t.Name+"([", &Tuple{in.Collect(v)}, "])") },
		Cycle: "...",
		Len:   func(_ *Interp, v Value) int { return asDictView(v).dict.Len() },
		Iter:  func(in *Interp, v Value) Value { return in.newDictIterator(asDictView(v).dict, part, false) },
	}
	if part != dictValues {
		slots.Hash, slots.Contains = Unhashable, dictViewContains
		slots.Binary, slots.Operators = dictViewBinary, "| & - ^"
		slots.Compare = func(in *Interp, op syntax.Op, x, y Value) Value {
			if !isSetLike(y) {
				return NotImplemented
			}
			return Bool(in.compareAsSets(op, x, y))
		}
		t.Method("isdisjoint(other, /)", setIsDisjoint)
	}
	t.Define(slots)
	t.Method("__reversed__()", func(in *Interp, a []Value) Value { return in.newDictIterator(asDictView(a[0]).dict, part, true) })
	t.Unsupported = "mapping"
}

func init() {
	Register[dictView]("dict_view")
	Register[dictIterator]("dict_iterator")
	for part := dictKeys; part <= dictItems; part++ {
		defineDictView(part)
		defineIterator(dictIteratorTypes[part], nextInDict)
		defineIterator(dictReverseIteratorTypes[part], nextInDict)
	}
}
