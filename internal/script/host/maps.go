package host

import (
	"image"
	"image/color"
	"slices"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/tiled"
)

// Map is one of the game's Tiled maps. It does not change.
type Map struct {
	*tiled.Map
	File string
	// Cells holds all of its tiles. Only in an infinite map may that start elsewhere than at 0, 0.
	Cells image.Rectangle
	// Tiles lists the different tiles that it uses, without their flips, in order.
	Tiles []tiled.Tile
}

type mapResult struct {
	parsed *Map
	fault  *fault.Fault
}

// FindMap returns one of the game's maps.
func (a *Assets) FindMap(name string) (*Map, *fault.Fault) {
	file, f := a.FindFile(source.Map, source.Folders[source.Map], name)
	if f != nil {
		return nil, f
	}
	result, known := a.maps.Load(file)
	if !known {
		parsed, f := a.readMap(file)
		result, _ = a.maps.LoadOrStore(file, mapResult{parsed, f})
	}
	return result.(mapResult).parsed, result.(mapResult).fault
}

func (a *Assets) readMap(file string) (*Map, *fault.Fault) {
	parsed, err := source.ParseMap(file, a.Source.Media[file], a.Source.File)
	if err != nil {
		return nil, fault.File(textfmt.Quote(file)+" cannot be used", err.Error())
	}
	m := &Map{Map: parsed, File: file}
	used := map[tiled.Tile]bool{0: true}
	use := func(tile tiled.Tile) {
		if plain := tiled.Tile(tile.ID()); !used[plain] {
			used[plain] = true
			m.Tiles = append(m.Tiles, plain)
		}
	}
	if !m.Infinite {
		m.Cells = image.Rect(0, 0, m.Width, m.Height)
	}
	for _, layer := range m.Layers {
		for _, cell := range layer.Cells {
			m.Cells = m.Cells.Union(image.Rect(cell.X, cell.Y, cell.X+1, cell.Y+1))
			use(cell.Tile)
		}
		for _, object := range layer.Objects {
			use(object.Tile)
		}
	}
	slices.Sort(m.Tiles)
	return m, nil
}

// MapImage returns the file of an image that a map refers to.
func (a *Assets) MapImage(m *Map, picture tiled.Image) (string, *fault.Fault) {
	file, inside := source.Beside(m.File, picture.Path)
	if !inside {
		return "", OutsideFolder(picture.Path)
	}
	if _, found := a.graphics.Images[file]; !found {
		return "", a.MissingFile(file)
	}
	return file, nil
}

// leftOut names what the map has, and a script does not draw.
func (m *Map) leftOut() []string {
	features := slices.Clone(m.Skipped)
	add := func(feature string, used bool) {
		if used && !slices.Contains(features, feature) {
			features = append(features, feature)
		}
	}
	const keyed = "an image's transparent colour"
	for _, layer := range m.Layers {
		add("a layer's tint", layer.Tint != color.NRGBA{R: 255, G: 255, B: 255, A: layer.Tint.A})
		add(keyed, layer.Image.Transparent.A > 0)
	}
	for _, tile := range m.Tiles {
		add(keyed, m.Info(tile).Image.Transparent.A > 0)
	}
	return features
}
