package network

import (
	"errors"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/train/agent"
)

// Player returns the network as the player of a seat. It forfeits if Check fails.
func (n *Network) Player(spec *playfield.Spec, setup playfield.Setup, seat int) match.Player {
	space, err := n.bind(spec, setup)
	if err != nil {
		return misfit{err}
	}
	return player{space.NewPlayer(seat, n.newPolicy()), n}
}

type misfit struct{ err error }

func (m misfit) Input(*match.Match, *playfield.Input) error { return m.err }

type player struct {
	*agent.Player
	network *Network
}

// ClonePlayer is for match.ClonePlayer.
func (p player) ClonePlayer() match.Player { return player{p.Fork(p.network.newPolicy()), p.network} }

// policy takes the action with the highest output; the first wins a tie.
type policy struct {
	*Network
	values []float32
	sums   []float64
}

func (n *Network) newPolicy() *policy { return &policy{Network: n} }

var errOverflow = errors.New("a number in the network has overflowed, or is NaN")

func (p *policy) Act(seen *agent.Observation) (best int, err error) {
	if p.values == nil { // not before, since many clones never play
		p.values, p.sums = make([]float32, p.widest), make([]float64, p.widest)
	}
	var outputs []float32
	if !p.EachPlacement {
		if outputs, err = p.forward(p.gather(seen, 0, p.Layout.Slots)); err != nil {
			return 0, err
		}
	}
	found, highest := false, float32(0)
	for action := range p.Layout.Actions {
		if (p.Masked || p.EachPlacement) && seen.Mask[action] == 0 {
			continue
		}
		at := action
		if p.EachPlacement {
			if outputs, err = p.forward(p.gather(seen, action, action+1)); err != nil {
				return 0, err
			}
			at = 0
		}
		if !found || outputs[at] > highest {
			found, best, highest = true, action, outputs[at]
		}
	}
	return best, nil
}

// gather joins the inputs, with the rows of a range of slots.
func (p *policy) gather(seen *agent.Observation, from, to int) []float32 {
	in := p.values[:0]
	features, cells := p.Layout.Features, p.Layout.Board[0]*p.Layout.Board[1]
	for _, name := range p.Inputs {
		switch name {
		case "state":
			in = append(appendBytes(in, seen.Bytes), seen.Floats...)
		case "action_mask":
			in = appendBytes(in, seen.Mask[from:to])
		case "features":
			in = append(in, seen.Features[from*features:to*features]...)
		case "boards":
			in = appendBytes(in, seen.Boards[from*cells:to*cells])
		}
	}
	return in
}

func appendBytes(to []float32, bytes []byte) []float32 {
	for _, b := range bytes {
		to = append(to, float32(b))
	}
	return to
}

// forward returns the outputs, which are valid until the next gather.
func (p *policy) forward(values []float32) ([]float32, error) {
	for _, l := range p.layers {
		sums := p.sums[:l.outputs]
		l.apply(values, sums)
		values = p.values[:l.outputs]
		for i, sum := range sums {
			if values[i] = float32(sum); !isFinite(values[i]) {
				return nil, errOverflow
			}
		}
	}
	return values, nil
}
