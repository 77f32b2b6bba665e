package blocks

import "github.com/playfield/playfield"

// Reseed keeps the previews and what is left in the bag, which a player can count.
func (g *game) Reseed(seed uint64) {
	g.randomizer.rand = playfield.NewRand(seed)
}

// Reseed also draws the previews again, since the research game shows none.
func (r *research) Reseed(seed uint64) {
	g := &r.board
	g.Reseed(seed)
	for i := range g.randomizer.next {
		if dealt := g.pieces + 1 + i; dealt >= len(g.rules.queue) {
			g.randomizer.next[i] = g.randomizer.draw(g.rules)
		}
	}
}

// Reseed gives both boards the same new future, and later rounds a new one too.
func (v *versus) Reseed(seed uint64) {
	v.seed = seed
	for i := range v.boards {
		v.boards[i].Reseed(seed)
		v.boards[i].garbageQueue.holes = playfield.NewRand(^seed)
	}
}

func (g *game) BoardSize() (rows, columns int)     { return g.rules.rows, width }
func (r *research) BoardSize() (rows, columns int) { return r.board.BoardSize() }
func (v *versus) BoardSize() (rows, columns int)   { return v.boards[0].BoardSize() }

// WriteBoard gives the rows from the floor up, once any full ones have cleared.
func (g *game) WriteBoard(_ int, value int32, cells []byte) {
	l, _, _ := decodeLanding(value)
	after := g.field.columns
	after.stamp(l.piece)
	after.remove(after.fullRows())
	for y := range g.rules.rows {
		for x := range width {
			cells[y*width+x] = byte(after[x] >> y & 1)
		}
	}
}

func (r *research) WriteBoard(_ int, value int32, cells []byte) { r.board.WriteBoard(0, value, cells) }

func (v *versus) WriteBoard(player int, value int32, cells []byte) {
	v.boards[player].WriteBoard(0, value, cells)
}
