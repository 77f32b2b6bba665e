package studio

import (
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/match"
)

// tracks holds each seat's inputs over the same ticks. Nil stands for no ticks.
type tracks []match.Track

// Ticks returns their length.
func (t tracks) Ticks() int {
	if len(t) == 0 {
		return 0
	}
	return t[0].Ticks()
}

// upTo returns a copy that ends at a tick.
func (t tracks) upTo(tick int) (cut tracks) {
	for _, track := range t {
		track = slices.Clone(track)
		track.Truncate(tick)
		cut = append(cut, track)
	}
	return cut
}

// pressedOn reports whether any player's key or pointer went down on a tick, counting from 1.
func (t tracks) pressedOn(tick int) bool {
	return slices.ContainsFunc(t, func(track match.Track) bool {
		in := track.At(tick - 1)
		clicked := in.Pointer.Down && (tick == 1 || !track.At(tick-2).Pointer.Down)
		return len(in.Presses) > 0 || clicked || slices.ContainsFunc(in.Events, func(e playfield.Event) bool { return e.Down })
	})
}

// remap joins the parts of one script's game, and fits them to another version's actions and seats. A seat
// that is new has been idle.
func remap(from, to *playfield.Spec, parts ...tracks) tracks {
	all := make(tracks, to.Players)
	for _, part := range parts {
		for seat := range all {
			if seat >= len(part) {
				all[seat].Append(playfield.Input{}, part.Ticks())
				continue
			}
			start := 0
			for _, run := range part[seat] {
				all[seat].Append(keys.Remap(from, to, &run.Input), run.End-start)
				start = run.End
			}
		}
	}
	return all
}
