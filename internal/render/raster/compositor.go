package raster

import (
	"image"

	"github.com/playfield/playfield/scene"
)

// Compositor draws objects over pictures of any size, which may be translucent. It uses none
// of the machine's fonts, so a game may depend on its pixels. It is not safe for concurrent use.
type Compositor struct{ painter Painter }

// NewCompositor returns a compositor that has a stage's images and fonts. The first of the
// fonts stands in for those of the machine.
func NewCompositor(stage scene.Stage) *Compositor {
	c := new(Compositor)
	c.painter.sprites.init(stage.Images)
	c.painter.glyphs.library = fontLibrary{assets: stage.Fonts, portable: true}
	return c
}

// Draw paints a frame's Objects on the part of a picture that lies in window. The picture
// starts at 0, 0 and has no padding.
func (c *Compositor) Draw(picture *image.RGBA, window image.Rectangle, frame *scene.Frame) {
	p := c.begin(picture, window)
	p.sprites.setBitmaps(frame.Bitmaps)
	p.layer(frame.Objects, &transform{zoom: 1})
	p.sprites.setBitmaps(nil)
	p.pix = nil
}

// Overwrite sets the pixels that a shape covers to its colour, alpha included, without blending.
func (c *Compositor) Overwrite(picture *image.RGBA, shape scene.Object) {
	p := c.begin(picture, picture.Rect)
	color := premultiplied(shape.Color)
	shape.Color.A, shape.Fade = 255, 0
	p.throughStencil(func() { p.layer(scene.Layer{shape}, &transform{zoom: 1}) }, func(dst []pixel, coverage []uint8) {
		for x := range dst {
			if coverage[x] != 0 {
				dst[x] = color
			}
		}
	})
	p.pix = nil
}

func (c *Compositor) begin(picture *image.RGBA, window image.Rectangle) *Painter {
	p := &c.painter
	p.width, p.height, p.pix = picture.Rect.Dx(), picture.Rect.Dy(), pixelsOf(picture)
	p.window = window.Intersect(picture.Rect)
	p.row = extend(p.row[:0], p.width)
	return p
}

// Image returns the pixels of one of the stage's images, which must not be changed, or nil.
func (c *Compositor) Image(id string) *image.RGBA {
	if source := c.painter.sprites.source(id); source != nil {
		return source.picture
	}
	return nil
}
