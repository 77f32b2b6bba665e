//go:build !purego

package blocks

import "golang.org/x/sys/cpu"

var hasFloodLow = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// floodLow is the AVX2 version of flood. The piece must be aboveStack, and the stack at most
// lowRows high. It returns how many distinct sets of cells the piece can lock in.
func floodLow(r *lowReach, c *columns, k kind, halfTurns bool) int {
	return floodAVX2(r, c, &lowShapes[k&7], halfTurns)
}

//go:noescape
func floodAVX2(r *lowReach, c *columns, shape *lowShape, halfTurns bool) int

// lowShape is a kind of piece as floodAVX2 reads it.
type lowShape struct {
	cells [4][4]struct {
		drop [2]uint64 // the operand of a shift: 2 + y
		copy uint64    // the offset of the field's copy that is moved by x: 32 * (x + 1)
	}
	rotations uint64 // how many rotations differ in shape
	isI       bool
}

var lowShapes = func() (all [8]lowShape) {
	for k := pieceI; k <= pieceL; k++ {
		shape := &all[k]
		shape.rotations = uint64(distinctRotations(k))
		shape.isI = k == pieceI
		for rotation, cells := range shapes[k] {
			for i, o := range cells {
				shape.cells[rotation][i].drop[0], shape.cells[rotation][i].copy = uint64(2+o.y), 32*uint64(o.x+1)
			}
		}
	}
	return all
}()
