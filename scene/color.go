package scene

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/playfield/playfield/internal/textfmt"
)

// Color is red, green, blue and alpha, not premultiplied.
type Color struct {
	R, G, B, A uint8
}

// RGB returns the solid colour 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// ParseColor reads "#RRGGBB", "#RRGGBBAA", "#RGB", "#RGBA" or a CSS colour name,
// in either case.
func ParseColor(text string) (Color, error) {
	digits, marked := strings.CutPrefix(strings.TrimSpace(text), "#")
	if n, err := strconv.ParseUint(digits, 16, 32); err == nil && (marked || len(digits) >= 6) {
		short := func(shift int) uint8 { return uint8(n>>shift&15) * 17 }
		switch len(digits) {
		case 3:
			return Color{R: short(8), G: short(4), B: short(0), A: 255}, nil
		case 4:
			return Color{R: short(12), G: short(8), B: short(4), A: short(0)}, nil
		case 6:
			return RGB(uint32(n)), nil
		case 8:
			return Color{R: uint8(n >> 24), G: uint8(n >> 16), B: uint8(n >> 8), A: uint8(n)}, nil
		}
	}
	if named, ok := colornames.Map[strings.ToLower(digits)]; ok && !marked {
		return Color(named), nil
	}
	return Color{}, fmt.Errorf(`%s is not a colour; write it like "#FF8800" or "orange"`, textfmt.Quote(text))
}

// Alpha returns the colour with an opacity from 0 to 1.
func (c Color) Alpha(opacity float64) Color {
	c.A = uint8(min(max(opacity, 0), 1)*255 + 0.5)
	return c
}

// Mix returns the colour that lies share of the way to other, from 0 to 1.
func (c Color) Mix(other Color, share float64) Color {
	share = min(max(share, 0), 1)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return Color{R: mix(c.R, other.R), G: mix(c.G, other.G), B: mix(c.B, other.B), A: mix(c.A, other.A)}
}

// RGBA makes Color an image/color.Color.
func (c Color) RGBA() (r, g, b, a uint32) {
	a = uint32(c.A) * 0x101
	return uint32(c.R) * a / 255, uint32(c.G) * a / 255, uint32(c.B) * a / 255, a
}

// String returns "#RRGGBB", or "#RRGGBBAA" if the colour is not solid.
func (c Color) String() string { return string(c.appendHex(nil)) }

func (c Color) appendHex(b []byte) []byte {
	const digits = "0123456789ABCDEF"
	b = append(b, '#')
	for i, v := range [4]uint8{c.R, c.G, c.B, c.A} {
		if i < 3 || v != 255 {
			b = append(b, digits[v>>4], digits[v&15])
		}
	}
	return b
}
