package canvas

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// Most of what a script draws is plain rects, and in training nobody looks at them. So the screen notes
// them briefly, and makes their items only when it has to.

// Rect is a filled rectangle with no style and no fade.
type Rect struct {
	X, Y, Width, Height float64
	Name                string
	Color               scene.Color

	before int32 // how many items it is drawn over
}

func (r *Rect) object() scene.Object {
	return scene.Rect(r.X, r.Y, r.Width, r.Height, r.Color).Named(r.Name)
}

// Defer is Add for a rect on the screen, and counts the same. Until [Surface.Expand], only Defer, Add, Erase,
// Draw and the methods that follow a tick may be called.
func (s *Surface) Defer(in *interp.Interp, r *Rect) {
	whole := s.Bounds()
	bounds := rectangleOf(scene.Region{X: Whole(r.X), Y: Whole(r.Y), Width: Whole(r.Width), Height: Whole(r.Height)})
	if s.Clip != whole || whole.In(bounds) || s.count() >= maxScreenItems {
		s.Add(in, new(r.object()))
	} else if bounds.Overlaps(whole) {
		in.Alloc(itemSize)
		r.before = int32(len(s.items))
		s.deferred, s.keyed = append(s.deferred, *r), false
	}
}

func (s *Surface) count() int { return len(s.items) + len(s.deferred) }

// Expand puts the deferred rects in their places among the items.
func (s *Surface) Expand() {
	if len(s.deferred) == 0 {
		return
	}
	end := len(s.items)
	s.items = slices.Grow(s.items, len(s.deferred))[:s.count()]
	for i, r := range slices.Backward(s.deferred) {
		at := int(r.before)
		copy(s.items[at+i+1:], s.items[at:end])
		s.items[at+i], end = item{Object: r.object()}, at
	}
	s.deferred = s.deferred[:0]
}
