package sprite_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

var (
	red, blue = scene.RGB(0xff0000), scene.RGB(0x0000ff)
	palette   = sprite.Palette{'r': red, 'b': blue}
)

func TestPainting(t *testing.T) {
	oval := sprite.NewCanvas(4, 4)
	oval.Oval(2, 2, 2, 2, red)
	oval.Box(3, 3, 9, 9, blue)
	for want, got := range map[string]sprite.Canvas{
		".b.. brb. .brb ..b.": palette.Parse("r .r").Outlined(blue),
		".rr. rrrr rrrr .rrb": oval,
	} {
		if !bytes.Equal(got.Pix, palette.Parse(want).Pix) {
			t.Errorf("want %s, got %v", want, got.Pix)
		}
	}
}

func TestEachSpriteKeepsItsOwnPixelsInTheAtlas(t *testing.T) {
	atlas := sprite.NewAtlas("art")
	shade := func(i int) scene.Color { return scene.RGB(uint32(i + 1)) }
	frames := atlas.Animate(40, func(i int) sprite.Canvas {
		return sprite.NewCanvas(1+i*31, 1+i%7).Paint(func(int, int) scene.Color { return shade(i) })
	})
	sheet, err := png.Decode(bytes.NewReader(atlas.Asset().Data))
	if err != nil {
		t.Fatal(err)
	}
	for i, s := range frames {
		for n := range s.Width * s.Height {
			if got := sheet.At(s.X+n%s.Width, s.Y+n/s.Width); got != color.NRGBAModel.Convert(shade(i)) {
				t.Fatalf("sprite %d has %v", i, got)
			}
		}
	}
	if frames.Loop(205, 5) != frames[1] || frames.Loop(-5, 5) != frames[39] || frames.Once(999, 5) != frames[39] {
		t.Error("an animation shows the wrong sprite")
	}
}

func TestAStripCoversItsWidth(t *testing.T) {
	for scroll, want := range map[int][]float64{0: {100, 110, 120}, 27: {93, 103, 113, 123}, -4: {94, 104, 114, 124}} {
		var layer scene.Layer
		sprite.Sprite{Region: scene.Region{Width: 10}}.Strip(&layer, 100, 0, 25, scroll)
		if !slices.EqualFunc(layer, want, func(o scene.Object, x float64) bool { return o.X == x }) {
			t.Errorf("scroll %d: got %v", scroll, layer)
		}
	}
}

func TestStampAgreesWithImageDraw(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func(int, int) scene.Color {
		return scene.Color{R: uint8(random.Uint32()), G: 9, B: 200, A: []uint8{0, 90, 255}[random.IntN(3)]}
	}
	for range 200 {
		top, got, want := sprite.NewCanvas(5, 4).Paint(noise), sprite.NewCanvas(7, 6).Paint(noise), sprite.NewCanvas(7, 6)
		copy(want.Pix, got.Pix)
		x, y := random.IntN(16)-7, random.IntN(16)-7
		got.Stamp(top, x, y)
		draw.Draw(want.NRGBA, top.Rect.Add(image.Pt(x, y)), top.NRGBA, image.Point{}, draw.Over)
		for i := range want.Pix {
			// The colour of a clear pixel means nothing, and image/draw rounds twice.
			if off := int(got.Pix[i]) - int(want.Pix[i]); want.Pix[i|3] > 0 && max(off, -off) > 1 {
				t.Fatalf("at %d, %d: byte %d is %d, want %d", x, y, i, got.Pix[i], want.Pix[i])
			}
		}
	}
}
