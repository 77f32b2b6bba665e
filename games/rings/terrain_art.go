package rings

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// terrainArt is a level's terrain in the side view. The inside of the ground is the theme's
// rock. Over it go tiles, each painted from its cell's mask and its neighbours', so that turf,
// soil and edges follow any shape that a level can have.
type terrainArt struct {
	*tileSet
	width int
	cells []drawnCell // row by row, with rowsBelow more than the level
	tops  []int       // the first row of each column that has anything to draw
	loops []drawnLoop // from left to right
}

type drawnCell struct {
	tile   scene.Tile
	rock   bool // the rock shows through the tile
	slab   bool // and it is drawn with three other cells
	opaque bool // nothing behind the terrain shows
	loop   bool // a loop's picture stands for it
}

const (
	// maxTiles limits the size of the sheet. Once it is reached, a cell with a new context is
	// painted as if it had no neighbours.
	maxTiles = 4000
	// The ground goes on under a level. By the last of these rows it no longer changes.
	rowsBelow = 3
	soilDepth = 2 * cellSize // no soil or shadow lies deeper than this
	variants  = 4
)

// at returns how a cell is drawn.
func (a *terrainArt) at(x, y int) drawnCell {
	if x < 0 || x >= a.width || y < 0 {
		return drawnCell{}
	}
	if i := y*a.width + x; i < len(a.cells) {
		return a.cells[i]
	}
	return a.cells[len(a.cells)-a.width+x]
}

// withoutSky returns an area of cells, less the blank rows at its top.
func (a *terrainArt) withoutSky(area image.Rectangle) image.Rectangle {
	top := area.Max.Y
	for x := max(area.Min.X, 0); x < min(area.Max.X, a.width); x++ {
		top = min(top, a.tops[x])
	}
	area.Min.Y = max(area.Min.Y, top)
	return area
}

// border is what a cell meets on one side.
type border uint8

const (
	closed  border = iota
	partial        // soil, or terrain that does not fill its cell
	exposed
)

// tileContext is everything that a cell's picture depends on.
type tileContext struct {
	own                cell
	buried             [cellSize]uint8 // the solid pixels above each column, up to soilDepth
	left, right, below border
	behind             bool // it is on one layer only, so the runner can pass in front
	variant            uint8
}

// terrainBuilder works out a level's terrainArt.
type terrainBuilder struct {
	*terrainArt
	level  *level
	shapes []cell // the terrain that is drawn in each of the art's cells
}

func newTerrainArt(l *level) *terrainArt {
	count := l.width * (l.height + rowsBelow)
	b := terrainBuilder{
		terrainArt: &terrainArt{width: l.width, cells: make([]drawnCell, count)},
		level:      l, shapes: make([]cell, count),
	}
	if l.generated {
		b.tileSet = generatedTiles(l.theme)
	} else {
		b.tileSet = newTileSet(l.theme)
	}
	b.findShapes()
	b.findLoops()
	for i, own := range b.shapes {
		if own != empty {
			b.addTile(i%l.width, i/l.width, own)
		}
	}
	if len(l.picture.planes) == 0 {
		b.addTufts()
	}
	b.addFinds()
	b.joinSlabs()
	b.tops = slices.Repeat([]int{math.MaxInt32}, l.width)
	for i, c := range slices.Backward(b.cells) {
		if c.tile != 0 || c.rock {
			b.tops[i%l.width] = i / l.width
		}
	}
	b.finish()
	return b.terrainArt
}

func (p cellContent) drawnTerrain() cell { return cmp.Or(p.terrain[layerA], p.terrain[layerB]) }

func (b *terrainBuilder) findShapes() {
	l := b.level
	for at, p := range l.Filled() {
		own := p.drawnTerrain()
		b.shapes[at.Y*l.width+at.X] = own
		if at.Y == l.height-1 && p.filled() && l.mask(own).lines[1][cellSize-1] == 1<<cellSize-1 {
			for y := l.height; y < l.height+rowsBelow; y++ {
				b.shapes[y*l.width+at.X] = solid
			}
		}
	}
}

// shape returns the terrain that is drawn in a cell. The edge cells repeat below the level, and
// beyond its sides unless those can be in view.
func (b *terrainBuilder) shape(x, y int) cell {
	if y < 0 || (x < 0 || x >= b.width) && b.width*cellSize < skyWidth {
		return empty
	}
	return b.shapes[min(y, b.level.height+rowsBelow-1)*b.width+min(max(x, 0), b.width-1)]
}

func (b *terrainBuilder) border(x, y int, own cell) border {
	switch c := b.shape(x, y); {
	case c == solid && b.shape(x, y-1) == empty: // its soil goes on into the foot of a wall
		return partial
	case c == solid, c == platform && own == platform:
		return closed
	case c == empty, c == platform:
		return exposed
	}
	return partial
}

func (b *terrainBuilder) addTile(x, y int, own cell) {
	l := b.level
	content := l.At(x, min(y, l.height-1))
	if content.pictured {
		return
	}
	oneLayer := func(p cellContent) bool { return p.terrain[layerA] != p.terrain[layerB] }
	s := tileContext{own: own, left: b.border(x-1, y, own), right: b.border(x+1, y, own), below: b.border(x, y+1, own), behind: oneLayer(content)}
	above := [2]cell{b.shape(x, y-1), b.shape(x, y-2)}
	for i := range above {
		if !s.behind && above[i] == solid && oneLayer(l.At(x, y-1-i)) {
			above[i] = empty // the path goes on in front of it
		}
	}
	drawn := &b.cells[y*b.width+x]
	drawn.opaque = own == solid
	if s == (tileContext{own: solid}) && above == [2]cell{solid, solid} {
		drawn.rock = true
		return
	}
	s.buried = burial(l.mask(above[0]), l.mask(above[1]))
	s.variant = uint8(chance(x, y, variants))
	if _, known := b.painted[s]; !known && len(b.painted) >= maxTiles {
		s = tileContext{own: own}
	}
	drawn.tile, drawn.rock = b.tile(s, l.mask(own)), s.showsRock()
}

// burial returns the solid pixels above each column of a cell, given the two cells over it.
func burial(near, far *mask) (buried [cellSize]uint8) {
	for column := range buried {
		depth := bits.LeadingZeros16(^near.lines[0][column])
		if depth == cellSize {
			depth += bits.LeadingZeros16(^far.lines[0][column])
		}
		buried[column] = uint8(depth)
	}
	return buried
}

// openGround reports whether a cell is level ground with nothing on it.
func (l *level) openGround(x, y int) bool {
	return l.At(x, y).terrain == [2]cell{solid, solid} && !l.At(x, y).pictured && l.At(x, y-1) == cellContent{}
}

func (b *terrainBuilder) addTufts() {
	for i := b.width; i < len(b.shapes); i++ {
		if x, y := i%b.width, i/b.width; b.shapes[i] == solid && b.shapes[i-b.width] == empty && b.level.openGround(x, y) {
			random := randomAt(x, y, 't')
			if kind := random.IntN(4 * len(b.tufts)); kind < len(b.tufts) {
				b.cells[i-b.width].tile = b.tufts[kind]
			}
		}
	}
}

// addFinds buries at most one thing in each plot of cells.
func (b *terrainBuilder) addFinds() {
	plot := image.Pt(7, 2)
	bare := drawnCell{rock: true, opaque: true}
	for top := 0; top+plot.Y < b.level.height+rowsBelow; top += plot.Y {
		for left := 0; left < b.width; left += plot.X {
			random := randomAt(left, top, 'f')
			x, y, kind := left+random.IntN(plot.X-2), top+random.IntN(plot.Y), random.IntN(2*len(b.finds))
			if kind < len(b.finds) && b.at(x, y) == bare && b.at(x+1, y) == bare {
				b.cells[y*b.width+x].tile, b.cells[y*b.width+x+1].tile = b.finds[kind], b.finds[kind]+1
			}
		}
	}
}

// joinSlabs marks the squares of four cells that show rock, and hide the rest of a slab of it.
func (b *terrainBuilder) joinSlabs() {
	for y := 0; y < b.level.height+rowsBelow-2; y += 2 { // the last row repeats, so it joins none
		for x := 0; x+1 < b.width; x += 2 {
			square := [...]*drawnCell{&b.cells[y*b.width+x], &b.cells[y*b.width+x+1], &b.cells[(y+1)*b.width+x], &b.cells[(y+1)*b.width+x+1]}
			opaque, rock := true, false
			for _, c := range square {
				opaque, rock = opaque && c.opaque, rock || c.rock
			}
			for _, c := range square {
				c.slab = opaque && rock
			}
		}
	}
}

// showsRock reports whether the tile is see-through below its soil. A partial cell cannot be,
// since the rock fills whole cells.
func (s *tileContext) showsRock() bool {
	thin := s.left != closed && s.right != closed || s.below == exposed && s.buried[0] <= cellSize
	return s.own == solid && !s.behind && !thin && s.buried != [cellSize]uint8{}
}

// ragged has an uneven edge for each variant. They all start and end alike, so any two join.
var ragged = [variants][cellSize]int{
	{1, 2, 3, 3, 2, 0, 0, 1, 2, 2, 1, 0, 1, 2, 2, 1},
	{1, 0, 0, 1, 3, 4, 4, 3, 1, 0, 1, 2, 2, 1, 0, 1},
	{1, 1, 2, 1, 0, 0, 1, 2, 3, 4, 4, 3, 3, 2, 1, 1},
	{1, 2, 2, 1, 1, 2, 3, 2, 0, 0, 0, 1, 2, 3, 2, 1},
}

func (s *tileContext) paint(t *theme, m *mask) sprite.Canvas {
	c := sprite.NewCanvas(cellSize, cellSize)
	if s.own == platform {
		return c.Paint(func(x, y int) scene.Color { return s.plank(t, x, y) })
	}
	seeThrough := s.showsRock()
	for x := range cellSize {
		depth := int(s.buried[x])
		turf, soil := 4+ragged[s.variant][x], cellSize+ragged[(s.variant+1)%variants][x&^1]
		for y := range cellSize {
			if !m.has(x, y) {
				depth = 0
				continue
			}
			edge, lining := s.inset(m, x, y)
			var colour scene.Color
			switch {
			case depth < 2:
				colour = scene.RGB(t.turf[0])
			case depth < turf:
				colour = scene.RGB(t.turf[1])
			case depth < turf+2:
				colour = scene.RGB(t.turf[2])
			case edge == 0:
				colour = t.earth(3)
			case edge == 1:
				colour = t.earth(0)
			case depth < turf+4:
				colour = t.earth(2)
			case depth < soil || lining > 0 || !seeThrough:
				colour = t.earth(s.grit(x, y))
			case depth == soil || lining == 0:
				colour = t.earth(2)
			case depth < soil+4 || lining > -3:
				colour = ink.Alpha(0.3)
			case depth < soil+8 && (x+y)&1 == 0:
				colour = ink.Alpha(0.2)
			}
			if s.behind {
				colour = colour.Mix(ink, 0.4)
			}
			dot(c, x, y, colour)
			depth++
		}
	}
	return c
}

// inset returns how far a solid pixel is from air to its sides or below, if that is under 2,
// and how many pixels of the soil that lines walls and ceilings lie beyond it.
func (s *tileContext) inset(m *mask, x, y int) (edge, lining int) {
	edge, lining = 2, -cellSize
	for _, side := range [...]struct {
		border          border
		distance, along int
	}{{s.left, x, y}, {s.right, cellSize - 1 - x, y}, {s.below, cellSize - 1 - y, x}} {
		if side.border == exposed {
			edge = min(edge, side.distance)
		}
		if side.border != closed {
			lining = max(lining, 2*int(side.border)-1+ragged[s.variant][side.along&^1]/2-side.distance)
		}
	}
	for d := 1; d <= edge && s.own != solid; d++ {
		if x >= d && !m.has(x-d, y) || x+d < cellSize && !m.has(x+d, y) || y+d < cellSize && !m.has(x, y+d) {
			edge = d - 1
		}
	}
	return edge, lining
}

// grit returns the shade of the soil at a pixel.
func (s *tileContext) grit(x, y int) int {
	switch chance(x/2+int(s.variant)*cellSize, y+int(s.buried[0]), 24) {
	case 0:
		return 0
	case 1:
		return 2
	}
	return 1
}

func (s *tileContext) plank(t *theme, x, y int) scene.Color {
	end := s.left == exposed && x == 0 || s.right == exposed && x == cellSize-1
	switch {
	case y > 8 || end && (y == 0 || y == 8):
		return scene.Color{}
	case y < 3:
		return scene.RGB(t.turf[y])
	case y == 8 || end:
		return t.earth(3)
	case y == 7 || x&7 == 7:
		return t.earth(2)
	}
	return t.earth(0)
}
