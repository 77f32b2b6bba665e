package content

import (
	"encoding/json"

	"github.com/playfield/playfield/internal/script/stock"
)

// stockIndex lists the stock art. The sounds are too large for a site, so the page asks the host for each.
type stockIndex struct {
	Side    int           `json:"side"`
	Sprites []stockSprite `json:"sprites"`
	Sounds  []string      `json:"sounds"`
	Music   []string      `json:"music"`
	Palette []string      `json:"palette"`
}

type stockSprite struct {
	Name   string   `json:"name"`
	Frames [][2]int `json:"frames"` // the top left corners in the sheet
}

func stockArt() map[string][]byte {
	index := stockIndex{Side: stock.Side, Sounds: stock.SoundNames(), Music: stock.MusicNames(), Palette: stock.Colors()}
	for _, name := range stock.SpriteNames() {
		entry := stockSprite{Name: name}
		frames, _ := stock.Sprite(name)
		for _, frame := range frames {
			entry.Frames = append(entry.Frames, [2]int{frame.X, frame.Y})
		}
		index.Sprites = append(index.Sprites, entry)
	}
	data, _ := json.Marshal(index) // strings and numbers always encode
	return map[string][]byte{"stock.json": data, "stock.png": stock.Atlas().Data}
}
