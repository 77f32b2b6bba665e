package interp

import "math/bits"

var setIteratorType = NewType("builtins.set_iterator", nil)

// smallIntSet holds ints from 0 to 255, as a bit for each.
type smallIntSet [4]uint64

// smallInts returns the items if they are all small ints. Such a set is gone through in ascending order, which
// is what CPython gives when the numbers are small for the size of the set. Others keep the order of insertion.
func (s *Set) smallInts(in *Interp) (numbers smallIntSet, ok bool) {
	const limit = 64 * len(numbers)
	if s.Len() > limit || in.dialect.InsertionOrderedSets {
		return numbers, false
	}
	for i := s.Next(in, 0); i >= 0 && i < len(s.entries); i++ {
		if key := s.entries[i].key; key.IsInt() && key.bits < uint64(limit) {
			numbers[key.bits/64] |= 1 << (key.bits % 64)
		} else if key.IsSet() {
			in.Step(i / movesPerStep)
			return smallIntSet{}, false
		}
	}
	in.Step(len(s.entries) / movesPerStep)
	return numbers, true
}

// takeLeast removes and returns the least number, or returns an unset Value.
func (s *smallIntSet) takeLeast() Value {
	for i, word := range s {
		if word != 0 {
			s[i] &= word - 1
			return Int(64*i + bits.TrailingZeros64(word))
		}
	}
	return Value{}
}

type setIterator struct {
	set       *Set
	size      int // of the set at the start; -1 once that has changed
	ended     bool
	ascending bool
	numbers   smallIntSet // those still to come, if ascending
	position  int         // otherwise
}

func newSetIterator(in *Interp, v Value) Value {
	in.Alloc(2 * ObjectSize)
	it := &setIterator{set: asSet(v), size: asSet(v).Len()}
	it.numbers, it.ascending = it.set.smallInts(in)
	return Of(it)
}

func (*setIterator) Type() *Type { return setIteratorType }

func (it *setIterator) State(c *Codec) {
	Pointer(c, &it.set)
	c.Int(&it.size)
	c.Bool(&it.ended)
	c.Bool(&it.ascending)
	for i := range it.numbers {
		c.Uint64(&it.numbers[i])
	}
	if !c.Hashing() {
		c.Int(&it.position)
	}
}

func nextInSet(in *Interp, v Value) (item Value) {
	it := v.Object().(*setIterator)
	switch {
	case it.ended:
	case it.set.Len() != it.size:
		it.size = -1
		in.Raise(RuntimeError, "Set changed size during iteration")
	case it.ascending:
		item = it.numbers.takeLeast()
		for item.IsSet() && !it.set.Has(in, item) {
			item = it.numbers.takeLeast()
		}
	default:
		if found := it.set.Next(in, it.position); found >= 0 {
			item, _ = it.set.At(found)
			it.position = found + 1
		}
	}
	it.ended = !item.IsSet()
	return item
}

func init() {
	Register[setIterator]("set_iterator")
	defineIterator(setIteratorType, nextInSet)
}
