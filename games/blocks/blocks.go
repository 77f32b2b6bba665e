// Package blocks is the falling-block game. docs/blocks.md gives its rules.
package blocks

import (
	"slices"

	"github.com/playfield/playfield"
)

// The actions, in the order of the Spec.
const (
	left playfield.Action = iota
	right
	softDrop
	hardDrop
	rotateCW
	rotateCCW
	rotate180
	hold
)

const tickRate = 60

// Spec describes Blocks.
func Spec() *playfield.Spec {
	return &playfield.Spec{
		Name:     "blocks",
		Title:    "Blocks",
		Summary:  "Turn and drop the falling pieces, and fill whole rows to clear them.",
		Rules:    1,
		Players:  1,
		TickRate: tickRate,
		Actions: []playfield.ActionSpec{
			left:      {Name: "left", Label: "Move left", Tap: true, Keys: []string{"ArrowLeft"}, Button: playfield.PadLeft, Icon: "left"},
			right:     {Name: "right", Label: "Move right", Tap: true, Keys: []string{"ArrowRight"}, Button: playfield.PadRight, Icon: "right"},
			softDrop:  {Name: "soft_drop", Label: "Soft drop", Keys: []string{"ArrowDown"}, Button: playfield.PadDown, Icon: "down", Modes: gravityModes},
			hardDrop:  {Name: "hard_drop", Label: "Hard drop", Tap: true, Keys: []string{"Space"}, Button: playfield.PadUp, Icon: "drop"},
			rotateCW:  {Name: "rotate_cw", Label: "Turn right", Tap: true, Keys: []string{"ArrowUp", "KeyX"}, Button: playfield.ButtonEast, Icon: "cw"},
			rotateCCW: {Name: "rotate_ccw", Label: "Turn left", Tap: true, Keys: []string{"KeyZ"}, Button: playfield.ButtonSouth, Icon: "ccw"},
			rotate180: {Name: "rotate_180", Label: "Turn 180°", Tap: true, Keys: []string{"KeyA"}, Button: playfield.ButtonWest, Icon: "flip"},
			hold:      {Name: "hold", Label: "Hold", Tap: true, Keys: []string{"KeyC", "ShiftLeft"}, Button: playfield.ButtonNorth, Icon: "swap", Modes: modernModes},
		},
		Settings:     settings(),
		Bots:         slices.Concat([]playfield.BotSpec{expertSpec()}, controllers(), weakBots()),
		Difficulties: difficulties(),
		Benchmarks:   benchmarks(),
		Phrases:      phrases,
		New:          newMatch,
		Cover:        cover,
	}
}

func newMatch(setup playfield.Setup) playfield.Game {
	switch m := modeOf(setup.Settings); {
	case m.versus:
		return newVersus(setup)
	case m.research:
		return newResearch(setup)
	}
	return newGame(setup)
}

// cover returns a game in progress, with a T falling, for the front page.
func cover() playfield.Game {
	setup, _ := Spec().Setup(3, playfield.Values{"queue": "LTIOSZJ", "board": `
		I.........
		I.......OO
		ILL.....OO
		IJLSS...ZZ
		JJLTSS.ZZL
		JOOTTZ.LLL
		SOOTZZ.JJJ
		SSIIII.TTJ`})
	g := newGame(setup)
	for tick := range 400 {
		var in playfield.Input
		if tick == 0 {
			in.Presses = []playfield.Action{hold, rotate180, right, right}
		}
		g.Step([]playfield.Input{in})
	}
	return g
}
