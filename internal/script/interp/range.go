package interp

import (
	"math"
	"strconv"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

var rangeIteratorType = NewType("builtins.range_iterator", nil)

func asRange(v Value) *Range { return v.Object().(*Range) }

// progressionLen counts the numbers from start, step apart, that come before stop.
func progressionLen(start, stop, step int64) uint64 {
	switch {
	case step == 1 && start < stop:
		return uint64(stop - start)
	case step > 0 && start < stop:
		return (uint64(stop-start)-1)/uint64(step) + 1
	case step < 0 && start > stop:
		return (uint64(start-stop)-1)/uint64(-step) + 1
	}
	return 0
}

// NewRange counts and returns a range.
func (in *Interp) NewRange(start, stop, step int64) Value {
	if step == 0 {
		in.Raise(ValueError, "range() arg 3 must not be zero")
	}
	length := progressionLen(start, stop, step)
	if length > math.MaxInt64 {
		in.refuseHugeRange()
	}
	in.Alloc(ObjectSize)
	return Of(&Range{start, stop, step, int64(length)})
}

func (in *Interp) refuseHugeRange() {
	in.Refuse("a range with numbers beyond 64 bits", "Count with a while loop.")
}

func (in *Interp) rangePart(v Value) int64 {
	if !v.IsInt() {
		v = in.Index(v)
	}
	if !v.IsInt() {
		in.refuseHugeRange()
	}
	return v.Int64()
}

// position returns where an item is in the range, or -1.
func (r *Range) position(in *Interp, item Value) int64 {
	if item.IsFloat() {
		x := item.Float64()
		if x != math.Trunc(x) || x < -(1<<63) || x >= 1<<63 {
			return -1
		}
		item = Int64(int64(x))
	}
	if !item.IsInt() && !item.IsBool() {
		for i := range r.Len {
			if in.Same(Int64(r.Start+i*r.Step), item) {
				return i
			}
		}
		return -1
	}
	n := item.Int64()
	if i := progressionLen(r.Start, n, r.Step); i < uint64(r.Len) && r.Start+int64(i)*r.Step == n {
		return int64(i)
	}
	return -1
}

// essence returns the numbers that decide the items, so that ranges with the same items are equal.
func (r *Range) essence() [3]Value {
	essence := [3]Value{Int64(r.Len), None, None}
	if r.Len > 0 {
		essence[1] = Int64(r.Start)
	}
	if r.Len > 1 {
		essence[2] = Int64(r.Step)
	}
	return essence
}

func rangeGetItem(in *Interp, v, key Value) Value {
	r := asRange(v)
	if slice, ok := key.Object().(*Slice); ok {
		bounds := slice.bounds(in)
		start, stop := bounds.clip(int(r.Len))
		scaled := func(base int64, i int) int64 { // either operation may overflow
			return in.rangePart(in.Binary(syntax.Add, Int64(base), in.Binary(syntax.Mult, Int(i), Int64(r.Step))))
		}
		return in.NewRange(scaled(r.Start, start), scaled(r.Start, stop), scaled(0, bounds.step))
	}
	index := in.TryIndex(key)
	if !index.IsSet() {
		in.raiseAbout(v, TypeError, "range indices must be integers or slices, not %s", in.TypeName(key))
	}
	i := index.Int64()
	if i < 0 {
		i += r.Len
	}
	if !index.IsInt() || i < 0 || i >= r.Len {
		in.raiseAbout(v, IndexError, "range object index out of range")
	}
	return Int64(r.Start + i*r.Step)
}

func rangeRepr(_ *Interp, v Value) string {
	r := asRange(v)
	text := "range(" + strconv.FormatInt(r.Start, 10) + ", " + strconv.FormatInt(r.Stop, 10)
	if r.Step != 1 {
		text += ", " + strconv.FormatInt(r.Step, 10)
	}
	return text + ")"
}

func init() {
	RangeType.Define(Slots{
		Repr: rangeRepr,
		Hash: func(in *Interp, v Value) int64 {
			essence := asRange(v).essence()
			return in.hashItems(essence[:])
		},
		Compare: func(_ *Interp, op syntax.Op, x, y Value) Value {
			if other, ok := y.Object().(*Range); ok && op == syntax.Eq {
				return Bool(asRange(x).essence() == other.essence())
			}
			return NotImplemented
		},
		Len:      func(_ *Interp, v Value) int { return int(asRange(v).Len) },
		GetItem:  rangeGetItem,
		Contains: func(in *Interp, v, item Value) bool { return asRange(v).position(in, item) >= 0 },
		Iter:     func(in *Interp, v Value) Value { return in.newSequenceIterator(rangeIteratorType, v) },
	})
	RangeType.Constructor("range(start, stop=None, step=1, /)", func(in *Interp, a []Value) Value {
		if !a[1].IsSet() {
			return in.NewRange(0, in.rangePart(a[0]), 1)
		}
		return in.NewRange(in.rangePart(a[0]), in.rangePart(a[1]), in.rangePart(a[2].Or(Int(1))))
	})
	RangeType.Property("start", func(_ *Interp, v Value) Value { return Int64(asRange(v).Start) }, nil)
	RangeType.Property("stop", func(_ *Interp, v Value) Value { return Int64(asRange(v).Stop) }, nil)
	RangeType.Property("step", func(_ *Interp, v Value) Value { return Int64(asRange(v).Step) }, nil)
	RangeType.Method("count(value, /)", func(in *Interp, a []Value) Value {
		return Int64(Bool(asRange(a[0]).position(in, a[1]) >= 0).Int64())
	})
	RangeType.Method("index(value, /)", func(in *Interp, a []Value) Value {
		i := asRange(a[0]).position(in, a[1])
		if i < 0 && a[1].Type().IsSubtype(IntType) {
			in.Raise(ValueError, "%s is not in range", in.Repr(a[1]))
		} else if i < 0 {
			in.Raise(ValueError, "sequence.index(x): x not in sequence")
		}
		return Int64(i)
	})
	RangeType.Method("__reversed__()", func(in *Interp, a []Value) Value {
		r := asRange(a[0])
		in.Alloc(ObjectSize)
		backwards := &Range{r.Start + (r.Len-1)*r.Step, r.Start - r.Step, -r.Step, r.Len} // the items are right even if these wrap
		return in.newSequenceIterator(rangeIteratorType, Of(backwards))
	})
}
