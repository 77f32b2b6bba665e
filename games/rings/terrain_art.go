package rings

import (
	"fmt"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// terrainArt is a level's terrain as tiles. Each tile is painted from its cell's mask and its
// neighbours' masks, so that turf and edges follow any shape that a level can have.
type terrainArt struct {
	sheet scene.Sheet
	asset scene.Asset
	tiles []scene.Tile // row by row
}

// tileContext is everything that a cell's picture depends on.
type tileContext struct {
	level                          *level // for its custom masks
	own, above, below, left, right cell
	behind                         bool // it is on one layer only, so the runner can pass in front
	oddX, oddY                     bool
}

// maxTiles limits the size of the sheet. Once it is reached, a cell with a new context is
// painted as if it had no neighbours.
const maxTiles, sheetColumns = 4000, 64

// drawnTerrain returns the terrain that is drawn in a cell. Beyond the level's sides and
// bottom, the edge cells repeat.
func (l *level) drawnTerrain(x, y int) cell {
	p := l.At(min(max(x, 0), l.width-1), min(y, l.height-1))
	if p.terrain[layerA] == empty {
		return p.terrain[layerB]
	}
	return p.terrain[layerA]
}

func newTerrainArt(l *level) *terrainArt {
	art := &terrainArt{tiles: make([]scene.Tile, l.width*l.height)}
	kinds := []tileContext{{}}
	numbers := map[tileContext]scene.Tile{}
	for at, p := range l.Filled() {
		x, y := at.X, at.Y
		s := tileContext{
			own: l.drawnTerrain(x, y), above: l.drawnTerrain(x, y-1), below: l.drawnTerrain(x, y+1), left: l.drawnTerrain(x-1, y), right: l.drawnTerrain(x+1, y),
			behind: p.terrain[layerA] != p.terrain[layerB], oddX: x&1 != 0, oddY: y&1 != 0,
		}
		if s.own == empty || p.pictured {
			continue
		}
		if above := l.At(x, y-1).terrain; !s.behind && above[layerA] != above[layerB] && s.above == solid {
			s.above = empty // the path goes on in front of it
		}
		if _, known := numbers[s]; !known && len(kinds) >= maxTiles {
			s = tileContext{own: s.own}
		}
		if _, known := numbers[s]; !known {
			numbers[s] = scene.Tile(len(kinds))
			kinds = append(kinds, s)
		}
		art.tiles[y*l.width+x] = numbers[s]
	}
	picture := sprite.NewCanvas(sheetColumns*cellSize, (len(kinds)/sheetColumns+1)*cellSize)
	for i, s := range kinds {
		s.level = l
		picture.Stamp(s.paint(&themes[l.theme]), i%sheetColumns*cellSize, i/sheetColumns*cellSize)
	}
	art.sheet = scene.Sheet{Image: fmt.Sprint("terrain ", l.theme), Width: cellSize, Height: cellSize, Columns: sheetColumns}
	art.asset = scene.PNG(art.sheet.Image, picture.NRGBA)
	return art
}

// solidAt reports whether a pixel is solid. The pixel may be in the cell or in one of its four
// neighbours.
func (s *tileContext) solidAt(x, y int) bool {
	c := s.own
	switch {
	case y < 0:
		c = s.above
	case y >= cellSize:
		c = s.below
	case x < 0:
		c = s.left
	case x >= cellSize:
		c = s.right
	}
	return s.level.mask(c).has(x&(cellSize-1), y&(cellSize-1))
}

// depth counts the solid pixels from x, y in a direction, up to a cell's worth.
func (s *tileContext) depth(x, y, dx, dy int) int {
	n := 0
	for n < cellSize && s.solidAt(x+(n+1)*dx, y+(n+1)*dy) {
		n++
	}
	return n
}

func (s tileContext) paint(t *theme) sprite.Canvas {
	rock := func(shade int) scene.Color { return scene.RGB(t.rock[shade]) }
	return sprite.NewCanvas(cellSize, cellSize).Paint(func(x, y int) scene.Color {
		if s.own == platform {
			return s.plank(t, x, y)
		}
		if !s.solidAt(x, y) {
			return scene.Color{}
		}
		top := s.depth(x, y, 0, -1)
		turf := 5 + [8]int{0, 1, 2, 1, 0, 0, 1, 0}[x&7]
		edge := min(s.depth(x, y, -1, 0), s.depth(x, y, 1, 0), s.depth(x, y, 0, 1))
		c := rock(s.stone(x, y))
		switch {
		case top < 2:
			return scene.RGB(t.turf[0])
		case top < turf:
			return scene.RGB(t.turf[1])
		case top < turf+2:
			return scene.RGB(t.turf[2])
		case s.behind && top > turf+4 && edge > 2:
			return c.Mix(ink, 0.5)
		case s.behind && edge == 0:
			return rock(3).Mix(ink, 0.2)
		case edge == 0:
			return rock(3)
		case edge < 3 && top > turf+3:
			c = rock(0).Mix(white, 0.15)
		case top < turf+5:
			c = c.Mix(rock(3), 0.45)
		}
		if s.behind {
			c = c.Mix(ink, 0.35)
		}
		return c
	})
}

// stone returns the shade of the rock at a pixel: rounded blocks in courses.
func (s *tileContext) stone(x, y int) int {
	if s.oddX != s.oddY {
		x += cellSize
	}
	edgeX, edgeY := min(x, 31-x), min(y, 15-y)
	switch {
	case x == 31 || y == 15 || edgeX+edgeY < 2:
		return 2
	case y == 0 || x == 0 || y == 1 && x > 3 && x < 14:
		return 0
	case s.oddY && y == 9 && x > 19 && x < 24, !s.oddY && y == 6 && x > 7 && x < 11, y == 14 && x&1 == 0:
		return 2
	}
	return 1
}

func (s *tileContext) plank(t *theme, x, y int) scene.Color {
	end := s.left == empty && x == 0 || s.right == empty && x == cellSize-1
	switch {
	case y > 8 || end && (y == 0 || y == 8):
		return scene.Color{}
	case y < 3:
		return scene.RGB(t.turf[y])
	case y == 8 || end:
		return scene.RGB(t.rock[3])
	case y == 7 || x&7 == 7:
		return scene.RGB(t.rock[2])
	}
	return scene.RGB(t.rock[0])
}
