package blocks

import "math/bits"

// reach is the move generator's result: where one piece can go by shifts, turns
// and drops of any length. It is indexed by rotation and x, and bit y stands for
// the piece at that place.
type reach [4][16]uint64

// moveSet is the turns that the rules allow.
type moveSet struct {
	kickTries int
	halfTurns bool
}

const allKicks = 5

// lowReach is a reach in 16 rows, so that each rotation fits one vector register.
// Its top row stands for all those above.
type lowReach [4][16]int16

// lowRows is the highest stack that a lowReach can be found for.
const lowRows = 13

// aloft reports whether p can turn and shift freely above a stack that high, and
// so get to all that lies open to the sky.
func aloft(p piece, stack int) bool { return int(p.y)-2 >= stack && p.y+2 < height }

// vectorised reports whether floodLow can do a search.
func vectorised(c *columns, from piece, moves moveSet) bool {
	stack := bits.Len64(c.usedRows())
	return hasFloodLow && stack <= lowRows && aloft(from, stack) && moves.kickTries == allKicks
}

// search fills an empty reach for a piece that starts at from. It may include
// places higher than from, which lead nowhere new.
func (r *reach) search(c *columns, from piece, moves moveSet) {
	if !vectorised(c, from, moves) {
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

// countPlaces returns how many sets of cells a piece can come to rest in.
func (c *columns) countPlaces(from piece, moves moveSet) (count int) {
	if vectorised(c, from, moves) {
		var low lowReach
		return floodLow(&low, c, from.kind, moves.halfTurns)
	}
	var r reach
	r.flood(c, from, moves)
	for rotation := range uint8(4) {
		for x := int8(-1); x < width; x++ {
			count += bits.OnesCount64(r.distinct(from.kind, rotation, x))
		}
	}
	return count
}

// flood is search for any field and processor. Most places lie open to the sky,
// so it visits only the columns with room left, and each looks for a way in.
func (r *reach) flood(c *columns, from piece, moves moveSet) {
	var free reach     // where the piece fits
	var pending uint64 // bit 16*rotation+x: the column has free places not yet reached
	open, start := aloft(from, bits.Len64(c.usedRows())), uint64(1)<<(from.y&63)
	for rotation := range 4 {
		s := &shapes[from.kind&7][rotation]
		for x := int8(-1); x < width; x++ {
			solid := c.beside(x, s[0]) | c.beside(x, s[1]) | c.beside(x, s[2]) | c.beside(x, s[3])
			free[rotation][x&15] = ^solid
			if open {
				r[rotation][x&15] = ^solid & (^uint64(0) << (bits.Len64(solid&(start-1)) & 63))
			}
			if ^solid != r[rotation][x&15] {
				pending |= 1 << ((16*rotation + int(x&15)) & 63)
			}
		}
	}
	r[from.rotation&3][from.x&15] |= sink(start, free[from.rotation&3][from.x&15])
	for grew := true; grew; {
		grew = false
		for rest := pending; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			rotation, x := uint8(i>>4&3), int8(i&15)
			at, room := &r[rotation][x], free[rotation][x]
			before := *at
			if *at |= sink(r[rotation][(x-1)&15]|r[rotation][(x+1)&15], room); *at != room {
				*at |= sink(r.turnsInto(&free, piece{from.kind, rotation, x, 0}, room&^*at, moves), room)
			}
			if grew = grew || *at != before; *at == room {
				pending &^= rest & -rest
			}
		}
	}
}

// beside returns the column at an offset from x, with bit y for the cell at that offset from y.
func (c *columns) beside(x int8, o offset) uint64 {
	return bits.RotateLeft64(c[(x+o.x)&15], -int(o.y))
}

// turnsInto returns those of the wanted places in to's column that a turn leads to.
func (r *reach) turnsInto(free *reach, to piece, wanted uint64, moves moveSet) (in uint64) {
	room := (*columns)(&free[to.rotation&3])
	for quarters := uint8(1); quarters < 4; quarters++ {
		if quarters == 2 && !moves.halfTurns {
			continue
		}
		source := (to.rotation - quarters) & 3
		list := kicksFor(piece{kind: to.kind, rotation: source}, quarters)
		for i, kick := range list[:min(len(list), moves.kickTries)] {
			arriving := wanted & bits.RotateLeft64(r[source][(to.x-kick.x)&15], int(kick.y))
			for j := 0; j < i && arriving != 0; j++ { // an earlier kick that fits comes first
				arriving &^= room.beside(to.x, offset{list[j].x - kick.x, list[j].y - kick.y})
			}
			in |= arriving
		}
	}
	return in
}

// sink returns those of the places that are free, and all that a drop from them passes.
func sink(places, free uint64) uint64 {
	places &= free
	for more := places; more != 0; places |= more {
		more = more >> 1 & free &^ places
	}
	return places
}

// has reports whether the piece can get to p.
func (r *reach) has(p piece) bool { return r[p.rotation&3][p.x&15]>>(p.y&63)&1 != 0 }

// distinct returns the places in one column where the piece can come to rest,
// less those whose cells a lower rotation can fill.
func (r *reach) distinct(k kind, rotation uint8, x int8) uint64 {
	places := r[rotation&3][x&15]
	places &^= places << 1
	for _, twin := range twins[k&7][rotation&3] {
		places &^= bits.RotateLeft64(r[twin.rotation&3][(x+twin.x)&15], -int(twin.y))
	}
	return places
}
