package pgzero

import (
	"math"

	"github.com/playfield/playfield/internal/script/interp"
)

// vectorSteps is the cost of a method of a vector, some of which take a sine or a root.
const vectorSteps = 6

func toDegrees(radians float64) float64 { return radians * 180 / math.Pi }
func toRadians(degrees float64) float64 { return degrees * math.Pi / 180 }

func defineVectorMeasures(t *interp.Type) {
	measure := func(signature string, of func(v, other vector) float64) {
		t.Method(signature, func(in *machine, a []value) value {
			in.Step(vectorSteps)
			return interp.Float(of(*vectorOf(a[0]), toVector(in, a[len(a)-1])))
		})
	}
	for _, name := range []string{"length", "magnitude"} {
		measure(name+"()", func(v, _ vector) float64 { return v.length() })
		measure(name+"_squared()", vector.dot)
	}
	measure("dot(other)", vector.dot)
	measure("cross(other)", vector.cross)
	measure("distance_to(other)", func(v, w vector) float64 { return v.minus(w).length() })
	measure("distance_squared_to(other)", func(v, w vector) float64 { return v.minus(w).dot(v.minus(w)) })
	measure("angle_to(other)", func(v, w vector) float64 { return toDegrees(w.direction() - v.direction()) })
	t.Method("is_normalized()", func(_ *machine, a []value) value {
		v := *vectorOf(a[0])
		return interp.Bool(math.Abs(v.dot(v)-1) < epsilon)
	})
	t.Method("as_polar()", func(in *machine, a []value) value {
		v := *vectorOf(a[0])
		return in.NewTuple(interp.Float(v.length()), interp.Float(toDegrees(v.direction())))
	})
}

// nonZeroLength returns the length of a vector whose direction is needed.
func nonZeroLength(in *machine, v vector, least float64) float64 {
	length := v.length()
	if length <= least {
		in.Teach(interp.ValueError, "This vector has a length of zero, so it has no direction.", "Test it first: if v.length() > 0:")
	}
	return length
}

func defineVectorChanges(t *interp.Type) {
	type change func(in *machine, v vector, a []value) vector
	copying := func(signature string, f change) {
		t.Method(signature, func(in *machine, a []value) value {
			in.Step(vectorSteps)
			return f(in, *vectorOf(a[0]), a[1:]).value(in)
		})
	}
	inPlace := func(signature string, f change) {
		t.Method(signature, func(in *machine, a []value) value {
			in.Step(vectorSteps)
			*vectorOf(a[0]) = f(in, *vectorOf(a[0]), a[1:])
			return interp.None
		})
	}
	both := func(name, params string, f change) {
		copying(name+params, f)
		inPlace(name+"_ip"+params, f)
	}
	copying("copy()", func(_ *machine, v vector, _ []value) vector { return v })
	copying("__round__(ndigits=0)", func(in *machine, v vector, a []value) vector {
		round := func(f float64) float64 {
			return in.ToFloat(in.Call(in.GetAttr(interp.Float(f), "__round__"), a[0].Or(interp.Int(0))))
		}
		return vector{round(v.x), round(v.y)}
	})
	both("normalize", "()", func(in *machine, v vector, _ []value) vector { return v.over(nonZeroLength(in, v, 0)) })
	inPlace("scale_to_length(length)", func(in *machine, v vector, a []value) vector {
		return v.times(in.ToFloat(a[0]) / nonZeroLength(in, v, epsilon))
	})
	both("rotate", "(angle)", func(in *machine, v vector, a []value) vector { return v.rotated(toRadians(in.ToFloat(a[0]))) })
	both("rotate_rad", "(angle)", func(in *machine, v vector, a []value) vector { return v.rotated(in.ToFloat(a[0])) })
	both("reflect", "(normal)", func(in *machine, v vector, a []value) vector {
		normal := toVector(in, a[0])
		normal = normal.over(nonZeroLength(in, normal, epsilon))
		return v.minus(normal.times(2).times(v.dot(normal)))
	})
	both("move_towards", "(target, distance)", func(in *machine, v vector, a []value) vector {
		target, distance := toVector(in, a[0]), in.ToFloat(a[1])
		way := target.minus(v)
		if way.length() <= max(distance, 0) {
			return target
		}
		return v.plus(way.times(distance / way.length()))
	})
	both("clamp_magnitude", "(first, second=None, /)", func(in *machine, v vector, a []value) vector {
		least, most := 0.0, in.ToFloat(a[1].Or(a[0]))
		if a[1].IsSet() {
			least = in.ToFloat(a[0])
		}
		if least < 0 || most < least {
			in.Raise(interp.ValueError, "the limits of clamp_magnitude must be in order, and not negative")
		}
		length := nonZeroLength(in, v, 0)
		return v.times(min(max(length, least), most) / length)
	})
	copying("lerp(other, part)", func(in *machine, v vector, a []value) vector {
		part := in.ToFloat(a[1])
		if part < 0 || part > 1 {
			in.Raise(interp.ValueError, "Argument 2 must be in range [0, 1]")
		}
		return v.times(1 - part).plus(toVector(in, a[0]).times(part))
	})
	copying("project(other)", func(in *machine, v vector, a []value) vector {
		onto := toVector(in, a[0])
		nonZeroLength(in, onto, epsilon)
		return onto.times(v.dot(onto) / onto.dot(onto))
	})
	inPlace("from_polar(polar)", func(in *machine, _ vector, a []value) vector {
		polar := toVector(in, a[0])
		sin, cos := sinCos(polar.y)
		return vector{cos, sin}.times(polar.x)
	})
}
