package vm

import (
	"fmt"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/script/fault"
)

// The limits, besides the interpreter's own on memory and depth.
const (
	// MaxSteps is for the top level, for setup, for one tick, and in Starlark for one draw.
	MaxSteps = 100_000_000
	// slowSteps is what a slow tick takes. Slow ticks in a row may take MaxSteps in all.
	slowSteps = MaxSteps / 4
	// maxState is how many bytes a Python game's values may take between two ticks.
	maxState = 64 << 20
	// inspectSteps is for describing a state.
	inspectSteps = 2 * MaxSteps

	maxPrinted        = 200 // lines in a tick
	maxPrintedAtStart = 10_000
	maxSide           = 4096
)

// Streak holds the steps of the slow ticks that have come in a row.
type Streak int64

// TooSlow notes a tick's steps, and reports whether the streak has gone on too long.
func (s *Streak) TooSlow(steps int64) bool {
	if steps < slowSteps {
		*s = 0
		return false
	}
	*s += Streak(steps)
	return *s > MaxSteps
}

// checkSize measures a Python state if it may have outgrown its limit. When that is depends only on the state.
func (m *Machine) checkSize() {
	const leastInterval = 4 << 20
	if m.in.Allocated() < m.engine.nextSizeCheck {
		return
	}
	size := m.in.Measure()
	if size > maxState {
		f := fault.New(fmt.Sprintf("The script's variables have grown too large: the game's state has a limit of %s.", files.Size(maxState)),
			"Look for a list or a text that keeps growing, and remove what the game is done with.")
		f.Stopped = true
		m.in.Abort(m.atBusiestHook(f))
	}
	m.engine.nextSizeCheck = m.in.Allocated() + max(maxState-size, leastInterval)
}
