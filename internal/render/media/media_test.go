package media_test

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/synth"
)

var (
	wav = string(synth.Sound("", 0.01, synth.Voice{Notes: "A4"}).Data)
	mp3 = "\xff\xfb\x90\x00" + strings.Repeat("x", 417-4) // 128 kbit/s at 44.1 kHz
	ogg = "OggS\x00" + strings.Repeat("\x00", 21) + "\x01\x1e"
)

func TestIsSound(t *testing.T) {
	for data, want := range map[string]bool{
		wav: true, mp3 + mp3: true, "ID3\x03\x00\x00\x00\x00\x00\x02ab" + mp3 + mp3: true, ogg + "\x01vorbis": true,
		"": false, wav[:30]: false, mp3 + "text": false, "\xff\xfeU\x00T\x00F\x00": false, "ID3 is a tag": false, ogg + "\x80theora": false,
	} {
		if media.IsSound([]byte(data)) != want {
			t.Errorf("%.20q: want %v", data, want)
		}
	}
}

func FuzzIsSound(f *testing.F) {
	for _, seed := range []string{wav, mp3 + mp3, ogg + "OpusHead"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if media.IsSound(data) && strings.IndexByte("ROI\xff", data[0]) < 0 {
			t.Error("it starts like no sound")
		}
	})
}
