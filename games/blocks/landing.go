package blocks

import "math/bits"

// landing is a position in which a piece can lock, with the kick that decides its spin.
type landing struct {
	piece piece
	kick  int8 // the value of game.lastKick that gives the spin: notRotated, anyKick or fifthKick
}

// Spin detection distinguishes only these three cases.
const (
	notRotated int8 = -1 // no spin
	anyKick    int8 = 0  // a spin that the corner rule classifies as mini or full
	fifthKick  int8 = 4  // a mini by the corner rule, which the fifth kick upgrades to full
)

// maxLandings is a buffer size that holds the landings of all but contrived boards.
const maxLandings = 128

// encode returns the landing as an input's Value. Recordings store it, so it can
// never change. From the lowest bit: x+1 in 4 bits, y in 6, the rotation in 2,
// the kind in 3, hold in 1, and in 2 the spin: 0 for notRotated, 1 for anyKick and
// 2 for fifthKick.
func (l landing) encode(hold bool) int32 {
	p := l.piece
	value := int32(p.x+1) | int32(p.y)<<4 | int32(p.rotation)<<10 | int32(p.kind)<<12
	if hold {
		value |= 1 << 15
	}
	switch {
	case l.kick == fifthKick:
		value |= 2 << 16
	case l.kick >= 0:
		value |= 1 << 16
	}
	return value
}

// decodeLanding is the inverse of encode. It reports false for a number that encode cannot
// return.
func decodeLanding(value int32) (l landing, hold, ok bool) {
	l.piece = piece{x: int8(value&15) - 1, y: int8(value >> 4 & 63), rotation: uint8(value >> 10 & 3), kind: kind(value >> 12 & 7)}
	l.kick = [4]int8{notRotated, anyKick, fifthKick, notRotated}[value>>16&3]
	hold = value>>15&1 != 0
	return l, hold, l.piece.kind != none && l.encode(hold) == value
}

// appendLandings appends every landing that a piece can reach, once for each set of cells and
// kind of spin. from.kick says whether the piece's last action was a rotation. When kickTries
// is 1, as in classic mode, there are no spins.
func (c *columns) appendLandings(into []landing, from landing, kickTries int) []landing {
	var r reachSet
	r.search(c, from.piece, moveSet{kickTries, true})
	k := from.piece.kind
	for rotation := range uint8(4) {
		for x := int8(-1); x < width; x++ {
			for positions := r.distinctLandings(k, rotation, x); positions != 0; positions &= positions - 1 {
				p := piece{k, rotation, x, int8(bits.TrailingZeros64(positions))}
				if k == pieceT {
					into = r.appendSpins(into, c, p, from, kickTries)
				} else {
					into = append(into, landing{p, notRotated})
				}
			}
		}
	}
	return into
}

// equivalentRotations lists, for each kind and rotation at (0, 0), the pieces of lower
// rotations that fill the same cells.
var equivalentRotations = func() (all [8][4][]piece) {
	for k := pieceI; k <= pieceL; k++ {
		for rotation := range uint8(4) {
			p := piece{kind: k, rotation: rotation}
			for lower := range rotation {
				q := piece{kind: k, rotation: lower}
				a, b := p.footprint(), q.footprint()
				q = q.moved(a[0].x-b[0].x, a[0].y-b[0].y)
				if q.footprint() == a {
					all[k][rotation] = append(all[k][rotation], q)
				}
			}
		}
	}
	return all
}()

// footprint returns the cells that p fills on the field, by row and then column.
func (p piece) footprint() (cells [4]offset) {
	for i, o := range p.cells() {
		cells[i] = offset{p.x + o.x, p.y + o.y}
		for j := i; j > 0 && cells[j].before(cells[j-1]); j-- {
			cells[j], cells[j-1] = cells[j-1], cells[j]
		}
	}
	return cells
}

func (o offset) before(other offset) bool { return o.y < other.y || o.y == other.y && o.x < other.x }

// appendSpins appends a landing for each kind of spin with which the piece can arrive at p. p
// must be a reachable resting position.
func (r *reachSet) appendSpins(into []landing, c *columns, p piece, from landing, kickTries int) []landing {
	byCorners := c.spinOf(p, anyKick)
	if byCorners == noSpin || kickTries == 1 {
		return append(into, landing{p, notRotated})
	}
	var can [fullSpin + 1]bool
	can[noSpin] = r.has(p.moved(-1, 0)) || r.has(p.moved(1, 0)) || r.has(p.moved(0, 1))
	if p == from.piece {
		can[c.spinOf(p, from.kick)] = true
	}
	for quarters := uint8(1); quarters < 4; quarters++ {
		source := piece{p.kind, (p.rotation - quarters) & 3, p.x, p.y}
		for _, kick := range kicksFor(source, quarters) {
			if before := source.moved(-kick.x, -kick.y); r.has(before) {
				if to, used := c.rotate(before, quarters, kickTries); to == p {
					can[c.spinOf(p, int8(used))] = true
				}
			}
		}
	}
	if can[noSpin] {
		into = append(into, landing{p, notRotated})
	}
	if can[byCorners] {
		into = append(into, landing{p, anyKick})
	}
	if byCorners == miniSpin && can[fullSpin] {
		into = append(into, landing{p, fifthKick})
	}
	return into
}
