package stock

import (
	"fmt"
	"strings"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// palette is every colour of the stock sprites. A lower-case letter is a darker shade of its
// capital.
var palette = sprite.Palette{
	'K': scene.RGB(0x1b1a30), // outlines
	'W': scene.RGB(0xffffff),
	'w': scene.RGB(0xcbd5e6),
	'S': scene.RGB(0x939fba), // steel
	's': scene.RGB(0x636e91),
	'D': scene.RGB(0x414869),
	'P': scene.RGB(0xffa3b1),
	'R': scene.RGB(0xec4750),
	'r': scene.RGB(0xae2a48),
	'O': scene.RGB(0xfb922f),
	'o': scene.RGB(0xcc6224),
	'L': scene.RGB(0xfff4ad),
	'Y': scene.RGB(0xffd541),
	'y': scene.RGB(0xe3a01f),
	'H': scene.RGB(0xb4ef6c),
	'G': scene.RGB(0x5cc94a),
	'g': scene.RGB(0x2f9147),
	'C': scene.RGB(0x8ceaf7),
	'B': scene.RGB(0x3d8bf0),
	'b': scene.RGB(0x2c5cc2),
	'V': scene.RGB(0xb273f0),
	'v': scene.RGB(0x7a48bf),
	'F': scene.RGB(0xffd0a6), // skin
	'T': scene.RGB(0xdca468), // tan
	'N': scene.RGB(0xaa6c3e),
	'n': scene.RGB(0x74452c),
}

// Colors returns the sprites' colours as "#rrggbb", with similar ones together.
func Colors() (colors []string) {
	for _, letter := range "KDsSwWPRrOoLYyHGgCBbVvFTNn" {
		c := palette[letter]
		colors = append(colors, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
	}
	return colors
}

// innerSide is the size of the largest drawing that leaves room for an outline.
const innerSide = Side - 2

// parsedFrames returns a function that parses a strip of frames, written side by side with a
// space between them.
func parsedFrames(strip string) func() []sprite.Canvas {
	return func() []sprite.Canvas {
		var drawings []string
		for line := range strings.Lines(strip) {
			for i, row := range strings.Fields(line) {
				if i == len(drawings) {
					drawings = append(drawings, "")
				}
				drawings[i] += row + " "
			}
		}
		frames := make([]sprite.Canvas, len(drawings))
		for i, drawing := range drawings {
			frames[i] = palette.Parse(drawing)
		}
		return frames
	}
}

// outlinedFrames is like parsedFrames, for frames of innerSide x innerSide. It adds a dark
// outline, so that they stand out from a light background.
func outlinedFrames(strip string) func() []sprite.Canvas {
	return func() []sprite.Canvas {
		frames := parsedFrames(strip)()
		for i, frame := range frames {
			frames[i] = frame.Outlined(palette['K'])
		}
		return frames
	}
}

// proceduralFrames is like outlinedFrames, for frames that are computed. shade gets a pixel's
// offset from the centre, and returns a character of the palette, or '.' for transparent.
func proceduralFrames(count int, shade func(frame int, x, y float64) rune) func() []sprite.Canvas {
	return func() []sprite.Canvas {
		const centre = (innerSide - 1) / 2.0
		frames := make([]sprite.Canvas, count)
		for i := range frames {
			frames[i] = sprite.NewCanvas(innerSide, innerSide).Paint(func(x, y int) scene.Color {
				return palette[shade(i, float64(x)-centre, float64(y)-centre)]
			}).Outlined(palette['K'])
		}
		return frames
	}
}
