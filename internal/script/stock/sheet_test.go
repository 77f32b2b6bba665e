package stock

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"os"
	"testing"

	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/scene"
)

var update = flag.Bool("update", false, "write docs/stock.png again from the art")

// drawSheet shows the first frame of each sprite above its name.
func drawSheet() *image.RGBA {
	const columns, cellWidth, cellHeight, size, margin = 8, 120, 108, 4 * Side, 16
	names := SpriteNames()
	var frame scene.Frame
	for i, name := range names {
		x, y := i%columns*cellWidth+cellWidth/2, i/columns*cellHeight+margin
		animation, _ := Sprite(name)
		frame.Objects.Add(
			animation[0].At(x-size/2, y).Sized(size, size),
			scene.Text(name, x, y+size+6, scene.PixelFont(16), palette['W']).Aligned(scene.Center))
	}
	return raster.New(scene.Stage{
		Width:  columns * cellWidth,
		Height: (len(names)+columns-1)/columns*cellHeight + margin,
		Color:  scene.RGB(0x252c4d),
		Images: []scene.Asset{Atlas()},
	}).Draw(&frame, raster.Options{})
}

func TestDocsSheetIsUpToDate(t *testing.T) {
	const path = "../../../docs/stock.png"
	want := drawSheet()
	if *update {
		if err := os.WriteFile(path, scene.PNG("sheet", want).Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got := decode(t, data); got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
		t.Error("docs/stock.png is stale; run: go test ./internal/script/stock -update")
	}
}

func decode(t *testing.T, data []byte) *image.RGBA {
	t.Helper()
	picture, err := media.DecodeImage(data)
	if err != nil {
		t.Fatal(err)
	}
	pixels := image.NewRGBA(picture.Bounds())
	draw.Draw(pixels, pixels.Rect, picture, image.Point{}, draw.Src)
	return pixels
}
