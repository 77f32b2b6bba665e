package texttest

import (
	"fmt"
	"image"
	"slices"
	"unicode"

	"github.com/playfield/playfield/internal/render/font"
	"github.com/playfield/playfield/scene"
)

// onScreen converts a layer that follows the camera to screen coordinates.
func onScreen(layer scene.Layer, bias scene.Point) scene.Layer {
	layer = slices.Clone(layer)
	for i := range layer {
		layer[i].X += bias.X
		layer[i].Y += bias.Y
	}
	return layer
}

// aboveVeil returns the shapes from the last rectangle that darkens the whole stage onwards.
func aboveVeil(stage scene.Stage, shapes scene.Layer) scene.Layer {
	for i, o := range slices.Backward(shapes) {
		if o.Kind == scene.KindRect && o.Color.A >= 200 && o.X == 0 && o.Y == 0 && int(o.Width) == stage.Width && int(o.Height) == stage.Height {
			return shapes[i:]
		}
	}
	return shapes
}

// layoutProblems lists the texts that leave the stage, cross the edge of a panel or bar,
// touch another text, or cannot be read.
func layoutProblems(stage scene.Stage, shapes scene.Layer) (problems []string) {
	const minPanelWidth, minCJKSize = 30, 12
	bounds := make([]image.Rectangle, len(shapes))
	for i, o := range shapes {
		if o.Kind != scene.KindText {
			continue
		}
		report := func(format string, args ...any) {
			problems = append(problems, fmt.Sprintf("%q at %v ", o.Text, bounds[i])+fmt.Sprintf(format, args...))
		}
		bounds[i] = textBounds(o)
		if !bounds[i].In(image.Rect(0, 0, stage.Width, stage.Height)) {
			report("leaves the stage")
		}
		if o.Font.Size < minCJKSize && slices.ContainsFunc([]rune(o.Text), isFullWidth) {
			report("is too small")
		}
		for j, other := range shapes {
			box := image.Rect(int(other.X), int(other.Y), int(other.X+other.Width), int(other.Y+other.Height))
			panel := other.Kind == scene.KindRect && box.Dx() >= minPanelWidth && other.Color.A > 32 // not a faint grid line
			if panel && bounds[i].Overlaps(box) && !bounds[i].In(box) {
				report("crosses the edge of %v", box)
			}
			if other.Text != o.Text && bounds[i].Overlaps(bounds[j]) { // a text may touch its own shadow
				report("touches %q", other.Text)
			}
		}
	}
	return problems
}

// isFullWidth reports whether a character is Chinese, or punctuation of that width.
func isFullWidth(r rune) bool { return r > unicode.MaxLatin1 }

// textBounds returns the box that a text covers. A Chinese character is assumed to fill its em
// square, so that the result does not depend on the installed fonts.
func textBounds(o scene.Object) image.Rectangle {
	face := font.Open(o.Font)
	size := o.Font.Size
	var box image.Rectangle
	pen := 0.0
	for _, r := range o.Text {
		letter := image.Rect(0, -size*5/6, size, size/8)
		advance := float64(size)
		if !isFullWidth(r) {
			var mask *image.Alpha
			mask, advance = face.Glyph(r)
			letter = mask.Rect
			if !letter.Empty() {
				letter.Max = letter.Max.Sub(image.Pt(1, 1)) // a glyph's mask has one pixel of padding
			}
		}
		box = box.Union(letter.Add(image.Pt(int(pen), 0)))
		pen += advance
	}
	return box.Add(image.Pt(int(o.X-pen*float64(o.Align)/2), int(o.Y)+face.Ascent))
}
