package star

import (
	"fmt"
	"math"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func init() {
	tupleType.Slots = containerSlots(interp.TupleType)

	python := interp.RangeType
	rangeType.Slots = interp.Slots{
		Repr: reprRange, Hash: interp.Unhashable, GetItem: getRangeItem, Contains: rangeContains,
		Compare: python.Compare, Len: python.Len, Truth: python.Truth, Iter: python.Iter,
	}
	Universe.Func("range(start, stop=None, step=1, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		for _, arg := range a {
			toInt(in, arg.Or(interp.Int(0)))
		}
		return callPython(in, interp.Of(python), a)
	})
}

// sequenceSlots returns the slots of a Python sequence, with Starlark's stricter rules for indices and counts.
func sequenceSlots(python *interp.Type) interp.Slots {
	return interp.Slots{
		Hash: python.Hash, Compare: python.Compare, Len: python.Len, Contains: python.Contains,
		GetItem: func(in *interp.Interp, v, key interp.Value) interp.Value {
			checkSubscript(in, v, key)
			return python.GetItem(in, v, key)
		},
		Binary: func(in *interp.Interp, op syntax.Op, x, y interp.Value, reflected bool) interp.Value {
			switch {
			case op == syntax.Mult && isInteger(y) && python.Len(in, x) == 0:
				y = interp.Int(0)
			case op == syntax.Mult && isInteger(y):
				toInt32(in, y)
			case op != syntax.Add:
				return interp.NotImplemented
			}
			return python.Binary(in, op, x, y, reflected)
		},
	}
}

// containerSlots returns the slots that lists and tuples have in common.
func containerSlots(python *interp.Type) interp.Slots {
	slots := sequenceSlots(python)
	slots.Repr, slots.Compare, slots.Iter = reprContainer, compareContainers, python.Iter
	return slots
}

// checkSubscript raises an error unless key is an int of 32 bits, or a slice of such ints.
func checkSubscript(in *interp.Interp, sequence, key interp.Value) {
	s, isSlice := key.Object().(*interp.Slice)
	if !isSlice {
		if !isInteger(key) {
			e := in.NewException(interp.TypeError, "%s indices must be integers or slices, not %s", in.TypeName(sequence), in.TypeName(key))
			e.Subject = sequence
			in.Throw(e)
		}
		toInt32(in, key)
		return
	}
	for _, part := range [...]interp.Value{s.Start, s.Stop, s.Step} {
		if part.Given() {
			toInt32(in, part)
		}
	}
}

// bound returns one end of a slice of n items, between low and high. A negative one counts from the end.
func bound(in *interp.Interp, v interp.Value, n, omitted, low, high int) int {
	if !v.Given() {
		return omitted
	}
	i := toInt32(in, v)
	if i < 0 {
		i += n
	}
	return min(max(i, low), high)
}

// span returns the ends of the slice [start:end] of n items. The end is never before the start.
func span(in *interp.Interp, start, end interp.Value, n int) (from, to int) {
	from = bound(in, start, n, 0, 0, n)
	return from, bound(in, end, n, n, from, n)
}

func reprRange(_ *interp.Interp, v interp.Value) string {
	switch r := v.Object().(*interp.Range); {
	case r.Step != 1:
		return fmt.Sprintf("range(%d, %d, %d)", r.Start, r.Stop, r.Step)
	case r.Start != 0:
		return fmt.Sprintf("range(%d, %d)", r.Start, r.Stop)
	default:
		return fmt.Sprintf("range(%d)", r.Stop)
	}
}

// getRangeItem differs from Python's in where an empty slice starts and stops, which its repr shows.
func getRangeItem(in *interp.Interp, v, key interp.Value) interp.Value {
	checkSubscript(in, v, key)
	item := interp.RangeType.GetItem(in, v, key)
	part, isSlice := item.Object().(*interp.Range)
	if !isSlice || part.Len > 0 {
		return item
	}
	empty := *part
	if key.Object().(*interp.Slice).Step.Int64() < 0 {
		empty.Start = empty.Stop
	} else {
		empty.Stop = empty.Start
	}
	in.Alloc(interp.ObjectSize)
	return interp.Of(&empty)
}

// rangeContains truncates a float, and finds no number of more than 32 bits.
func rangeContains(in *interp.Interp, v, item interp.Value) bool {
	if !isNumber(item) {
		in.Raise(interp.TypeError, "'in <range>' requires integer as left operand, not %s", in.TypeName(item))
	}
	if item.IsFloat() {
		item = truncate(in, item)
	}
	return item.IsInt() && item.Int64() >= math.MinInt32 && item.Int64() <= math.MaxInt32 && interp.RangeType.Contains(in, v, item)
}
