package blocks

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/playfield/playfield"
)

// beamWidth is how many positions the search keeps after each piece.
const beamWidth = 32

// node is a position some pieces ahead.
type node struct {
	field columns
	first choice // the move that leads towards it
	held  kind
	next  int // the index in the queue of the piece in play

	streak     int
	backToBack bool
	// Garbage that still waits, and that has entered. Its holes cannot be known,
	// so the field leaves it out and only the height counts it.
	waiting, risen int

	earned int // by the moves so far
	value  int // that and the position's worth
}

// beam is a search of the known pieces that keeps only the best positions at each
// depth. It reads nothing that the observation does not show.
type beam struct {
	// whim breaks near ties, or two experts would mirror each other to a draw.
	whim playfield.Rand

	rules    *rules
	taste    *taste
	queue    [1 + previews]kind
	layers   [2][]node // the last depth's best, and this one's, each best first
	landings []landing
}

// best returns the first move towards the best position at the greatest depth.
func (b *beam) best(g *game) choice {
	b.rules, b.taste = g.rules, &attacking
	if g.rules.classic || g.rules.Race {
		b.taste = &tidy
	}
	b.queue[0] = g.piece.kind
	copy(b.queue[1:], g.dealer.next[:])
	root := node{field: g.field.columns, held: g.held, streak: g.streak, backToBack: g.backToBack, waiting: g.exchange.waiting()}

	b.layers[1] = b.layers[1][:0]
	for _, swaps := range [...]bool{false, true} {
		if from, ok := g.origin(swaps); ok {
			b.expand(&root, from, swaps)
		}
	}
	// If every move loses, any will do.
	best := choice{landing: g.field.landingsAfter(b.landings[:0], landing{g.piece, g.lastKick}, g.rules.kickTries())[0]}
	for depth := 1; len(b.layers[1]) > 0; depth++ {
		best = b.layers[1][0].first
		b.layers[0], b.layers[1] = b.layers[1], b.layers[0][:0]
		if depth == len(b.queue) || depth == previews && g.held == none && !g.rules.classic {
			break // a first hold uses up a preview
		}
		for i := range b.layers[0] {
			b.branch(&b.layers[0][i])
		}
	}
	return best
}

// branch expands a node by its piece in play, and by the one that hold would bring.
func (b *beam) branch(n *node) {
	own, other := b.queue[n.next], n.held
	if !n.field.fits(piece{kind: own, x: spawnX, y: spawnY}) {
		return
	}
	b.expand(n, landing{piece{kind: own, x: spawnX, y: spawnY}, noTurn}, false)
	if b.rules.classic {
		return
	}
	if other == none {
		other = b.queue[n.next+1]
	}
	if p := (piece{kind: other, x: spawnX, y: spawnY}); other != own && n.field.fits(p) {
		b.expand(n, landing{p, noTurn}, true)
	}
}

// expand offers the position after each landing of one piece.
func (b *beam) expand(parent *node, from landing, swaps bool) {
	b.landings = parent.field.landingsAfter(b.landings[:0], from, b.rules.kickTries())
	for _, l := range b.landings {
		if bottom, _ := l.piece.span(); bottom >= visible {
			continue
		}
		n := *parent
		if n.next++; swaps {
			if n.held = b.queue[parent.next]; parent.held == none {
				n.next++
			}
		}
		if parent.next == 0 {
			n.first, n.earned = choice{l, swaps}, b.whim.IntN(8)
		}
		n.earned += b.taste.reward(n.lock(l), l.piece.kind)
		n.value = n.earned + b.taste.worth(&n)
		b.offer(&n)
	}
}

// lock plays a landing, and returns what it achieves.
func (n *node) lock(l landing) outcome {
	o := outcome{spin: n.field.spinOf(l.piece, l.kick)}
	n.field.stamp(l.piece)
	rows := n.field.fullRows()
	if rows == 0 {
		n.streak, n.waiting, n.risen = 0, 0, n.risen+n.waiting
		return o
	}
	n.field.remove(rows)
	o.lines, o.perfect = bits.OnesCount64(rows), n.field.usedRows() == 0 && n.risen == 0
	o.backToBack, o.combo = o.difficult() && n.backToBack, n.streak
	n.backToBack, n.streak = o.difficult(), n.streak+1
	n.waiting = max(n.waiting-o.attack(), 0)
	return o
}

// offer keeps a node if it is among the best, and the best way to its position.
func (b *beam) offer(n *node) {
	kept := b.layers[1]
	if len(kept) == beamWidth && n.value <= kept[beamWidth-1].value {
		return
	}
	place := sort.Search(len(kept), func(i int) bool { return kept[i].value < n.value })
	for i := range kept {
		if other := &kept[i]; other.held == n.held && other.field == n.field {
			if i < place {
				return
			}
			kept = slices.Delete(kept, i, i+1)
			break
		}
	}
	b.layers[1] = slices.Insert(kept[:min(len(kept), beamWidth-1)], place, *n)
}
