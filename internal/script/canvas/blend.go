package canvas

import (
	"image"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// Combine replaces each pixel of a box with what f makes of its colour.
func (s *Surface) Combine(in *interp.Interp, box image.Rectangle, f func(at image.Point, old scene.Color) scene.Color) {
	box = box.Intersect(s.Clip)
	in.Step(4 * box.Dx() * box.Dy())
	target := s.rasterise(in)
	target.opaque, s.keyed = target.opaque && !s.Translucent, false
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c := f(image.Pt(x, y), straight(target.picture.RGBAAt(x, y)))
			if !s.Translucent {
				c.A = 255
			}
			target.picture.SetRGBA(x, y, premultiplied(c))
		}
	}
}

// Reader returns a function that gives the colour which a pixel has now. The pixels of the Key
// are transparent. The caller counts the steps of reading.
func (s *Surface) Reader(in *interp.Interp) func(at image.Point) scene.Color {
	s.applyKey(in)
	s.flatten(in)
	base := &s.items[0]
	base.share()
	picture, origin := base.pixels(in), image.Pt(base.Source.X, base.Source.Y)
	return func(at image.Point) scene.Color { return straight(picture.RGBAAt(origin.X+at.X, origin.Y+at.Y)) }
}
