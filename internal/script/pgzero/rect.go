package pgzero

import (
	"math"

	"github.com/playfield/playfield/internal/script/interp"
)

// rect is the geometry of a Rect, a ZRect or an Actor. Index 0 is the horizontal axis.
type rect struct {
	at, size [2]number
	// pixels marks pygame's Rect, which holds only ints.
	pixels bool
}

// Type implements interp.Object. Only a Rect is a value by itself; the others are inside instances.
func (*rect) Type() *interp.Type { return rectType }

// State implements interp.Object.
func (r *rect) State(c *interp.Codec) {
	c.Bool(&r.pixels)
	for axis := range 2 {
		r.at[axis].state(c)
		r.size[axis].state(c)
	}
}

// side is a place along one axis of a rect.
type side uint8

const (
	start side = iota
	middle
	end
	extent // not a place, but the width or height
)

func (r *rect) half(n number) number {
	if r.pixels {
		return number{math.Floor(n.f / 2), true}
	}
	return decimal(float64(n.f / 2))
}

// convert returns an argument as the rect uses it.
func (r *rect) convert(n number) number {
	if r.pixels {
		return int32Of(n.f)
	}
	return n
}

func (r *rect) get(axis int, s side) number {
	switch s {
	case start:
		return r.at[axis]
	case middle:
		return r.at[axis].plus(r.half(r.size[axis]))
	case end:
		return r.at[axis].plus(r.size[axis])
	default:
		return r.size[axis]
	}
}

// set moves the rect, or for an extent resizes it. A Rect rounds what is assigned, although it truncates arguments.
func (r *rect) set(axis int, s side, n number) {
	if r.pixels {
		n = int32Of(math.Round(n.f))
	}
	switch s {
	case start:
		r.at[axis] = n
	case middle:
		r.at[axis] = n.minus(r.half(r.size[axis]))
	case end:
		r.at[axis] = n.minus(r.size[axis])
	default:
		r.size[axis] = n
	}
}

func (r *rect) items() [4]number { return [4]number{r.at[0], r.at[1], r.size[0], r.size[1]} }

func (r *rect) far(axis int) float64 { return r.at[axis].f + r.size[axis].f }

func (r *rect) isEmpty() bool { return r.size[0].f == 0 || r.size[1].f == 0 }

func (r *rect) hasPoint(x, y number) bool {
	return r.at[0].f <= x.f && x.f < r.far(0) && r.at[1].f <= y.f && y.f < r.far(1)
}

func (r *rect) overlaps(o *rect) bool {
	if r.pixels {
		a, b := *r, *o
		a.normalize()
		b.normalize()
		a.pixels = false
		return !a.isEmpty() && !b.isEmpty() && a.overlaps(&b)
	}
	return r.at[0].f < o.far(0) && r.at[1].f < o.far(1) && r.far(0) > o.at[0].f && r.far(1) > o.at[1].f
}

func (r *rect) contains(o *rect) bool {
	for axis := range 2 {
		if !(r.at[axis].f <= o.at[axis].f && r.far(axis) >= o.far(axis) && r.far(axis) > o.at[axis].f) {
			return false
		}
	}
	return true
}

func (r *rect) normalize() {
	for axis := range 2 {
		if r.size[axis].f < 0 {
			r.at[axis] = r.get(axis, end)
			r.size[axis].f = -r.size[axis].f
		}
	}
}

func (r *rect) move(by [2]number) {
	for axis := range 2 {
		r.at[axis] = r.at[axis].plus(r.convert(by[axis]))
	}
}

func (r *rect) inflate(by [2]number) {
	for axis := range 2 {
		n := r.convert(by[axis])
		r.at[axis] = r.at[axis].minus(r.convert(decimal(float64(n.f / 2))))
		r.size[axis] = r.size[axis].plus(n)
	}
}

func (r *rect) scale(by [2]number) {
	for axis := range 2 {
		size := float64(r.size[axis].f * math.Abs(by[axis].f))
		r.at[axis] = r.convert(decimal(r.get(axis, middle).f - float64(size/2)))
		r.size[axis] = r.convert(decimal(size))
	}
}

func (r *rect) clamp(o *rect) {
	for axis := range 2 {
		switch {
		case r.size[axis].f >= o.size[axis].f:
			r.set(axis, middle, o.at[axis].plus(r.half(o.size[axis])))
		case r.at[axis].f < o.at[axis].f:
			r.at[axis] = o.at[axis]
		case r.far(axis) > o.far(axis):
			r.set(axis, end, o.get(axis, end))
		}
	}
}

func (r *rect) clip(o *rect) {
	clipped := *r
	for axis := range 2 {
		from, to := greater(r.at[axis], o.at[axis]), lesser(r.get(axis, end), o.get(axis, end))
		if from.f >= r.far(axis) || from.f >= o.far(axis) && o.size[axis].f != 0 || to.f < from.f || to.f <= r.at[axis].f {
			r.size = [2]number{whole(0), whole(0)}
			return
		}
		clipped.at[axis], clipped.size[axis] = from, to.minus(from)
	}
	*r = clipped
}

func (r *rect) union(o *rect) {
	for axis := range 2 {
		to := greater(r.get(axis, end), o.get(axis, end))
		r.at[axis] = lesser(r.at[axis], o.at[axis])
		r.size[axis] = to.minus(r.at[axis])
	}
}

// fit keeps the rect's proportions, and makes it as large as it can be at the centre of another.
func (r *rect) fit(o *rect) {
	precise := func(f float64) float64 {
		if r.pixels {
			return float64(float32(f))
		}
		return f
	}
	ratio := precise(max(r.size[0].f/o.size[0].f, r.size[1].f/o.size[1].f))
	for axis := range 2 {
		r.size[axis] = r.convert(decimal(precise(r.size[axis].f / ratio)))
		r.at[axis] = o.at[axis].plus(r.convert(decimal(float64((o.size[axis].f - r.size[axis].f) / 2))))
	}
}

// clipLine returns the part of a line that is on the rect's pixels. It is the Cohen-Sutherland algorithm in whole numbers.
func (r *rect) clipLine(from, to [2]number) (ends [2][2]number, ok bool) {
	box := *r
	box.normalize()
	nearest := func(p [2]number, axis int) float64 { return min(max(p[axis].f, box.at[axis].f), box.far(axis)-1) }
	ends = [2][2]number{from, to}
	const maxMoves = 8 // rounding can make an end go back and forth at a corner
	for range maxMoves {
		outside, across := -1, 0
		for axis := range 2 {
			first, second := ends[0][axis].f-nearest(ends[0], axis), ends[1][axis].f-nearest(ends[1], axis)
			switch {
			case first*second > 0:
				return ends, false
			case first != 0:
				outside, across = 0, axis
			case second != 0 && outside != 0:
				outside, across = 1, axis
			}
		}
		if outside < 0 {
			return ends, !box.isEmpty()
		}
		a, b, edge, along := ends[0], ends[1], nearest(ends[outside], across), 1-across
		shift := (b[along].f - a[along].f) * (edge - a[across].f) / (b[across].f - a[across].f)
		ends[outside][across], ends[outside][along] = int32Of(edge), a[along].plus(int32Of(shift))
	}
	return ends, false
}
