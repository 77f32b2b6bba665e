package raster

import "github.com/playfield/playfield/scene"

// A site cannot read the machine's fonts, and the code that finds them is large.
const hasSystemFonts = false

func openSystemFont(scene.Font) (glyphs glyphSource, ascent int) { return nil, 0 }
