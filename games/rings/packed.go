package rings

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/scene"
)

// A packed level is how a recording holds a map. It is words separated by white space.
//
// Version 1 is "packed WIDTH HEIGHT", and then runs of cells in reading order, each
// "COUNT A B ENTITY" in numbers. It is still written for a level that needs no more.
//
// Version 2 has custom masks and a picture:
//
//	packed v2 WIDTH HEIGHT MASKS PLANES RED GREEN BLUE ALPHA
//	for each mask:   16 rows, and 4 angles
//	runs of cells:   COUNT A B ENTITY TERRAIN_PICTURED ENTITY_PICTURED
//	for each plane:  FRONT X Y WIDTH HEIGHT PARALLAX_X PARALLAX_Y ORIGIN_X ORIGIN_Y
//	                 the sheet's CRC-32, and the sheet as a PNG in base64
//	                 runs of tiles: COUNT TILE
const packedMark, packedVersion2 = "packed ", "v2"

// maxPacked bounds the coordinates in a packed level.
const maxPacked = 1 << 28

func isPacked(text string) bool { return strings.HasPrefix(text, packedMark) }

// runs visits the length and value of each run among at(0) to at(count-1).
func runs[T comparable](count int, at func(int) T) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for i, first := 1, 0; i <= count; i++ {
			if value := at(first); i == count || at(i) != value {
				if !yield(i-first, value) {
					return
				}
				first = i
			}
		}
	}
}

func (l *level) pack() string {
	var text strings.Builder
	bit := map[bool]int{true: 1}
	extended := len(l.custom)+len(l.picture.planes) > 0
	if c := l.picture.background; extended {
		fmt.Fprintf(&text, "%s%s %d %d %d %d %d %d %d %d", packedMark, packedVersion2, l.width, l.height, len(l.custom), len(l.picture.planes), c.R, c.G, c.B, c.A)
	} else {
		fmt.Fprintf(&text, "%s%d %d", packedMark, l.width, l.height)
	}
	for _, m := range l.custom {
		text.WriteString("\n")
		for _, row := range m.lines[1] {
			fmt.Fprintf(&text, "%d ", row)
		}
		fmt.Fprintf(&text, "%d %d %d %d", m.angles[0], m.angles[1], m.angles[2], m.angles[3])
	}
	for count, p := range runs(l.width*l.height, func(i int) cellContent { return l.At(i%l.width, i/l.width) }) {
		fmt.Fprintf(&text, "\n%d %d %d %d", count, p.terrain[layerA], p.terrain[layerB], p.entity)
		if extended {
			fmt.Fprintf(&text, " %d %d", bit[p.pictured], bit[p.entityPictured])
		}
	}
	for _, p := range l.picture.planes {
		fmt.Fprintf(&text, "\n%d %d %d %d %d %d %d %d %d\n%d %s\n", bit[p.front], p.bounds.Min.X, p.bounds.Min.Y, p.bounds.Dx(), p.bounds.Dy(),
			p.parallax.X, p.parallax.Y, p.origin.X, p.origin.Y, crc32.ChecksumIEEE(p.sheet.Data), base64.StdEncoding.EncodeToString(p.sheet.Data))
		for count, tile := range runs(len(p.tiles), func(i int) scene.Tile { return p.tiles[i] }) {
			fmt.Fprintf(&text, " %d %d", count, tile)
		}
	}
	return text.String()
}

// unpacker reads a packed level's words. It notes any that is missing or out of range, so that
// its callers can read several and check once.
type unpacker struct {
	rest    string
	damaged bool
}

// next returns the next word, or "" at the end.
func (u *unpacker) next() (word string) {
	u.rest = strings.TrimSpace(u.rest)
	end := strings.IndexFunc(u.rest, unicode.IsSpace)
	if end < 0 {
		end = len(u.rest)
	}
	word, u.rest = u.rest[:end], u.rest[end:]
	return word
}

func (u *unpacker) number(low, high int) int {
	n, err := strconv.Atoi(u.next())
	if err != nil || n < low || n > high {
		u.damaged = true
		return low
	}
	return n
}

func (u *unpacker) point(low, high int) image.Point {
	return image.Pt(u.number(low, high), u.number(low, high))
}

func unpack(text string) (*level, error) {
	damaged := levelErrors.Errorf("the packed level is damaged; load its Tiled map again")
	text, extended := strings.CutPrefix(strings.TrimPrefix(text, packedMark), packedVersion2+" ")
	u := unpacker{rest: text}
	size := u.point(0, 1<<31-1)
	if u.damaged {
		return nil, damaged
	}
	l, err := sizedLevel(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	if extended {
		u.readHeader(l)
	}
	u.readCells(l, extended)
	room := maxPlaneCells
	for i := range l.picture.planes {
		l.picture.planes[i] = u.readPlane(fmt.Sprint("map ", i), room)
		room -= len(l.picture.planes[i].tiles)
	}
	if u.next() != "" || u.damaged {
		return nil, damaged
	}
	return l, l.check(atTile(image.Point{}))
}

// readHeader reads what version 2 has before the cells.
func (u *unpacker) readHeader(l *level) {
	l.custom = make([]mask, u.number(0, maxCustom))
	l.picture.planes = make([]plane, u.number(0, maxPlanes))
	channel := func() uint8 { return uint8(u.number(0, 255)) }
	l.picture.background = scene.Color{R: channel(), G: channel(), B: channel(), A: channel()}
	for i := 0; i < len(l.custom) && !u.damaged; i++ {
		var rows [cellSize]uint16
		for y := range rows {
			rows[y] = uint16(u.number(0, 1<<cellSize-1))
		}
		var angles [4]fixed.Angle
		for s := range angles {
			angles[s] = fixed.Angle(u.number(0, 255))
		}
		l.custom[i] = maskOfRows(rows, angles)
	}
}

func (u *unpacker) readCells(l *level, extended bool) {
	starts := 0
	for i := 0; i < l.width*l.height && !u.damaged; {
		count := u.number(0, l.width*l.height-i)
		var p cellContent
		for on := range p.terrain {
			c := cell(u.number(0, int(firstCustom)+len(l.custom)-1))
			u.damaged = u.damaged || c < firstCustom && c.shape() >= shapeCount
			if c.shape() <= platform {
				c = c.shape()
			}
			p.terrain[on] = c
		}
		p.entity = entity(u.number(0, int(entityCount)-1))
		p.pictured = extended && u.number(0, 1) == 1
		p.entityPictured = extended && u.number(0, 1) == 1
		if p.entity == start {
			starts += count
		}
		for end := i + count; i < end; i++ {
			l.Set(i%l.width, i/l.width, p)
		}
	}
	u.damaged = u.damaged || starts != 1
}

// readPlane reads a plane of at most room cells.
func (u *unpacker) readPlane(id string, room int) (p plane) {
	p.front = u.number(0, 1) == 1
	corner, size := u.point(-maxPacked, maxPacked), u.point(1, room)
	p.bounds = image.Rectangle{Min: corner, Max: corner.Add(size)}
	p.parallax, p.origin = u.point(-maxPacked, maxPacked), u.point(-maxPacked, maxPacked)
	checksum := u.next()
	data, err := base64.StdEncoding.DecodeString(u.next())
	const header = "\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR\x00\x00\x04\x00" // up to the height, with a width of sheetColumns cells
	rest, isSheet := bytes.CutPrefix(data, []byte(header))
	if u.damaged || err != nil || size.X > room/size.Y || !isSheet || len(rest) < 4 || checksum != fmt.Sprint(crc32.ChecksumIEEE(data)) {
		u.damaged = true
		return plane{}
	}
	p.sheet = scene.Asset{ID: id, Data: data}
	tileCount := int(min(binary.BigEndian.Uint32(rest)/cellSize, uint32(maxPlaneTiles/sheetColumns))) * sheetColumns
	p.tiles = make([]scene.Tile, size.X*size.Y)
	for i := 0; i < len(p.tiles) && !u.damaged; {
		count, tile := u.number(1, len(p.tiles)-i), scene.Tile(u.number(0, tileCount-1))
		for end := i + count; i < end; i++ {
			p.tiles[i] = tile
		}
	}
	return p
}
