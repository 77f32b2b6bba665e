package blocks

import "math/bits"

// reachSet is the move generator's result: the positions that one piece can reach by shifts,
// rotations and drops of any length. It is indexed by rotation and x, and bit y is set if the
// piece can be at that y.
type reachSet [4][16]uint64

// moveSet says which rotations the rules allow.
type moveSet struct {
	kickTries int
	halfTurns bool
}

const allKicks = 5

// lowReach is a reachSet of only 16 rows, so that each rotation fits in one vector register.
// Its top row represents all the rows above it too.
type lowReach [4][16]int16

// lowRows is the highest stack that a lowReach can be found for.
const lowRows = 13

// aboveStack reports whether p is far enough above a stack of that height to rotate and shift
// freely. It can then reach every position that has nothing above it.
func aboveStack(p piece, stack int) bool { return int(p.y)-2 >= stack && p.y+2 < height }

// canFloodLow reports whether this search meets the conditions of the AVX2 version.
func canFloodLow(c *columns, from piece, moves moveSet) bool {
	stack := bits.Len64(c.usedRows())
	return hasFloodLow && stack <= lowRows && aboveStack(from, stack) && moves.kickTries == allKicks
}

// search fills an empty reachSet for a piece that starts at from. The result may include
// positions higher than from; they add no landings.
func (r *reachSet) search(c *columns, from piece, moves moveSet) {
	if !canFloodLow(c, from, moves) {
		r.flood(c, from, moves)
		return
	}
	var low lowReach
	floodLow(&low, c, from.kind, moves.halfTurns)
	for rotation := range r {
		for x := -1; x < width; x++ {
			r[rotation][x&15] = uint64(low[rotation][x&15]) & rowsMask
		}
	}
}

// countLandings returns how many distinct sets of cells a piece can lock in.
func (c *columns) countLandings(from piece, moves moveSet) (count int) {
	if canFloodLow(c, from, moves) {
		var low lowReach
		return floodLow(&low, c, from.kind, moves.halfTurns)
	}
	var r reachSet
	r.flood(c, from, moves)
	for rotation := range uint8(4) {
		for x := int8(-1); x < width; x++ {
			count += bits.OnesCount64(r.distinctLandings(from.kind, rotation, x))
		}
	}
	return count
}

// flood is the portable search, a bitboard flood fill that works for any field. It starts from
// the positions that have nothing above them, which are most of them. It then visits only the
// columns that still have free, unreached positions, and looks for a shift or rotation into
// each, until nothing changes.
func (r *reachSet) flood(c *columns, from piece, moves moveSet) {
	var free reachSet  // where the piece fits
	var pending uint64 // bit 16*rotation+x is set if that column has free, unreached positions
	open := aboveStack(from, bits.Len64(c.usedRows()))
	start := uint64(1) << (from.y & 63)
	for rotation := range 4 {
		s := &shapes[from.kind&7][rotation]
		for x := int8(-1); x < width; x++ {
			solid := c.shiftedColumn(x, s[0]) | c.shiftedColumn(x, s[1]) | c.shiftedColumn(x, s[2]) | c.shiftedColumn(x, s[3])
			free[rotation][x&15] = ^solid
			if open {
				r[rotation][x&15] = ^solid & (^uint64(0) << (bits.Len64(solid&(start-1)) & 63))
			}
			if ^solid != r[rotation][x&15] {
				pending |= 1 << ((16*rotation + int(x&15)) & 63)
			}
		}
	}
	r[from.rotation&3][from.x&15] |= fillDown(start, free[from.rotation&3][from.x&15])
	for grew := true; grew; {
		grew = false
		for rest := pending; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			rotation, x := uint8(i>>4&3), int8(i&15)
			at := &r[rotation][x]
			freeHere := free[rotation][x]
			before := *at
			*at |= fillDown(r[rotation][(x-1)&15]|r[rotation][(x+1)&15], freeHere)
			if *at != freeHere {
				*at |= fillDown(r.rotationsInto(&free, piece{from.kind, rotation, x, 0}, freeHere&^*at, moves), freeHere)
			}
			grew = grew || *at != before
			if *at == freeHere {
				pending &^= rest & -rest
			}
		}
	}
}

// shiftedColumn returns column x+o.x, rotated so that bit y is the cell at y+o.y.
func (c *columns) shiftedColumn(x int8, o offset) uint64 {
	return bits.RotateLeft64(c[(x+o.x)&15], -int(o.y))
}

// rotationsInto returns those of the wanted positions, in to's column and rotation, that one
// rotation from a reached position ends in.
func (r *reachSet) rotationsInto(free *reachSet, to piece, wanted uint64, moves moveSet) (in uint64) {
	freeTarget := (*columns)(&free[to.rotation&3])
	for quarters := uint8(1); quarters < 4; quarters++ {
		if quarters == 2 && !moves.halfTurns {
			continue
		}
		source := (to.rotation - quarters) & 3
		list := kicksFor(piece{kind: to.kind, rotation: source}, quarters)
		for i, kick := range list[:min(len(list), moves.kickTries)] {
			arriving := wanted & bits.RotateLeft64(r[source][(to.x-kick.x)&15], int(kick.y))
			for j := 0; j < i && arriving != 0; j++ { // an earlier kick that fits takes precedence
				arriving &^= freeTarget.shiftedColumn(to.x, offset{list[j].x - kick.x, list[j].y - kick.y})
			}
			in |= arriving
		}
	}
	return in
}

// fillDown returns the given positions that are free, and every position that a piece falls
// through from them.
func fillDown(positions, free uint64) uint64 {
	positions &= free
	for more := positions; more != 0; positions |= more {
		more = more >> 1 & free &^ positions
	}
	return positions
}

// has reports whether the piece can get to p.
func (r *reachSet) has(p piece) bool { return r[p.rotation&3][p.x&15]>>(p.y&63)&1 != 0 }

// distinctLandings returns the resting positions in one column, except those whose cells are
// also reachable in a lower rotation.
func (r *reachSet) distinctLandings(k kind, rotation uint8, x int8) uint64 {
	positions := r[rotation&3][x&15]
	positions &^= positions << 1
	for _, equivalent := range equivalentRotations[k&7][rotation&3] {
		positions &^= bits.RotateLeft64(r[equivalent.rotation&3][(x+equivalent.x)&15], -int(equivalent.y))
	}
	return positions
}
