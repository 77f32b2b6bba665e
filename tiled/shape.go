package tiled

import (
	"math"
	"strings"
)

// cornerSteps is the number of lines in a quarter of an ellipse.
const cornerSteps = 16

// readShape returns the shape that an object states, or "", and the points of a polygon or
// polyline.
func readShape(object *node) (shape string, points []Point) {
	for _, n := range object.children {
		switch n.name {
		case "point", "ellipse", "capsule", "text":
			return n.name, nil
		case "polygon", "polyline":
			for pair := range strings.FieldsSeq(n.attrs["points"]) {
				first, second, _ := strings.Cut(pair, ",")
				x, validX := parseNumber(first)
				y, validY := parseNumber(second)
				if !validX || !validY {
					n.reject("points", "pairs of numbers, such as 0,0 16,-8")
				}
				points = append(points, Point{x, y})
			}
			if len(points) == 0 {
				n.reject("points", "at least one pair of numbers")
				points = []Point{{}}
			}
			return n.name, points
		}
	}
	return "", nil
}

// outline returns an object's corners, rotated about pivot.
func outline(o Object, points []Point, pivot Point) []Point {
	switch o.Shape {
	case "polygon", "polyline":
	case "point":
		points = []Point{{}}
	case "ellipse":
		points = roundedBox(o.Width, o.Height, Point{o.Width / 2, o.Height / 2})
	case "capsule":
		radius := min(o.Width, o.Height) / 2
		points = roundedBox(o.Width, o.Height, Point{radius, radius})
	default:
		points = []Point{{0, 0}, {o.Width, 0}, {o.Width, o.Height}, {0, o.Height}}
	}
	sin, cos := math.Sincos(o.Rotation * math.Pi / 180)
	if math.Mod(o.Rotation, 90) == 0 { // keep quarter turns exact
		sin, cos = math.Round(sin), math.Round(cos)
	}
	corners := make([]Point, len(points))
	for i, p := range points {
		x, y := o.X+p.X-pivot.X, o.Y+p.Y-pivot.Y
		corners[i] = Point{pivot.X + x*cos - y*sin, pivot.Y + x*sin + y*cos}
	}
	return corners
}

// roundedBox returns the outline of a box whose corners are quarters of an ellipse.
func roundedBox(width, height float64, radius Point) (points []Point) {
	right, bottom := width-radius.X, height-radius.Y
	for quarter, centre := range []Point{{right, bottom}, {radius.X, bottom}, radius, {right, radius.Y}} {
		for step := range cornerSteps + 1 {
			sin, cos := math.Sincos(float64(quarter*cornerSteps+step) * math.Pi / 2 / cornerSteps)
			points = append(points, Point{centre.X + radius.X*cos, centre.Y + radius.Y*sin})
		}
	}
	return points
}
