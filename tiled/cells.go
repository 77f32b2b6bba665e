package tiled

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/playfield/playfield/internal/textfmt"
)

// cellBlock is a rectangle of cells that are still encoded: a whole layer, or one chunk.
type cellBlock struct {
	*node
	x, y, width, height int
}

// blocks returns the parts of a tile layer. An invalid size is recorded in the document's err.
func (r *reader) blocks(layer *node) (blocks []cellBlock) {
	data := layer.child("data")
	if data == nil {
		return nil
	}
	for chunk := range data.all("chunk") {
		b := cellBlock{node: chunk, x: chunk.integer("x", -maxCoordinate, maxCoordinate-1), y: chunk.integer("y", -maxCoordinate, maxCoordinate-1)}
		b.width, b.height = chunk.integer("width", 1, maxCoordinate-b.x), chunk.integer("height", 1, maxCoordinate-b.y)
		blocks = append(blocks, b)
	}
	if blocks != nil || r.result.Infinite && len(bytes.TrimSpace(data.text)) == 0 {
		return blocks
	}
	return []cellBlock{{node: data, width: layer.integer("width", 0, maxCoordinate), height: layer.integer("height", 0, maxCoordinate)}}
}

// countCells checks the declared size of every tile layer inside parent.
func (r *reader) countCells(parent *node) error {
	for _, n := range parent.children {
		switch layerKinds[n.name] {
		case Group:
			if err := r.countCells(n); err != nil {
				return err
			}
		case TileLayer:
			var cells int64
			for _, b := range r.blocks(n) {
				cells += int64(b.width) * int64(b.height)
				if cells > maxLayerCells {
					return n.errorf("layer %s has more than the limit of %d cells; make the map smaller", textfmt.Quote(n.attrs["name"]), maxLayerCells)
				}
			}
			r.cells += int(cells)
			if r.cells > maxCells {
				return n.errorf("the layers have more than the limit of %d cells in all; merge some, or make the map smaller", maxCells)
			}
		}
	}
	return parent.doc.err
}

// readCells decodes a layer whose size countCells has already checked.
func (r *reader) readCells(layer *node) ([]Cell, error) {
	name := textfmt.Quote(layer.attrs["name"])
	data := layer.child("data")
	if data == nil {
		return nil, layer.errorf("layer %s has no data; save the map again from Tiled", name)
	}
	var cells []Cell
	blocks := r.blocks(layer)
	for _, b := range blocks {
		tiles, err := unpack(b.text, data.attrs["encoding"], data.attrs["compression"], b.width*b.height)
		if err != nil {
			return nil, b.errorf("layer %s: %w", name, err)
		}
		filled := 0
		for _, tile := range tiles {
			filled += min(tile.ID(), 1)
		}
		cells = slices.Grow(cells, filled)
		for i, tile := range tiles {
			if tile.ID() == 0 {
				continue
			}
			cell := Cell{b.x + i%b.width, b.y + i/b.width, tile}
			if set, _ := findTile(r.ownTilesets, tile); set == nil {
				return nil, b.errorf("layer %s, cell %d,%d: %w", name, cell.X, cell.Y, unknownTileError(tile))
			}
			cells = append(cells, cell)
		}
	}
	if len(blocks) > 1 {
		order := func(a, b Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }
		slices.SortFunc(cells, order)
		for i := 1; i < len(cells); i++ {
			if order(cells[i-1], cells[i]) == 0 {
				return nil, layer.errorf("layer %s: two chunks hold cell %d,%d; save the map again from Tiled", name, cells[i].X, cells[i].Y)
			}
		}
	}
	return cells, nil
}
