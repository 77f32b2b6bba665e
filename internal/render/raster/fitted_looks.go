package raster

import (
	"slices"

	"github.com/playfield/playfield/scene"
)

// look is a sprite or a letter at its size on the stage, with the forms that it has
// taken in the picture. A form depends on where the look falls among the pixels.
type look struct {
	stretch
	solid bool                              // it has no pixel that shows what is behind
	forms [2 * quarters][2 * quarters]int32 // places in looks.forms; 0 is not made yet
}

// form is a look averaged to the picture's pixels. Clear pixels pad its rows to whole blocks.
type form struct {
	at, stride int // in looks.pix
	top, rows  int // clear rows above and below are left out
}

type glyphKey struct {
	face *face
	r    rune
}

// glyph is a character in white, for tinting.
type glyph struct {
	glyphKey
	letter
	look
}

// looks is a cache. What it returns is valid until the next trim.
type looks struct {
	images map[stretch]*look
	glyphs map[glyphKey]*glyph
	recent [512]*glyph // spares most characters a search
	forms  []form
	pix    []pixel
	inked  int // pixels in the glyphs' sources
}

func (c *looks) init() {
	c.images, c.glyphs, c.forms = map[stretch]*look{}, map[glyphKey]*glyph{}, make([]form, 1, 1<<10)
}

// trim starts again if the cache is full.
func (c *looks) trim() {
	if len(c.pix)+c.inked > maxCachedPixels/2 || len(c.images)+len(c.glyphs) > maxCachedSprites {
		clear(c.images)
		clear(c.glyphs)
		clear(c.recent[:])
		c.forms, c.pix, c.inked = c.forms[:1], c.pix[:0], 0
	}
}

func (c *looks) image(s *stretch) *look {
	l := c.images[*s]
	if l == nil {
		l = &look{stretch: *s, solid: true}
		for y := 0; l.solid && y < s.region.Height; y++ {
			l.solid = slices.Min(s.regionRow(y)) >= opaque
		}
		c.images[*s] = l
	}
	return l
}

// glyph may trim the cache.
func (c *looks) glyph(from *letters, f *face, r rune) *glyph {
	key, recent := glyphKey{f, r}, &c.recent[uint(int(r)+f.Ascent*67)%uint(len(c.recent))]
	if g := *recent; g != nil && g.glyphKey == key {
		return g
	}
	c.trim()
	g := c.glyphs[key]
	if g == nil {
		g = &glyph{glyphKey: key, letter: from.letter(f, r)}
		width, height := g.box.Dx(), g.box.Dy()
		white := &source{pix: make([]pixel, width*height), width: width, height: height}
		for i := range white.pix {
			white.pix[i] = pixel(from.coverage[g.at+i]) * 0x01010101
		}
		g.stretch = stretch{source: white, region: scene.Region{Width: width, Height: height}, width: width, height: height}
		c.glyphs[key], c.inked = g, c.inked+len(white.pix)
	}
	*recent = g
	return g
}

// regionRow returns a row of the source, unstretched and unmirrored.
func (s *stretch) regionRow(y int) []pixel {
	return s.source.pix[(s.region.Y+y)*s.source.width+s.region.X:][:s.region.Width]
}

func (c *looks) form(l *look, x, y extent) *form {
	index := &l.forms[y.form][x.form]
	if *index == 0 {
		*index = int32(len(c.forms))
		c.forms = append(c.forms, c.average(&l.stretch, x, y))
	}
	return &c.forms[*index]
}

// average makes a form, in which each of the source's pixels counts by the area that it covers.
func (c *looks) average(s *stretch, x, y extent) form {
	made := form{at: len(c.pix), stride: wholeBlocks(x.pixels())}
	c.pix = extend(c.pix, made.stride*y.pixels())
	pix := c.pix[made.at:]
	clear(pix)
	for row := range y.pixels() {
		for column := range x.pixels() {
			mean := s.mean(x.share(column, s.region.Width), y.share(row, s.region.Height))
			if pix[row*made.stride+column] = mean; mean != 0 {
				if made.rows == 0 {
					made.top = row
				}
				made.rows = row + 1 - made.top
			}
		}
	}
	made.at += made.top * made.stride
	return made
}

func (e extent) pixels() int { return (e.phase + e.length + quarters - 1) / quarters }

// share is the part of a source's row or column that one of the picture's pixels
// covers, in units of which each of the source's pixels has step.
type share struct{ from, to, step int }

// share is for pixel i of an extent whose source has count pixels.
func (e extent) share(i, count int) share {
	return share{from: max(i*quarters-e.phase, 0) * count, to: min((i+1)*quarters-e.phase, e.length) * count, step: e.length}
}

func (s share) weight(i int) int { return min(s.to, (i+1)*s.step) - max(s.from, i*s.step) }

func (s *stretch) mean(x, y share) (mean pixel) {
	var sums [4]int64
	for j := y.from / y.step; j*y.step < y.to; j++ {
		row := s.regionRow(mirrored(j, s.region.Height, s.flipY))
		for i := x.from / x.step; i*x.step < x.to; i++ {
			c, weight := row[mirrored(i, len(row), s.flipX)], int64(x.weight(i))*int64(y.weight(j))
			for k := range sums {
				sums[k] += int64(c>>(8*k)&0xff) * weight
			}
		}
	}
	area := quarters * quarters * int64(s.region.Width) * int64(s.region.Height)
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
