package rings

import (
	"image"
	"math"
	"slices"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// A loop is drawn as a ring of track. Its cells are solid outside that ring too, in the top
// corners, so scaffolding fills those: the sky shows through it, and its outer beams are exactly
// what the runner stands on or runs into. The bottom corners are on one layer each, and the
// runner passes through them.

const (
	loopCells   = 2*curveSide + 2 // the side of the square that is drawn, whose last row is the floor
	loopSide    = loopCells * cellSize
	trackRadius = curveRadius + cellSize // to the outside of the track
	// maxLoopKinds limits the size of the image. Further kinds are drawn as plain terrain.
	maxLoopKinds = 12
)

// The front half is the part that the runner comes down on layer B, and passes behind on layer A.
const backHalf, frontHalf = 0, 1

type drawnLoop struct {
	corner image.Point // the top left cell
	halves [2]sprite.Sprite
}

func (d drawnLoop) column() int { return d.corner.X }

// loopShape is the terrain that a loop's picture stands for. A loop that was built from tiles
// may have any terrain round its curves.
type loopShape struct {
	cells      [loopCells - 1][loopCells]cell
	solidFloor bool
}

// frontCorner is where the front half's picture starts within the loop's.
var frontCorner = image.Pt(0, loopSide/2)

// loopModel is a level that holds one loop and nothing else.
func loopModel() *level {
	model := newLevel(loopCells, loopCells-1)
	model.addLoop(loopCells/2, loopCells-2)
	return model
}

// findLoops finds loops by their cells, since a packed level has nothing else, and takes those
// cells out of the terrain.
func (b *terrainBuilder) findLoops() {
	model := loopModel()
	for i, own := range b.shapes {
		if own != curve {
			continue
		}
		corner := image.Pt(i%b.width-loopCells/2, i/b.width-(loopCells-2))
		shape, isLoop := b.loopAt(corner, model)
		if !isLoop {
			continue
		}
		halves, ok := b.loop(shape, b.level)
		if !ok {
			continue
		}
		b.loops = append(b.loops, drawnLoop{corner: corner, halves: halves})
		for y, row := range shape.cells {
			for x, c := range row {
				if i := (corner.Y+y)*b.width + corner.X + x; c != empty {
					b.shapes[i], b.cells[i].loop = empty, true
				}
			}
		}
	}
	slices.SortStableFunc(b.loops, func(a, b drawnLoop) int { return a.column() - b.column() })
}

// loopAt returns the loop whose top left cell is corner, if the model's curves are there.
func (b *terrainBuilder) loopAt(corner image.Point, model *level) (shape loopShape, isLoop bool) {
	l := b.level
	shape.solidFloor = true
	for x := range loopCells {
		shape.solidFloor = shape.solidFloor && b.shape(corner.X+x, corner.Y+loopCells-1) == solid
		for y := range shape.cells {
			got, want := l.At(corner.X+x, corner.Y+y), model.At(x, y).terrain
			rim := x == 0 || x == loopCells-1 || y == 0
			if got.pictured || max(want[layerA], want[layerB]).shape() >= curve && got.terrain != want {
				return shape, false
			}
			if l.Contains(corner.X+x, corner.Y+y) && (rim || want != [2]cell{}) {
				if c := b.shape(corner.X+x, corner.Y+y); c != platform {
					shape.cells[y][x] = c
				}
			}
		}
	}
	return shape, true
}

// loopPainter paints a loopShape.
type loopPainter struct {
	solid         [loopSide][loopSide]bool
	track         [2][5]scene.Color // each of the two colours, from lit to deep in shade
	beam, outline scene.Color
	lit, strut    scene.Color
}

func (p *loopPainter) solidAt(x, y int) bool {
	return x >= 0 && x < loopSide && y >= 0 && p.solid[y][x]
}

func (s *loopShape) paint(t *theme, l *level) [2]sprite.Canvas {
	const middle, floor = loopSide / 2, loopSide - cellSize
	beam := scene.RGB(t.track[2])
	p := loopPainter{beam: beam, outline: beam.Mix(ink, 0.65), lit: beam.Mix(white, 0.3), strut: beam.Mix(ink, 0.15)}
	for i := range p.track {
		for shade := range p.track[i] {
			p.track[i][shade] = scene.RGB(t.track[i]).Mix(palette['P'].Mix(ink, 0.6), 0.13*float64(shade))
		}
	}
	for y := range floor {
		for x := range loopSide {
			p.solid[y][x] = l.mask(s.cells[cellOf(y)][cellOf(x)]).has(x%cellSize, y%cellSize)
		}
	}
	back, front := sprite.NewCanvas(loopSide, loopSide), sprite.NewCanvas(loopSide, loopSide-frontCorner.Y)
	for y := range loopSide {
		for x := range loopSide {
			if !p.solid[y][x] && (y < floor || !s.solidFloor) {
				continue
			}
			dx, dy := float64(x-middle)+0.5, float64(y-middle)+0.5
			across := int(math.Sqrt(dx*dx+dy*dy)) - curveRadius
			var colour scene.Color
			if across < cellSize {
				// The track winds away from the viewer, from the exit back to the entry.
				turn := math.Atan2(dx, dy)/(2*math.Pi) + float64(1-x/middle)
				colour = p.trackColour(max(across, 0), int(turn*32), int(max(0.42-turn, 0)*8+sprite.Dither(x, y)))
			}
			switch {
			case y >= floor && x < middle: // the way in runs on behind the front half
				dot(back, x, y, p.trackColour(y-floor, x/14+1, 3))
			case y >= floor: // and the way out in front of the back half
				dot(front, x, y-frontCorner.Y, p.trackColour(y-floor, (x-middle)/14, 0))
			}
			switch {
			case across < cellSize && x < middle && y >= frontCorner.Y:
				dot(front, x, y-frontCorner.Y, colour)
			case across < cellSize:
				dot(back, x, y, colour)
			case y < middle:
				dot(back, x, y, p.scaffoldColour(x, y))
			case y < floor:
				dot(back, x, y, p.legColour(min(x, loopSide-1-x), floor-y))
			}
		}
	}
	return [2]sprite.Canvas{backHalf: back, frontHalf: front}
}

// trackColour returns a pixel of the track, at a distance from the side that is run on.
func (p *loopPainter) trackColour(across, block, shade int) scene.Color {
	switch {
	case across == 0, across == cellSize-1:
		return p.outline
	case across < 3:
		return p.track[0][shade]
	case across == 3, across >= cellSize-3:
		return p.track[1][min(shade+3, 4)]
	}
	return p.track[block&1][shade]
}

// scaffoldColour returns a solid pixel outside the track: a beam along the edge, or bracing.
func (p *loopPainter) scaffoldColour(x, y int) scene.Color {
	for d, colour := range [...]scene.Color{p.outline, p.lit, p.beam} {
		if d++; !p.solidAt(x-d, y) || !p.solidAt(x+d, y) || !p.solidAt(x, y-d) || !p.solidAt(x, y+d) {
			return colour
		}
	}
	if x = min(x, loopSide-1-x); (x+y)%cellSize == 0 || (x-y+loopSide)%cellSize < 2 {
		return p.strut
	}
	return scene.Color{}
}

// legColour returns a pixel of the props under the track, measured from a bottom corner.
func (p *loopPainter) legColour(x, height int) scene.Color {
	switch across := x - 4 - height/3; {
	case height <= 3 && x > 0 && x < 13, across == 0, across == 4:
		return p.outline
	case across > 0 && across < 4:
		return p.beam
	}
	return scene.Color{}
}
