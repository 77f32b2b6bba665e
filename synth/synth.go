// Package synth makes chip-style sound effects and music from a few lines of
// notes, so that a game needs no sound files.
package synth

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// Wave is the timbre of a voice.
type Wave uint8

// The waves. The pitch of Noise sets how bright it is.
const (
	Square Wave = iota
	Pulse
	Triangle
	Sine
	Noise
)

// Voice is one instrument and what it plays.
type Voice struct {
	Wave Wave
	// Notes has one word for each step: a note such as "C4", "F#5" or "Bb2",
	// "-" to let the last note go on, or "." for silence. A "|" is ignored, to
	// mark bars. A voice shorter than the longest repeats.
	Notes  string
	Volume float64 // from 0 to 1; keep the sum over all voices below 1
	Decay  float64 // seconds for a note to fall to half its volume; 0 holds it
	Slide  float64 // semitones a second by which each note rises
}

const sampleRate = 22050

// Sound mixes voices into a WAV asset. Each step lasts the given seconds. Like
// regexp.MustCompile, it panics on a word that is not a note.
func Sound(id string, step float64, voices ...Voice) scene.Asset {
	scores := make([][]string, len(voices))
	steps := 0
	for i, voice := range voices {
		scores[i] = strings.Fields(strings.ReplaceAll(voice.Notes, "|", " "))
		steps = max(steps, len(scores[i]))
	}
	perStep := max(int(step*sampleRate), 1)
	mix := make([]float32, steps*perStep)
	for i, score := range scores {
		for start := 0; start < steps && len(score) > 0; {
			end := start + 1
			for end < steps && score[end%len(score)] == "-" {
				end++
			}
			if word := score[start%len(score)]; word != "." && word != "-" {
				voices[i].play(mix[start*perStep:end*perStep], frequency(word))
			}
			start = end
		}
	}
	return scene.Asset{ID: id, Data: wav(mix)}
}

// play mixes one note into out. The note lasts for the whole slice.
func (v Voice) play(out []float32, hertz float64) {
	const fadeSamples = sampleRate / 400 // samples of fade-in and fade-out, to avoid clicks
	decay := 1.0
	if v.Decay > 0 {
		decay = math.Exp2(-1 / (v.Decay * sampleRate))
	}
	slide := math.Exp2(v.Slide / 12 / sampleRate)
	random := playfield.NewRand(uint64(hertz))
	level := v.Volume
	phaseStep := hertz / sampleRate
	var phase, noise, smooth float64
	for i := range out {
		phase += phaseStep
		if v.Wave == Noise && int(phase*8) != int((phase-phaseStep)*8) {
			noise = float64(random.Between(-100, 100)) / 100
		}
		phase -= math.Floor(phase)
		// A gentle low-pass takes the harshness off the square edges.
		smooth += (v.Wave.at(phase, noise) - smooth) * 0.6
		out[i] += float32(smooth * level * float64(min(i, len(out)-1-i, fadeSamples)) / fadeSamples)
		level *= decay
		phaseStep *= slide
		if phaseStep > 0.5 { // min on floats is a slow call in WebAssembly
			phaseStep = 0.5
		}
	}
}

func (w Wave) at(phase, noise float64) float64 {
	switch w {
	case Square:
		return math.Copysign(1, 0.5-phase)
	case Pulse:
		return (math.Copysign(1, 0.25-phase) + 0.5) / 1.5 // centred on zero
	case Triangle:
		return 4*math.Abs(phase-0.5) - 1
	case Sine:
		return math.Sin(2 * math.Pi * phase)
	default:
		return noise
	}
}

// frequency returns a note's pitch in hertz, with A4 at 440.
func frequency(note string) float64 {
	semitone := strings.IndexByte("C_D_EF_G_A_B", note[0])
	shift, ok := map[string]int{"": 0, "#": 1, "b": -1}[note[1:max(len(note)-1, 1)]]
	octave := int(note[len(note)-1]) - '0'
	if semitone < 0 || note[0] == '_' || !ok || octave < 0 || octave > 9 {
		panic(fmt.Sprintf(`synth: %q is not a note; write it like "C4", "F#5" or "Bb2"`, note))
	}
	return 440 * math.Exp2(float64((octave-4)*12+semitone+shift-9)/12)
}

// wav encodes samples as a 16-bit mono WAV file.
func wav(samples []float32) []byte {
	le := binary.LittleEndian
	size := uint32(2 * len(samples))
	b := make([]byte, 0, 44+size)
	b = le.AppendUint32(append(b, "RIFF"...), 36+size)
	b = le.AppendUint32(append(b, "WAVEfmt "...), 16)
	b = le.AppendUint16(le.AppendUint16(b, 1), 1) // PCM, one channel
	b = le.AppendUint32(le.AppendUint32(b, sampleRate), 2*sampleRate)
	b = le.AppendUint16(le.AppendUint16(b, 2), 16) // bytes and bits a sample
	b = le.AppendUint32(append(b, "data"...), size)
	for _, s := range samples {
		level := min(max(int(s*math.MaxInt16), -math.MaxInt16), math.MaxInt16)
		b = append(b, byte(level), byte(level>>8))
	}
	return b
}
