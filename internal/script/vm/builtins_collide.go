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

var collisionBuiltins = []builtinDef{
	{usage: "touching(a, b)", impl: touching},
	{usage: "collisions(these, those=None)", impl: collisions},
}

// collider is a box, a circle or a point, represented as a rectangle that is expanded by a
// radius.
type collider struct {
	left, top, right, bottom float64
	radius                   float64
	sized                    bool
	index                    int // in its list
}

func (c *call) collider(v starlark.Value) collider {
	o, isObj := v.(*value.Obj)
	if p, isPointer := v.(pointer); isPointer {
		at := p.current.input.Pointer
		return collider{left: float64(at.X), top: float64(at.Y), right: float64(at.X), bottom: float64(at.Y)}
	} else if !isObj {
		c.fail(fault.New(fmt.Sprintf("%s works on objs, and this gives it %s.", c.def.name, value.Summary(v)), sizeRemedy))
		return collider{}
	}
	number := func(name, alias string) (float64, bool) {
		found := o.Field(name)
		if found == nil && alias != "" {
			found = o.Field(alias)
		}
		n, ok := starlark.AsFloat(found)
		if !ok && (found != nil || alias == "") {
			c.fail(fault.New(fmt.Sprintf("%s needs each obj to have a number in its field %s.", c.def.name, name), sizeRemedy))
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
		return collider{left: x + min(w, 0), top: y + min(h, 0), right: x + max(w, 0), bottom: y + max(h, 0), sized: true}
	}
	r, isCircle := number("r", "radius")
	return collider{left: x, top: y, right: x, bottom: y, radius: math.Abs(r), sized: isCircle}
}

const sizeRemedy = "A box is obj(x=0, y=0, w=20, h=20), with x and y at its top left. A circle is obj(x=0, y=0, r=10), with x and y at its centre."

var errSizeless = fault.New("These objs have no size, so they could never touch.", sizeRemedy)

// overlaps reports whether two colliders overlap. Sharing only an edge does not count.
func (c *call) overlaps(a, b *collider) bool {
	if !a.sized && !b.sized {
		c.fail(errSizeless)
	}
	radii := a.radius + b.radius
	if a.top-b.bottom > radii || b.top-a.bottom > radii { // an early exit for most pairs
		return false
	}
	dx, dy := max(a.left-b.right, b.left-a.right), max(a.top-b.bottom, b.top-a.bottom)
	if radii > 0 {
		dx, dy = max(dx, 0), max(dy, 0)
		return float64(dx*dx)+float64(dy*dy) < float64(radii*radii)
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
	a := c.collider(c.args[0])
	if _, many := c.args[1].(starlark.Iterable); !many {
		return starlark.Bool(c.overlaps(&a, new(c.collider(c.args[1]))))
	}
	var touched []starlark.Value
	for _, other := range c.listArg(1) {
		if b := c.collider(other); c.err == nil && other != c.args[0] && c.overlaps(&a, &b) {
			touched = append(touched, other)
		}
	}
	return starlark.NewList(touched)
}

// collisions uses sweep and prune along x, so it compares only colliders that are close.
func collisions(c *call) starlark.Value {
	items := c.listArg(0)
	split := len(items) // where the second list starts
	if c.hasArg(1) {
		items = append(items, c.listArg(1)...)
	}
	colliders := make([]collider, len(items))
	for i, item := range items {
		colliders[i] = c.collider(item)
		colliders[i].index = i
	}
	if paired := len(items) > 1 && (!c.hasArg(1) || split > 0 && split < len(items)); paired && !slices.ContainsFunc(colliders, func(b collider) bool { return b.sized }) {
		c.fail(errSizeless)
	}
	if c.err != nil {
		return nil
	}
	slices.SortFunc(colliders, func(a, b collider) int { return cmp.Compare(a.left-a.radius, b.left-b.radius) })
	var pairs [][2]int
	twoLists := c.hasArg(1)
	for i := range colliders {
		a := &colliders[i]
		for j := i + 1; j < len(colliders) && colliders[j].left-colliders[j].radius <= a.right+a.radius; j++ {
			first, second := min(a.index, colliders[j].index), max(a.index, colliders[j].index)
			if (!twoLists || first < split && second >= split) && (a.sized || colliders[j].sized) && c.overlaps(a, &colliders[j]) && items[first] != items[second] {
				pairs = append(pairs, [2]int{first, second})
			}
		}
		if len(pairs) > maxPairs {
			c.fail(fault.OutOfMemory)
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
