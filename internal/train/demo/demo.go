// Package demo turns a recording into a demonstration: the steps that an environment would
// give one seat, each labelled with an action. docs/datasets.md gives their meaning.
//
// The steps always follow the recorded game. Only a label can be inexact, and its Fit says so.
package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/train/agent"
	"github.com/playfield/playfield/internal/train/batch"
)

// Options choose a seat, and its environment's arguments.
type Options struct {
	agent.Options
	Player  int
	Rewards map[string]float64 // as in [batch.Config]
}

// Fit says how well an action stands for what the player did in a step.
type Fit uint8

// The fits, from best to worst.
const (
	Exact      Fit = iota // the action leads to the same state
	Equivalent            // it leads to the same array and score, or as a placement to the same board
	Nearest               // it is the most like the player's keys, and leads somewhere else
	Missing               // no action stands for it
)

// label is the action of a step, which is -1 if it is Missing.
type label struct {
	action int
	fit    Fit
}

var missing = label{-1, Missing}

// Observation is a row of a batch's observations.
type Observation struct {
	Bytes    []byte
	Floats   []float32
	Mask     []byte
	Features []float32
	Boards   []byte
}

// Step is what followed an observation.
type Step struct {
	Tick                  int32 // of the observation
	Action                int32
	Reward                float32
	Fit                   Fit
	Terminated, Truncated bool
}

// Reader plays a recording a step at a time.
type Reader struct {
	*agent.Space
	// Observation is that of the present state. Next overwrites it.
	Observation Observation

	match    *match.Match
	player   int
	tracks   []match.Track
	end      int
	meter    *batch.Meter
	observer *agent.Observer
	controls agent.Controls // as the labels so far would leave them
	values   []int32        // of the slots
}

// NewReader returns a Reader at the start of a recording that has been verified.
func NewReader(recording *replay.Recording, options Options) (*Reader, error) {
	players := len(recording.Players)
	if options.Player < 0 || options.Player >= players {
		return nil, fmt.Errorf("there is no player %d; this recording has %d, counted from 0", options.Player, players)
	} else if recording.Ticks() == 0 {
		return nil, errors.New("the recording has no ticks, and so no steps")
	}
	space, err := agent.NewSpace(recording.Spec, recording.Setup, options.Options)
	if err != nil {
		return nil, err
	}
	r := &Reader{
		Space: space, player: options.Player, end: recording.Ticks(),
		observer: space.NewObserver(options.Player), values: make([]int32, space.Slots),
		Observation: Observation{
			Bytes: make([]byte, space.Bytes), Floats: make([]float32, space.Floats), Mask: make([]byte, space.Slots),
			Features: make([]float32, space.Slots*space.Features), Boards: make([]byte, space.Slots*space.BoardRows*space.BoardColumns),
		},
	}
	for _, player := range recording.Players {
		r.tracks = append(r.tracks, player.Track)
	}
	r.match = match.New(recording.Spec, recording.Setup, r.seats())
	if r.meter, err = batch.NewMeter(options.Rewards, r.match.Game, r.player, players); err != nil {
		return nil, err
	}
	return r, r.observe()
}

// Done reports whether the recording has no more steps.
func (r *Reader) Done() bool {
	return r.match.Tick >= r.end || r.match.Game.Status() != playfield.Running || r.match.Err() != nil
}

// Next plays the step that follows the present observation.
func (r *Reader) Next(ctx context.Context) (Step, error) {
	tick, wasReady := r.match.Tick, r.ready()
	var l label
	if r.Placements {
		l = r.playPiece()
	} else {
		l = r.playKeys()
	}
	if !wasReady || !r.ready() && !r.Done() { // an environment has no step that begins or ends so
		l.fit = max(l.fit, Equivalent)
	}
	game := r.match.Game
	terminated := game.Status() != playfield.Running
	step := Step{
		Tick: int32(tick), Action: int32(l.action), Fit: l.fit, Reward: r.meter.Reward(game),
		Terminated: terminated, Truncated: !terminated && r.Done(),
	}
	return step, cmp.Or(ctx.Err(), r.match.Err(), r.observe())
}

func (r *Reader) observe() error {
	game, o := r.match.Game, &r.Observation
	if r.Placements {
		game.(playfield.Afterstates).WriteSlots(r.player, o.Mask, r.values, o.Features)
	}
	if r.Boards {
		r.WriteBoards(game, r.player, o.Mask, r.values, o.Boards)
	}
	return r.observer.Write(game, o.Bytes, o.Floats)
}

func (r *Reader) seats() []match.Seat {
	seats := make([]match.Seat, len(r.tracks))
	for i, track := range r.tracks {
		seats[i].Player = track
	}
	return seats
}

// recorded returns the player's input for the next tick.
func (r *Reader) recorded() *playfield.Input { return r.tracks[r.player].At(r.match.Tick) }

// waits reports whether the next tick belongs to the last step, since the game is not ready
// for the player. A person may play on regardless, and that begins a new step.
func (r *Reader) waits() bool {
	return !r.Done() && !r.ready() && replay.SameInput(r.recorded(), &playfield.Input{})
}

func (r *Reader) ready() bool {
	placer, places := r.match.Game.(playfield.Placer)
	return !places || placer.Ready(r.player)
}
