package raster

import "github.com/playfield/playfield/scene"

// scenery is a copy of what frames begin with: the stage's colour and background, and
// those first rects and images of the frames' own that stay in place on the screen.
// Using it changes no pixel.
type scenery struct {
	pix         []pixel
	bias        scene.Point // with which the stage's background is in pix
	kept        []prop      // the frame's objects in pix
	before, now []prop      // of two frames
}

// prop is all that the pixels of a rect or an image depend on.
type prop struct {
	x, y, width, height, angle, fade float64
	source                           scene.Region
	image                            string
	color                            scene.Color
	rect, flipX, flipY, centered     bool
}

// background starts a frame, and draws up to the end of its background layer.
func (f *Fitted) background(layer scene.Layer, camera *placement) {
	s := &f.scenery
	s.before, s.now = s.now, s.before[:0]
	for i := 0; i < len(layer) && (layer[i].Kind == scene.KindRect || layer[i].Kind == scene.KindImage); i++ {
		o := &layer[i]
		x, y := camera.at(o.X, o.Y)
		s.now = append(s.now, prop{x, y, o.Width, o.Height, o.Angle, o.Fade, o.Source, o.Image, o.Color, o.Kind == scene.KindRect, o.FlipX, o.FlipY, o.Centered})
	}
	done, staged := len(s.kept), len(f.stage.Background) > 0
	valid := s.pix != nil && (!staged || s.bias == camera.shift) && common(s.kept, s.now) == done
	if valid {
		copy(f.canvas.pix, s.pix)
	} else {
		done = 0
		fill(f.canvas.pix, solid(f.stage.Color))
		f.layer(f.stage.Background, camera)
	}
	same := max(common(s.before, s.now), done)
	f.layer(layer[done:same], camera)
	if same > done || staged && !valid {
		s.pix, s.kept, s.bias = append(s.pix[:0], f.canvas.pix...), append(s.kept[:0], s.now[:same]...), camera.shift
	}
	f.layer(layer[same:], camera)
}

// common returns how many props two lists begin with alike.
func common(a, b []prop) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
