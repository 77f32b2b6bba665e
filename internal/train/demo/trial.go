package demo

import (
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// moment is a copy of the recorded game, in which to try other inputs. Its game is nil if the
// game cannot be copied.
type moment struct {
	game playfield.Game
	tick int
}

func (r *Reader) now() moment {
	if cloner, ok := r.match.Game.(playfield.Cloner); ok {
		return moment{cloner.Clone(), r.match.Tick}
	}
	return moment{tick: r.match.Tick}
}

// fork returns a match that goes on from a moment. The player's input is whatever in then
// holds, and the others play as they did.
func (r *Reader) fork(from moment, in *playfield.Input) *match.Match {
	seats := r.seats()
	seats[r.player].Player = fixedPlayer{in}
	m := r.match.Fork(seats)
	m.Game, m.Tick = from.game.(playfield.Cloner).Clone(), from.tick
	return m
}

// try plays from a moment up to the present tick, with an action that begins with in and lasts
// for some ticks.
func (r *Reader) try(from moment, in playfield.Input, lasts int) *match.Match {
	m := r.fork(from, &in)
	for m.Tick < r.match.Tick && m.Step() {
		in.Presses = nil
		if m.Tick-from.tick == lasts {
			in = playfield.Input{}
		}
	}
	return m
}

// sameState reports whether a trial has come to the present state of the recorded game.
func (r *Reader) sameState(trial *match.Match) bool {
	return trial.Tick == r.match.Tick && trial.Err() == nil && match.Hash(trial.Game) == match.Hash(r.match.Game)
}

// array returns the game's own array for the player, or nil if it has none.
func (r *Reader) array(game playfield.Game) []float32 {
	tensor, ok := game.(playfield.Tensor)
	if !ok {
		return nil
	}
	layout := tensor.TensorLayout()
	bytes, floats := make([]byte, layout.Bytes), make([]float32, layout.Floats, layout.Floats+layout.Bytes)
	tensor.WriteTensor(r.player, bytes, floats)
	for _, b := range bytes {
		floats = append(floats, float32(b))
	}
	return floats
}

type fixedPlayer struct{ input *playfield.Input }

func (p fixedPlayer) Input(_ *match.Match, in *playfield.Input) error {
	*in = *p.input
	in.Presses = slices.Clone(in.Presses)
	return nil
}
