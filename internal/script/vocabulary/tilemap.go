package vocabulary

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/tiled"
)

// A Tiled map becomes plain objs, grids and dicts, so that it is state like any other, and a script can change it.

var mapBuiltins = []definition{
	{usage: "tilemap(name)", impl: loadMap},
	{usage: "draw_map(level, x=0, y=0, layer=None)", phase: inDraw, impl: drawMap},
}

// field is one of a new obj's.
type field struct {
	name  string
	value interp.Value
}

func (c *call) record(fields ...field) interp.Value {
	table := c.in.NewDict()
	for _, f := range fields {
		table.Set(c.in, c.in.NewStr(f.name), f.value)
	}
	return c.newObj(table)
}

// plainNumber returns an int if it can, so that a position from a map can be used as an index.
func plainNumber(n float64) interp.Value {
	if n == math.Trunc(n) && math.Abs(n) < 1<<53 {
		return interp.Int64(int64(n))
	}
	return interp.Float(n)
}

// properties returns a dict, in which a text that spells a number, true or false has become that.
func (c *call) properties(texts map[string]string) interp.Value {
	table := c.in.NewDict()
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		text := texts[name]
		v := c.in.NewStr(text)
		if n, err := strconv.ParseFloat(text, 64); err == nil && finite(n) && strconv.FormatFloat(n, 'f', -1, 64) == text {
			v = plainNumber(n)
		} else if text == "true" || text == "false" {
			v = interp.Bool(text == "true")
		}
		table.Set(c.in, c.in.NewStr(name), v)
	}
	return interp.Of(table)
}

// layerNames returns a different name for each layer. The second "Walls" is "Walls 2".
func layerNames(m *host.Map) []string {
	names, taken := make([]string, len(m.Layers)), map[string]int{}
	for i, layer := range m.Layers {
		names[i] = layer.Name
		if layer.Kind == tiled.Group {
			continue
		}
		for taken[names[i]] > 0 {
			taken[layer.Name]++
			names[i] = fmt.Sprint(layer.Name, " ", taken[layer.Name])
		}
		taken[names[i]] = 1
	}
	return names
}

// mapOrigin returns the pixel of the map's file that is 0, 0 for the script.
func mapOrigin(m *host.Map) image.Point {
	return image.Pt(m.Cells.Min.X*m.TileWidth, m.Cells.Min.Y*m.TileHeight)
}

func (c *call) findMap(name string) *host.Map {
	m, f := c.FindMap(name)
	c.fail(f)
	c.in.Step(200 + 20*len(m.Layers))
	return m
}

func loadMap(c *call) interp.Value {
	m := c.findMap(c.stringArg(0))
	width, height := max(m.Cells.Dx(), 1), max(m.Cells.Dy(), 1)
	layers, tiles := c.in.NewDict(), c.in.NewDict()
	var objects []interp.Value
	for i, name := range layerNames(m) {
		layer := &m.Layers[i]
		if layer.Kind == tiled.TileLayer {
			board := state.NewGrid(c.in, width, height, state.Empty)
			cells := board.MutableCells(c.in)
			for _, cell := range layer.Cells {
				cells[(cell.Y-m.Cells.Min.Y)*width+cell.X-m.Cells.Min.X] = interp.Int(cell.Tile.ID())
			}
			layers.Set(c.in, c.in.NewStr(name), interp.Of(board))
		}
		for _, index := range layer.DrawOrder {
			objects = append(objects, c.mapObject(m, layer, name, &layer.Objects[index]))
		}
	}
	for _, tile := range m.Tiles {
		tiles.Set(c.in, interp.Int(tile.ID()), c.record(field{"type", c.in.NewStr(m.Class(tile))}, field{"properties", c.properties(m.Info(tile).Properties)}))
	}
	return c.record(
		field{"file", c.in.NewStr(m.File)}, field{"width", interp.Int(width)}, field{"height", interp.Int(height)},
		field{"tile_width", interp.Int(m.TileWidth)}, field{"tile_height", interp.Int(m.TileHeight)}, field{"properties", c.properties(m.Properties)},
		field{"layers", interp.Of(layers)}, field{"tiles", interp.Of(tiles)}, field{"objects", c.in.NewList(objects...)})
}

func (c *call) mapObject(m *host.Map, layer *tiled.Layer, layerName string, o *tiled.Object) interp.Value {
	dx, dy := layer.OffsetX-float64(mapOrigin(m).X), layer.OffsetY-float64(mapOrigin(m).Y)
	x, y := o.X, o.Y
	var points []interp.Value
	switch {
	case o.Shape == "polygon" || o.Shape == "polyline":
		for _, p := range o.Outline {
			points = append(points, c.in.NewTuple(plainNumber(p.X+dx), plainNumber(p.Y+dy)))
		}
	case o.Rotation != 0 && o.Shape == "rectangle" && len(o.Outline) == 4: // Tiled turns it about a corner, and a script about its centre
		x, y = (o.Outline[0].X+o.Outline[2].X-o.Width)/2, (o.Outline[0].Y+o.Outline[2].Y-o.Height)/2
	}
	return c.record(
		field{"name", c.in.NewStr(o.Name)}, field{"type", c.in.NewStr(o.Class)}, field{"layer", c.in.NewStr(layerName)},
		field{"x", plainNumber(x + dx)}, field{"y", plainNumber(y + dy)}, field{"w", plainNumber(o.Width)}, field{"h", plainNumber(o.Height)},
		field{"angle", plainNumber(o.Rotation)}, field{"points", c.in.NewList(points...)}, field{"properties", c.properties(o.Properties)},
		field{"tile", interp.Int(o.Tile.ID())}, field{"flip", interp.Bool(o.Tile.FlipX())}, field{"flip_y", interp.Bool(o.Tile.FlipY())},
		field{"visible", interp.Bool(o.Visible)})
}
