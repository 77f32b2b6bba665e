package raster

import (
	"image"
	"image/draw"

	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/scene"
)

// The limits of the cache of stretched sprites. When it is full it starts again,
// in the same memory.
const (
	maxCachedPixels  = 16 << 20
	maxCachedSprites = 1 << 14
)

// source is one of the stage's images, decoded on first use.
type source struct {
	data          []byte
	pix           []pixel
	width, height int
}

// stretch is a region of an image, mirrored and stretched to a size.
type stretch struct {
	source        *source
	region        scene.Region
	width, height int
	flipX, flipY  bool
}

// at returns one pixel, from the nearest neighbour above and to the left.
func (s *stretch) at(x, y int) pixel { return s.sourceRow(y)[s.sourceColumn(x)] }

func (s *stretch) sourceRow(y int) []pixel {
	if s.flipY {
		y = s.height - 1 - y
	}
	return s.source.pix[(s.region.Y+y*s.region.Height/s.height)*s.source.width+s.region.X:]
}

func (s *stretch) sourceColumn(x int) int {
	if s.flipX {
		x = s.width - 1 - x
	}
	return x * s.region.Width / s.width
}

// sprite is a stretch that has been worked out.
type sprite struct {
	pixAt, rowsAt int32 // in the cache
}

// spriteRow is the part of a row that is not clear.
type spriteRow struct {
	from, to int32
	opaque   bool
}

type sprites struct {
	sources map[string]*source
	cache   map[stretch]sprite
	pix     []pixel
	rows    []spriteRow
}

func (c *sprites) init(images []scene.Asset) {
	c.sources, c.cache = map[string]*source{}, map[stretch]sprite{}
	for _, asset := range images {
		c.sources[asset.ID] = &source{data: asset.Data}
	}
}

// source returns an image, or nil if the stage lacks it or it does not decode.
func (c *sprites) source(id string) *source {
	s := c.sources[id]
	if s == nil || s.pix != nil {
		return s
	}
	decoded, err := media.DecodeImage(s.data)
	if err != nil {
		delete(c.sources, id)
		return nil
	}
	s.width, s.height = decoded.Bounds().Dx(), decoded.Bounds().Dy()
	picture := image.NewRGBA(image.Rect(0, 0, s.width, s.height))
	draw.Draw(picture, picture.Rect, decoded, decoded.Bounds().Min, draw.Src)
	s.pix = pixelsOf(picture)
	return s
}

// holds reports whether a region lies inside the image.
func (s *source) holds(r scene.Region) bool {
	return min(r.X, r.Y) >= 0 && min(r.Width, r.Height) > 0 && r.Width <= s.width-r.X && r.Height <= s.height-r.Y
}

// get returns a stretch's pixels and rows, valid until the next call.
func (c *sprites) get(s *stretch) ([]pixel, []spriteRow) {
	found, ok := c.cache[*s]
	if !ok {
		found = c.add(s)
	}
	return c.pix[found.pixAt:], c.rows[found.rowsAt:]
}

func (c *sprites) add(s *stretch) sprite {
	if len(c.pix)+s.width*s.height > maxCachedPixels || len(c.rows) > maxCachedPixels/16 || len(c.cache) == maxCachedSprites {
		clear(c.cache)
		c.pix, c.rows = c.pix[:0], c.rows[:0]
	}
	added := sprite{pixAt: int32(len(c.pix)), rowsAt: int32(len(c.rows))}
	c.pix = extend(c.pix, s.width*s.height)
	for y := range s.height {
		from, pix := s.sourceRow(y), c.pix[int(added.pixAt)+y*s.width:][:s.width]
		row, solids := spriteRow{from: int32(s.width)}, int32(0)
		for x := range pix {
			if pix[x] = from[s.sourceColumn(x)]; pix[x] != 0 {
				row.from, row.to = min(row.from, int32(x)), int32(x+1)
			}
			if pix[x] >= opaque {
				solids++
			}
		}
		row.opaque = solids == row.to-row.from
		c.rows = append(c.rows, row)
	}
	c.cache[*s] = added
	return added
}

// extend lengthens a cache's memory by n. It grows by doubling, which leaves
// less garbage than append would.
func extend[T any](memory []T, n int) []T {
	size := len(memory) + n
	if size > cap(memory) {
		capacity := 1 << 12
		for capacity < size {
			capacity *= 2
		}
		memory = append(make([]T, 0, capacity), memory...)
	}
	return memory[:size]
}
