package raster

import (
	"image"
	"strings"

	"github.com/playfield/playfield/internal/render/pixelfont"
	"github.com/playfield/playfield/internal/render/typeface"
	"github.com/playfield/playfield/scene"
)

// glyphSource rasterises a character. The mask's origin is the pen position on the baseline.
type glyphSource func(r rune) (mask *image.Alpha, advance float64)

// fontLibrary finds fonts among the stage's, and then among the machine's.
type fontLibrary struct {
	assets []scene.Asset
	parsed map[string]*typeface.Typeface
	// portable keeps to the stage's fonts and the pixel font, so that every machine draws alike.
	portable bool
}

// open returns a font's glyphs, and the distance from a text's Y to its baseline.
func (l *fontLibrary) open(style scene.Font) (glyphs glyphSource, ascent int) {
	for _, asset := range l.assets {
		if asset.ID == style.Family && l.parse(asset) != nil {
			return l.glyphs(l.parse(asset), style), 0
		}
	}
	if !l.portable && hasSystemFonts {
		return openSystemFont(style)
	}
	pixels := scene.Asset{ID: scene.PixelFamily, Data: pixelfont.Regular()}
	substitute := l.parse(pixels)
	if len(l.assets) > 0 && !strings.EqualFold(style.Family, scene.PixelFamily) && l.parse(l.assets[0]) != nil {
		substitute = l.parse(l.assets[0])
	}
	return l.glyphs(substitute, style), substitute.Metrics(style.Size).Ascent
}

// parse returns nil for a damaged font.
func (l *fontLibrary) parse(asset scene.Asset) *typeface.Typeface {
	parsed, tried := l.parsed[asset.ID]
	if !tried {
		parsed, _ = typeface.Parse(asset.Data)
		if l.parsed == nil {
			l.parsed = map[string]*typeface.Typeface{}
		}
		l.parsed[asset.ID] = parsed
	}
	return parsed
}

func (l *fontLibrary) glyphs(font *typeface.Typeface, style scene.Font) glyphSource {
	return func(r rune) (*image.Alpha, float64) {
		if !font.Has(r) && !l.portable && hasSystemFonts {
			fallback, _ := openSystemFont(scene.Font{Size: style.Size})
			return fallback(r)
		}
		return font.Glyph(r, style.Size), float64(font.Width(string(r), style.Size))
	}
}
