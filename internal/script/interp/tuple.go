package interp

// newPair counts and returns a tuple of two items, in one allocation.
func (in *Interp) newPair(first, second Value) Value {
	in.Alloc(ObjectSize + 2*ValueSize)
	pair := &struct {
		Tuple
		room [2]Value
	}{room: [2]Value{first, second}}
	pair.Items = pair.room[:]
	return Of(&pair.Tuple)
}

func tupleRepr(in *Interp, v Value) string {
	t := v.Object().(*Tuple)
	if len(t.Items) == 1 {
		return in.reprItems("(", t, ",)")
	}
	return in.reprItems("(", t, ")")
}

func init() {
	slots := sequenceSlots(tupleIteratorType)
	slots.Repr, slots.Cycle = tupleRepr, "(...)"
	slots.Hash = func(in *Interp, v Value) int64 { return in.hashItems(v.Object().(*Tuple).Items) }
	slots.Operators = "+ *"
	TupleType.Define(slots)
	TupleType.Constructor("tuple(iterable=(), /)", func(in *Interp, a []Value) Value {
		switch {
		case !a[0].IsSet():
			return in.NewTuple()
		case a[0].Type() == TupleType:
			return a[0]
		}
		return in.NewTuple(in.Collect(a[0])...)
	})
	TupleType.Method("count(value, /)", sequenceCount)
	TupleType.Method("index(value, start=0, stop=None, /)", sequenceIndex)
	TupleType.Unsupported = "__getnewargs__"
}
