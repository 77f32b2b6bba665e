package protocol

import "github.com/playfield/playfield"

var roomRequests = []Request{}

// SeatChoice says who is to take a seat. With none of Guest, Difficulty and Bot, it is a person at this page.
type SeatChoice struct {
	// Guest keeps the seat for someone on another device.
	Guest bool `json:"guest,omitempty"`
	// Difficulty and Bot name one of the game's.
	Difficulty string `json:"difficulty,omitempty"`
	Bot        string `json:"bot,omitempty"`
	// Settings are a person's values of the settings that are per player.
	Settings playfield.Values `json:"settings,omitempty"`
}
