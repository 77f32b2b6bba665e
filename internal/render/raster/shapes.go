package raster

import (
	"image"
	"math"
	"slices"

	"github.com/playfield/playfield/scene"
)

// rect fills a clipped rectangle with a colour that may be translucent.
func (p *Painter) rect(r image.Rectangle, c pixel) {
	if r.Empty() || c == 0 {
		return
	}
	if p.stencil.recording {
		p.stencil.add(r, p.width)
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
	for row := clampInt(y-radius, p.height); row < clampInt(y+radius+1, p.height); row++ {
		dy := float64(row) + 0.5 - y
		if half := math.Sqrt((radius - dy) * (radius + dy)); radius > 0 && half > 0 {
			left := math.Ceil(x - half - 0.5)
			p.rect(p.clip(left, float64(row), math.Ceil(x+half-0.5)-left, 1), c)
		}
	}
}

// line takes one step for each pixel along its major axis, and applies its thickness along the
// minor axis. Only the steps inside the picture are computed.
func (p *Painter) line(a, b scene.Point, thickness float64, c pixel) {
	enter, leave, visible := p.clipSegment(a, b)
	if thickness < 1 || !visible {
		return
	}
	// As in pygame, a clipped line restarts at the point where it enters the picture. A line
	// of thickness 1 takes its slope from the clipped segment, and a thicker one keeps the
	// original slope.
	direction := scene.Point{X: b.X - a.X, Y: b.Y - a.Y}
	a = enter
	if thickness == 1 {
		b = leave
		direction = scene.Point{X: leave.X - enter.X, Y: leave.Y - enter.Y}
	}
	// Swap the axes if necessary, so that X is the major axis.
	steep := math.Abs(direction.X) <= math.Abs(direction.Y)
	limit := p.width
	if steep {
		a, b, direction = transposed(a), transposed(b), transposed(direction)
		limit = p.height
	}
	run, rise := max(math.Abs(direction.X), 1), math.Abs(direction.Y)
	edge := a.Y - math.Floor((thickness-1)/2)
	// A step exactly half way between two rows stays on the one nearer the start.
	tie := math.Ceil(run/2) - 1
	edgeAt := func(x int) float64 {
		return edge + math.Copysign(math.Floor((math.Abs(float64(x)-a.X)*rise+tie)/run), direction.Y)
	}
	for x, end := clampInt(min(a.X, b.X), limit), clampInt(max(a.X, b.X)+1, limit); x < end; {
		start := x
		y := edgeAt(x)
		x++
		for x < end && (rise == 0 || edgeAt(x) == y) {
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

// clipSegment returns the integer points nearest to where a segment enters and leaves the
// picture, and whether it touches the picture at all.
func (p *Painter) clipSegment(a, b scene.Point) (enter, leave scene.Point, visible bool) {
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
	along := func(t float64) scene.Point {
		return scene.Point{X: a.X + math.Round((b.X-a.X)*t), Y: a.Y + math.Round((b.Y-a.Y)*t)}
	}
	return along(from), along(to), from <= to
}

// outlineWidth is the thickness of an object of KindOutline.
const outlineWidth = 5

func (p *Painter) edges(points []scene.Point, tf *transform, thickness float64, c pixel) {
	if len(points) < 3 {
		return
	}
	last := points[len(points)-1]
	for _, point := range points {
		if p.cancelled() {
			return
		}
		p.line(tf.applyTrunc(last.X, last.Y), tf.applyTrunc(point.X, point.Y), thickness, c)
		last = point
	}
}

// polygon fills by the even-odd rule, including the pixels on the boundary.
func (p *Painter) polygon(points []scene.Point, tf *transform, c pixel) {
	if len(points) < 3 {
		return
	}
	offsetX := 0.0
	if tf.screenSpace {
		offsetX = 1 // MLGame's screen layers put polygons a pixel to the right
	}
	corners := p.corners[:0]
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, point := range points {
		corner := tf.applyTrunc(point.X+offsetX, point.Y)
		corners = append(corners, corner)
		top = min(top, corner.Y)
		bottom = max(bottom, corner.Y)
	}
	corners = append(corners, corners[0])
	p.corners = corners

	for row := clampInt(top, p.height); row < clampInt(bottom+1, p.height) && !p.cancelled(); row++ {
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
			case y < b.Y || y == bottom: // a vertex counts for only one of its edges
				p.crossings = append(p.crossings, math.Trunc((y-a.Y)*(b.X-a.X)/(b.Y-a.Y)+a.X))
			}
		}
		slices.Sort(p.crossings)
		for pair := p.crossings; len(pair) >= 2; pair = pair[2:] {
			p.rect(p.clip(pair[0], y, pair[1]-pair[0]+1, 1), c)
		}
	}
}
