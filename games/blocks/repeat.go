package blocks

import "github.com/playfield/playfield"

// repeat is the state of auto-repeat for left and right. Each direction keeps
// its own charge, so the older one resumes at once when the newer is let go.
// Pieces do not touch it, so a charge survives a lock.
type repeat struct {
	newest playfield.Action
	charge [2]int32 // subticks held, less one ARR for each repeat
}

func (r *repeat) start(direction playfield.Action) {
	r.newest = direction
	r.charge[direction] = -subticksPerTick // the tick of the press counts as no time
}

// direction returns the direction that repeats, if either is held.
func (r *repeat) direction(held playfield.ActionSet) (playfield.Action, bool) {
	if held.Has(r.newest) {
		return r.newest, true
	}
	return r.newest ^ 1, held.Has(r.newest ^ 1)
}

// autoShift charges the held directions for one tick and makes the repeats
// that are due.
func (g *game) autoShift(held playfield.ActionSet) {
	if held&(1<<left|1<<right) == 0 {
		g.repeat.charge = [2]int32{}
	} else {
		g.repeatShift(held)
	}
}

// repeatShift is autoShift while a direction is held.
func (g *game) repeatShift(held playfield.ActionSet) {
	r, das, arr := &g.repeat, g.rules.das, g.rules.arr
	direction, _ := r.direction(held)
	if other := direction ^ 1; held.Has(other) {
		r.charge[other] = min(r.charge[other]+subticksPerTick, das)
	} else {
		r.charge[other] = 0
	}
	charge := &r.charge[direction]
	if *charge += subticksPerTick; *charge < das {
		return
	}
	cells := int32(width)
	if arr > 0 {
		cells = 1 + (*charge-das)/arr
	}
	*charge -= cells * arr
	if !g.shift(direction, int(cells)) {
		*charge = das // blocked: be ready the moment there is room
	}
}

// keepAtWall lets a charged direction with an ARR of 0 act between the presses
// of one tick, so that a turn or a new piece is at the wall before it drops.
func (g *game) keepAtWall(held playfield.ActionSet) {
	if direction, ok := g.repeat.direction(held); ok && g.repeat.charge[direction] >= g.rules.das {
		g.shift(direction, width)
	}
}
