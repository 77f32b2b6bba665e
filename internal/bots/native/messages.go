// Package native is the content of Playfield's own bot protocol, which docs/bots.md describes: what a bot
// is told, and what its answers mean. It is the same for a process and for a bot in our interpreter.
package native

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// The types of a Message.
const (
	Tick = "tick" // asks for a move
	End  = "end"  // tells how the game ended
)

// Message tells a bot how its match stands.
type Message struct {
	Type        string        `json:"type"`
	Frame       int           `json:"frame"`
	Status      string        `json:"status"`
	Outcome     match.Outcome `json:"outcome,omitempty"` // for this player, where Status is for the first
	Scores      []int         `json:"scores"`
	Observation any           `json:"observation"`
	Keyboard    []int         `json:"keyboard,omitempty"`
}

// NewMessage returns a message of a type for a player. keyboard may be nil. The error is the game's.
func NewMessage(kind string, m *match.Match, player int, keyboard func() []int) (Message, error) {
	observation, err := match.Observe(m.Game, player)
	message := Message{Type: kind, Frame: m.Tick, Status: m.Game.Status().String(), Observation: observation}
	for seat := range m.Seats {
		message.Scores = append(message.Scores, m.Game.Score(seat))
	}
	if kind == End {
		message.Outcome = m.Outcome(player)
	}
	if keyboard != nil {
		message.Keyboard = keyboard()
	}
	return message, err
}

// Seed returns the seed of a bot's own random numbers.
func Seed(m *match.Match, player int) uint32 {
	return uint32(match.BotSeed(m.Setup.Seed, player) >> 32)
}

// Placements describes those that a player may answer a message of a type with. It is never nil.
func Placements(kind string, m *match.Match, player int) []any {
	descriptions := []any{}
	if placer, places := m.Game.(playfield.Placer); places && kind != End {
		for _, placement := range placer.Placements(player) {
			descriptions = append(descriptions, placement.Description)
		}
	}
	return descriptions
}
