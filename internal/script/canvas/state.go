package canvas

import (
	"image"
	"slices"

	"github.com/playfield/playfield/internal/render/runlength"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// How a surface other than the screen is stored in a snapshot.

// MaxSide limits a surface's width and height.
const MaxSide = scene.MaxSide

var bitmapType = interp.NewType("playfield.bitmap", nil)

func init() { interp.Register[bitmap]("canvas.bitmap") }

// Type implements interp.Object, so that a snapshot holds a shared bitmap once. No script sees one.
func (*bitmap) Type() *interp.Type { return bitmapType }

// State implements interp.Object.
func (b *bitmap) State(c *interp.Codec) {
	var size image.Point
	var text string
	switch {
	case c.Measuring():
		c.Len(len(b.picture.Pix), 1)
		return
	case !c.Decoding():
		size, text = b.picture.Rect.Size(), string(runlength.Append(nil, b.picture))
	}
	SizeState(c, &size.X, &size.Y)
	c.Bool(&b.opaque)
	c.Bool(&b.shared)
	c.String(&text)
	if c.Decoding() {
		c.Reserve(4 * size.X * size.Y)
		var err error
		b.picture, err = runlength.Decode(text, size.X, size.Y)
		c.Check(err == nil)
	}
}

// SizeState describes a width and a height.
func SizeState(c *interp.Codec, width, height *int) {
	c.Int(width)
	c.Int(height)
	c.Check(min(*width, *height) >= 0 && max(*width, *height) <= MaxSide)
}

// State describes the surface. A hash has only its size, as the rest is visual.
func (s *Surface) State(c *interp.Codec) {
	SizeState(c, &s.Width, &s.Height)
	if c.Hashing() {
		return
	}
	c.Bool(&s.Translucent)
	c.Bool(&s.keyed)
	numbers(c, &s.Fade)
	colors(c, &s.Key)
	integers(c, &s.Clip.Min.X, &s.Clip.Min.Y, &s.Clip.Max.X, &s.Clip.Max.Y)
	c.Check(s.Clip.In(s.Bounds()))
	if n := c.Len(len(s.items), itemSize); c.Decoding() {
		c.Check(n <= maxItems)
		s.items = make([]item, n)
	}
	for i := range s.items {
		s.items[i].state(c)
	}
	c.AfterDecoding(func() {
		if base := s.base(); base != nil && base.bitmap != nil && !base.bitmap.shared {
			c.Check(base.bitmap.picture.Rect == s.Bounds())
		}
	})
}

func (it *item) state(c *interp.Codec) {
	c.Name((*string)(&it.Kind))
	c.Check(slices.Contains([]scene.Kind{scene.KindRect, scene.KindLine, scene.KindPolygon, scene.KindCircle, scene.KindImage, scene.KindText}, it.Kind))
	numbers(c, &it.X, &it.Y, &it.Width, &it.Height, &it.Fade)
	colors(c, &it.Color)
	switch it.Kind {
	case scene.KindImage:
		c.Name(&it.Image)
		regionState(c, &it.Source)
		numbers(c, &it.Angle)
		c.Bool(&it.FlipX)
		c.Bool(&it.FlipY)
		if isPresent(c, it.bitmap != nil) {
			interp.Pointer(c, &it.bitmap)
		}
	case scene.KindText:
		align := int(it.Align)
		c.String(&it.Text)
		c.Name(&it.Font.Family)
		integers(c, &it.Font.Size, &align)
		c.Bool(&it.Font.Bold)
		c.Bool(&it.Font.Italic)
		c.Check(it.Font.Size >= 0 && it.Font.Size <= scene.MaxFontSize && align >= 0 && align <= int(scene.Right))
		it.Align = scene.Align(align)
	default:
		numbers(c, &it.X2, &it.Y2, &it.Radius)
		if n := c.Len(len(it.Points), 0); c.Decoding() && n > 0 {
			it.Points = make([]scene.Point, n)
		}
		for i := range it.Points {
			numbers(c, &it.Points[i].X, &it.Points[i].Y)
		}
	}
	if isPresent(c, it.Style != nil) {
		if c.Decoding() {
			it.Style = new(scene.Style)
		}
		style := it.Style
		numbers(c, &style.Stroke, &style.Shadow.X, &style.Shadow.Y, &style.Angle)
		colors(c, &style.StrokeColor, &style.Gradient, &style.ShadowColor)
		regionState(c, &style.Clip)
	}
}

func isPresent(c *interp.Codec, present bool) bool {
	c.Bool(&present)
	return present
}

// maxStored is far above any coordinate that a script can give, and keeps the arithmetic on them from overflowing.
const maxStored = 1 << 30

func numbers(c *interp.Codec, fields ...*float64) {
	for _, field := range fields {
		if isPresent(c, *field != 0) {
			c.Float(field)
			c.Check(*field > -maxStored && *field < maxStored)
		}
	}
}

func integers(c *interp.Codec, fields ...*int) {
	for _, field := range fields {
		c.Int(field)
		c.Check(*field > -maxStored && *field < maxStored)
	}
}

func regionState(c *interp.Codec, r *scene.Region) { integers(c, &r.X, &r.Y, &r.Width, &r.Height) }

func colors(c *interp.Codec, fields ...*scene.Color) {
	for _, field := range fields {
		packed := uint64(field.A)<<24 | uint64(field.R)<<16 | uint64(field.G)<<8 | uint64(field.B)
		c.Uint64(&packed)
		if c.Decoding() {
			*field = scene.Color{A: uint8(packed >> 24), R: uint8(packed >> 16), G: uint8(packed >> 8), B: uint8(packed)}
		}
	}
}
