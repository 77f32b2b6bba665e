package star

import (
	"cmp"
	"math"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// MaxCompareDepth is how many levels of nested values a comparison may look at.
const MaxCompareDepth = 10

// Equaler is a host's container that is compared by its contents, and so counts towards MaxCompareDepth.
type Equaler interface {
	EqualDepth(in *interp.Interp, other interp.Value, depth int) bool
}

// EqualDepth reports whether x == y. It raises an error if it must look at more levels than depth.
func EqualDepth(in *interp.Interp, x, y interp.Value, depth int) bool {
	return compare(in, syntax.Eq, x, y, depth)
}

// compareContainers is the Compare slot of lists, tuples and dicts.
func compareContainers(in *interp.Interp, op syntax.Op, x, y interp.Value) interp.Value {
	if x.Type() != y.Type() || x.Type() == interp.DictType && !isEquality(op) {
		return interp.NotImplemented
	}
	return interp.Bool(compare(in, op, x, y, MaxCompareDepth))
}

func isEquality(op syntax.Op) bool { return op == syntax.Eq || op == syntax.NotEq }

func compare(in *interp.Interp, op syntax.Op, x, y interp.Value, depth int) bool {
	in.Step(1)
	if depth < 1 {
		in.Raise(interp.RuntimeError, "comparison exceeded maximum recursion depth")
	}
	if x.IsInt() && y.IsInt() {
		return interp.Holds(op, cmp.Compare(x.Int64(), y.Int64()))
	}
	switch a := x.Object().(type) {
	case *interp.List:
		if b, ok := y.Object().(*interp.List); ok {
			return compareItems(in, op, a.Items, b.Items, depth)
		}
	case *interp.Tuple:
		if b, ok := y.Object().(*interp.Tuple); ok {
			return compareItems(in, op, a.Items, b.Items, depth)
		}
	case *interp.Dict:
		if b, ok := y.Object().(*interp.Dict); ok && isEquality(op) {
			return equalDicts(in, a, b, depth) == (op == syntax.Eq)
		}
	case Equaler:
		if isEquality(op) {
			return a.EqualDepth(in, y, depth) == (op == syntax.Eq)
		}
	}
	if op == syntax.Eq {
		return in.Equal(x, y)
	}
	return in.Truth(in.Compare(op, x, y))
}

func compareItems(in *interp.Interp, op syntax.Op, x, y []interp.Value, depth int) bool {
	if len(x) != len(y) && isEquality(op) {
		return op == syntax.NotEq
	}
	for i := range min(len(x), len(y)) {
		if compare(in, syntax.Eq, x[i], y[i], depth-1) {
			continue
		}
		if isEquality(op) {
			return op == syntax.NotEq
		}
		return compare(in, op, x[i], y[i], depth-1)
	}
	return interp.Holds(op, len(x)-len(y))
}

func equalDicts(in *interp.Interp, x, y *interp.Dict, depth int) bool {
	if x.Len() != y.Len() {
		return false
	}
	for key, value := range x.All() {
		other := y.Get(in, key)
		if !other.IsSet() || !compare(in, syntax.Eq, value, other, depth-1) {
			return false
		}
	}
	return true
}

// compareNumbers is the Compare slot of ints and floats. NaN equals itself, and is above every other number.
func compareNumbers(in *interp.Interp, op syntax.Op, x, y interp.Value) interp.Value {
	if !isNumber(y) {
		return interp.NotImplemented
	}
	in.Step(1)
	if order := nanRank(x) - nanRank(y); order != 0 || nanRank(x) == 1 {
		return interp.Bool(interp.Holds(op, order))
	}
	if !x.IsFloat() && y.IsFloat() {
		return interp.NotImplemented // the float's slot is asked next
	}
	return x.Type().Compare(in, op, x, y)
}

func nanRank(v interp.Value) int {
	if v.IsFloat() && math.IsNaN(v.Float64()) {
		return 1
	}
	return 0
}

func compareBools(_ *interp.Interp, op syntax.Op, x, y interp.Value) interp.Value {
	if !y.IsBool() {
		return interp.NotImplemented
	}
	return interp.Bool(interp.Holds(op, int(x.Int64()-y.Int64())))
}
