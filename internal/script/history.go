package script

import (
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/vm"
)

// history leads to a state: from a checkpoint, through the inputs since. A copy of it stays valid as the game goes on.
type history struct {
	checkpoint *vm.Snapshot   // nil for the start of the game
	inputs     [][]keys.Input // of each tick and player
	steps      int64          // that it takes to get there
}

// A checkpoint is taken when replaying would cost more than some milliseconds, and so rarely that
// it adds about a tenth to the time of the ticks.
const (
	maxReplayedTicks = 256
	minReplayedSteps = 1_000_000
	stepsPerByte     = 40
)

func (h *history) add(inputs []keys.Input, steps int64) {
	h.inputs = append(h.inputs, inputs)
	h.steps += steps
}

func (h *history) needsCheckpoint() bool {
	limit := int64(minReplayedSteps)
	if h.checkpoint != nil {
		limit = min(max(limit, stepsPerByte*int64(h.checkpoint.Size())), vm.MaxSteps/4)
	}
	return len(h.inputs) >= maxReplayedTicks || h.steps > limit
}

// replay returns a new machine in the state that a history leads to. Each of its ticks has succeeded before,
// and so does again.
func (g *Game) replay(h history) *vm.Machine {
	var m *vm.Machine
	if h.checkpoint != nil {
		m = h.checkpoint.Restore()
	} else {
		m, _ = g.script.start(g.setup)
	}
	for _, inputs := range h.inputs {
		if f := m.Step(inputs); f != nil {
			panic("script: a tick fails when it is played again: " + f.Error())
		}
	}
	return m
}

// live returns the machine in the game's present state. The game must have started.
func (g *Game) live() *vm.Machine {
	if g.machine == nil {
		g.machine = g.replay(g.history)
	}
	return g.machine
}

// snapshot returns the present state, and makes it the checkpoint.
func (g *Game) snapshot() *vm.Snapshot {
	if g.history.checkpoint == nil || len(g.history.inputs) > 0 {
		g.history = history{checkpoint: g.live().Snapshot()}
	}
	return g.history.checkpoint
}
