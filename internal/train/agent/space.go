// Package agent is how a learning agent sees and plays a game: observations as arrays, and
// actions as numbers. docs/training.md gives their meaning.
//
// An agent decides on a tick on which the game is ready for its seat. A key action then lasts
// FrameSkip ticks, and a placement one. On any tick on which a [playfield.Placer] is not ready
// for the seat, its input is empty, as a bot's is.
package agent

import (
	"errors"
	"fmt"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/flat"
	"github.com/playfield/playfield/internal/match"
)

// Options choose the observations and the actions.
type Options struct {
	Pixels     Pixels // the zero value asks for arrays
	Placements bool   // actions are placements instead of keys
	Boards     bool   // each placement comes with the board that it leaves
	FrameSkip  int    // ticks per key action; 0 means 1

	// ObservationNames and ActionNames, unless nil, are an earlier Shape's Names and Actions,
	// and fix the layout. A name that the game has lost is an error, and a new one a warning.
	ObservationNames []string
	ActionNames      []string
	// LegacyOrder lays out what has no saved names as the first release did: the first seat's
	// fields in the order in which they appear, and held keys before tapped ones.
	LegacyOrder bool
}

// Shape says how long the arrays are, and what the actions mean.
type Shape struct {
	playfield.Layout
	Names    []string // of the elements of a flattened observation, whose values are unbounded
	Actions  []string
	Slots    int
	Features int

	BoardRows, BoardColumns int
}

// Space is a game's observations and actions under some options. It never changes.
type Space struct {
	Options
	Shape
	// Warnings say what the game offers that the arrays or actions leave out. Show them to the user.
	Warnings []string

	keys []discreteAction
	flat *flat.Index
}

// NewSpace checks that a game offers what the options ask for.
func NewSpace(spec *playfield.Spec, setup playfield.Setup, options Options) (*Space, error) {
	sample := match.New(spec, setup, nil)
	if err := sample.Err(); err != nil {
		return nil, err
	}
	s := &Space{Options: options}
	s.FrameSkip = max(s.FrameSkip, 1)
	if err := errors.Join(s.initActions(spec, sample.Game), s.initObservations(spec, setup, sample.Game)); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Space) initActions(spec *playfield.Spec, sample playfield.Game) error {
	if s.Boards {
		boards, ok := sample.(playfield.AfterstateBoards)
		if !ok || !s.Placements {
			return errors.New("boards go with placements, in a game that offers them")
		}
		s.BoardRows, s.BoardColumns = boards.BoardSize()
	}
	if !s.Placements {
		s.keys = keyActions(spec)
		if _, isScript := sample.(script); isScript && !s.LegacyOrder {
			sortActions(spec, s.keys)
		}
		if spec.Pointer {
			s.keys = append(s.keys, clickActions(sample.Stage(playfield.View{}))...)
		}
		if s.ActionNames != nil {
			if err := s.useSavedActions(spec); err != nil {
				return err
			}
		}
		for _, c := range s.keys {
			s.Actions = append(s.Actions, c.name)
		}
		return nil
	}
	after, ok := sample.(playfield.Afterstates)
	if !ok {
		return fmt.Errorf("%s takes no placements; use keys", spec.Name)
	} else if s.FrameSkip > 1 {
		return errors.New("a placement is a whole step, so it goes with no frame skip")
	}
	s.Slots, s.Features = after.Slots()
	for slot := range s.Slots {
		s.Actions = append(s.Actions, fmt.Sprint("slot ", slot))
	}
	if s.Slots > MaxActions {
		return fmt.Errorf("the game has %d slots; the most is %d", s.Slots, MaxActions)
	}
	if s.ActionNames != nil && !slices.Equal(s.ActionNames, s.Actions) {
		return fmt.Errorf("the saved action names are not the %d placement slots of %s", s.Slots, spec.Name)
	}
	return nil
}

func (s *Space) initObservations(spec *playfield.Spec, setup playfield.Setup, sample playfield.Game) error {
	tensor, isTensor := sample.(playfield.Tensor)
	if s.ObservationNames != nil && (isTensor || s.Pixels != Pixels{}) {
		return fmt.Errorf("observation names go with a flattened observation, and this one of %s has a fixed layout", spec.Name)
	}
	if s.Pixels != (Pixels{}) {
		s.Bytes = s.Pixels.bytes()
		s.High = 255
		return s.Pixels.check()
	}
	if isTensor {
		s.Layout = tensor.TensorLayout()
		return nil
	}
	names, err := s.chooseNames(spec, setup, sample)
	if err != nil {
		return err
	}
	s.Names, s.Floats, s.flat = names, len(names), flat.NewIndex(names)
	return nil
}

// UsesTensor reports whether the game writes its own array, which is the quick way.
func (s *Space) UsesTensor() bool { return s.flat == nil && s.Pixels == Pixels{} }

// Fits reports whether a game with other settings has arrays of the same lengths.
func (s *Space) Fits(game playfield.Game) bool {
	if s.UsesTensor() {
		if tensor, ok := game.(playfield.Tensor); !ok || tensor.TensorLayout() != s.Layout {
			return false
		}
	}
	if s.Placements {
		after, ok := game.(playfield.Afterstates)
		if !ok {
			return false
		}
		if slots, features := after.Slots(); slots != s.Slots || features != s.Features {
			return false
		}
	}
	if boards, ok := game.(playfield.AfterstateBoards); ok && s.Boards {
		rows, columns := boards.BoardSize()
		return rows == s.BoardRows && columns == s.BoardColumns
	}
	return !s.Boards
}

// Observer writes one seat's observations of games that have the same settings. It is not
// safe for concurrent use.
type Observer struct {
	space   *Space
	player  int
	painter painter
}

// NewObserver returns an Observer for a seat.
func (s *Space) NewObserver(player int) *Observer { return &Observer{space: s, player: player} }

// Write writes the observation into whichever of the slices the shape uses.
func (o *Observer) Write(game playfield.Game, bytes []byte, floats []float32) error {
	switch s := o.space; {
	case s.flat != nil:
		return flatten(s.flat, game, o.player, floats)
	case s.Pixels != Pixels{}:
		return o.painter.paint(game, o.player, s.Pixels, bytes)
	}
	game.(playfield.Tensor).WriteTensor(o.player, bytes, floats)
	return nil
}

// WriteBoards writes the board that each legal slot leaves, and zeros for the others.
func (s *Space) WriteBoards(game playfield.Game, player int, mask []byte, values []int32, boards []byte) {
	cells := s.BoardRows * s.BoardColumns
	for slot, legal := range mask {
		board := boards[slot*cells:][:cells]
		if legal == 0 {
			clear(board)
		} else {
			game.(playfield.AfterstateBoards).WriteBoard(player, values[slot], board)
		}
	}
}
