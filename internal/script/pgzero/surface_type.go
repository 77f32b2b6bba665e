package pgzero

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

const sourceAlpha = 0x10000 // the flag SRCALPHA

func init() {
	interp.Register[surface]("pygame.Surface")
	interp.Static("pygame.display.surface", screenSurface)
	t := surfaceType
	t.Unsupported = "scroll get_buffer get_view get_palette set_palette map_rgb unmap_rgb get_at_mapped get_parent get_offset get_masks get_pitch premul_alpha"
	t.Define(interp.Slots{Repr: func(in *machine, v value) string {
		width, height := surfaceSize(in, v)
		return fmt.Sprintf("<Surface(%dx%dx32 SW)>", width, height)
	}})
	t.Constructor("Surface(size, flags=0, depth=32)", func(in *machine, a []value) value {
		size := toSize(in, a[0])
		return newSurface(canvas.New(in, size.X, size.Y, in.ToInt(a[1].Or(interp.Int(0)))&sourceAlpha != 0))
	})
	defineSurfaceQueries(t)
	defineSurfaceDrawing(t)
	defineSurfaceSettings(t)
	defineSurfaceCopies(t)
	module("pygame").Set("Surface", interp.Of(t))
	module("pygame.surface").Set("Surface", interp.Of(t))
	setConstant("SRCALPHA", sourceAlpha)
	for _, flag := range blendFlags {
		setConstant("BLEND_"+flag.name, flag.rgb)
		setConstant("BLEND_RGB_"+flag.name, flag.rgb)
		setConstant("BLEND_RGBA_"+flag.name, flag.rgba)
	}
}

func defineSurfaceQueries(t *interp.Type) {
	t.Method("get_width()", func(in *machine, a []value) value { return interp.Int(toCanvas(in, a[0]).Width) })
	t.Method("get_height()", func(in *machine, a []value) value { return interp.Int(toCanvas(in, a[0]).Height) })
	t.Method("get_size()", func(in *machine, a []value) value { return newPixel(in, toCanvas(in, a[0]).Bounds().Max) })
	t.Method("get_bitsize()", func(*machine, []value) value { return interp.Int(32) })
	t.Method("get_flags()", func(in *machine, a []value) value {
		if toCanvas(in, a[0]).Translucent {
			return interp.Int(sourceAlpha)
		}
		return interp.Int(0)
	})
	t.Method("get_rect(**place)", func(in *machine, a []value) value { return placedRect(in, toCanvas(in, a[0]).Bounds(), a[1]) })
	t.Method("get_at(pos, /)", func(in *machine, a []value) value {
		s, at := toCanvas(in, a[0]), pixelAt(toPoint(in, a[1]))
		if !at.In(s.Bounds()) {
			in.Raise(interp.IndexError, "pixel index out of range")
		}
		return newColor(in, color.NRGBA(s.At(in, at)))
	})
	t.Method("get_bounding_rect(min_alpha=1)", func(in *machine, a []value) value {
		var box image.Rectangle
		eachPixelAbove(in, toCanvas(in, a[0]), in.ToInt(a[1].Or(interp.Int(1)))-1, func(x, y int) { box = box.Union(image.Rect(x, y, x+1, y+1)) })
		return pixelsValue(in, box)
	})
}

func newPixel(in *machine, p image.Point) value { return in.NewTuple(interp.Int(p.X), interp.Int(p.Y)) }

// placedRect returns a Rect, with the attributes in a dict of keywords assigned to it.
func placedRect(in *machine, box image.Rectangle, keywords value) value {
	r := pixelsValue(in, box)
	if keywords.IsSet() {
		for name, v := range keywords.Object().(*interp.Dict).All() {
			in.SetAttr(r, in.Str(name), v)
		}
	}
	return r
}

// eachPixelAbove visits the pixels whose alpha is above a threshold.
func eachPixelAbove(in *machine, s *canvas.Surface, threshold int, visit func(x, y int)) {
	in.Step(2 * s.Width * s.Height)
	read := s.Reader(in)
	for y := range s.Height {
		for x := range s.Width {
			if int(read(image.Pt(x, y)).A) > threshold {
				visit(x, y)
			}
		}
	}
}

func defineSurfaceDrawing(t *interp.Type) {
	t.Method("fill(color, rect=None, special_flags=0)", func(in *machine, a []value) value {
		target, c := toTarget(in, a[0]), toSceneColor(in, a[1])
		box := target.Bounds()
		if a[2].Given() {
			box = toPixels(in, a[2])
		}
		if blend := toBlend(in, a[3]); blend != nil {
			target.Combine(in, box, func(_ image.Point, old scene.Color) scene.Color { return blend(old, c) })
		} else {
			paint(in, target, rectObject(box, c))
		}
		return changedArea(in, target, box)
	})
	t.Method("blit(source, dest, area=None, special_flags=0)", func(in *machine, a []value) value {
		target := toTarget(in, a[0])
		return changedArea(in, target, blit(in, target, a[1], a[2], a[3], a[4]))
	})
	t.Method("blits(blit_sequence, doreturn=True)", func(in *machine, a []value) value {
		var areas []value
		for _, arguments := range in.Collect(a[1]) {
			areas = append(areas, in.CallMethod(a[0], "blit", in.Collect(arguments)...))
		}
		if !in.Truth(a[2].Or(interp.True)) {
			return interp.None
		}
		return in.NewList(areas...)
	})
	t.Method("set_at(pos, color, /)", func(in *machine, a []value) value {
		toTarget(in, a[0]).Set(in, pixelAt(toPoint(in, a[1])), toSceneColor(in, a[2]), in.CallerLine())
		return interp.None
	})
	t.Method("lock()", doNothing) // pixels can always be reached
	t.Method("unlock()", doNothing)
}

func defineSurfaceSettings(t *interp.Type) {
	t.Method("set_alpha(value=None, flags=0, /)", func(in *machine, a []value) value {
		alpha := 255
		if a[1].Given() {
			alpha = min(max(canvas.Whole(in.ToFloat(a[1])), 0), 255)
		}
		toCanvas(in, a[0]).Fade = 1 - float64(alpha)/255
		return interp.None
	})
	t.Method("get_alpha()", func(in *machine, a []value) value {
		return interp.Int(int(math.Round((1 - toCanvas(in, a[0]).Fade) * 255)))
	})
	t.Method("set_colorkey(color=None, flags=0, /)", func(in *machine, a []value) value {
		var key scene.Color
		if a[1].Given() {
			key = toSceneColor(in, a[1]).Alpha(1)
		}
		if a[0].Object() == screenSurface {
			in.Refuse("a colour key on the screen", "Set it on the Surface that is drawn.")
		}
		toCanvas(in, a[0]).SetKey(in, key)
		return interp.None
	})
	t.Method("get_colorkey()", func(in *machine, a []value) value {
		key := toCanvas(in, a[0]).Key
		if key == (scene.Color{}) {
			return interp.None
		}
		return in.NewTuple(interp.Int(int(key.R)), interp.Int(int(key.G)), interp.Int(int(key.B)), interp.Int(int(key.A)))
	})
	t.Method("set_clip(*rect)", func(in *machine, a []value) value {
		s := toCanvas(in, a[0])
		box := s.Bounds()
		if len(a) > 1 && !a[1].IsNone() {
			box = toPixels(in, rectArguments(in, a[1:]))
		}
		s.Clip = box.Intersect(s.Bounds())
		return interp.None
	})
	t.Method("get_clip()", func(in *machine, a []value) value { return pixelsValue(in, toCanvas(in, a[0]).Clip) })
}

// rectArguments returns a rect that is given as one argument or as several.
func rectArguments(in *machine, args []value) value {
	if len(args) == 1 {
		return args[0]
	}
	return in.NewTuple(append([]value(nil), args...)...)
}

func defineSurfaceCopies(t *interp.Type) {
	duplicate := func(in *machine, a []value) value { return newSurface(toCanvas(in, a[0]).Copy(in)) }
	t.Method("copy()", duplicate)
	t.Method("__copy__()", duplicate)
	t.Method("convert_alpha(surface=None, /)", func(in *machine, a []value) value {
		s := toCanvas(in, a[0]).Copy(in)
		s.Translucent = true
		return newSurface(s)
	})
	t.Method("convert(format=None, flags=0, /)", func(in *machine, a []value) value {
		from := toCanvas(in, a[0]).Copy(in)
		if !from.Translucent {
			return newSurface(from)
		}
		s := canvas.New(in, from.Width, from.Height, false)
		s.Key, from.Fade = from.Key, 0
		from.SetKey(in, scene.Color{})
		s.Blit(in, from, canvas.Placement{Part: from.Bounds()})
		return newSurface(s)
	})
	t.Method("subsurface(first, /, *rest)", func(in *machine, a []value) value {
		s, part := toCanvas(in, a[0]), toPixels(in, rectArguments(in, a[1:]))
		if !part.In(s.Bounds()) {
			in.Raise(interp.ValueError, "subsurface rectangle outside surface area")
		}
		return interp.Of(&surface{canvas: s.Cropped(in, part), isPart: true})
	})
}
