package rings

import (
	"image"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// course is the line along which progress is measured. It leads from the start towards the
// rightmost goal, on the axis where they lie further apart. With no goal it leads to the right end.
type course struct {
	from      fixed.Vec
	direction fixed.Vec // each part is -1, 0 or 1
	length    fixed.Num
}

func courseOf(l *level) course {
	end := image.Pt(l.width, l.start.Y)
	for _, gate := range l.gates {
		if gate.entity == goal {
			end = gate.cell
		}
	}
	from := centreOf(l.start)
	way := centreOf(end).Sub(from)
	if way.Y.Abs() > way.X.Abs() {
		return course{from: from, direction: fixed.Vec{Y: way.Y.Sign()}, length: way.Y.Abs()}
	}
	return course{from: from, direction: fixed.Vec{X: way.X.Sign()}, length: way.X.Abs()}
}

// along returns how far along the course a point is. Only finishing counts for its last pixel.
func (c *course) along(at fixed.Vec) fixed.Num {
	return min((at.X-c.from.X)*c.direction.X+(at.Y-c.from.Y)*c.direction.Y, c.length-fixed.One)
}

func (g *game) MeasureNames() []string { return []string{"progress", "lives", "rings"} }

func (g *game) WriteMeasures(_ int, values []float32) {
	share := 1.0
	if g.phase != tallying {
		share = float64(g.furthest) / float64(max(g.level.course.length, 1))
	}
	lives := g.lives
	if g.phase == dying && g.status == playfield.Running { // so that the step that lost it is blamed
		lives--
	}
	values[0] = float32((float64(g.act) + share) / float64(len(g.levels)))
	values[1], values[2] = float32(lives), float32(g.rings)
}
