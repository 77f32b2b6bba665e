// Package rings is the momentum platformer. docs/rings.md gives its rules.
package rings

import "github.com/playfield/playfield"

// The actions, in the order of the Spec.
const (
	left playfield.Action = iota
	right
	up
	down
	jump
)

const tickRate = 60

// Spec describes Rings.
func Spec() *playfield.Spec {
	return &playfield.Spec{
		Name:     "rings",
		Title:    "Rings",
		Summary:  "Build up speed, roll through loops and gather rings on the way to the goal.",
		Rules:    1,
		Players:  1,
		TickRate: tickRate,
		Actions: []playfield.ActionSpec{
			left:  {Name: "left", Label: "Left", Keys: []string{"ArrowLeft", "KeyA"}, Button: playfield.PadLeft, Icon: "left"},
			right: {Name: "right", Label: "Right", Keys: []string{"ArrowRight", "KeyD"}, Button: playfield.PadRight, Icon: "right"},
			up:    {Name: "up", Label: "Up", Keys: []string{"ArrowUp", "KeyW"}, Button: playfield.PadUp, Icon: "up"},
			down:  {Name: "down", Label: "Down, roll", Keys: []string{"ArrowDown", "KeyS"}, Button: playfield.PadDown, Icon: "down"},
			jump:  {Name: "jump", Label: "Jump", Keys: []string{"Space"}, Button: playfield.ButtonSouth, Icon: "jump", Modes: []string{"run", "act1", "act2", "act3", "random"}},
		},
		Settings: []playfield.Setting{
			{
				Name: "mode", Label: "Mode", Help: "The way to play.", Type: playfield.ChoiceSetting, Default: "run",
				Choices: []playfield.Choice{
					{Value: "run", Label: "Run", Help: "The whole run, on three lives."},
					{Value: "act1", Label: "Act 1", Help: "Clover Downs, against the clock.", Race: true},
					{Value: "act2", Label: "Act 2", Help: "Ember Canyon, against the clock.", Race: true},
					{Value: "act3", Label: "Act 3", Help: "Starlit Glacier, against the clock.", Race: true},
					{Value: "random", Label: "Random", Help: "A short, new level every time."},
					{Value: "walk", Label: "Walk", Help: "No gravity and no danger: a cell at a time."},
				},
			},
			{
				Name: "level", Label: "Level", Help: "An act's number, a level as text, or on the command line a Tiled map.",
				Type: playfield.FileSetting, Parse: checkLevel, Import: importLevel, Load: loadLevel, Resembles: resemblesLevel,
				Modes: []string{"run", "act1", "act2", "act3", "walk"},
			},
			{
				Name: "difficulty", Label: "Difficulty", Help: "How long and how dangerous the levels are.",
				Type: playfield.ChoiceSetting, Default: "normal", Modes: []string{"random"},
				Choices: []playfield.Choice{{Value: "easy", Label: "Easy"}, {Value: "normal", Label: "Normal"}, {Value: "hard", Label: "Hard"}},
			},
			{
				Name: "start_level", Label: "First level", Help: "The lowest level number to play.",
				Type: playfield.IntSetting, Default: "0", Max: maxLevelSetting, Modes: []string{"random"},
			},
			{
				Name: "num_levels", Label: "Number of levels", Help: "1 plays only the first level. 0 is unlimited.",
				Type: playfield.IntSetting, Default: "0", Max: maxLevelSetting, Modes: []string{"random"},
			},
			{
				Name: "observe_time", Label: "Observe the time", Help: "Adds the time left to the array for training.",
				Type: playfield.BoolSetting, Default: "false", Training: true,
			},
		},
		Bots: []playfield.BotSpec{{
			Name: "pilot", Help: "tries a few moves ahead, and takes the one that gets furthest right",
			New: func(int, uint64) playfield.Bot { return &rolloutBot{} },
		}},
		Phrases: phrases,
		New: func(setup playfield.Setup) playfield.Game {
			g := newGame(setup.Settings)
			g.Restart(setup.Seed)
			return g
		},
		Cover: cover,
	}
}

// cover returns a game in which the runner is entering the first loop, for the front page.
func cover() playfield.Game {
	g := newGame(playfield.Values{"mode": "act1"})
	inputs := []playfield.Input{{Held: 1 << right}}
	for g.runner.mode != rightward && g.tick < 30*tickRate {
		g.Step(inputs)
	}
	g.fx.cameraLead = 0
	return g
}
