package stock

import (
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/synth"
)

// soundDef holds the arguments of synth.Sound.
type soundDef struct {
	name   string
	step   float64
	voices []synth.Voice
}

// The effects are in C major, so that they harmonise with both tracks.
var effects = []soundDef{
	{"beep", 0.12, []synth.Voice{{Wave: synth.Triangle, Notes: "A5", Volume: 0.22, Decay: 0.15}}},
	{"click", 0.035, []synth.Voice{{Wave: synth.Triangle, Notes: "E6", Volume: 0.24, Decay: 0.007, Slide: -200}}},
	{"shoot", 0.14, []synth.Voice{{Wave: synth.Pulse, Notes: "C6", Volume: 0.15, Decay: 0.05, Slide: -150}}},
	{"hit", 0.12, []synth.Voice{
		{Wave: synth.Noise, Notes: "G4", Volume: 0.14, Decay: 0.02},
		{Wave: synth.Triangle, Notes: "E4", Volume: 0.24, Decay: 0.035, Slide: -120}}},
	{"explosion", 0.7, []synth.Voice{
		{Wave: synth.Noise, Notes: "G4", Volume: 0.24, Decay: 0.13, Slide: -48},
		{Wave: synth.Sine, Notes: "C3", Volume: 0.2, Decay: 0.12, Slide: -28}}},
	{"jump", 0.18, []synth.Voice{{Wave: synth.Square, Notes: "D4", Volume: 0.12, Decay: 0.09, Slide: 85}}},
	{"land", 0.1, []synth.Voice{
		{Wave: synth.Triangle, Notes: "G3", Volume: 0.26, Decay: 0.025, Slide: -110},
		{Wave: synth.Noise, Notes: "C3", Volume: 0.08, Decay: 0.015}}},
	{"coin", 0.045, []synth.Voice{{Wave: synth.Triangle, Notes: "G5 E6 G6 - - - -", Volume: 0.24, Decay: 0.07}}},
	{"powerup", 0.05, []synth.Voice{{Wave: synth.Pulse, Notes: "C5 G5 D5 A5 E5 B5 G5 D6 E6 - - -", Volume: 0.16, Decay: 0.08}}},
	{"hurt", 0.09, []synth.Voice{
		{Wave: synth.Square, Notes: "B4 F4 - -", Volume: 0.15, Decay: 0.08, Slide: -45},
		{Wave: synth.Noise, Notes: "A4 - . .", Volume: 0.1, Decay: 0.04}}},
	{"clear", 0.055, []synth.Voice{
		{Wave: synth.Sine, Notes: "E5 G5 A5 C6 D6 G6 - - - -", Volume: 0.2, Decay: 0.09},
		{Wave: synth.Triangle, Notes: ". . E5 G5 A5 C6 - - - -", Volume: 0.1, Decay: 0.09}}},
	{"win", 0.1, []synth.Voice{
		{Wave: synth.Pulse, Notes: "E5 G5 C6 - A5 C6 D6 - B5 D6 E6 - - - - -", Volume: 0.15, Decay: 0.2},
		{Wave: synth.Triangle, Notes: "C3 - - - F3 - - - G3 - C4 - - - - -", Volume: 0.22, Decay: 0.22}}},
	{"lose", 0.16, []synth.Voice{
		{Wave: synth.Pulse, Notes: "E5 C5 D5 B4 - A4 - - -", Volume: 0.14, Decay: 0.18},
		{Wave: synth.Triangle, Notes: "A3 - F3 E3 - A2 - - -", Volume: 0.22, Decay: 0.22}}},
}

// A track loops cleanly because the length of each voice divides that of the first.
var tracks = []soundDef{
	{"calm", 0.24, []synth.Voice{
		{Wave: synth.Sine, Volume: 0.12, Decay: 0.45, Notes: `
			E5 - - G5 D5 - C5 - | E5 - A5 - - - G5 - | A5 - - C6 G5 - F5 - | D5 - - - - - C5 D5 |
			E5 - - G5 B5 - G5 - | C6 - A5 - - - E5 - | F5 - A5 - E5 - C5 - | D5 - - - B4 - D5 -`},
		{Wave: synth.Triangle, Volume: 0.05, Decay: 0.2, Notes: `
			. G3 E4 G3 C4 G3 E4 G3 | . A3 E4 A3 C4 A3 E4 A3 | . A3 F4 A3 C4 A3 F4 A3 | . B3 G4 B3 D4 B3 G4 B3`},
		{Wave: synth.Triangle, Volume: 0.11, Decay: 0.7, Notes: `
			C3 - - - - - - - | A2 - - - - - - - | F2 - - - - - - - | G2 - - - - - B2 -`}}},
	{"chase", 0.1, []synth.Voice{
		{Wave: synth.Pulse, Volume: 0.07, Decay: 0.22, Notes: `
			A4 . C5 E5 . A4 D5 - | C5 . B4 C5 E5 - . . | F4 . A4 C5 . F5 E5 - | C5 . A4 C5 F5 - . . |
			G4 . B4 D5 . G5 F5 - | D5 . B4 D5 G5 - F5 - | E5 - - B4 - - G#4 - | B4 . D5 . E5 - . . |
			A5 - - E5 - - C6 - | B5 A5 E5 . A5 - . . | A5 - - F5 - - C6 - | D6 C6 A5 . F5 - . . |
			B5 - - G5 - - D6 - | C6 B5 G5 . D5 - G5 - | G#5 . E5 . B5 . G#5 . | E5 D5 C5 B4 G#4 - B4 .`},
		{Wave: synth.Triangle, Volume: 0.15, Decay: 0.12, Notes: `
			A2 . A2 A3 . A2 E3 A2 | A2 . A2 A3 . A2 G3 E3 | F2 . F2 F3 . F2 C3 F2 | F2 . F2 F3 . F2 A2 C3 |
			G2 . G2 G3 . G2 D3 G2 | G2 . G2 G3 . G2 B2 D3 | E2 . E2 E3 . E2 B2 E2 | E2 . E2 E3 . E2 G#2 B2`},
		{Wave: synth.Sine, Volume: 0.12, Decay: 0.035, Slide: -100, Notes: "B2 . . . . . B2 ."},
		{Wave: synth.Noise, Volume: 0.035, Decay: 0.02, Notes: ". . D7 . D5 . D7 D7"}}},
}

func soundNames(defs []soundDef) []string {
	names := make([]string, len(defs))
	for i, t := range defs {
		names[i] = t.name
	}
	return names
}

func synthesize(defs []soundDef) []scene.Asset {
	assets := make([]scene.Asset, len(defs))
	for i, t := range defs {
		assets[i] = synth.Sound(t.name, t.step, t.voices...)
	}
	return assets
}
