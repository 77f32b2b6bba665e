package pgzero

import (
	"image"
	"math"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

func init() {
	// Each function gets the arguments after the surface and the colour, and returns the box around its shapes.
	draws := func(name, parameters string, shapes func(in *machine, a []value, c scene.Color, add func(scene.Object)) image.Rectangle) {
		module("pygame.draw").Func(name+"(surface, color, "+parameters+")", func(in *machine, a []value) value {
			target := toTarget(in, a[0])
			return changedArea(in, target, shapes(in, a[2:], toSceneColor(in, a[1]), func(shape scene.Object) { paint(in, target, shape) }))
		})
	}
	draws("rect", "rect, width=0, border_radius=0, border_top_left_radius=-1, border_top_right_radius=-1, "+
		"border_bottom_left_radius=-1, border_bottom_right_radius=-1", drawRoundedRect)
	draws("circle", "center, radius, width=0", func(in *machine, a []value, c scene.Color, add func(scene.Object)) image.Rectangle {
		centre, radius := truncatedPixel(in, a[0]), canvas.Whole(toNumber(in, a[1]).f)
		add(circleShape(centre, radius, c, toWidth(in, a[2], 0)))
		return image.Rectangle{Min: centre, Max: centre}.Inset(-radius)
	})
	draws("ellipse", "rect, width=0", func(in *machine, a []value, c scene.Color, add func(scene.Object)) image.Rectangle {
		box := toPixels(in, a[0])
		add(arcShape(in, box, 0, 2*math.Pi, c, toWidth(in, a[1], 0)))
		return box
	})
	draws("arc", "rect, start_angle, stop_angle, width=1", drawArc)
	draws("polygon", "points, width=0", func(in *machine, a []value, c scene.Color, add func(scene.Object)) image.Rectangle {
		corners, width := toPixelList(in, a[0], truncatedPixel), toWidth(in, a[1], 0)
		add(polygonShape(in, corners, c, width))
		return boxAround(corners, width)
	})
	for _, variant := range []struct{ prefix, last string }{{"", "width=1"}, {"aa", "blend=1"}} {
		width := func(in *machine, v value) int {
			if variant.prefix != "" {
				return 1
			}
			return toWidth(in, v, 1)
		}
		draws(variant.prefix+"line", "start_pos, end_pos, "+variant.last, func(in *machine, a []value, c scene.Color, add func(scene.Object)) image.Rectangle {
			return drawLines([]image.Point{truncatedPixel(in, a[0]), truncatedPixel(in, a[1])}, c, width(in, a[2]), add)
		})
		draws(variant.prefix+"lines", "closed, points, "+variant.last, func(in *machine, a []value, c scene.Color, add func(scene.Object)) image.Rectangle {
			points := toPixelList(in, a[1], truncatedPixel)
			if len(points) < 2 {
				in.Raise(interp.ValueError, "points argument must contain 2 or more points")
			}
			if in.Truth(a[0]) {
				points = append(points, points[0])
			}
			return drawLines(points, c, width(in, a[2]), add)
		})
	}
}

func truncatedPixel(in *machine, v value) image.Point { return pixelAt(toPoint(in, v)) }

func boxAround(points []image.Point, width int) (box image.Rectangle) {
	for _, p := range points {
		box = box.Union(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
	}
	return box.Inset(-max(width, 0) / 2)
}

func drawLines(points []image.Point, c scene.Color, width int, add func(scene.Object)) image.Rectangle {
	for i, to := range points[1:] {
		add(lineShape(points[i], to, c, width))
	}
	return boxAround(points, width)
}

func drawRoundedRect(in *machine, a []value, c scene.Color, add func(scene.Object)) image.Rectangle {
	box := toPixels(in, a[0])
	var radii [4]int
	for i := range radii {
		if radii[i] = toWidth(in, a[3+i], -1); radii[i] < 0 {
			radii[i] = max(toWidth(in, a[2], 0), 0)
		}
	}
	add(roundedRectShape(in, box, radii, c, toWidth(in, a[1], 0)))
	return box
}

func drawArc(in *machine, a []value, c scene.Color, add func(scene.Object)) image.Rectangle {
	box, from, to := toPixels(in, a[0]), in.ToFloat(a[1]), in.ToFloat(a[2])
	if to < from {
		to += 2 * math.Pi
	}
	if width := toWidth(in, a[3], 1); width > 0 && to > from && !math.IsInf(from, 0) {
		add(arcShape(in, box, from, min(to, from+2*math.Pi), c, width))
	}
	return box
}
