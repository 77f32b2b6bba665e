// Package match is the one loop. A person, a bot, a recording and an input
// list are all players, and whatever follows the game is a watcher.
package match

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// Player supplies the inputs of one seat.
type Player interface {
	// Input fills an empty input for the tick m.Tick. io.EOF ends the match
	// before that tick. Any other error forfeits the seat, which then idles.
	Input(m *Match, in *playfield.Input) error
}

// Leaver is a player with something to do when its match is closed.
type Leaver interface {
	Leave(m *Match)
}

// Artist is a player that draws over the game.
type Artist interface {
	// Drawing returns what it drew with its last input, in the game's coordinates.
	Drawing() scene.Layer
}

// Watcher follows a match.
type Watcher interface {
	// Watch is called after each tick, with inputs valid only for the call.
	Watch(m *Match, inputs []playfield.Input)
}

// Seat is a player's place in a match.
type Seat struct {
	Name   string
	Player Player
	Err    error // why the seat forfeited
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

	inputs []playfield.Input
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

// Step plays one tick. It reports false instead if the game has ended or
// failed, a player's inputs have run out, or every seat has forfeited.
func (m *Match) Step() bool {
	fallible, mayFail := m.Game.(Fallible)
	if m.Game.Status() != playfield.Running || mayFail && fallible.Err() != nil {
		return false
	}
	playing := false
	for i := range m.Seats {
		seat, in := &m.Seats[i], &m.inputs[i]
		*in = playfield.Input{Presses: in.Presses[:0]}
		if seat.Err != nil {
			continue
		}
		switch err := seat.Player.Input(m, in); {
		case err == nil:
			playing = true
		case errors.Is(err, io.EOF):
			return false
		default:
			seat.Err, *in = err, playfield.Input{}
		}
	}
	if !playing {
		return false
	}
	if m.Game.Step(m.inputs); mayFail && fallible.Err() != nil {
		return false
	}
	m.Tick++
	for _, watcher := range m.Watchers {
		watcher.Watch(m, m.inputs)
	}
	return true
}

// Run steps until Step reports false, the match is at the given tick, or ctx
// is done.
func (m *Match) Run(ctx context.Context, tick int) {
	foreseer, remote := m.Game.(Foreseer)
	for m.Tick < tick {
		if remote {
			if track, known := m.Seats[0].Player.(Track); known {
				foreseer.Foresee(track, m.Tick, tick)
			}
		}
		if (remote || m.Tick%64 == 0) && ctx.Err() != nil || !m.Step() {
			return
		}
	}
}

// Close tells the players that the match is over, as it stands. It may be called again.
func (m *Match) Close() {
	for _, seat := range m.Seats {
		if leaver, ok := seat.Player.(Leaver); ok {
			leaver.Leave(m)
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
