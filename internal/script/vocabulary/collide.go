package vocabulary

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
)

const maxPairs = 1_000_000

var collisionBuiltins = []definition{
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

func (c *call) collider(v interp.Value) collider {
	if p, ok := v.Object().(*pointer); ok {
		at := p.read(c.in)
		return collider{left: float64(at.X), top: float64(at.Y), right: float64(at.X), bottom: float64(at.Y)}
	}
	o := state.AsObj(v)
	if o == nil && (!c.Python || !c.in.FindAttr(v, "x").IsSet()) {
		c.fail(fault.New(fmt.Sprintf("%s works on objs, and this gives it %s.", c.def.name, c.summary(v)), sizeRemedy))
	}
	const stepsPerCollider = 16
	c.in.Step(stepsPerCollider)
	if box, ok := plainBox(o); ok {
		return box
	}
	field := func(name string) interp.Value {
		if o != nil {
			return o.Field(c.in, name)
		}
		return c.in.FindAttr(v, name)
	}
	number := func(name, alias string) (float64, bool) {
		found := field(name)
		if !found.IsSet() && alias != "" {
			found = field(alias)
		}
		n, ok := asFloat(c.in, found)
		if !ok && (found.IsSet() || alias == "") {
			c.fail(fault.New(fmt.Sprintf("%s needs each obj to have a number in its field %s.", c.def.name, name), sizeRemedy))
		}
		return n, ok
	}
	xName, yName := "x", "y"
	if o == nil && field("topleft").IsSet() { // an Actor's x and y are those of its anchor
		xName, yName = "left", "top"
	}
	x, _ := number(xName, "")
	y, _ := number(yName, "")
	w, hasW := number("w", "width")
	h, hasH := number("h", "height")
	if hasW != hasH {
		c.fail(fault.New("An obj here has only one of w and h.", sizeRemedy))
	}
	if hasW {
		return boxAt(x, y, w, h)
	}
	r, isCircle := number("r", "radius")
	return collider{left: x, top: y, right: x, bottom: y, radius: math.Abs(r), sized: isCircle}
}

func boxAt(x, y, w, h float64) collider {
	return collider{left: x + min(w, 0), top: y + min(h, 0), right: x + max(w, 0), bottom: y + max(h, 0), sized: true}
}

// plainBox is the quick way for the usual obj, which has ints or floats in x, y, w and h.
func plainBox(o *interp.Instance) (box collider, ok bool) {
	if o == nil {
		return box, false
	}
	names, values, ok := o.Slots()
	if !ok {
		return box, false
	}
	var numbers [4]float64
	found := 0
	for i, v := range values {
		var side int
		switch names[i] {
		case "x":
		case "y":
			side = 1
		case "w":
			side = 2
		case "h":
			side = 3
		default:
			continue
		}
		switch {
		case found>>side&1 != 0: // a repeated name is a hidden field
		case v.IsInt():
			numbers[side] = float64(v.Int64())
		case v.IsFloat():
			numbers[side] = v.Float64()
		default:
			return box, false
		}
		found |= 1 << side
		if found == 1<<len(numbers)-1 {
			return boxAt(numbers[0], numbers[1], numbers[2], numbers[3]), true
		}
	}
	return box, false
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

func touching(c *call) interp.Value {
	a := c.collider(c.args[0])
	if !c.in.Iterable(c.args[1]) || c.Python && c.in.FindAttr(c.args[1], "x").IsSet() {
		return interp.Bool(c.overlaps(&a, new(c.collider(c.args[1]))))
	}
	var touched []interp.Value
	for _, other := range c.listArg(1) {
		if b := c.collider(other); other != c.args[0] && c.overlaps(&a, &b) {
			touched = append(touched, other)
		}
	}
	return c.in.NewList(touched...)
}

// collisions uses sweep and prune along x, so it compares only colliders that are close.
func collisions(c *call) interp.Value {
	items := c.listArg(0)
	split := len(items) // where the second list starts
	if c.hasArg(1) {
		items = append(items, c.listArg(1)...)
	}
	c.in.Alloc(len(items) * interp.ObjectSize)
	colliders := make([]collider, len(items))
	for i, item := range items {
		colliders[i] = c.collider(item)
		colliders[i].index = i
	}
	if paired := len(items) > 1 && (!c.hasArg(1) || split > 0 && split < len(items)); paired && !slices.ContainsFunc(colliders, func(b collider) bool { return b.sized }) {
		c.fail(errSizeless)
	}
	c.in.Step(len(items) * bits.Len(uint(len(items))))
	slices.SortFunc(colliders, func(a, b collider) int { return cmp.Compare(a.left-a.radius, b.left-b.radius) })
	var pairs [][2]int
	twoLists := c.hasArg(1)
	for i := range colliders {
		a := &colliders[i]
		j := i + 1
		for ; j < len(colliders) && colliders[j].left-colliders[j].radius <= a.right+a.radius; j++ {
			first, second := min(a.index, colliders[j].index), max(a.index, colliders[j].index)
			if (!twoLists || first < split && second >= split) && (a.sized || colliders[j].sized) && c.overlaps(a, &colliders[j]) && items[first] != items[second] {
				pairs = append(pairs, [2]int{first, second})
			}
		}
		c.in.Step((j - i) / 2)
		if len(pairs) > maxPairs {
			c.in.Abort(fault.OutOfMemory)
		}
	}
	c.in.Step(len(pairs) * bits.Len(uint(len(pairs))))
	slices.SortFunc(pairs, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
	found := make([]interp.Value, len(pairs))
	for i, pair := range pairs {
		found[i] = c.in.NewTuple(items[pair[0]], items[pair[1]])
	}
	return c.in.NewList(found...)
}
