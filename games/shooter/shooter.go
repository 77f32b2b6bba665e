// Package shooter is the side-scrolling shooter. docs/shooter.md gives its rules.
package shooter

import "github.com/playfield/playfield"

// The actions, in the order of the Spec.
const (
	left playfield.Action = iota
	right
	up
	down
	fire
)

const tickRate = 60

// Spec describes Shooter.
func Spec() *playfield.Spec {
	return &playfield.Spec{
		Name:     "shooter",
		Title:    "Shooter",
		Summary:  "Fly through three stages and their bosses with only five bullets in the air.",
		Rules:    1,
		Players:  1,
		TickRate: tickRate,
		Actions: []playfield.ActionSpec{
			left:  {Name: "left", Label: "Fly left", Keys: []string{"ArrowLeft", "KeyA"}, Button: playfield.PadLeft, Icon: "left"},
			right: {Name: "right", Label: "Fly right", Keys: []string{"ArrowRight", "KeyD"}, Button: playfield.PadRight, Icon: "right"},
			up:    {Name: "up", Label: "Fly up", Keys: []string{"ArrowUp", "KeyW"}, Button: playfield.PadUp, Icon: "up"},
			down:  {Name: "down", Label: "Fly down", Keys: []string{"ArrowDown", "KeyS"}, Button: playfield.PadDown, Icon: "down"},
			fire:  {Name: "fire", Label: "Fire", Keys: []string{"Space"}, Button: playfield.ButtonSouth, Icon: "fire"},
		},
		Settings: []playfield.Setting{
			{
				Name: "mode", Label: "Mode", Help: "The way to play.", Type: playfield.ChoiceSetting, Default: "campaign",
				Choices: []playfield.Choice{
					{Value: "campaign", Label: "Campaign", Help: "Beat three stages and their bosses."},
					{Value: "endless", Label: "Endless", Help: "Shuffled waves that keep getting faster."},
					{Value: "duel", Label: "Duel", Help: "Two ships fly the campaign together. The higher score wins.", Players: maxPlayers},
				},
			},
			{Name: "stage", Label: "Stage", Help: "The stage to start on.", Type: playfield.IntSetting, Default: "1", Min: 1, Max: len(stages)},
		},
		Bots: []playfield.BotSpec{
			{Name: "pilot", Help: "dodges what it sees coming, and lines up on the nearest enemy", New: pilot.newBot},
			{Name: "rookie", Help: "pilot with very slow reactions, which seldom fires", New: rookie.newBot},
			{Name: "cadet", Help: "pilot with slow reactions", New: cadet.newBot},
			{Name: "ace", Help: "pilot with quick reactions, which flies further forward", New: ace.newBot},
		},
		Difficulties: []playfield.Difficulty{
			{Name: "rookie", Label: "Rookie", Help: "Reacts late and seldom fires.", Bot: "rookie"},
			{Name: "cadet", Label: "Cadet", Help: "Hangs back and leaves you the pick-ups.", Bot: "cadet", Default: true},
			{Name: "pilot", Label: "Pilot", Help: "Dodges well and keeps firing.", Bot: "pilot"},
			{Name: "ace", Label: "Ace", Help: "Flies in front and gets there first.", Bot: "ace"},
		},
		Phrases: phrases,
		New:     func(setup playfield.Setup) playfield.Game { return newGame(setup) },
		Cover:   cover,
	}
}

// cover returns a game in which the built-in bot is fighting the first boss, for the front
// page.
func cover() playfield.Game {
	const seed, ticks = 10, 3620
	g := newGame(playfield.Setup{Seed: seed, Settings: playfield.Values{"stage": "1"}})
	p := dodgeBot{skill: pilot}
	for range ticks {
		g.Step([]playfield.Input{{Held: p.choose(g)}})
	}
	return g
}
