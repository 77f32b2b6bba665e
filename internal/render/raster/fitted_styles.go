package raster

import (
	"image"
	"math"

	"github.com/playfield/playfield/scene"
)

// styled draws an object that has a Style.
func (f *Fitted) styled(o *scene.Object, tf *transform) {
	if clip := o.Style.Clip; clip != (scene.Region{}) {
		f.unclipped = append(f.unclipped[:0], f.canvas.pix...)
		corner := tf.applyTrunc(float64(clip.X), float64(clip.Y))
		defer f.restoreOutside(f.box(corner.X, corner.Y, float64(clip.Width), float64(clip.Height)))
	}
	stroke := max(math.Trunc(o.Style.Stroke), 1)
	switch stroked := o.Style.Stroke > 0; {
	case o.Kind == scene.KindText && hasTextEffects(o.Style):
		s, t, centre := f.canvas.placeLabel(o, tf)
		width, height := t.box(float64(s.width), float64(s.height))
		if x, y := centre.X-width/2, centre.Y-height/2; f.x.visible(x, width) && f.y.visible(y, height) {
			f.supersample(&s, t, x, y, fadeTint(o.Fade))
		}
	case o.Kind == scene.KindRect && stroked:
		for _, side := range rectSides(o, tf, stroke) {
			f.rect(f.box(side.x, side.y, side.width, side.height), blended(o))
		}
	case o.Kind == scene.KindRect && o.Style.Gradient != (scene.Color{}):
		corner := tf.applyTrunc(o.X, o.Y)
		box := f.box(corner.X, corner.Y, math.Trunc(o.Width), math.Trunc(o.Height))
		for y := box.Min.Y; y < box.Max.Y; y++ {
			f.rect(image.Rect(box.Min.X, y, box.Max.X, y+1), gradientAt(o, ((float64(y)+0.5)/f.y.scale-corner.Y)/o.Height))
		}
	case o.Kind == scene.KindCircle && stroked && stroke < o.Radius:
		f.ring(o, tf, stroke)
	case o.Kind == scene.KindPolygon && stroked:
		f.edges(o.Points, tf, stroke, faded(o))
	default:
		f.object(o, tf)
	}
}

// ring draws a circle's outline as a polygon with a hole.
func (f *Fitted) ring(o *scene.Object, tf *transform, stroke float64) {
	const sides = 24
	var corners [2 * (sides + 1)]scene.Point
	for i := range corners {
		radius := o.Radius - 0.5
		if i > sides {
			radius -= stroke - 1
		}
		t := newRotation(2 * math.Pi * float64(i%(sides+1)) / sides)
		corners[i].X, corners[i].Y = tf.apply(o.X+float64(radius*t.cos), o.Y+float64(radius*t.sin))
	}
	f.polygon(corners[:], &transform{zoom: 1}, blended(o))
}

// restoreOutside undoes the last object outside a box of the output.
func (f *Fitted) restoreOutside(box image.Rectangle) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		copy(f.unclipped[y*f.canvas.width+box.Min.X:], f.canvas.span(y, box.Min.X, box.Max.X))
	}
	copy(f.canvas.pix, f.unclipped)
}
