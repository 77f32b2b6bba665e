package raster

import (
	"image"
	"math"

	"github.com/playfield/playfield/scene"
)

// rect fills a rectangle that is already clipped to the output.
func (f *Fitted) rect(r image.Rectangle, c pixel) {
	if r.Empty() || c == 0 {
		return
	}
	row := f.canvas.row[:roundUpToBlock(r.Dx())]
	fill(row, c)
	clear(row[r.Dx():])
	overBlocks(f.pixelsFrom(r.Min.X, r.Min.Y), f.canvas.width, row, 0, len(row), r.Dy(), untinted)
}

// circle fills the ellipse that a circle becomes when stretched, with at least one pixel in
// each row.
func (f *Fitted) circle(x, y, radius float64, c pixel) {
	if !f.x.visible(x-radius, 2*radius) || !f.y.visible(y-radius, 2*radius) {
		return
	}
	left, right := f.x.snap(x-radius, 2*radius)
	top, bottom := f.y.snap(y-radius, 2*radius)
	for row := clampInt(top, f.y.size); row < clampInt(bottom, f.y.size); row++ {
		dy := (float64(2*row+1) - top - bottom) / (bottom - top)
		inset := math.Floor(float64((right-left)/2*(1-math.Sqrt((1-dy)*(1+dy)))) + 0.5)
		inset = min(inset, math.Floor((right-left-1)/2))
		f.rect(image.Rect(clampInt(left+inset, f.x.size), row, clampInt(right-inset, f.x.size), row+1), c)
	}
}

// line applies its thickness along the stage's x or y axis, as Painter.line does.
func (f *Fitted) line(a, b scene.Point, thickness float64, c pixel) {
	if thickness < 1 {
		return
	}
	dx, dy := math.Abs(b.X-a.X), math.Abs(b.Y-a.Y)
	back, thick := scene.Point{Y: math.Floor((thickness - 1) / 2)}, scene.Point{Y: thickness - 1}
	if dx <= dy {
		back, thick = transposed(back), transposed(thick)
	}
	a, b = scene.Point{X: a.X - back.X, Y: a.Y - back.Y}, scene.Point{X: b.X - back.X, Y: b.Y - back.Y}
	if dx == 0 || dy == 0 {
		f.rect(f.box(min(a.X, b.X), min(a.Y, b.Y), dx+thick.X+1, dy+thick.Y+1), c)
		return
	}
	corners := [...]scene.Point{a, b, {X: b.X + thick.X, Y: b.Y + thick.Y}, {X: a.X + thick.X, Y: a.Y + thick.Y}}
	f.polygon(corners[:], &transform{zoom: 1}, c)
}

func (f *Fitted) edges(points []scene.Point, tf *transform, thickness float64, c pixel) {
	if len(points) < 3 {
		return
	}
	for i, a := range points {
		b := points[(i+1)%len(points)]
		f.line(tf.applyTrunc(a.X, a.Y), tf.applyTrunc(b.X, b.Y), thickness, c)
	}
}

// polygon fills a polygon and also draws its edges, so that a very thin one has no gaps.
func (f *Fitted) polygon(points []scene.Point, tf *transform, c pixel) {
	if len(points) < 3 {
		return
	}
	offsetX := 0.0
	if tf.screenSpace {
		offsetX = 1
	}
	f.points = f.points[:0]
	for _, point := range points {
		corner := tf.applyTrunc(point.X+offsetX, point.Y)
		f.points = append(f.points, scene.Point{X: math.Floor(f.x.toOutput(corner.X + 0.5)), Y: math.Floor(f.y.toOutput(corner.Y + 0.5))})
	}
	f.canvas.once(c, func(c pixel) {
		f.canvas.polygon(f.points, &transform{zoom: 1}, c)
		for i, a := range f.points {
			f.canvas.line(a, f.points[(i+1)%len(f.points)], 1, c)
		}
	})
}
