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

// batch is one attack that waits. Its rows will share a hole.
type batch struct{ lines, delay uint8 }

// exchange is a board's traffic in garbage.
type exchange struct {
	holes   playfield.Rand
	batches [8]batch // oldest first, then empty ones
	sent    int32    // lines that were left after cancelling
	risen   int32    // lines that have entered the field
}

// receive queues an attack. A full queue adds it to the newest.
func (e *exchange) receive(lines int) {
	if lines == 0 {
		return
	}
	i := 0
	for i < len(e.batches)-1 && e.batches[i].lines > 0 {
		i++
	}
	e.batches[i] = batch{uint8(min(int(e.batches[i].lines)+lines, math.MaxUint8)), garbageDelay}
}

func (e *exchange) age() {
	for i := range e.batches {
		e.batches[i].delay -= min(e.batches[i].delay, 1)
	}
}

func (e *exchange) dropOldest() {
	copy(e.batches[:], e.batches[1:])
	e.batches[len(e.batches)-1] = batch{}
}

func (e *exchange) waiting() (lines int) {
	for _, b := range e.batches {
		lines += int(b.lines)
	}
	return lines
}

// send cancels waiting lines, oldest first, and counts the rest as sent.
func (e *exchange) send(lines int) {
	for oldest := &e.batches[0]; lines > 0 && oldest.lines > 0; {
		cancelled := min(lines, int(oldest.lines))
		lines -= cancelled
		if oldest.lines -= uint8(cancelled); oldest.lines == 0 {
			e.dropOldest()
		}
	}
	e.sent += int32(lines)
}

func (e *exchange) hash(h *playfield.Hash) {
	h.Rand(e.holes)
	h.Int(int(e.sent))
	for _, b := range e.batches {
		h.Int(int(b.lines), int(b.delay))
	}
}

// trade settles a lock: a clear attacks, and any other lock lets in the garbage
// that has waited long enough. It reports whether the stack still fits the field.
func (g *game) trade(o outcome) bool {
	e := &g.exchange
	if o.lines > 0 {
		e.send(o.attack())
		return true
	}
	for oldest := &e.batches[0]; oldest.lines > 0 && oldest.delay == 0; e.dropOldest() {
		lines := min(int(oldest.lines), height)
		fits := g.field.usedRows()>>(height-lines) == 0
		g.field.raise(lines, e.holes.IntN(width))
		g.fx.lockPiece.y += int8(lines)
		e.risen += int32(lines)
		if !fits {
			return false
		}
	}
	return true
}

// raise pushes the stack up by rows of garbage. What passes the ceiling is lost.
func (c *columns) raise(lines, hole int) {
	for x := range width {
		c[x] = c[x]<<lines | ^uint64(rowsMask)
		if x != hole {
			c[x] |= 1<<lines - 1
		}
	}
}

func (f *field) raise(lines, hole int) {
	f.columns.raise(lines, hole)
	copy(f.kinds[lines:], f.kinds[:])
	for y := range lines {
		for x := range width {
			f.kinds[y][x] = garbage
		}
		f.kinds[y][hole] = none
	}
}
