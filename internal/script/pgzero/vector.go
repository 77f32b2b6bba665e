package pgzero

import (
	"math"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/portable"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

var vectorType = interp.NewType("pygame.math.Vector2", nil)

// epsilon is how far apart the parts of equal vectors may be.
const epsilon = 1e-6

// vector is a Vector2.
type vector struct{ x, y float64 }

// Type implements interp.Object.
func (*vector) Type() *interp.Type { return vectorType }

// State implements interp.Object.
func (v *vector) State(c *interp.Codec) {
	c.Float(&v.x)
	c.Float(&v.y)
}

func (v vector) plus(w vector) vector   { return vector{v.x + w.x, v.y + w.y} }
func (v vector) minus(w vector) vector  { return vector{v.x - w.x, v.y - w.y} }
func (v vector) times(k float64) vector { return vector{float64(v.x * k), float64(v.y * k)} }
func (v vector) over(k float64) vector  { return vector{v.x / k, v.y / k} }
func (v vector) dot(w vector) float64   { return float64(v.x*w.x) + float64(v.y*w.y) }
func (v vector) cross(w vector) float64 { return float64(v.x*w.y) - float64(v.y*w.x) }
func (v vector) length() float64        { return math.Sqrt(v.dot(v)) }
func (v vector) direction() float64     { return portable.Atan2(v.y, v.x) }
func (v vector) items() []value         { return []value{interp.Float(v.x), interp.Float(v.y)} }
func (v vector) value(in *machine) value {
	in.Alloc(interp.ObjectSize)
	return interp.Of(&v)
}

// rotated is exact for quarter turns.
func (v vector) rotated(radians float64) vector {
	radians = math.Mod(radians, 2*math.Pi)
	if radians < 0 {
		radians += 2 * math.Pi
	}
	if math.Mod(radians+epsilon, math.Pi/2) < 2*epsilon {
		return [4]vector{v, {-v.y, v.x}, {-v.x, -v.y}, {v.y, -v.x}}[int((radians+epsilon)/(math.Pi/2))%4]
	}
	sin, cos := portable.Sin(radians), portable.Cos(radians)
	return vector{float64(cos*v.x) - float64(sin*v.y), float64(sin*v.x) + float64(cos*v.y)}
}

func vectorOf(v value) *vector { return v.Unwrap().Object().(*vector) }

func tryVector(in *machine, v value) (vector, bool) {
	if known, ok := v.Object().(*vector); ok {
		return *known, true
	}
	x, y, ok := tryPair(in, v)
	return vector{x.f, y.f}, ok
}

func toVector(in *machine, v value) vector {
	w, ok := tryVector(in, v)
	if !ok {
		toPair(in, v) // raises the error
	}
	return w
}

// vectorArguments reads nothing, one number for both parts, a pair or two numbers.
func vectorArguments(in *machine, x, y value) vector {
	if !y.IsSet() {
		n, isNumber := tryNumber(in, x.Or(interp.Int(0)))
		if !isNumber {
			return toVector(in, x)
		}
		return vector{n.f, n.f}
	}
	return vector{in.ToFloat(x.Or(interp.Int(0))), in.ToFloat(y)}
}

// operate gives v op other, for the operators whose result is a vector.
func (v vector) operate(in *machine, op syntax.Op, other value, reflected bool) (vector, bool) {
	if op == syntax.Add || op == syntax.Sub {
		w, ok := tryVector(in, other)
		switch {
		case op == syntax.Add:
			return v.plus(w), ok
		case reflected:
			return w.minus(v), ok
		}
		return v.minus(w), ok
	}
	k, ok := tryNumber(in, other)
	switch {
	case ok && op == syntax.Mult:
		return v.times(k.f), true
	case !ok || reflected || op != syntax.Div && op != syntax.FloorDiv:
		return v, false
	case k.f == 0:
		in.Raise(interp.ZeroDivisionError, "division by zero")
	case op == syntax.Div:
		return v.times(1 / k.f), true
	}
	return vector{math.Floor(v.x / k.f), math.Floor(v.y / k.f)}, true
}

func vectorSlots() interp.Slots {
	parts := func(in *machine, v value) string {
		return in.Format(interp.Float(vectorOf(v).x), "g") + ", " + in.Format(interp.Float(vectorOf(v).y), "g")
	}
	return interp.Slots{
		Repr:  func(in *machine, v value) string { return "<Vector2(" + parts(in, v) + ")>" },
		Str:   func(in *machine, v value) string { return "[" + parts(in, v) + "]" },
		Truth: func(_ *machine, v value) bool { return *vectorOf(v) != vector{} },
		Hash:  interp.Unhashable,
		Compare: func(in *machine, op syntax.Op, x, y value) value {
			w, ok := tryVector(in, y)
			if !ok || op != syntax.Eq && op != syntax.NotEq {
				return interp.NotImplemented
			}
			d := vectorOf(x).minus(w)
			return interp.Bool((math.Abs(d.x) < epsilon && math.Abs(d.y) < epsilon) == (op == syntax.Eq))
		},
		Binary: func(in *machine, op syntax.Op, x, y value, reflected bool) value {
			if result, ok := vectorOf(x).operate(in, op, y, reflected); ok {
				return result.value(in)
			} else if w, ok := tryVector(in, y); ok && op == syntax.Mult {
				return interp.Float(vectorOf(x).dot(w))
			}
			return interp.NotImplemented
		},
		InPlace: func(in *machine, op syntax.Op, x, y value) value {
			result, ok := vectorOf(x).operate(in, op, y, false)
			if !ok {
				return interp.NotImplemented
			}
			*vectorOf(x) = result
			return x
		},
		Unary: func(in *machine, op syntax.Op, v value) value {
			switch op {
			case syntax.USub:
				return vectorOf(v).times(-1).value(in)
			case syntax.UAdd:
				return vectorOf(v).value(in)
			default:
				return interp.NotImplemented
			}
		},
		Operators: "+ - * / // += -= *= /= //= u- u+",
		Len:       func(*machine, value) int { return 2 },
		Iter:      func(in *machine, v value) value { return in.Iter(in.NewTuple(vectorOf(v).items()...)) },
		GetItem: func(in *machine, v, key value) value {
			switch key {
			case interp.Int(0):
				return interp.Float(vectorOf(v).x)
			case interp.Int(1):
				return interp.Float(vectorOf(v).y)
			}
			return in.GetItem(in.NewList(vectorOf(v).items()...), key)
		},
		SetItem: func(in *machine, v, key, item value) {
			items := in.NewList(vectorOf(v).items()...)
			in.SetItem(items, key, item)
			*vectorOf(v) = toVector(in, items)
		},
	}
}

func init() {
	interp.Register[vector]("pygame.Vector2")
	t := vectorType
	t.Subclassable = true
	t.Unsupported = "elementwise slerp epsilon xx yy"
	t.Define(vectorSlots())
	t.Constructor("Vector2(x=0, y=0)", func(in *machine, a []value) value { return vectorArguments(in, a[0], a[1]).value(in) })
	for _, name := range []string{"__init__", "update"} {
		t.Method(name+"(x=0, y=0)", func(in *machine, a []value) value {
			*vectorOf(a[0]) = vectorArguments(in, a[1], a[2])
			return interp.None
		})
	}
	t.Property("x", func(_ *machine, v value) value { return interp.Float(vectorOf(v).x) }, func(in *machine, v, to value) { vectorOf(v).x = in.ToFloat(to) })
	t.Property("y", func(_ *machine, v value) value { return interp.Float(vectorOf(v).y) }, func(in *machine, v, to value) { vectorOf(v).y = in.ToFloat(to) })
	t.Property("xy", func(in *machine, v value) value { return vectorOf(v).value(in) }, func(in *machine, v, to value) { *vectorOf(v) = toVector(in, to) })
	t.Property("yx", func(in *machine, v value) value { return vector{vectorOf(v).y, vectorOf(v).x}.value(in) }, nil)
	defineVectorMeasures(t)
	defineVectorChanges(t)
	module("pygame").Set("Vector2", interp.Of(t))
	module("pygame.math").Set("Vector2", interp.Of(t))
}
