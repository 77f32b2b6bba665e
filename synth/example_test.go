package synth_test

import (
	"fmt"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/synth"
)

// Sounds and music go on the stage. A game plays a sound by returning its ID from
// AppendSounds, and music by setting a frame's Music to its ID.
func Example() {
	coin := synth.Sound("coin", 0.06, synth.Voice{Wave: synth.Square, Notes: "A5 D6 - -", Volume: 0.3, Decay: 0.1})
	theme := synth.Sound("theme", 0.2,
		synth.Voice{Wave: synth.Pulse, Notes: "C5 E5 G5 E5 | F5 - D5 .", Volume: 0.2},
		synth.Voice{Wave: synth.Triangle, Notes: "C3 G3", Volume: 0.4}) // a shorter voice repeats

	stage := scene.Stage{Width: 320, Height: 240, Sounds: []scene.Asset{coin}, Music: []scene.Asset{theme}}
	for _, asset := range []scene.Asset{stage.Sounds[0], stage.Music[0]} {
		fmt.Printf("%s is a %s file\n", asset.ID, asset.Data[8:12])
	}
	// Output:
	// coin is a WAVE file
	// theme is a WAVE file
}
