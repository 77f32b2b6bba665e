package stdlib

import (
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func (d *deque) initialise(in *interp.Interp, iterable, limit interp.Value) {
	d.clear()
	d.limit = -1
	if limit.Given() {
		if !limit.Type().IsSubtype(interp.IntType) {
			in.Raise(interp.TypeError, "an integer is required")
		}
		if isNegative(in, limit) {
			in.Raise(interp.ValueError, "maxlen must be non-negative")
		}
		d.limit = in.ToInt(limit)
	}
	if iterable.IsSet() {
		d.extend(in, iterable, false)
	}
}

func (d *deque) index(in *interp.Interp, key interp.Value) int {
	n := in.TryIndex(key)
	if !n.IsSet() {
		in.Raise(interp.TypeError, "sequence index must be integer, not '%s'", in.TypeName(key))
	}
	i := in.ToInt(n)
	if i < 0 {
		i += d.count
	}
	if i < 0 || i >= d.count {
		in.Raise(interp.IndexError, "deque index out of range")
	}
	return i
}

// clamp treats an index as a slice does.
func (d *deque) clamp(i int) int {
	if i < 0 {
		i += d.count
	}
	return min(max(i, 0), d.count)
}

// copyDeque keeps the class of v.
func copyDeque(in *interp.Interp, v interp.Value) interp.Value {
	d := dequeOf(v)
	if d.limit < 0 {
		return in.Call(interp.Of(v.Type()), v)
	}
	return in.Call(interp.Of(v.Type()), v, interp.Int(d.limit))
}

func dequeInPlace(in *interp.Interp, op syntax.Op, x, y interp.Value) interp.Value {
	switch d := dequeOf(x); op {
	case syntax.Add:
		d.extend(in, y, false)
	case syntax.Mult:
		repeated := in.Binary(op, d.list(in), y)
		d.clear()
		d.extend(in, repeated, false)
	default:
		return interp.NotImplemented
	}
	return x
}

var dequeSlots = interp.Slots{
	Cycle: "[...]",
	Repr: func(in *interp.Interp, v interp.Value) string {
		d := dequeOf(v)
		text := "deque(" + in.Repr(d.list(in))
		if d.limit >= 0 {
			text += ", maxlen=" + strconv.Itoa(d.limit)
		}
		return text + ")"
	},
	Hash: interp.Unhashable,
	Len:  func(_ *interp.Interp, v interp.Value) int { return dequeOf(v).count },
	Iter: func(in *interp.Interp, v interp.Value) interp.Value { return dequeOf(v).iterator(in, 0, 1) },
	GetItem: func(in *interp.Interp, v, key interp.Value) interp.Value {
		return *dequeOf(v).at(dequeOf(v).index(in, key))
	},
	SetItem: func(in *interp.Interp, v, key, item interp.Value) { *dequeOf(v).at(dequeOf(v).index(in, key)) = item },
	DelItem: func(in *interp.Interp, v, key interp.Value) { dequeOf(v).delete(in, dequeOf(v).index(in, key)) },
	Contains: func(in *interp.Interp, v, item interp.Value) bool {
		return dequeOf(v).find(in, item, 0, dequeOf(v).count) >= 0
	},
	Compare: func(in *interp.Interp, op syntax.Op, x, y interp.Value) interp.Value {
		other, ok := y.Object().(*deque)
		if !ok {
			return interp.NotImplemented
		}
		return in.Compare(op, dequeOf(x).list(in), other.list(in))
	},
	Operators: "+ * += *=",
	InPlace:   dequeInPlace,
	Binary: func(in *interp.Interp, op syntax.Op, x, y interp.Value, reflected bool) interp.Value {
		if op == syntax.Add && !reflected && y.Type() != dequeType {
			in.Raise(interp.TypeError, `can only concatenate deque (not "%s") to deque`, in.TypeName(y))
		}
		if op == syntax.Add && !reflected || op == syntax.Mult {
			return dequeInPlace(in, op, copyDeque(in, x), y)
		}
		return interp.NotImplemented
	},
}

func init() {
	t := dequeType
	t.Subclassable = true
	t.InstanceMethod("__repr__()", func(in *interp.Interp, a []interp.Value) interp.Value {
		text := in.Repr(a[0].Unwrap())
		if rest, ok := strings.CutPrefix(text, "deque"); ok {
			text = a[0].Type().Name + rest
		}
		return in.NewStr(text)
	})
	t.Define(dequeSlots)
	t.Constructor("deque(iterable=(), maxlen=None)", func(in *interp.Interp, a []interp.Value) interp.Value {
		d := newDeque(in, -1)
		d.initialise(in, a[0], a[1])
		return interp.Of(d)
	})
	t.Property("maxlen", func(_ *interp.Interp, v interp.Value) interp.Value {
		if d := dequeOf(v); d.limit >= 0 {
			return interp.Int(d.limit)
		}
		return interp.None
	}, nil)
	procedure := func(signature string, run func(d *deque, in *interp.Interp, a []interp.Value)) {
		t.Method(signature, func(in *interp.Interp, a []interp.Value) interp.Value {
			run(dequeOf(a[0]), in, a[1:])
			return interp.None
		})
	}
	procedure("__init__(iterable=(), maxlen=None)", func(d *deque, in *interp.Interp, a []interp.Value) { d.initialise(in, a[0], a[1]) })
	procedure("append(item, /)", func(d *deque, in *interp.Interp, a []interp.Value) { d.push(in, a[0], false) })
	procedure("appendleft(item, /)", func(d *deque, in *interp.Interp, a []interp.Value) { d.push(in, a[0], true) })
	procedure("extend(iterable, /)", func(d *deque, in *interp.Interp, a []interp.Value) { d.extend(in, a[0], false) })
	procedure("extendleft(iterable, /)", func(d *deque, in *interp.Interp, a []interp.Value) { d.extend(in, a[0], true) })
	procedure("clear()", func(d *deque, _ *interp.Interp, _ []interp.Value) { d.clear() })
	procedure("insert(index, item, /)", (*deque).insert)
	procedure("remove(value, /)", func(d *deque, in *interp.Interp, a []interp.Value) { d.delete(in, d.mustFind(in, a[0], 0, d.count)) })
	procedure("reverse()", (*deque).reverse)
	procedure("rotate(n=1, /)", (*deque).rotate)
	t.Method("pop()", func(in *interp.Interp, a []interp.Value) interp.Value { return dequeOf(a[0]).pop(in, false) })
	t.Method("popleft()", func(in *interp.Interp, a []interp.Value) interp.Value { return dequeOf(a[0]).pop(in, true) })
	t.InstanceMethod("copy()", func(in *interp.Interp, a []interp.Value) interp.Value { return copyDeque(in, a[0]) })
	t.Method("count(value, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		return in.CallMethod(dequeOf(a[0]).list(in), "count", a[1])
	})
	t.Method("index(value, start=0, stop=None, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		d := dequeOf(a[0])
		from, to := in.ToInt(a[2].Or(interp.Int(0))), in.ToInt(a[3].Or(interp.Int(d.count)))
		return interp.Int(d.mustFind(in, a[1], d.clamp(from), d.clamp(to)))
	})
	t.Method("__reversed__()", func(in *interp.Interp, a []interp.Value) interp.Value {
		return dequeOf(a[0]).iterator(in, dequeOf(a[0]).count-1, -1)
	})
}

func (d *deque) mustFind(in *interp.Interp, item interp.Value, from, to int) int {
	i := d.find(in, item, from, to)
	if i < 0 {
		in.Raise(interp.ValueError, "%s is not in deque", in.Repr(item))
	}
	return i
}

func (d *deque) insert(in *interp.Interp, a []interp.Value) {
	i := d.clamp(in.ToInt(a[0]))
	if d.count == d.limit {
		in.Raise(interp.IndexError, "deque already at its maximum size")
	}
	if i < d.count/2 {
		d.push(in, a[1], true)
		d.move(in, 0, i)
		return
	}
	d.push(in, a[1], false)
	d.move(in, d.count-1, i)
}

func (d *deque) reverse(in *interp.Interp, _ []interp.Value) {
	in.Step(d.count / 2)
	for i, j := 0, d.count-1; i < j; i, j = i+1, j-1 {
		*d.at(i), *d.at(j) = *d.at(j), *d.at(i)
	}
	d.changes++
}

func (d *deque) rotate(in *interp.Interp, a []interp.Value) {
	n := in.ToInt(a[0].Or(interp.Int(1)))
	if d.count < 2 {
		return
	}
	n %= d.count
	for range max(n, -n) {
		d.push(in, d.pop(in, n < 0), n > 0)
	}
}
