package raster

import (
	"image"
	"math"

	"github.com/playfield/playfield/scene"
)

// Fitted draws a stage's frames straight at another size, stretched to fit, for
// programs that learn from pixels. It leaves out the toggle layers.
//
// The result is close to Painter's picture averaged down, except that no object
// is thinner than a pixel, and that shapes, tiles and solid or large images end
// on whole pixels, so that neighbours leave no seam. It depends on the frame
// alone. Fitted is not safe for concurrent use.
type Fitted struct {
	stage scene.Stage
	x, y  axis

	// canvas has the pixels. Its rows end in a block or more that is never shown,
	// and memory has one before the first, so whole blocks may hang over either side.
	canvas Painter
	memory []pixel

	scenery scenery
	looks   looks
	points  []scene.Point // scratch for polygons
	columns []cellEdges   // scratch for tiles
}

// NewFitted returns a painter of pictures of a size. Both sizes must be within the limits.
func NewFitted(stage scene.Stage, width, height int) *Fitted {
	f := &Fitted{stage: stage, x: newAxis(stage.Width, width), y: newAxis(stage.Height, height)}
	stride := wholeBlocks(width) + block
	f.memory = make([]pixel, block+stride*height)
	f.canvas = Painter{width: stride, height: height, pix: f.memory[block:], row: make([]pixel, stride)}
	f.canvas.sprites.init(stage.Images)
	f.looks.init()
	return f
}

// RGB paints a frame, and writes three bytes for each pixel, row by row.
func (f *Fitted) RGB(frame *scene.Frame, into []byte) {
	f.draw(frame)
	for y, width := 0, f.x.size; y < f.y.size; y++ {
		packRGB(into[3*y*width:][:3*width], f.canvas.span(y, 0, width))
	}
}

// Grey is RGB with one byte of brightness for each pixel.
func (f *Fitted) Grey(frame *scene.Frame, into []byte) {
	f.draw(frame)
	for y, width := 0, f.x.size; y < f.y.size; y++ {
		packGrey(into[y*width:][:width], f.canvas.span(y, 0, width))
	}
}

func (f *Fitted) draw(frame *scene.Frame) {
	camera := placement{shift: f.stage.Bias, zoom: 1}
	if frame.HasBias {
		camera.shift = frame.Bias
	}
	f.background(frame.Background, &camera)
	f.layer(frame.Objects, &camera)
	f.layer(frame.Foreground, &placement{zoom: 1, fixed: true})
}

// layer puts each object on the stage's pixels as Painter does, and scales from there.
func (f *Fitted) layer(objects scene.Layer, at *placement) {
	for i := range objects {
		o := &objects[i]
		if !Finite(o) {
			continue
		}
		f.looks.trim()
		switch o.Kind {
		case scene.KindRect:
			corner := at.cut(o.X, o.Y)
			f.rect(f.box(corner.X, corner.Y, at.size(o.Width), at.size(o.Height)), premultiplied(o.Color))
		case scene.KindCircle:
			x, y := at.at(o.X, o.Y)
			f.circle(x, y, o.Radius, premultiplied(o.Color))
		case scene.KindLine:
			f.line(at.cut(o.X, o.Y), at.cut(o.X2, o.Y2), at.size(o.Width), solid(o.Color))
		case scene.KindPolygon:
			f.polygon(o.Points, at, solid(o.Color))
		case scene.KindOutline:
			f.outline(o.Points, at, solid(o.Color))
		case scene.KindImage:
			f.image(o, at)
		case scene.KindTiles:
			f.tiles(o, at)
		case scene.KindText:
			f.text(o, at)
		}
	}
}

// axis takes one of the stage's coordinates to the picture's.
type axis struct {
	stage, scale float64
	size         int
}

func newAxis(stage, size int) axis {
	return axis{stage: float64(stage), scale: float64(size) / float64(stage), size: size}
}

// at converts its product so that no processor fuses it with a sum.
func (a *axis) at(v float64) float64 { return float64(v * a.scale) }

// shows reports whether any of a stretch of the stage is in view.
func (a *axis) shows(from, length float64) bool {
	return length > 0 && from < a.stage && from+length > 0
}

// whole returns the nearest whole pixels to a stretch that shows: at least one, and one in view.
func (a *axis) whole(from, length float64) (start, end float64) {
	start, end = math.Floor(a.at(from)+0.5), math.Floor(a.at(from+length)+0.5)
	if start == end {
		start = math.Floor(a.at(from + length/2))
		end = start + 1
	}
	shift := max(1-end, 0) - max(start+1-float64(a.size), 0)
	return start + shift, end + shift
}

// box returns the pixels in view of a box on the stage.
func (f *Fitted) box(x, y, width, height float64) image.Rectangle {
	if !f.x.shows(x, width) || !f.y.shows(y, height) {
		return image.Rectangle{}
	}
	left, right := f.x.whole(x, width)
	top, bottom := f.y.whole(y, height)
	return image.Rect(within(left, f.x.size), within(top, f.y.size), within(right, f.x.size), within(bottom, f.y.size))
}

// from returns the memory from a pixel on. x may be less than a block left of the picture.
func (f *Fitted) from(x, y int) []pixel { return f.memory[block+y*f.canvas.width+x:] }
