package content

import (
	"bytes"
	"encoding/json"
	"image/png"
	"slices"
	"testing"

	"github.com/playfield/playfield/internal/script/stock"
)

func TestStockArtIsCompleteAndSmall(t *testing.T) {
	files := stockArt()
	if size := len(files["stock.json"]) + len(files["stock.png"]); size > 20<<10 {
		t.Errorf("the stock art adds %d bytes to a site", size)
	}
	var index stockIndex
	if err := json.Unmarshal(files["stock.json"], &index); err != nil {
		t.Fatal(err)
	}
	sheet, err := png.Decode(bytes.NewReader(files["stock.png"]))
	if err != nil {
		t.Fatal(err)
	}
	if len(index.Sprites) != len(stock.SpriteNames()) {
		t.Errorf("the index has %d sprites, want %d", len(index.Sprites), len(stock.SpriteNames()))
	}
	for _, sprite := range index.Sprites {
		for _, at := range sprite.Frames {
			if size := sheet.Bounds().Size(); at[0]+index.Side > size.X || at[1]+index.Side > size.Y {
				t.Errorf("%s has a frame at %v, outside the sheet", sprite.Name, at)
			}
		}
	}
	for _, name := range slices.Concat(index.Sounds, index.Music) {
		if !bytes.HasPrefix(stock.Sound(name), []byte("RIFF")) {
			t.Errorf("%s is not a WAV file", name)
		}
	}
}
