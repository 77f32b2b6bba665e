package blocks

import "strings"

// kind is what fills a cell, or which piece this is. Its value is its index in
// cellLetters.
type kind uint8

const (
	none kind = iota
	pieceI
	pieceO
	pieceT
	pieceS
	pieceZ
	pieceJ
	pieceL
	garbage
)

const (
	pieceLetters = "IOTSZJL"
	cellLetters  = "." + pieceLetters + "G"
)

func (k kind) String() string { return cellLetters[k : k+1] }

// kindOf returns the kind for one of cellLetters.
func kindOf(letter byte) kind { return kind(strings.IndexByte(cellLetters, letter)) }

// offset is a step on the field: x runs right and y runs up.
type offset struct{ x, y int8 }

// piece is a tetromino with a position and a rotation, in quarter turns clockwise.
type piece struct {
	kind     kind
	rotation uint8
	x, y     int8
}

// cells returns the piece's cells, relative to its x and y.
func (p piece) cells() *[4]offset { return &shapes[p.kind&7][p.rotation&3] }

func (p piece) moved(x, y int8) piece {
	p.x += x
	p.y += y
	return p
}

// rowSpan returns the piece's lowest and highest rows.
func (p piece) rowSpan() (bottom, top int8) {
	o := p.outline()
	return p.y + o.bottom, p.y + o.top
}

// shapeCount is the number of kinds times that of rotations.
const shapeCount = 8 * 4

func (p piece) shapeIndex() uint { return (uint(p.kind)<<2 | uint(p.rotation&3)) % shapeCount }

// outline is the precomputed data of one shape that most ticks need.
type outline struct {
	right, down [4]uint8 // each cell's offset, which wraps as the field's indexes do
	bottom, top int8
	_           [6]byte // a power of two is quicker to index
}

func (p piece) outline() *outline { return &outlines[p.shapeIndex()] }

// mask returns the piece's columns from x-1 to x+2, with y wrapping as in the field.
func (p piece) mask() *[4]uint64 { return &masks[p.shapeIndex()] }

var outlines, masks = func() (outlines [shapeCount]outline, masks [shapeCount][4]uint64) {
	for i := range outlines {
		o := &outlines[i]
		c := &shapes[i/4][i%4]
		o.bottom, o.top = min(c[0].y, c[1].y, c[2].y, c[3].y), max(c[0].y, c[1].y, c[2].y, c[3].y)
		for n, cell := range c {
			o.right[n], o.down[n] = uint8(cell.x), uint8(-cell.y)
			masks[i][cell.x+1] |= 1 << (cell.y & 63)
		}
	}
	return outlines, masks
}()

// shapes holds each piece's cells in each rotation.
var shapes = func() (all [8][4][4]offset) {
	spawn := [8][4]offset{
		pieceI: {{-1, 0}, {0, 0}, {1, 0}, {2, 0}},
		pieceO: {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
		pieceT: {{-1, 0}, {0, 0}, {1, 0}, {0, 1}},
		pieceS: {{-1, 0}, {0, 0}, {0, 1}, {1, 1}},
		pieceZ: {{-1, 1}, {0, 1}, {0, 0}, {1, 0}},
		pieceJ: {{-1, 1}, {-1, 0}, {0, 0}, {1, 0}},
		pieceL: {{-1, 0}, {0, 0}, {1, 0}, {1, 1}},
	}
	for k, cells := range spawn {
		for rotation := range 4 {
			all[k][rotation] = cells
			for i, c := range cells {
				switch kind(k) {
				case pieceO: // never moves
				case pieceI: // turns about the middle of its 4x4 box
					cells[i] = offset{c.y + 1, -c.x}
				default:
					cells[i] = offset{c.y, -c.x}
				}
			}
		}
	}
	return all
}()

// kicks holds the wall-kick offsets that a rotation tries, in order. It is indexed by whether
// the piece is an I, its rotation beforehand, and the quarter turns clockwise.
var kicks = func() (all [2][4][4][]offset) {
	// The SRS tables for rotating clockwise from each rotation. The reverse rotation uses the
	// negated offsets.
	clockwise := [2][4][]offset{{
		{{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}},
		{{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}},
		{{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}},
		{{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}},
	}, {
		{{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}},
		{{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
		{{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
		{{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}},
	}}
	for table, lists := range clockwise {
		for from, list := range lists {
			all[table][from][1] = list
			all[table][from][2] = []offset{{0, 0}, {0, 1}}
			back := &all[table][(from+1)%4][3]
			for _, o := range list {
				*back = append(*back, offset{-o.x, -o.y})
			}
		}
	}
	return all
}()

// kicksFor returns the offsets that p tries when it turns clockwise by quarters.
func kicksFor(p piece, quarters uint8) []offset {
	if p.kind == pieceI {
		return kicks[1][p.rotation&3][quarters&3]
	}
	return kicks[0][p.rotation&3][quarters&3]
}
