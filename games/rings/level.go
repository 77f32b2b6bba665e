package rings

import (
	"image"
	"slices"
	"sync"

	"github.com/playfield/playfield/grid"
)

// entity is what a cell holds besides terrain. Recordings of imported maps store these
// numbers, so new entities must be added at the end.
type entity uint8

const (
	noEntity entity = iota
	start
	goal
	ring
	checkpoint
	life
	spikes
	spring
	strongSpring
	springLeft
	springRight
	beetle
	wasp
	hopper
	// These set the runner's layer. The last two act only on the ground.
	toLayerA
	toLayerB
	groundToLayerA
	groundToLayerB

	entityCount
)

// entities gives each entity its name in Tiled and in observations, and its character, if it
// has one, in a text level.
var entities = [entityCount]struct {
	name string
	char rune
}{
	start: {"start", 'S'}, goal: {"goal", 'G'}, ring: {"ring", 'o'}, checkpoint: {"checkpoint", 'C'}, life: {"life", '+'},
	spikes: {"spikes", '^'}, spring: {"spring", 'u'}, strongSpring: {"strong_spring", 'U'},
	springLeft: {"spring_left", '<'}, springRight: {"spring_right", '>'},
	beetle: {"beetle", 'b'}, wasp: {"wasp", 'w'}, hopper: {"hopper", 'h'},
	toLayerA: {name: "layer_a"}, toLayerB: {name: "layer_b"}, groundToLayerA: {name: "ground_layer_a"}, groundToLayerB: {name: "ground_layer_b"},
}

// layer is one of the two collision layers. A loop has one side on each.
type layer uint8

const (
	layerA layer = iota
	layerB
)

// cellContent is everything in one cell of the level's grid.
type cellContent struct {
	terrain [2]cell // by layer
	entity  entity
	// These are set where the map's own picture stands for the terrain or the entity, so that
	// Rings does not draw it.
	pictured, entityPictured bool
}

// filled reports whether there is terrain in the way on both layers. A platform
// or one side of a loop is not.
func (p cellContent) filled() bool {
	return min(p.terrain[layerA], p.terrain[layerB]) != empty && p.terrain[layerA] != platform && p.terrain[layerB] != platform
}

// level is immutable once it is built, so matches share it; only a generator reuses one that is
// not shared. The cost of a tick or a frame does not depend on its size.
type level struct {
	*grid.Grid[cellContent]
	width, height int
	name          string // in capitals, as it is shown
	theme         int
	builtIn       bool // it is an act, so there is nothing to see under its ground
	generated     bool
	custom        []mask // by cell, from firstCustom
	picture       picture

	start   image.Point
	cramped bool // the start has no room for a full-sized runner, as in a maze
	loops   []image.Point
	enemies []enemy // from left to right
	gates   []gate  // from left to right
	course  course

	artOnce sync.Once
	drawn   *terrainArt
}

// gate is a checkpoint or the goal. Its trigger area reaches up to the nearest ceiling, so
// that the runner cannot jump over it.
type gate struct {
	entity entity
	cell   image.Point
	top    int // the top row of the trigger area
}

func newLevel(width, height int) *level {
	return &level{Grid: grid.New[cellContent](0, 0, width, height), width: width, height: height}
}

// erase empties a level, and keeps its memory.
func (l *level) erase() {
	for y := range l.height {
		for x := range l.width {
			l.Set(x, y, cellContent{})
		}
	}
	*l = level{Grid: l.Grid, width: l.width, height: l.height, loops: l.loops[:0], enemies: l.enemies[:0], gates: l.gates[:0]}
}

// art returns how the terrain is drawn, which it works out on the first call.
func (l *level) art() *terrainArt {
	l.artOnce.Do(func() { l.drawn = newTerrainArt(l) })
	return l.drawn
}

// terrain returns a cell on a layer. The level has walls at its ends, and is open
// above and below.
func (l *level) terrain(x, y int, on layer) cell {
	if x < 0 || x >= l.width {
		return solid
	}
	return l.At(x, y).terrain[on&1]
}

func (l *level) mask(c cell) *mask {
	if c >= firstCustom {
		return &l.custom[c-firstCustom]
	}
	return &masks[c]
}

// setTerrain puts terrain on the given layers, or with none given on both.
func (l *level) setTerrain(x, y int, c cell, on ...layer) {
	if c.shape() <= platform {
		c = c.shape()
	}
	p := l.At(x, y)
	for i := range p.terrain {
		if len(on) == 0 || slices.Contains(on, layer(i)) {
			p.terrain[i] = c
		}
	}
	l.Set(x, y, p)
}

func (l *level) setEntity(x, y int, t entity) {
	p := l.At(x, y)
	p.entity = t
	l.Set(x, y, p)
}

// addQuarterCircle adds a quarter circle with the given flips, in the square whose top left
// cell is x, y.
func (l *level) addQuarterCircle(x, y int, flips cell, on ...layer) {
	for row, cells := range quarter {
		for column, c := range cells {
			if c != empty {
				dx, dy := flips.flipPoint(column, row, curveSide)
				l.setTerrain(x+dx, y+dy, c|flips, on...)
			}
		}
	}
}

// A loop needs this many cells on each side of its middle, and above its floor.
const loopReach, loopHeight = curveSide + 3, 2*curveSide + 1

// addLoop adds a loop whose middle is the left edge of column x, and whose floor is the bottom
// of row y. The runner goes up its right side on layer A, and up its left side on layer B.
func (l *level) addLoop(x, y int) {
	l.loops = append(l.loops, image.Pt(x, y))
	top, middle := y+1-2*curveSide, y+1-curveSide
	l.addQuarterCircle(x, middle, 0, layerA)
	l.addQuarterCircle(x-curveSide, middle, flipX, layerB)
	l.addQuarterCircle(x, top, flipY)
	l.addQuarterCircle(x-curveSide, top, flipX|flipY)
	for dx := range curveSide {
		l.setTerrain(x+dx, top-1, solid)
		l.setTerrain(x-1-dx, top-1, solid)
	}
	l.setTerrain(x+curveSide, top-1, slope|flipX)
	l.setTerrain(x-1-curveSide, top-1, slope)
	for row := top; row <= y; row++ {
		l.setTerrain(x+curveSide, row, solid, layerA)
		if row < middle {
			l.setTerrain(x+curveSide, row, solid)
			l.setTerrain(x-1-curveSide, row, solid)
		}
		l.setTerrain(x-1-curveSide, row, solid, layerB)
		for dx := curveSide + 1; dx < loopReach; dx++ {
			l.setEntity(x+dx, row, toLayerB)
			l.setEntity(x-1-dx, row, toLayerA)
		}
		if row < top+3 {
			l.setEntity(x, row, groundToLayerA)
			l.setEntity(x-1, row, groundToLayerB)
		}
	}
}

// finish finds the start, the gates and the enemies.
func (l *level) finish() *level {
	for x := range l.width {
		for y := range l.height {
			switch t := l.At(x, y).entity; t {
			case start:
				l.start = image.Pt(x, y)
			case goal, checkpoint:
				top := y
				for top > 0 && l.terrain(x, top-1, layerA) != solid && l.At(x, top-1).entity != t {
					top--
				}
				l.gates = append(l.gates, gate{entity: t, cell: image.Pt(x, y), top: top})
			case beetle, wasp, hopper:
				l.enemies = append(l.enemies, newEnemy(l, t, x, y))
			}
		}
	}
	l.cramped = newRunner(l, l.start).stance == squeezed
	l.course = courseOf(l)
	return l
}

// inColumns returns the part of a list, sorted by column, that lies in a range of
// columns.
func inColumns[T interface{ column() int }](list []T, first, last int) []T {
	from, _ := slices.BinarySearchFunc(list, first, func(item T, x int) int { return item.column() - x })
	to := from
	for to < len(list) && list[to].column() <= last {
		to++
	}
	return list[from:to]
}

func (g gate) column() int { return g.cell.X }

// cellOf returns the cell that a pixel is in, along either axis.
func cellOf(pixel int) int { return pixel >> 4 }
