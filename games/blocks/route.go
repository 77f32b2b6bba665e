package blocks

import (
	"slices"

	"github.com/playfield/playfield"
)

// router finds the keys that lead to landings, by a breadth-first search.
//
// It first lets a soft drop go only all the way down, since such keys work at
// any soft drop speed. It stops in mid-air only for landings that need it.
type router struct {
	field     *columns
	from      landing
	kickTries int

	midAir bool
	steps  []routeStep
	seen   [fullSpin + 1][4][16]uint64
	ends   map[ending]int // the step from which a hard drop first gives each
}

// routeStep is a place, and the action that leads to it from an earlier step.
type routeStep struct {
	landing
	action playfield.Action
	parent int
}

// ending is what tells one landing from another.
type ending struct {
	cells [4]offset
	spin  spin
}

func newRouter(field *columns, from landing, kickTries int) *router {
	r := &router{field: field, from: from, kickTries: kickTries, steps: make([]routeStep, 0, 256), ends: make(map[ending]int, 64)}
	r.search()
	return r
}

func (r *router) spin(l landing) spin {
	if r.kickTries == 1 {
		return noSpin
	}
	return r.field.spinOf(l.piece, l.kick)
}

func (r *router) search() {
	r.seen = [fullSpin + 1][4][16]uint64{}
	next := len(r.steps)
	r.visit(r.from, 0, -1)
	for ; next < len(r.steps); next++ {
		here := r.steps[next].landing
		p, room := here.piece, r.field.room(here.piece)
		if room > 0 {
			here = landing{p.moved(0, -room), noTurn}
		}
		end := ending{here.piece.footprint(), r.spin(here)}
		if _, found := r.ends[end]; !found {
			r.ends[end] = next
		}
		for _, turn := range turnKeys {
			if to, kick := r.field.turn(p, turn.quarters, r.kickTries); kick >= 0 && p.kind != pieceO {
				r.visit(landing{to, int8(kick)}, turn.action, next)
			}
		}
		r.visit(landing{p.moved(-1, 0), noTurn}, left, next)
		r.visit(landing{p.moved(1, 0), noTurn}, right, next)
		if room > 0 && r.midAir {
			r.visit(landing{p.moved(0, -1), noTurn}, softDrop, next)
		} else if room > 0 {
			r.visit(here, softDrop, next)
		}
	}
}

var turnKeys = [...]struct {
	action   playfield.Action
	quarters uint8
}{{rotateCW, 1}, {rotateCCW, 3}, {rotate180, 2}}

func (r *router) visit(l landing, action playfield.Action, parent int) {
	p := l.piece
	seen := &r.seen[r.spin(l)][p.rotation&3][p.x&15]
	if bit := uint64(1) << (p.y & 63); *seen&bit == 0 && r.field.fits(p) {
		*seen |= bit
		r.steps = append(r.steps, routeStep{l, action, parent})
	}
}

// keys appends the presses that lock the piece as one of its landings does.
// There is a soft drop for each row.
func (r *router) keys(into []playfield.Action, l landing) []playfield.Action {
	end := ending{l.piece.footprint(), r.spin(l)}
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
