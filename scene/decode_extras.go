//go:build !slim

package scene

import (
	"fmt"

	"github.com/playfield/playfield/internal/render/runlength"
)

// maxBitmapPixels limits the bitmaps of one frame together.
const maxBitmapPixels = MaxSide * MaxSide

// style returns nil unless the field is an object, since MLGame ignores whatever it is.
func (f *fields) style() *Style {
	if !f.get("style").IsObject() {
		return nil
	}
	var inner fields
	inner.err = inner.read(f.get("style"))
	optionalColor := func(key string) Color {
		if !inner.has(key) {
			return Color{}
		}
		return inner.colorAt(key)
	}
	s := &Style{
		Stroke: inner.finite("stroke"), Angle: inner.finite("angle"), Clip: inner.region("clip"),
		StrokeColor: optionalColor("stroke_color"), Gradient: optionalColor("gradient"), ShadowColor: optionalColor("shadow_color"),
	}
	if inner.has("shadow") {
		var offset [2]float64
		inner.numbers("shadow", offset[:])
		s.Shadow = Point{X: offset[0], Y: offset[1]}
	}
	f.fail("style", inner.err)
	return s
}

// region reads a field that may be absent.
func (f *fields) region(key string) Region {
	var r [4]float64
	if f.has(key) {
		f.numbers(key, r[:])
	}
	return Region{X: truncate(r[0]), Y: truncate(r[1]), Width: truncate(r[2]), Height: truncate(r[3])}
}

func (f *fields) voice() Voice {
	return Voice{
		ID: truncate(f.number("id")), Sound: f.get("sound_id").String(), Pitch: f.finite("pitch"),
		Time: f.finite("time"), Length: f.finite("length"), Volume: min(max(f.number("volume"), 0), 1), Music: f.flag("music"),
	}
}

func (f *fields) bitmaps() (bitmaps []Bitmap) {
	pixels := 0
	f.each("bitmaps", func(entry *fields) {
		id, text := entry.text("image_id"), entry.text("pixels")
		width, height := truncate(entry.number("width")), truncate(entry.number("height"))
		pixels += width * height
		if min(width, height) < 1 || max(width, height) > MaxSide || pixels > maxBitmapPixels {
			entry.fail("width", fmt.Errorf("the size is %dx%d; the limit is 1 to %d pixels a side, and %d million in all", width, height, MaxSide, maxBitmapPixels>>20))
		}
		if entry.err == nil {
			picture, err := runlength.Decode(text, width, height)
			entry.fail("pixels", err)
			bitmaps = append(bitmaps, Bitmap{ID: id, Picture: picture})
		}
	})
	return bitmaps
}
