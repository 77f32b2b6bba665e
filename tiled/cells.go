package tiled

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/playfield/playfield/internal/textfmt"
)

// block is a rectangle of cells that are still packed: a layer, or one chunk.
type block struct {
	*node
	x, y, width, height int
}

// blocks returns the parts of a tile layer. Bad sizes become the document's fault.
func (r *reader) blocks(layer *node) (blocks []block) {
	data := layer.child("data")
	if data == nil {
		return nil
	}
	for chunk := range data.all("chunk") {
		b := block{node: chunk, x: chunk.whole("x", -maxCoordinate, maxCoordinate-1), y: chunk.whole("y", -maxCoordinate, maxCoordinate-1)}
		b.width, b.height = chunk.whole("width", 1, maxCoordinate-b.x), chunk.whole("height", 1, maxCoordinate-b.y)
		blocks = append(blocks, b)
	}
	if blocks != nil || r.result.Infinite && len(bytes.TrimSpace(data.text)) == 0 {
		return blocks
	}
	return []block{{node: data, width: layer.whole("width", 0, maxCoordinate), height: layer.whole("height", 0, maxCoordinate)}}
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
				if cells += int64(b.width) * int64(b.height); cells > maxLayerCells {
					return n.errorf("layer %s has more than the limit of %d cells; make the map smaller", textfmt.Quote(n.attrs["name"]), maxLayerCells)
				}
			}
			if r.cells += int(cells); r.cells > maxCells {
				return n.errorf("the layers have more than the limit of %d cells in all; merge some, or make the map smaller", maxCells)
			}
		}
	}
	return parent.doc.fault
}

// readCells unpacks a layer that countCells has passed.
func (r *reader) readCells(layer *node) ([]Cell, error) {
	name, data := textfmt.Quote(layer.attrs["name"]), layer.child("data")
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
			if set, _ := findTile(r.listed, tile); set == nil {
				return nil, b.errorf("layer %s, cell %d,%d: %w", name, cell.X, cell.Y, strayTile(tile))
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
