package interp

var (
	listIteratorType        = NewType("builtins.list_iterator", nil)
	tupleIteratorType       = NewType("builtins.tuple_iterator", nil)
	listReverseIteratorType = NewType("builtins.list_reverseiterator", nil)
	reversedType            = NewType("builtins.reversed", nil)
	callableIteratorType    = NewType("builtins.callable_iterator", nil)
)

// itemCursor is a place in an iterable. It needs no iterator for a list, a tuple or a range.
type itemCursor struct {
	source   Value // unset once a sequence has ended
	position int64
}

func (in *Interp) newItemCursor(iterable Value) itemCursor {
	source, position := in.beginLoop(iterable), int64(0)
	return itemCursor{source, position}
}

// next returns an unset Value at the end.
func (c *itemCursor) next(in *Interp) Value {
	if !c.source.IsSet() {
		return Value{}
	}
	in.Step(1)
	item := in.advanceLoop(c.source, &c.position)
	if !item.IsSet() && c.source.Type() == ListType { // it stays at its end, even if the list grows
		c.source = Value{}
	}
	return item
}

func (c *itemCursor) state(codec *Codec) {
	codec.Optional(&c.source)
	codec.Int64(&c.position)
	codec.Check(c.position >= 0)
}

// iteratorKind describes which of several types an iterator has.
func iteratorKind(c *Codec, t **Type, allowed ...*Type) {
	index := 0
	for i, other := range allowed {
		if other == *t {
			index = i
		}
	}
	c.Int(&index)
	c.Check(index >= 0 && index < len(allowed))
	*t = allowed[index]
}

// sequenceIterator goes through a list, a tuple or a range.
type sequenceIterator struct {
	typ *Type
	itemCursor
}

func (in *Interp) newSequenceIterator(t *Type, sequence Value) Value {
	in.Alloc(ObjectSize)
	return Of(&sequenceIterator{t, itemCursor{source: sequence}})
}

func (it *sequenceIterator) Type() *Type { return it.typ }

func (it *sequenceIterator) State(c *Codec) {
	iteratorKind(c, &it.typ, listIteratorType, tupleIteratorType, rangeIteratorType)
	it.state(c)
}

// reverseIterator goes backwards through anything that has a length and takes indexes.
type reverseIterator struct {
	typ      *Type
	sequence Value
	left     int
}

func (in *Interp) newReverseIterator(t *Type, sequence Value) Value {
	in.Alloc(ObjectSize)
	return Of(&reverseIterator{t, sequence, in.Len(sequence)})
}

func (it *reverseIterator) Type() *Type { return it.typ }

func (it *reverseIterator) State(c *Codec) {
	iteratorKind(c, &it.typ, listReverseIteratorType, reversedType)
	c.Value(&it.sequence)
	c.Int(&it.left)
}

func nextInReverse(in *Interp, v Value) (item Value) {
	it := v.Object().(*reverseIterator)
	if it.left <= 0 {
		return Value{}
	}
	i := it.left - 1
	it.left = 0 // unless there is an item
	if l, ok := it.sequence.Object().(*List); ok {
		if i < len(l.Items) {
			item = l.Items[i]
		}
	} else {
		in.Step(catchSteps)
		in.Catch(IndexError, func() { item = in.GetItem(it.sequence, Int(i)) })
	}
	if item.IsSet() {
		it.left = i
	}
	return item
}

func newReversed(in *Interp, a []Value) Value {
	t := in.TypeOf(a[0])
	if method := t.Lookup("__reversed__"); method.Given() {
		return in.CallSpecial(a[0], "__reversed__")
	} else if method.IsNone() || t.GetItem == nil {
		in.raiseAbout(a[0], TypeError, "'%s' object is not reversible", t.Name)
	}
	return in.newReverseIterator(reversedType, a[0])
}

// callableIterator is what iter(function, sentinel) returns.
type callableIterator struct {
	function Value // unset at the end
	sentinel Value
}

func (*callableIterator) Type() *Type { return callableIteratorType }

func (it *callableIterator) State(c *Codec) {
	c.Optional(&it.function)
	c.Value(&it.sentinel)
}

func nextByCalling(in *Interp, v Value) Value {
	it := v.Object().(*callableIterator)
	if !it.function.IsSet() {
		return Value{}
	}
	if item := in.callForItem(it.function); item.IsSet() && !in.Same(it.sentinel, item) {
		return item
	}
	it.function = Value{}
	return Value{}
}

// catchSteps is what being ready for an exception costs.
const catchSteps = 4

// callForItem calls a function on behalf of an iterator, which ends if that raises StopIteration.
func (in *Interp) callForItem(function Value, args ...Value) (result Value) {
	in.Step(catchSteps)
	in.lastStop = in.Catch(StopIteration, func() { result = in.Call(function, args...) })
	return result
}

func builtinIter(in *Interp, a []Value) Value {
	if !a[1].IsSet() {
		return in.Iter(a[0])
	}
	if !in.Callable(a[0]) {
		in.Raise(TypeError, "iter(v, w): v must be callable")
	}
	in.Alloc(ObjectSize)
	return Of(&callableIterator{a[0], a[1]})
}

func builtinNext(in *Interp, a []Value) Value {
	if !a[1].IsSet() {
		return in.NextOrStop(a[0])
	}
	return in.Next(a[0]).Or(a[1])
}

func init() {
	Register[sequenceIterator]("sequence_iterator")
	Register[reverseIterator]("reverse_iterator")
	Register[callableIterator]("callable_iterator")
	for _, t := range []*Type{listIteratorType, tupleIteratorType, rangeIteratorType} {
		defineIterator(t, func(in *Interp, v Value) Value { return v.Object().(*sequenceIterator).next(in) })
	}
	defineIterator(listReverseIteratorType, nextInReverse)
	defineIterator(callableIteratorType, nextByCalling)
	defineIteratorClass(reversedType, "reversed(sequence, /)", newReversed, nextInReverse)
	Builtins.Func("iter(object, sentinel=None, /)", builtinIter)
	Builtins.Func("next(iterator, default=None, /)", builtinNext)
}

func defineIterator(t *Type, next func(*Interp, Value) Value) {
	t.Define(Slots{Next: next})
	t.Unsupported = "__length_hint__ __setstate__"
}

// defineIteratorClass defines a type of iterator that is also a built-in name.
func defineIteratorClass(t *Type, signature string, create BuiltinFunc, next func(*Interp, Value) Value) {
	defineIterator(t, next)
	t.Constructor(signature, create)
	t.Subclassable = true
	Builtins.Set(t.Name, Of(t))
}
