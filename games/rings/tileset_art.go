package rings

import (
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// tileSet is the pictures that terrain is drawn with. It grows as a level asks for them, until
// it is finished. After that it never changes, and levels can share it.
type tileSet struct {
	theme        *theme
	tiles        tileSheet
	painted      map[tileContext]scene.Tile
	tufts, finds []scene.Tile
	loopAtlas    *sprite.Atlas
	loopKinds    map[loopShape][2]sprite.Sprite

	sheet  scene.Sheet
	assets []scene.Asset // nil until it is finished
}

func newTileSet(theme int) *tileSet {
	t := &themes[theme]
	s := &tileSet{
		theme: t, painted: map[tileContext]scene.Tile{},
		loopAtlas: sprite.NewAtlas("loops " + t.id), loopKinds: map[loopShape][2]sprite.Sprite{},
	}
	for _, picture := range t.paintTufts(theme) {
		s.tufts = append(s.tufts, s.tiles.add(picture))
	}
	for _, picture := range t.paintFinds(theme) {
		s.finds = append(s.finds, s.tiles.add(picture))
	}
	return s
}

func (s *tileSet) finished() bool { return s.assets != nil }

func (s *tileSet) finish() {
	if s.finished() {
		return
	}
	if len(s.loopKinds) > 0 {
		s.assets = append(s.assets, s.loopAtlas.Asset())
	}
	sheet, asset := s.tiles.finish("terrain " + s.theme.id)
	s.sheet, s.assets, s.tiles = sheet, append(s.assets, asset), tileSheet{}
}

// tile returns the tile for a context whose cell has the mask m.
func (s *tileSet) tile(context tileContext, m *mask) scene.Tile {
	tile, known := s.painted[context]
	if !known && !s.finished() {
		tile = s.tiles.add(context.paint(s.theme, m))
		s.painted[context] = tile
	}
	return tile
}

// loop returns the halves of a loop's picture, unless the set has no room for them.
func (s *tileSet) loop(shape loopShape, l *level) (halves [2]sprite.Sprite, ok bool) {
	halves, known := s.loopKinds[shape]
	if known || s.finished() || len(s.loopKinds) == maxLoopKinds {
		return halves, known
	}
	for half, picture := range shape.paint(s.theme, l) {
		halves[half] = s.loopAtlas.Add(picture)
	}
	s.loopKinds[shape] = halves
	return halves, true
}

// generatedTiles has every picture that a generated level can need, so that the stage is the
// same for all of them. Their terrain is columns of ground, platforms in the air, and loops.
var generatedTiles = perTheme(func(theme int) *tileSet {
	s := newTileSet(theme)
	add := func(own cell, under border, above ...cell) {
		context := tileContext{own: own, below: under, buried: burial(&masks[above[0]], &masks[above[1]])}
		for context.left = range exposed + 1 {
			for context.right = range exposed + 1 {
				for context.variant = range uint8(variants) {
					s.tile(context, &masks[own])
				}
			}
		}
	}
	for _, top := range []cell{solid, slope, rampLow, rampHigh, slope | flipX, rampLow | flipX, rampHigh | flipX} {
		add(top, closed, empty, empty)
		add(solid, closed, top, empty)
		add(solid, closed, solid, top)
	}
	add(platform, exposed, empty, empty)

	model := loopModel()
	shape := loopShape{solidFloor: true}
	for at, content := range model.Filled() {
		shape.cells[at.Y][at.X] = content.drawnTerrain()
	}
	s.loop(shape, model)
	s.finish()
	return s
})
