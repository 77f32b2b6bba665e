package raster

import (
	"image"
	"math"
	"strings"

	"github.com/playfield/playfield/internal/render/font"
	"github.com/playfield/playfield/scene"
)

// The limits of the cache of letters. When it is full it starts again.
const (
	maxCachedCoverage = 16 << 20
	maxCachedLetters  = 1 << 15
	maxCachedFonts    = 256
)

// maskSlack is how many bytes must follow a mask in memory; see tint.
const maskSlack = 8

// letter is a drawn character. Its box is relative to the pen on the baseline.
type letter struct {
	box     image.Rectangle
	advance float64
	at      int // where its coverage starts in the cache
}

// face is a font with the letters that have been drawn in it.
type face struct {
	*font.Face
	letters map[rune]letter
}

type letters struct {
	faces    map[scene.Font]*face
	coverage []uint8
	count    int
}

func (c *letters) face(style scene.Font) *face {
	if f := c.faces[style]; f != nil {
		return f
	}
	if c.faces == nil || len(c.faces) == maxCachedFonts {
		c.faces, c.coverage, c.count = map[scene.Font]*face{}, c.coverage[:0], 0
	}
	style.Family = strings.Clone(style.Family) // it may be part of a whole frame's text
	c.faces[style] = &face{Face: font.Open(style), letters: map[rune]letter{}}
	return c.faces[style]
}

// letter returns a character, whose coverage is valid until the next call.
func (c *letters) letter(f *face, r rune) letter {
	if l, ok := f.letters[r]; ok {
		return l
	}
	mask, advance := f.Glyph(r)
	if len(c.coverage)+len(mask.Pix)+maskSlack > maxCachedCoverage || c.count == maxCachedLetters {
		for _, other := range c.faces {
			clear(other.letters)
		}
		c.coverage, c.count = c.coverage[:0], 0
	}
	l := letter{box: mask.Rect, advance: advance, at: len(c.coverage)}
	c.coverage = extend(c.coverage, len(mask.Pix)+maskSlack)
	copy(c.coverage[l.at:], mask.Pix)
	f.letters[r] = l
	c.count++
	return l
}

// indent returns how far left of its X a text begins.
func indent(o *scene.Object, advance func(rune) float64) float64 {
	width := 0.0
	if o.Align == scene.Center || o.Align == scene.Right {
		for _, r := range o.Text {
			width += advance(r)
		}
	}
	return width * float64(o.Align) / 2
}

// text draws one line. Zoom moves it and leaves its size alone.
func (p *Painter) text(o *scene.Object, at *placement) {
	font := o.Font
	font.Size = min(font.Size, scene.MaxFontSize)
	x, y := at.at(o.X, o.Y)
	reach := 2 * float64(font.Size) // no letter strays further from its pen
	if font.Size < 1 || !(y > -2*reach && y < float64(p.height)+reach) {
		return
	}
	f := p.letters.face(font)
	x = math.Round(x) - indent(o, func(r rune) float64 { return p.letters.letter(f, r).advance })
	baseline, ink := int(math.Round(y))+f.Ascent, scale(solid(o.Color), opacity(o.Fade))
	for _, r := range o.Text {
		if !(x < float64(p.width)+reach && x > -maxStretch) {
			return
		}
		l := p.letters.letter(f, r)
		box := l.box.Add(image.Pt(int(math.Floor(x+0.5)), baseline))
		shown := box.Intersect(p.picture.Rect)
		for row := shown.Min.Y; row < shown.Max.Y; row++ {
			mask := p.letters.coverage[l.at+(row-box.Min.Y)*box.Dx()+shown.Min.X-box.Min.X:]
			tint(p.span(row, shown.Min.X, shown.Max.X), mask, ink)
		}
		x += l.advance
	}
}
