package raster

import (
	"image"
	"math"
	"slices"

	"github.com/playfield/playfield/scene"
)

// rect fills a clipped rectangle with a colour that may be see-through.
func (p *Painter) rect(r image.Rectangle, c pixel) {
	if r.Empty() || c == 0 {
		return
	}
	if c < opaque {
		fill(p.row[:r.Dx()], c)
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if dst := p.span(y, r.Min.X, r.Max.X); c < opaque {
			over(dst, p.row)
		} else {
			fill(dst, c)
		}
	}
}

// circle fills the pixels whose centres lie inside it.
func (p *Painter) circle(x, y, radius float64, c pixel) {
	for row := within(y-radius, p.height); row < within(y+radius+1, p.height); row++ {
		dy := float64(row) + 0.5 - y
		if half := math.Sqrt((radius - dy) * (radius + dy)); radius > 0 && half > 0 {
			left := math.Ceil(x - half - 0.5)
			p.rect(p.clip(left, float64(row), math.Ceil(x+half-0.5)-left, 1), c)
		}
	}
}

// line takes one step for each pixel along its longer axis, and is thick along
// the other. Only the steps inside the picture are worked out.
func (p *Painter) line(a, b scene.Point, thickness float64, c pixel) {
	enter, leave, visible := p.crossing(a, b)
	if thickness < 1 || !visible {
		return
	}
	// As in pygame, a line starts afresh where it enters the picture. A thin one
	// also aims for where it leaves, and a thick one keeps its slope.
	aim := scene.Point{X: b.X - a.X, Y: b.Y - a.Y}
	if a = enter; thickness == 1 {
		b, aim = leave, scene.Point{X: leave.X - enter.X, Y: leave.Y - enter.Y}
	}
	// Name the axes so that X is the longer.
	steep, limit := math.Abs(aim.X) <= math.Abs(aim.Y), p.width
	if steep {
		a, b, aim, limit = transposed(a), transposed(b), transposed(aim), p.height
	}
	run, rise := max(math.Abs(aim.X), 1), math.Abs(aim.Y)
	edge := a.Y - math.Floor((thickness-1)/2)
	// A step exactly half way between two rows stays on the one nearer the start.
	tie := math.Ceil(run/2) - 1
	edgeAt := func(x int) float64 {
		return edge + math.Copysign(math.Floor((math.Abs(float64(x)-a.X)*rise+tie)/run), aim.Y)
	}
	for x, end := within(min(a.X, b.X), limit), within(max(a.X, b.X)+1, limit); x < end; {
		start, y := x, edgeAt(x)
		for x++; x < end && (rise == 0 || edgeAt(x) == y); {
			x++
		}
		if steep {
			p.rect(p.clip(y, float64(start), thickness, float64(x-start)), c)
		} else {
			p.rect(p.clip(float64(start), y, float64(x-start), thickness), c)
		}
	}
}

func transposed(p scene.Point) scene.Point { return scene.Point{X: p.Y, Y: p.X} }

// crossing returns the whole points nearest to where a segment enters and leaves
// the picture, and whether it touches the picture at all.
func (p *Painter) crossing(a, b scene.Point) (enter, leave scene.Point, visible bool) {
	from, to := 0.0, 1.0
	for _, axis := range [2][3]float64{{a.X, b.X - a.X, float64(p.width)}, {a.Y, b.Y - a.Y, float64(p.height)}} {
		start, length, limit := axis[0], axis[1], axis[2]
		if length != 0 {
			near, far := -start/length, (limit-start)/length
			from, to = max(from, min(near, far)), min(to, max(near, far))
		} else if start < 0 || start > limit {
			return a, b, false
		}
	}
	along := func(share float64) scene.Point {
		return scene.Point{X: a.X + math.Round((b.X-a.X)*share), Y: a.Y + math.Round((b.Y-a.Y)*share)}
	}
	return along(from), along(to), from <= to
}

func (p *Painter) outline(points []scene.Point, at *placement, c pixel) {
	if at.fixed || len(points) < 3 {
		return
	}
	last := points[len(points)-1]
	for _, point := range points {
		p.line(at.cut(last.X, last.Y), at.cut(point.X, point.Y), max(at.size(5), 1), c)
		last = point
	}
}

// polygon fills by the even-odd rule, with the pixels on the boundary.
func (p *Painter) polygon(points []scene.Point, at *placement, c pixel) {
	if len(points) < 3 {
		return
	}
	nudge := 0.0
	if at.fixed {
		nudge = 1 // MLGame's screen layers put polygons a pixel to the right
	}
	corners := p.corners[:0]
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, point := range points {
		corner := at.cut(point.X+nudge, point.Y)
		corners, top, bottom = append(corners, corner), min(top, corner.Y), max(bottom, corner.Y)
	}
	corners = append(corners, corners[0])
	p.corners = corners

	for row := within(top, p.height); row < within(bottom+1, p.height); row++ {
		y := float64(row)
		p.crossings = p.crossings[:0]
		for i, a := range corners[1:] {
			b := corners[i]
			if a.Y > b.Y {
				a, b = b, a
			}
			switch {
			case y < a.Y || y > b.Y:
			case a.Y == b.Y:
				p.rect(p.clip(min(a.X, b.X), y, math.Abs(b.X-a.X)+1, 1), c)
			case y < b.Y || y == bottom: // a corner counts for only one of its edges
				p.crossings = append(p.crossings, math.Trunc((y-a.Y)*(b.X-a.X)/(b.Y-a.Y)+a.X))
			}
		}
		slices.Sort(p.crossings)
		for pair := p.crossings; len(pair) >= 2; pair = pair[2:] {
			p.rect(p.clip(pair[0], y, pair[1]-pair[0]+1, 1), c)
		}
	}
}
