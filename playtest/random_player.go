package playtest

import (
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// randomPlayer generates every kind of input that a person or a bot could: long holds, taps
// shorter than a tick, several presses in one tick, pointer moves and arbitrary values.
type randomPlayer struct {
	rand    playfield.Rand
	held    playfield.ActionSet
	pointer playfield.Pointer
}

func randomMatch(spec *playfield.Spec, setup playfield.Setup) *match.Match {
	seats := make([]match.Seat, spec.PlayersIn(setup))
	for i := range seats {
		seats[i] = match.Seat{Name: "random", Player: &randomPlayer{rand: playfield.NewRand(^setup.Seed<<8 + uint64(i))}}
	}
	return match.New(spec, setup, seats)
}

func (p *randomPlayer) Input(m *match.Match, in *playfield.Input) error {
	const maxEvents = 4
	in.Presses = slices.Grow(in.Presses, maxEvents)
	meanInterval := 2 + int(m.Setup.Seed%4)*6 // the rate of input varies with the seed
	for i := 0; i < maxEvents && len(m.Spec.Actions) > 0 && p.rand.IntN(meanInterval) == 0; i++ {
		action := playfield.Action(p.rand.IntN(len(m.Spec.Actions)))
		if !p.held.Has(action) {
			in.Presses = append(in.Presses, action)
		}
		if p.rand.IntN(4) > 0 {
			p.held ^= 1 << action
		}
	}
	if m.Spec.Pointer && p.rand.IntN(meanInterval) == 0 {
		p.pointer = playfield.Pointer{X: int32(p.rand.Between(-100, 1400)), Y: int32(p.rand.Between(-100, 900)), Down: p.rand.IntN(2) == 0}
	}
	if p.rand.IntN(50) == 0 {
		in.Value, in.HasValue = int32(p.rand.Uint64())>>p.rand.IntN(32), true
	}
	in.Held = p.held
	in.Pointer = p.pointer
	return nil
}
