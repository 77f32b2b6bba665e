package blocks

import (
	"sync"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/synth"
)

// sound is an index into soundIDs.
type sound uint8

const (
	soundMove sound = iota
	soundTurn
	soundHold
	soundLock
	soundDrop
	soundClear
	soundQuad
	soundSpin
	soundPerfect
	soundCombo
	soundLevel
	soundWin
	soundOver
	soundSend
	soundAlarm
	soundRise
	soundKnockout
	soundRoundWon
	soundRoundLost
	soundCount
	soundMatchPoint
	soundGo
)

var soundIDs = [...]string{
	"move", "turn", "hold", "lock", "drop", "clear", "quad", "spin", "perfect", "combo", "level", "win", "over", "send", "alarm", "rise",
	"knockout", "round won", "round lost", "count", "match point", "go",
}

func (g *game) AppendSounds(ids []string) []string { return g.fx.appendSounds(ids) }

// AppendSounds gives what the first player hears.
func (v *versus) AppendSounds(ids []string) []string {
	return v.AppendViewSounds(ids, playfield.View{})
}

// AppendViewSounds gives the viewer's own board, or both at a shared screen.
func (v *versus) AppendViewSounds(ids []string, view playfield.View) []string {
	var heard effects
	if v.intermission == 0 || v.intermission == intermissionTicks { // the boards have just stepped
		for player := range v.boards {
			if view.Shared || player == view.Player {
				v.boardSounds(&heard, player, view)
			}
		}
	}
	v.ceremonySounds(&heard, view)
	return heard.appendSounds(ids)
}

func (v *versus) boardSounds(heard *effects, player int, view playfield.View) {
	g := &v.boards[player]
	heard.sounds |= g.fx.sounds &^ (1 << soundOver) // topping out need not end the match
	now := func(tick int) bool { return tick == g.tick && tick > 0 }
	if now(v.fx[player].sentTick) {
		heard.play(soundSend)
	}
	if now(v.fx[1-player].sentTick) && !view.Shared || suddenDeathLines(g.tick) > 0 {
		heard.play(soundAlarm)
	}
	if now(v.fx[player].insertedTick) {
		heard.play(soundRise)
	}
}

func (v *versus) ceremonySounds(heard *effects, view playfield.View) {
	verdict := func(winner int, won, lost sound) {
		if winner == view.Player || view.Shared && winner != nobody {
			heard.play(won)
		} else {
			heard.play(lost)
		}
	}
	switch {
	case v.decided():
		heard.play(soundKnockout)
		verdict(v.leader(), soundWin, soundOver)
	case v.intermission == intermissionTicks:
		heard.play(soundKnockout)
	case v.intermission == intermissionTicks-knockoutTicks-pointDelay:
		verdict(v.survivor(), soundRoundWon, soundRoundLost)
	case v.intermission == countInTicks && (v.atMatchPoint(0) || v.atMatchPoint(1)):
		heard.play(soundMatchPoint)
	case v.countingIn() && v.intermission%countInBeat == 0:
		heard.play(soundCount)
	case v.intermission == 0 && v.round > 1 && v.boards[0].tick == 0:
		heard.play(soundGo)
	}
}

func (e *effects) appendSounds(ids []string) []string {
	for s, id := range soundIDs {
		if e.sounds>>s&1 != 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

var soundAssets = sync.OnceValue(func() []scene.Asset {
	type voice = synth.Voice
	effect := func(s sound, step float64, voices ...voice) scene.Asset {
		return synth.Sound(soundIDs[s], step, voices...)
	}
	return []scene.Asset{
		effect(soundMove, 0.03, voice{Wave: synth.Triangle, Notes: "A4", Volume: 0.22, Decay: 0.012}),
		effect(soundTurn, 0.05, voice{Wave: synth.Pulse, Notes: "E5", Volume: 0.13, Decay: 0.018, Slide: 90}),
		effect(soundHold, 0.045, voice{Wave: synth.Triangle, Notes: "E5 A4", Volume: 0.3, Decay: 0.04}),
		effect(soundLock, 0.07, voice{Wave: synth.Triangle, Notes: "A3", Volume: 0.35, Decay: 0.02, Slide: -120}),
		effect(soundDrop, 0.14,
			voice{Wave: synth.Sine, Notes: "E3", Volume: 0.4, Decay: 0.035, Slide: -130},
			voice{Wave: synth.Noise, Notes: "C5", Volume: 0.16, Decay: 0.02}),
		effect(soundClear, 0.055, voice{Wave: synth.Pulse, Notes: "A4 C5 E5 A5 - -", Volume: 0.25, Decay: 0.06}),
		effect(soundQuad, 0.055,
			voice{Wave: synth.Pulse, Notes: "A4 C5 E5 A5 C6 E6 A6 - - - -", Volume: 0.24, Decay: 0.09},
			voice{Wave: synth.Triangle, Notes: "A2 - - E3 - - A3 - - - -", Volume: 0.3, Decay: 0.12}),
		effect(soundSpin, 0.06, voice{Wave: synth.Square, Notes: "D5 G5 D6 G6 - -", Volume: 0.16, Decay: 0.08, Slide: 14}),
		effect(soundPerfect, 0.07,
			voice{Wave: synth.Pulse, Notes: "C5 E5 G5 C6 D5 F#5 A5 D6 E6 - - - - -", Volume: 0.24, Decay: 0.14},
			voice{Wave: synth.Triangle, Notes: "C3 - - - D3 - - - E3 - - - - -", Volume: 0.3, Decay: 0.2}),
		effect(soundCombo, 0.06, voice{Wave: synth.Sine, Notes: ". . E6 B6 - -", Volume: 0.2, Decay: 0.06}),
		effect(soundLevel, 0.08, voice{Wave: synth.Square, Notes: ". . . G5 C6 E6 G6 - -", Volume: 0.13, Decay: 0.1}),
		effect(soundWin, 0.12,
			voice{Wave: synth.Pulse, Notes: ". . G4 C5 E5 G5 - E5 G5 C6 - - - -", Volume: 0.25, Decay: 0.25},
			voice{Wave: synth.Triangle, Notes: ". . C3 - - E3 - G3 - C3 - - - -", Volume: 0.3, Decay: 0.3}),
		effect(soundOver, 0.16,
			voice{Wave: synth.Pulse, Notes: "E5 C5 A4 F4 E4 - A3 - - -", Volume: 0.22, Decay: 0.2},
			voice{Wave: synth.Triangle, Notes: "A2 - F2 - E2 - A1 - - -", Volume: 0.32, Decay: 0.3}),
		effect(soundSend, 0.25, voice{Wave: synth.Square, Notes: "A4", Volume: 0.1, Decay: 0.1, Slide: 90}),
		effect(soundAlarm, 0.08, voice{Wave: synth.Square, Notes: "F5 B4 F5 B4", Volume: 0.12, Decay: 0.07}),
		effect(soundRise, 0.25,
			voice{Wave: synth.Triangle, Notes: "A1", Volume: 0.45, Decay: 0.1, Slide: 40},
			voice{Wave: synth.Noise, Notes: "C3", Volume: 0.2, Decay: 0.07}),
		effect(soundKnockout, 0.4,
			voice{Wave: synth.Sine, Notes: "A2", Volume: 0.35, Decay: 0.12, Slide: -60},
			voice{Wave: synth.Noise, Notes: "A3", Volume: 0.2, Decay: 0.1}),
		effect(soundRoundWon, 0.09, voice{Wave: synth.Pulse, Notes: "E5 G5 C6 - - -", Volume: 0.24, Decay: 0.16}),
		effect(soundRoundLost, 0.12, voice{Wave: synth.Triangle, Notes: "E4 C4 A3 - -", Volume: 0.34, Decay: 0.18}),
		effect(soundCount, 0.12, voice{Wave: synth.Square, Notes: "A4", Volume: 0.14, Decay: 0.06}),
		effect(soundMatchPoint, 0.08,
			voice{Wave: synth.Square, Notes: "A4 D#5 A4 D#5 - -", Volume: 0.14, Decay: 0.1},
			voice{Wave: synth.Triangle, Notes: "A2 - A2 - - -", Volume: 0.3, Decay: 0.15}),
		effect(soundGo, 0.3, voice{Wave: synth.Square, Notes: "A5", Volume: 0.14, Decay: 0.14}),
	}
})

const musicID = "night shift"

// musicAssets is sixteen bars in A minor, eight steps to the bar.
var musicAssets = sync.OnceValue(func() []scene.Asset {
	return []scene.Asset{synth.Sound(musicID, 0.24,
		synth.Voice{Wave: synth.Pulse, Volume: 0.075, Decay: 0.35, Notes: `
			A4 - . C5 E5 - D5 C5 | A4 - - . F4 A4 C5 - | G4 - . C5 E5 - G5 E5 | D5 - - - B4 - . . |
			A4 - . C5 E5 - A5 G5 | F5 - E5 - C5 - A4 C5 | E5 - G5 - E5 D5 C5 - | B4 - D5 - - - . . |
			F5 - - E5 D5 - A4 -  | E5 - - D5 C5 - A4 -  | C5 - F5 - A5 - G5 F5 | G5 - - - D5 - . . |
			F5 - - E5 D5 - F5 -  | E5 - A5 - E5 - C5 -  | A4 C5 F5 - E5 - C5 - | B4 - G#4 - E4 - . .`},
		synth.Voice{Wave: synth.Triangle, Volume: 0.16, Decay: 0.3, Notes: `
			A2 - . A2 E3 - A2 . | F2 - . F2 C3 - F2 . | C3 - . C3 G2 - C3 . | G2 - . G2 D3 - G2 . |
			A2 - . A2 E3 - A2 . | F2 - . F2 C3 - F2 . | C3 - . C3 G2 - C3 . | G2 - . G2 B2 - D3 . |
			D3 - . D3 A2 - D3 . | A2 - . A2 E3 - A2 . | F2 - . F2 C3 - F2 . | G2 - . G2 D3 - G2 . |
			D3 - . D3 A2 - D3 . | A2 - . A2 E3 - A2 . | F2 - . F2 C3 - F2 . | E2 - . E2 B2 - G#2 .`},
		synth.Voice{Wave: synth.Noise, Volume: 0.04, Decay: 0.015, Notes: ". C7 C5 C7 . C7 C5 C7"},
		synth.Voice{Wave: synth.Sine, Volume: 0.13, Decay: 0.04, Slide: -90, Notes: "A2 . . . A2 . . ."},
	)}
})
