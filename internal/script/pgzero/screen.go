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

var (
	screenType  = interp.NewType("pgzero.screen.Screen", nil)
	painterType = interp.NewType("pgzero.screen.SurfacePainter", nil)
)

// singleton is the one value of a type, whose state the host keeps.
type singleton struct{ of *interp.Type }

// Type implements interp.Object.
func (s *singleton) Type() *interp.Type { return s.of }

// State implements interp.Object.
func (*singleton) State(*interp.Codec) {}

func newSingleton(t *interp.Type) value {
	s := &singleton{t}
	interp.Static(t.FullName()+"()", s)
	return interp.Of(s)
}

func screenOf(in *machine) *canvas.Surface { return host.Of(in).Screen() }

func init() {
	t, painter := screenType, newSingleton(painterType)
	t.Define(interp.Slots{Repr: func(in *machine, _ value) string {
		return fmt.Sprintf("<Screen width=%d height=%d>", screenOf(in).Width, screenOf(in).Height)
	}})
	t.Property("draw", func(*machine, value) value { return painter }, nil)
	t.Property("width", func(in *machine, _ value) value { return interp.Int(screenOf(in).Width) }, nil)
	t.Property("height", func(in *machine, _ value) value { return interp.Int(screenOf(in).Height) }, nil)
	t.Property("surface", func(*machine, value) value { return interp.Of(screenSurface) }, func(in *machine, _, to value) {
		if to.Object() != screenSurface { // which is what pygame.display.set_mode returns
			in.Refuse("replacing screen.surface", "Draw on your own Surface with pygame.draw, and show it with screen.blit(surface, (0, 0)).")
		}
	})
	t.Method("bounds()", func(in *machine, _ []value) value {
		return rectValue(in, rect{at: [2]number{whole(0), whole(0)}, size: [2]number{whole(screenOf(in).Width), whole(screenOf(in).Height)}})
	})
	t.Method("clear()", func(in *machine, _ []value) value {
		paint(in, screenOf(in), rectObject(screenOf(in).Bounds(), scene.RGB(0)))
		return interp.None
	})
	t.Method("fill(color, gcolor=None)", fillScreen)
	t.Method("blit(image, pos)", func(in *machine, a []value) value {
		picture := a[1]
		if name, isName := picture.Text(); isName {
			picture = loadImage(in, name)
		} else if picture.Type().IsSubtype(actorType) {
			in.Teach(interp.TypeError, "screen.blit draws an image, not an Actor.", "An Actor draws itself: write alien.draw().")
		}
		blit(in, screenOf(in), picture, a[2], value{}, value{})
		return interp.None
	})
	definePainter(painterType)
	screen := newSingleton(t)
	predeclare("screen", screen)
	module("pgzero.screen").Set("Screen", interp.Of(t))
	module("pgzero.screen").Set("screen_instance", screen)
	module("pgzero.game").Set("screen", interp.Of(screenSurface))
}

func fillScreen(in *machine, a []value) value {
	if a[1].IsInt() && a[2].IsInt() {
		in.Teach(interp.TypeError, "A colour is one value.", "Put its three numbers in brackets of their own: screen.fill((red, green, blue)).")
	}
	shape := rectObject(screenOf(in).Bounds(), toSceneColor(in, a[1]))
	if a[2].Given() {
		shape.Style = &scene.Style{Gradient: toSceneColor(in, a[2]).Alpha(1)}
	}
	paint(in, screenOf(in), shape)
	return interp.None
}

// roundedPixel converts a position as screen.draw does, which rounds where pygame.draw truncates.
func roundedPixel(in *machine, v value) image.Point {
	x, y := toPoint(in, v)
	return pixelAt(math.RoundToEven(x), math.RoundToEven(y))
}

func definePainter(t *interp.Type) {
	t.Define(interp.Slots{})
	draws := func(signature string, shape func(in *machine, a []value) scene.Object) {
		t.Method(signature, func(in *machine, a []value) value {
			paint(in, screenOf(in), shape(in, a[1:]))
			return interp.None
		})
	}
	draws("line(start, end, color, width=1)", func(in *machine, a []value) scene.Object {
		return lineShape(roundedPixel(in, a[0]), roundedPixel(in, a[1]), toSceneColor(in, a[2]), toWidth(in, a[3], 1))
	})
	draws("circle(pos, radius, color, width=1)", func(in *machine, a []value) scene.Object {
		return circleShape(roundedPixel(in, a[0]), canvas.Whole(toNumber(in, a[1]).f), toSceneColor(in, a[2]), toWidth(in, a[3], 1))
	})
	draws("filled_circle(pos, radius, color)", func(in *machine, a []value) scene.Object {
		return circleShape(roundedPixel(in, a[0]), canvas.Whole(toNumber(in, a[1]).f), toSceneColor(in, a[2]), 0)
	})
	draws("rect(rect, color, width=1)", func(in *machine, a []value) scene.Object {
		box, width := onlyRect(in, "rect", a[0]), toWidth(in, a[2], 1)
		if width > 1 { // the outline straddles the edge
			box = box.Inset(-width / 2)
		}
		return stroked(rectObject(box, toSceneColor(in, a[1])), width)
	})
	draws("filled_rect(rect, color)", func(in *machine, a []value) scene.Object {
		return rectObject(onlyRect(in, "filled_rect", a[0]), toSceneColor(in, a[1]))
	})
	draws("polygon(points, color)", func(in *machine, a []value) scene.Object {
		return polygonShape(in, toPixelList(in, a[0], roundedPixel), toSceneColor(in, a[1]), 1)
	})
	draws("filled_polygon(points, color)", func(in *machine, a []value) scene.Object {
		return polygonShape(in, toPixelList(in, a[0], roundedPixel), toSceneColor(in, a[1]), 0)
	})
	t.Method("text(text, pos=None, *, "+textParameters+")", drawText)
	t.Method("textbox(text, rect, *, "+textboxParameters+")", drawTextbox)
}

// onlyRect refuses four numbers in place of a Rect, as Pygame Zero does.
func onlyRect(in *machine, method string, v value) image.Rectangle {
	if !isRect(v) {
		in.Teach(interp.TypeError, "screen.draw."+method+" needs a Rect, but this is "+describe(in, v)+".",
			"Write screen.draw."+method+`(Rect(x, y, width, height), "red").`)
	}
	return toPixels(in, v)
}
