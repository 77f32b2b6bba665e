package pgzero

import (
	"image"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

func init() {
	m := module("pygame.transform")
	m.Unsupported = "chop laplacian average_surfaces average_color threshold grayscale"
	for _, name := range []string{"scale", "smoothscale"} {
		m.Func(name+"(surface, size, dest_surface=None)", func(in *machine, a []value) value {
			return scaleSurface(in, toCanvas(in, a[0]), toSize(in, a[1]), a[2])
		})
		m.Func(name+"_by(surface, factor, dest_surface=None)", func(in *machine, a []value) value {
			x, y, isPair := tryPair(in, a[1])
			if !isPair {
				x = toNumber(in, a[1])
				y = x
			}
			from := toCanvas(in, a[0])
			return scaleSurface(in, from, sizeTimes(in, from, x.f, y.f), a[2])
		})
	}
	m.Func("scale2x(surface, dest_surface=None)", func(in *machine, a []value) value {
		from := toCanvas(in, a[0])
		return scaleSurface(in, from, sizeTimes(in, from, 2, 2), a[1])
	})
	m.Func("flip(surface, flip_x, flip_y)", func(in *machine, a []value) value {
		return newSurface(toCanvas(in, a[0]).Flipped(in, in.Truth(a[1]), in.Truth(a[2])))
	})
	m.Func("rotate(surface, angle)", func(in *machine, a []value) value { return rotateSurface(in, toCanvas(in, a[0]), a[1]) })
	m.Func("rotozoom(surface, angle, scale)", func(in *machine, a []value) value {
		from, zoom := toCanvas(in, a[0]), in.ToFloat(a[2])
		size := sizeTimes(in, from, zoom, zoom)
		return rotateSurface(in, from.Scaled(in, size.X, size.Y), a[1])
	})
}

func sizeTimes(in *machine, s *canvas.Surface, x, y float64) image.Point {
	size := pixelAt(float64(s.Width)*x, float64(s.Height)*y)
	checkSize(in, size)
	return size
}

func rotateSurface(in *machine, from *canvas.Surface, degrees value) value {
	turned := from.Rotated(in, radians(in.ToFloat(degrees)))
	checkSize(in, turned.Bounds().Max)
	return newSurface(turned)
}

// scaleSurface returns a new surface, or replaces the picture of dest if that is given.
func scaleSurface(in *machine, from *canvas.Surface, size image.Point, dest value) value {
	scaled := from.Scaled(in, size.X, size.Y)
	if !dest.Given() {
		return newSurface(scaled)
	}
	target := toTarget(in, dest)
	if target.Bounds().Max != size {
		in.Raise(interp.ValueError, "Destination surface not the given width or height.")
	}
	scaled.Fade = 0
	paint(in, target, rectObject(target.Bounds(), scene.Color{}))
	target.Blit(in, scaled, canvas.Placement{Part: scaled.Bounds(), Name: in.CallerLine()})
	return dest
}
