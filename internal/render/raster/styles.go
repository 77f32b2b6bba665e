package raster

import (
	"image"
	"math"

	"github.com/playfield/playfield/scene"
)

// styled draws an object that has a Style.
func (p *Painter) styled(o *scene.Object, tf *transform) {
	if clip := o.Style.Clip; clip != (scene.Region{}) {
		window := p.window
		defer func() { p.window = window }()
		from, to := tf.applyTrunc(float64(clip.X), float64(clip.Y)), tf.applyTrunc(float64(clip.X+clip.Width), float64(clip.Y+clip.Height))
		p.window = p.clip(from.X, from.Y, to.X-from.X, to.Y-from.Y)
	}
	stroke := max(tf.scaleLength(o.Style.Stroke), 1)
	switch stroked := o.Style.Stroke > 0; {
	case o.Kind == scene.KindText && hasTextEffects(o.Style):
		if !p.noText {
			p.label(o, tf)
		}
	case o.Kind == scene.KindRect && stroked:
		for _, side := range rectSides(o, tf, stroke) {
			p.rect(p.clip(side.x, side.y, side.width, side.height), blended(o))
		}
	case o.Kind == scene.KindRect && o.Style.Gradient != (scene.Color{}):
		corner, height := tf.applyTrunc(o.X, o.Y), tf.scaleLength(o.Height)
		box := p.clip(corner.X, corner.Y, tf.scaleLength(o.Width), height)
		for y := box.Min.Y; y < box.Max.Y && !box.Empty(); y++ {
			p.rect(image.Rect(box.Min.X, y, box.Max.X, y+1), gradientAt(o, (float64(y)+0.5-corner.Y)/height))
		}
	case o.Kind == scene.KindCircle && stroked:
		x, y := tf.apply(o.X, o.Y)
		radius := float64(o.Radius * tf.zoom)
		p.ring(x, y, radius, radius-stroke, blended(o))
	case o.Kind == scene.KindPolygon && stroked:
		p.once(faded(o), func(c pixel) { p.edges(o.Points, tf, stroke, c) })
	default:
		p.object(o, tf)
	}
}

type area struct{ x, y, width, height float64 }

// rectSides returns the four bars of a rect's outline, which do not overlap.
func rectSides(o *scene.Object, tf *transform, stroke float64) [4]area {
	at, width, height := tf.applyTrunc(o.X, o.Y), tf.scaleLength(o.Width), tf.scaleLength(o.Height)
	if 2*stroke >= min(width, height) {
		return [4]area{{at.X, at.Y, width, height}}
	}
	inner := height - stroke - stroke
	return [4]area{
		{at.X, at.Y, width, stroke}, {at.X, at.Y + height - stroke, width, stroke},
		{at.X, at.Y + stroke, stroke, inner}, {at.X + width - stroke, at.Y + stroke, stroke, inner},
	}
}

// gradientAt returns a rect's colour at a share of the way down.
func gradientAt(o *scene.Object, share float64) pixel {
	return scale(premultiplied(mix(o.Color, o.Style.Gradient, share)), opacity(o.Fade))
}

// mix is Color.Mix in integers, which round alike on every processor.
func mix(a, b scene.Color, share float64) scene.Color {
	const one = 1 << 16
	weight := clampInt(share*one, one)
	between := func(a, b uint8) uint8 { return uint8((int(a)*(one-weight) + int(b)*weight + one/2) / one) }
	return scene.Color{R: between(a.R, b.R), G: between(a.G, b.G), B: between(a.B, b.B), A: between(a.A, b.A)}
}

// ring fills the pixels whose centres lie between two circles.
func (p *Painter) ring(x, y, outer, inner float64, c pixel) {
	for row := clampInt(y-outer, p.height); row < clampInt(y+outer+1, p.height); row++ {
		dy := float64(row) + 0.5 - y
		chord := func(radius float64) (left, right float64) {
			if radius <= math.Abs(dy) {
				return math.Ceil(x - 0.5), math.Ceil(x - 0.5)
			}
			half := math.Sqrt((radius - dy) * (radius + dy))
			return math.Ceil(x - half - 0.5), math.Ceil(x + half - 0.5)
		}
		left, right := chord(outer)
		holeLeft, holeRight := chord(inner)
		p.rect(p.clip(left, float64(row), holeLeft-left, 1), c)
		p.rect(p.clip(holeRight, float64(row), right-holeRight, 1), c)
	}
}

// stencil collects the pixels of a translucent shape whose parts overlap.
type stencil struct {
	recording bool
	coverage  []uint8
	box       image.Rectangle
}

// once blends a colour into each pixel that draw covers, however often it covers it.
func (p *Painter) once(c pixel, draw func(c pixel)) {
	if c >= opaque {
		draw(c)
		return
	}
	p.throughStencil(func() { draw(opaque) }, func(dst []pixel, coverage []uint8) { tint(dst, coverage, c) })
}

// throughStencil notes which pixels draw would cover, and then has paint change each row of them.
func (p *Painter) throughStencil(draw func(), paint func(dst []pixel, coverage []uint8)) {
	s := &p.stencil
	if size := p.width*p.height + maskSlack; len(s.coverage) < size {
		s.coverage = make([]uint8, size)
	}
	s.recording, s.box = true, image.Rectangle{}
	draw()
	s.recording = false
	for y := s.box.Min.Y; y < s.box.Max.Y; y++ {
		row := s.coverage[y*p.width+s.box.Min.X:]
		paint(p.span(y, s.box.Min.X, s.box.Max.X), row)
		clear(row[:s.box.Dx()])
	}
}

func (s *stencil) add(r image.Rectangle, stride int) {
	s.box = s.box.Union(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := s.coverage[y*stride+r.Min.X : y*stride+r.Max.X]
		for x := range row {
			row[x] = 255
		}
	}
}
