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
	// Breadcrumb, if set, hears of each line before it runs, so that a request
	// that kills its process leaves a trail.
	Breadcrumb func(file string, line int)
	// Early, if set, takes each tick that more follow, in place of the response.
	Early func(Tick)

	codes    map[uint64]*Code
	programs map[programKey]*program
}

type programKey struct {
	id     uint64
	traced bool
}

// Do carries out a request. It stops a script at the limits of steps, depth and
// time, but cannot bound its memory, or the time of a single operation.
func (m *Machine) Do(request *Request) *Response {
	const mostKept = 8
	if m.codes == nil || request.Code != nil && len(m.codes) >= mostKept {
		m.codes, m.programs = map[uint64]*Code{}, map[programKey]*program{}
	}
	if request.Code != nil {
		m.codes[request.ID] = request.Code
	}
	code, response := m.codes[request.ID], new(Response)
	if code == nil {
		return &Response{NeedsCode: true}
	}
	key := programKey{request.ID, request.Trace || m.Breadcrumb != nil}
	r := &run{program: m.programs[key], began: time.Now(), looping: map[int]entry{}, visits: map[int]int{}, breadcrumb: m.Breadcrumb, early: m.Early}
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
		err = r.traced(request, response)
	default:
		err = r.do(request, response)
	}
	if response.Printed = r.printed; err != nil {
		response.Fault = r.explain(err)
	}
	response.Took, response.Busy = time.Since(loaded), r.busy
	return response
}

func (r *run) do(request *Request, response *Response) error {
	if request.Op != Describe {
		r.printed = nil // of loading, which only a start shows
	}
	switch request.Op {
	case Describe:
		response.Info = r.info
		return nil
	case Start:
		r.printed = slices.Clone(r.printedOnLoad)
		return r.finish(response, r.start(request.Seed))
	case Resume:
		return r.finish(response, r.resume(request))
	case Step:
		return r.steps(request, response)
	}
	if err := r.restore(request.State); err != nil {
		return err
	}
	switch request.Op {
	case Restore:
		return r.finish(response, nil)
	case Observe:
		response.Observation = value.JSON(r.game)
		return nil
	}
	err := r.draw()
	response.Objects, r.lastDrawn = r.objects, len(r.objects)
	return err
}

// finish adds the present state to the response, unless there is an error.
func (r *run) finish(response *Response, err error) error {
	if err != nil {
		return err
	}
	state, err := r.store()
	if err == nil {
		response.Ticks = append(response.Ticks, Tick{State: state, Sounds: r.sounds, Printed: r.printed})
		r.sounds, r.printed = nil, nil
	}
	return err
}

func (r *run) start(seed uint64) error {
	r.game.Clear()
	r.thread = nil
	r.world = world{chance: playfield.NewRand(seed)}
	return r.hook("setup")
}

// steps ends early once it has used its share of time or of bytes, so the limits
// stay those of a tick.
func (r *run) steps(request *Request, response *Response) error {
	const shareOfTime, shareOfBytes = 20 * time.Millisecond, 1 << 20
	state, size := request.State, 0
	for i, input := range request.Inputs {
		err := r.restore(state)
		if err == nil {
			err = r.step(input)
		}
		if err = r.finish(response, err); err != nil {
			return err
		}
		state = response.Ticks[len(response.Ticks)-1].State
		if size += len(state.Data); state.Status != playfield.Running || size > shareOfBytes || time.Since(r.began) > shareOfTime {
			break
		}
		if r.early != nil && i+1 < len(request.Inputs) {
			r.early(response.Ticks[0])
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
		if err := r.hook("on_key", starlark.String(Keys[key].Name)); err != nil {
			return err
		}
	}
	if clicked {
		if err := r.hook("on_click", starlark.MakeInt(int(input.Pointer.X)), starlark.MakeInt(int(input.Pointer.Y))); err != nil {
			return err
		}
	}
	if err := r.hook("update"); err != nil {
		return err
	}
	return r.runTimers()
}

// draw works on a state that is about to be thrown away, so it can freeze it.
func (r *run) draw() error {
	r.game.Freeze()
	r.chance = playfield.NewRand(^r.chance.Uint64()) // apart from the numbers that the next tick gets
	return r.hook("draw")
}

// resume carries a state over to this code. It gains the fields and the timers
// that this code's setup has added, and loses timers whose functions are gone.
func (r *run) resume(request *Request) error {
	var known []timer
	if r.restore(State{Data: request.Original}) == nil {
		known = r.timers
	}
	if err := r.start(request.Seed); err != nil {
		return err
	}
	fresh, music := r.timers, r.music
	fields := value.NewGame()
	fields.Adopt(r.game)
	r.printed, r.sounds = nil, nil
	if err := r.restore(request.State); err != nil {
		return err
	}
	r.game.Adopt(fields)
	r.timers = slices.DeleteFunc(r.timers, func(t timer) bool { _, gone := r.missing[t.function]; return gone })
	for _, t := range fresh {
		same := func(other timer) bool { return other.function == t.function }
		if !slices.ContainsFunc(known, same) && !slices.ContainsFunc(r.timers, same) {
			t.due += r.tick
			r.timers = append(r.timers, t)
		}
	}
	if _, gone := r.sound(r.music, true); gone != nil && r.music != Silence {
		r.music = music
	}
	return nil
}

// traced does a request with its lines counted, and draws the outcome.
func (r *run) traced(request *Request, response *Response) error {
	twins := map[starlark.Value]starlark.Value{}
	r.counts = make([][2]int, len(r.marks))
	r.printed = nil
	var err error
	if request.Op == Start {
		r.printed = slices.Clone(r.printedOnLoad)
		err = r.start(request.Seed)
	} else if err = r.restore(request.State); err == nil {
		_, before, _ := value.Decode(request.State.Data, r.program, value.NewGame()) // it has just been read
		for i, container := range r.containers {
			twins[container] = before[i]
		}
		if request.Op == Step {
			err = r.step(request.Inputs[0])
		}
	}
	var outcome State
	if err == nil {
		outcome, err = r.store()
	}
	response.Trace = new(Trace)
	if err == nil {
		response.Trace.State = value.Changes(r.game, twins)
		if request.Op == Draw {
			outcome = request.State
		}
		if err = r.restore(outcome); err == nil {
			err = r.draw()
		}
	} else if request.Op == Step && r.restore(request.State) == nil {
		// The last good state stays, so that is the one to show.
		for _, container := range r.containers {
			twins[container] = container
		}
		response.Trace.State = value.Changes(r.game, twins)
	}
	response.Trace.Printed = r.printed
	r.account(response.Trace)
	return err
}

// hook calls one of the script's hooks, if it has it.
func (r *run) hook(name string, args ...starlark.Value) error {
	function := r.modules[r.code.Main][name]
	if function == nil {
		return nil
	}
	return r.call(name, function, args)
}
