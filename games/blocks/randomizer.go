package blocks

import "github.com/playfield/playfield"

const previews = 5

var fullBag = [7]kind{pieceI, pieceO, pieceT, pieceS, pieceZ, pieceJ, pieceL}

// randomizer generates the piece sequence: first the pieces of the queue setting, then 7-bags.
// In classic mode each piece is drawn uniformly instead.
type randomizer struct {
	rand     playfield.Rand
	next     [previews]kind
	bag      [7]kind // the first inBag are still to come
	inBag    uint8
	queuePos int32 // how many pieces have been taken from the queue setting
}

func newRandomizer(seed uint64, r *rules) randomizer {
	d := randomizer{rand: playfield.NewRand(seed)}
	for range previews {
		d.pop(r)
	}
	return d
}

// pop returns the first preview and adds a new last one.
func (d *randomizer) pop(r *rules) kind {
	first := d.next[0]
	*(*[previews - 1]kind)(d.next[:]) = [previews - 1]kind(d.next[1:])
	d.next[previews-1] = d.draw(r)
	return first
}

func (d *randomizer) draw(r *rules) kind {
	if int(d.queuePos) < len(r.queue) {
		d.queuePos++
		return kindOf(r.queue[d.queuePos-1])
	}
	if r.classic {
		return pieceI + kind(d.rand.IntN(7))
	}
	if d.inBag == 0 {
		d.bag, d.inBag = fullBag, 7
	}
	i := d.rand.IntN(int(d.inBag))
	d.inBag--
	drawn := d.bag[i]
	d.bag[i] = d.bag[d.inBag]
	return drawn
}

func (d *randomizer) hash(h *playfield.Hash) {
	h.Rand(d.rand)
	h.Int(int(d.queuePos), int(d.inBag))
	for _, k := range d.next {
		h.Int(int(k))
	}
	for _, k := range d.bag[:d.inBag] {
		h.Int(int(k))
	}
}
