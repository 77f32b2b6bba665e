package pgzero

import (
	"image"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/interp"
)

var maskType = interp.NewType("pygame.mask.Mask", nil)

// mask is the set of a surface's solid pixels, for exact collisions. It never changes.
type mask struct {
	size image.Point
	bits string // row by row
}

// Type implements interp.Object.
func (*mask) Type() *interp.Type { return maskType }

// State implements interp.Object.
func (m *mask) State(c *interp.Codec) {
	canvas.SizeState(c, &m.size.X, &m.size.Y)
	c.String(&m.bits)
	c.Check(len(m.bits) == (m.size.X*m.size.Y+7)/8)
}

func (m *mask) bounds() image.Rectangle { return image.Rectangle{Max: m.size} }

func (m *mask) has(p image.Point) bool {
	i := p.Y*m.size.X + p.X
	return m.bits[i/8]>>(i%8)&1 != 0
}

func toMask(in *machine, v value) *mask {
	m, ok := v.Object().(*mask)
	if !ok {
		in.Teach(interp.TypeError, "A Mask is needed here, but this is "+describe(in, v)+".", "Make one with pygame.mask.from_surface.")
	}
	return m
}

// overlap counts the pixels that two masks share, up to a limit, and returns the last of them.
func (m *mask) overlap(in *machine, other *mask, offset image.Point, limit int) (count int, last image.Point) {
	shared := m.bounds().Intersect(other.bounds().Add(offset))
	for y := shared.Min.Y; y < shared.Max.Y && count < limit; y++ {
		in.Step(shared.Dx() / 2)
		for x := shared.Min.X; x < shared.Max.X && count < limit; x++ {
			if p := image.Pt(x, y); m.has(p) && other.has(p.Sub(offset)) {
				count, last = count+1, p
			}
		}
	}
	return count, last
}

func init() {
	const unlimited = canvas.MaxSide * canvas.MaxSide
	interp.Register[mask]("pygame.Mask")
	t := maskType
	t.Unsupported = "set_at fill clear invert scale draw erase centroid angle outline convolve connected_component connected_components " +
		"get_bounding_rects overlap_mask to_surface copy"
	t.Define(interp.Slots{})
	t.Method("get_size()", func(in *machine, a []value) value { return newPixel(in, toMask(in, a[0]).size) })
	t.Method("get_rect(**place)", func(in *machine, a []value) value { return placedRect(in, toMask(in, a[0]).bounds(), a[1]) })
	t.Method("get_at(pos)", func(in *machine, a []value) value {
		m, at := toMask(in, a[0]), truncatedPixel(in, a[1])
		if !at.In(m.bounds()) {
			in.Raise(interp.IndexError, "%d, %d is out of bounds", at.X, at.Y)
		}
		return interp.Int64(interp.Bool(m.has(at)).Int64())
	})
	t.Method("count()", func(in *machine, a []value) value {
		count, _ := toMask(in, a[0]).overlap(in, toMask(in, a[0]), image.Point{}, unlimited)
		return interp.Int(count)
	})
	t.Method("overlap_area(other, offset)", func(in *machine, a []value) value {
		count, _ := toMask(in, a[0]).overlap(in, toMask(in, a[1]), truncatedPixel(in, a[2]), unlimited)
		return interp.Int(count)
	})
	t.Method("overlap(other, offset)", func(in *machine, a []value) value {
		if count, at := toMask(in, a[0]).overlap(in, toMask(in, a[1]), truncatedPixel(in, a[2]), 1); count > 0 {
			return newPixel(in, at)
		}
		return interp.None
	})
	module("pygame.mask").Unsupported = "Mask from_threshold"
	module("pygame.mask").Func("from_surface(surface, threshold=127)", func(in *machine, a []value) value {
		s := toCanvas(in, a[0]).Copy(in) // so that the original need not be flattened
		in.Alloc(interp.ObjectSize + s.Width*s.Height/8)
		bits := make([]byte, (s.Width*s.Height+7)/8)
		eachPixelAbove(in, s, in.ToInt(a[1].Or(interp.Int(127))), func(x, y int) { bits[(y*s.Width+x)/8] |= 1 << ((y*s.Width + x) % 8) })
		return interp.Of(&mask{s.Bounds().Max, string(bits)})
	})
}
