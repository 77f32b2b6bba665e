//go:build !js

package raster

import (
	"github.com/playfield/playfield/internal/render/font"
	"github.com/playfield/playfield/scene"
)

const hasSystemFonts = true

func openSystemFont(style scene.Font) (glyphs glyphSource, ascent int) {
	face := font.Open(style)
	return face.Glyph, face.Ascent
}
