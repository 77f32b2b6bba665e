// Package raster draws scenes into memory. Its geometry matches pygame's to the pixel, because
// MLGame's games were designed against that; docs/scenes.md gives the rules.
//
// Once a scene's sprites and glyphs are cached, drawing allocates nothing. The caches are
// bounded, and the time to draw an object depends only on the visible pixels that it covers.
package raster

import (
	"context"
	"image"
	"math"
	"unsafe"

	"github.com/playfield/playfield/scene"
)

// Options holds the viewer's settings for drawing a frame.
type Options struct {
	Pan         scene.Point
	Zoom        float64 // about the centre of the stage; 0 means 1
	HideToggles bool
	NoText      bool
	// Clip blacks out what lies beyond the stage when it is panned or zoomed out, for a game
	// that draws only what is on the stage.
	Clip bool
}

// Painter draws the frames of one stage. It is not safe for concurrent use.
type Painter struct {
	stage         scene.Stage
	width, height int
	picture       *image.RGBA
	pix           []pixel         // the picture's memory
	window        image.Rectangle // the part of the picture that may be drawn on
	row           []pixel         // scratch, as wide as the stage
	corners       []scene.Point   // scratch for polygons
	crossings     []float64

	backgroundCache backgroundCache
	sprites         spriteCache
	glyphs          glyphCache
	labels          labelCache
	stencil         stencil
	noText          bool
	done            <-chan struct{} // nil outside DrawContext
}

// New returns a painter for a stage, whose size must be within the limits.
func New(stage scene.Stage) *Painter {
	p := &Painter{stage: stage, width: stage.Width, height: stage.Height}
	p.picture = image.NewRGBA(image.Rect(0, 0, p.width, p.height))
	p.pix = pixelsOf(p.picture)
	p.row = make([]pixel, p.width)
	p.window = p.picture.Rect
	p.sprites.init(stage.Images)
	p.glyphs.library.assets = stage.Fonts
	return p
}

// Draw paints a frame. The picture is valid until the next call.
func (p *Painter) Draw(frame *scene.Frame, options Options) *image.RGBA {
	bias := p.stage.Bias
	zoom := options.Zoom
	if frame.HasBias {
		bias = frame.Bias
	}
	if zoom == 0 {
		zoom = 1
	}
	camera := transform{
		offset:     scene.Point{X: bias.X + options.Pan.X, Y: bias.Y + options.Pan.Y},
		zoomOffset: scene.Point{X: float64(p.width) / 2 * (1 - zoom), Y: float64(p.height) / 2 * (1 - zoom)},
		zoom:       zoom,
	}
	screen := transform{zoom: 1, screenSpace: true}
	p.noText = options.NoText
	p.sprites.setBitmaps(frame.Bitmaps)
	if len(frame.Bitmaps) > 0 { // the cache knows an image only by its ID
		p.backgroundCache.valid = false
	}

	p.background(frame.Background, &camera)
	p.layer(frame.Objects, &camera)
	if options.Clip {
		p.maskOutside(transform{offset: options.Pan, zoomOffset: camera.zoomOffset, zoom: zoom})
	}
	if !options.HideToggles {
		p.layer(frame.Toggle, &screen)
		p.layer(frame.ToggleWithBias, &camera)
	}
	p.layer(frame.Foreground, &screen)
	return p.picture
}

// maskOutside paints black around the place where the viewer's transform puts the stage.
func (p *Painter) maskOutside(viewer transform) {
	corner := func(x, y int) image.Point {
		screenX, screenY := viewer.apply(float64(x), float64(y))
		return image.Pt(int(min(max(screenX, 0), float64(p.width))), int(min(max(screenY, 0), float64(p.height))))
	}
	from, to := corner(0, 0), corner(p.width, p.height)
	p.rect(image.Rect(0, 0, p.width, from.Y), opaque)
	p.rect(image.Rect(0, to.Y, p.width, p.height), opaque)
	p.rect(image.Rect(0, from.Y, from.X, to.Y), opaque)
	p.rect(image.Rect(to.X, from.Y, p.width, to.Y), opaque)
}

// DrawContext is Draw that gives up when ctx ends, since a frame within the limits can
// take minutes.
func (p *Painter) DrawContext(ctx context.Context, frame *scene.Frame, options Options) (*image.RGBA, error) {
	p.done = ctx.Done()
	picture := p.Draw(frame, options)
	p.done = nil
	if err := ctx.Err(); err != nil {
		p.backgroundCache.valid = false // it may be half drawn
		return nil, err
	}
	return picture, nil
}

// cancelled is checked in each loop whose length the scene decides.
func (p *Painter) cancelled() bool {
	if p.done == nil {
		return false
	}
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// transform maps a layer's coordinates to the picture's.
type transform struct {
	offset, zoomOffset scene.Point
	zoom               float64
	screenSpace        bool
}

// apply transforms a point. The float64 conversions prevent fused multiply-adds, whose results
// would differ between processors.
func (t *transform) apply(x, y float64) (float64, float64) {
	return float64((x+t.offset.X)*t.zoom) + t.zoomOffset.X, float64((y+t.offset.Y)*t.zoom) + t.zoomOffset.Y
}

// applyTrunc transforms a point, and truncates the result towards zero.
func (t *transform) applyTrunc(x, y float64) scene.Point {
	x, y = t.apply(x, y)
	return scene.Point{X: math.Trunc(x), Y: math.Trunc(y)}
}

func (t *transform) scaleLength(v float64) float64 { return math.Trunc(v * t.zoom) }

func (p *Painter) layer(objects scene.Layer, tf *transform) {
	for i := 0; i < len(objects) && !p.cancelled(); i++ {
		switch o := &objects[i]; {
		case !Finite(o):
		case o.Style != nil:
			p.styled(o, tf)
		default:
			p.object(o, tf)
		}
	}
}

func (p *Painter) object(o *scene.Object, tf *transform) {
	switch o.Kind {
	case scene.KindRect:
		corner := tf.applyTrunc(o.X, o.Y)
		p.rect(p.clip(corner.X, corner.Y, tf.scaleLength(o.Width), tf.scaleLength(o.Height)), blended(o))
	case scene.KindCircle:
		x, y := tf.apply(o.X, o.Y)
		p.circle(x, y, o.Radius*tf.zoom, blended(o))
	case scene.KindLine:
		p.line(tf.applyTrunc(o.X, o.Y), tf.applyTrunc(o.X2, o.Y2), tf.scaleLength(o.Width), faded(o))
	case scene.KindPolygon:
		p.once(faded(o), func(c pixel) { p.polygon(o.Points, tf, c) })
	case scene.KindOutline:
		if !tf.screenSpace {
			p.once(faded(o), func(c pixel) { p.edges(o.Points, tf, max(tf.scaleLength(outlineWidth), 1), c) })
		}
	case scene.KindImage:
		p.image(o, tf)
	case scene.KindTiles:
		p.tiles(o, tf)
	case scene.KindText:
		if !p.noText {
			p.text(o, tf)
		}
	}
}

// Finite reports whether an object's geometry is free of NaN and infinity. Painters skip an
// object for which it is false.
func Finite(o *scene.Object) bool {
	sum := math.Abs(o.X) + math.Abs(o.Y) + math.Abs(o.X2) + math.Abs(o.Y2) +
		math.Abs(o.Width) + math.Abs(o.Height) + math.Abs(o.Radius) + math.Abs(o.Angle) + math.Abs(o.Fade)
	for _, point := range o.Points {
		sum += math.Abs(point.X) + math.Abs(point.Y)
	}
	if s := o.Style; s != nil {
		sum += math.Abs(s.Stroke) + math.Abs(s.Angle) + math.Abs(s.Shadow.X) + math.Abs(s.Shadow.Y)
	}
	return sum < math.MaxFloat64
}

// clip intersects a box, whose coordinates are whole numbers, with the window.
func (p *Painter) clip(x, y, width, height float64) image.Rectangle {
	w := &p.window
	return image.Rectangle{
		Min: image.Point{X: max(clampInt(x, w.Max.X), w.Min.X), Y: max(clampInt(y, w.Max.Y), w.Min.Y)},
		Max: image.Point{X: clampInt(x+width, w.Max.X), Y: clampInt(y+height, w.Max.Y)},
	}
}

// clampInt truncates v and clamps it to the range from 0 to limit. NaN gives 0.
func clampInt(v float64, limit int) int {
	if v >= float64(limit) {
		return limit
	}
	if v > 0 {
		return int(v)
	}
	return 0
}

// span returns the pixels of row y from x1 up to x2.
func (p *Painter) span(y, x1, x2 int) []pixel { return p.pix[y*p.width+x1 : y*p.width+x2] }

func pixelsOf(picture *image.RGBA) []pixel {
	return unsafe.Slice((*pixel)(unsafe.Pointer(unsafe.SliceData(picture.Pix))), len(picture.Pix)/4)
}
