package rings

import (
	"sync"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/synth"
)

// sound is an index into soundIDs, and sounds is a set of them.
type (
	sound  uint8
	sounds uint16
)

const (
	soundJump sound = iota
	soundRoll
	soundSkid
	soundCharge
	soundDash
	soundRing
	soundLife
	soundSpring
	soundPop
	soundScatter
	soundCheckpoint
	soundDie
	soundGoal
	soundOver
)

var soundIDs = [...]string{"jump", "roll", "skid", "charge", "dash", "ring", "life", "spring", "pop", "scatter", "checkpoint", "die", "goal", "over"}

func (s sound) bit() sounds { return 1 << s }

func (g *game) AppendSounds(ids []string) []string {
	for s, id := range soundIDs {
		if g.fx.sounds&sound(s).bit() != 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

type voice = synth.Voice

var soundAssets = sync.OnceValue(func() []scene.Asset {
	effect := func(s sound, step float64, voices ...voice) scene.Asset {
		return synth.Sound(soundIDs[s], step, voices...)
	}
	return []scene.Asset{
		effect(soundJump, 0.16, voice{Wave: synth.Pulse, Notes: "E4", Volume: 0.2, Decay: 0.08, Slide: 95}),
		effect(soundRoll, 0.22, voice{Wave: synth.Triangle, Notes: "B4", Volume: 0.25, Decay: 0.1, Slide: 50}),
		effect(soundSkid, 0.05, voice{Wave: synth.Noise, Notes: "G6 E6 G6 D6", Volume: 0.13, Decay: 0.04}),
		effect(soundCharge, 0.24, voice{Wave: synth.Square, Notes: "G3", Volume: 0.13, Decay: 0.12, Slide: 110}),
		effect(soundDash, 0.3, voice{Wave: synth.Noise, Notes: "C7", Volume: 0.25, Decay: 0.09, Slide: -110}),
		effect(soundRing, 0.045, voice{Wave: synth.Sine, Notes: "D6 A6 - - - -", Volume: 0.24, Decay: 0.07}),
		effect(soundLife, 0.08, voice{Wave: synth.Pulse, Notes: "D5 F#5 A5 D6 A5 D6 F#6 - - -", Volume: 0.22, Decay: 0.14}),
		effect(soundSpring, 0.07, voice{Wave: synth.Triangle, Notes: "C3 G3 C4 G4", Volume: 0.42, Decay: 0.1, Slide: 120}),
		effect(soundPop, 0.18,
			voice{Wave: synth.Noise, Notes: "C5", Volume: 0.25, Decay: 0.04},
			voice{Wave: synth.Square, Notes: "A4", Volume: 0.13, Decay: 0.05, Slide: -150}),
		effect(soundScatter, 0.04, voice{Wave: synth.Sine, Notes: "A6 D6 G6 C6 F6 B5 E6 A5 D6 G5 - -", Volume: 0.26, Decay: 0.04}),
		effect(soundCheckpoint, 0.1, voice{Wave: synth.Triangle, Notes: "A5 F#5 D6 - - -", Volume: 0.35, Decay: 0.14}),
		effect(soundDie, 0.11, voice{Wave: synth.Pulse, Notes: "B4 G#4 F4 D4 B3 - - -", Volume: 0.25, Decay: 0.16, Slide: -12}),
		effect(soundGoal, 0.11,
			voice{Wave: synth.Pulse, Notes: "D5 D5 F#5 A5 - G5 B5 D6 - C#6 E6 D6 - - - - -", Volume: 0.24, Decay: 0.25},
			voice{Wave: synth.Triangle, Notes: "D3 - - - - G3 - - - A3 - D3 - - - - -", Volume: 0.3, Decay: 0.35}),
		effect(soundOver, 0.2,
			voice{Wave: synth.Pulse, Notes: "F5 D5 Bb4 A4 - G4 D4 - - -", Volume: 0.22, Decay: 0.25},
			voice{Wave: synth.Triangle, Notes: "Bb2 - - A2 - - D2 - - -", Volume: 0.3, Decay: 0.35}),
	}
})

// tunes has sixteen bars for each theme, eight steps to the bar.
var tunes = [len(themes)]struct {
	step       float64
	lead, bass string
}{
	{0.185, `
		F#5 - A5 F#5 D5 - E5 F#5 | G5 - - B5 A5 - G5 . | E5 - G5 E5 C#5 - D5 E5 | F#5 - - A5 - - . . |
		F#5 - A5 F#5 D5 - F#5 A5 | B5 - - D6 B5 - G5 . | A5 - G5 - E5 - C#5 E5  | D5 - - - . A4 B4 C#5 |
		D5 - B4 - F#5 - - D5     | G5 - F#5 - E5 - D5 . | E5 - A4 - E5 F#5 G5 - | F#5 - - - . . D5 E5 |
		F#5 - B5 - A5 - F#5 D5   | G5 - B5 - D6 - B5 G5 | A5 - C#6 - E6 - C#6 A5 | D6 - - - . . . .`, `
		D3 . A2 D3 . D3 A2 . | G2 . D3 G2 . G2 D3 . | A2 . E3 A2 . A2 E3 . | D3 . A2 D3 . D3 A2 . |
		D3 . A2 D3 . D3 A2 . | G2 . D3 G2 . G2 D3 . | A2 . E3 A2 . A2 E3 . | D3 . A2 D3 . A2 B2 C#3 |
		B2 . F#2 B2 . B2 F#2 . | G2 . D3 G2 . G2 D3 . | A2 . E3 A2 . A2 E3 . | D3 . A2 D3 . D3 A2 . |
		B2 . F#2 B2 . B2 F#2 . | G2 . D3 G2 . G2 D3 . | A2 . E3 A2 . A2 E3 . | D3 . A2 . D3 . . .`},
	{0.175, `
		E5 - . E5 G5 - A5 B5 | A5 - G5 - E5 - D5 . | C5 - . C5 E5 - G5 A5 | F#5 - D5 - A4 - . . |
		E5 - . E5 G5 - B5 D6 | B5 - A5 - G5 - A5 B5 | C6 - B5 - A5 - G5 E5 | F#5 - - D#5 - - B4 . |
		B5 - - G5 - - E5 G5  | A5 - - F#5 - - D5 F#5 | G5 - E5 - C5 - E5 G5 | A5 - F#5 - D5 - . . |
		B5 - - G5 - - E6 -   | D6 - B5 - A5 - G5 A5 | G5 - E5 G5 C6 - A5 - | B5 - - - F#5 - D#5 .`, `
		E2 E3 . E2 B2 . E2 D3 | E2 E3 . E2 B2 . E2 D3 | C3 C3 . G2 C3 . G2 C3 | D3 D3 . A2 D3 . A2 D3 |
		E2 E3 . E2 B2 . E2 D3 | E2 E3 . E2 B2 . E2 D3 | C3 C3 . G2 C3 . G2 C3 | B2 B2 . F#2 B2 . F#2 B2`},
	{0.19, `
		C6 - G5 - Eb5 - G5 C6 | Eb6 - - C6 Ab5 - . . | Bb5 - G5 - Eb5 - G5 Bb5 | D6 - - Bb5 F5 - . . |
		C6 - G5 - Eb5 - G5 C6 | Eb6 - F6 Eb6 C6 - Ab5 . | G5 - Bb5 - Eb6 - D6 C6 | B5 - - - G5 - . . |
		Eb5 F5 G5 - - C5 - -  | Eb5 F5 Ab5 - - C5 - - | G5 Ab5 Bb5 - Eb6 - Bb5 - | F5 - Bb5 - D6 - . . |
		Eb6 - D6 - C6 - G5 -  | Ab5 - C6 - Eb6 - C6 - | Bb5 - G5 - Bb5 - Eb6 - | D6 - B5 - G5 - . .`, `
		C3 G3 C3 G3 C3 G3 C3 G3 | Ab2 Eb3 Ab2 Eb3 Ab2 Eb3 Ab2 Eb3 | Eb2 Bb2 Eb2 Bb2 Eb2 Bb2 Eb2 Bb2 | Bb2 F3 Bb2 F3 Bb2 F3 Bb2 F3 |
		C3 G3 C3 G3 C3 G3 C3 G3 | Ab2 Eb3 Ab2 Eb3 Ab2 Eb3 Ab2 Eb3 | Eb2 Bb2 Eb2 Bb2 Eb2 Bb2 Eb2 Bb2 | G2 D3 G2 D3 G2 D3 G2 D3`},
}

var musicOf = perTheme(func(theme int) scene.Asset {
	tune := tunes[theme]
	return synth.Sound(themes[theme].id, tune.step,
		voice{Wave: synth.Pulse, Volume: 0.07, Decay: 0.3, Notes: tune.lead},
		voice{Wave: synth.Triangle, Volume: 0.17, Decay: 0.18, Notes: tune.bass},
		voice{Wave: synth.Noise, Volume: 0.045, Decay: 0.02, Notes: "C7 C7 C5 C7 C7 C7 C5 C7"},
		voice{Wave: synth.Sine, Volume: 0.14, Decay: 0.04, Slide: -90, Notes: "A2 . . . A2 A2 . ."})
})
