package pgzero

import "github.com/playfield/playfield/internal/script/interp"

// defineChange defines a method that returns a changed copy, and one ending in _ip that changes the rect in place.
func defineChange(t *interp.Type, name, params string, change func(in *machine, r *rect, args []value)) {
	t.Method(name+params, func(in *machine, a []value) value {
		r := *rectOf(a[0])
		change(in, &r, a[1:])
		return rectValue(in, r)
	})
	t.Method(name+"_ip"+params, func(in *machine, a []value) value {
		change(in, rectOf(a[0]), a[1:])
		return interp.None
	})
}

func defineChanges(t *interp.Type) {
	byPair := func(name string, change func(*rect, [2]number)) {
		defineChange(t, name, "(x, y=None)", func(in *machine, r *rect, a []value) {
			x, y := pairArguments(in, a[0], a[1])
			change(r, [2]number{x, y})
		})
	}
	byRect := func(name string, change func(r, other *rect)) {
		defineChange(t, name, "(*other)", func(in *machine, r *rect, a []value) {
			other := r.other(in, a...)
			change(r, &other)
		})
	}
	byPair("move", (*rect).move)
	byPair("inflate", (*rect).inflate)
	byRect("clamp", (*rect).clamp)
	byRect("clip", (*rect).clip)
	byRect("union", (*rect).union)
	byRect("fit", (*rect).fit)
	defineChange(t, "scale_by", "(x, y=None)", func(in *machine, r *rect, a []value) {
		x, y, isPair := tryPair(in, a[0])
		if !isPair {
			x, y = pairArguments(in, a[0], a[1].Or(a[0]))
		}
		r.scale([2]number{x, y})
	})
	defineChange(t, "unionall", "(others)", func(in *machine, r *rect, a []value) {
		for item := range in.Each(a[0]) {
			other := r.other(in, item)
			r.union(&other)
		}
	})
	t.Method("copy()", func(in *machine, a []value) value { return rectValue(in, *rectOf(a[0])) })
	t.Method("normalize()", func(_ *machine, a []value) value {
		rectOf(a[0]).normalize()
		return interp.None
	})
}

func (r *rect) collides(in *machine, args ...value) bool {
	const steps = 2
	in.Step(steps)
	other := r.other(in, args...)
	return r.overlaps(&other)
}

func defineCollisions(t *interp.Type) {
	t.Method("collidepoint(x, y=None)", func(in *machine, a []value) value {
		r := rectOf(a[0])
		x, y := pairArguments(in, a[1], a[2])
		return interp.Bool(r.hasPoint(r.convert(x), r.convert(y)))
	})
	t.Method("colliderect(*other)", func(in *machine, a []value) value { return interp.Bool(rectOf(a[0]).collides(in, a[1:]...)) })
	t.Method("contains(*other)", func(in *machine, a []value) value {
		r := rectOf(a[0])
		other := r.other(in, a[1:]...)
		return interp.Bool(r.contains(&other))
	})
	t.Method("collidelist(others)", func(in *machine, a []value) value {
		r, i := rectOf(a[0]), 0
		for item := range in.Each(rectList(in, a[1])) {
			if r.collides(in, item) {
				return interp.Int(i)
			}
			i++
		}
		return interp.Int(-1)
	})
	t.Method("collidelistall(others)", func(in *machine, a []value) value {
		r, i := rectOf(a[0]), 0
		var found []value
		for item := range in.Each(rectList(in, a[1])) {
			if r.collides(in, item) {
				in.Alloc(interp.ValueSize)
				found = append(found, interp.Int(i))
			}
			i++
		}
		return in.NewList(found...)
	})
	t.Method("collidedict(rect_dict, use_values=None)", func(in *machine, a []value) value {
		if found := collidingItems(in, a); len(found) > 0 {
			return found[0]
		}
		return interp.None
	})
	t.Method("collidedictall(rect_dict, use_values=None)", func(in *machine, a []value) value { return in.NewList(collidingItems(in, a)...) })
	t.Method("clipline(*line)", func(in *machine, a []value) value {
		line := (&rect{pixels: true}).other(in, a[1:]...) // two points are written like a position and a size
		ends, ok := rectOf(a[0]).clipLine(line.at, line.size)
		if !ok {
			return in.NewTuple()
		}
		return in.NewTuple(newPair(in, ends[0][0], ends[0][1]), newPair(in, ends[1][0], ends[1][1]))
	})
}

func rectList(in *machine, v value) value {
	if isRect(v) {
		in.Teach(interp.TypeError, "A list of rectangles is needed here, but this is a single "+in.TypeName(v)+".", "To test just one, use colliderect.")
	}
	return v
}

// collidingItems tests a dict's keys for a Rect, and its values for the others, unless it is told which.
func collidingItems(in *machine, a []value) (found []value) {
	r, dict := rectOf(a[0]), a[1]
	byValue := in.Truth(a[2].Or(interp.Bool(!r.pixels)))
	for key := range in.Each(dict) {
		item, tested := in.GetItem(dict, key), key
		if byValue {
			tested = item
		}
		if r.collides(in, tested) {
			found = append(found, in.NewTuple(key, item))
		}
	}
	return found
}
