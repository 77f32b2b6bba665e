package pgzero

import (
	"math"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/portable"
)

const actorSize = 3 * interp.ObjectSize

var centred = &interp.Tuple{Items: []value{interp.Literal("center"), interp.Literal("center")}}

func init() {
	interp.Register[actor]("pgzero.Actor")
	interp.Static("pgzero.actor.ANCHOR_CENTER", centred)
	t := actorType
	t.Subclassable, t.HasFields = true, true
	t.NewBase = func(in *machine) interp.Object {
		in.Alloc(actorSize)
		return &actor{rect: emptyRect(in, false), name: interp.None, surface: interp.None, anchor: interp.Of(centred), opacity: 1}
	}
	t.Define(interp.Slots{
		Repr: func(in *machine, v value) string {
			return "<" + in.TypeName(v) + " " + in.Repr(actorOf(v).name) + " pos=" + in.Repr(in.GetAttr(v, "pos")) + ">"
		},
		Iter: iterateRect,
	})
	defineActorAttributes(t)
	defineActorInternals(t)
	t.Method("__init__(image, pos=None, anchor=None, **place)", initActor)
	t.Method("draw()", drawActor)
	t.Method("distance_to(target)", func(in *machine, a []value) value {
		dx, dy := towards(in, a[0], a[1])
		return interp.Float(vector{dx, dy}.length())
	})
	t.Method("angle_to(target)", func(in *machine, a []value) value {
		dx, dy := towards(in, a[0], a[1])
		return interp.Float(portable.Atan2(0-dy, dx) * (180 / math.Pi)) // 0-dy, since -dy would make left -180
	})
	t.Method("rect()", func(in *machine, a []value) value { return rectValue(in, *rectOf(a[0])) })
	t.Method("unload_image()", doNothing) // images take no memory of the script's
	predeclare("Actor", interp.Of(t))
	module("pgzero.actor").Set("Actor", interp.Of(t))
}

func defineActorAttributes(t *interp.Type) {
	for axis, name := range []string{"x", "y"} {
		t.Property(name,
			func(_ *machine, v value) value { return interp.Float(actorOf(v).coordinate(axis)) },
			func(in *machine, v, to value) { actorOf(v).setCoordinate(axis, toNumber(in, to).f) })
	}
	t.Property("pos", func(in *machine, v value) value {
		a := actorOf(v)
		return in.NewTuple(interp.Float(a.coordinate(0)), interp.Float(a.coordinate(1)))
	}, func(in *machine, v, to value) {
		x, y := toPoint(in, to)
		a := actorOf(v)
		a.setCoordinate(0, x)
		a.setCoordinate(1, y)
	})
	t.Property("image", func(_ *machine, v value) value { return actorOf(v).name }, setImage)
	t.Property("angle", func(_ *machine, v value) value { return actorOf(v).angle.value() }, setAngle)
	t.Property("anchor", func(_ *machine, v value) value { return actorOf(v).anchor }, func(in *machine, v, to value) {
		a := actorOf(v)
		a.anchor = to
		a.placeAnchor(in)
	})
	t.Property("opacity",
		func(_ *machine, v value) value { return interp.Float(actorOf(v).opacity) },
		func(in *machine, v, to value) {
			actorOf(v).opacity = lesser(decimal(1), greater(decimal(0), toNumber(in, to))).f
		})
}

// defineActorInternals defines the undocumented names that games use to scale and flip an actor.
func defineActorInternals(t *interp.Type) {
	field := func(name string, of func(a *actor) *value) {
		t.Property(name, func(_ *machine, v value) value { return *of(actorOf(v)) }, func(_ *machine, v, to value) { *of(actorOf(v)) = to })
	}
	pair := func(name string, of func(a *actor) *[2]float64) {
		t.Property(name, func(in *machine, v value) value {
			p := of(actorOf(v))
			return in.NewTuple(interp.Float(p[0]), interp.Float(p[1]))
		}, func(in *machine, v, to value) {
			p := of(actorOf(v))
			p[0], p[1] = toPoint(in, to)
		})
	}
	field("_image_name", func(a *actor) *value { return &a.name })
	field("_orig_surf", func(a *actor) *value { return &a.surface })
	field("_anchor_value", func(a *actor) *value { return &a.anchor })
	pair("_anchor", func(a *actor) *[2]float64 { return &a.offset })
	pair("_untransformed_anchor", func(a *actor) *[2]float64 { return &a.upright })
	t.Property("_angle",
		func(_ *machine, v value) value { return actorOf(v).angle.value() },
		func(in *machine, v, to value) { actorOf(v).angle = toNumber(in, to) })
	t.Property("_rect",
		func(in *machine, v value) value { return zRectAround(in, rectOf(v)) },
		func(in *machine, v, to value) { *rectOf(v) = rectOf(v).other(in, to) })
	t.Property("_surf", func(in *machine, v value) value {
		a := actorOf(v)
		if a.shown.IsSet() || a.angle.f == 0 {
			return a.shown.Or(imageOf(in, v))
		}
		return in.Call(in.GetAttr(interp.Of(module("pygame.transform")), "rotate"), imageOf(in, v), a.angle.value())
	}, func(_ *machine, v, to value) { actorOf(v).shown = to })
	t.Method("_update_pos()", func(in *machine, a []value) value {
		fitImage(in, a[0])
		if shown := actorOf(a[0]).shown; shown.IsSet() {
			w, h := surfaceSize(in, shown)
			rectOf(a[0]).size = [2]number{whole(w), whole(h)}
		}
		return interp.None
	})
	t.Method("_calc_anchor()", func(in *machine, a []value) value {
		actorOf(a[0]).placeAnchor(in)
		return interp.None
	})

	m := module("pgzero.actor")
	m.Set("POS_TOPLEFT", interp.None)
	m.Set("ANCHOR_CENTER", interp.None)
	m.Func("transform_anchor(ax, ay, w, h, angle)", func(in *machine, a []value) value {
		p := rotatedAnchor(in.ToFloat(a[0]), in.ToFloat(a[1]), in.ToFloat(a[2]), in.ToFloat(a[3]), in.ToFloat(a[4]))
		return in.NewTuple(interp.Float(p[0]), interp.Float(p[1]))
	})
}
