package raster

import (
	"image"

	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/scene"
)

// The limits of the cache of scaled sprites. When it is full it is emptied, and its memory is
// reused.
const (
	maxCachedPixels  = 16 << 20
	maxCachedSprites = 1 << 14
)

// sourceImage is one of the stage's images, decoded on first use.
type sourceImage struct {
	data          []byte
	pix           []pixel
	width, height int
	picture       *image.RGBA // the same memory as pix
	transient     bool        // it may not outlive the frame, so no cache may keep it
}

// spriteSpec describes a region of an image, flipped and scaled to a size. It is the key of
// the sprite caches.
type spriteSpec struct {
	source        *sourceImage
	region        scene.Region
	width, height int
	flipX, flipY  bool
}

// at returns one pixel by nearest-neighbour sampling, rounding up and to the left.
func (s *spriteSpec) at(x, y int) pixel { return s.sourceRow(y)[s.sourceColumn(x)] }

func (s *spriteSpec) sourceRow(y int) []pixel {
	if s.flipY {
		y = s.height - 1 - y
	}
	return s.source.pix[(s.region.Y+y*s.region.Height/s.height)*s.source.width+s.region.X:]
}

func (s *spriteSpec) sourceColumn(x int) int {
	if s.flipX {
		x = s.width - 1 - x
	}
	return x * s.region.Width / s.width
}

// cachedSprite locates the scaled pixels of a spriteSpec in the cache.
type cachedSprite struct {
	pixOffset, rowsOffset int32 // into spriteCache.pix and spriteCache.rows
}

// spriteRow is the part of a row between its transparent ends.
type spriteRow struct {
	from, to int32
	opaque   bool
}

type spriteCache struct {
	sources map[string]*sourceImage
	bitmaps map[string]*sourceImage // of the present frame
	cache   map[spriteSpec]cachedSprite
	pix     []pixel
	rows    []spriteRow
}

func (c *spriteCache) init(images []scene.Asset) {
	c.sources = map[string]*sourceImage{}
	c.bitmaps = map[string]*sourceImage{}
	c.cache = map[spriteSpec]cachedSprite{}
	for _, asset := range images {
		c.sources[asset.ID] = &sourceImage{data: asset.Data}
	}
}

func (c *spriteCache) setBitmaps(bitmaps []scene.Bitmap) {
	clear(c.bitmaps)
	for _, bitmap := range bitmaps {
		picture := bitmap.Picture
		if picture == nil {
			continue
		}
		size := picture.Rect.Size()
		if picture.Stride != 4*size.X { // a part of a wider picture
			picture = image.NewRGBA(picture.Rect)
			for y := range size.Y {
				copy(picture.Pix[y*picture.Stride:][:picture.Stride], bitmap.Picture.Pix[y*bitmap.Picture.Stride:])
			}
		}
		c.bitmaps[bitmap.ID] = &sourceImage{pix: pixelsOf(picture), width: size.X, height: size.Y, transient: true}
	}
}

// source returns an image, or nil if the stage lacks it or it does not decode.
func (c *spriteCache) source(id string) *sourceImage {
	if bitmap := c.bitmaps[id]; bitmap != nil {
		return bitmap
	}
	s := c.sources[id]
	if s == nil || s.pix != nil {
		return s
	}
	picture, err := media.DecodeImage(s.data)
	if err != nil {
		delete(c.sources, id)
		return nil
	}
	s.width, s.height = picture.Rect.Dx(), picture.Rect.Dy()
	s.picture, s.pix = picture, pixelsOf(picture)
	return s
}

// contains reports whether a region lies inside the image.
func (s *sourceImage) contains(r scene.Region) bool {
	return min(r.X, r.Y) >= 0 && min(r.Width, r.Height) > 0 && r.Width <= s.width-r.X && r.Height <= s.height-r.Y
}

// get returns a sprite's scaled pixels and rows, valid until the next call.
func (c *spriteCache) get(s *spriteSpec) ([]pixel, []spriteRow) {
	found, ok := c.cache[*s]
	if !ok {
		found = c.add(s)
	}
	return c.pix[found.pixOffset:], c.rows[found.rowsOffset:]
}

func (c *spriteCache) add(s *spriteSpec) cachedSprite {
	if len(c.pix)+s.width*s.height > maxCachedPixels || len(c.rows) > maxCachedPixels/16 || len(c.cache) == maxCachedSprites {
		clear(c.cache)
		c.pix = c.pix[:0]
		c.rows = c.rows[:0]
	}
	added := cachedSprite{pixOffset: int32(len(c.pix)), rowsOffset: int32(len(c.rows))}
	c.pix = extend(c.pix, s.width*s.height)
	for y := range s.height {
		from := s.sourceRow(y)
		pix := c.pix[int(added.pixOffset)+y*s.width:][:s.width]
		row := spriteRow{from: int32(s.width)}
		opaqueCount := int32(0)
		for x := range pix {
			pix[x] = from[s.sourceColumn(x)]
			if pix[x] != 0 {
				row.from, row.to = min(row.from, int32(x)), int32(x+1)
			}
			if pix[x] >= opaque {
				opaqueCount++
			}
		}
		row.opaque = opaqueCount == row.to-row.from
		c.rows = append(c.rows, row)
	}
	c.cache[*s] = added
	return added
}

// extend lengthens a cache's slice by n. It doubles the capacity, which leaves less garbage
// than append would.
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
