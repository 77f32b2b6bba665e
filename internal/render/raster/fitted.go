package raster

import (
	"image"
	"math"

	"github.com/playfield/playfield/scene"
)

// Fitted renders a stage's frames directly at another size, stretched to fit, for agents that
// learn from pixels. It leaves out the toggle layers.
//
// The result is close to Painter's picture downscaled with a box filter. The differences are
// that no object is thinner than a pixel, and that shapes, tiles and opaque or large images
// are snapped to whole pixels, so that adjacent ones leave no seam. The result depends only on
// the frame, never on earlier frames. Fitted is not safe for concurrent use.
type Fitted struct {
	stage scene.Stage
	x, y  axis

	// canvas holds the pixels. Each row ends in at least one block of padding, and memory has
	// another block before the first row, so a block-wide write may overhang either side.
	canvas Painter
	memory []pixel

	backgroundCache fittedBackgroundCache
	scaled          scaledCache
	points          []scene.Point // scratch for polygons
	columns         []cellEdges   // scratch for tiles
	unclipped       []pixel       // scratch for clipping
}

// NewFitted returns a Fitted whose output is width by height pixels. Both that size and the
// stage's must be within the limits.
func NewFitted(stage scene.Stage, width, height int) *Fitted {
	f := &Fitted{stage: stage, x: newAxis(stage.Width, width), y: newAxis(stage.Height, height)}
	stride := roundUpToBlock(width) + block
	f.memory = make([]pixel, block+stride*height)
	f.canvas = Painter{width: stride, height: height, pix: f.memory[block:], row: make([]pixel, stride)}
	f.canvas.sprites.init(stage.Images)
	f.canvas.window = image.Rect(0, 0, stride, height)
	f.canvas.glyphs.library.assets = stage.Fonts
	f.scaled.init()
	return f
}

// RGB paints a frame, and writes three bytes for each pixel, row by row.
func (f *Fitted) RGB(frame *scene.Frame, into []byte) {
	f.draw(frame)
	for y, width := 0, f.x.size; y < f.y.size; y++ {
		packRGB(into[3*y*width:][:3*width], f.canvas.span(y, 0, width))
	}
}

// Grey is like RGB, but writes one byte of brightness for each pixel.
func (f *Fitted) Grey(frame *scene.Frame, into []byte) {
	f.draw(frame)
	for y, width := 0, f.x.size; y < f.y.size; y++ {
		packGrey(into[y*width:][:width], f.canvas.span(y, 0, width))
	}
}

func (f *Fitted) draw(frame *scene.Frame) {
	camera := transform{offset: f.stage.Bias, zoom: 1}
	if frame.HasBias {
		camera.offset = frame.Bias
	}
	f.canvas.sprites.setBitmaps(frame.Bitmaps)
	f.background(frame.Background, &camera)
	f.layer(frame.Objects, &camera)
	f.layer(frame.Foreground, &transform{zoom: 1, screenSpace: true})
}

// layer computes each object's position in stage pixels as Painter does, and then scales it to
// the output.
func (f *Fitted) layer(objects scene.Layer, tf *transform) {
	for i := range objects {
		o := &objects[i]
		if !Finite(o) {
			continue
		}
		f.scaled.resetIfFull()
		if o.Style != nil {
			f.styled(o, tf)
		} else {
			f.object(o, tf)
		}
	}
}

func (f *Fitted) object(o *scene.Object, tf *transform) {
	switch o.Kind {
	case scene.KindRect:
		corner := tf.applyTrunc(o.X, o.Y)
		f.rect(f.box(corner.X, corner.Y, tf.scaleLength(o.Width), tf.scaleLength(o.Height)), blended(o))
	case scene.KindCircle:
		x, y := tf.apply(o.X, o.Y)
		f.circle(x, y, o.Radius, blended(o))
	case scene.KindLine:
		f.line(tf.applyTrunc(o.X, o.Y), tf.applyTrunc(o.X2, o.Y2), tf.scaleLength(o.Width), faded(o))
	case scene.KindPolygon:
		f.polygon(o.Points, tf, faded(o))
	case scene.KindOutline:
		if !tf.screenSpace {
			f.edges(o.Points, tf, outlineWidth, faded(o))
		}
	case scene.KindImage:
		f.image(o, tf)
	case scene.KindTiles:
		f.tiles(o, tf)
	case scene.KindText:
		f.text(o, tf)
	}
}

// axis maps stage coordinates to output coordinates along one axis.
type axis struct {
	stage, scale float64
	size         int
}

func newAxis(stage, size int) axis {
	return axis{stage: float64(stage), scale: float64(size) / float64(stage), size: size}
}

// toOutput scales a stage coordinate. The float64 conversion prevents a fused multiply-add,
// whose result would differ between processors.
func (a *axis) toOutput(v float64) float64 { return float64(v * a.scale) }

// visible reports whether an interval overlaps the stage.
func (a *axis) visible(from, length float64) bool {
	return length > 0 && from < a.stage && from+length > 0
}

// snap rounds a visible interval of the stage to whole output pixels. The result is at least
// one pixel long, and at least one of its pixels is inside the output.
func (a *axis) snap(from, length float64) (start, end float64) {
	start, end = math.Floor(a.toOutput(from)+0.5), math.Floor(a.toOutput(from+length)+0.5)
	if start == end {
		start = math.Floor(a.toOutput(from + length/2))
		end = start + 1
	}
	shift := max(1-end, 0) - max(start+1-float64(a.size), 0)
	return start + shift, end + shift
}

// box returns the output pixels that a box on the stage covers, clipped to the output.
func (f *Fitted) box(x, y, width, height float64) image.Rectangle {
	if !f.x.visible(x, width) || !f.y.visible(y, height) {
		return image.Rectangle{}
	}
	left, right := f.x.snap(x, width)
	top, bottom := f.y.snap(y, height)
	return image.Rect(clampInt(left, f.x.size), clampInt(top, f.y.size), clampInt(right, f.x.size), clampInt(bottom, f.y.size))
}

// pixelsFrom returns the memory starting at pixel x, y. x may be negative by less than a
// block.
func (f *Fitted) pixelsFrom(x, y int) []pixel { return f.memory[block+y*f.canvas.width+x:] }
