package interp

import (
	"math"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Indices returns the positions that the slice selects in a sequence: count of them, from start, step apart.
// The parts' __index__ methods may change a list, so its length must be checked again afterwards.
func (s *Slice) Indices(in *Interp, length int) (start, step, count int) {
	return s.bounds(in).selection(length)
}

// sliceBounds are the parts of a slice as numbers, with the extremes for those that were left out.
type sliceBounds struct{ start, stop, step int }

func (s *Slice) bounds(in *Interp) sliceBounds {
	step := in.slicePart(s.Step, 1)
	if step == 0 {
		in.Raise(ValueError, "slice step cannot be zero")
	}
	first, last := 0, math.MaxInt
	if step < 0 {
		first, last = math.MaxInt, -math.MaxInt-1
	}
	return sliceBounds{in.slicePart(s.Start, first), in.slicePart(s.Stop, last), max(step, -math.MaxInt)}
}

func (in *Interp) slicePart(v Value, omitted int) int {
	if !v.Given() {
		return omitted
	}
	n, ok := in.saturatedIndex(v)
	if !ok {
		in.Raise(TypeError, "slice indices must be integers or None or have an __index__ method")
	}
	return n
}

// saturatedIndex converts an integer to the nearest int, and reports false for other values.
func (in *Interp) saturatedIndex(v Value) (int, bool) {
	if !v.IsInt() {
		v = in.TryIndex(v)
	}
	if n, ok := v.Object().(*BigInt); ok {
		if n.Sign() < 0 {
			return math.MinInt, true
		}
		return math.MaxInt, true
	}
	return int(max(min(v.Int64(), math.MaxInt), math.MinInt)), v.IsSet()
}

// clip counts negative bounds from the end, and brings both within a sequence.
func (b sliceBounds) clip(length int) (start, stop int) {
	low, high := 0, length
	if b.step < 0 {
		low, high = -1, length-1
	}
	clip := func(i int) int {
		if i < 0 {
			return max(i+length, low)
		}
		return min(i, high)
	}
	return clip(b.start), clip(b.stop)
}

func (b sliceBounds) selection(length int) (start, step, count int) {
	start, stop := b.clip(length)
	return start, b.step, int(progressionLen(int64(start), int64(stop), int64(b.step)))
}

func asSlice(v Value) *Slice { return v.Object().(*Slice) }

func (s *Slice) parts() []Value { return []Value{s.Start, s.Stop, s.Step} }

func init() {
	SliceType.Define(Slots{
		Repr: func(in *Interp, v Value) string { return in.reprItems("slice(", &Tuple{asSlice(v).parts()}, ")") },
		Hash: func(in *Interp, v Value) int64 { return in.hashItems(asSlice(v).parts()) },
		Compare: func(in *Interp, op syntax.Op, x, y Value) Value {
			other, ok := y.Object().(*Slice)
			if !ok {
				return NotImplemented
			}
			return in.Compare(op, Of(&Tuple{asSlice(x).parts()}), Of(&Tuple{other.parts()}))
		},
	})
	SliceType.Constructor("slice(start, stop=None, step=None, /)", func(in *Interp, a []Value) Value {
		in.Alloc(ObjectSize + 3*ValueSize)
		if !a[1].IsSet() {
			return Of(&Slice{None, a[0], None})
		}
		return Of(&Slice{a[0], a[1], a[2].Or(None)})
	})
	for i, name := range []string{"start", "stop", "step"} {
		SliceType.Property(name, func(_ *Interp, v Value) Value { return asSlice(v).parts()[i] }, nil)
	}
	SliceType.Method("indices(length, /)", func(in *Interp, a []Value) Value {
		length := in.ToInt(a[1])
		if length < 0 {
			in.Raise(ValueError, "length should not be negative")
		}
		s := asSlice(a[0])
		start, stop := s.bounds(in).clip(length)
		step := Int(1)
		if s.Step.Given() {
			step = in.Index(s.Step)
		}
		return in.NewTuple(Int(start), Int(stop), step)
	})
}
