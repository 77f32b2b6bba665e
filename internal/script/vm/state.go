package vm

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/value"
)

// engineState is the part of a game's state that is not in the script's game object.
type engineState struct {
	tick   int
	rng    playfield.Rand
	status playfield.Status
	timers []timer

	input Input
	music string
}

type timer struct {
	due, period int // in ticks; a period of 0 runs once
	function    starlark.Callable
	args        starlark.Tuple
}

// encodeState encodes the whole state as the tuple (game, tick, seed, status, timers).
func (r *run) encodeState() (State, error) {
	timers := make(starlark.Tuple, len(r.timers))
	for i, t := range r.timers {
		timers[i] = starlark.Tuple{starlark.MakeInt(t.due), starlark.MakeInt(t.period), t.function, t.args}
	}
	next := r.rng // a copy, which gives the seed for the next tick
	data, err := value.Encode(starlark.Tuple{
		r.game, starlark.MakeInt(r.tick), starlark.MakeInt64(int64(next.Uint64())), starlark.MakeInt(int(r.status)), timers,
	}, r.program, r.stateSize)
	if unstorable, ok := errors.AsType[*value.UnstorableError](err); ok {
		return State{}, r.unstorableFault(unstorable)
	}
	state := State{Data: data, Status: r.status, Music: r.music, Input: r.input}
	if score, ok := starlark.AsFloat(r.game.Field("score")); ok && !math.IsNaN(score) {
		state.Score = int(min(max(score, -1<<53), 1<<53))
	}
	return state, nil
}

var errDamaged = fault.New("The stored state is damaged.", "Use an unedited copy of the recording.")

func (r *run) decodeState(state State) error {
	decoded, containers, err := value.Decode(state.Data, r.program, r.game)
	parts, _ := decoded.(starlark.Tuple)
	var game starlark.Value
	var timers starlark.Tuple
	var seed int64
	var status uint8
	r.thread = nil // so that each tick has its own step limit
	r.engineState = engineState{input: state.Input, music: state.Music}
	r.containers = containers
	r.stateSize = len(state.Data)
	if err != nil || starlark.UnpackPositionalArgs("", parts, nil, 5, &game, &r.tick, &seed, &status, &timers) != nil || game != r.game || status > uint8(playfield.Won) {
		return errDamaged
	}
	r.rng = playfield.NewRand(uint64(seed))
	r.status = playfield.Status(status)
	for _, entry := range timers {
		var t timer
		parts, _ = entry.(starlark.Tuple)
		if starlark.UnpackPositionalArgs("", parts, nil, 4, &t.due, &t.period, &t.function, &t.args) != nil {
			return errDamaged
		}
		r.timers = append(r.timers, t)
	}
	return nil
}

// unstorableFault explains a state that cannot be stored, at a line that sets the offending
// field.
func (r *run) unstorableFault(u *value.UnstorableError) *fault.Fault {
	holder := "A timer"
	at := r.analysis.timers[""]
	if u.Field != "" {
		holder = "game." + u.Field
		at = syntax.Position{}
		if uses := r.analysis.fields[u.Field]; uses != nil {
			at = uses.last
		}
	}
	f := fault.New(fmt.Sprintf("%s has grown too large or lies too many levels deep: the game's state has a limit of %s.", holder, files.Size(value.MaxSize)),
		"Look for a list, a text or a number that keeps growing, and remove what the game is done with.")
	switch v := u.Value.(type) {
	case nil:
	case *starlark.Function:
		return r.locate(fault.New(holder+" holds a function that has no name of its own, so it cannot be kept.",
			"Write it with def at the top level of the file, and use that name. A timer can pass it values: after(2, explode, enemy)."), v.Position())
	case *starlark.Builtin:
		f = fault.New(fmt.Sprintf("%s holds the method %s, which cannot be kept.", holder, v.Name()),
			"Write a function with def that calls it, and use that function's name.")
	default:
		f = fault.New(fmt.Sprintf("%s holds a value of type %s, which cannot be kept.", holder, v.Type()),
			"The state can hold numbers, texts, lists, dicts, sets, objs, grids and your own functions. Try list(...) around it.")
	}
	if at.IsValid() {
		return r.locate(f, at)
	}
	return f
}

// runTimers calls the timers that are due, in the order they were set.
func (r *run) runTimers() error {
	for {
		i := slices.IndexFunc(r.timers, func(t timer) bool { return t.due <= r.tick })
		if i < 0 {
			return nil
		}
		t := r.timers[i]
		r.timers[i].due = r.tick + t.period
		if t.period <= 0 {
			r.timers = slices.Delete(r.timers, i, i+1)
		}
		if err := r.call("a timer", t.function, t.args); err != nil {
			return err
		}
	}
}
