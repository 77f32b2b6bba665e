package pgzero

import (
	"image"
	"math"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/portable"
	"github.com/playfield/playfield/scene"
)

// The shapes of screen.draw and pygame.draw. As in pygame, a width of 0 fills a shape, and a negative one draws nothing.

func toWidth(in *machine, v value, fallback int) int {
	return canvas.Whole(float64(in.ToInt(v.Or(interp.Int(fallback)))))
}

func stroked(shape scene.Object, width int) scene.Object {
	if width < 0 {
		return scene.Rect(0, 0, 0, 0, shape.Color)
	}
	if width > 0 {
		shape.Style = &scene.Style{Stroke: float64(width)}
	}
	return shape
}

func lineShape(from, to image.Point, c scene.Color, width int) scene.Object {
	return scene.Line(from.X, from.Y, to.X, to.Y, max(width, 0), c)
}

func circleShape(centre image.Point, radius int, c scene.Color, width int) scene.Object {
	return stroked(scene.Circle(centre.X, centre.Y, max(radius, 0), c), width)
}

func polygonShape(in *machine, corners []image.Point, c scene.Color, width int) scene.Object {
	if len(corners) < 3 {
		in.Teach(interp.ValueError, "A polygon needs three or more points.", "Give a list of pairs, such as [(0, 0), (50, 0), (25, 40)].")
	}
	points := make([]scene.Point, len(corners))
	for i, p := range corners {
		points[i] = scene.Point{X: float64(p.X), Y: float64(p.Y)}
	}
	return stroked(scene.Polygon(c, points...), width)
}

func toPixelList(in *machine, v value, convert func(in *machine, v value) image.Point) (points []image.Point) {
	for item := range in.Each(v) {
		in.Alloc(2 * interp.ValueSize)
		points = append(points, convert(in, item))
	}
	return points
}

// oval is an ellipse through the centres of the outermost pixels of a box.
type oval struct{ x, y, rx, ry float64 }

func ovalIn(box image.Rectangle) oval {
	return oval{float64(box.Min.X+box.Max.X-1) / 2, float64(box.Min.Y+box.Max.Y-1) / 2, float64(box.Dx()-1) / 2, float64(box.Dy()-1) / 2}
}

// appendArc appends points from one angle to another, in radians anticlockwise.
func (o oval) appendArc(in *machine, points []image.Point, from, to float64) []image.Point {
	const maxSegments = 256
	segments := min(2+canvas.Whole(math.Abs(to-from)*math.Sqrt(max(o.rx, o.ry, 0))*1.5), maxSegments)
	in.Step(30 * segments)
	for i := range segments + 1 {
		angle := from + (to-from)*float64(i)/float64(segments)
		points = append(points, pixelAt(math.Round(o.x+float64(o.rx*portable.Cos(angle))), math.Round(o.y-float64(o.ry*portable.Sin(angle)))))
	}
	return points
}

// arcShape returns a band inside the ellipse in a box, or with a width of 0 all of it.
func arcShape(in *machine, box image.Rectangle, from, to float64, c scene.Color, width int) scene.Object {
	if box.Empty() || width < 0 {
		return scene.Rect(0, 0, 0, 0, c)
	}
	outer := ovalIn(box)
	points := outer.appendArc(in, nil, from, to)
	if width > 0 {
		inset := min(float64(width-1), outer.rx, outer.ry)
		points = oval{outer.x, outer.y, outer.rx - inset, outer.ry - inset}.appendArc(in, points, to, from)
	}
	return polygonShape(in, points, c, 0)
}

// roundedRectShape takes the radii in the order top left, top right, bottom left, bottom right.
func roundedRectShape(in *machine, box image.Rectangle, radii [4]int, c scene.Color, width int) scene.Object {
	if box.Empty() || width < 0 || radii == [4]int{} {
		return stroked(rectObject(box, c), width)
	}
	points := roundedOutline(in, box, radii, 0)
	if width > 0 && 2*width < min(box.Dx(), box.Dy()) { // the even-odd rule leaves the hole empty
		points = append(points, roundedOutline(in, box, radii, width-1)...)
	}
	return polygonShape(in, points, c, 0)
}

// roundedOutline returns a closed path, some pixels inside a box.
func roundedOutline(in *machine, box image.Rectangle, radii [4]int, inset int) (points []image.Point) {
	inner := box.Inset(inset)
	for quarter, corner := range [4]int{1, 0, 2, 3} { // anticlockwise from the top right
		r := max(min(radii[corner], min(box.Dx(), box.Dy())/2)-inset, 0)
		x, y := inner.Min.X, inner.Min.Y
		side := max(min(2*r+1, inner.Dx(), inner.Dy()), 1)
		if corner%2 == 1 {
			x = inner.Max.X - side
		}
		if corner >= 2 {
			y = inner.Max.Y - side
		}
		points = ovalIn(image.Rect(x, y, x+side, y+side)).appendArc(in, points, float64(float64(quarter)*math.Pi/2), float64(float64(quarter+1)*math.Pi/2))
	}
	return append(points, points[0])
}
