package canvas

import (
	"image"

	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// simplify leaves the surface with one unrotated image that fills it, which painters can scale, flip and turn.
func (s *Surface) simplify(in *interp.Interp) {
	if len(s.items) == 1 {
		if it := &s.items[0]; it.Kind == scene.KindImage && it.Angle == 0 && !it.Centered && it.Style == nil && it.bounds() == s.Bounds() {
			return
		}
	}
	s.rasterise(in)
}

// transformed returns a copy of the surface, whose one image change alters.
func (s *Surface) transformed(in *interp.Interp, change func(o *scene.Object)) *Surface {
	s.applyKey(in)
	s.simplify(in)
	s.items[0].share()
	only := s.items[0]
	change(&only.Object)
	width, height := raster.RotatedSize(only.Width, only.Height, only.Angle)
	result := New(in, Whole(width), Whole(height), s.Translucent)
	result.Fade, result.Key, result.keyed, result.items = s.Fade, s.Key, s.keyed, []item{only}
	return result
}

// Scaled returns a copy that is stretched to a size.
func (s *Surface) Scaled(in *interp.Interp, width, height int) *Surface {
	return s.transformed(in, func(o *scene.Object) { *o = o.Sized(width, height) })
}

// Flipped returns a copy that is mirrored left to right, top to bottom, or both.
func (s *Surface) Flipped(in *interp.Interp, x, y bool) *Surface {
	return s.transformed(in, func(o *scene.Object) { *o = o.Flipped(o.FlipX != x, o.FlipY != y) })
}

// Rotated returns a copy that is turned anticlockwise by an angle in radians, with transparent corners.
func (s *Surface) Rotated(in *interp.Interp, angle float64) *Surface {
	return s.transformed(in, func(o *scene.Object) { o.Angle = angle })
}

// Cropped returns a copy of a part that lies inside the surface.
func (s *Surface) Cropped(in *interp.Interp, part image.Rectangle) *Surface {
	whole := s.Copy(in)
	whole.Fade = 0
	result := New(in, part.Dx(), part.Dy(), true)
	result.Blit(in, whole, Placement{Part: part})
	result.Translucent, result.Fade, result.Key, result.keyed = s.Translucent, s.Fade, s.Key, whole.keyed
	return result
}
