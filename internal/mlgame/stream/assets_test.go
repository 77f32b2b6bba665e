package stream

import (
	"os"
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

func TestAssetsAreFoundInAnyCaseAndRefusedByName(t *testing.T) {
	read := func(name string) string {
		data, err := os.ReadFile("../../render/media/testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	init := strings.TrimSuffix(plainInit, "}") + `,"assets":[{"type":"image","image_id":"ship","file_path":"Ship.bmp"},
		{"type":"image","image_id":"photo","file_path":"photo.jpg"}],"sounds":[{"type":"sound","sound_id":"buzz","file_path":"buzz.wav"}]}`
	source := open(t, folder(t, initFile, init, framesFile, `{"frame":1}`+"\n",
		"ship.BMP", read("images/rgba.bmp"), "photo.jpg", read("refused/photo.heic"), "buzz.wav", read("silent/adpcm_ms.wav")), Options{})
	if stage := source.Stage(playfield.View{}); len(stage.Images) != 1 || stage.Images[0].ID != "ship" || len(stage.Sounds) != 0 {
		t.Errorf("the stage has %d images and %d sounds", len(stage.Images), len(stage.Sounds))
	}
	for _, want := range []string{"a HEIC image", "ADPCM"} {
		if !strings.Contains(notes(source), want) {
			t.Errorf("want %q in %s", want, notes(source))
		}
	}
}
