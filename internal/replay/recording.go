// Package replay records matches, stores them, and plays them again.
package replay

import (
	"context"
	"errors"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// The limits of a recording.
const (
	MaxSize  = 128 << 20
	MaxTicks = 100_000_000
	MaxRuns  = 2_000_000 // changes of input, over all players
)

// checkEvery is how many ticks lie between a recorder's state hashes.
const checkEvery = 600

// Recording is all that is needed to play a match again and check it.
type Recording struct {
	Spec    *playfield.Spec
	Setup   playfield.Setup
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

// start returns a match at tick 0 that the recording plays.
func (r *Recording) start() *match.Match {
	seats := make([]match.Seat, len(r.Players))
	for i, player := range r.Players {
		seats[i] = match.Seat{Name: player.Name, Player: player.Track}
	}
	return match.New(r.Spec, r.Setup, seats)
}

// Recorder is the watcher that records a match. At the limits of a recording
// it stops, and keeps what it has.
type Recorder struct {
	match  *match.Match
	tracks []match.Track
	checks []Check
	full   bool
}

// Record starts recording a match that is at tick 0.
func Record(m *match.Match) *Recorder {
	r := &Recorder{match: m, tracks: make([]match.Track, len(m.Seats))}
	m.Watchers = append(m.Watchers, r)
	return r
}

// Watch implements match.Watcher.
func (r *Recorder) Watch(m *match.Match, inputs []playfield.Input) {
	if r.full {
		return
	}
	runs := 0
	for i, in := range inputs {
		r.tracks[i].Append(in, 1)
		runs += len(r.tracks[i])
	}
	r.full = m.Tick == MaxTicks || runs+len(inputs) > MaxRuns
	if m.Tick%checkEvery == 0 || r.full {
		r.checks = append(r.checks, Check{Tick: m.Tick, Hash: match.Hash(m.Game)})
	}
}

// Recording returns the match so far. Later ticks do not change it.
func (r *Recorder) Recording() *Recording {
	m := r.match
	recording := &Recording{Spec: m.Spec, Setup: m.Setup, Checks: slices.Clone(r.checks)}
	if !r.full && (m.Tick == 0 || m.Tick%checkEvery != 0) {
		recording.Checks = append(recording.Checks, Check{Tick: m.Tick, Hash: match.Hash(m.Game)})
	}
	for i, seat := range m.Seats {
		player := Player{Name: seat.Name, Track: slices.Clone(r.tracks[i])}
		if seat.Err != nil {
			player.Error = seat.Err.Error()
		}
		recording.Players = append(recording.Players, player)
	}
	return recording
}

// Rewind takes the match back to an earlier tick and forgets what came after.
func (r *Recorder) Rewind(tick int) error {
	if r.full {
		return errors.New("this game has outgrown its recording, so it cannot go back")
	}
	past := r.Recording().start()
	past.Run(context.Background(), tick)
	r.match.Game, r.match.Tick = past.Game, past.Tick
	for i := range r.tracks {
		r.tracks[i].Truncate(past.Tick)
	}
	r.checks = r.checks[:past.Tick/checkEvery]
	return nil
}
