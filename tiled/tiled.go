// Package tiled reads orthogonal maps from the Tiled editor, as TMX or JSON,
// with their tilesets and object templates. It opens no file itself, and names
// images without reading them.
//
// A map beyond any of these limits is refused, and its cells are counted before
// any are unpacked:
//
//   - 4 million cells in a layer, counting all its chunks, and 16 million in all
//   - coordinates and sizes within plus or minus 1 million, in cells or pixels
//   - 100,000 objects, with 4 million points in their outlines
//   - 1 million properties, counting inherited ones, with names of 256 bytes
//   - 64 levels of nesting
//   - 1,000 other files
//
// Compressed data is never unpacked beyond the size that its layer declares.
package tiled

import (
	"image"
	"image/color"
	"regexp"
)

const (
	maxLayerCells   = 4_000_000
	maxCells        = 16_000_000
	maxCoordinate   = 1_000_000
	maxObjects      = 100_000
	maxPoints       = 4_000_000
	maxProperties   = 1_000_000
	maxPropertyName = 256
	maxNesting      = 64
	maxFiles        = 1_000
)

// Map is a whole map.
//
// Properties, here and on layers and objects, are custom properties as text,
// such as "3" or "true". A member of a class property is named "outer.inner",
// and a list property is "".
type Map struct {
	Width, Height         int // in cells; they do not bound an infinite map
	TileWidth, TileHeight int // in pixels
	Infinite              bool
	Properties            map[string]string
	Layers                []Layer     // depth-first in file order, groups included
	Background            color.NRGBA // transparent if the map has none
	// ParallaxOrigin is the centre of the view in which parallax moves no layer.
	ParallaxOrigin Point
	// Skipped names the features that the map uses and this package leaves out, such as
	// "tile animations".
	Skipped []string

	tilesets []placedTileset // in order of their ids
}

// Class returns the class, or type, that a tile has in its tileset, or "".
func (m *Map) Class(tile Tile) string {
	set, id := findTile(m.tilesets, tile)
	if set == nil {
		return ""
	}
	return set.tiles[id].class
}

// Info returns what a tile's tileset says about it, or the zero value. It ignores flips.
func (m *Map) Info(tile Tile) TileInfo {
	set, id := findTile(m.tilesets, tile)
	if set == nil {
		return TileInfo{}
	}
	info := TileInfo{Image: set.image(id), Offset: set.offset, Shapes: set.tiles[id].shapes, Properties: set.tiles[id].properties}
	info.Size = info.Image.Region.Size()
	if set.fitsGrid {
		info.Size = image.Pt(m.TileWidth, m.TileHeight)
	}
	return info
}

// TileInfo describes a tile. Its Shapes and Properties are shared, and must not be changed.
type TileInfo struct {
	Image Image
	// Size is how large a tile layer draws the tile, from its cell's bottom left corner.
	Size image.Point
	// Offset moves the tile, and Shapes are its collision shapes. Both are in the pixels of
	// its image, from the top left of the Region.
	Offset     Point
	Shapes     []Object
	Properties map[string]string
}

// Image is a part of an image file.
type Image struct {
	Path        string          // in the form that Parse gives to read, or "" for no image
	Region      image.Rectangle // empty if the map does not state the image's size
	Transparent color.NRGBA     // if it is opaque, pixels of this colour are not drawn
}

// Point is a position in pixels, or a factor for each axis.
type Point struct{ X, Y float64 }

// Layer is one layer or group. Visible, the offsets, Tint, Parallax and Properties include
// those of the groups around it.
type Layer struct {
	Name             string
	Kind             Kind
	Depth            int // the number of groups around it
	Visible          bool
	OffsetX, OffsetY float64 // in pixels; not yet added to Cells or Objects
	Properties       map[string]string
	Cells            []Cell      // of a TileLayer: the non-empty ones, by row and then column
	Objects          []Object    // of an ObjectLayer, in file order
	DrawOrder        []int       // indexes of Objects, from back to front
	Tint             color.NRGBA // multiplies what the layer draws; its alpha includes the opacity
	Parallax         Point       // how fast the layer scrolls; 1 is with the map
	Image            Image       // of an ImageLayer
	RepeatX, RepeatY bool        // whether Image repeats
}

// Kind says what a layer holds.
type Kind string

// The kinds of layer, spelt as in Tiled's JSON.
const (
	TileLayer   Kind = "tilelayer"
	ObjectLayer Kind = "objectgroup"
	ImageLayer  Kind = "imagelayer"
	Group       Kind = "group"
)

// Cell is a tile in its place. X and Y may be negative in an infinite map.
type Cell struct {
	X, Y int
	Tile Tile
}

// Tile is a tile's id in a map, with flags for its flips. The diagonal flip
// applies first.
type Tile uint32

const (
	flipX        Tile = 1 << 31
	flipY        Tile = 1 << 30
	flipDiagonal Tile = 1 << 29
	// The fourth flag rotates hexagonal tiles. It can be left over in a map of any
	// orientation, so it is masked too.
	idMask Tile = 1<<28 - 1
)

// ID returns the id without flags. It counts from 1 through all of a map's
// tilesets, and 0 is no tile.
func (t Tile) ID() int { return int(t & idMask) }

// FlipX reports whether left and right are swapped.
func (t Tile) FlipX() bool { return t&flipX != 0 }

// FlipY reports whether top and bottom are swapped.
func (t Tile) FlipY() bool { return t&flipY != 0 }

// FlipDiagonal reports whether the x and y axes are swapped.
func (t Tile) FlipDiagonal() bool { return t&flipDiagonal != 0 }

// Object is an object with its template applied. Its Class and Properties fall
// back to its template's, and then to its tile's.
type Object struct {
	ID          int
	Name, Class string
	// X and Y are the top left of the unrotated box, in pixels, also for a tile
	// object, which Tiled anchors elsewhere. A point or polygon has no size.
	X, Y, Width, Height float64
	Rotation            float64 // degrees clockwise, about Tiled's anchor
	Tile                Tile    // 0 unless it is a tile object
	Visible             bool    // of the object alone, whatever its layer
	Properties          map[string]string
	// Shape is "rectangle", "ellipse", "capsule", "polygon", "polyline", "point" or "text". A
	// tile object is a rectangle.
	Shape string
	// Outline is the shape's corners in the layer, after rotation, with curves as short lines.
	// A rectangle's or text's go clockwise from the corner that was its top left.
	Outline []Point
}

var (
	tiledXML  = regexp.MustCompile(`^(?s:\s|<\?[^>]*>|<!--.*?-->|<!DOCTYPE[^>]*>)*<(map|tileset|template)(\s|/|>|$)`)
	tiledJSON = regexp.MustCompile(`^\s*\{(?s:.*?)("(tiledversion|tilewidth|tilesets|compressionlevel)"\s*:|"type"\s*:\s*"(map|tileset|template|tilelayer|objectgroup)")`)
	ldtkJSON  = regexp.MustCompile(`^\s*\{(?s:.*?)("app"\s*:\s*"LDtk"|"(defaultGridSize|layerInstances)"\s*:)`)
)

// Resembles reports whether text appears to be a Tiled map, even one with errors. It also
// accepts a tileset, a template or a file of the LDtk editor, so that Parse can explain the
// mix-up.
func Resembles(text string) bool {
	return tiledXML.MatchString(text) || tiledJSON.MatchString(text) || ldtkJSON.MatchString(text)
}

// Parse reads a map, telling TMX from JSON by its content.
//
// read returns a tileset or template, by its slash-separated path from the map's folder, or
// its absolute path if the map gives one. The text is UTF-8, or UTF-16 with a byte-order mark.
// read is called once for each file. If it is nil, the map must be self-contained.
//
// An error starts with "line N: " where the line is known, and leaves the map's
// own name to the caller.
func Parse(text string, read func(path string) (string, error)) (*Map, error) {
	root, err := parseDocument("", text, "map")
	if err != nil {
		return nil, err
	}
	r := reader{read: read, tilesets: map[string]*tileset{}, templates: map[string]*template{}}
	if err := r.readMap(root); err != nil {
		return nil, err
	}
	return new(r.result), nil
}
