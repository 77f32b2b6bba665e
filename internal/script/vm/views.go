package vm

import (
	"sync"
	"unicode/utf8"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/flat"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/inspect"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// None of these changes a game.

// Picture is what a state looks and sounds like. It is valid until its machine steps or paints again.
type Picture struct {
	// Fault says why draw failed. The picture then has what came before.
	Fault   *fault.Fault
	Printed []string
	Steps   int64

	from *Machine
}

// Draw adds the picture to a frame.
func (p *Picture) Draw(frame *scene.Frame) { p.from.game.Draw(frame) }

// Paint returns the picture of the present state.
func (m *Machine) Paint() *Picture {
	if p, ok := m.program.dialect.(*python); ok && !m.drawn {
		// Pygame Zero never draws before the first update, which may set what draw needs. So a copy is drawn,
		// for as far as that works.
		preview := m.Snapshot().Restore()
		_ = preview.try(slowSteps, func() { p.draw(preview) })
		return &Picture{from: preview}
	} else if ok {
		return &Picture{from: m}
	}
	m.game.BeginPrinting(maxPrinted)
	m.game.BeginFrame(true)
	f := m.show(drawHook, 0, func(interp.Value) {})
	return &Picture{Fault: f, Printed: m.Printed(), Steps: m.steps, from: m}
}

// TooSlow returns the fault for a picture that ends too long a streak of slow ones.
func (p *Picture) TooSlow() *fault.Fault { return p.from.atBusiestHook(fault.SlowTicks) }

// Observe returns what a player's bot sees, as a JSON object: the result of the script's observe, or else the state.
// In a script that has seats, one that is the same for all also says whose it is.
func (m *Machine) Observe(player int) (data []byte, f *fault.Fault) {
	f = m.observe(player, func(in *interp.Interp, v interp.Value, first []inspect.Member) { data = inspect.JSON(in, v, first...) })
	return data, f
}

// ObserveArray writes the same observation as an array.
func (m *Machine) ObserveArray(player int, index *flat.Index, array []float32) *fault.Fault {
	return m.observe(player, func(in *interp.Interp, v interp.Value, first []inspect.Member) {
		m.arrays.Write(in, index, array, v, first...)
	})
}

var spareMembers = sync.Pool{New: func() any { return new([32]inspect.Member) }}

// observe passes an observation to use, with the members that go before its own.
func (m *Machine) observe(player int, use func(in *interp.Interp, v interp.Value, first []inspect.Member)) *fault.Fault {
	var first []inspect.Member
	if m.program.seated && !m.takesPlayer(m.engine.hooks[observeHook], observeHook) {
		first = []inspect.Member{{Name: "player", Value: interp.Int(player)}}
	}
	if !m.engine.hooks[observeHook].IsSet() {
		spare := spareMembers.Get().(*[32]inspect.Member)
		m.spareMembers = spare[:0]
		f := m.aside(inspectSteps, func() { use(m.in, m.program.dialect.variables(m), first) })
		m.spareMembers = nil
		spareMembers.Put(spare)
		return f
	}
	write := func(result interp.Value) {
		if !inspect.HasFields(m.in, result) {
			m.failAtGlobal("observe", fault.New("observe must return a dict, and this one returns a value of type "+m.in.TypeName(result)+".",
				`End it with a line such as return {"x": x, "y": y}.`))
		}
		use(m.in, result, first)
	}
	if m.game.Python {
		m = m.Snapshot().Restore()
		return m.try(MaxSteps, func() { write(m.callForPlayer(observeHook, player)) })
	}
	return m.show(observeHook, player, write)
}

// Trace records what ran and what changed in one tick.
type Trace struct {
	Lines      []interp.LineCount
	Conditions []ConditionCount
	// State is nil if the tick failed.
	State   []inspect.Node
	Printed []string
}

// ConditionCount says how often a condition was true and false.
type ConditionCount struct {
	File string
	Line int
	// From and To are its range on the line, in characters from 0.
	From, To int
	// Part is set for an operand of "and" or "or", as opposed to a whole condition.
	Part        bool
	True, False int
}

// TraceStart traces the beginning of a game that has no stored state.
func (p *Program) TraceStart(setup playfield.Setup) *Trace {
	m := p.dialect.create(setup)
	return m.trace(new(inspect.Before), m.setUp)
}

// TraceStep is Step with a trace. With no inputs it plays no tick, and traces only a Starlark game's draw.
func (m *Machine) TraceStep(inputs []keys.Input) *Trace {
	before := m.capture()
	m.game.BeginPrinting(maxPrinted)
	return m.trace(before, func() *fault.Fault {
		if inputs == nil {
			m.afterHooks()
			return nil
		}
		return m.Step(inputs)
	})
}

// Tree returns the state with nothing marked as changed.
func (m *Machine) Tree() []inspect.Node { return m.changesSince(m.capture()) }

func (m *Machine) capture() *inspect.Before {
	before := new(inspect.Before)
	_ = m.aside(inspectSteps, func() { before = inspect.Capture(m.in, m.program.dialect.variables(m)) }) // then everything shows as new
	return before
}

// changesSince may be called inside try, and leaves its steps as they are.
func (m *Machine) changesSince(before *inspect.Before) (nodes []inspect.Node) {
	defer m.in.SetSteps(m.in.Steps())
	if f := m.aside(inspectSteps, func() { nodes = before.Changes(m.in, m.program.dialect.variables(m)) }); f != nil {
		return []inspect.Node{{Name: "…", Value: "too large to show"}}
	}
	return nodes
}

func (m *Machine) trace(before *inspect.Before, run func() *fault.Fault) *Trace {
	t := new(Trace)
	m.afterHooks = func() { t.State = m.changesSince(before) }
	m.in.StartTrace()
	f := run()
	m.afterHooks = nil
	t.Printed = m.Printed()
	if f != nil {
		t.State = nil
	} else if !m.game.Python {
		t.Printed = append(t.Printed, m.Paint().Printed...)
	}
	counts := m.in.StopTrace()
	t.Lines = counts.Lines
	for _, c := range counts.Conditions {
		to := c.Span.To.Col - 1
		if c.Span.To.Line != c.Span.From.Line {
			to = utf8.RuneCountInString(m.program.report.At(new(fault.Fault), c.File, c.Span.From.Line, 0).Source)
		}
		t.Conditions = append(t.Conditions, ConditionCount{c.File, c.Span.From.Line, c.Span.From.Col - 1, to, c.Part, c.True, c.False})
	}
	return t
}
