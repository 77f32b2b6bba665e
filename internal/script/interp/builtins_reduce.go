package interp

import (
	"math"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// extremum is the search for the greatest or the least of some items.
type extremum struct {
	op            syntax.Op // what holds between a better item and the best so far
	key           Value
	best, bestKey Value
}

func (e *extremum) consider(in *Interp, item Value) {
	key := item
	if e.key.Given() {
		key = in.Call(e.key, item)
	}
	better := true
	if a, b, ok := exactFloats(key, e.bestKey); ok {
		better = a != b && a < b == (e.op == syntax.Lt)
	} else if e.best.IsSet() {
		in.Step(2)
		better = in.Truth(in.Compare(e.op, key, e.bestKey))
	}
	if better {
		e.best, e.bestKey = item, key
	}
}

func defineExtremum(name string, op syntax.Op) {
	Builtins.Func(name+"(*args, key=None, default=None)", func(in *Interp, a []Value) Value {
		search, fallback, args := extremum{op: op, key: a[0]}, a[1], a[2:]
		switch {
		case len(args) == 0:
			in.Raise(TypeError, "%s expected at least 1 argument, got 0", name)
		case len(args) == 1:
			for item := range in.Each(args[0]) {
				search.consider(in, item)
			}
		case fallback.IsSet():
			in.Raise(TypeError, "Cannot specify a default for %s() with multiple positional arguments", name)
		default:
			in.Step(len(args))
			for _, item := range args {
				search.consider(in, item)
			}
		}
		result := search.best.Or(fallback)
		if !result.IsSet() {
			in.Raise(ValueError, "%s() iterable argument is empty", name)
		}
		return result
	})
}

// builtinSum adds ints while it can, then floats, and then anything. It never goes back a stage, so that the
// rounding is CPython's.
func builtinSum(in *Interp, a []Value) Value {
	items, total := in.newItemCursor(a[0]), a[1].Or(Int(0))
	switch total.Unwrap().Type() {
	case StrType:
		in.Raise(TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
	case BytesType:
		in.Raise(TypeError, "sum() can't sum bytes [use b''.join(seq) instead]")
	}
	for total.IsInt() {
		item := items.next(in)
		if !item.IsSet() {
			return total
		}
		x, y := total.Int64(), item.Int64()
		if !item.IsInt() && !item.IsBool() || x+y < x != (y < 0) {
			total = in.Binary(syntax.Add, total, item)
			break
		}
		total = Int64(x + y)
	}
	if total.IsFloat() {
		sum, other := in.sumFloats(total.Float64(), &items)
		if !other.IsSet() {
			return Float(sum)
		}
		total = in.Binary(syntax.Add, Float(sum), other)
	}
	for item := items.next(in); item.IsSet(); item = items.next(in) {
		total = in.Binary(syntax.Add, total, item)
	}
	return total
}

// sumFloats is Neumaier's compensated summation. It stops at the first item that is not a plain number, and returns it.
func (in *Interp) sumFloats(sum float64, items *itemCursor) (total float64, other Value) {
	var lost float64
	for {
		item := items.next(in)
		switch plain := item.Unwrap(); {
		case item.IsFloat():
			x := item.Float64()
			next := sum + x
			if math.Abs(sum) >= math.Abs(x) {
				lost += sum - next + x
			} else {
				lost += x - next + sum
			}
			sum = next
		case plain.IsInt() || plain.IsBool():
			sum += float64(plain.Int64())
		case lost == 0 || math.IsInf(lost, 0) || math.IsNaN(lost):
			return sum, item
		default:
			return sum + lost, item
		}
	}
}

// anyIs reports whether the truth of any item is as given.
func (in *Interp) anyIs(truth bool, iterable Value) bool {
	for item := range in.Each(iterable) {
		if in.Truth(item) == truth {
			return true
		}
	}
	return false
}

func init() {
	defineExtremum("max", syntax.Gt)
	defineExtremum("min", syntax.Lt)
	Builtins.Func("sum(iterable, /, start=0)", builtinSum)
	Builtins.Func("any(iterable, /)", func(in *Interp, a []Value) Value { return Bool(in.anyIs(true, a[0])) })
	Builtins.Func("all(iterable, /)", func(in *Interp, a []Value) Value { return Bool(!in.anyIs(false, a[0])) })
	Builtins.Func("len(obj, /)", func(in *Interp, a []Value) Value { return Int(in.Len(a[0])) })
	Builtins.Func("hash(obj, /)", func(in *Interp, a []Value) Value { return Int64(in.Hash(a[0])) })
	Builtins.Func("sorted(iterable, /, *, key=None, reverse=False)", func(in *Interp, a []Value) Value {
		sorted := in.NewList(in.Collect(a[0])...)
		in.Sort(asList(sorted).Items, a[1], in.Truth(a[2]))
		return sorted
	})
}
