package synth_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/synth"
)

// cycles counts the upward zero crossings in one second of a WAV file.
func cycles(wav []byte, second int) int {
	rate := int(binary.LittleEndian.Uint32(wav[24:]))
	count := 0
	before := int16(0)
	for i := range rate {
		sample := int16(binary.LittleEndian.Uint16(wav[44+2*(second*rate+i):]))
		if before < 0 && sample >= 0 {
			count++
		}
		before = sample
	}
	return count
}

func TestNotesHaveTheirPitchAndLength(t *testing.T) {
	for _, wave := range []synth.Wave{synth.Square, synth.Pulse, synth.Triangle, synth.Sine} {
		wav := synth.Sound("", 1,
			synth.Voice{Wave: wave, Volume: 0.5, Notes: "A4 - . | Bb2 C#5"},
			synth.Voice{Notes: ". . . . . ."}).Data
		for second, want := range []int{440, 440, 0, 117, 554, 440} {
			if got := cycles(wav, second); got < want-2 || got > want+2 {
				t.Errorf("wave %d, second %d: %d Hz, want %d", wave, second, got, want)
			}
		}
	}
}

func TestAWrongNoteIsNamed(t *testing.T) {
	for _, note := range []string{"H4", "C", "C##4", "c4"} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, `"`+note+`" is not a note`) {
					t.Errorf("%s: got %s", note, message)
				}
			}()
			synth.Sound("", 0.1, synth.Voice{Notes: note})
		}()
	}
}
