package vm

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/inspect"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/pgzero"
	"github.com/playfield/playfield/internal/script/vocabulary"
)

// Machine is one game of a Program. After a fault from Start or Step, only Printed and Sounds are of use.
type Machine struct {
	program      *Program
	in           *interp.Interp
	game         host.Game
	engine       *engine
	vocabulary   *vocabulary.State
	functions    *functionNames // of a Starlark game
	arrays       inspect.ArrayWriter
	spareMembers []inspect.Member // room for the variables, while it is known that nobody keeps them

	// shownSeed is a Starlark game's seed from before Reseed, until the next tick. So the state looks as it did.
	shownSeed *uint64

	// updateTakesTime caches whether knownUpdate has a parameter.
	knownUpdate     interp.Value
	updateTakesTime bool

	limit   int64 // on the steps of a tick, or of a Starlark game's draw
	steps   int64 // that the last call of try took
	drawn   bool  // draw has run since the match began
	busiest struct {
		steps int64
		at    interp.Position
	} // the hook that has taken most steps in this tick
	// afterHooks, if set, is called when a tick's hooks have run.
	afterHooks func()
}

// engine is what a Machine keeps from tick to tick. It is a root of the interpreter.
type engine struct {
	progress host.Progress
	// hooks holds the functions as they were when the game began, since Pygame Zero looks them up only once.
	hooks         [hookCount]interp.Value
	width, height int

	streak        Streak
	nextSizeCheck int64 // in bytes allocated
}

const engineRoot = "playfield.engine"

func init() { interp.Register[engine](engineRoot) }

func (*engine) Type() *interp.Type { return interp.ObjectType }

func (e *engine) State(c *interp.Codec) {
	status := int(e.progress.Status)
	c.Int(&e.progress.Tick)
	c.Int(&status)
	c.Int64((*int64)(&e.progress.Slept))
	c.Check(e.progress.Tick >= 0 && status >= 0 && status <= int(playfield.Won))
	e.progress.Status = playfield.Status(status)
	if c.Hashing() {
		return
	}
	for i := range e.hooks {
		c.Optional(&e.hooks[i])
	}
	c.Int(&e.width)
	c.Int(&e.height)
	c.Check(min(e.width, e.height) >= 1 && max(e.width, e.height) <= maxSide)
	c.Int64((*int64)(&e.streak))
	c.Int64(&e.nextSizeCheck)
}

// blank returns a machine with no interpreter yet, and the options for one.
func (p *Program) blank(setup playfield.Setup) (*Machine, interp.Options) {
	m := &Machine{program: p, limit: MaxSteps, game: host.Game{Assets: p.assets, Python: p.Python(), Bot: p.driver != nil, Setup: setup, Background: p.Info.Background}}
	m.game.Explain, m.game.Seated, m.game.Inputs = p.explain, p.seated, make([]keys.Input, p.Info.Players)
	options := p.dialect.options()
	options.Host, options.Print = &m.game, m.game.Print
	return m, options
}

// newMachine returns a machine that has run nothing.
func (p *Program) newMachine(setup playfield.Setup, width, height int) *Machine {
	m, options := p.blank(setup)
	m.in = interp.New(options)
	m.in.SetSteps(MaxSteps)
	m.engine = &engine{width: width, height: height}
	m.in.SetRoot(engineRoot, interp.Of(m.engine))
	m.vocabulary = vocabulary.StateOf(m.in)
	m.game.Width, m.game.Height = width, height
	return m
}

// Start begins a game.
func (p *Program) Start(setup playfield.Setup) (*Machine, *fault.Fault) {
	m := p.dialect.create(setup)
	return m, m.setUp()
}

// Resume begins a game from a state that Keep returned.
func (p *Program) Resume(stored []byte, music string, setup playfield.Setup) (*Machine, *fault.Fault) {
	m, f := p.dialect.fromStored(stored, setup)
	if f != nil {
		m, _ = p.blank(setup)
	}
	m.game.Music = music
	return m, f
}

func (m *Machine) setUp() *fault.Fault {
	return m.advance(m.program.dialect.begin, func() {})
}

// Step plays one tick, with an input for each player. It keeps the slice, which must not change.
func (m *Machine) Step(inputs []keys.Input) *fault.Fault {
	m.game.BeginPrinting(maxPrinted)
	m.game.BeginTick(m.in)
	m.game.Inputs, m.game.Claims = inputs, nil
	m.game.Tick++
	return m.advance(m.program.dialect.tick, func() {
		if m.engine.streak.TooSlow(m.limit - m.in.Steps()) {
			m.in.Abort(m.atBusiestHook(fault.SlowTicks))
		}
	})
}

// LimitTick lowers the number of steps that a tick may take. A snapshot does not keep that.
func (m *Machine) LimitTick(steps int64) { m.limit = min(steps, MaxSteps) }

// advance runs hooks that change the state, then check, and then readies the state to be kept.
func (m *Machine) advance(hooks func(m *Machine), check func()) *fault.Fault {
	return m.try(m.limit, func() {
		if m.in.Catch(interp.SystemExit, func() { hooks(m) }) != nil {
			m.game.End(playfield.Over)
		}
		m.game.EndTick(m.in)
		check()
		if m.program.seated {
			m.judge()
		}
		m.engine.progress = m.game.Progress
		if m.afterHooks != nil {
			m.afterHooks()
		}
		m.program.dialect.settle(m)
	})
}

// try runs f with a number of steps, and explains what ended it early.
func (m *Machine) try(steps int64, f func()) *fault.Fault {
	m.in.SetSteps(steps)
	m.busiest.steps, m.busiest.at = 0, interp.Position{}
	err := m.in.Try(f)
	m.steps = steps - m.in.Steps()
	if err != nil {
		return m.program.explain(err, m.game.Hook)
	}
	return nil
}

// call calls a hook or a timer's function, unless it is unset.
func (m *Machine) call(hook string, function interp.Value, args ...interp.Value) interp.Value {
	if !function.IsSet() {
		return function
	}
	m.game.Hook = hook
	before := m.in.Steps()
	result := m.in.Call(function, args...)
	if def, ok := function.Object().(*interp.Function); ok && before-m.in.Steps() >= m.busiest.steps {
		m.busiest.steps, m.busiest.at = before-m.in.Steps(), def.Position()
	}
	return result
}

// atBusiestHook places a fault at the def of the hook that has taken most steps.
func (m *Machine) atBusiestHook(f *fault.Fault) *fault.Fault {
	if at := m.busiest.at; at.Line > 0 {
		return m.program.report.At(f, at.File, at.Line, 0)
	}
	return m.program.report.At(f, m.game.Source.Main, 0, 0)
}

// Summary is what can be asked of a game without an interpreter.
type Summary struct {
	Tick          int
	Status        playfield.Status
	Scores        Scores
	Width, Height int
	Inputs        []keys.Input // of the last tick
}

// Summary describes the present state.
func (m *Machine) Summary() Summary {
	s := Summary{Tick: m.game.Tick, Status: m.game.Status, Width: m.game.Width, Height: m.game.Height, Inputs: m.game.Inputs}
	s.Scores, _ = m.scores() // a tick that leaves them unsound fails
	return s
}

// Stored returns what Pygame Zero's storage holds, as JSON. It is empty until the script has used storage.
func (m *Machine) Stored() (string, error) { return pgzero.Stored(m.in) }

// Steps returns how many steps the last tick, draw or set-up took.
func (m *Machine) Steps() int64 { return m.steps }

// Printed returns the lines of the last tick, draw or set-up.
func (m *Machine) Printed() []string { return m.game.Printed() }

// Warnings returns those of the last tick or set-up, which Printed shows too.
func (m *Machine) Warnings() []host.Warning { return m.game.Console.Warnings() }

// Sounds returns the IDs of the sounds that began on the last tick.
func (m *Machine) Sounds() []string { return m.game.Sounds }

// Digest returns bytes that stand for the state, for a hash.
func (m *Machine) Digest() []byte { return m.program.dialect.digest(m) }
