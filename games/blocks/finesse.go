package blocks

// Finesse is placing a piece with the fewest presses of the shift and rotation keys. Holding a
// direction until the piece reaches the wall is one press.

// fewestPresses holds, by kind, rotation and x+1, the presses that take a piece from its spawn
// position to those columns of an empty well. It uses quarter turns only, as the usual
// two-step finesse chart does, so turning 180° is neither needed nor a fault.
var fewestPresses = func() (all [8][4][16]uint8) {
	empty := emptyColumns()
	for k := pieceI; k <= pieceL; k++ {
		// A breadth-first search. Rotations that fill the same columns share the least count.
		presses := map[piece]uint8{{kind: k, x: spawnX, y: spawnY}: 0}
		least := map[[4]offset]uint8{}
		for queue := []piece{{kind: k, x: spawnX, y: spawnY}}; len(queue) > 0; queue = queue[1:] {
			p := queue[0]
			cells := p.moved(0, -empty.dropDistance(p)).footprint()
			if _, seen := least[cells]; !seen {
				least[cells] = presses[p]
			}
			all[k][p.rotation][p.x+1] = least[cells]
			lowest, highest := p.xRange()
			clockwise, _ := empty.rotate(p, 1, allKicks)
			anticlockwise, _ := empty.rotate(p, 3, allKicks)
			for _, next := range []piece{p.moved(-1, 0), p.moved(1, 0), p.moved(lowest-p.x, 0), p.moved(highest-p.x, 0), clockwise, anticlockwise} {
				next.y = spawnY
				if _, seen := presses[next]; !seen && empty.fits(next) {
					presses[next] = presses[p] + 1
					queue = append(queue, next)
				}
			}
		}
	}
	return all
}()

// finesseFaults returns the presses that were wasted on the piece that is about to lock. A tuck
// or a T-spin needs more presses than the chart gives, and is not judged.
func (g *game) finesseFaults(s spin) uint32 {
	p := g.piece
	fewest := uint32(fewestPresses[p.kind&7][p.rotation&3][(p.x+1)&15])
	if g.piecePresses <= fewest || s != noSpin || g.field.covers(p) {
		return 0
	}
	return g.piecePresses - fewest
}

// covers reports whether any cell of the stack is above one of p's.
func (c *columns) covers(p piece) bool {
	var above uint64
	for _, o := range p.cells() {
		above |= c[(p.x+o.x)&15] & rowsMask >> (uint8(p.y+o.y) & 63)
	}
	return above != 0
}
