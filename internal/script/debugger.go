package script

import (
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/vm"
)

// Debugger is what a script's game offers to the studio.
type Debugger interface {
	playfield.Game
	match.Printer

	// Script returns what the game runs.
	Script() *Script
	// Started reports whether there is a state, which there is not if setup failed.
	Started() bool
	// Retry forgets a failed tick, so that the game can be stepped again.
	Retry()
	// Trace runs the last tick again, draws its outcome, and reports what both did. It
	// returns nil for a script that does not load or had to be stopped.
	Trace() *vm.Trace
	// Keys returns the names of the keys that were down, and that went down, for a player on the last tick.
	Keys(player int) (held, pressed []string)
	// PrintedByDraw returns what drawing the present state prints.
	PrintedByDraw() []string
	// ResumeUnder returns a copy of another script that begins from this game's state.
	// setupChanged reports that its setup makes a different state, which this game never had.
	// The fault is vm.CannotKeep if the other script works, but the state does not fit it,
	// and vm.PrintsAnew if its setup has something new to print.
	ResumeUnder(s *Script) (resumed *Script, setupChanged bool, f *fault.Fault)
	// FailsUnder reports whether another script fails at once: in drawing its first state, or in
	// its first tick, which has the input of this game's failed tick if there is one.
	FailsUnder(s *Script) bool
}

var _ Debugger = (*Game)(nil)

// Script implements Debugger.
func (g *Game) Script() *Script { return g.script }

// Started implements Debugger.
func (g *Game) Started() bool { return g.started }

// Retry implements Debugger.
func (g *Game) Retry() {
	if g.Started() {
		g.fault = nil
	}
}

// Trace implements Debugger.
func (g *Game) Trace() *vm.Trace {
	stopped := func(f *fault.Fault) bool { return f != nil && f.Stopped }
	switch {
	case g.script.Fault != nil || stopped(g.fault) || g.picture != nil && stopped(g.picture.Fault):
		return nil
	case g.last == setUp:
		return g.script.program.TraceStart(g.setup)
	case !g.started:
		return nil
	case g.last == restored:
		return g.replay(g.history).TraceStep(nil)
	}
	trace := g.replay(g.before).TraceStep(g.inputs)
	if g.last == failed {
		trace.State = g.live().Tree()
	}
	return trace
}

// Keys implements Debugger.
func (g *Game) Keys(player int) (held, pressed []string) {
	if !g.started {
		return nil, nil
	}
	in := &g.summary.Inputs[player]
	if g.last == failed {
		in = &g.inputs[player]
	}
	for _, code := range in.Down {
		if name := keys.NameOf(code); name != "" && !slices.Contains(held, name) {
			held = append(held, name)
		}
	}
	for _, event := range in.Events {
		if name := keys.NameOf(event.Key); event.Down && name != "" {
			pressed = append(pressed, name)
		}
	}
	return held, pressed
}

// PrintedByDraw implements Debugger.
func (g *Game) PrintedByDraw() []string {
	if !g.started {
		return nil
	}
	return g.paint().Printed
}

// ResumeUnder implements Debugger.
func (g *Game) ResumeUnder(s *Script) (resumed *Script, setupChanged bool, f *fault.Fault) {
	kept, f := s.program.Keep(g.snapshot())
	if f != nil {
		return nil, false, f
	}
	resumed = new(*s)
	resumed.Source = new(*s.Source)
	resumed.Source.Start, resumed.Source.Music = kept.Stored, kept.Music
	resumed.describe()
	return resumed, kept.SetupChanged, nil
}

// FailsUnder implements Debugger.
func (g *Game) FailsUnder(s *Script) bool {
	m, f := s.start(g.setup)
	if f != nil || m.Paint().Fault != nil {
		return true
	}
	inputs := make([]keys.Input, s.Info.Players)
	if g.last == failed {
		copy(inputs, g.inputs)
	}
	return m.Step(inputs) != nil || m.Paint().Fault != nil
}
