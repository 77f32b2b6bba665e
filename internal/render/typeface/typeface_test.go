package typeface

import (
	"testing"

	"github.com/playfield/playfield/internal/render/pixelfont"
)

func TestThePixelFontHasItsDocumentedMeasures(t *testing.T) {
	face, err := Parse(pixelfont.Regular())
	if err != nil {
		t.Fatal(err)
	}
	if got := face.Metrics(16); got != (Metrics{Ascent: 16, Height: 20, LineHeight: 20}) {
		t.Errorf("got %+v", got)
	}
	if digits, wide := face.Width("12", 16), face.Width("你", 16); digits != 24 || wide != 16 || face.Has('你') {
		t.Errorf("got widths of %d and %d", digits, wide)
	}
	if got := face.Width("★☆✔⭐", 16); got != 4*16 {
		t.Errorf("four symbols have a width of %d", got)
	}
	for _, size := range []int{8, 1024} {
		dot := size / 8
		if mask := face.Glyph('L', size); mask.AlphaAt(0, -7*dot).A != 255 || mask.AlphaAt(dot, -2*dot).A != 0 || mask.AlphaAt(3*dot, -1).A != 255 {
			t.Errorf("the L of size %d is wrong", size)
		}
	}
}

func FuzzTypeface(f *testing.F) {
	f.Add(pixelfont.Regular(), 'A')
	f.Fuzz(func(t *testing.T, data []byte, r rune) {
		if face, err := Parse(data); err == nil && (face.Glyph(r, 20).Rect.Dx() > 82 || face.Width(string(r), 20) < 0) {
			t.Error("the glyph is out of bounds")
		}
	})
}
