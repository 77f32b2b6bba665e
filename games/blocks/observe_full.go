package blocks

import "slices"

// These methods give the adapter for the Tetris Bot Protocol what the observation leaves out.
// A player who remembers the game so far knows all of it.

// FullBoard returns every row of the field, top first.
func (g *game) FullBoard(int) []string {
	rows := make([]string, height)
	for y := range rows {
		rows[height-1-y] = rowText(g.field.kinds[y])
	}
	return rows
}

// Bag returns the pieces that can follow the last preview, in alphabetical order. It returns nil
// if any of the game's pieces do not come from 7-bags.
func (g *game) Bag(int) (pieces []string) {
	if g.rules.classic || g.rules.queue != "" {
		return nil
	}
	left := g.randomizer.bag[:g.randomizer.inBag]
	if len(left) == 0 {
		left = fullBag[:]
	}
	for _, k := range left {
		pieces = append(pieces, k.String())
	}
	slices.Sort(pieces)
	return pieces
}

func (v *versus) FullBoard(player int) []string { return v.boards[player].FullBoard(0) }
func (v *versus) Bag(player int) []string       { return v.boards[player].Bag(0) }
