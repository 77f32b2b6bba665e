package blocks

import "github.com/playfield/playfield"

const previews = 5

// dealer supplies the pieces: first the fixed queue, then shuffled bags of all
// seven, or in the classic game any piece with equal chance.
type dealer struct {
	rand  playfield.Rand
	next  [previews]kind
	bag   [7]kind // the first inBag are still to come
	inBag uint8
	fixed int32 // pieces taken from the fixed queue
}

func newDealer(seed uint64, r *rules) dealer {
	d := dealer{rand: playfield.NewRand(seed)}
	for range previews {
		d.deal(r)
	}
	return d
}

// deal returns the first preview and adds a new last one.
func (d *dealer) deal(r *rules) kind {
	first := d.next[0]
	d.next = [previews]kind{d.next[1], d.next[2], d.next[3], d.next[4], d.draw(r)}
	return first
}

func (d *dealer) draw(r *rules) kind {
	if int(d.fixed) < len(r.queue) {
		d.fixed++
		return kindOf(r.queue[d.fixed-1])
	}
	if r.classic {
		return pieceI + kind(d.rand.IntN(7))
	}
	if d.inBag == 0 {
		d.bag, d.inBag = [7]kind{pieceI, pieceO, pieceT, pieceS, pieceZ, pieceJ, pieceL}, 7
	}
	i := d.rand.IntN(int(d.inBag))
	d.inBag--
	drawn := d.bag[i]
	d.bag[i] = d.bag[d.inBag]
	return drawn
}

func (d *dealer) hash(h *playfield.Hash) {
	h.Rand(d.rand)
	h.Int(int(d.fixed), int(d.inBag))
	for _, k := range d.next {
		h.Int(int(k))
	}
	for _, k := range d.bag[:d.inBag] {
		h.Int(int(k))
	}
}
