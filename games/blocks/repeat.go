package blocks

import "github.com/playfield/playfield"

// repeat is the state of delayed auto shift (DAS) for left and right. Each direction keeps its
// own charge, so the older one resumes at once when the newer is released. Spawning a piece
// does not reset it, so a charge survives a lock.
type repeat struct {
	newest playfield.Action
	charge [2]int32 // subticks held, minus one ARR for each repeat so far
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
	r := &g.repeat
	das := int32(g.rules.das)
	arr := int32(g.rules.arr)
	direction, _ := r.direction(held)
	if other := direction ^ 1; held.Has(other) {
		r.charge[other] = min(r.charge[other]+subticksPerTick, das)
	} else {
		r.charge[other] = 0
	}
	charge := &r.charge[direction]
	*charge += subticksPerTick
	if *charge < das {
		return
	}
	cells := int32(width)
	if arr > 0 {
		cells = 1 + (*charge-das)/arr
	}
	*charge -= cells * arr
	if !g.shift(direction, int(cells)) {
		*charge = das // blocked: stay charged, to move as soon as there is room
	}
}

// chargeRepeat charges the held directions for one tick in which the piece cannot move.
func (g *game) chargeRepeat(in *playfield.Input) {
	r := &g.repeat
	for _, action := range in.Presses {
		if action == left || action == right {
			r.start(action)
		}
	}
	for direction := left; direction <= right; direction++ {
		if in.Held.Has(direction) {
			r.charge[direction] = min(r.charge[direction]+subticksPerTick, int32(g.rules.das))
		} else {
			r.charge[direction] = 0
		}
	}
}

// keepAtWall applies a charged direction between the presses of one tick when ARR is 0, so
// that a rotated or newly spawned piece is at the wall before it drops.
func (g *game) keepAtWall(held playfield.ActionSet) {
	if direction, ok := g.repeat.direction(held); ok && g.repeat.charge[direction] >= int32(g.rules.das) {
		g.shift(direction, width)
	}
}
