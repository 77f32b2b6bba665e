package pgzero

import (
	"fmt"
	"image"
	"math"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

var surfaceType = interp.NewType("pygame.surface.Surface", nil)

// surface is pygame's Surface.
type surface struct {
	canvas *canvas.Surface // nil for the screen, which the host keeps
	// file is the image that it was loaded from, if any.
	file string
	// isPart marks a subsurface. It is a copy, so drawing on it would not reach its parent.
	isPart bool
}

var screenSurface = new(surface)

// Type implements interp.Object.
func (*surface) Type() *interp.Type { return surfaceType }

// State implements interp.Object.
func (s *surface) State(c *interp.Codec) {
	if c.Decoding() {
		s.canvas = new(canvas.Surface)
	}
	s.canvas.State(c)
	c.Name(&s.file)
	c.Bool(&s.isPart)
}

func newSurface(picture *canvas.Surface) value { return interp.Of(&surface{canvas: picture}) }

// toCanvas converts an argument that must be a Surface.
func toCanvas(in *machine, v value) *canvas.Surface {
	s, ok := v.Unwrap().Object().(*surface)
	switch {
	case !ok && v.Type() == screenType:
		in.Teach(interp.TypeError, "pygame needs a Surface here, and screen is not one.", "Write screen.surface.")
	case !ok:
		in.Teach(interp.TypeError, "A Surface is needed here, but this is "+describe(in, v)+".", "An image's is images.NAME, and the screen's is screen.surface.")
	case s.canvas == nil:
		return host.Of(in).Screen()
	case s.file != "":
		// The file may have been saved with another size while the state was kept.
		if size, found := host.Of(in).Graphics().Images[s.file]; found && size != s.canvas.Bounds().Max {
			s.canvas = fileCanvas(in, s.file)
		}
	}
	return s.canvas
}

// toTarget is toCanvas for a surface that is about to be drawn on.
func toTarget(in *machine, v value) *canvas.Surface {
	if s, ok := v.Unwrap().Object().(*surface); ok && s.isPart {
		in.Refuse("drawing on a subsurface", "Draw on its parent, or on a copy: subsurface(...).copy().")
	}
	return toCanvas(in, v)
}

func surfaceSize(in *machine, v value) (width, height int) {
	s := toCanvas(in, v)
	return s.Width, s.Height
}

// drawSurface draws on the screen. left and top are the corner of the rotated surface's bounding box.
func drawSurface(in *machine, v value, left, top, degrees, opacity float64) {
	game, from := host.Of(in), toCanvas(in, v)
	place := canvas.Placement{At: pixelAt(left, top), Part: from.Bounds(), Angle: radians(degrees), Name: in.CallerLine()}
	if opacity < 1 {
		place.Fade = 1 - max(opacity, 0)
	}
	game.Screen().Blit(in, from, place)
}

// radians gives 0 for an angle that is not finite.
func radians(degrees float64) float64 {
	if degrees = math.Mod(degrees, 360); math.IsNaN(degrees) {
		return 0
	}
	return degrees * (math.Pi / 180)
}

func pixelAt(x, y float64) image.Point { return image.Pt(canvas.Whole(x), canvas.Whole(y)) }

// toPixels converts a rect as pygame does. It is empty if its size is negative.
func toPixels(in *machine, v value) image.Rectangle {
	b := toBox(in, v)
	corner := pixelAt(b.x, b.y)
	return image.Rectangle{Min: corner, Max: corner.Add(pixelAt(max(b.w, 0), max(b.h, 0)))}
}

func pixelsValue(in *machine, r image.Rectangle) value {
	return newRect(in, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
}

// changedArea returns what a drawing function gives back: the part of a box that could be drawn on.
func changedArea(in *machine, target *canvas.Surface, box image.Rectangle) value {
	if shown := box.Intersect(target.Clip); !shown.Empty() {
		return pixelsValue(in, shown)
	}
	return newRect(in, box.Min.X, box.Min.Y, 0, 0)
}

func toSceneColor(in *machine, v value) scene.Color { return scene.Color(toColor(in, v)) }

func rectObject(r image.Rectangle, c scene.Color) scene.Object {
	return scene.Rect(r.Min.X, r.Min.Y, r.Dx(), r.Dy(), c)
}

// paint draws a shape, named after the line of the script.
func paint(in *machine, target *canvas.Surface, shape scene.Object) {
	target.Paint(in, shape.Named(in.CallerLine()))
}

// checkSize raises an exception unless a surface can have a size.
func checkSize(in *machine, size image.Point) {
	if min(size.X, size.Y) < 0 {
		in.Teach(pygameError, fmt.Sprintf("A Surface cannot be %d by %d pixels.", size.X, size.Y), "Its width and height must be 0 or more.")
	}
	if max(size.X, size.Y) > canvas.MaxSide {
		in.Refuse(fmt.Sprintf("a Surface of %d by %d pixels", size.X, size.Y), fmt.Sprintf("Keep each side within %d.", canvas.MaxSide))
	}
}

func toSize(in *machine, v value) image.Point {
	size := pixelAt(toPoint(in, v))
	checkSize(in, size)
	return size
}

// toCorner converts where something is blitted: a position, or a rect's top left.
func toCorner(in *machine, v value) image.Point {
	if x, y, ok := tryPair(in, v); ok {
		return pixelAt(x.f, y.f)
	}
	if b, ok := tryBox(in, v); ok {
		return pixelAt(b.x, b.y)
	}
	return pixelAt(toPoint(in, v)) // which explains what is wrong
}

// blit draws one surface on another, and returns the box that it would cover. area and flags may be unset.
func blit(in *machine, target *canvas.Surface, source, dest, area, flags value) image.Rectangle {
	from := toCanvas(in, source)
	place := canvas.Placement{At: toCorner(in, dest), Part: from.Bounds(), Name: in.CallerLine()}
	if area.Given() {
		place.Part = toPixels(in, area)
	}
	offset := place.At.Sub(place.Part.Min)
	box := place.Part.Intersect(from.Bounds()).Add(offset)
	if blend := toBlend(in, flags); blend != nil {
		read := from.Reader(in)
		target.Combine(in, box, func(at image.Point, old scene.Color) scene.Color { return blend(old, read(at.Sub(offset))) })
	} else {
		target.Blit(in, from, place)
	}
	return box
}

// blendFlags lists pygame's special flags by number: first those for colour alone, and then those for alpha too.
var blendFlags = []struct {
	name      string
	rgb, rgba int
	combine   func(a, b int) int
}{
	{"ADD", 1, 6, func(a, b int) int { return min(a+b, 255) }},
	{"SUB", 2, 7, func(a, b int) int { return max(a-b, 0) }},
	{"MULT", 3, 8, func(a, b int) int { return (a*b + 255) >> 8 }},
	{"MIN", 4, 9, func(a, b int) int { return min(a, b) }},
	{"MAX", 5, 16, func(a, b int) int { return max(a, b) }},
}

// toBlend returns nil for ordinary drawing.
func toBlend(in *machine, flags value) func(old, added scene.Color) scene.Color {
	if !flags.IsSet() || in.ToInt(flags) == 0 {
		return nil
	}
	number := in.ToInt(flags)
	for _, flag := range blendFlags {
		if number != flag.rgb && number != flag.rgba {
			continue
		}
		channel := func(a, b uint8) uint8 { return uint8(flag.combine(int(a), int(b))) }
		return func(old, added scene.Color) scene.Color {
			c := scene.Color{R: channel(old.R, added.R), G: channel(old.G, added.G), B: channel(old.B, added.B), A: old.A}
			if number == flag.rgba {
				c.A = channel(old.A, added.A)
			}
			return c
		}
	}
	in.Refuse(fmt.Sprintf("the special flag %d", number), "Use one of BLEND_ADD, BLEND_SUB, BLEND_MULT, BLEND_MIN and BLEND_MAX, or none.")
	return nil
}
