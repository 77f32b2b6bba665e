package scene

// Sheet is an image cut into equal cells, numbered from 0 in reading order.
type Sheet struct {
	Image         string // the ID of one of the stage's images
	Width, Height int    // of one cell
	Columns       int    // cells across the image
}

// Sprite returns cell n at its own size, with its top left corner at x, y.
func (s Sheet) Sprite(n, x, y int) Object {
	o := Image(s.Image, x, y, s.Width, s.Height)
	columns := max(s.Columns, 1)
	o.Source = Region{X: n % columns * s.Width, Y: n / columns * s.Height, Width: s.Width, Height: s.Height}
	return o
}

// Tiles returns a matrix of the sheet's cells as one object, with its top left
// corner at x, y. The cells go row by row, columns to a row.
func (s Sheet) Tiles(x, y, columns int, cells []Tile) Object {
	o := s.Sprite(0, x, y)
	o.Kind = KindTiles
	o.Columns = columns
	o.Cells = cells
	return o
}

// Tile is a sheet's cell number, with TileFlipX and TileFlipY added as needed.
// Tile 0 is never drawn, so a sheet for tiles leaves its first cell blank.
type Tile uint16

// The flags that mirror a tile.
const (
	TileFlipX Tile = 1 << 15
	TileFlipY Tile = 1 << 14
)

// Cell returns the tile's cell number without its flags.
func (t Tile) Cell() int { return int(t &^ (TileFlipX | TileFlipY)) }
