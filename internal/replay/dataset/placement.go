package dataset

import (
	"bytes"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// describe returns the description of a player's placement, or nil if the game has no such one.
// A game may accept a value that it does not list, as Blocks does for an S turned twice. That is
// described as the listed placement after which the player sees the same.
func describe(m *match.Match, player int, value int32) any {
	all := m.Game.(playfield.Placer).Placements(player)
	i := slices.IndexFunc(all, func(p playfield.Placement) bool { return p.Value == value })
	if i < 0 {
		if seen := seenAfter(m, player, value); seen != nil {
			i = slices.IndexFunc(all, func(p playfield.Placement) bool { return bytes.Equal(seenAfter(m, player, p.Value), seen) })
		}
	}
	if i < 0 {
		return nil
	}
	return all[i].Description
}

// seenAfter returns the observation that a placement leads to, or nil if the game cannot show that.
func seenAfter(m *match.Match, player int, value int32) []byte {
	cloner, clones := m.Game.(playfield.Cloner)
	if _, observes := m.Game.(playfield.Observer); !clones || !observes {
		return nil
	}
	game, inputs := cloner.Clone(), make([]playfield.Input, len(m.Seats))
	inputs[player] = playfield.Input{Value: value, HasValue: true}
	game.Step(inputs)
	seen, _ := match.ObserveJSON(game, player)
	return seen
}
