package raster

import (
	"image"
	"math"
	"strings"

	"github.com/playfield/playfield/scene"
)

// The limits of the glyph cache. When it is full it is emptied.
const (
	maxCachedCoverage = 16 << 20
	maxCachedGlyphs   = 1 << 15
	maxCachedFonts    = 256
)

// maskSlack is how many bytes must follow a mask in memory; see tint.
const maskSlack = 8

// glyphMask is a rasterised character. Its box is relative to the pen position on the
// baseline.
type glyphMask struct {
	box     image.Rectangle
	advance float64
	offset  int // where its coverage starts in the cache
}

// face is a font with the glyphs that have been rasterised from it.
type face struct {
	glyph  glyphSource
	ascent int
	masks  map[rune]glyphMask
}

type glyphCache struct {
	library  fontLibrary
	faces    map[scene.Font]*face
	coverage []uint8
	count    int
}

func (c *glyphCache) face(style scene.Font) *face {
	if f := c.faces[style]; f != nil {
		return f
	}
	if c.faces == nil || len(c.faces) == maxCachedFonts {
		c.faces = map[scene.Font]*face{}
		c.coverage = c.coverage[:0]
		c.count = 0
	}
	style.Family = strings.Clone(style.Family) // so as not to retain a whole frame's JSON, of which it may be a substring
	glyph, ascent := c.library.open(style)
	c.faces[style] = &face{glyph: glyph, ascent: ascent, masks: map[rune]glyphMask{}}
	return c.faces[style]
}

// mask returns a character's mask, whose coverage is valid until the next call.
func (c *glyphCache) mask(f *face, r rune) glyphMask {
	if l, ok := f.masks[r]; ok {
		return l
	}
	mask, advance := f.glyph(r)
	if len(c.coverage)+len(mask.Pix)+maskSlack > maxCachedCoverage || c.count == maxCachedGlyphs {
		for _, other := range c.faces {
			clear(other.masks)
		}
		c.coverage = c.coverage[:0]
		c.count = 0
	}
	l := glyphMask{box: mask.Rect, advance: advance, offset: len(c.coverage)}
	c.coverage = extend(c.coverage, len(mask.Pix)+maskSlack)
	copy(c.coverage[l.offset:], mask.Pix)
	f.masks[r] = l
	c.count++
	return l
}

// alignOffset returns how far left of its X a text begins, given its alignment.
func alignOffset(o *scene.Object, advance func(rune) float64) float64 {
	width := 0.0
	if o.Align == scene.Center || o.Align == scene.Right {
		for _, r := range o.Text {
			width += advance(r)
		}
	}
	return width * float64(o.Align) / 2
}

// text draws one line. Zoom changes its position but not its size.
func (p *Painter) text(o *scene.Object, tf *transform) {
	font := o.Font
	font.Size = min(font.Size, scene.MaxFontSize)
	x, y := tf.apply(o.X, o.Y)
	maxExtent := 2 * float64(font.Size) // no glyph extends further from its pen position
	if font.Size < 1 || !(y > -2*maxExtent && y < float64(p.height)+maxExtent) {
		return
	}
	f := p.glyphs.face(font)
	x = math.Round(x) - alignOffset(o, func(r rune) float64 { return p.glyphs.mask(f, r).advance })
	baseline := int(math.Round(y)) + f.ascent
	color := faded(o)
	for _, r := range o.Text {
		if !(x < float64(p.width)+maxExtent && x > -maxSpriteSize) {
			return
		}
		l := p.glyphs.mask(f, r)
		box := l.box.Add(image.Pt(int(math.Floor(x+0.5)), baseline))
		shown := box.Intersect(p.window)
		for row := shown.Min.Y; row < shown.Max.Y; row++ {
			mask := p.glyphs.coverage[l.offset+(row-box.Min.Y)*box.Dx()+shown.Min.X-box.Min.X:]
			tint(p.span(row, shown.Min.X, shown.Max.X), mask, color)
		}
		x += l.advance
	}
}
