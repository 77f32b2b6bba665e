// Package match is the game loop that every host shares. A person, a bot, a recording and an input
// list are all players, and whatever follows the game is a watcher.
package match

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/textfmt"
)

// Watcher follows a match.
type Watcher interface {
	// Watch is called after each tick, with inputs valid only for the call.
	Watch(m *Match, inputs []playfield.Input)
}

// Match is a game with its players and watchers. To go to another tick, set
// Game and Tick together.
type Match struct {
	Spec     *playfield.Spec
	Setup    playfield.Setup
	Game     playfield.Game
	Tick     int // ticks played so far
	Seats    []Seat
	Watchers []Watcher

	inputs      []playfield.Input
	waiting     bool
	waitingTick int
}

// New starts a match. There is one seat for each of the setup's players.
func New(spec *playfield.Spec, setup playfield.Setup, seats []Seat) *Match {
	return &Match{
		Spec: spec, Setup: setup, Game: spec.New(setup), Seats: seats,
		inputs: make([]playfield.Input, len(seats)),
	}
}

// Fork returns a match of the same game and setup, for other seats and with no
// watchers. Its Game is nil, to be set together with its Tick.
func (m *Match) Fork(seats []Seat) *Match {
	return &Match{Spec: m.Spec, Setup: m.Setup, Seats: seats, inputs: make([]playfield.Input, len(seats))}
}

// Step plays one tick. It reports false instead if the game has ended or failed, a
// player is not ready or its inputs have run out, or every seat has forfeited.
func (m *Match) Step() bool {
	fallible, mayFail := m.Game.(Fallible)
	if m.Game.Status() != playfield.Running || mayFail && fallible.Err() != nil {
		return false
	}
	resumed := m.Waiting()
	m.waiting = false
	playing := false
	for i := range m.Seats {
		seat, in := &m.Seats[i], &m.inputs[i]
		if resumed && seat.NotReady == nil { // it has answered for this tick already
			playing = playing || seat.Err == nil
			continue
		}
		*in = playfield.Input{Presses: in.Presses[:0]}
		seat.NotReady = nil
		if seat.Err != nil {
			continue
		}
		switch err := seat.Player.Input(m, in); {
		case err == nil:
			playing = true
		case errors.Is(err, ErrNotReady):
			seat.NotReady = err
			m.waiting, m.waitingTick = true, m.Tick
		case errors.Is(err, io.EOF) || mayFail && fallible.Err() != nil: // a game that cannot be observed is not the player's fault
			m.waiting = false
			return false
		default:
			seat.Err = err
			*in = playfield.Input{}
		}
	}
	if m.waiting || !playing {
		return false
	}
	m.Game.Step(m.inputs)
	if mayFail && fallible.Err() != nil {
		return false
	}
	m.Tick++
	for _, watcher := range m.Watchers {
		watcher.Watch(m, m.inputs)
	}
	return true
}

// Waiting reports whether the present tick has been postponed by a player that is not ready.
func (m *Match) Waiting() bool { return m.waiting && m.waitingTick == m.Tick }

// Run steps until Step reports false, the match is at the given tick, or ctx
// is done.
func (m *Match) Run(ctx context.Context, tick int) {
	_, interpreted := m.Game.(Fallible)
	for m.Tick < tick {
		// A compiled game's tick can cost less than a look at the context.
		if (interpreted || m.Tick%64 == 0) && ctx.Err() != nil {
			return
		}
		if !m.Step() {
			return
		}
	}
}

// Close closes each player that is a Closer. It may be called again.
func (m *Match) Close() {
	for _, seat := range m.Seats {
		if closer, ok := seat.Player.(Closer); ok {
			closer.Close(m)
		}
	}
}

// Hash returns the hash of the game's state, as 16 hexadecimal digits.
func Hash(game playfield.Game) string {
	var h playfield.Hash
	game.Hash(&h)
	return fmt.Sprintf("%016x", h.Sum())
}

// FindGame finds a game by name. The error lists the valid names.
func FindGame(games []*playfield.Spec, name string) (*playfield.Spec, error) {
	i, err := textfmt.Find("game", name, games, func(s *playfield.Spec) string { return s.Name })
	if err != nil {
		return nil, err
	}
	return games[i], nil
}
