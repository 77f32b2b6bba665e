//go:build !js

package rings

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/playfield/playfield/tiled"
)

// shapeNames are the classes of the tileset's terrain.
var shapeNames = [shapeCount]string{
	"", "solid", "platform", "slope", "ramp_low", "ramp_high",
	"curve_1", "curve_2", "curve_3", "curve_4", "curve_5", "curve_6", "curve_7",
}

const loopClass = "loop"

func isMap(text string) bool { return tiled.Resembles(text) }

// importLevel turns a Tiled map into a packed level, and leaves other text alone.
func importLevel(text string, read func(path string) (string, error)) (string, error) {
	if strings.TrimSpace(text) == "" { // an empty setting would select the built-in acts
		return "", errors.New("the file is empty; a level needs at least an S for its start")
	}
	if !isMap(text) {
		return text, nil
	}
	m, err := tiled.Parse(text, read)
	if err != nil {
		return "", err
	}
	l, err := fromMap(m)
	if err != nil {
		return "", err
	}
	return l.pack(), nil
}

// item is a tile or an object of a map, at a cell.
type item struct {
	at    image.Point
	class string
	flips cell
	on    []layer
	more  image.Point // further cells to the right and down, for a rectangle of terrain
}

func (it item) area() image.Rectangle {
	if it.class == loopClass {
		return image.Rect(it.at.X-loopReach, it.at.Y+1-loopHeight, it.at.X+loopReach, it.at.Y+1)
	}
	return image.Rectangle{Min: it.at, Max: it.at.Add(it.more).Add(image.Pt(1, 1))}
}

// eachItem visits what the map's visible layers hold. Each of the map's tiles is
// one cell, whatever its size in pixels.
func eachItem(m *tiled.Map, visit func(item)) {
	for _, source := range m.Layers {
		if !source.Visible {
			continue
		}
		on := map[string][]layer{"a": {layerA}, "b": {layerB}}[strings.ToLower(source.Name)]
		cellAt := func(x, y float64) image.Point {
			whole := func(pixels float64, size int) int { return int(min(max(math.Floor(pixels/float64(size)), -1e7), 1e7)) }
			return image.Pt(whole(x+source.OffsetX, m.TileWidth), whole(y+source.OffsetY, m.TileHeight))
		}
		offset := cellAt(float64(m.TileWidth)/2, float64(m.TileHeight)/2)
		for _, c := range source.Cells {
			class := strings.ToLower(m.Class(c.Tile))
			if class == "" { // so that any tileset can draw walls
				class = shapeNames[solid]
			}
			visit(item{at: offset.Add(image.Pt(c.X, c.Y)), class: class, flips: flipsOf(c.Tile), on: on})
		}
		for _, o := range source.Objects {
			class := o.Class
			if class == "" {
				class = o.Name
			}
			// The object's bottom centre picks the cell, so that an object placed on the
			// ground stands on it.
			it := item{at: cellAt(o.X+o.Width/2, o.Y+o.Height-1), class: strings.ToLower(class), flips: flipsOf(o.Tile), on: on}
			if (it.class == shapeNames[solid] || it.class == shapeNames[platform]) && min(o.Width, o.Height) >= 2 {
				it.at = cellAt(o.X+1, o.Y+1)
				it.more = cellAt(o.X+o.Width-1, o.Y+o.Height-1).Sub(it.at)
			}
			if o.Visible {
				visit(it)
			}
		}
	}
}

func flipsOf(tile tiled.Tile) (flips cell) {
	for flip, set := range map[cell]bool{flipX: tile.FlipX(), flipY: tile.FlipY(), flipDiagonal: tile.FlipDiagonal()} {
		if set {
			flips |= flip
		}
	}
	return flips
}

func entityNamed(name string) entity {
	for t, info := range entities {
		if info.name == name {
			return entity(t)
		}
	}
	return noEntity
}

// fromMap builds a level. Classes that Rings does not know are left out.
func fromMap(m *tiled.Map) (*level, error) {
	var bounds image.Rectangle
	if !m.Infinite {
		bounds = image.Rect(0, 0, m.Width, m.Height)
	}
	var starts []image.Point
	work := 0
	eachItem(m, func(it item) {
		area := it.area()
		work += area.Dx() * area.Dy()
		switch {
		case it.class == loopClass:
		case it.class == entities[start].name:
			starts = append(starts, it.at)
		case !m.Infinite || entityNamed(it.class) == noEntity && slices.Index(shapeNames[:], it.class) < 1:
			return
		}
		bounds = bounds.Union(area)
	})
	if len(starts) == 0 {
		return nil, errors.New(`the map has no start; place the tileset's start tile, or an object whose class is "start"`)
	}
	if len(starts) > 1 {
		name := tileName(image.Point{})
		return nil, fmt.Errorf("%s: this is a second start, after the one at %s; keep one", name(starts[1]), name(starts[0]))
	}
	if work > 4*maxCells {
		return nil, fmt.Errorf("the map's tiles and rectangles cover more than the limit of %d million cells; use fewer", 4*maxCells/1_000_000)
	}
	l, err := sizedLevel(bounds.Dx(), bounds.Dy())
	if err != nil {
		return nil, err
	}
	eachItem(m, func(it item) {
		if it.class == loopClass {
			at := it.at.Sub(bounds.Min)
			l.addLoop(at.X, at.Y)
		}
	})
	eachItem(m, func(it item) {
		at := it.at.Sub(bounds.Min)
		t := entityNamed(it.class)
		if shape := slices.Index(shapeNames[:], it.class); shape > 0 {
			for i := range (it.more.X + 1) * (it.more.Y + 1) {
				l.setTerrain(at.X+i%(it.more.X+1), at.Y+i/(it.more.X+1), cell(shape)|it.flips, it.on...)
			}
		} else if (t == springLeft || t == springRight) && it.flips&flipX != 0 {
			l.setEntity(at.X, at.Y, springLeft+springRight-t)
		} else if t != noEntity && l.At(at.X, at.Y).entity != start {
			l.setEntity(at.X, at.Y, t)
		}
	})
	return l, l.check(tileName(bounds.Min))
}
