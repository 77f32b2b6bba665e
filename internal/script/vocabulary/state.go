package vocabulary

import (
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
)

// State is what the vocabulary keeps from tick to tick. It is a root of the interpreter.
type State struct {
	// Game is the object that a script knows as game.
	Game   *interp.Instance
	Timers []Timer
	// Seed is what a Starlark script's generator begins the next tick with.
	Seed uint64
	// Rand is that generator, while a hook runs.
	Rand playfield.Rand

	constants int // how many objs a Starlark script has made at the top level
}

// Timer is a call that after or every has arranged.
type Timer struct {
	Due, Period int // in ticks; a period of 0 runs once
	Function    interp.Value
	Args        interp.Value // a tuple
}

const rootName = "playfield.vocabulary"

func init() { interp.Register[State](rootName) }

// StateOf returns an interpreter's State, which it makes on first use.
func StateOf(in *interp.Interp) *State {
	s, ok := in.Root(rootName).Object().(*State)
	if !ok {
		s = &State{Game: state.NewGame(in)}
		in.SetRoot(rootName, interp.Of(s))
	}
	return s
}

// Type implements interp.Object.
func (*State) Type() *interp.Type { return interp.ObjectType }

// State implements interp.Object.
func (s *State) State(c *interp.Codec) {
	interp.Pointer(c, &s.Game)
	c.Uint64(&s.Seed)
	if n := c.Len(len(s.Timers), 0); c.Decoding() {
		s.Timers = make([]Timer, n)
	}
	for i := range s.Timers {
		t := &s.Timers[i]
		c.Int(&t.Due)
		c.Int(&t.Period)
		c.Value(&t.Function)
		c.Value(&t.Args)
		c.Check(t.Args.Type() == interp.TupleType)
	}
}

// RunTimers passes each timer that is due to call, in the order in which they were set.
func (s *State) RunTimers(in *interp.Interp, call func(function interp.Value, args ...interp.Value)) {
	for tick := host.Of(in).Tick; ; {
		in.Step(len(s.Timers) / 4)
		i := slices.IndexFunc(s.Timers, func(t Timer) bool { return t.Due <= tick })
		if i < 0 {
			return
		}
		t := s.Timers[i]
		s.Timers[i].Due = tick + t.Period
		if t.Period <= 0 {
			s.Timers = slices.Delete(s.Timers, i, i+1)
		}
		call(t.Function, slices.Clone(t.Args.Object().(*interp.Tuple).Items)...)
	}
}
