package rings

import (
	"image"

	"github.com/playfield/playfield/scene"
)

// picture is a map's own art. It is zero for a level that has only Rings' art.
type picture struct {
	background scene.Color // replaces the sky, unless it is transparent
	planes     []plane     // from back to front
}

// plane is the map's layers that scroll together, flattened into one matrix of tiles.
type plane struct {
	front  bool            // it covers the runner
	bounds image.Rectangle // in cells
	// The plane moves at parallax thousandths of the camera's speed, and is in place when the
	// centre of the view is at origin.
	parallax, origin image.Point
	tiles            []scene.Tile // row by row
	sheet            scene.Asset  // a PNG, sheetColumns tiles wide
}

const (
	parallaxUnit  = 1000
	maxPlanes     = 64
	maxPlaneCells = 4 * maxCells // in all of a level's planes
	maxPlaneTiles = int(scene.TileFlipY)
)

// canBePictured reports whether a map's own tile may stand for the entity. The others move,
// change or vanish, which a plane cannot show.
func (t entity) canBePictured() bool { return t == spikes || t == goal }

// shift returns how far parallax moves the plane when the centre of the view is at a point.
func (p *plane) shift(centre image.Point) image.Point {
	along := func(distance, parallax int) int {
		return int(int64(distance) * int64(parallaxUnit-parallax) / parallaxUnit)
	}
	return image.Pt(along(centre.X-p.origin.X, p.parallax.X), along(centre.Y-p.origin.Y, p.parallax.Y))
}

// planes draws the map's own art that is in front of the runner, or behind it.
func (p *painter) planes(front bool) {
	for i := range p.level.picture.planes {
		plane := &p.level.picture.planes[i]
		shift := plane.shift(p.window.Min.Add(p.window.Size().Div(2)))
		area := cellsIn(p.window.Sub(shift)).Intersect(plane.bounds)
		if plane.front != front || area.Empty() {
			continue
		}
		tiles := p.frame.Cells(area.Dx() * area.Dy())[:0]
		for y := area.Min.Y; y < area.Max.Y; y++ {
			tiles = append(tiles, plane.tiles[plane.index(image.Pt(area.Min.X, y)):][:area.Dx()]...)
		}
		sheet := scene.Sheet{Image: plane.sheet.ID, Width: cellSize, Height: cellSize, Columns: sheetColumns}
		p.frame.Objects.Add(sheet.Tiles(area.Min.X*cellSize+shift.X, area.Min.Y*cellSize+shift.Y, area.Dx(), tiles).Named("map"))
	}
}

// index returns a cell's place in tiles.
func (p *plane) index(at image.Point) int {
	return (at.Y-p.bounds.Min.Y)*p.bounds.Dx() + at.X - p.bounds.Min.X
}
