package script

import (
	"slices"

	"github.com/playfield/playfield"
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
	// Keys returns the names of the keys that were down, and that went down, on the last tick.
	Keys() (held, pressed []string)
	// PrintedByDraw returns what drawing the present state prints.
	PrintedByDraw() []string
	// ResumeUnder returns a copy of another script that begins from this game's state.
	// setupChanged reports that its setup makes a different state, which this game never had.
	ResumeUnder(s *Script) (resumed *Script, setupChanged bool, f *fault.Fault)
}

var _ Debugger = (*Game)(nil)

// Script implements Debugger.
func (g *Game) Script() *Script { return g.script }

// Started implements Debugger.
func (g *Game) Started() bool { return g.state.Data != nil }

// Retry implements Debugger.
func (g *Game) Retry() {
	if g.Started() {
		g.fault = nil
	}
}

// Trace implements Debugger.
func (g *Game) Trace() *vm.Trace {
	request := vm.Request{Op: vm.Draw, State: g.state}
	if g.last != nil {
		request = *g.last
	}
	if g.script.Fault != nil || g.fault != nil && g.fault.Stopped || g.picture != nil && g.picture.Fault != nil && g.picture.Fault.Stopped {
		return nil
	}
	request.Trace = true
	return g.script.do(request).Trace
}

// Keys implements Debugger.
func (g *Game) Keys() (held, pressed []string) {
	in := g.state.Input
	if g.fault != nil && g.last != nil && len(g.last.Inputs) > 0 {
		in = g.last.Inputs[0]
	}
	for i, key := range vm.Keys {
		if in.Held.Has(playfield.Action(i)) {
			held = append(held, key.Name)
		}
	}
	for _, i := range in.Presses {
		pressed = append(pressed, vm.Keys[i].Name)
	}
	return held, pressed
}

// PrintedByDraw implements Debugger.
func (g *Game) PrintedByDraw() []string { return g.draw().Printed }

// ResumeUnder implements Debugger.
func (g *Game) ResumeUnder(s *Script) (resumed *Script, setupChanged bool, f *fault.Fault) {
	request := vm.Request{Op: vm.Resume, Seed: g.seed, State: g.state}
	if before := g.script.do(vm.Request{Op: vm.Start, Seed: g.seed}); before.Fault == nil {
		request.Original = before.Ticks[0].State.Data
	}
	now := s.do(vm.Request{Op: vm.Start, Seed: g.seed})
	if now.Fault != nil {
		return nil, false, now.Fault
	}
	response := s.do(request)
	if response.Fault != nil {
		return nil, false, response.Fault
	}
	resumed = new(*s)
	resumed.Source = new(*s.Source)
	resumed.Source.Start, resumed.Source.Music = response.Ticks[0].State.Data, response.Ticks[0].State.Music
	resumed.describe()
	return resumed, !slices.Equal(request.Original, now.Ticks[0].State.Data), nil
}
