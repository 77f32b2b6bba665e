// Package replay records matches, stores them, and plays them again.
package replay

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// The limits of a recording.
const (
	MaxSize  = 128 << 20
	MaxTicks = 100_000_000
	MaxRuns  = 2_000_000 // changes of input, over all players
)

// Recording is all that is needed to play a match again and check it.
type Recording struct {
	Spec    *playfield.Spec
	Setup   playfield.Setup
	Source  match.Source // nil for a game that is compiled into the program
	Players []Player
	// Checks are in order of tick. The last is at the end of the recording.
	Checks []Check
}

// Player is one seat of a recording.
type Player struct {
	Name  string
	Error string // why the seat forfeited, if it did
	Track match.Track
}

// Check is the hash of the state after a number of ticks.
type Check struct {
	Tick int    `json:"tick"`
	Hash string `json:"hash"`
}

// Ticks returns the recording's length.
func (r *Recording) Ticks() int { return r.Checks[len(r.Checks)-1].Tick }

// seats returns a seat for each player, which plays back that player's inputs.
func (r *Recording) seats() []match.Seat {
	seats := make([]match.Seat, len(r.Players))
	for i, player := range r.Players {
		seats[i] = match.Seat{Name: player.Name, Player: player.Track}
	}
	return seats
}
