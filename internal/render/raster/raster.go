// Package raster draws scenes into memory. Its geometry is pygame's, to the
// pixel, because games were tuned to that; docs/scenes.md gives the rules.
//
// Once it has seen a scene's sprites and letters it allocates nothing. Its
// caches are bounded, and an object costs no more than the pixels it covers.
package raster

import (
	"image"
	"math"
	"unsafe"

	"github.com/playfield/playfield/scene"
)

// Options is how a viewer looks at a frame.
type Options struct {
	Pan         scene.Point
	Zoom        float64 // about the centre of the stage; 0 means 1
	HideToggles bool
	NoText      bool
}

// Painter draws the frames of one stage. It is not safe for concurrent use.
type Painter struct {
	stage         scene.Stage
	width, height int
	picture       *image.RGBA
	pix           []pixel       // the picture's memory
	row           []pixel       // scratch, as wide as the stage
	corners       []scene.Point // scratch for polygons
	crossings     []float64

	backdrop backdrop
	sprites  sprites
	letters  letters
	noText   bool
}

// New returns a painter for a stage, whose size must be within the limits.
func New(stage scene.Stage) *Painter {
	p := &Painter{stage: stage, width: stage.Width, height: stage.Height}
	p.picture = image.NewRGBA(image.Rect(0, 0, p.width, p.height))
	p.pix, p.row = pixelsOf(p.picture), make([]pixel, p.width)
	p.sprites.init(stage.Images)
	return p
}

// Draw paints a frame. The picture is valid until the next call.
func (p *Painter) Draw(frame *scene.Frame, options Options) *image.RGBA {
	bias, zoom := p.stage.Bias, options.Zoom
	if frame.HasBias {
		bias = frame.Bias
	}
	if zoom == 0 {
		zoom = 1
	}
	camera := placement{
		shift:  scene.Point{X: bias.X + options.Pan.X, Y: bias.Y + options.Pan.Y},
		centre: scene.Point{X: float64(p.width) / 2 * (1 - zoom), Y: float64(p.height) / 2 * (1 - zoom)},
		zoom:   zoom,
	}
	screen := placement{zoom: 1, fixed: true}
	p.noText = options.NoText

	p.background(frame.Background, &camera)
	p.layer(frame.Objects, &camera)
	if !options.HideToggles {
		p.layer(frame.Toggle, &screen)
		p.layer(frame.ToggleWithBias, &camera)
	}
	p.layer(frame.Foreground, &screen)
	return p.picture
}

// placement takes a layer's coordinates to the picture's.
type placement struct {
	shift, centre scene.Point
	zoom          float64
	fixed         bool
}

// at converts its products so that no processor fuses them with the sums.
func (a *placement) at(x, y float64) (float64, float64) {
	return float64((x+a.shift.X)*a.zoom) + a.centre.X, float64((y+a.shift.Y)*a.zoom) + a.centre.Y
}

// cut is at, with the result cut towards zero.
func (a *placement) cut(x, y float64) scene.Point {
	x, y = a.at(x, y)
	return scene.Point{X: math.Trunc(x), Y: math.Trunc(y)}
}

func (a *placement) size(v float64) float64 { return math.Trunc(v * a.zoom) }

func (p *Painter) layer(objects scene.Layer, at *placement) {
	for i := range objects {
		if o := &objects[i]; Finite(o) {
			p.object(o, at)
		}
	}
}

func (p *Painter) object(o *scene.Object, at *placement) {
	switch o.Kind {
	case scene.KindRect:
		corner := at.cut(o.X, o.Y)
		p.rect(p.clip(corner.X, corner.Y, at.size(o.Width), at.size(o.Height)), premultiplied(o.Color))
	case scene.KindCircle:
		x, y := at.at(o.X, o.Y)
		p.circle(x, y, o.Radius*at.zoom, premultiplied(o.Color))
	case scene.KindLine:
		p.line(at.cut(o.X, o.Y), at.cut(o.X2, o.Y2), at.size(o.Width), solid(o.Color))
	case scene.KindPolygon:
		p.polygon(o.Points, at, solid(o.Color))
	case scene.KindOutline:
		p.outline(o.Points, at, solid(o.Color))
	case scene.KindImage:
		p.image(o, at)
	case scene.KindTiles:
		p.tiles(o, at)
	case scene.KindText:
		if !p.noText {
			p.text(o, at)
		}
	}
}

// Finite reports whether an object's numbers put it anywhere. Painters skip one
// that they do not.
func Finite(o *scene.Object) bool {
	sum := math.Abs(o.X) + math.Abs(o.Y) + math.Abs(o.X2) + math.Abs(o.Y2) +
		math.Abs(o.Width) + math.Abs(o.Height) + math.Abs(o.Radius) + math.Abs(o.Angle) + math.Abs(o.Fade)
	for _, point := range o.Points {
		sum += math.Abs(point.X) + math.Abs(point.Y)
	}
	return sum < math.MaxFloat64
}

// clip returns the part of a box of whole numbers that is in the picture.
func (p *Painter) clip(x, y, width, height float64) image.Rectangle {
	return image.Rectangle{
		Min: image.Point{X: within(x, p.width), Y: within(y, p.height)},
		Max: image.Point{X: within(x+width, p.width), Y: within(y+height, p.height)},
	}
}

// within returns v held to the range from 0 to limit. NaN gives 0.
func within(v float64, limit int) int {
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
