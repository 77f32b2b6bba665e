package script

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/scene"
)

// Game is a match of a script. When the script fails, it keeps the last good state.
type Game struct {
	script *Script
	seed   uint64
	state  vm.State

	sounds  []string
	printed []string
	fault   *fault.Fault
	// last is the request that made the state, or failed to. A clone has none.
	last       *vm.Request
	picture    *vm.Response // of the state, once it has been drawn
	prefetched []outcome
	slowness   slowness
}

func (s *Script) newGame(setup playfield.Setup) playfield.Game {
	g := &Game{script: s, seed: setup.Seed, fault: s.Fault}
	switch start := (vm.State{Data: s.Source.Start, Music: s.Source.Music}); {
	case s.Fault != nil:
	case start.Data != nil:
		g.advance(vm.Request{Op: vm.Restore, State: start})
	default:
		g.advance(vm.Request{Op: vm.Start, Seed: setup.Seed})
	}
	return g
}

// do runs a request. It also stops a script whose ticks are each within the time limit,
// but together too slow.
func (g *Game) do(request vm.Request) *vm.Response {
	response := g.script.do(request)
	if response.Fault == nil && g.slowness.tooSlow(request.Op, response.Elapsed) {
		return &vm.Response{Fault: fault.SlowTicks.At(response.SlowestHook.File, g.script.Source.Scripts[response.SlowestHook.File], response.SlowestHook.Line, 0)}
	}
	return response
}

// slowness holds the time taken by the present streak of slow ticks, and by that of slow draws.
type slowness struct{ steps, draws time.Duration }

// tooSlow notes a request, and reports whether the streaks have gone on too long.
func (p *slowness) tooSlow(op vm.Op, took time.Duration) bool {
	const allowance = 100 * time.Millisecond
	run := &p.steps
	if op == vm.Draw {
		run = &p.draws
	}
	*run += took
	if took < allowance || op != vm.Step && op != vm.Draw {
		*run = 0
	}
	if *run <= took || p.steps+p.draws <= vm.TimeLimit {
		return false
	}
	*p = slowness{}
	return true
}

// outcome is the result of one tick.
type outcome struct {
	vm.Tick
	fault *fault.Fault
}

// outcomes lists a response's ticks, and last its fault, each with its input.
func outcomes(request vm.Request, response *vm.Response) (all []outcome) {
	for _, tick := range response.Ticks {
		all = append(all, outcome{Tick: tick})
	}
	if response.Fault != nil {
		failed := outcome{vm.Tick{Printed: response.Printed}, response.Fault}
		if len(all) < len(request.Inputs) {
			failed.State.Input = request.Inputs[len(all)]
		}
		all = append(all, failed)
	}
	return all
}

func (g *Game) advance(request vm.Request) { g.apply(request, outcomes(request, g.do(request))[0]) }

func (g *Game) apply(request vm.Request, o outcome) {
	g.last = &request
	g.fault = o.fault
	g.sounds, g.printed = o.Sounds, o.Printed
	if o.fault == nil {
		g.state = o.State
		g.picture = nil
	}
}

func (g *Game) input(in *playfield.Input) vm.Input {
	out := vm.Input{Pointer: in.Pointer}
	for action, key := range g.script.keys {
		if in.Held.Has(playfield.Action(action)) {
			out.Held = out.Held.With(key)
		}
	}
	for _, action := range in.Presses {
		out.Presses = append(out.Presses, g.script.keys[action])
	}
	return out
}

// Step implements playfield.Game.
func (g *Game) Step(inputs []playfield.Input) {
	in := g.input(&inputs[0])
	request := vm.Request{Op: vm.Step, State: g.state, Inputs: []vm.Input{in}}
	if len(g.prefetched) > 0 {
		if next := g.prefetched[0].State.Input; next.Held == in.Held && next.Pointer == in.Pointer && slices.Equal(next.Presses, in.Presses) {
			g.apply(request, g.prefetched[0])
			g.prefetched = g.prefetched[1:]
			return
		}
	}
	g.prefetched = nil
	g.advance(request)
}

// Prefetch implements match.Prefetcher. It saves a round trip for each tick.
func (g *Game) Prefetch(track match.Track, from, to int) {
	const maxTicks = 500
	if len(g.prefetched) > 0 || g.fault != nil || to-from < 2 {
		return
	}
	request := vm.Request{Op: vm.Step, State: g.state}
	for tick := from; tick < min(to, from+maxTicks, track.Ticks()); tick++ {
		request.Inputs = append(request.Inputs, g.input(track.At(tick)))
	}
	g.prefetched = outcomes(request, g.do(request))
}

// Err implements match.Fallible.
func (g *Game) Err() error {
	if g.fault == nil {
		return nil
	}
	return g.fault
}

func (g *Game) draw() *vm.Response {
	if g.picture == nil && g.Started() {
		g.picture = g.do(vm.Request{Op: vm.Draw, State: g.state})
	} else if g.picture == nil {
		g.picture = new(vm.Response)
	}
	return g.picture
}

// DrawErr implements match.Fallible.
func (g *Game) DrawErr() error {
	if f := g.draw().Fault; f != nil {
		return f
	}
	return nil
}

// Draw implements playfield.Game. If draw fails, it adds what came before the fault.
func (g *Game) Draw(frame *scene.Frame, _ playfield.View) {
	frame.Objects.Add(g.draw().Objects...)
	frame.Music = g.state.Music
}

// Printed implements match.Printer.
func (g *Game) Printed() []string { return g.printed }

// Stage implements playfield.Game.
func (g *Game) Stage(playfield.View) scene.Stage { return g.script.stage() }

// Status implements playfield.Game.
func (g *Game) Status() playfield.Status { return g.state.Status }

// Score implements playfield.Game.
func (g *Game) Score(int) int { return g.state.Score }

// Hash implements playfield.Game.
func (g *Game) Hash(h *playfield.Hash) { h.Text(string(g.state.Data)) }

// AppendSounds implements playfield.Sounder.
func (g *Game) AppendSounds(ids []string) []string { return append(ids, g.sounds...) }

// Observe implements playfield.Observer.
func (g *Game) Observe(int) any {
	if observation := g.script.do(vm.Request{Op: vm.Observe, State: g.state}).Observation; observation != nil {
		return json.RawMessage(observation)
	}
	return struct{}{}
}

// Clone implements playfield.Cloner. The state's bytes never change, so they are shared.
func (g *Game) Clone() playfield.Game {
	return &Game{script: g.script, seed: g.seed, state: g.state, fault: g.fault}
}

// Size returns about how many bytes a clone keeps in memory.
func (g *Game) Size() int { return cap(g.state.Data) + 300 }
