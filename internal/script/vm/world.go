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

// world is a game's state, apart from the fields of game.
type world struct {
	tick   int
	chance playfield.Rand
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

// store encodes the world as (game, tick, chance, status, timers).
func (r *run) store() (State, error) {
	timers := make(starlark.Tuple, len(r.timers))
	for i, t := range r.timers {
		timers[i] = starlark.Tuple{starlark.MakeInt(t.due), starlark.MakeInt(t.period), t.function, t.args}
	}
	next := r.chance // the seed of the next tick's numbers
	data, err := value.Encode(starlark.Tuple{
		r.game, starlark.MakeInt(r.tick), starlark.MakeInt64(int64(next.Uint64())), starlark.MakeInt(int(r.status)), timers,
	}, r.program, r.size)
	if unstorable, ok := errors.AsType[*value.Unstorable](err); ok {
		return State{}, r.refuse(unstorable)
	}
	state := State{Data: data, Status: r.status, Music: r.music, Input: r.input}
	if score, ok := starlark.AsFloat(r.game.Field("score")); ok && !math.IsNaN(score) {
		state.Score = int(min(max(score, -1<<53), 1<<53))
	}
	return state, nil
}

var errDamaged = fault.New("The stored state is damaged.", "Use an unedited copy of the recording.")

func (r *run) restore(state State) error {
	decoded, containers, err := value.Decode(state.Data, r.program, r.game)
	parts, _ := decoded.(starlark.Tuple)
	var game starlark.Value
	var timers starlark.Tuple
	var seed int64
	var status uint8
	r.thread = nil // each tick has its own steps
	r.world, r.containers, r.size = world{input: state.Input, music: state.Music}, containers, len(state.Data)
	if err != nil || starlark.UnpackPositionalArgs("", parts, nil, 5, &game, &r.tick, &seed, &status, &timers) != nil || game != r.game || status > uint8(playfield.Won) {
		return errDamaged
	}
	r.chance, r.status = playfield.NewRand(uint64(seed)), playfield.Status(status)
	for _, entry := range timers {
		var t timer
		if parts, _ = entry.(starlark.Tuple); starlark.UnpackPositionalArgs("", parts, nil, 4, &t.due, &t.period, &t.function, &t.args) != nil {
			return errDamaged
		}
		r.timers = append(r.timers, t)
	}
	return nil
}

// refuse explains a state that cannot be stored, at a line that sets its field.
func (r *run) refuse(u *value.Unstorable) *fault.Fault {
	holder, at := "A timer", r.survey.timers[""]
	if u.Field != "" {
		holder, at = "game."+u.Field, syntax.Position{}
		if uses := r.survey.fields[u.Field]; uses != nil {
			at = uses.last
		}
	}
	f := fault.New(fmt.Sprintf("%s has grown too large or lies too many levels deep: the game's state has a limit of %s.", holder, files.Size(value.MaxSize)),
		"Look for a list, a text or a number that keeps growing, and remove what the game is done with.")
	switch v := u.Value.(type) {
	case nil:
	case *starlark.Function:
		return r.place(fault.New(holder+" holds a function that has no name of its own, so it cannot be kept.",
			"Write it with def at the top level of the file, and use that name. A timer can pass it values: after(2, explode, enemy)."), v.Position())
	case *starlark.Builtin:
		f = fault.New(fmt.Sprintf("%s holds the method %s, which cannot be kept.", holder, v.Name()),
			"Write a function with def that calls it, and use that function's name.")
	default:
		f = fault.New(fmt.Sprintf("%s holds a value of type %s, which cannot be kept.", holder, v.Type()),
			"The state can hold numbers, texts, lists, dicts, sets, objs, grids and your own functions. Try list(...) around it.")
	}
	if at.IsValid() {
		return r.place(f, at)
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
		if r.timers[i].due = r.tick + t.period; t.period <= 0 {
			r.timers = slices.Delete(r.timers, i, i+1)
		}
		if err := r.call("a timer", t.function, t.args); err != nil {
			return err
		}
	}
}
