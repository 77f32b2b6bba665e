package blocks

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/playfield/playfield/scene"
)

// fitName returns a name and a font of at most the given size that are together at most room
// pixels wide. It shrinks the font first, and then cuts the name short.
func fitName(name string, size, room int) (string, scene.Font) {
	font := scene.Font{Size: size, Family: scene.PixelFamily, Bold: true}
	for font.Size > 16 && nameWidth(name, font) > room {
		font.Size -= 8
	}
	font.Bold = nameWidth(name, font) <= room
	for letters := []rune(name); len(letters) > 0 && nameWidth(name, font) > room; {
		letters = letters[:len(letters)-1]
		name = strings.TrimSpace(string(letters)) + "..."
	}
	return name, font
}

// nameWidth returns a width that a name does not exceed. Characters that the pixel font lacks
// are taken to be square, and emoji a little wider.
func nameWidth(name string, font scene.Font) int {
	eighths := 0
	for _, r := range name {
		switch {
		case r > unicode.MaxLatin1 && unicode.IsSymbol(r):
			eighths += 10
		case r > unicode.MaxLatin1, strings.ContainsRune("MWmwÆæ", r):
			eighths += 8
		case strings.ContainsRune(" .,:!'il", r):
			eighths += 4
		default:
			eighths += 6
		}
		if font.Bold && r <= unicode.MaxLatin1 {
			eighths++
		}
	}
	return eighths * font.Size / 8
}

// fitFontSize reduces a font size, to no less than 16, until the text in bold capitals is at
// most room pixels wide.
func fitFontSize(text string, size, room int) int {
	for size > 16 && utf8.RuneCountInString(text)*size*7/8 > room {
		size = (size - 1) / 8 * 8
	}
	return size
}

// steady is a point in a callout's life at which it is in place and solid.
const steady = 0.5

// calloutText draws bold text with a shadow. The text rises into place and fades as t goes
// from 0 to 1.
func (p *painter) calloutText(text string, x, y, size int, color scene.Color, t float64) {
	if !p.view.ReducedMotion {
		y += int(12 * max(1-8*t, 0))
	}
	font := scene.Font{Size: size, Family: scene.PixelFamily, Bold: true}
	shadow := size / 8
	if hasCJK(text) {
		y -= size / 12
		shadow = size / 16
	}
	p.out.Add(
		scene.Text(text, x+shadow, y+shadow, font, night).Aligned(scene.Center).Faded(4*t-3),
		scene.Text(text, x, y, font, color).Aligned(scene.Center).Faded(4*t-3))
}
