package vm

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/value"
)

const maxPairs = 1_000_000

var collisionWords = []word{
	{usage: "touching(a, b)", do: touching},
	{usage: "collisions(these, those=None)", do: collisions},
}

// body is a box, a circle or a point: a core with a rounded rim.
type body struct {
	left, top, right, bottom float64
	radius                   float64
	sized                    bool
	index                    int // in its list
}

func (c *call) body(v starlark.Value) body {
	o, isObj := v.(*value.Obj)
	if p, isPointer := v.(pointer); isPointer {
		at := p.current.input.Pointer
		return body{left: float64(at.X), top: float64(at.Y), right: float64(at.X), bottom: float64(at.Y)}
	} else if !isObj {
		c.fail(fault.New(fmt.Sprintf("%s works on objs, and this gives it %s.", c.word.name, value.Brief(v)), sizeRemedy))
		return body{}
	}
	number := func(name, longer string) (float64, bool) {
		found := o.Field(name)
		if found == nil && longer != "" {
			found = o.Field(longer)
		}
		n, ok := starlark.AsFloat(found)
		if !ok && (found != nil || longer == "") {
			c.fail(fault.New(fmt.Sprintf("%s needs each obj to have a number in its field %s.", c.word.name, name), sizeRemedy))
		}
		return n, ok
	}
	x, _ := number("x", "")
	y, _ := number("y", "")
	w, hasW := number("w", "width")
	h, hasH := number("h", "height")
	if hasW != hasH {
		c.fail(fault.New("An obj here has only one of w and h.", sizeRemedy))
	}
	if hasW {
		return body{left: x + min(w, 0), top: y + min(h, 0), right: x + max(w, 0), bottom: y + max(h, 0), sized: true}
	}
	r, round := number("r", "radius")
	return body{left: x, top: y, right: x, bottom: y, radius: math.Abs(r), sized: round}
}

const sizeRemedy = "A box is obj(x=0, y=0, w=20, h=20), with x and y at its top left. A circle is obj(x=0, y=0, r=10), with x and y at its centre."

var errSizeless = fault.New("These objs have no size, so they could never touch.", sizeRemedy)

// meet reports whether two bodies overlap. Sharing only an edge does not count.
func (c *call) meet(a, b *body) bool {
	if !a.sized && !b.sized {
		c.fail(errSizeless)
	}
	reach := a.radius + b.radius
	if a.top-b.bottom > reach || b.top-a.bottom > reach { // most pairs end here
		return false
	}
	dx, dy := max(a.left-b.right, b.left-a.right), max(a.top-b.bottom, b.top-a.bottom)
	if reach > 0 {
		dx, dy = max(dx, 0), max(dy, 0)
		return float64(dx*dx)+float64(dy*dy) < float64(reach*reach)
	}
	if !a.sized {
		a, b = b, a
	}
	if !b.sized { // a point on a box's first row or column of pixels is inside
		return a.left <= b.left && b.left < a.right && a.top <= b.top && b.top < a.bottom
	}
	return dx < 0 && dy < 0
}

func touching(c *call) starlark.Value {
	a := c.body(c.args[0])
	if _, many := c.args[1].(starlark.Iterable); !many {
		return starlark.Bool(c.meet(&a, new(c.body(c.args[1]))))
	}
	var touched []starlark.Value
	for _, other := range c.items(1) {
		if b := c.body(other); c.err == nil && other != c.args[0] && c.meet(&a, &b) {
			touched = append(touched, other)
		}
	}
	return starlark.NewList(touched)
}

// collisions sweeps from left to right, so it compares only near neighbours.
func collisions(c *call) starlark.Value {
	items := c.items(0)
	split := len(items) // where the second list starts
	if c.given(1) {
		items = append(items, c.items(1)...)
	}
	bodies := make([]body, len(items))
	for i, item := range items {
		bodies[i] = c.body(item)
		bodies[i].index = i
	}
	if paired := len(items) > 1 && (!c.given(1) || split > 0 && split < len(items)); paired && !slices.ContainsFunc(bodies, func(b body) bool { return b.sized }) {
		c.fail(errSizeless)
	}
	if c.err != nil {
		return nil
	}
	slices.SortFunc(bodies, func(a, b body) int { return cmp.Compare(a.left-a.radius, b.left-b.radius) })
	var pairs [][2]int
	across := c.given(1)
	for i := range bodies {
		a := &bodies[i]
		for j := i + 1; j < len(bodies) && bodies[j].left-bodies[j].radius <= a.right+a.radius; j++ {
			first, second := min(a.index, bodies[j].index), max(a.index, bodies[j].index)
			if (!across || first < split && second >= split) && (a.sized || bodies[j].sized) && c.meet(a, &bodies[j]) && items[first] != items[second] {
				pairs = append(pairs, [2]int{first, second})
			}
		}
		if len(pairs) > maxPairs {
			c.fail(fault.Memory)
			return nil
		}
	}
	slices.SortFunc(pairs, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
	found := make([]starlark.Value, len(pairs))
	for i, pair := range pairs {
		found[i] = starlark.Tuple{items[pair[0]], items[pair[1]]}
	}
	return starlark.NewList(found)
}
