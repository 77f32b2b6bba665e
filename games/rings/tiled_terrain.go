//go:build !js

package rings

import (
	"image"
	"math"
	"slices"

	"github.com/playfield/playfield/tiled"
)

// unitShapes are the straight shapes of terrain, in the unit square.
var unitShapes = map[cell][]vec{
	solid:    unitSquare,
	slope:    {{X: 1}, {X: 1, Y: 1}, {Y: 1}},
	rampLow:  {{X: 1, Y: 0.5}, {X: 1, Y: 1}, {Y: 1}},
	rampHigh: {{Y: 0.5}, {X: 1}, {X: 1, Y: 1}, {Y: 1}},
}

// addTerrain adds the loops, then what fits the grid, and then the shapes that need masks of
// their own.
func (im *importer) addTerrain() error {
	l := im.level
	for it := range im.items {
		if at := it.at.Sub(im.origin); it.loop && it.inPlay() {
			l.addLoop(at.X, at.Y)
		}
	}
	shapes := newShapeRaster(l, im.origin)
	for it := range im.items {
		if it.shape == empty || !it.inPlay() {
			continue
		}
		// Rings draws what the map's author gave one of its classes, and whatever has no picture.
		pictured := im.isPictured(&it) || len(l.picture.planes) > 0 && (!it.visible || it.kind == nil && roleNamed(it.class).shape == empty)
		polygons := im.polygons(&it)
		for _, polygon := range polygons {
			shapes.fill(polygon, it.layer.on, pictured)
		}
		if polygons == nil {
			im.addCells(&it, pictured)
		}
	}
	return shapes.finish()
}

// addCells adds terrain that takes whole cells.
func (im *importer) addCells(it *item, pictured bool) {
	area := cellArea(it.at)
	if it.shape == platform {
		area = im.area(it)
	}
	area = area.Sub(im.origin).Intersect(im.level.Bounds())
	c := it.shape | it.flips
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			im.level.markPictured(image.Pt(x, y), pictured)
			im.level.setTerrain(x, y, c, it.layer.on...)
		}
	}
}

// markPictured notes who draws terrain that is about to be added to a cell. Rings draws the
// cell if any of its terrain has no picture.
func (l *level) markPictured(at image.Point, pictured bool) {
	p := l.At(at.X, at.Y)
	p.pictured = pictured && (p.pictured || p.terrain == [2]cell{})
	l.Set(at.X, at.Y, p)
}

// polygons returns the solid areas of a piece of terrain, or nil if it takes whole cells.
func (im *importer) polygons(it *item) (polygons [][]vec) {
	if it.object != nil && isDot(it.object) {
		return nil
	}
	shape := it.shape
	if shape == platform {
		outline := im.outline(it)
		low, high := extent(outline)
		if hasLevelTop(outline) || high.Y-low.Y < 1 {
			if !nearGrid(low.Y) {
				im.warnings.about(it, "a platform's top is moved to the grid line above it")
			}
			return nil
		}
		im.warnings.about(it, "a platform must be level, so this one is solid from every side")
		shape = solid
	}
	switch {
	case it.kind != nil && shape == solid && len(it.kind.Shapes) > 0 && !it.kind.Image.Region.Empty():
		f, size := im.imageFrame(it), it.kind.Image.Region.Size()
		whole := [4]vec{{}, {X: float64(size.X)}, {X: float64(size.X), Y: float64(size.Y)}, {Y: float64(size.Y)}}
		if it.object == nil && slices.Equal(it.kind.Shapes[0].Outline, whole[:]) && len(it.kind.Shapes) == 1 && it.kind.Offset == (vec{}) && isOneCell(f) {
			return nil // most of a large map, which would be slow to rasterise
		}
		for _, o := range it.kind.Shapes {
			points := make([]vec, len(o.Outline))
			for i, p := range o.Outline {
				points[i] = f.at(p.X/float64(size.X), p.Y/float64(size.Y))
			}
			polygons = append(polygons, solidAreas(&o, points)...)
		}
		return polygons
	case it.kind == nil && (it.object.Shape != "rectangle" || shape == solid):
		return solidAreas(it.object, im.outline(it))
	}
	f := im.box(it)
	switch {
	case isOneCell(f) && (it.object == nil || it.object.Rotation == 0):
		return nil
	case unitShapes[shape] == nil:
		im.warnings.about(it, "a piece of a curve takes the nearest cell, whatever its size and rotation")
		return nil
	}
	return [][]vec{f.polygon(unitShapes[shape])}
}

// solidAreas returns the polygons for a shape with the given outline. A line becomes a thin
// wall.
func solidAreas(o *tiled.Object, outline []vec) (polygons [][]vec) {
	if o.Shape != "polyline" && (o.Shape != "rectangle" || min(o.Width, o.Height) >= 2) {
		return [][]vec{outline}
	}
	for i, to := range outline[1:] {
		from := outline[i]
		if length := math.Hypot(to.X-from.X, to.Y-from.Y); length > 0 {
			x, y := (to.Y-from.Y)/length, (from.X-to.X)/length // one pixel to the side
			polygons = append(polygons, []vec{{X: from.X + x, Y: from.Y + y}, {X: to.X + x, Y: to.Y + y}, {X: to.X - x, Y: to.Y - y}, {X: from.X - x, Y: from.Y - y}})
		}
	}
	return polygons
}

// hasLevelTop reports whether an outline's highest points span its whole width.
func hasLevelTop(outline []vec) bool {
	low, high := extent(outline)
	left, right := extent(slices.DeleteFunc(slices.Clone(outline), func(p vec) bool { return p.Y > low.Y+1 }))
	return right.X-left.X >= high.X-low.X-1
}

// nearGrid reports whether a coordinate is within a pixel of a grid line.
func nearGrid(pixels float64) bool { return math.Abs(math.Remainder(pixels, cellSize)) <= 1 }

func isOneCell(f frame) bool {
	a, b := f.corner, f.at(1, 1)
	return nearGrid(a.X) && nearGrid(a.Y) && math.Abs(math.Abs(b.X-a.X)-cellSize) <= 1 && math.Abs(math.Abs(b.Y-a.Y)-cellSize) <= 1
}
