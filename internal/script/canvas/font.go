package canvas

import (
	"strings"
	"sync"

	"golang.org/x/image/font/gofont/gobold"

	"github.com/playfield/playfield/internal/render/pixelfont"
	"github.com/playfield/playfield/internal/render/typeface"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// defaultFamily is the ID of Go Bold among a stage's fonts. Its widths are within a few
// percent of those of pygame's default font.
const defaultFamily = "default"

var (
	defaultFace = builtInFace(func() []byte { return gobold.TTF })
	pixelFace   = builtInFace(pixelfont.Regular)
)

func builtInFace(data func() []byte) func() *typeface.Typeface {
	return sync.OnceValue(func() *typeface.Typeface {
		face, _ := typeface.Parse(data()) // the tests parse both
		return face
	})
}

// Font is a typeface at a size, with measures that are the same on every machine.
type Font struct {
	typeface.Metrics
	style scene.Font
	face  *typeface.Typeface
	// onStage says that the font is one of the stage's, whose texts are placed by their baseline.
	onStage bool
}

func clampSize(size int) int { return min(max(size, 1), scene.MaxFontSize) }

// DefaultFont returns the font that takes the room of pygame's default at the same size.
func DefaultFont(size int) Font {
	em := clampSize(min(size, 2*scene.MaxFontSize) * 11 / 16)
	metrics := typeface.Metrics{Ascent: (em*8 + 9) / 10, Height: em, LineHeight: (em*109 + 99) / 100}
	return Font{metrics, scene.Font{Size: em, Family: defaultFamily}, defaultFace(), true}
}

// PixelFont returns Playfield's own font.
func PixelFont(size int) Font {
	size = clampSize(size)
	return Font{Metrics: typeface.Metrics{Ascent: size, Height: size * 5 / 4, LineHeight: size * 5 / 4}, style: scene.PixelFont(size), face: pixelFace()}
}

// SystemFont returns one of the viewer's fonts. Since that differs from machine to machine, it is
// measured as the default typeface.
func SystemFont(style scene.Font) Font {
	style.Size = clampSize(style.Size)
	return Font{Metrics: defaultFace().Metrics(style.Size), style: style, face: defaultFace()}
}

// Font returns the font in one of the script's files, or the default font if that has gone.
func (g *Graphics) Font(file string, size int) Font {
	face := g.Fonts[file]
	if face == nil {
		return DefaultFont(size)
	}
	size = clampSize(size)
	return Font{face.Metrics(size), scene.Font{Size: size, Family: file}, face, true}
}

// Width returns the width of one line in pixels.
func (f Font) Width(in *interp.Interp, line string) int {
	in.Step(4 + 4*len(line))
	return f.face.Width(line, f.style.Size)
}

// Line returns the object for one line, whose box has its top at y. The line has the given width, and starts at x.
// If its true width differs, the point at the alignment stays in its place.
func (f Font) Line(line string, x, y, width float64, align scene.Align, color scene.Color) scene.Object {
	if f.onStage {
		y += float64(f.Ascent)
	}
	return scene.Text(line, x+float64(width*float64(align)/2), y, f.style, color).Aligned(align)
}

// Wrap breaks a text at its newlines, and at spaces so that each line is at most width wide, if it is
// above 0. A longer word is not broken. Spaces at the end of a line are dropped.
func (f Font) Wrap(in *interp.Interp, text string, width float64) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		in.Alloc(interp.ValueSize)
		paragraph = strings.TrimRight(paragraph, " ")
		start, end, used := 0, 0, 0 // the line so far, and its width
		for width > 0 && end < len(paragraph) {
			word := strings.TrimLeft(paragraph[end:], " ")
			wordStart := len(paragraph) - len(word)
			word, _, _ = strings.Cut(word, " ")
			next := wordStart + len(word)
			used += f.Width(in, paragraph[end:next])
			if float64(used) > width && end > start {
				lines = append(lines, paragraph[start:end])
				start, used = wordStart, f.Width(in, word)
			}
			end = next
		}
		lines = append(lines, paragraph[start:])
	}
	return lines
}
