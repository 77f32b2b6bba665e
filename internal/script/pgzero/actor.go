package pgzero

import (
	"math"
	"slices"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/portable"
	"github.com/playfield/playfield/internal/textfmt"
)

var actorType = interp.NewType("pgzero.actor.Actor", boxType)

// actor is what an Actor's instance holds besides the script's own attributes.
type actor struct {
	rect    *rect
	name    value // of the image
	surface value // the image, or None until there is one
	// shown, if it is set, is a surface that the script has made, to be drawn as it is.
	shown   value
	anchor  value      // as it was given
	upright [2]float64 // the anchor's place in the image
	offset  [2]float64 // and in the rect, which holds the rotated image
	angle   number
	opacity float64
}

// Type implements interp.Object. An actor is always inside an instance.
func (*actor) Type() *interp.Type { return interp.ObjectType }

// State implements interp.Object.
func (a *actor) State(c *interp.Codec) {
	interp.Pointer(c, &a.rect)
	c.Value(&a.name)
	c.Value(&a.surface)
	c.Optional(&a.shown)
	c.Value(&a.anchor)
	for axis := range 2 {
		c.Float(&a.upright[axis])
		c.Float(&a.offset[axis])
	}
	a.angle.state(c)
	c.Float(&a.opacity)
}

func actorOf(v value) *actor { return v.Object().(*interp.Instance).Base.Object().(*actor) }

func (a *actor) coordinate(axis int) float64 { return a.rect.at[axis].f + a.offset[axis] }

func (a *actor) setCoordinate(axis int, to float64) { a.rect.at[axis] = decimal(to - a.offset[axis]) }

// imageOf returns the surface of an actor that must have one.
func imageOf(in *machine, v value) value {
	surface := actorOf(v).surface
	if surface.IsNone() {
		in.Teach(interp.AttributeError, "This "+in.TypeName(v)+" has no image yet.",
			`Start its __init__ with super().__init__("name"), giving the name of an image.`)
	}
	return surface
}

// keepingPosition changes an actor's shape around its anchor. A subclass may have its own pos.
func keepingPosition(in *machine, v value, change func(a *actor)) {
	a := actorOf(v)
	if v.Type() != actorType {
		pos := in.GetAttr(v, "pos")
		change(a)
		in.SetAttr(v, "pos", pos)
		return
	}
	x, y := a.coordinate(0), a.coordinate(1)
	change(a)
	a.setCoordinate(0, x)
	a.setCoordinate(1, y)
}

func sinCos(degrees float64) (sin, cos float64) {
	radians := float64(degrees * (math.Pi / 180))
	return portable.Sin(radians), portable.Cos(radians)
}

// rotatedSize returns the size of the box around a rotated image.
func rotatedSize(w, h, sin, cos float64) (width, height float64) {
	return math.Abs(w*cos) + math.Abs(h*sin), math.Abs(w*sin) + math.Abs(h*cos)
}

// rotatedAnchor returns where a point of an image is in the box around the rotated image.
func rotatedAnchor(x, y, w, h, degrees float64) [2]float64 {
	sin, cos := sinCos(-degrees)
	width, height := rotatedSize(w, h, sin, cos)
	dx, dy := x-float64(w/2), y-float64(h/2)
	return [2]float64{float64(width/2) + (float64(dx*cos) - float64(dy*sin)), float64(height/2) + (float64(dx*sin) + float64(dy*cos))}
}

var anchorNames = [2][]string{{"left", "center", "right"}, {"top", "center", "bottom"}}

// placeAnchor works out where the anchor is.
func (a *actor) placeAnchor(in *machine) {
	parts := shortSequence(in, a.anchor)
	if len(parts) != 2 {
		in.Teach(interp.ValueError, "An anchor has two parts, but this is "+describe(in, a.anchor)+".", `Write a pair, such as ("center", "bottom") or (10, 50).`)
	}
	if a.surface.IsNone() {
		return
	}
	w, h := surfaceSize(in, a.surface)
	for axis, part := range [2]value(parts) {
		name, isName := part.Text()
		switch i := slices.Index(anchorNames[axis], name); {
		case !isName:
			a.upright[axis] = toNumber(in, part).f
		case i >= 0 || name == "middle":
			a.upright[axis] = float64([2]int{w, h}[axis]) * math.Abs(float64(i)) / 2
		default:
			in.Teach(interp.ValueError, textfmt.Quote(name)+" cannot be the "+[2]string{"first", "second"}[axis]+" part of an anchor.",
				`The first is "left", "center" or "right", and the second "top", "center" or "bottom".`)
		}
	}
	a.offset = a.upright
	if a.angle.f != 0 {
		a.offset = rotatedAnchor(a.upright[0], a.upright[1], float64(w), float64(h), a.angle.f)
	}
}

// fitImage gives an actor the size of its image.
func fitImage(in *machine, v value) {
	w, h := surfaceSize(in, imageOf(in, v))
	keepingPosition(in, v, func(a *actor) {
		a.rect.size = [2]number{whole(w), whole(h)}
		a.placeAnchor(in)
	})
}

func setImage(in *machine, v, name value) {
	const steps = 10
	in.Step(steps)
	text, isText := name.Text()
	if !isText {
		in.Teach(interp.TypeError, "An Actor's image is a name in quotes, but this is "+describe(in, name)+".", `For images/alien.png, write "alien".`)
	}
	a := actorOf(v)
	a.name, a.surface, a.shown = name, loadImage(in, text), value{}
	fitImage(in, v)
}

func setAngle(in *machine, v, to value) {
	const steps = 30
	in.Step(steps)
	angle := toNumber(in, to)
	if math.IsInf(angle.f, 0) {
		in.Raise(interp.ValueError, "math domain error")
	}
	w, h := surfaceSize(in, imageOf(in, v))
	keepingPosition(in, v, func(a *actor) {
		sin, cos := sinCos(angle.f)
		width, height := rotatedSize(float64(w), float64(h), sin, cos)
		a.angle, a.shown = angle, value{}
		a.rect.size = [2]number{decimal(width), decimal(height)}
		a.offset = rotatedAnchor(a.upright[0], a.upright[1], float64(w), float64(h), angle.f)
	})
}

// initActor goes through the attributes, which a subclass may have replaced with its own properties.
func initActor(in *machine, args []value) value {
	self, image, pos, anchor := args[0], args[1], args[2], args[3]
	if pos.IsInt() || pos.IsFloat() {
		in.Teach(interp.TypeError, "An Actor's position is one value, a pair of numbers.", `Put them in brackets of their own: Actor("alien", (100, 50)).`)
	}
	place, at := placeKeyword(in, args[4])
	hasPos := pos.IsSet() && in.Truth(pos)
	if hasPos && place != "" {
		in.Teach(interp.TypeError, "An Actor cannot be given both pos and "+place+".", "Keep one of them.")
	}
	in.SetAttr(self, "image", image)
	if anchor.Given() {
		in.SetAttr(self, "anchor", anchor)
	}
	switch {
	case hasPos:
		in.SetAttr(self, "pos", pos)
	case place != "":
		in.SetAttr(self, place, at)
	default:
		actorOf(self).rect.at = [2]number{whole(0), whole(0)}
	}
	return interp.None
}

// placeKeyword returns the one keyword argument, such as topleft, that places a new actor. Pygame Zero
// refuses a misspelt one, and ignores the others.
func placeKeyword(in *machine, keywords value) (place string, at value) {
	if !keywords.IsSet() {
		return "", at
	}
	var names []string
	for _, point := range points[:len(points)-1] {
		names = append(names, point.name)
	}
	for key, given := range keywords.Object().(*interp.Dict).All() {
		switch name, _ := key.Text(); {
		case slices.Contains(names, name) && place != "":
			in.Teach(interp.TypeError, "An Actor cannot be given both "+place+" and "+name+".", "Keep one of them.")
		case slices.Contains(names, name):
			place, at = name, given
		case textfmt.Nearest(name, names) != "":
			in.Teach(interp.TypeError, "Actor has no parameter called "+name+".", "Did you mean "+textfmt.Nearest(name, names)+"?")
		default:
			warnOnce(in, "Actor ignores "+name+"=, as in Pygame Zero. Set ."+name+" after making the Actor.")
		}
	}
	return place, at
}

// towards returns the way from an actor to another, or to a point.
func towards(in *machine, self, target value) (dx, dy float64) {
	position := func(v value) (x, y float64) {
		switch t := v.Type(); {
		case t == actorType:
			return actorOf(v).coordinate(0), actorOf(v).coordinate(1)
		case t.IsSubtype(actorType):
			v = in.GetAttr(v, "pos")
		}
		return toPoint(in, v)
	}
	toX, toY := position(target)
	x, y := position(self)
	return toX - x, toY - y
}

func drawActor(in *machine, args []value) value {
	a := actorOf(args[0])
	surface, angle := a.shown, 0.0
	if !surface.IsSet() {
		surface, angle = imageOf(in, args[0]), a.angle.f
	}
	drawSurface(in, surface, a.rect.at[0].f, a.rect.at[1].f, angle, a.opacity)
	return interp.None
}
