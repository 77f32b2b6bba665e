package rings

import (
	"image"
	"image/color"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// An exported site paints all its art at start-up, so large pictures are painted with these,
// which neither allocate nor convert colours.

func dot(c sprite.Canvas, x, y int, colour scene.Color) { c.SetNRGBA(x, y, color.NRGBA(colour)) }

func fill(c sprite.Canvas, x, y, width, height int, colour scene.Color) {
	area := image.Rect(x, y, x+width, y+height).Intersect(c.Rect)
	for row := area.Min.Y; row < area.Max.Y; row++ {
		dot(c, area.Min.X, row, colour)
		repeat(c.Pix[c.PixOffset(area.Min.X, row):][:4*area.Dx()], 4)
	}
}

// repeat fills a slice with copies of its first bytes.
func repeat(pixels []byte, first int) {
	for ; first < len(pixels); first *= 2 {
		copy(pixels[first:], pixels[:first])
	}
}

// randomAt returns a generator that depends only on a place and a purpose.
func randomAt(x, y int, purpose byte) playfield.Rand {
	mixer := playfield.NewRand(uint64(uint32(x))<<32 ^ uint64(uint32(y))<<8 ^ uint64(purpose))
	return playfield.NewRand(mixer.Uint64())
}

// chance returns a number from 0 to n-1 that depends only on a place.
func chance(x, y, n int) int {
	random := randomAt(x, y, 0)
	return random.IntN(n)
}

// modulo is the remainder that is never negative.
func modulo(a, b int) int { return (a%b + b) % b }

// tileSheet collects cell-sized pictures as tiles.
type tileSheet struct{ pictures []sprite.Canvas }

const sheetColumns = 64

// add stands a picture on the middle of the bottom of as many cells as it needs, in a row, and
// returns the first of their tiles.
func (s *tileSheet) add(picture sprite.Canvas) scene.Tile {
	first := scene.Tile(len(s.pictures) + 1)
	size := picture.Rect.Size()
	if size == image.Pt(cellSize, cellSize) {
		s.pictures = append(s.pictures, picture)
		return first
	}
	cells := cellOf(size.X-1) + 1
	for i := range cells {
		c := sprite.NewCanvas(cellSize, cellSize)
		c.Stamp(picture, (cells*cellSize-size.X)/2-i*cellSize, cellSize-size.Y)
		s.pictures = append(s.pictures, c)
	}
	return first
}

func (s *tileSheet) finish(id string) (scene.Sheet, scene.Asset) {
	c := sprite.NewCanvas(sheetColumns*cellSize, (len(s.pictures)/sheetColumns+1)*cellSize)
	for i, picture := range s.pictures {
		c.Stamp(picture, (i+1)%sheetColumns*cellSize, (i+1)/sheetColumns*cellSize)
	}
	return scene.Sheet{Image: id, Width: cellSize, Height: cellSize, Columns: sheetColumns}, scene.PNG(id, c.NRGBA)
}
