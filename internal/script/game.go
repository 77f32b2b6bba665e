package script

import (
	"encoding/json"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/flat"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/scene"
)

// Game is a match of a script. When the script fails, it keeps the last good state.
type Game struct {
	script  *Script
	setup   playfield.Setup
	started bool
	summary vm.Summary
	history history     // of the present state
	machine *vm.Machine // in that state; nil until a clone or a game that has failed needs it

	// These are of the last tick, whether or not it failed. A clone has none.
	last     origin
	before   history
	inputs   []keys.Input
	sounds   []string
	printed  []string
	warnings []host.Warning
	fault    *fault.Fault

	picture      *vm.Picture // of the state, once it has been drawn
	slowPictures vm.Streak
}

// origin says what last happened to a game.
type origin uint8

const (
	restored origin = iota
	setUp
	stepped
	failed
)

func (s *Script) newGame(setup playfield.Setup) playfield.Game {
	g := &Game{script: s, setup: setup, fault: s.Fault, summary: vm.Summary{Width: s.Info.Width, Height: s.Info.Height}}
	if s.Fault != nil {
		return g
	}
	if s.Source.Start == nil {
		g.last = setUp
	}
	m, f := s.start(setup)
	g.sounds, g.printed, g.warnings, g.fault = m.Sounds(), m.Printed(), m.Warnings(), f
	if f == nil {
		g.started, g.machine, g.summary = true, m, m.Summary()
		g.history.steps = m.Steps()
	}
	return g
}

// Step implements playfield.Game. It does nothing while the game has a fault.
func (g *Game) Step(inputs []playfield.Input) {
	if g.fault != nil {
		return
	}
	if g.history.needsCheckpoint() {
		g.snapshot()
	}
	m := g.live()
	g.before, g.inputs = g.history, make([]keys.Input, len(g.summary.Inputs))
	for player := range g.inputs {
		g.inputs[player] = g.script.program.Layout.Read(&g.summary.Inputs[player], &inputs[player])
	}
	g.picture = nil
	g.fault = m.Step(g.inputs)
	g.printed, g.warnings = m.Printed(), m.Warnings()
	if g.fault != nil {
		g.last, g.machine, g.sounds = failed, nil, nil
		return
	}
	g.last, g.summary, g.sounds = stepped, m.Summary(), m.Sounds()
	g.history.add(g.inputs, m.Steps())
}

// LimitTick makes the later ticks fail after fewer steps than usual, until one has. It is for a game that is
// only shown, and never recorded or cloned.
func (g *Game) LimitTick(steps int64) {
	if g.started {
		g.live().LimitTick(steps)
	}
}

// Err implements match.Fallible.
func (g *Game) Err() error {
	if g.fault == nil {
		return nil
	}
	return g.fault
}

// paint returns the picture of a game that has started.
func (g *Game) paint() *vm.Picture {
	if g.picture != nil {
		return g.picture
	}
	g.picture = g.live().Paint()
	if g.picture.Fault == nil && g.slowPictures.TooSlow(g.picture.Steps) {
		g.picture.Fault, g.slowPictures = g.picture.TooSlow(), 0
	}
	return g.picture
}

// DrawErr implements match.Fallible. In Python draw is part of the tick, so its faults are Err's.
func (g *Game) DrawErr() error {
	if g.started && !g.script.program.Python() && g.paint().Fault != nil {
		return g.picture.Fault
	}
	return nil
}

// Draw implements playfield.Game. If draw fails, it adds what came before the fault.
func (g *Game) Draw(frame *scene.Frame, _ playfield.View) {
	if g.started {
		g.paint().Draw(frame)
	}
}

// Printed implements match.Printer.
func (g *Game) Printed() []string { return g.printed }

// Warnings returns those of the last tick or of the set-up.
func (g *Game) Warnings() []host.Warning { return g.warnings }

// Stage implements playfield.Game.
func (g *Game) Stage(playfield.View) scene.Stage {
	stage := g.script.program.Stage()
	stage.Width, stage.Height = g.summary.Width, g.summary.Height
	return stage
}

// Status implements playfield.Game.
func (g *Game) Status() playfield.Status { return g.summary.Status }

// Score implements playfield.Game.
func (g *Game) Score(player int) int { return g.summary.Scores[player] }

// Hash implements playfield.Game.
func (g *Game) Hash(h *playfield.Hash) {
	var digest []byte
	if g.started {
		digest = g.live().Digest()
	}
	h.Text(string(digest))
}

// AppendSounds implements playfield.Sounder.
func (g *Game) AppendSounds(ids []string) []string { return append(ids, g.sounds...) }

// Observe implements playfield.Observer. If there is no observation, it returns nil, and the game has failed.
func (g *Game) Observe(player int) any {
	if !g.started {
		return nil
	}
	data, f := g.live().Observe(player)
	if f != nil {
		g.fault, g.printed = f, nil
		return nil
	}
	return json.RawMessage(data)
}

// ObserveArray writes what an index makes of the observation's JSON, straight from the state. It fails as Observe does.
func (g *Game) ObserveArray(player int, index *flat.Index, array []float32) error {
	if !g.started {
		return g.Err()
	}
	if f := g.live().ObserveArray(player, index, array); f != nil {
		g.fault, g.printed = f, nil
		return f
	}
	return nil
}

// DefinesObserve reports whether the observation is the result of the script's observe.
func (g *Game) DefinesObserve() bool { return slices.Contains(g.script.Info.Hooks, "observe") }

// Reseed implements playfield.Reseeder. The new state becomes the checkpoint, since no inputs lead to it.
func (g *Game) Reseed(seed uint64) {
	if !g.started {
		return
	}
	g.live().Reseed(seed)
	g.history, g.last, g.picture = history{checkpoint: g.machine.Snapshot()}, restored, nil
}

// Clone implements playfield.Cloner. The clone holds a snapshot, and has no interpreter until it needs one.
func (g *Game) Clone() playfield.Game {
	clone := &Game{script: g.script, setup: g.setup, started: g.started, summary: g.summary, fault: g.fault}
	if g.started {
		clone.history.checkpoint = g.snapshot()
	}
	return clone
}

// Size returns about how many bytes a clone keeps in memory.
func (g *Game) Size() int {
	const fixed = 600
	if !g.started {
		return fixed
	}
	return fixed + g.snapshot().Size()
}
