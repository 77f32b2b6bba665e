package raster

import (
	"image"
	"math"

	"github.com/playfield/playfield/scene"
)

// rect fills pixels that are in view.
func (f *Fitted) rect(r image.Rectangle, c pixel) {
	if r.Empty() || c == 0 {
		return
	}
	row := f.canvas.row[:wholeBlocks(r.Dx())]
	fill(row, c)
	clear(row[r.Dx():])
	overBlocks(f.from(r.Min.X, r.Min.Y), f.canvas.width, row, 0, len(row), r.Dy(), untinted)
}

// circle fills the ellipse in its box, with a pixel or more in each row.
func (f *Fitted) circle(x, y, radius float64, c pixel) {
	if !f.x.shows(x-radius, 2*radius) || !f.y.shows(y-radius, 2*radius) {
		return
	}
	left, right := f.x.whole(x-radius, 2*radius)
	top, bottom := f.y.whole(y-radius, 2*radius)
	for row := within(top, f.y.size); row < within(bottom, f.y.size); row++ {
		down := (float64(2*row+1) - top - bottom) / (bottom - top)
		inset := math.Floor(float64((right-left)/2*(1-math.Sqrt((1-down)*(1+down)))) + 0.5)
		inset = min(inset, math.Floor((right-left-1)/2))
		f.rect(image.Rect(within(left+inset, f.x.size), row, within(right-inset, f.x.size), row+1), c)
	}
}

// line is thick along one of the stage's axes, as Painter's is.
func (f *Fitted) line(a, b scene.Point, thickness float64, c pixel) {
	if thickness < 1 {
		return
	}
	across, down := math.Abs(b.X-a.X), math.Abs(b.Y-a.Y)
	back, thick := scene.Point{Y: math.Floor((thickness - 1) / 2)}, scene.Point{Y: thickness - 1}
	if across <= down {
		back, thick = transposed(back), transposed(thick)
	}
	a, b = scene.Point{X: a.X - back.X, Y: a.Y - back.Y}, scene.Point{X: b.X - back.X, Y: b.Y - back.Y}
	if across == 0 || down == 0 {
		f.rect(f.box(min(a.X, b.X), min(a.Y, b.Y), across+thick.X+1, down+thick.Y+1), c)
		return
	}
	corners := [...]scene.Point{a, b, {X: b.X + thick.X, Y: b.Y + thick.Y}, {X: a.X + thick.X, Y: a.Y + thick.Y}}
	f.polygon(corners[:], &placement{zoom: 1}, c)
}

func (f *Fitted) outline(points []scene.Point, at *placement, c pixel) {
	if at.fixed || len(points) < 3 {
		return
	}
	for i, a := range points {
		b := points[(i+1)%len(points)]
		f.line(at.cut(a.X, a.Y), at.cut(b.X, b.Y), 5, c)
	}
}

// polygon also traces its edges, which keeps a sliver in one piece.
func (f *Fitted) polygon(points []scene.Point, at *placement, c pixel) {
	if len(points) < 3 {
		return
	}
	nudge := 0.0
	if at.fixed {
		nudge = 1
	}
	f.points = f.points[:0]
	for _, point := range points {
		corner := at.cut(point.X+nudge, point.Y)
		f.points = append(f.points, scene.Point{X: math.Floor(f.x.at(corner.X + 0.5)), Y: math.Floor(f.y.at(corner.Y + 0.5))})
	}
	f.canvas.polygon(f.points, &placement{zoom: 1}, c)
	for i, a := range f.points {
		f.canvas.line(a, f.points[(i+1)%len(f.points)], 1, c)
	}
}
