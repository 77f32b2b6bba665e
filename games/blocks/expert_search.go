package blocks

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/playfield/playfield"
)

// beamWidth is how many positions the search keeps after each piece.
const beamWidth = 32

// node is a position in the search tree.
type node struct {
	field columns
	first plannedMove // the move at the root that leads to this node
	held  kind
	next  int // the index of the current piece in the queue

	streak     int
	backToBack bool
	// Lines of garbage that are pending, and lines inserted during the search. The search
	// cannot know where their holes are, so they are left out of the field and only add to its
	// height.
	pending, inserted int

	reward int // the sum of the rewards of the moves so far
	value  int // reward plus the static evaluation of the position
}

// beamSearch searches the current piece, the previews and hold, and keeps the best beamWidth
// positions at each depth. It uses only information that the observation shows.
type beamSearch struct {
	// tieBreakRand breaks near ties. Without it, two experts would play identical moves and
	// always draw.
	tieBreakRand playfield.Rand

	rules    *rules
	weights  *evalWeights
	queue    [1 + previews]kind
	layers   [2][]node // the beams of the previous and current depths, each sorted best first
	landings []landing
}

// best returns the first move towards the best position at the greatest depth.
func (b *beamSearch) best(g *game) plannedMove {
	b.rules = g.rules
	b.weights = &attackWeights
	if g.rules.classic || g.rules.Race {
		b.weights = &survivalWeights
	}
	b.queue[0] = g.piece.kind
	copy(b.queue[1:], g.randomizer.next[:])
	root := node{field: g.field.columns, held: g.held, streak: g.streak, backToBack: g.backToBack, pending: g.garbageQueue.pending()}

	b.layers[1] = b.layers[1][:0]
	for _, useHold := range [...]bool{false, true} {
		if from, ok := g.startPosition(useHold); ok {
			b.expandPiece(&root, from, useHold)
		}
	}
	// If every move loses, any will do.
	best := plannedMove{landing: g.field.appendLandings(b.landings[:0], landing{g.piece, g.lastKick}, g.rules.kickTries())[0]}
	for depth := 1; len(b.layers[1]) > 0; depth++ {
		best = b.layers[1][0].first
		b.layers[0], b.layers[1] = b.layers[1], b.layers[0][:0]
		if depth == len(b.queue) || depth == previews && g.held == none && !g.rules.classic {
			break // a first hold uses up a preview
		}
		for i := range b.layers[0] {
			b.expandNode(&b.layers[0][i])
		}
	}
	return best
}

// expandNode adds the children of a node, for its current piece and for the piece that hold
// would swap in.
func (b *beamSearch) expandNode(n *node) {
	own := b.queue[n.next]
	other := n.held
	if !n.field.fits(piece{kind: own, x: spawnX, y: spawnY}) {
		return
	}
	b.expandPiece(n, landing{piece{kind: own, x: spawnX, y: spawnY}, notRotated}, false)
	if b.rules.classic {
		return
	}
	if other == none {
		other = b.queue[n.next+1]
	}
	if p := (piece{kind: other, x: spawnX, y: spawnY}); other != own && n.field.fits(p) {
		b.expandPiece(n, landing{p, notRotated}, true)
	}
}

// expandPiece adds a child for each landing of one piece.
func (b *beamSearch) expandPiece(parent *node, from landing, useHold bool) {
	b.landings = parent.field.appendLandings(b.landings[:0], from, b.rules.kickTries())
	for _, l := range b.landings {
		if bottom, _ := l.piece.rowSpan(); bottom >= visible {
			continue
		}
		n := *parent
		n.next++
		if useHold {
			n.held = b.queue[parent.next]
			if parent.held == none {
				n.next++
			}
		}
		if parent.next == 0 {
			n.first = plannedMove{l, useHold}
			n.reward = b.tieBreakRand.IntN(8)
		}
		n.reward += b.weights.reward(n.lock(l), l.piece.kind)
		n.value = n.reward + b.weights.evaluate(&n)
		b.insert(&n)
	}
}

// lock applies a landing to the node, and returns its outcome.
func (n *node) lock(l landing) outcome {
	o := outcome{spin: n.field.spinOf(l.piece, l.kick)}
	n.field.stamp(l.piece)
	rows := n.field.fullRows()
	if rows == 0 {
		n.streak = 0
		n.inserted += n.pending
		n.pending = 0
		return o
	}
	n.field.remove(rows)
	o.lines = bits.OnesCount64(rows)
	o.perfect = n.field.usedRows() == 0 && n.inserted == 0
	o.backToBack = o.difficult() && n.backToBack
	o.combo = n.streak
	n.backToBack = o.difficult()
	n.streak++
	n.pending = max(n.pending-o.attack(), 0)
	return o
}

// insert adds a node to the beam if its value is high enough. Of two nodes with the same field
// and held piece, only the better is kept.
func (b *beamSearch) insert(n *node) {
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
