package encode

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"testing"
)

func paint(shade func(x, y int) (r, g, b int)) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 128, 100))
	for i := range 128 * 100 {
		r, g, b := shade(i%128, i/128)
		picture.Set(i%128, i/128, color.RGBA{uint8(r), uint8(g), uint8(b), 255})
	}
	return picture
}

func TestStandardDecoderReadsTheFramesAndDelays(t *testing.T) {
	few := paint(func(x, _ int) (r, g, b int) { return x, 0, 1 })
	moved := paint(func(x, y int) (r, g, b int) { return x, 255 * (x / 127) * (y / 99), 1 })
	many := paint(func(x, y int) (r, g, b int) { return 2 * x, 2 * y, 90 })
	var file bytes.Buffer
	w := newGIF(&file)
	for i, picture := range []*image.RGBA{few, few, moved, many} {
		if err := w.add(picture, (i+1)*100/30); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.close(); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil || !slices.Equal(decoded.Delay, []int{6, 4, 3}) || decoded.Image[1].Rect != image.Rect(127, 99, 128, 100) || decoded.LoopCount != 0 {
		t.Fatalf("%v; delays %v", err, decoded.Delay)
	}
	screen := image.NewRGBA(few.Rect)
	for i, want := range []*image.RGBA{few, moved, many} {
		draw.Draw(screen, screen.Rect, decoded.Image[i], image.Point{}, draw.Over)
		worst := 0
		for j, v := range screen.Pix {
			worst = max(worst, int(v)-int(want.Pix[j]), int(want.Pix[j])-int(v))
		}
		if worst > []int{0, 0, 16}[i] {
			t.Errorf("frame %d is off by %d levels", i, worst)
		}
	}
}
