package canvas

import (
	"cmp"
	"image"
	"image/color"

	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// maxPixels limits a bitmap.
const maxPixels = 16 << 20

// bitmap is a flattened picture.
type bitmap struct {
	picture *image.RGBA
	opaque  bool
	// shared says that something besides its surface may hold it, so that it must never change again.
	shared bool
}

func (it *item) share() {
	if it.bitmap != nil && !it.bitmap.shared { // other goroutines may be reading one that is
		it.bitmap.shared = true
	}
}

// base returns the first item, if it is an image that fills the surface with its pixels as they are.
func (s *Surface) base() *item {
	if len(s.items) == 0 {
		return nil
	}
	if it := &s.items[0]; it.isPlainImage() && it.Fade == 0 && it.bounds() == s.Bounds() {
		return it
	}
	return nil
}

// flatten leaves the surface with one item, which is its base.
func (s *Surface) flatten(in *interp.Interp) {
	if len(s.items) != 1 || s.base() == nil {
		s.rasterise(in)
	}
}

// rasterise leaves the surface with one item, and returns its pixels, which may be changed.
func (s *Surface) rasterise(in *interp.Interp) *bitmap {
	whole := s.Bounds()
	rest := Surface{items: s.items}
	var target *bitmap
	if base := s.base(); base != nil && base.bitmap != nil && !base.bitmap.shared {
		target, rest.items = base.bitmap, s.items[1:]
		if len(rest.items) == 0 {
			return target
		}
	} else {
		if s.Width*s.Height > maxPixels {
			in.Refuse("work on the pixels of a Surface that has more than 16 million", "Use several smaller ones.")
		}
		in.Alloc(interp.ObjectSize + 4*s.Width*s.Height)
		if s.screen && !rest.coversAll(in, whole) {
			rest.items = append([]item{s.backdrop(in)}, s.items...)
		}
		target = &bitmap{picture: image.NewRGBA(whole), opaque: rest.coversAll(in, whole)}
	}
	rest.paintOn(in, target.picture, whole)
	flat := item{Object: scene.Image("", 0, 0, s.Width, s.Height), bitmap: target}
	flat.Source = regionOf(whole)
	s.items, s.kept = []item{flat}, min(s.kept, 1)
	return target
}

func (s *Surface) coversAll(in *interp.Interp, whole image.Rectangle) bool {
	return len(s.items) > 0 && whole.In(s.items[0].bounds()) && s.items[0].isOpaque(in)
}

func (s *Surface) paintOn(in *interp.Interp, picture *image.RGBA, window image.Rectangle) {
	var shown Surface
	for i := range s.items {
		in.Step(s.items[i].steps(window))
		if s.items[i].bounds().Overlaps(window) {
			shown.items = append(shown.items, s.items[i])
		}
	}
	var frame scene.Frame
	shown.Draw(&frame)
	graphicsOf(in).withCompositor(func(c *raster.Compositor) { c.Draw(picture, window, &frame) })
}

func (s *Surface) overwrite(in *interp.Interp, shape item) {
	if !shape.clip(s.Clip) {
		return
	}
	target := s.rasterise(in)
	target.opaque, s.keyed = false, false
	in.Step(4 * shape.steps(s.Bounds()))
	graphicsOf(in).withCompositor(func(c *raster.Compositor) { c.Overwrite(target.picture, shape.Object) })
}

// At returns the colour of a pixel inside the surface.
func (s *Surface) At(in *interp.Interp, at image.Point) scene.Color {
	var c color.RGBA
	if s.screen {
		c = s.screenAt(in, at)
	} else {
		s.flatten(in)
		base := &s.items[0]
		c = base.pixels(in).RGBAAt(base.Source.X+at.X, base.Source.Y+at.Y)
	}
	in.Step(8)
	if c.A == 0 && s.keyed {
		return s.Key
	}
	return straight(c)
}

func straight(c color.RGBA) scene.Color {
	if c.A == 0 || c.A == 255 {
		return scene.Color(c)
	}
	divide := func(v uint8) uint8 { return uint8(min((int(v)*255+int(c.A)/2)/int(c.A), 255)) }
	return scene.Color{R: divide(c.R), G: divide(c.G), B: divide(c.B), A: c.A}
}

func premultiplied(c scene.Color) color.RGBA {
	times := func(v uint8) uint8 { return uint8((int(v)*int(c.A) + 127) / 255) }
	return color.RGBA{R: times(c.R), G: times(c.G), B: times(c.B), A: c.A}
}

// pixels returns the whole image that the item shows, which must not be changed.
func (it *item) pixels(in *interp.Interp) *image.RGBA {
	if it.bitmap != nil {
		return it.bitmap.picture
	}
	return cmp.Or(graphicsOf(in).pixels(it.Image), new(image.RGBA))
}

// Set replaces a pixel. name is for the object that it may become.
func (s *Surface) Set(in *interp.Interp, at image.Point, c scene.Color, name string) {
	switch {
	case s.screen:
		s.Paint(in, scene.Rect(at.X, at.Y, 1, 1, c).Named(name))
	case at.In(s.Clip):
		in.Step(8)
		if !s.Translucent {
			c.A = 255
		}
		target := s.rasterise(in)
		target.opaque, s.keyed = target.opaque && c.A == 255, false
		target.picture.SetRGBA(at.X, at.Y, premultiplied(c))
	}
}

// SetKey sets the colour that is not drawn on other surfaces. Zero means none.
func (s *Surface) SetKey(in *interp.Interp, key scene.Color) {
	if s.keyed && key != s.Key {
		s.replaceColor(in, [4]uint8{}, [4]uint8{s.Key.R, s.Key.G, s.Key.B, 255})
		s.keyed = false
	}
	s.Key = key
}

func (s *Surface) applyKey(in *interp.Interp) {
	if s.Key != (scene.Color{}) && !s.keyed {
		s.replaceColor(in, [4]uint8{s.Key.R, s.Key.G, s.Key.B, 255}, [4]uint8{})
		s.keyed = true
	}
}

func (s *Surface) replaceColor(in *interp.Interp, old, replacement [4]uint8) {
	target := s.rasterise(in)
	target.opaque = false
	in.Step(s.Width * s.Height / 4)
	for pix := target.picture.Pix; len(pix) > 0; pix = pix[4:] {
		if [4]uint8(pix) == old {
			copy(pix, replacement[:])
		}
	}
}
