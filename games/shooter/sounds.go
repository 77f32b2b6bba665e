package shooter

import (
	"sync"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/synth"
)

// sound is an index into soundEffects.
type sound uint8

const (
	soundFire sound = iota
	soundShot
	soundHit
	soundPop
	soundBlast
	soundHurt
	soundGem
	soundItem
	soundWarning
	soundCharge
	soundStrike
	soundClear
	soundWin
	soundOver
)

// tune is the arguments of synth.Sound.
type tune struct {
	id     string
	step   float64
	voices []synth.Voice
}

var soundEffects = [...]tune{
	soundFire: {"fire", 0.08, []synth.Voice{{Wave: synth.Pulse, Notes: "E6", Volume: 0.09, Decay: 0.03, Slide: -220}}},
	soundShot: {"shot", 0.07, []synth.Voice{{Wave: synth.Triangle, Notes: "G4", Volume: 0.13, Decay: 0.03, Slide: -90}}},
	soundHit:  {"hit", 0.04, []synth.Voice{{Wave: synth.Square, Notes: "B3", Volume: 0.1, Decay: 0.012}}},
	soundPop: {"pop", 0.24, []synth.Voice{
		{Wave: synth.Noise, Notes: "A4", Volume: 0.26, Decay: 0.05, Slide: -70},
		{Wave: synth.Sine, Notes: "D3", Volume: 0.24, Decay: 0.04, Slide: -80}}},
	soundBlast: {"blast", 0.9, []synth.Voice{
		{Wave: synth.Noise, Notes: "E4", Volume: 0.38, Decay: 0.17, Slide: -36},
		{Wave: synth.Sine, Notes: "A2", Volume: 0.35, Decay: 0.16, Slide: -20}}},
	soundHurt: {"hurt", 0.1, []synth.Voice{
		{Wave: synth.Square, Notes: "A4 E4 A3 -", Volume: 0.2, Decay: 0.08, Slide: -60},
		{Wave: synth.Noise, Notes: "C5 - - -", Volume: 0.26, Decay: 0.08, Slide: -40}}},
	soundGem:  {"gem", 0.05, []synth.Voice{{Wave: synth.Sine, Notes: "D6 A6 D7 - -", Volume: 0.22, Decay: 0.06}}},
	soundItem: {"item", 0.05, []synth.Voice{{Wave: synth.Pulse, Notes: "D5 F#5 A5 D6 A5 D6 F#6 - -", Volume: 0.2, Decay: 0.08}}},
	soundWarning: {"warning", 0.2, []synth.Voice{
		{Wave: synth.Square, Notes: "E4 - - . E4 - - . E4 - -", Volume: 0.13, Slide: 11}}},
	soundCharge: {"charge", 1.1, []synth.Voice{{Wave: synth.Pulse, Notes: "A2", Volume: 0.13, Slide: 32}}},
	soundStrike: {"blow", 0.9, []synth.Voice{
		{Wave: synth.Noise, Notes: "A5", Volume: 0.22, Decay: 0.4, Slide: -20},
		{Wave: synth.Square, Notes: "D2", Volume: 0.15, Decay: 0.4}}},
	soundClear: {"clear", 0.09, []synth.Voice{
		{Wave: synth.Pulse, Notes: "D5 A4 D5 F#5 - E5 F#5 A5 - D6 - - - -", Volume: 0.24, Decay: 0.2},
		{Wave: synth.Triangle, Notes: "D3 - - - A2 - - - - D3 - - - -", Volume: 0.3, Decay: 0.3}}},
	soundWin: {"win", 0.07, []synth.Voice{{Wave: synth.Sine, Notes: "D5 F#5 A5 D6 E6 F#6 A6 D7 - - - -", Volume: 0.22, Decay: 0.15}}},
	soundOver: {"over", 0.15, []synth.Voice{
		{Wave: synth.Pulse, Notes: ". . . A4 F4 D4 C#4 D4 - - -", Volume: 0.2, Decay: 0.25},
		{Wave: synth.Triangle, Notes: ". . . D3 - Bb2 A2 D2 - - -", Volume: 0.3, Decay: 0.3}}},
}

// The indexes of the tracks that follow the stages' tracks.
const (
	trackBoss = len(stages) + iota
	trackEnding
)

// arrangement returns the voices of a track: lead, bass, kick drum and hi-hats. The length of
// each must divide the length of the lead.
func arrangement(wave synth.Wave, lead, bass, kick, hats string) []synth.Voice {
	return []synth.Voice{
		{Wave: wave, Volume: 0.07, Decay: 0.3, Notes: lead},
		{Wave: synth.Triangle, Volume: 0.16, Decay: 0.18, Notes: bass},
		{Wave: synth.Sine, Volume: 0.14, Decay: 0.04, Slide: -90, Notes: kick},
		{Wave: synth.Noise, Volume: 0.04, Decay: 0.02, Notes: hats},
	}
}

var tracks = [...]tune{
	{"ember coast", 0.15, arrangement(synth.Pulse, `
		D5 - A4 D5 - E5 F5 - | A5 - - G5 F5 - E5 - | D5 - Bb4 D5 - F5 Bb5 - | A5 - - - F5 - . . |
		C5 - G4 C5 - E5 G5 - | C6 - - Bb5 A5 - G5 - | E5 - C#5 E5 - G5 F5 E5 | A5 - - - - - . . |
		Bb5 - - A5 G5 - D5 - | G5 A5 Bb5 - D6 - Bb5 - | A5 - - G5 F5 - D5 - | F5 G5 A5 - D6 - A5 - |
		Bb5 - A5 - G5 - F5 - | G5 - F5 - E5 - D5 - | E5 - - A4 C#5 - E5 - | G5 - F5 - E5 - C#5 .`, `
		D2 D3 D2 D3 D2 D3 A2 D3 | D2 D3 D2 D3 D2 D3 C3 A2 | Bb2 F3 Bb2 F3 Bb2 F3 Bb2 F3 | Bb2 F3 Bb2 F3 Bb2 F3 D3 Bb2 |
		C3 G3 C3 G3 C3 G3 C3 G3 | C3 G3 C3 G3 C3 G3 E3 C3 | A2 E3 A2 E3 A2 E3 A2 E3 | A2 E3 A2 E3 A2 G2 F2 E2 |
		G2 D3 G2 D3 G2 D3 G2 D3 | G2 D3 G2 D3 G2 D3 Bb2 G2 | D2 D3 D2 D3 D2 D3 A2 D3 | D2 D3 D2 D3 D2 D3 C3 A2 |
		Bb2 F3 Bb2 F3 Bb2 F3 Bb2 F3 | G2 D3 G2 D3 G2 D3 G2 D3 | A2 E3 A2 E3 A2 E3 A2 E3 | A2 E3 A2 E3 A2 G2 F2 E2`,
		"A2 . . . A2 . . A2", ". C7 C5 C7 . C7 C5 C7")},
	{"shatter belt", 0.17, arrangement(synth.Square, `
		B4 - - F#5 - - E5 - | D5 - C#5 - D5 - F#4 - | G4 - - D5 - - F#5 - | E5 - - - D5 - . . |
		E5 - - B5 - - A5 - | G5 - F#5 - E5 - B4 - | C#5 - - F#5 - - A#5 - | C#6 - - - - - . . |
		D6 - B5 - G5 - D5 - | C#6 - A5 - E5 - C#5 - | B5 - G5 - E5 - G5 - | F#5 - E5 - C#5 - A#4 .`, `
		B2 . F#3 B2 . F#3 B3 F#3 | B2 . F#3 B2 . F#3 B3 F#3 | G2 . D3 G2 . D3 G3 D3 | G2 . D3 G2 . D3 G3 D3 |
		E2 . B2 E2 . B2 E3 B2 | E2 . B2 E2 . B2 E3 B2 | F#2 . C#3 F#2 . C#3 F#3 C#3 | F#2 . C#3 F#2 . C#3 F#3 C#3 |
		G2 . D3 G2 . D3 G3 D3 | A2 . E3 A2 . E3 A3 E3 | E2 . B2 E2 . B2 E3 B2 | F#2 . C#3 F#2 . C#3 F#3 C#3`,
		"A2 . . A2 . . . .", "C7 . C7 . C5 . C7 C7")},
	{"the foundry", 0.125, arrangement(synth.Pulse, `
		E5 . E5 . G5 - F5 E5 | . B4 . E5 F5 - E5 . | E5 . E5 . B5 - A5 G5 | . F5 . G5 E5 - - . |
		C5 . C5 . G5 - E5 C5 | . E5 . G5 C6 - B5 . | D5 . F5 . A5 - F5 D5 | B4 - D#5 - F#5 - B5 . |
		E6 - - B5 - - G5 - | A5 B5 A5 G5 F5 - E5 - | F5 - - A5 - - C6 - | B5 C6 B5 A5 G5 - F5 - |
		E5 - G5 - C6 - E6 - | D6 - C6 - A5 - F5 - | F#5 - - B5 - - D#6 - | B5 A5 G5 F#5 D#5 - B4 .`, `
		E2 E2 E3 E2 E2 E3 F2 F3 | E2 E2 E3 E2 E2 E3 D3 E3 | E2 E2 E3 E2 E2 E3 F2 F3 | E2 E2 E3 E2 E2 E3 D3 E3 |
		C3 C3 G3 C3 C3 G3 C3 G3 | C3 C3 G3 C3 C3 G3 C3 G3 | D3 D3 A3 D3 D3 A3 D3 A3 | B2 B2 F#3 B2 B2 F#3 B2 F#3`,
		"A2 . A2 . A2 . A2 .", "C7 C7 C4 C7 C7 C7 C4 C6")},
	trackBoss: {"boss", 0.11, arrangement(synth.Square, `
		C5 . C5 Eb5 . C5 F#5 - | G5 - F#5 - Eb5 - C5 . | Db5 . Db5 F5 . Db5 G5 - | Ab5 - G5 - F5 - Db5 . |
		C5 . C5 Eb5 . C5 F#5 - | G5 - Bb5 - C6 - G5 . | Ab5 G5 F5 G5 F5 Eb5 F5 Eb5 | D5 - G5 - B4 - D5 . |
		C6 - - - B5 - G5 - | Eb6 - - - D6 - C6 - | Db6 - - - C6 - Ab5 - | F5 - Ab5 - Db6 - - . |
		C6 G5 Eb5 C6 G5 Eb5 C6 G5 | Eb6 C6 G5 Eb6 C6 G5 Eb6 C6 | F6 - Eb6 - C6 - Ab5 - | G5 Ab5 G5 F5 D5 - B4 .`, `
		C2 C3 C2 C3 C2 C3 Eb2 Eb3 | C2 C3 C2 C3 C2 C3 G2 G3 | Db2 Db3 Db2 Db3 Db2 Db3 F2 F3 | Db2 Db3 Db2 Db3 Db2 Db3 Ab2 Ab3 |
		C2 C3 C2 C3 C2 C3 Eb2 Eb3 | C2 C3 C2 C3 C2 C3 G2 G3 | F2 F3 F2 F3 Ab2 Ab3 Ab2 Ab3 | G2 G3 G2 G3 G2 G3 B2 D3`,
		"A2 . . A2 A2 . . .", "C7 C7 C5 C7")},
	trackEnding: {"homeward", 0.23, arrangement(synth.Pulse,
		". . . . D5 - F#5 A5 | B5 - - A5 G5 - D5 - | E5 - G5 - F#5 - E5 - | F#5 - A5 - C#6 - E6 - | D6 - - - - - - -",
		"D3 - A3 - D3 - A3 - | G2 - D3 - G2 - D3 - | E3 - B2 - E3 - B2 - | A2 - E3 - A2 - E3 - | D3 - A2 - D2 - - -",
		"A2 . . .", ". . C7 .")},
}

func synthesize(tunes []tune) []scene.Asset {
	assets := make([]scene.Asset, len(tunes))
	for i, t := range tunes {
		assets[i] = synth.Sound(t.id, t.step, t.voices...)
	}
	return assets
}

var (
	soundAssets = sync.OnceValue(func() []scene.Asset { return synthesize(soundEffects[:]) })
	musicAssets = sync.OnceValue(func() []scene.Asset { return synthesize(tracks[:]) })
)

func (g *game) AppendSounds(ids []string) []string {
	return g.AppendViewSounds(ids, playfield.View{Shared: true})
}

// AppendViewSounds leaves out the rival's gun, pick-ups and damage, which would pass for one's own.
func (g *game) AppendViewSounds(ids []string, view playfield.View) []string {
	heard := g.fx.sounds
	for player, own := range g.fx.ownSounds {
		if g.concerns(view, player) {
			heard |= own
		}
	}
	for s := range soundEffects {
		if heard&(1<<s) != 0 {
			ids = append(ids, soundEffects[s].id)
		}
	}
	return ids
}

func (g *game) music() string {
	switch g.part {
	case partWaves:
		return tracks[g.stage()].id
	case partEnding:
		return tracks[trackEnding].id
	}
	return tracks[trackBoss].id
}
