//go:build !js

package rings

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/playfield/playfield/tiled"
)

// A map is imported in steps: tiled_items.go lists what it holds, tiled_roles.go decides what
// each item is, tiled_terrain.go turns shapes into masks, and tiled_picture.go flattens the
// images.

func isMap(text string) bool { return tiled.Resembles(text) }

// importer turns one map into a level.
type importer struct {
	*tiled.Map
	read   func(path string) ([]byte, error)
	images map[imageKey]*image.NRGBA // nil for one that cannot be used
	pixels int                       // in images
	tiles  map[int]*tileKind         // by id
	layers []mapLayer
	// marksSolids is set if the map says which tiles collide, so that the others do not.
	marksSolids bool
	warnings    warnings

	level  *level
	origin image.Point // the map's cell that is the level's first
}

// importMap returns a map as a packed level, and says what it left out.
func importMap(text string, read func(path string) ([]byte, error)) (packed string, warnings []string, err error) {
	if read == nil {
		read = func(string) ([]byte, error) { return nil, errors.New("only the map itself was given") }
	}
	m, err := tiled.Parse(text, func(path string) (string, error) {
		data, err := read(path)
		return string(data), err
	})
	if err != nil {
		return "", nil, err
	}
	im := importer{Map: m, read: read, images: map[imageKey]*image.NRGBA{}, tiles: map[int]*tileKind{}}
	im.warnings.properties = map[string]bool{}
	if err := im.build(); err != nil {
		return "", nil, err
	}
	return im.level.pack(), im.warnings.lines(), nil
}

func (im *importer) build() error {
	im.readRoles()
	first, err := im.findStart()
	if err != nil {
		return err
	}
	bounds, err := im.measure(first.at)
	if err != nil {
		return err
	}
	im.origin = bounds.Min
	im.level, err = sizedLevel(bounds.Dx(), bounds.Dy())
	if err != nil {
		return err
	}
	im.warnOfOmissions()
	im.paint()
	if err := im.addTerrain(); err != nil {
		return err
	}
	im.addEntities(first)
	return im.level.check(atTile(im.origin))
}

// findStart prefers Rings' own name for the start to the other usual ones, and a visible item
// to a hidden one.
func (im *importer) findStart() (item, error) {
	var best item
	bestRank, count := 0, 0
	for it := range im.items {
		if it.entity != start {
			continue
		}
		rank := 1
		if it.visible {
			rank = 2
			if !it.aliased {
				rank = 3
			}
		}
		count++
		if rank == 3 && bestRank == 3 {
			return item{}, fmt.Errorf("tile %d, %d: this is a second start, after the one at tile %d, %d; keep one", it.at.X, it.at.Y, best.at.X, best.at.Y)
		}
		if rank > bestRank {
			best, bestRank = it, rank
		}
	}
	if bestRank == 0 {
		return item{}, errors.New(`the map has no start; place the tileset's start tile, or an object whose name or class is "start", "player" or "spawn"`)
	}
	if count > 1 {
		im.warnings.add(fmt.Sprintf("the map has %d starts; the one at tile %d, %d is used", count, best.at.X, best.at.Y))
	}
	return best, nil
}

// measure returns the level's cells. An infinite map is as large as its terrain and entities.
func (im *importer) measure(first image.Point) (image.Rectangle, error) {
	bounds := cellArea(first)
	if !im.Infinite {
		bounds = bounds.Union(image.Rect(0, 0, im.Width, im.Height))
	}
	work := 0.0
	for it := range im.items {
		if !it.inPlay() {
			continue
		}
		area := im.area(&it)
		work += float64(area.Dx()) * float64(area.Dy())
		if it.loop || im.Infinite {
			bounds = bounds.Union(area)
		}
	}
	if work > 4*maxCells {
		return bounds, fmt.Errorf("the map's tiles and shapes cover more than the limit of %d million cells; use fewer", 4*maxCells/1_000_000)
	}
	return bounds, nil
}

// addEntities puts the entities on the finished terrain.
func (im *importer) addEntities(first item) {
	l := im.level
	at := im.lifted(&first)
	l.setEntity(at.X, at.Y, start)
	for it := range im.items {
		t := it.entity
		if t == noEntity || t == start || !it.inPlay() {
			continue
		}
		if (t == springLeft || t == springRight) && it.flips&flipX != 0 {
			t = springLeft + springRight - t
		}
		var cells []image.Point
		if it.object != nil && (t == spikes || t >= toLayerA) {
			cells = cellsInside(im.outline(&it), im.area(&it).Sub(im.origin).Intersect(l.Bounds()), im.origin)
		} else if it.object != nil && !im.isPictured(&it) && im.isStretched(&it) {
			im.warnings.about(&it, "a "+entities[t].name+" takes one cell and stays upright, whatever its size, shape and rotation")
		}
		if len(cells) == 0 {
			cells = []image.Point{im.lifted(&it)}
		}
		for _, at := range cells {
			p := l.At(at.X, at.Y)
			if p.entity != noEntity && p.entity < toLayerA && p.entity != t {
				im.warnings.about(&it, "a cell holds one entity, so one of two in the same cell is left out")
			}
			if p.entity != start {
				p.entity, p.entityPictured = t, im.isPictured(&it)
				l.Set(at.X, at.Y, p)
			}
		}
	}
}

// lifted returns an entity's cell in the level. Ground that is off the grid shares a cell with
// what stands on it, so the entity moves up until it is clear.
func (im *importer) lifted(it *item) image.Point {
	const maxLift = 2
	l := im.level
	home := it.at.Sub(im.origin)
	for at := home; it.object != nil && at.Y >= max(home.Y-maxLift, 0); at.Y-- {
		p := l.At(at.X, at.Y)
		if !p.filled() {
			return at
		}
		if it.entity != start && it.entity != checkpoint && !l.mask(p.terrain[layerA]).has(cellSize/2, cellSize/2) {
			return at
		}
		if p.terrain[layerA] == solid && !it.aliased {
			break
		}
	}
	return home
}

// warnOfOmissions names what the map holds and the level does not.
func (im *importer) warnOfOmissions() {
	level := im.level.Bounds().Add(im.origin)
	for it := range im.items {
		switch {
		case it.entity == start:
		case !it.inPlay() && !it.visible:
			im.warnings.about(&it, "hidden, and left out")
		case it.inPlay() && !im.area(&it).Overlaps(level):
			im.warnings.about(&it, "outside the map, and left out")
		case !it.inPlay() && it.kind != nil && it.layer.Parallax == vec{X: 1, Y: 1} && !cellsAround(im.outline(&it), 0.5).Overlaps(level):
			im.warnings.about(&it, "outside the map, and left out")
		case it.remark != "":
			im.warnings.about(&it, it.remark)
		}
	}
	for _, layer := range im.layers {
		if !layer.Visible && layer.Image.Path != "" {
			im.warnings.add(fmt.Sprintf("layer %q: hidden, and left out", layer.Name))
		}
	}
	if len(im.warnings.properties) > 0 {
		im.warnings.add("these properties mean nothing to Rings: " + quoteAll(slices.Sorted(maps.Keys(im.warnings.properties))))
	}
	for _, feature := range im.Skipped {
		im.warnings.add("left out: " + feature)
	}
}

func cellArea(at image.Point) image.Rectangle { return image.Rect(at.X, at.Y, at.X+1, at.Y+1) }

// floorCell returns the cell that a coordinate is in. The limit keeps areas from overflowing.
func floorCell(pixels float64) int { return int(min(max(math.Floor(pixels/cellSize), -1e7), 1e7)) }
