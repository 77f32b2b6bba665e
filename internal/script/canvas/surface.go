// Package canvas holds the pictures that scripts draw on: the screen, which persists from frame to frame,
// and Pygame's surfaces.
//
// A [Surface] is a list of scene objects for as long as possible, since a list is cheap to draw on, to send
// and to keep, and stays sharp when the page enlarges it. It is flattened into a bitmap when the list grows
// too long, or when a script works on its pixels. When that happens depends only on what the script does.
package canvas

import (
	"image"
	"slices"
	"strconv"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// How long a list may grow before it is flattened.
const (
	maxItems       = 256
	maxScreenItems = 20_000
)

// Surface is a picture. Its methods count their steps and memory, so they are called inside interp.Try.
type Surface struct {
	Width, Height int
	// Translucent says that it has an alpha channel. If not, it starts black.
	Translucent bool
	// Fade applies when it is drawn on another surface: 0 is solid, and 1 invisible.
	Fade float64
	// Key is the colour that is not drawn on another surface, or zero.
	Key scene.Color
	// Clip is the part that can be drawn on.
	Clip image.Rectangle

	items []item
	// keyed says that the pixels of the colour Key have been made transparent.
	keyed bool

	screen   bool
	deferred []Rect
	kept     int // how many of the screen's items are from earlier frames
}

// New returns a blank surface.
func New(in *interp.Interp, width, height int, translucent bool) *Surface {
	in.Alloc(2*interp.ObjectSize + itemSize)
	s := &Surface{Width: width, Height: height, Translucent: translucent, Clip: image.Rect(0, 0, width, height)}
	if !translucent {
		s.items = []item{{Object: scene.Rect(0, 0, width, height, scene.RGB(0))}}
	}
	return s
}

// FromImage returns a surface that shows an image object, whose Source must be set, at its top left corner.
func FromImage(in *interp.Interp, o scene.Object) *Surface {
	s := New(in, Whole(o.Width), Whole(o.Height), true)
	s.items = []item{{Object: o}}
	return s
}

// Bounds returns the whole surface.
func (s *Surface) Bounds() image.Rectangle { return image.Rect(0, 0, s.Width, s.Height) }

// Add draws an object over the picture.
func (s *Surface) Add(in *interp.Interp, o *scene.Object) {
	it := item{Object: *o}
	s.add(in, &it)
}

func (s *Surface) add(in *interp.Interp, it *item) {
	whole := s.Bounds()
	if s.Clip != whole && !it.clip(s.Clip) {
		return
	}
	bounds := it.bounds()
	if !bounds.Overlaps(whole) {
		return
	}
	in.Alloc(itemSize + 16*len(it.Points) + len(it.Text))
	switch {
	case whole.In(bounds) && it.isOpaque(in):
		s.Erase()
	case s.count() >= maxScreenItems || len(s.items) >= maxItems && !s.screen:
		s.Expand()
		s.flatten(in)
	}
	s.items = append(s.items, *it)
	s.keyed = false
}

// Erase makes the whole surface transparent. On the screen, that shows the stage's colour.
func (s *Surface) Erase() {
	clear(s.items)
	s.items, s.deferred, s.kept = s.items[:0], s.deferred[:0], 0
}

// Paint draws a shape as pygame does: its colour replaces the pixels, and its alpha counts only if the
// surface is translucent.
func (s *Surface) Paint(in *interp.Interp, shape scene.Object) {
	if !s.Translucent {
		shape.Color.A = 255
	}
	it := item{Object: shape}
	if shape.Color.A < 255 && shape.Kind == scene.KindRect && shape.Style == nil && s.Bounds().In(it.bounds().Intersect(s.Clip)) {
		s.Erase()
	}
	switch {
	case shape.Color.A == 255:
		s.add(in, &it)
	case len(s.items) > 0:
		s.overwrite(in, it)
	case shape.Color.A > 0:
		it.Fade, it.Color.A = 1-float64(shape.Color.A)/255, 255
		s.add(in, &it)
	}
}

// Placement says how one surface is drawn on another.
type Placement struct {
	At    image.Point     // where the top left of the part goes, or that of its bounding box if it is turned
	Part  image.Rectangle // of the surface that is drawn; all of it if Angle is set
	Angle float64         // radians, anticlockwise
	Fade  float64
	Name  string // for the objects
}

// Blit draws another surface over the picture.
func (s *Surface) Blit(in *interp.Interp, from *Surface, p Placement) {
	from.applyKey(in)
	fade := 1 - float64((1-from.Fade)*(1-p.Fade))
	switch {
	case p.Angle != 0:
		from.simplify(in)
	case fade != 0 && len(from.items) > 1 || from == s || from.screen:
		from.flatten(in)
	}
	part := p.Part.Intersect(from.Bounds())
	items := from.items
	if from == s {
		items = slices.Clone(items)
	}
	for _, it := range items {
		in.Step(4)
		if !it.clip(part) {
			continue
		}
		it.share()
		it.translate(p.At.Sub(p.Part.Min))
		if p.Angle != 0 {
			it.Angle = p.Angle
		}
		if fade != 0 {
			it.Fade = 1 - float64((1-it.Fade)*(1-fade))
		}
		it.Name = p.Name
		s.add(in, &it)
	}
}

// Copy returns an independent surface with the same picture and settings.
func (s *Surface) Copy(in *interp.Interp) *Surface {
	if s.screen {
		s.flatten(in)
	}
	in.Alloc(2*interp.ObjectSize + len(s.items)*itemSize)
	for i := range s.items {
		s.items[i].share()
	}
	c := *s
	c.items, c.deferred, c.screen, c.kept = slices.Clone(s.items), nil, false, 0
	return &c
}

// Draw adds the picture to a frame's Objects.
func (s *Surface) Draw(frame *scene.Frame) {
	s.Expand()
	var ids map[*bitmap]string
	frame.Objects = slices.Grow(frame.Objects, len(s.items))
	for i := range s.items {
		it := &s.items[i]
		frame.Objects.Add(it.Object)
		if it.bitmap == nil {
			continue
		}
		if ids == nil {
			ids = map[*bitmap]string{}
		}
		if ids[it.bitmap] == "" {
			ids[it.bitmap] = "surface " + strconv.Itoa(len(ids)+1)
			frame.Bitmaps = append(frame.Bitmaps, scene.Bitmap{ID: ids[it.bitmap], Picture: it.bitmap.picture})
		}
		frame.Objects[len(frame.Objects)-1].Image = ids[it.bitmap]
	}
}
