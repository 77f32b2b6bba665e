package raster

import "github.com/playfield/playfield/scene"

// fittedBackgroundCache holds the pixels that consecutive frames start with: the stage's
// colour and background, and the leading rects and images of the frame's background layer that
// have not moved on the screen. It never changes the output.
type fittedBackgroundCache struct {
	pix               []pixel
	bias              scene.Point     // the camera offset at which the stage's background was drawn in pix
	cached            []backgroundKey // the frame's objects that are drawn in pix
	previous, current []backgroundKey // the objects of the last two frames
}

// backgroundKey is everything that the pixels of a rect or an image depend on.
type backgroundKey struct {
	x, y, width, height, angle, fade float64
	source                           scene.Region
	image                            string
	color                            scene.Color
	rect, flipX, flipY, centered     bool
}

// background starts a frame, and draws up to the end of its background layer.
func (f *Fitted) background(layer scene.Layer, camera *transform) {
	s := &f.backgroundCache
	s.previous, s.current = s.current, s.previous[:0]
	for i := 0; i < len(layer) && f.cacheable(&layer[i]); i++ {
		o := &layer[i]
		x, y := camera.apply(o.X, o.Y)
		s.current = append(s.current, backgroundKey{x, y, o.Width, o.Height, o.Angle, o.Fade, o.Source, o.Image, o.Color, o.Kind == scene.KindRect, o.FlipX, o.FlipY, o.Centered})
	}
	done := len(s.cached)
	hasStageBackground := len(f.stage.Background) > 0
	valid := s.pix != nil && (!hasStageBackground || s.bias == camera.offset) && commonPrefixLen(s.cached, s.current) == done
	if valid {
		copy(f.canvas.pix, s.pix)
	} else {
		done = 0
		fill(f.canvas.pix, solid(f.stage.Color))
		f.layer(f.stage.Background, camera)
	}
	same := max(commonPrefixLen(s.previous, s.current), done)
	f.layer(layer[done:same], camera)
	if same > done || hasStageBackground && !valid {
		s.pix = append(s.pix[:0], f.canvas.pix...)
		s.cached = append(s.cached[:0], s.current[:same]...)
		s.bias = camera.offset
	}
	f.layer(layer[same:], camera)
}

// cacheable reports whether a backgroundKey describes all of an object.
func (f *Fitted) cacheable(o *scene.Object) bool {
	return o.Style == nil && (o.Kind == scene.KindRect || o.Kind == scene.KindImage && f.canvas.sprites.bitmaps[o.Image] == nil)
}

// commonPrefixLen returns how many leading keys two lists have in common.
func commonPrefixLen(a, b []backgroundKey) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
