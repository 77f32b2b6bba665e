package texttest

import (
	"fmt"
	"image"
	"slices"
	"unicode"

	"github.com/playfield/playfield/internal/render/font"
	"github.com/playfield/playfield/scene"
)

// onScreen moves a layer that follows the camera to where it shows.
func onScreen(layer scene.Layer, bias scene.Point) scene.Layer {
	layer = slices.Clone(layer)
	for i := range layer {
		layer[i].X += bias.X
		layer[i].Y += bias.Y
	}
	return layer
}

// misfits lists the texts that leave the stage, cross the edge of a panel or bar,
// touch another text, or cannot be read.
func misfits(stage scene.Stage, shapes scene.Layer) (faults []string) {
	const leastPanel, leastChinese = 30, 12
	inks := make([]image.Rectangle, len(shapes))
	for i, o := range shapes {
		if o.Kind != scene.KindText {
			continue
		}
		fault := func(format string, args ...any) {
			faults = append(faults, fmt.Sprintf("%q at %v ", o.Text, inks[i])+fmt.Sprintf(format, args...))
		}
		if inks[i] = ink(o); !inks[i].In(image.Rect(0, 0, stage.Width, stage.Height)) {
			fault("leaves the stage")
		}
		if o.Font.Size < leastChinese && slices.ContainsFunc([]rune(o.Text), square) {
			fault("is too small")
		}
		for j, other := range shapes {
			box := image.Rect(int(other.X), int(other.Y), int(other.X+other.Width), int(other.Y+other.Height))
			panel := other.Kind == scene.KindRect && box.Dx() >= leastPanel && other.Color.A > 32 // not a faint grid line
			if panel && inks[i].Overlaps(box) && !inks[i].In(box) {
				fault("crosses the edge of %v", box)
			}
			if other.Text != o.Text && inks[i].Overlaps(inks[j]) { // a text may touch its own shadow
				fault("touches %q", other.Text)
			}
		}
	}
	return faults
}

// square reports whether a character is Chinese, or punctuation of that width.
func square(r rune) bool { return r > unicode.MaxLatin1 }

// ink returns the box that a text covers. Chinese is taken to fill its usual
// square, whatever fonts this machine has.
func ink(o scene.Object) image.Rectangle {
	face, size := font.Open(o.Font), o.Font.Size
	var box image.Rectangle
	pen := 0.0
	for _, r := range o.Text {
		letter, advance := image.Rect(0, -size*5/6, size, size/8), float64(size)
		if !square(r) {
			var mask *image.Alpha
			mask, advance = face.Glyph(r)
			if letter = mask.Rect; !letter.Empty() {
				letter.Max = letter.Max.Sub(image.Pt(1, 1)) // a mask has a pixel to spare
			}
		}
		box, pen = box.Union(letter.Add(image.Pt(int(pen), 0))), pen+advance
	}
	return box.Add(image.Pt(int(o.X-pen*float64(o.Align)/2), int(o.Y)+face.Ascent))
}
