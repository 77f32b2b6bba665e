package blocks

import (
	"math"

	"github.com/playfield/playfield"
)

// The lines that a clear sends.
var (
	clearAttack = [...][5]int{
		noSpin:   {0, 0, 1, 2, 4},
		miniSpin: {0, 0, 1, 1, 1},
		fullSpin: {0, 2, 4, 6, 6},
	}
	comboAttack = [...]int{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5}
)

const (
	perfectAttack = 10
	garbageDelay  = 30 // ticks before an attack can enter the field
)

// attack returns the lines of garbage that a lock is worth.
func (o outcome) attack() int {
	if o.perfect {
		return perfectAttack
	}
	lines := clearAttack[o.spin][min(o.lines, 4)] + comboAttack[min(o.combo, len(comboAttack)-1)]
	if o.backToBack {
		lines++
	}
	return lines
}

// garbageBatch is one pending attack. Its rows share a hole column.
type garbageBatch struct{ lines, delay uint8 }

// garbageQueue holds a board's pending garbage, and counts the lines sent and inserted.
type garbageQueue struct {
	holes    playfield.Rand
	batches  [8]garbageBatch // oldest first, then empty ones
	sent     int32           // lines of attack that were left after cancelling
	inserted int32           // lines that have entered the field
}

// receive queues an attack. If the queue is full, the lines are added to the newest batch.
func (e *garbageQueue) receive(lines int) {
	if lines == 0 {
		return
	}
	i := 0
	for i < len(e.batches)-1 && e.batches[i].lines > 0 {
		i++
	}
	e.batches[i] = garbageBatch{uint8(min(int(e.batches[i].lines)+lines, math.MaxUint8)), garbageDelay}
}

func (e *garbageQueue) tickDelays() {
	for i := 0; i < len(e.batches) && e.batches[i].lines > 0; i++ {
		e.batches[i].delay -= min(e.batches[i].delay, 1)
	}
}

func (e *garbageQueue) dropOldest() {
	copy(e.batches[:], e.batches[1:])
	e.batches[len(e.batches)-1] = garbageBatch{}
}

func (e *garbageQueue) pending() (lines int) {
	for _, b := range e.batches {
		if b.lines == 0 {
			break
		}
		lines += int(b.lines)
	}
	return lines
}

// send cancels pending lines, oldest first, and counts the rest of the attack as sent.
func (e *garbageQueue) send(lines int) {
	for oldest := &e.batches[0]; lines > 0 && oldest.lines > 0; {
		cancelled := min(lines, int(oldest.lines))
		lines -= cancelled
		oldest.lines -= uint8(cancelled)
		if oldest.lines == 0 {
			e.dropOldest()
		}
	}
	e.sent += int32(lines)
}

func (e *garbageQueue) hash(h *playfield.Hash) {
	h.Rand(e.holes)
	h.Int(int(e.sent))
	for _, b := range e.batches {
		h.Int(int(b.lines), int(b.delay))
	}
}

// resolveGarbage runs after a lock. A lock that clears lines attacks, and any other lock
// inserts the garbage whose delay has passed. It reports whether the stack still fits in the
// field.
func (g *game) resolveGarbage(o outcome) bool {
	e := &g.garbageQueue
	if o.lines > 0 {
		e.send(o.attack())
		return true
	}
	for oldest := &e.batches[0]; oldest.lines > 0 && oldest.delay == 0; e.dropOldest() {
		lines := min(int(oldest.lines), height)
		fits := g.field.usedRows()>>(height-lines) == 0
		g.field.insertGarbage(lines, e.holes.IntN(width))
		g.fx.lockPiece.y += int8(lines)
		e.inserted += int32(lines)
		if !fits {
			return false
		}
	}
	return true
}

// insertGarbage pushes the stack up by rows of garbage. Cells pushed past the ceiling are
// lost.
func (c *columns) insertGarbage(lines, hole int) {
	for x := range width {
		c[x] = c[x]<<lines | ^uint64(rowsMask)
		if x != hole {
			c[x] |= 1<<lines - 1
		}
	}
}

func (f *field) insertGarbage(lines, hole int) {
	f.columns.insertGarbage(lines, hole)
	copy(f.kinds[lines:], f.kinds[:])
	for y := range lines {
		for x := range width {
			f.kinds[y][x] = garbage
		}
		f.kinds[y][hole] = none
	}
}
