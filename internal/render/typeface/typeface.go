// Package typeface measures and rasterises the fonts that a game carries. Unlike package font
// it uses nothing of the machine's, so its results are the same everywhere.
package typeface

import (
	"errors"
	"image"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// Typeface is a TrueType or OpenType font. It is safe for concurrent use.
type Typeface struct {
	font *sfnt.Font
	// These are in font units.
	em, ascent, descent, lineHeight int

	lock     sync.Mutex
	buffer   sfnt.Buffer
	advances map[rune]int
}

var errNotFont = errors.New("it is not a TrueType or OpenType font, or it is damaged; download the font again as a .ttf file")

// Parse reads a font file, which must not change afterwards.
func Parse(data []byte) (*Typeface, error) {
	parsed, err := sfnt.Parse(data)
	if err != nil || parsed.UnitsPerEm() < 16 {
		return nil, errNotFont
	}
	t := &Typeface{font: parsed, em: int(parsed.UnitsPerEm()), advances: map[rune]int{}}
	metrics, err := parsed.Metrics(&t.buffer, fixed.Int26_6(t.em), font.HintingNone)
	if err != nil {
		return nil, errNotFont
	}
	t.ascent, t.descent, t.lineHeight = int(metrics.Ascent), int(metrics.Descent), int(metrics.Height)
	return t, nil
}

// Metrics are a font's vertical measures at a size, in whole pixels.
type Metrics struct {
	Ascent     int // from the top of a line to its baseline
	Height     int // of one line
	LineHeight int // from one baseline to the next
}

// Metrics returns the measures for an em of size pixels.
func (t *Typeface) Metrics(size int) Metrics {
	scale := func(units int) int { return max((units*size+t.em-1)/t.em, 0) }
	return Metrics{Ascent: scale(t.ascent), Height: scale(t.ascent + t.descent), LineHeight: scale(t.lineHeight)}
}

// Has reports whether the font has a glyph for a character.
func (t *Typeface) Has(r rune) bool {
	t.lock.Lock()
	defer t.lock.Unlock()
	return t.index(r) != 0
}

// index returns 0 for a missing character. A control character is drawn as a space.
func (t *Typeface) index(r rune) sfnt.GlyphIndex {
	if unicode.IsControl(r) {
		r = ' '
	}
	index, _ := t.font.GlyphIndex(&t.buffer, r)
	return index
}

// Width returns the width of a line in pixels. As in pygame, each advance is a whole number.
func (t *Typeface) Width(text string, size int) (width int) {
	t.lock.Lock()
	defer t.lock.Unlock()
	for _, r := range text {
		width += (t.advance(r)*size + t.em/2) / t.em
	}
	return width
}

// advance is in font units. Painters take a missing character from the machine's fonts, so
// it gets the usual width of its script.
func (t *Typeface) advance(r rune) int {
	const maxCached = 4096
	units, known := t.advances[r]
	if known {
		return units
	}
	switch index := t.index(r); {
	case index != 0:
		advance, _ := t.font.GlyphAdvance(&t.buffer, index, fixed.Int26_6(t.em), font.HintingNone) // 0 if it is damaged
		units = max(int(advance), 0)
	case isWide(r):
		units = t.em
	default:
		units = t.em * 3 / 5
	}
	if len(t.advances) < maxCached {
		t.advances[r] = units
	}
	return units
}

// isWide reports whether a character is usually an em wide: an arrow, a symbol such as a star, CJK or an emoji.
// The characters that draw boxes are not.
func isWide(r rune) bool {
	return r >= 0x2190 && r <= 0x21ff || r >= 0x2300 && r <= 0x24ff || r >= 0x25a0 && r <= 0x27bf || r >= 0x2b00 && r <= 0x2bff || r >= 0x2e80
}

// Glyph rasterises a character, up to two ems from the pen. The mask's origin is the pen's
// position on the baseline.
func (t *Typeface) Glyph(r rune, size int) *image.Alpha {
	t.lock.Lock()
	defer t.lock.Unlock()
	// The outline is loaded in font units, because the library's own scaling overflows at large sizes.
	segments, err := t.font.LoadGlyph(&t.buffer, t.index(r), fixed.Int26_6(t.em), nil)
	if err != nil || len(segments) == 0 {
		return new(image.Alpha)
	}
	limit := fixed.Int26_6(2 * t.em)
	scale := func(units fixed.Int26_6) float32 {
		return float32(int(min(max(units, -limit), limit))*size) / float32(t.em)
	}
	bounds := segments.Bounds()
	box := image.Rect(int(scale(bounds.Min.X))-1, int(scale(bounds.Min.Y))-1, int(scale(bounds.Max.X))+1, int(scale(bounds.Max.Y))+1)
	path := vector.NewRasterizer(box.Dx(), box.Dy())
	for _, segment := range segments {
		var xs, ys [3]float32
		for i, point := range segment.Args {
			xs[i], ys[i] = scale(point.X)-float32(box.Min.X), scale(point.Y)-float32(box.Min.Y)
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			path.ClosePath()
			path.MoveTo(xs[0], ys[0])
		case sfnt.SegmentOpLineTo:
			path.LineTo(xs[0], ys[0])
		case sfnt.SegmentOpQuadTo:
			path.QuadTo(xs[0], ys[0], xs[1], ys[1])
		case sfnt.SegmentOpCubeTo:
			path.CubeTo(xs[0], ys[0], xs[1], ys[1], xs[2], ys[2])
		}
	}
	path.ClosePath()
	mask := image.NewAlpha(box)
	path.Draw(mask, box, image.Opaque, image.Point{})
	return mask
}
