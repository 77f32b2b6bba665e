package agent

import (
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// Observation is what an agent decides from: one row of a batch's output.
type Observation struct {
	Bytes    []byte // the state is in either Bytes or Floats
	Floats   []float32
	Mask     []byte // Mask, Features and Boards are used only with placements
	Features []float32
	Boards   []byte
}

// Policy chooses an agent's actions.
type Policy interface {
	// Act returns the number of an action. The observation is valid only for the call.
	Act(seen *Observation) (int, error)
}

// Player plays a seat of a match with a policy, exactly as a batch would with the same actions.
// It need not be asked on a tick on which the game is not ready for its seat.
type Player struct {
	space    *Space
	policy   Policy
	seat     int
	observer *Observer
	seen     Observation
	values   []int32 // of the slots
	progress
}

// progress is how far a Player is through its last action.
type progress struct {
	controls Controls
	repeated playfield.Input // for the action's later ticks
	from, to int             // the action's first tick, and the one after its last
	next     int             // the tick after the last on which the game was ready
}

// NewPlayer returns the player of a seat, in games that fit the space.
func (s *Space) NewPlayer(seat int, policy Policy) *Player {
	return &Player{
		space: s, policy: policy, seat: seat, observer: s.NewObserver(seat), values: make([]int32, s.Slots),
		seen: Observation{
			Bytes: make([]byte, s.Bytes), Floats: make([]float32, s.Floats), Mask: make([]byte, s.Slots),
			Features: make([]float32, s.Slots*s.Features), Boards: make([]byte, s.Slots*s.BoardRows*s.BoardColumns),
		},
	}
}

// Fork returns a player that goes on from the same point with another policy.
func (p *Player) Fork(policy Policy) *Player {
	fork := p.space.NewPlayer(p.seat, policy)
	fork.progress = p.progress
	return fork
}

// Input implements match.Player.
func (p *Player) Input(m *match.Match, in *playfield.Input) error {
	if placer, places := m.Game.(playfield.Placer); places && !placer.Ready(p.seat) {
		return nil
	}
	tick := m.Tick
	if tick != p.next { // the game was not ready for a while, or has been rewound
		p.controls.Release()
		p.repeated = playfield.Input{}
	}
	p.next = tick + 1
	if p.from < tick && tick < p.to {
		in.Held, in.Pointer = p.repeated.Held, p.repeated.Pointer
		return nil
	}
	action, err := p.decide(m.Game)
	if err != nil {
		return err
	}
	p.from, p.to = tick, tick+p.space.FrameSkip
	if p.space.Placements {
		in.Value, in.HasValue = p.values[NearestSlot(p.seen.Mask, action)], true
		return nil
	}
	p.space.Press(&p.controls, action, &p.repeated)
	in.Held, in.Pointer, in.Presses = p.repeated.Held, p.repeated.Pointer, append(in.Presses, p.repeated.Presses...)
	return nil
}

func (p *Player) decide(game playfield.Game) (int, error) {
	s, seen := p.space, &p.seen
	if err := p.observer.Write(game, seen.Bytes, seen.Floats); err != nil {
		return 0, err
	}
	if s.Placements {
		game.(playfield.Afterstates).WriteSlots(p.seat, seen.Mask, p.values, seen.Features)
	}
	if s.Boards {
		s.WriteBoards(game, p.seat, seen.Mask, p.values, seen.Boards)
	}
	action, err := p.policy.Act(seen)
	if err == nil && (action < 0 || action >= len(s.Actions)) {
		err = fmt.Errorf("action %d is not one of 0 to %d", action, len(s.Actions)-1)
	}
	return action, err
}
