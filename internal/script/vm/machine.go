package vm

import (
	"slices"
	"time"

	"go.starlark.net/starlark"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/value"
)

// Machine answers requests one at a time. The zero value is ready to use.
type Machine struct {
	// OnLine, if set, is called before a line runs, so that the caller can tell where the
	// script was if the request kills the process.
	OnLine func(file string, line int)
	// OnTick, if set, receives each tick of a Step that is followed by another, and the
	// response omits those ticks.
	OnTick func(Tick)

	codes    map[uint64]*Code
	programs map[programKey]*program
}

type programKey struct {
	id     uint64
	traced bool
}

// Do runs a request. It stops a script at the limits on steps, call depth and time, but cannot
// limit its memory, or the time of a single operation.
func (m *Machine) Do(request *Request) *Response {
	const maxCachedCodes = 8
	if m.codes == nil || request.Code != nil && len(m.codes) >= maxCachedCodes {
		m.codes = map[uint64]*Code{}
		m.programs = map[programKey]*program{}
	}
	if request.Code != nil {
		m.codes[request.ID] = request.Code
	}
	code := m.codes[request.ID]
	response := new(Response)
	if code == nil {
		return &Response{NeedsCode: true}
	}
	key := programKey{request.ID, request.Trace || m.OnLine != nil}
	r := &run{program: m.programs[key], began: time.Now(), activeLoops: map[int]loopEntry{}, lineVisits: map[int]int{}, onLine: m.OnLine, onTick: m.OnTick}
	var err error
	if r.program == nil {
		r.program = newProgram(code, key.traced)
		if err = r.loadMain(); err == nil {
			m.programs[key] = r.program
		}
	}
	loaded := time.Now()
	switch {
	case err != nil:
	case request.Trace:
		err = r.doTraced(request, response)
	default:
		err = r.do(request, response)
	}
	response.Printed = r.printed
	if err != nil {
		response.Fault = r.toFault(err)
	}
	response.Elapsed = time.Since(loaded)
	response.SlowestHook = r.slowestHook
	return response
}

func (r *run) do(request *Request, response *Response) error {
	if request.Op != Describe {
		r.printed = nil // the top level's output is shown only by Start
	}
	switch request.Op {
	case Describe:
		response.Info = r.info
		return nil
	case Start:
		r.printed = slices.Clone(r.printedOnLoad)
		return r.appendTick(response, r.start(request.Seed))
	case Resume:
		return r.appendTick(response, r.resume(request))
	case Step:
		return r.steps(request, response)
	}
	if err := r.decodeState(request.State); err != nil {
		return err
	}
	switch request.Op {
	case Restore:
		return r.appendTick(response, nil)
	case Observe:
		response.Observation = value.JSON(r.game)
		return nil
	}
	err := r.draw()
	response.Objects = r.objects
	r.lastObjectCount = len(r.objects)
	return err
}

// appendTick adds the current state to the response, unless there is an error.
func (r *run) appendTick(response *Response, err error) error {
	if err != nil {
		return err
	}
	state, err := r.encodeState()
	if err == nil {
		response.Ticks = append(response.Ticks, Tick{State: state, Sounds: r.sounds, Printed: r.printed})
		r.sounds, r.printed = nil, nil
	}
	return err
}

func (r *run) start(seed uint64) error {
	r.game.Clear()
	r.thread = nil
	r.engineState = engineState{rng: playfield.NewRand(seed)}
	return r.callHook("setup")
}

// steps runs a tick for each input. It returns early once it has used its time slice or
// produced maxBytes of state, so that the limits of a request are in effect those of one tick.
func (r *run) steps(request *Request, response *Response) error {
	const timeSlice, maxBytes = 20 * time.Millisecond, 1 << 20
	state := request.State
	size := 0
	for i, input := range request.Inputs {
		err := r.decodeState(state)
		if err == nil {
			err = r.step(input)
		}
		if err = r.appendTick(response, err); err != nil {
			return err
		}
		state = response.Ticks[len(response.Ticks)-1].State
		size += len(state.Data)
		if state.Status != playfield.Running || size > maxBytes || time.Since(r.began) > timeSlice {
			break
		}
		if r.onTick != nil && i+1 < len(request.Inputs) {
			r.onTick(response.Ticks[0])
			response.Ticks = nil
		}
	}
	return nil
}

func (r *run) step(input Input) error {
	clicked := input.Pointer.Down && !r.input.Pointer.Down
	r.input = input
	r.tick++
	for _, key := range input.Presses {
		if err := r.callHook("on_key", starlark.String(Keys[key].Name)); err != nil {
			return err
		}
	}
	if clicked {
		if err := r.callHook("on_click", starlark.MakeInt(int(input.Pointer.X)), starlark.MakeInt(int(input.Pointer.Y))); err != nil {
			return err
		}
	}
	if err := r.callHook("update"); err != nil {
		return err
	}
	return r.runTimers()
}

// draw runs the draw hook. It can freeze the state, which is discarded afterwards.
func (r *run) draw() error {
	r.game.Freeze()
	r.rng = playfield.NewRand(^r.rng.Uint64()) // a different sequence from the one that the next tick gets
	return r.callHook("draw")
}

// resume migrates a state to edited code. The state gains the fields and timers that the new
// setup adds, and loses the timers whose functions no longer exist.
func (r *run) resume(request *Request) error {
	var known []timer
	if r.decodeState(State{Data: request.Original}) == nil {
		known = r.timers
	}
	if err := r.start(request.Seed); err != nil {
		return err
	}
	fresh := r.timers
	music := r.music
	fields := value.NewGame()
	fields.MergeMissing(r.game)
	r.printed, r.sounds = nil, nil
	if err := r.decodeState(request.State); err != nil {
		return err
	}
	r.game.MergeMissing(fields)
	r.timers = slices.DeleteFunc(r.timers, func(t timer) bool {
		_, gone := r.missing[t.function]
		return gone
	})
	for _, t := range fresh {
		same := func(other timer) bool { return other.function == t.function }
		if !slices.ContainsFunc(known, same) && !slices.ContainsFunc(r.timers, same) {
			t.due += r.tick
			r.timers = append(r.timers, t)
		}
	}
	if _, gone := r.findSound(r.music, true); gone != nil && r.music != Silence {
		r.music = music
	}
	return nil
}

// doTraced runs a request and then draws the resulting state, counting lines and conditions
// throughout.
func (r *run) doTraced(request *Request, response *Response) error {
	previous := map[starlark.Value]starlark.Value{}
	r.counts = make([][2]int, len(r.probes))
	r.printed = nil
	var err error
	if request.Op == Start {
		r.printed = slices.Clone(r.printedOnLoad)
		err = r.start(request.Seed)
	} else if err = r.decodeState(request.State); err == nil {
		_, before, _ := value.Decode(request.State.Data, r.program, value.NewGame()) // the same data has just been decoded
		for i, container := range r.containers {
			previous[container] = before[i]
		}
		if request.Op == Step {
			err = r.step(request.Inputs[0])
		}
	}
	var outcome State
	if err == nil {
		outcome, err = r.encodeState()
	}
	response.Trace = new(Trace)
	if err == nil {
		response.Trace.State = value.Changes(r.game, previous)
		if request.Op == Draw {
			outcome = request.State
		}
		if err = r.decodeState(outcome); err == nil {
			err = r.draw()
		}
	} else if request.Op == Step && r.decodeState(request.State) == nil {
		// The tick failed, so show the state from before it, with nothing marked as changed.
		for _, container := range r.containers {
			previous[container] = container
		}
		response.Trace.State = value.Changes(r.game, previous)
	}
	response.Trace.Printed = r.printed
	r.addCounts(response.Trace)
	return err
}

// callHook calls one of the script's hooks, if it is defined.
func (r *run) callHook(name string, args ...starlark.Value) error {
	function := r.modules[r.code.Main][name]
	if function == nil {
		return nil
	}
	return r.call(name, function, args)
}
