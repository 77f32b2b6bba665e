//go:build !js

package rings

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/playfield/playfield/scene"
)

// The limits of a compositor's memory and time.
const (
	maxPatches      = 1 << 16
	maxSpriteCells  = 1 << 16
	maxComposeCells = 8 * maxCells
	// resampleCost is how many times more a cell costs to resample than to copy.
	resampleCost = 100
)

// patch is the premultiplied pixels of one cell.
type patch [cellSize * cellSize * 4]uint8

func (p *patch) image() *image.RGBA {
	return &image.RGBA{Pix: p[:], Stride: cellSize * 4, Rect: image.Rect(0, 0, cellSize, cellSize)}
}

// compositor draws images on a plane. It keeps each distinct cell once and remembers how cells
// combine, so a map that repeats its tiles costs little, however large it is.
type compositor struct {
	plane   plane
	cells   []int32 // indexes of patches, of which 0 is blank; nil until something is drawn
	patches []*patch
	numbers map[patch]int32
	blends  map[[2]int32]int32
	sprites map[spriteKey][]int32
	work    int
	err     error
}

// spriteKey is an image with its transform, relative to the first of the cells that it covers.
type spriteKey struct {
	source *image.NRGBA
	frame  frame
	size   image.Point // in cells
	tint   color.NRGBA
}

func newCompositor(p plane) *compositor {
	return &compositor{plane: p, patches: []*patch{{}}, numbers: map[patch]int32{{}: 0}, blends: map[[2]int32]int32{}, sprites: map[spriteKey][]int32{}}
}

func (c *compositor) intern(p patch) int32 {
	number, known := c.numbers[p]
	if !known {
		if len(c.patches) == maxPatches {
			c.err = errPictureTooLarge
			return 0
		}
		number = int32(len(c.patches))
		c.numbers[p] = number
		c.patches = append(c.patches, new(p))
	}
	return number
}

// draw puts an image into a frame, in the level's pixels.
func (c *compositor) draw(source *image.NRGBA, f frame, tint color.NRGBA) {
	area := cellsAround(f.polygon(unitSquare), 0.01).Intersect(c.plane.bounds)
	c.work += 1 + area.Dx()*area.Dy()
	if c.work > maxComposeCells || area.Dx()*area.Dy() > maxSpriteCells {
		c.err = errPictureTooLarge
	}
	if c.err != nil || area.Empty() || f.across.X*f.down.Y == f.across.Y*f.down.X {
		return
	}
	if c.cells == nil {
		c.cells = make([]int32, c.plane.bounds.Dx()*c.plane.bounds.Dy())
	}
	f.corner = vec{X: f.corner.X - float64(area.Min.X*cellSize), Y: f.corner.Y - float64(area.Min.Y*cellSize)}
	key := spriteKey{source, f, area.Size(), tint}
	if c.sprites[key] == nil {
		c.sprites[key] = c.resample(key)
	}
	for i, over := range c.sprites[key] {
		under := &c.cells[c.plane.index(area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx())))]
		*under = c.blend(*under, over)
	}
}

// resample returns a sprite's patches, row by row.
func (c *compositor) resample(s spriteKey) (patches []int32) {
	from, f := s.source.Rect, s.frame
	c.work += resampleCost * (s.size.X*s.size.Y + from.Dx()*from.Dy()/(cellSize*cellSize))
	width, height := float64(from.Dx()), float64(from.Dy())
	zero := f.at(-float64(from.Min.X)/width, -float64(from.Min.Y)/height)
	transform := f64.Aff3{f.across.X / width, f.down.X / height, zero.X, f.across.Y / width, f.down.Y / height, zero.Y}
	var filter draw.Transformer = draw.NearestNeighbor // keeps pixel art sharp
	if shrink := max(width/math.Hypot(f.across.X, f.across.Y), height/math.Hypot(f.down.X, f.down.Y)); shrink > 1.001 {
		filter = &draw.Kernel{Support: 0.75, At: func(t float64) float64 { return min(1.5-2*t, 1) }} // nearly a plain average
	}
	whole := image.NewRGBA(image.Rectangle{Max: s.size.Mul(cellSize)})
	filter.Transform(whole, transform, s.source, from, draw.Src, nil)
	r, g, b, a := s.tint.RGBA()
	factors := [4]uint32{r, g, b, a}
	for i, value := range whole.Pix {
		whole.Pix[i] = uint8(uint32(value) * factors[i%4] / 0xffff)
	}
	for i := range s.size.X * s.size.Y {
		var p patch
		draw.Draw(p.image(), p.image().Rect, whole, image.Pt(i%s.size.X, i/s.size.X).Mul(cellSize), draw.Src)
		patches = append(patches, c.intern(p))
	}
	return patches
}

func (c *compositor) blend(under, over int32) int32 {
	if under == 0 || over == 0 {
		return under + over
	}
	pair := [2]int32{under, over}
	number, known := c.blends[pair]
	if !known {
		p := *c.patches[under]
		draw.Draw(p.image(), p.image().Rect, c.patches[over].image(), image.Point{}, draw.Over)
		number = c.intern(p)
		c.blends[pair] = number
	}
	return number
}

// finish returns the plane with its tiles and their sheet. It has none if nothing was drawn.
func (c *compositor) finish() (plane, error) {
	p := c.plane
	if c.err != nil || c.cells == nil {
		return p, c.err
	}
	used := []int32{0}
	tiles := make([]scene.Tile, len(c.patches))
	p.tiles = make([]scene.Tile, len(c.cells))
	for i, number := range c.cells {
		if number != 0 && tiles[number] == 0 {
			if len(used) == maxPlaneTiles {
				return p, errPictureTooLarge
			}
			tiles[number] = scene.Tile(len(used))
			used = append(used, number)
		}
		p.tiles[i] = tiles[number]
	}
	sheet := image.NewRGBA(image.Rect(0, 0, sheetColumns*cellSize, (len(used)+sheetColumns-1)/sheetColumns*cellSize))
	for tile, number := range used {
		source := c.patches[number].image()
		draw.Draw(sheet, source.Rect.Add(image.Pt(tile%sheetColumns, tile/sheetColumns).Mul(cellSize)), source, image.Point{}, draw.Src)
	}
	p.sheet = scene.PNG("", sheet)
	return p, nil
}
