package raster

import (
	"slices"

	"github.com/playfield/playfield/scene"
)

// spriteEntry is a sprite or a glyph at its size on the stage, with the scaled variants that
// have been made of it. Each variant is for one alignment to the output's pixels.
type spriteEntry struct {
	spriteSpec
	opaque   bool                                // it has no transparent or translucent pixel
	variants [2 * subpixels][2 * subpixels]int32 // indexes into scaledCache.variants, by y and x; 0 if not made yet
}

// scaledSprite is a sprite resampled to the output's pixels. Its rows are padded with
// transparent pixels to a multiple of block.
type scaledSprite struct {
	offset, stride int // in scaledCache.pix
	top, rows      int // transparent rows above and below are left out
}

type glyphKey struct {
	face *face
	r    rune
}

// glyphEntry is a character drawn in white, so that it can be tinted.
type glyphEntry struct {
	glyphKey
	glyphMask
	spriteEntry
}

// scaledCache holds Fitted's scaled sprites and glyphs. What it returns is valid until the
// next resetIfFull.
type scaledCache struct {
	images      map[spriteSpec]*spriteEntry
	glyphs      map[glyphKey]*glyphEntry
	recent      [512]*glyphEntry // a direct-mapped cache, which saves most characters a map lookup
	variants    []scaledSprite
	pix         []pixel
	glyphPixels int // the total size of the glyphs' source images
}

func (c *scaledCache) init() {
	c.images = map[spriteSpec]*spriteEntry{}
	c.glyphs = map[glyphKey]*glyphEntry{}
	c.variants = make([]scaledSprite, 1, 1<<10)
}

// resetIfFull empties the cache if it is over its limits.
func (c *scaledCache) resetIfFull() {
	if len(c.pix)+c.glyphPixels > maxCachedPixels/2 || len(c.images)+len(c.glyphs) > maxCachedSprites {
		clear(c.images)
		clear(c.glyphs)
		clear(c.recent[:])
		c.variants = c.variants[:1]
		c.pix = c.pix[:0]
		c.glyphPixels = 0
	}
}

func (c *scaledCache) image(s *spriteSpec) *spriteEntry {
	entry := c.images[*s]
	if entry == nil {
		entry = &spriteEntry{spriteSpec: *s, opaque: true}
		for y := 0; entry.opaque && y < s.region.Height; y++ {
			entry.opaque = slices.Min(s.regionRow(y)) >= opaque
		}
		c.images[*s] = entry
	}
	return entry
}

// glyph returns a character's entry. It may call resetIfFull.
func (c *scaledCache) glyph(masks *glyphCache, f *face, r rune) *glyphEntry {
	key := glyphKey{f, r}
	recent := &c.recent[uint(int(r)+f.ascent*67)%uint(len(c.recent))]
	if g := *recent; g != nil && g.glyphKey == key {
		return g
	}
	c.resetIfFull()
	g := c.glyphs[key]
	if g == nil {
		g = &glyphEntry{glyphKey: key, glyphMask: masks.mask(f, r)}
		width, height := g.box.Dx(), g.box.Dy()
		white := &sourceImage{pix: make([]pixel, width*height), width: width, height: height}
		for i := range white.pix {
			white.pix[i] = pixel(masks.coverage[g.offset+i]) * 0x01010101
		}
		g.spriteSpec = spriteSpec{source: white, region: scene.Region{Width: width, Height: height}, width: width, height: height}
		c.glyphs[key] = g
		c.glyphPixels += len(white.pix)
	}
	*recent = g
	return g
}

// regionRow returns a row of the source, neither scaled nor flipped.
func (s *spriteSpec) regionRow(y int) []pixel {
	return s.source.pix[(s.region.Y+y)*s.source.width+s.region.X:][:s.region.Width]
}

func (c *scaledCache) variant(entry *spriteEntry, x, y extent) *scaledSprite {
	index := &entry.variants[y.variant][x.variant]
	if *index == 0 {
		*index = int32(len(c.variants))
		c.variants = append(c.variants, c.resample(&entry.spriteSpec, x, y))
	}
	return &c.variants[*index]
}

// resample scales a sprite with a box filter: each source pixel is weighted by the area that
// it covers.
func (c *scaledCache) resample(s *spriteSpec, x, y extent) scaledSprite {
	scaled := scaledSprite{offset: len(c.pix), stride: roundUpToBlock(x.pixels())}
	c.pix = extend(c.pix, scaled.stride*y.pixels())
	pix := c.pix[scaled.offset:]
	clear(pix)
	for row := range y.pixels() {
		for column := range x.pixels() {
			mean := s.mean(x.sourceSpan(column, s.region.Width), y.sourceSpan(row, s.region.Height))
			pix[row*scaled.stride+column] = mean
			if mean != 0 {
				if scaled.rows == 0 {
					scaled.top = row
				}
				scaled.rows = row + 1 - scaled.top
			}
		}
	}
	scaled.offset += scaled.top * scaled.stride
	return scaled
}

func (e extent) pixels() int { return (e.phase + e.length + subpixels - 1) / subpixels }

// sourceSpan is the part of a source row or column that one output pixel covers. Its unit is
// 1/step of a source pixel.
type sourceSpan struct{ from, to, step int }

// sourceSpan returns the span of output pixel i, for a source that is count pixels long.
func (e extent) sourceSpan(i, count int) sourceSpan {
	return sourceSpan{from: max(i*subpixels-e.phase, 0) * count, to: min((i+1)*subpixels-e.phase, e.length) * count, step: e.length}
}

func (s sourceSpan) weight(i int) int { return min(s.to, (i+1)*s.step) - max(s.from, i*s.step) }

func (s *spriteSpec) mean(x, y sourceSpan) (mean pixel) {
	var sums [4]int64
	for j := y.from / y.step; j*y.step < y.to; j++ {
		row := s.regionRow(mirrored(j, s.region.Height, s.flipY))
		for i := x.from / x.step; i*x.step < x.to; i++ {
			c := row[mirrored(i, len(row), s.flipX)]
			weight := int64(x.weight(i)) * int64(y.weight(j))
			for k := range sums {
				sums[k] += int64(c>>(8*k)&0xff) * weight
			}
		}
	}
	area := subpixels * subpixels * int64(s.region.Width) * int64(s.region.Height)
	for k, sum := range sums {
		mean |= pixel((sum+area/2)/area) << (8 * k)
	}
	return mean
}

func mirrored(i, count int, flip bool) int {
	if flip {
		return count - 1 - i
	}
	return i
}
