package interp

import (
	"math"
	"math/bits"
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// itemSequence is a list or a tuple. A list may change whenever a script's code runs, so the operations that
// both share ask for the items again after each comparison.
type itemSequence interface {
	Object
	items() []Value
}

func (l *List) items() []Value  { return l.Items }
func (t *Tuple) items() []Value { return t.Items }

func asSequence(v Value) itemSequence {
	if l, ok := v.Object().(*List); ok {
		return l
	}
	return v.Object().(*Tuple)
}

// reprBuilder builds the repr of a container, and counts its memory as it grows.
type reprBuilder struct {
	in     *Interp
	text   strings.Builder
	pinned int64
}

func (in *Interp) beginRepr() reprBuilder {
	pinned := in.pinnedFrom
	if pinned < 0 {
		in.pinnedFrom = in.allocated
	}
	return reprBuilder{in: in, pinned: pinned}
}

// add appends a separator and the repr of a value.
func (b *reprBuilder) add(separator string, v Value) {
	const itemSteps = 8
	text := b.in.Repr(v)
	b.in.Step(itemSteps)
	b.in.Alloc(2 * (len(separator) + len(text))) // the buffer is copied as it grows
	b.text.WriteString(separator)
	b.text.WriteString(text)
}

func (b *reprBuilder) finish(closing string) string {
	b.in.pinnedFrom = b.pinned
	b.text.WriteString(closing)
	return b.text.String()
}

func (in *Interp) reprItems(opening string, s itemSequence, closing string) string {
	if len(s.items()) == 0 {
		return opening + closing
	}
	b := in.beginRepr()
	for i, separator := 0, opening; i < len(s.items()); i, separator = i+1, ", " {
		b.add(separator, s.items()[i])
	}
	return b.finish(closing)
}

// hashItems mixes the items' hashes with rounds of xxHash, which gives the numbers that CPython gives for tuples.
func (in *Interp) hashItems(items []Value) int64 {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	in.Step(1 + len(items))
	hash := uint64(prime5)
	for _, item := range items {
		hash = bits.RotateLeft64(hash+uint64(in.Hash(item))*prime2, 31) * prime1
	}
	hash += uint64(len(items)) ^ prime5 ^ 3527539
	if hash == math.MaxUint64 { // no hash is -1
		return 1546275796
	}
	return int64(hash)
}

func compareSequences(in *Interp, op syntax.Op, x, y Value) Value {
	if y.Type() != x.Type() {
		return NotImplemented
	}
	a, b := asSequence(x), asSequence(y)
	equality := op == syntax.Eq || op == syntax.NotEq
	if equality && x.Type() == ListType && len(a.items()) != len(b.items()) {
		return Bool(op == syntax.NotEq)
	}
	for i := 0; ; i++ {
		in.Step(2)
		left, right := a.items(), b.items()
		switch {
		case i >= len(left) || i >= len(right):
			return Bool(Holds(op, len(left)-len(right)))
		case in.Same(left[i], right[i]):
		case equality:
			return Bool(op == syntax.NotEq)
		case i < len(a.items()) && i < len(b.items()):
			return in.Compare(op, a.items()[i], b.items()[i])
		}
	}
}

// findItem returns the first position from start up to stop that holds an item, or -1.
func (in *Interp) findItem(s itemSequence, item Value, start, stop int) int {
	items := s.items()
	for i := start; i < min(stop, len(items)); i++ {
		in.Step(1)
		if other := items[i]; other.IsInt() && item.IsInt() {
			if other.bits == item.bits {
				return i
			}
		} else if in.Same(other, item) {
			return i
		} else {
			items = s.items()
		}
	}
	return -1
}

func sequenceContains(in *Interp, v, item Value) bool {
	return in.findItem(asSequence(v), item, 0, math.MaxInt) >= 0
}

func sequenceCount(in *Interp, a []Value) Value {
	s, count := asSequence(a[0]), 0
	for i := in.findItem(s, a[1], 0, math.MaxInt); i >= 0; i = in.findItem(s, a[1], i+1, math.MaxInt) {
		count++
	}
	return Int(count)
}

func sequenceIndex(in *Interp, a []Value) Value {
	s := asSequence(a[0])
	bound := func(v Value) int {
		i, ok := in.saturatedIndex(v)
		if !ok {
			in.Raise(TypeError, "slice indices must be integers or have an __index__ method")
		}
		if i < 0 {
			return max(i+len(s.items()), 0)
		}
		return i
	}
	i := in.findItem(s, a[1], bound(a[2].Or(Int(0))), bound(a[3].Or(Int(math.MaxInt))))
	if i < 0 && s.Type() == ListType {
		in.Raise(ValueError, "%s is not in list", in.Repr(a[1]))
	} else if i < 0 {
		in.Raise(ValueError, "tuple.index(x): x not in tuple")
	}
	return Int(i)
}

// itemPosition converts a subscript that is not a slice. role is "index" or "assignment index".
func (in *Interp) itemPosition(s itemSequence, key Value, role string) int {
	index := key
	if !index.IsInt() {
		index = in.TryIndex(key)
	}
	if !index.IsSet() {
		in.raiseAbout(Of(s), TypeError, "%s indices must be integers or slices, not %s", s.Type().Name, in.TypeName(key))
	} else if !index.IsInt() {
		in.raiseAbout(Of(s), IndexError, "cannot fit '%s' into an index-sized integer", in.TypeName(key))
	}
	i, length := index.Int64(), int64(len(s.items()))
	if i < 0 {
		i += length
	}
	if i < 0 || i >= length {
		in.raiseAbout(Of(s), IndexError, "%s %s out of range", s.Type().Name, role)
	}
	return int(i)
}

// sequenceLike counts and returns a sequence of the same type as s.
func (in *Interp) sequenceLike(s itemSequence, items []Value) Value {
	if _, ok := s.(*List); ok {
		return in.NewList(items...)
	}
	return in.NewTuple(items...)
}

func sequenceGetItem(in *Interp, v, key Value) Value {
	s := asSequence(v)
	slice, ok := key.Object().(*Slice)
	if !ok {
		i := in.itemPosition(s, key, "index")
		return s.items()[i]
	}
	bounds := slice.bounds(in)
	items := s.items()
	start, step, count := bounds.selection(len(items))
	if count == len(items) && step == 1 && s.Type() == TupleType {
		return v
	}
	selected := in.makeItems(count)
	if step == 1 {
		copy(selected, items[start:])
	} else {
		for i := range selected {
			selected[i] = items[start+i*step]
		}
	}
	return in.sequenceLike(s, selected)
}

// makeItems returns room for the items of a sequence whose constructor will count them.
func (in *Interp) makeItems(count int) []Value {
	in.Reserve(count, ValueSize)
	in.Step(count)
	return make([]Value, count)
}

func sequenceBinary(in *Interp, op syntax.Op, x, y Value, reflected bool) Value {
	s := asSequence(x)
	switch {
	case op == syntax.Add && !reflected && y.Type() == s.Type():
		left, right := s.items(), asSequence(y).items()
		if len(right) == 0 && s.Type() == TupleType {
			return x
		}
		joined := in.makeItems(len(left) + len(right))
		copy(joined[copy(joined, left):], right)
		return in.sequenceLike(s, joined)
	case op == syntax.Mult:
		if times, ok := in.repetitions(y); ok && times == 1 && s.Type() == TupleType {
			return x
		} else if ok {
			return in.sequenceLike(s, in.repeatItems(s.items(), times))
		}
	}
	return NotImplemented
}

// repetitions converts what a sequence is multiplied by, and reports false if that is no integer.
func (in *Interp) repetitions(v Value) (int, bool) {
	n := in.TryIndex(v)
	if n.IsSet() && !n.IsInt() {
		in.Raise(OverflowError, "cannot fit '%s' into an index-sized integer", in.TypeName(v))
	}
	return int(max(min(n.Int64(), math.MaxInt), 0)), n.IsSet()
}

func (in *Interp) repeatItems(items []Value, times int) []Value {
	if len(items) == 0 {
		return nil
	}
	in.Reserve(times, len(items)*ValueSize)
	repeated := in.makeItems(times * len(items))
	for filled := copy(repeated, items); filled < len(repeated); {
		filled += copy(repeated[filled:], repeated[:filled])
	}
	return repeated
}

// sequenceSlots returns the slots that lists and tuples share.
func sequenceSlots(iteratorType *Type) Slots {
	return Slots{
		Compare:  compareSequences,
		Binary:   sequenceBinary,
		Len:      func(_ *Interp, v Value) int { return len(asSequence(v).items()) },
		GetItem:  sequenceGetItem,
		Contains: sequenceContains,
		Iter:     func(in *Interp, v Value) Value { return in.newSequenceIterator(iteratorType, v) },
	}
}
