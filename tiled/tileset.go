package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
)

// unstatedSize is the range of ids reserved for a tileset with no tile count, as saved before
// Tiled 0.13.
const unstatedSize = 1 << 20

type tileset struct {
	size          int // one more than its highest id
	width, height float64
	anchor        anchor
	tiles         map[int]tileInfo // only those that the file describes
}

type tileInfo struct {
	class         string
	width, height float64 // 0 unless the tile has its own image
	properties    map[string]string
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
		size:   cmp.Or(n.count("tilecount", int(idMask)), unstatedSize),
		width:  n.number("tilewidth", 0),
		height: n.number("tileheight", 0),
		tiles:  map[int]tileInfo{},
	}
	var known bool
	set.anchor, known = anchors[cmp.Or(n.attrs["objectalignment"], "unspecified")]
	if !known {
		n.reject("objectalignment", "topleft, top, topright, left, center, right, bottomleft, bottom or bottomright")
	}
	for tile := range n.all("tile") {
		info := tileInfo{class: tile.class(), width: tile.number("imagewidth", 0), height: tile.number("imageheight", 0)}
		if image := tile.child("image"); image != nil {
			info.width, info.height = image.number("width", 0), image.number("height", 0)
		}
		info.width, info.height = tile.number("width", info.width), tile.number("height", info.height)
		var err error
		info.properties, err = r.readProperties(tile)
		if err != nil {
			return nil, err
		}
		id := tile.integer("id", 0, int(idMask))
		// A collection of images keeps its ids when some are removed.
		set.tiles[id] = info
		set.size = max(set.size, id+1)
	}
	return set, nil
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
