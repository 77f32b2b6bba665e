package playtest

import (
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// monkey is a player that does all that a person or a bot could: long holds,
// taps shorter than a tick, bursts, a wandering pointer and stray values.
type monkey struct {
	rand    playfield.Rand
	held    playfield.ActionSet
	pointer playfield.Pointer
}

func randomMatch(spec *playfield.Spec, setup playfield.Setup) *match.Match {
	seats := make([]match.Seat, spec.PlayersIn(setup))
	for i := range seats {
		seats[i] = match.Seat{Name: "random", Player: &monkey{rand: playfield.NewRand(^setup.Seed<<8 + uint64(i))}}
	}
	return match.New(spec, setup, seats)
}

func (k *monkey) Input(m *match.Match, in *playfield.Input) error {
	const mostEvents = 4
	in.Presses = slices.Grow(in.Presses, mostEvents)
	calm := 2 + int(m.Setup.Seed%4)*6 // each seed has its own pace
	for i := 0; i < mostEvents && len(m.Spec.Actions) > 0 && k.rand.IntN(calm) == 0; i++ {
		action := playfield.Action(k.rand.IntN(len(m.Spec.Actions)))
		if !k.held.Has(action) {
			in.Presses = append(in.Presses, action)
		}
		if k.rand.IntN(4) > 0 {
			k.held ^= 1 << action
		}
	}
	if m.Spec.Pointer && k.rand.IntN(calm) == 0 {
		k.pointer = playfield.Pointer{X: int32(k.rand.Between(-100, 1400)), Y: int32(k.rand.Between(-100, 900)), Down: k.rand.IntN(2) == 0}
	}
	if k.rand.IntN(50) == 0 {
		in.Value, in.HasValue = int32(k.rand.Uint64())>>k.rand.IntN(32), true
	}
	in.Held, in.Pointer = k.held, k.pointer
	return nil
}
