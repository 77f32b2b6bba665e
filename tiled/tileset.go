package tiled

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sort"
)

// unstatedSize is the range of ids reserved for a tileset with no tile count, as saved before
// Tiled 0.13.
const unstatedSize = 1 << 20

type tileset struct {
	size                     int // one more than its highest id
	tileSize                 image.Point
	sheet                    Image // the image that is cut into tiles, if there is one
	columns, margin, spacing int
	offset                   Point
	fitsGrid                 bool // tiles are drawn at the size of the map's cells
	anchor                   anchor
	tiles                    map[int]tileInfo // only those that the file describes
}

type tileInfo struct {
	class      string
	image      Image // zero unless the tile has its own
	shapes     []Object
	properties map[string]string
}

// image returns a tile's own image, or its part of the sheet.
func (s *tileset) image(id int) Image {
	if own := s.tiles[id].image; own != (Image{}) {
		return own
	}
	part := Image{Region: image.Rectangle{Max: s.tileSize}}
	if s.columns > 0 {
		part.Path, part.Transparent = s.sheet.Path, s.sheet.Transparent
		part.Region = part.Region.Add(image.Pt(s.margin+id%s.columns*(s.tileSize.X+s.spacing), s.margin+id/s.columns*(s.tileSize.Y+s.spacing)))
	}
	return part
}

// anchor is the point of a tile object that Tiled stores, in halves of its size.
type anchor struct{ x, y int }

var anchors = map[string]anchor{
	"topleft": {0, 0}, "top": {1, 0}, "topright": {2, 0},
	"left": {0, 1}, "center": {1, 1}, "right": {2, 1},
	"bottomleft": {0, 2}, "bottom": {1, 2}, "bottomright": {2, 2},
	"unspecified": {0, 2},
}

// placedTileset is a tileset with its range of ids in a map or template.
type placedTileset struct {
	*tileset
	first int
}

// findTile returns a tile's tileset, or nil, and its id there.
func findTile(sets []placedTileset, tile Tile) (*tileset, int) {
	i := sort.Search(len(sets), func(i int) bool { return sets[i].first > tile.ID() }) - 1
	if i < 0 || tile.ID()-sets[i].first >= sets[i].size {
		return nil, 0
	}
	return sets[i].tileset, tile.ID() - sets[i].first
}

func unknownTileError(tile Tile) error {
	return fmt.Errorf("tile %d is in no tileset; erase it, or if its tileset has grown, save the tileset again from Tiled", tile.ID())
}

func (r *reader) readTilesets(root *node) error {
	for n := range root.all("tileset") {
		set, err := r.placeTileset(n)
		if err != nil {
			return err
		}
		r.ownTilesets = append(r.ownTilesets, set)
	}
	slices.SortStableFunc(r.ownTilesets, func(a, b placedTileset) int { return a.first - b.first })
	r.result.tilesets = slices.Clone(r.ownTilesets)
	return root.doc.err
}

// placeTileset reads a tileset that is embedded in n, or that n refers to.
func (r *reader) placeTileset(n *node) (set placedTileset, err error) {
	set.first = n.integer("firstgid", 1, int(idMask))
	if n.attrs["source"] == "" {
		set.tileset, err = r.readTileset(n)
	} else {
		set.tileset, err = loadExternal(r, n, "source", "tileset", r.tilesets, r.readTileset)
	}
	return set, err
}

func (r *reader) readTileset(n *node) (*tileset, error) {
	set := &tileset{
		size:     cmp.Or(n.count("tilecount", int(idMask)), unstatedSize),
		tileSize: image.Pt(n.pixels("tilewidth", 0), n.pixels("tileheight", 0)),
		sheet:    r.readImage(n),
		columns:  n.count("columns", maxCoordinate),
		margin:   n.count("margin", maxCoordinate),
		spacing:  n.count("spacing", maxCoordinate),
		fitsGrid: n.attrs["tilerendersize"] == "grid",
		tiles:    map[int]tileInfo{},
	}
	if step := set.tileSize.X + set.spacing; set.columns == 0 && step > 0 {
		set.columns = max(set.sheet.Region.Dx()-set.margin+set.spacing, 0) / step
	}
	if set.columns == 0 && set.sheet.Path != "" {
		r.skip("the image of a tileset that states no size for it")
	}
	if offset := n.child("tileoffset"); offset != nil {
		set.offset = offset.point("", 0)
	}
	r.skipUnless(n, "fillmode", "stretch", "a tileset's fill mode")
	var known bool
	set.anchor, known = anchors[cmp.Or(n.attrs["objectalignment"], "unspecified")]
	if !known {
		n.reject("objectalignment", "topleft, top, topright, left, center, right, bottomleft, bottom or bottomright")
	}
	for tile := range n.all("tile") {
		info, err := r.readTile(tile)
		if err != nil {
			return nil, err
		}
		id := tile.integer("id", 0, int(idMask))
		// A collection of images keeps its ids when some are removed.
		set.tiles[id] = info
		set.size = max(set.size, id+1)
	}
	for tile := range n.all("tileproperties") {
		id := tile.integer("id", 0, int(idMask))
		info := set.tiles[id]
		var err error
		info.properties, err = r.readProperties(tile)
		if err != nil {
			return nil, err
		}
		set.tiles[id] = info
	}
	return set, nil
}

func (r *reader) readTile(n *node) (info tileInfo, err error) {
	info = tileInfo{class: n.class(), image: r.readImage(n)}
	size := image.Pt(n.pixels("width", info.image.Region.Dx()), n.pixels("height", info.image.Region.Dy()))
	info.image.Region = image.Rectangle{Max: size}.Add(image.Pt(n.pixels("x", 0), n.pixels("y", 0)))
	if n.child("animation") != nil {
		r.skip("tile animations")
	}
	for group := range n.all("objectgroup") {
		for object := range group.all("object") {
			// A template could name this tileset again, and a tile has no meaning here.
			if object.attrs["template"] != "" || object.tile() != 0 {
				r.skip("templates and tiles among a tile's collision shapes")
				continue
			}
			shape, err := r.readObject(object)
			if err != nil {
				return info, err
			}
			info.shapes = append(info.shapes, shape)
		}
	}
	info.properties, err = r.readProperties(n)
	return info, err
}

// firstID returns where a tileset's ids start in the map. One that only a
// template uses is placed after the others.
func (m *Map) firstID(set *tileset) int {
	next := 1
	for _, placed := range m.tilesets {
		if placed.tileset == set {
			return placed.first
		}
		next = placed.first + placed.size
	}
	m.tilesets = append(m.tilesets, placedTileset{set, next})
	return next
}
