package stock

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/scene"
)

func TestNamesAreUnambiguous(t *testing.T) {
	for _, names := range [][]string{SpriteNames(), slices.Concat(SoundNames(), MusicNames())} {
		for i, name := range names {
			if slices.Index(names, name) != i {
				t.Errorf("%q is used twice", name)
			}
		}
	}
	for _, name := range SpriteNames() {
		if _, err := scene.ParseColor(name); err == nil {
			t.Errorf("the sprite %q is also a colour", name)
		}
	}
	if _, ok := Sprite("unicorn"); ok {
		t.Error("found a sprite that does not exist")
	}
}

func TestFramesAreSquareVisibleAndMoving(t *testing.T) {
	atlas := decode(t, Atlas().Data)
	for _, name := range SpriteNames() {
		animation, _ := Sprite(name)
		if len(animation) == 0 {
			t.Errorf("%s has no frames", name)
		}
		minOpaque := Side * Side / 8
		if slices.ContainsFunc(tiles, func(f spriteDef) bool { return f.name == name }) {
			minOpaque = Side * Side
		}
		var previous []byte
		for i, frame := range animation {
			if frame.Image != Atlas().ID || frame.Width != Side || frame.Height != Side {
				t.Errorf("%s, frame %d, is %+v", name, i, frame)
			}
			cut := image.NewRGBA(image.Rect(0, 0, Side, Side))
			draw.Draw(cut, cut.Rect, atlas, image.Pt(frame.X, frame.Y), draw.Src)
			solid := 0
			for alpha := 3; alpha < len(cut.Pix); alpha += 4 {
				solid += int(cut.Pix[alpha] / 255)
			}
			if solid < minOpaque {
				t.Errorf("%s, frame %d, has %d solid pixels, want at least %d", name, i, solid, minOpaque)
			}
			if bytes.Equal(cut.Pix, previous) {
				t.Errorf("%s, frame %d, repeats the one before", name, i)
			}
			previous = cut.Pix
		}
	}
}

func TestSoundsHaveModerateLevelsAndNoClicks(t *testing.T) {
	for _, kind := range []struct {
		names             []string
		assets            []scene.Asset
		shortest, longest float64 // seconds
	}{{SoundNames(), Sounds(), 0.02, 2}, {MusicNames(), Music(), 8, 16}} {
		if len(kind.assets) != len(kind.names) {
			t.Fatalf("%d assets for the names %q", len(kind.assets), kind.names)
		}
		for i, asset := range kind.assets {
			if asset.ID != kind.names[i] || media.CheckSound(asset.Data) != nil {
				t.Fatalf("asset %q is not a sound called %q", asset.ID, kind.names[i])
			}
			levels, seconds := readWAV(asset.Data)
			if seconds < kind.shortest || seconds > kind.longest {
				t.Errorf("%s lasts %.2f s", asset.ID, seconds)
			}
			if peak := slices.Max(levels); peak < 0.1 || peak > 0.5 {
				t.Errorf("%s peaks at %.2f of full scale", asset.ID, peak)
			}
			if levels[0] > 0.01 || levels[len(levels)-1] > 0.01 {
				t.Errorf("%s clicks at its start or end", asset.ID)
			}
		}
	}
}

// readWAV returns the magnitude of each sample, from 0 to 1, of a file from synth.
func readWAV(data []byte) (levels []float64, seconds float64) {
	for sample := range slices.Chunk(data[44:], 2) {
		levels = append(levels, math.Abs(float64(int16(binary.LittleEndian.Uint16(sample))))/math.MaxInt16)
	}
	return levels, float64(len(levels)) / float64(binary.LittleEndian.Uint32(data[24:]))
}

func TestEveryVoiceLengthDividesItsTrack(t *testing.T) {
	steps := func(notes string) int { return len(strings.Fields(strings.ReplaceAll(notes, "|", " "))) }
	for _, track := range tracks {
		lead := steps(track.voices[0].Notes)
		for i, voice := range track.voices {
			if n := steps(voice.Notes); lead%n != 0 {
				t.Errorf("%s: voice %d has %d steps, which does not divide %d", track.name, i, n, lead)
			}
		}
	}
}
