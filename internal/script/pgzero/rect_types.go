package pgzero

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

var (
	// boxType holds what Rect, ZRect and Actor share. As in Pygame Zero, a method of one can be applied to another.
	boxType   = interp.NewType("pgzero.rect.Box", nil)
	rectType  = interp.NewType("pygame.Rect", boxType)
	zRectType = interp.NewType("pgzero.rect.ZRect", boxType)
)

// rectOf returns the geometry of a Rect, a ZRect or an Actor, or nil for any other value.
func rectOf(v value) *rect {
	o := v.Object()
	if instance, ok := o.(*interp.Instance); ok {
		o = instance.Base.Object()
	}
	switch o := o.(type) {
	case *actor:
		return o.rect
	case *rect:
		return o
	}
	return nil
}

func isRect(v value) bool { return rectOf(v) != nil }

// tryRect reads a rect from arguments: four numbers, two pairs, or one value that holds either or is a rect.
func tryRect(in *machine, args []value) (r rect, ok bool) {
	switch len(args) {
	case 1:
		return tryOneRect(in, args[0])
	case 2:
		size := args[1]
		r.at[0], r.at[1], ok = tryPair(in, args[0])
		if ok {
			r.size[0], r.size[1], ok = tryPair(in, size)
		}
	case 4:
		var n [4]number
		for i, arg := range [4]value(args) {
			n[i], ok = tryNumber(in, arg)
			if !ok {
				return r, false
			}
		}
		r.at, r.size = [2]number(n[:2]), [2]number(n[2:])
	}
	return r, ok
}

// tryOneRect also accepts any object with an attribute rect, as pygame does.
func tryOneRect(in *machine, v value) (r rect, ok bool) {
	if known := rectOf(v); known != nil {
		return *known, true
	}
	in.Enter()
	if items := shortSequence(in, v); items != nil {
		r, ok = tryRect(in, items)
	} else if inner := in.FindAttr(v, "rect"); inner.IsSet() {
		if in.Callable(inner) {
			inner = in.Call(inner)
		}
		r, ok = tryOneRect(in, inner)
	}
	in.Leave()
	return r, ok
}

// other reads a rect from arguments, with numbers of the kind that r holds.
func (r *rect) other(in *machine, args ...value) rect {
	o, ok := tryRect(in, args)
	if !ok {
		r.failOther(in, slices.Clone(args))
	}
	if r.pixels && !o.pixels {
		o.at, o.size = [2]number{r.convert(o.at[0]), r.convert(o.at[1])}, [2]number{r.convert(o.size[0]), r.convert(o.size[1])}
	}
	o.pixels = r.pixels
	return o
}

func (r *rect) failOther(in *machine, args []value) {
	given, remedy := in.NewTuple(args...), "Give an Actor, a Rect, or four numbers: Rect(left, top, width, height)."
	if len(args) == 1 {
		given = args[0]
	}
	if _, _, isPoint := tryPair(in, given); isPoint {
		remedy += " To test a position, use collidepoint."
	} else if _, isList := given.Object().(*interp.List); isList {
		remedy += " To test a list of them, use collidelist."
	}
	in.Teach(interp.TypeError, "A rectangle is needed here, but this is "+describe(in, given)+".", remedy)
}

// box is a rect for drawing.
type box struct{ x, y, w, h float64 }

func (r *rect) box() box { return box{r.at[0].f, r.at[1].f, r.size[0].f, r.size[1].f} }

func tryBox(in *machine, v value) (box, bool) {
	r, ok := tryOneRect(in, v)
	return r.box(), ok
}

func toBox(in *machine, v value) box {
	r := new(rect).other(in, v)
	return r.box()
}

const rectSize = 2 * interp.ObjectSize

func newRect(in *machine, x, y, w, h int) value {
	return rectValue(in, rect{[2]number{whole(x), whole(y)}, [2]number{whole(w), whole(h)}, true})
}

// rectValue returns a new Rect or ZRect.
func rectValue(in *machine, r rect) value {
	in.Alloc(rectSize)
	if r.pixels {
		return interp.Of(&r)
	}
	return zRectAround(in, &r)
}

func zRectAround(in *machine, r *rect) value {
	instance := in.NewInstance(zRectType)
	instance.Base = interp.Of(r)
	return interp.Of(instance)
}

func emptyRect(in *machine, pixels bool) *rect {
	in.Alloc(rectSize)
	zero := [2]number{whole(0), whole(0)}
	return &rect{zero, zero, pixels}
}

func rectItems(r *rect) []value {
	n := r.items()
	return []value{n[0].value(), n[1].value(), n[2].value(), n[3].value()}
}

func iterateRect(in *machine, v value) value { return in.Iter(in.NewTuple(rectItems(rectOf(v))...)) }

// defineEdge gives a type an attribute for one number of its rect.
func defineEdge(t *interp.Type, name string, axis int, s side) {
	t.Property(name,
		func(_ *machine, v value) value { return rectOf(v).get(axis, s).value() },
		func(in *machine, v, to value) { rectOf(v).set(axis, s, toNumber(in, to)) })
}

// points are the attributes that hold two numbers.
var points = []struct {
	name string
	x, y side
}{
	{"topleft", start, start}, {"midtop", middle, start}, {"topright", end, start},
	{"midleft", start, middle}, {"center", middle, middle}, {"midright", end, middle},
	{"bottomleft", start, end}, {"midbottom", middle, end}, {"bottomright", end, end},
	{"size", extent, extent},
}

func defineGeometry(t *interp.Type) {
	for axis, names := range [2][4]string{{"left", "centerx", "right", "width"}, {"top", "centery", "bottom", "height"}} {
		for s, name := range names {
			defineEdge(t, name, axis, side(s))
		}
	}
	for _, p := range points {
		t.Property(p.name, func(in *machine, v value) value {
			r := rectOf(v)
			return newPair(in, r.get(0, p.x), r.get(1, p.y))
		}, func(in *machine, v, to value) {
			x, y := toPair(in, to)
			r := rectOf(v)
			r.set(0, p.x, x)
			r.set(1, p.y, y)
		})
	}
	defineChanges(t)
	defineCollisions(t)
}

func rectSlots(format string) interp.Slots {
	return interp.Slots{
		Repr: func(in *machine, v value) string {
			n := rectItems(rectOf(v))
			return fmt.Sprintf(format, in.Repr(n[0]), in.Repr(n[1]), in.Repr(n[2]), in.Repr(n[3]))
		},
		Truth: func(_ *machine, v value) bool { return !rectOf(v).isEmpty() },
		Hash:  interp.Unhashable,
		Compare: func(in *machine, op syntax.Op, x, y value) value {
			if _, ok := tryOneRect(in, y); !ok {
				return interp.NotImplemented
			}
			other := rectOf(x).other(in, y)
			return in.Compare(op, in.NewTuple(rectItems(rectOf(x))...), in.NewTuple(rectItems(&other)...))
		},
		Len:     func(*machine, value) int { return 4 },
		Iter:    iterateRect,
		GetItem: func(in *machine, v, key value) value { return in.GetItem(in.NewList(rectItems(rectOf(v))...), key) },
		SetItem: func(in *machine, v, key, item value) {
			r := rectOf(v)
			items := in.NewList(rectItems(r)...)
			in.SetItem(items, key, item)
			*r = r.other(in, items)
		},
		Contains: func(in *machine, v, item value) bool {
			r := rectOf(v)
			if x, y, isPoint := tryPair(in, item); isPoint {
				return r.hasPoint(x, y)
			} else if item.IsInt() {
				return slices.Contains(rectItems(r), item)
			}
			other := r.other(in, item)
			return r.contains(&other)
		},
	}
}

func updateRect(in *machine, args []value) value {
	r := rectOf(args[0])
	*r = r.other(in, args[1:]...)
	return interp.None
}

func init() {
	interp.Register[rect]("pygame.Rect")
	boxType.HasFields = true
	boxType.NewBase = func(in *machine) interp.Object { return emptyRect(in, false) }
	boxType.Method("__init__(*numbers)", updateRect)
	defineGeometry(boxType)
	rectType.Define(rectSlots("<rect(%s, %s, %s, %s)>"))
	rectType.Constructor("Rect(*numbers)", func(in *machine, a []value) value {
		r := emptyRect(in, true)
		if len(a) > 0 {
			*r = r.other(in, a...)
		}
		return interp.Of(r)
	})
	rectType.Unsupported = "collideobjects collideobjectsall"
	zRectType.HasFields = true
	zRectType.Define(rectSlots("<ZRect (x: %s, y: %s, w: %s, h: %s)>"))
	for _, t := range []*interp.Type{rectType, zRectType} {
		t.Subclassable = true
		defineEdge(t, "x", 0, start)
		defineEdge(t, "y", 1, start)
		defineEdge(t, "w", 0, extent)
		defineEdge(t, "h", 1, extent)
		t.Method("update(*numbers)", updateRect)
		predeclare(t.Name, interp.Of(t))
		module("pgzero.rect").Set(t.Name, interp.Of(t))
	}
	module("pygame").Set("Rect", interp.Of(rectType))
	module("pygame.rect").Set("Rect", interp.Of(rectType))
	module("pygame.locals").Set("Rect", interp.Of(rectType))
}
