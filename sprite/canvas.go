// Package sprite makes pixel art in code, packs it into one image, and puts it
// in scenes: still, animated, or repeated as a parallax strip.
package sprite

import (
	"fmt"
	"image"
	"image/draw"
	"strings"

	"github.com/playfield/playfield/scene"
)

// Canvas is a picture being painted. Painting outside it does nothing.
type Canvas struct {
	*image.NRGBA
}

// NewCanvas returns a transparent canvas.
func NewCanvas(width, height int) Canvas {
	return Canvas{image.NewNRGBA(image.Rect(0, 0, width, height))}
}

// put is like Set, but does not allocate. That matters because an exported site paints all its
// art at start-up.
func (c Canvas) put(x, y int, color scene.Color) {
	if r := c.Rect; x >= r.Min.X && x < r.Max.X && y >= r.Min.Y && y < r.Max.Y {
		pixel := c.Pix[(y-r.Min.Y)*c.Stride+4*(x-r.Min.X):]
		pixel[0], pixel[1], pixel[2], pixel[3] = color.R, color.G, color.B, color.A
	}
}

// Palette gives the colour of each character in a drawing.
type Palette map[rune]scene.Color

// Parse returns a drawing whose rows are separated by white space. "." is transparent. Like
// regexp.MustCompile, it panics on a character that the palette lacks.
func (p Palette) Parse(drawing string) Canvas {
	rows := strings.Fields(drawing)
	width := 0
	for _, row := range rows {
		width = max(width, len([]rune(row)))
	}
	c := NewCanvas(width, len(rows))
	for y, row := range rows {
		for x, char := range []rune(row) {
			color, ok := p[char]
			if !ok && char != '.' {
				panic(fmt.Sprintf("sprite: row %d has %q, which is not in the palette", y+1, char))
			}
			c.put(x, y, color)
		}
	}
	return c
}

// Paint sets each pixel to what shade returns, unless that is the zero Color.
func (c Canvas) Paint(shade func(x, y int) scene.Color) Canvas {
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			if color := shade(x, y); color != (scene.Color{}) {
				c.put(x, y, color)
			}
		}
	}
	return c
}

// Box fills a rectangle.
func (c Canvas) Box(x, y, width, height int, color scene.Color) {
	draw.Draw(c.NRGBA, image.Rect(x, y, x+width, y+height), image.NewUniform(color), image.Point{}, draw.Src)
}

// Oval fills the pixels whose centres lie in an ellipse about x, y.
func (c Canvas) Oval(x, y, radiusX, radiusY float64, color scene.Color) {
	for row := int(y - radiusY); row <= int(y+radiusY); row++ {
		for column := int(x - radiusX); column <= int(x+radiusX); column++ {
			if dx, dy := (float64(column)+0.5-x)/radiusX, (float64(row)+0.5-y)/radiusY; dx*dx+dy*dy <= 1 {
				c.put(column, row, color)
			}
		}
	}
}

// Stamp lays another picture over the canvas, with its corner at x, y.
func (c Canvas) Stamp(picture image.Image, x, y int) {
	b := picture.Bounds()
	shift := image.Pt(x, y).Sub(b.Min)
	area := b.Add(shift).Intersect(c.Rect)
	top, isCanvas := picture.(Canvas)
	if !isCanvas || top.NRGBA == c.NRGBA {
		draw.Draw(c.NRGBA, area, picture, area.Min.Sub(shift), draw.Over)
		return
	}
	// Nearly all pixels of pixel art are fully transparent or opaque, and image/draw has no
	// fast path for NRGBA.
	for row := area.Min.Y; row < area.Max.Y; row++ {
		from, to := top.Pix[top.PixOffset(area.Min.X-shift.X, row-shift.Y):], c.Pix[c.PixOffset(area.Min.X, row):]
		for i := range area.Dx() {
			if alpha := from[4*i+3]; alpha == 0xff || alpha > 0 && to[4*i+3] == 0 {
				*(*[4]byte)(to[4*i:]) = [4]byte(from[4*i:])
			} else if alpha > 0 {
				at := image.Pt(area.Min.X+i, row)
				draw.Draw(c.NRGBA, image.Rectangle{at, at.Add(image.Pt(1, 1))}, picture, at.Sub(shift), draw.Over)
			}
		}
	}
}

// Outlined returns a copy a pixel larger on each side, with a line around what is
// painted.
func (c Canvas) Outlined(color scene.Color) Canvas {
	out := NewCanvas(c.Rect.Dx()+2, c.Rect.Dy()+2).Paint(func(x, y int) scene.Color {
		if c.NRGBAAt(x-2, y-1).A|c.NRGBAAt(x, y-1).A|c.NRGBAAt(x-1, y-2).A|c.NRGBAAt(x-1, y).A != 0 {
			return color
		}
		return scene.Color{}
	})
	out.Stamp(c, 1, 1)
	return out
}

// Dither returns a threshold between 0 and 1 for a pixel, in an even 4x4 pattern.
// Adding it before rounding down blends one band of colour into the next.
func Dither(x, y int) float64 {
	pattern := [4][4]float64{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}
	return (pattern[y&3][x&3] + 0.5) / 16
}
