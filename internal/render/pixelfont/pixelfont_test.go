package pixelfont

import (
	"image"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// An independent TrueType reader must draw each glyph as its bitmap.
func TestOutlinesDrawAsTheBitmaps(t *testing.T) {
	for extraDots, file := range [][]byte{Regular(), Bold()} {
		parsed, err := opentype.Parse(file)
		if err != nil {
			t.Fatal(err)
		}
		face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 8, DPI: 72})
		if err != nil {
			t.Fatal(err)
		}
		if m := face.Metrics(); m.Ascent != fixed.I(8) || m.Descent != fixed.I(2) {
			t.Errorf("the line reaches %v up and %v down, want 8 and 2", m.Ascent, m.Descent)
		}
		for r, rows := range bitmaps(extraDots) {
			picture := image.NewAlpha(image.Rect(0, 0, 10, 9+headroom))
			drawer := font.Drawer{Dst: picture, Src: image.Opaque, Face: face, Dot: fixed.P(0, 7+headroom)}
			drawer.DrawString(string(r))
			dot := func(x, y int, kind byte) bool {
				return y < len(rows) && x >= 0 && x < len(rows[y]) && rows[y][x] == kind
			}
			for i, alpha := range picture.Pix {
				if x, y := i%10, i/10; (alpha > 128) != (dot(x, y, '+') || dot(x, y, '#') || dot(x-extraDots, y, '#')) {
					t.Fatalf("%q, spread %d: dot %d,%d is wrong", r, extraDots, x, y)
				}
			}
			if got, want := drawer.Dot.X.Round(), len(rows[0])+extraDots+1; got != want {
				t.Errorf("%q advances %d, want %d", r, got, want)
			}
		}
	}
}

func TestEachLatin1LetterHasADistinctBitmap(t *testing.T) {
	for extraDots := range 2 {
		all := bitmaps(extraDots)
		seen := map[string]rune{}
		for r := range rune(0x100) {
			if r == 'µ' || !unicode.IsLetter(r) && !strings.ContainsRune("¡¿", r) {
				continue
			}
			shape := strings.Join(all[r], ". ") + "."
			if extraDots > 0 {
				shape = strings.ReplaceAll(shape, "#.", "##")
			}
			if other, taken := seen[shape]; taken || all[r] == nil {
				t.Errorf("spread %d: %q is missing, or looks like %q", extraDots, r, other)
			}
			seen[shape] = r
		}
	}
}
