package pgzero

import "github.com/playfield/playfield/internal/script/interp"

// The methods in this file let other packages copy and show the library's objects. Copy passes the values
// that an object holds through item. Fields lists an object's attributes without running any script.

// Copy implements the copy module's interface.
func (r *rect) Copy(in *machine, _ func(value) value) interp.Object {
	in.Alloc(rectSize)
	return new(*r)
}

// Copy implements the copy module's interface. Unlike Pygame Zero's, a shallow copy moves by itself.
func (a *actor) Copy(in *machine, item func(value) value) interp.Object {
	in.Alloc(actorSize + rectSize)
	clone := *a
	clone.rect, clone.anchor = new(*a.rect), item(a.anchor)
	return &clone
}

// Copy implements the copy module's interface.
func (v *vector) Copy(in *machine, _ func(value) value) interp.Object { return v.value(in).Object() }

// Copy implements the copy module's interface.
func (c *rgba) Copy(in *machine, _ func(value) value) interp.Object { return c.value(in).Object() }

// Fields implements the state tree's interface.
func (r *rect) Fields(_ *machine, yield func(string, value)) {
	for i, n := range r.items() {
		yield([]string{"x", "y", "w", "h"}[i], n.value())
	}
}

// Fields implements the state tree's interface.
func (a *actor) Fields(_ *machine, yield func(string, value)) {
	yield("image", a.name)
	yield("x", interp.Float(a.coordinate(0)))
	yield("y", interp.Float(a.coordinate(1)))
	yield("width", a.rect.size[0].value())
	yield("height", a.rect.size[1].value())
	yield("angle", a.angle.value())
}

// Fields implements the state tree's interface.
func (v *vector) Fields(_ *machine, yield func(string, value)) {
	yield("x", interp.Float(v.x))
	yield("y", interp.Float(v.y))
}

// Fields implements the state tree's interface.
func (c *rgba) Fields(_ *machine, yield func(string, value)) {
	for i, name := range []string{"r", "g", "b", "a"} {
		yield(name, interp.Int(int(c[i])))
	}
}

// Fields implements the state tree's interface.
func (a *animation) Fields(_ *machine, yield func(string, value)) {
	yield("running", interp.Bool(a.running))
	yield("t", interp.Float(a.elapsed))
	yield("duration", interp.Float(a.duration))
}
