package match

import (
	"io"
	"slices"
	"sort"

	"github.com/playfield/playfield"
)

// Track is one player's inputs from tick 0 on, with repeats run together. As a
// Player it keeps no position, so any number of matches can share it and seek.
type Track []Run

// Run is the same input on every tick from the end of the last run up to End.
type Run struct {
	End   int
	Input playfield.Input
}

// Ticks returns the track's length.
func (t Track) Ticks() int {
	if len(t) == 0 {
		return 0
	}
	return t[len(t)-1].End
}

// Append adds a copy of in, for a number of ticks.
func (t *Track) Append(in playfield.Input, ticks int) {
	if ticks <= 0 {
		return
	}
	if n := len(*t); n > 0 && sameInput(&(*t)[n-1].Input, &in) {
		(*t)[n-1].End += ticks
		return
	}
	in.Presses = append([]playfield.Action(nil), in.Presses...)
	in.Keys, in.Events = slices.Clone(in.Keys), slices.Clone(in.Events)
	*t = append(*t, Run{End: t.Ticks() + ticks, Input: in})
}

// Truncate drops the inputs from the given tick on.
func (t *Track) Truncate(tick int) {
	if tick == 0 {
		*t = (*t)[:0]
	} else if i := t.find(tick - 1); i < len(*t) {
		*t = (*t)[:i+1]
		(*t)[i].End = tick
	}
}

// At returns the input of a tick that the track has, for reading.
func (t Track) At(tick int) *playfield.Input { return &t[t.find(tick)].Input }

// Input implements Player.
func (t Track) Input(m *Match, in *playfield.Input) error {
	i := t.find(m.Tick)
	if i == len(t) {
		return io.EOF
	}
	buffer := in.Presses
	*in = t[i].Input
	in.Presses = append(buffer[:0], in.Presses...)
	return nil
}

func (t Track) find(tick int) int {
	return sort.Search(len(t), func(i int) bool { return t[i].End > tick })
}

func sameInput(a, b *playfield.Input) bool {
	return a.Held == b.Held && a.Pointer == b.Pointer && a.HasValue == b.HasValue &&
		a.Value == b.Value && slices.Equal(a.Presses, b.Presses) && slices.Equal(a.Keys, b.Keys) && slices.Equal(a.Events, b.Events)
}
