package media_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/render/media"
)

const id3 = "ID3\x03\x00\x00\x00\x00\x00\x02ab"

var mp3 = "\xff\xfb\x90\x00" + strings.Repeat("x", 417-4) // 128 kbit/s at 44.1 kHz

func TestPlayableSoundsPass(t *testing.T) {
	sounds := fixtures(t, "sounds")
	sounds["no tag"], sounds["two tags"] = []byte(mp3+mp3), []byte(id3+id3+mp3+mp3)
	for name, data := range sounds {
		if err := media.CheckSound(data); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSoundDuration(t *testing.T) {
	sounds := fixtures(t, "sounds")
	want := media.SoundDuration(sounds["pcm_s16le.wav"])
	for name, data := range sounds {
		// An MP3 is padded to whole frames.
		if got := media.SoundDuration(data); want == 0 || got < want-0.001 || got > want+0.001 && !strings.Contains(name, "mp3") {
			t.Errorf("%s lasts %v s, want %v", name, got, want)
		}
	}
	if got := media.SoundDuration([]byte(id3 + mp3 + "junk" + mp3 + "TAG" + mp3)); got != 2*1152.0/44100 {
		t.Errorf("two frames last %v s", got)
	}
}

func TestSilentSoundsAreNamed(t *testing.T) {
	silent := fixtures(t, "silent")
	for name, want := range map[string]string{
		"adpcm_ms.wav": "Microsoft ADPCM", "adpcm_ima_wav.wav": "IMA ADPCM", "libgsm_ms.wav": "GSM", "pcm_f64le.wav": "64-bit",
		"2khz.wav": "2000 Hz", "empty.wav": "no samples", "cut.ogg": "ends before",
	} {
		err := media.CheckSound(silent[name])
		wantError(t, name, err, want)
		if !errors.Is(err, media.ErrUnplayable) {
			t.Errorf("%s would be refused, and so would a stored recording that holds it", name)
		}
	}
}

func TestRefusedSoundsAreNamed(t *testing.T) {
	refused := fixtures(t, "refused")
	for name, want := range map[string]string{
		"sound.flac": "FLAC", "sound.m4a": "M4A", "sound.aiff": "AIFF", "sound.wma": "WMA", "sound.mp2": "MP2", "speex.ogg": "Speex",
	} {
		wantError(t, name, media.CheckSound(refused[name]), want)
	}
	for data, want := range map[string]string{
		"": "empty", "MThd": "MIDI", id3 + "fLaC": "FLAC", "RIFF\x00\x01\x00\x00WAVEfmt ": "truncated", id3 + mp3[:100]: "truncated",
		mp3 + "text": "it is not a WAV", "\xff\xfeU\x00T\x00F\x00": "it is not a WAV", "ID3 is a tag": "it is not a WAV",
	} {
		wantError(t, want, media.CheckSound([]byte(data)), want)
	}
}

func FuzzSound(f *testing.F) {
	for _, data := range fixtures(f, "sounds") {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if media.CheckSound(data) == nil && strings.IndexByte("ROI\xff", data[0]) < 0 {
			t.Error("it starts like no sound")
		}
		if seconds := media.SoundDuration(data); !(seconds >= 0) {
			t.Errorf("it lasts %v s", seconds)
		}
	})
}
