//go:build !js

package rings

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/playfield/playfield/tiled"
)

// vec is a position in pixels at the level's scale, where each of the map's cells is cellSize
// wide and high. It is measured from the map's origin.
type vec = tiled.Point

// item is a tile in its place, or an object.
type item struct {
	role
	layer   *mapLayer
	object  *tiled.Object // nil in a tile layer
	kind    *tileKind     // nil if it has no tile
	tile    tiled.Tile
	flips   cell
	class   string
	traits  traits
	at      image.Point // its cell in the map
	cell    image.Point // in its tile layer, before the layer's offset
	visible bool
	remark  string // for a warning
}

func (it *item) String() string {
	if it.object == nil {
		return fmt.Sprintf("tile %d, %d", it.cell.X, it.cell.Y)
	}
	return fmt.Sprint("object ", it.object.ID)
}

// inPlay reports whether the item is terrain or an entity. Collision layers and shapes are
// often hidden in the editor, so they count even then.
func (it *item) inPlay() bool {
	return it.role != role{} && (it.visible || it.shape != empty && (it.layer.collides || it.kind == nil && it.traits.collides))
}

// items visits the whole map from back to front.
func (im *importer) items(yield func(item) bool) {
	for i := range im.layers {
		if !im.layerItems(&im.layers[i], yield) {
			return
		}
	}
}

func (im *importer) layerItems(l *mapLayer, yield func(item) bool) bool {
	offset := cellAt(im.scaled(l, vec{X: float64(im.TileWidth) / 2, Y: float64(im.TileHeight) / 2}))
	var it item
	for i, c := range l.Cells {
		if i == 0 || c.Tile != it.tile {
			kind := im.kindOf(c.Tile)
			it = item{role: kind.named, layer: l, kind: kind, tile: c.Tile, flips: flipsOf(c.Tile), class: kind.class, traits: kind.traits, visible: l.Visible}
			im.decide(&it)
		}
		it.cell = image.Pt(c.X, c.Y)
		it.at = it.cell.Add(offset)
		if !yield(it) {
			return false
		}
	}
	for _, it := range l.objects {
		im.decide(&it)
		if !yield(it) {
			return false
		}
	}
	return true
}

func flipsOf(tile tiled.Tile) (flips cell) {
	if tile.FlipX() {
		flips |= flipX
	}
	if tile.FlipY() {
		flips |= flipY
	}
	if tile.FlipDiagonal() {
		flips |= flipDiagonal
	}
	return flips
}

// scaled converts a position in a layer.
func (im *importer) scaled(l *mapLayer, p tiled.Point) vec {
	return vec{X: (p.X + l.OffsetX) * cellSize / float64(im.TileWidth), Y: (p.Y + l.OffsetY) * cellSize / float64(im.TileHeight)}
}

func cellAt(p vec) image.Point { return image.Pt(floorCell(p.X), floorCell(p.Y)) }

// footCell returns the cell of an object's bottom centre, so that an object that is placed on
// the ground stands on it.
func (im *importer) footCell(it *item) image.Point {
	low, high := extent(it.object.Outline)
	return cellAt(im.scaled(it.layer, vec{X: (low.X + high.X) / 2, Y: high.Y - 1}))
}

// frame maps the unit square to a parallelogram.
type frame struct{ corner, across, down vec }

func (f frame) at(u, v float64) vec {
	return vec{X: f.corner.X + u*f.across.X + v*f.down.X, Y: f.corner.Y + u*f.across.Y + v*f.down.Y}
}

func frameOf(topLeft, topRight, bottomLeft vec) frame {
	return frame{topLeft, vec{X: topRight.X - topLeft.X, Y: topRight.Y - topLeft.Y}, vec{X: bottomLeft.X - topLeft.X, Y: bottomLeft.Y - topLeft.Y}}
}

// polygon maps points of the unit square.
func (f frame) polygon(unit []vec) []vec {
	points := make([]vec, len(unit))
	for i, p := range unit {
		points[i] = f.at(p.X, p.Y)
	}
	return points
}

func (f frame) flipped(flips cell) frame {
	if flips&flipX != 0 {
		f = frameOf(f.at(1, 0), f.at(0, 0), f.at(1, 1))
	}
	if flips&flipY != 0 {
		f = frameOf(f.at(0, 1), f.at(1, 1), f.at(0, 0))
	}
	if flips&flipDiagonal != 0 {
		f.across, f.down = f.down, f.across
	}
	return f
}

var unitSquare = []vec{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}

// imageFrame returns where Tiled draws a tile's image, or the box of a rectangle.
func (im *importer) imageFrame(it *item) frame {
	var f frame
	if o := it.object; o != nil {
		corners := o.Outline
		if len(corners) != len(unitSquare) { // a tile object that also claims another shape
			corners = frame{vec{X: o.X, Y: o.Y}, vec{X: o.Width}, vec{Y: o.Height}}.polygon(unitSquare)
		}
		f = frameOf(im.scaled(it.layer, corners[0]), im.scaled(it.layer, corners[1]), im.scaled(it.layer, corners[3]))
	} else {
		width, height := float64(it.kind.Size.X), float64(it.kind.Size.Y)
		if it.flips&flipDiagonal != 0 {
			width, height = height, width
		}
		left, bottom := float64(it.cell.X)*float64(im.TileWidth), float64(it.cell.Y+1)*float64(im.TileHeight)
		f = frameOf(im.scaled(it.layer, vec{X: left, Y: bottom - height}), im.scaled(it.layer, vec{X: left + width, Y: bottom - height}), im.scaled(it.layer, vec{X: left, Y: bottom}))
	}
	if it.kind != nil && !it.kind.Image.Region.Empty() {
		size := it.kind.Image.Region.Size()
		if it.object == nil && it.flips&flipDiagonal != 0 {
			size.X, size.Y = size.Y, size.X
		}
		f.corner = f.at(it.kind.Offset.X/float64(size.X), it.kind.Offset.Y/float64(size.Y))
	}
	return f.flipped(it.flips)
}

// box returns the box that an item's terrain fills. A tile in a tile layer fills its cell,
// unless it is larger and has no class.
func (im *importer) box(it *item) frame {
	if it.object != nil || it.kind.named == (role{}) && (it.kind.Size.X > im.TileWidth || it.kind.Size.Y > im.TileHeight) {
		return im.imageFrame(it)
	}
	corner := im.scaled(it.layer, vec{X: float64(it.cell.X) * float64(im.TileWidth), Y: float64(it.cell.Y) * float64(im.TileHeight)})
	return frame{corner, vec{X: cellSize}, vec{Y: cellSize}}.flipped(it.flips)
}

// outline returns an item's own outline, whatever its role.
func (im *importer) outline(it *item) []vec {
	if it.kind != nil {
		return im.box(it).polygon(unitSquare)
	}
	points := slices.Clone(it.object.Outline)
	for i, p := range points {
		points[i] = im.scaled(it.layer, p)
	}
	return points
}

// extent returns the corners of the upright box around some points.
func extent(points []vec) (low, high vec) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return low, high
}

// cellsAround returns the cells that hold more than margin pixels of the box around some
// points, and at least one.
func cellsAround(points []vec, margin float64) image.Rectangle {
	low, high := extent(points)
	first, last := cellAt(vec{X: low.X + margin, Y: low.Y + margin}), cellAt(vec{X: high.X - margin, Y: high.Y - margin})
	return cellArea(first).Union(cellArea(last))
}

// area returns the cells of the map that an item in play takes.
func (im *importer) area(it *item) image.Rectangle {
	switch {
	case it.loop:
		return image.Rect(it.at.X-loopReach, it.at.Y+1-loopHeight, it.at.X+loopReach, it.at.Y+1)
	case it.object == nil || isDot(it.object) || it.shape == empty && it.entity != spikes && it.entity < toLayerA:
		return cellArea(it.at)
	}
	return cellsAround(im.outline(it), 0.5)
}

// isDot reports whether an object is too small to have a shape.
func isDot(o *tiled.Object) bool {
	low, high := extent(o.Outline)
	return max(high.X-low.X, high.Y-low.Y) < 2
}

// isStretched reports whether an object is rotated, or is a shape much larger than a cell.
func (im *importer) isStretched(it *item) bool {
	low, high := extent(im.outline(it))
	return math.Mod(it.object.Rotation, 360) != 0 || it.kind == nil && max(high.X-low.X, high.Y-low.Y) >= 2*cellSize
}
