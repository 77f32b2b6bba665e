package blocks

import (
	"slices"

	"github.com/playfield/playfield"
)

// pathfinder finds the key presses that lead to landings, by a breadth-first search.
//
// The first search allows only soft drops that go all the way down, since those key sequences
// work at any soft drop speed. A second search, which can stop in mid-air, runs only if a
// landing needs it.
type pathfinder struct {
	field     *columns
	from      landing
	kickTries int

	midAir bool
	steps  []pathNode
	seen   [fullSpin + 1][4][16]uint64
	ends   map[landingKey]int // for each landing, the first step from which a hard drop reaches it
}

// pathNode is a position, and the action that leads to it from its parent.
type pathNode struct {
	landing
	action playfield.Action
	parent int
}

// landingKey identifies a landing by its cells and its spin.
type landingKey struct {
	cells [4]offset
	spin  spin
}

func newPathfinder(field *columns, from landing, kickTries int) *pathfinder {
	r := new(pathfinder)
	r.restart(field, from, kickTries)
	return r
}

// restart searches afresh, and keeps the memory of an earlier search.
func (r *pathfinder) restart(field *columns, from landing, kickTries int) {
	if r.ends == nil {
		r.steps, r.ends = make([]pathNode, 0, 256), make(map[landingKey]int, 64)
	}
	r.field, r.from, r.kickTries = field, from, kickTries
	r.midAir, r.steps = false, r.steps[:0]
	clear(r.ends)
	r.search()
}

func (r *pathfinder) spin(l landing) spin {
	if r.kickTries == 1 {
		return noSpin
	}
	return r.field.spinOf(l.piece, l.kick)
}

func (r *pathfinder) search() {
	r.seen = [fullSpin + 1][4][16]uint64{}
	next := len(r.steps)
	r.visit(r.from, 0, -1)
	for ; next < len(r.steps); next++ {
		here := r.steps[next].landing
		p := here.piece
		distance := r.field.dropDistance(here.piece)
		if distance > 0 {
			here = landing{p.moved(0, -distance), notRotated}
		}
		end := landingKey{here.piece.footprint(), r.spin(here)}
		if _, found := r.ends[end]; !found {
			r.ends[end] = next
		}
		for _, key := range rotationKeys {
			if to, kick := r.field.rotate(p, key.quarters, r.kickTries); kick >= 0 && p.kind != pieceO {
				r.visit(landing{to, int8(kick)}, key.action, next)
			}
		}
		r.visit(landing{p.moved(-1, 0), notRotated}, left, next)
		r.visit(landing{p.moved(1, 0), notRotated}, right, next)
		if distance > 0 && r.midAir {
			r.visit(landing{p.moved(0, -1), notRotated}, softDrop, next)
		} else if distance > 0 {
			r.visit(here, softDrop, next)
		}
	}
}

var rotationKeys = [...]struct {
	action   playfield.Action
	quarters uint8
}{{rotateCW, 1}, {rotateCCW, 3}, {rotate180, 2}}

func (r *pathfinder) visit(l landing, action playfield.Action, parent int) {
	p := l.piece
	seen := &r.seen[r.spin(l)][p.rotation&3][p.x&15]
	if bit := uint64(1) << (p.y & 63); *seen&bit == 0 && r.field.fits(p) {
		*seen |= bit
		r.steps = append(r.steps, pathNode{l, action, parent})
	}
}

// keys appends the presses that lock the piece at l, which must be reachable. A soft drop is
// repeated for each row that it covers.
func (r *pathfinder) keys(into []playfield.Action, l landing) []playfield.Action {
	end := landingKey{l.piece.footprint(), r.spin(l)}
	if _, found := r.ends[end]; !found && !r.midAir {
		r.midAir = true
		r.search()
	}
	first := len(into)
	into = append(into, hardDrop)
	for step := r.steps[r.ends[end]]; step.parent >= 0; step = r.steps[step.parent] {
		presses := int8(1)
		if step.action == softDrop {
			presses = r.steps[step.parent].piece.y - step.piece.y
		}
		for range presses {
			into = append(into, step.action)
		}
	}
	slices.Reverse(into[first:])
	return into
}
