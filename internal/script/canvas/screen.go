package canvas

import (
	"image"
	"image/color"
	"slices"
	"sync"
	"unsafe"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// What the screen may keep as a list from earlier frames.
const (
	maxKeptItems   = 1000
	maxKeptScreens = 12 // the area that those items cover, in screens
)

// Resize makes the surface a screen of the given size. The zero Surface is ready for it.
func (s *Surface) Resize(width, height int) {
	if s.Width != width || s.Height != height {
		s.Width, s.Height, s.Clip, s.screen = width, height, image.Rect(0, 0, width, height), true
	}
}

// backdrop returns what lies behind the screen's items.
func (s *Surface) backdrop(in *interp.Interp) item {
	return item{Object: scene.Rect(0, 0, s.Width, s.Height, in.Host().(Host).Backdrop().Alpha(1))}
}

// scratchPictures saves screenAt from allocating a screen for each pixel that is read.
var scratchPictures sync.Pool

// screenAt rasterises one pixel, so that the screen stays a list.
func (s *Surface) screenAt(in *interp.Interp, at image.Point) color.RGBA {
	const maxItemsToSearch = 2000
	if len(s.items) > maxItemsToSearch {
		s.flatten(in)
	}
	scratch, _ := scratchPictures.Get().(*image.RGBA)
	if scratch == nil || scratch.Rect != s.Bounds() {
		scratch = image.NewRGBA(s.Bounds())
	}
	scratch.Set(at.X, at.Y, s.backdrop(in).Color)
	s.paintOn(in, scratch, image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
	defer scratchPictures.Put(scratch)
	return scratch.RGBAAt(at.X, at.Y)
}

// EndFrame limits what the screen keeps of a script that does not clear it. It drops what is hidden or was
// drawn again, and flattens the rest of the earlier frames if that is still too much.
func (s *Surface) EndFrame(in *interp.Interp) {
	if s.kept > 0 && s.kept < s.count() {
		s.Expand()
		s.dropHidden(in)
		s.flattenKept(in)
	}
	s.kept = s.count()
}

// itemKey is equal for items that look the same, provided that their points are.
type itemKey struct {
	kind                                  scene.Kind
	x, y, x2, y2, width, height, r, angle float64
	color                                 scene.Color
	image, text                           string
	bitmap                                *bitmap
	source                                scene.Region
	flipX, flipY, centered                bool
	font                                  scene.Font
	align                                 scene.Align
	style                                 scene.Style
	first, last                           scene.Point
}

func (it *item) key() itemKey {
	key := itemKey{
		kind: it.Kind, x: it.X, y: it.Y, x2: it.X2, y2: it.Y2, width: it.Width, height: it.Height, r: it.Radius, angle: it.Angle,
		color: it.Color, image: it.Image, text: it.Text, bitmap: it.bitmap, source: it.Source,
		flipX: it.FlipX, flipY: it.FlipY, centered: it.Centered, font: it.Font, align: it.Align,
	}
	if it.Style != nil {
		key.style = *it.Style
	}
	if n := len(it.Points); n > 0 {
		key.first, key.last = it.Points[0], it.Points[n-1]
	}
	return key
}

// dropHidden removes the items of earlier frames that this frame has covered or repeated.
func (s *Surface) dropHidden(in *interp.Interp) {
	whole := s.Bounds()
	covered := newCoverage(whole)
	in.Step(len(covered.words) / 16)
	repeats := map[itemKey][]scene.Point{}
	for i := s.kept; i < len(s.items); i++ {
		it := &s.items[i]
		in.Step(40)
		// A translucent item builds up when it is repeated. A bitmap's identity does not survive a snapshot.
		if it.Fade == 0 && (it.Color.A == 255 || it.Kind == scene.KindImage) && it.bitmap == nil {
			repeats[it.key()] = it.Points
		}
		if it.isOpaque(in) {
			covered.add(in, it.bounds().Intersect(whole))
		}
	}
	kept := 0
	for i := range s.items[:s.kept] {
		it := &s.items[i]
		in.Step(40)
		points, repeated := repeats[it.key()]
		if (!repeated || !slices.Equal(points, it.Points)) && !covered.contains(in, it.bounds().Intersect(whole)) {
			s.items[kept] = *it
			kept++
		}
	}
	s.items, s.kept = slices.Delete(s.items, kept, s.kept), kept
}

func (s *Surface) flattenKept(in *interp.Interp) {
	area := 0
	for i := range s.items[:s.kept] {
		if it := &s.items[i]; it.Kind != scene.KindLine && it.Kind != scene.KindText { // their bounds are mostly empty
			size := it.bounds().Intersect(s.Bounds()).Size()
			area += size.X * size.Y
		}
	}
	if s.kept > maxKeptItems || area > maxKeptScreens*s.Width*s.Height {
		fresh := s.items[s.kept:]
		s.items = s.items[:s.kept]
		s.rasterise(in)
		s.items = append(s.items, fresh...)
	}
}

// Publish must be called on the screen after each tick. Frames and clones may then hold its bitmaps.
func (s *Surface) Publish() {
	if len(s.items) > 0 {
		s.items[0].share() // the others came from other surfaces, and are shared already
	}
}

// Clone returns a published screen for a snapshot. It counts nothing.
func (s *Surface) Clone() Surface {
	clone := *s
	clone.items, clone.deferred = slices.Clone(s.items), slices.Clone(s.deferred)
	return clone
}

// Size returns about how many bytes the surface keeps in memory.
func (s *Surface) Size() int {
	size := cap(s.items)*itemSize + cap(s.deferred)*int(unsafe.Sizeof(Rect{}))
	var last *bitmap
	for i := range s.items {
		if b := s.items[i].bitmap; b != nil && b != last {
			size += len(b.picture.Pix)
			last = b
		}
	}
	return size
}

// coverage is a set of pixels, with a bit for each.
type coverage struct {
	words  []uint64
	stride int
}

func newCoverage(whole image.Rectangle) coverage {
	stride := (whole.Dx() + 63) / 64
	return coverage{make([]uint64, stride*whole.Dy()), stride}
}

// visit passes each word of a box with the box's bits in it, until f returns false.
func (c coverage) visit(in *interp.Interp, box image.Rectangle, f func(word *uint64, bits uint64) bool) bool {
	for x := box.Min.X; x < box.Max.X; x = x&^63 + 64 {
		bits := ^uint64(0) << (x & 63) & (^uint64(0) >> max(x&^63+64-box.Max.X, 0))
		in.Step(1 + box.Dy()/4)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			if !f(&c.words[y*c.stride+x/64], bits) {
				return false
			}
		}
	}
	return true
}

func (c coverage) add(in *interp.Interp, box image.Rectangle) {
	c.visit(in, box, func(word *uint64, bits uint64) bool {
		*word |= bits
		return true
	})
}

func (c coverage) contains(in *interp.Interp, box image.Rectangle) bool {
	return c.visit(in, box, func(word *uint64, bits uint64) bool { return *word&bits == bits })
}
