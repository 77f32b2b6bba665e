package pixelfont

import (
	"image"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// An independent TrueType reader must draw each glyph as its bitmap.
func TestOutlinesDrawAsTheBitmaps(t *testing.T) {
	for spread, file := range [][]byte{Regular(), Bold()} {
		parsed, err := opentype.Parse(file)
		if err != nil {
			t.Fatal(err)
		}
		face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 8, DPI: 72})
		if err != nil {
			t.Fatal(err)
		}
		for r, bitmap := range glyphs {
			picture := image.NewAlpha(image.Rect(0, 0, 10, 9))
			drawer := font.Drawer{Dst: picture, Src: image.Opaque, Face: face, Dot: fixed.P(0, 7)}
			drawer.DrawString(string(r))
			rows := strings.Fields(bitmap)
			dot := func(x, y int) bool { return y < len(rows) && x >= 0 && x < len(rows[y]) && rows[y][x] == '#' }
			for i, alpha := range picture.Pix {
				if x, y := i%10, i/10; (alpha > 128) != (dot(x, y) || dot(x-spread, y)) {
					t.Fatalf("%q, spread %d: dot %d,%d is wrong", r, spread, x, y)
				}
			}
			if got, want := drawer.Dot.X.Round(), len(rows[0])+spread+1; got != want {
				t.Errorf("%q advances %d, want %d", r, got, want)
			}
		}
	}
}
