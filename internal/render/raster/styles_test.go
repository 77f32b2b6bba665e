package raster

import (
	"image"
	"testing"

	"github.com/playfield/playfield/internal/render/pixelfont"
	"github.com/playfield/playfield/scene"
)

func withStyle(o scene.Object, style scene.Style) scene.Object {
	o.Style = &style
	return o
}

func TestStyles(t *testing.T) {
	red, half := scene.RGB(0xff0000), 0.498
	square := points(0, 0, 4, 0, 4, 4, 0, 4)
	dot := scene.Text(".", 2, 3, scene.Font{Size: 8, Family: "own"}, white)
	stage := scene.Stage{Width: 5, Height: 5, Fonts: []scene.Asset{{ID: "own", Data: pixelfont.Regular()}}}
	bitmap := image.NewRGBA(image.Rect(0, 0, 3, 2))
	bitmap.Set(2, 1, red)
	for _, c := range []struct {
		object scene.Object
		want   string
	}{
		{withStyle(scene.Rect(0, 0, 5, 4, white).Faded(half), scene.Style{Stroke: 1}), "+++++ +...+ +...+ +++++ ....."},
		{withStyle(scene.Circle(2.5, 2.5, 2.5, white), scene.Style{Stroke: 1}), ".###. #...# #...# #...# .###."},
		{withStyle(scene.Polygon(white, square...).Faded(half), scene.Style{Stroke: 1}), "+++++ +...+ +...+ +...+ +++++"},
		{scene.Polygon(white, square...).Faded(half), "+++++ +++++ +++++ +++++ +++++"},
		{withStyle(scene.Rect(0, 0, 5, 5, white), scene.Style{Clip: scene.Region{X: 1, Y: 3, Width: 2, Height: 9}}), "..... ..... ..... .##.. .##.."},
		{withStyle(scene.Rect(0, 0, 1, 1, white), scene.Style{Gradient: scene.RGB(0)}), "+.... ..... ..... ..... ....."},
		{dot, "..... ..... ..#.. ..... ....."},
		{withStyle(dot, scene.Style{Stroke: 1, StrokeColor: red}), "..... .rrr. .r#r. .rrr. ....."},
		{withStyle(dot, scene.Style{Shadow: scene.Point{X: 2, Y: -1}, ShadowColor: red}), "..... ....r ..#.. ..... ....."},
		{withStyle(dot, scene.Style{Angle: 3.14159265358979}), "..... ..... ..... .#... ....."},
		{scene.Image("b", 1, 1, 2, 2), "..... ..... ..r.. ..... ....."},
	} {
		frame := scene.Frame{Objects: scene.Layer{c.object}, Bitmaps: []scene.Bitmap{{ID: "b", Picture: bitmap.SubImage(image.Rect(1, 0, 3, 2)).(*image.RGBA)}}}
		p := New(stage)
		p.Draw(&frame, Options{})
		if got := p.ascii(); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.object.Kind, got, c.want)
		}
		// At the stage's own size, the fitted painter lights about the same pixels.
		grey, differing := make([]byte, 25), 0
		NewFitted(stage, 5, 5).Grey(&frame, grey)
		for i, v := range grey {
			if (v > 20) != (p.pix[i] != opaque) {
				differing++
			}
		}
		if differing > 4 {
			t.Errorf("%s: the fitted painter differs in %d pixels from %s", c.object.Kind, differing, c.want)
		}
	}
}
