package vm

import (
	"slices"
	"strings"
	"sync"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/inspect"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/stdlib"
	"github.com/playfield/playfield/internal/script/pgzero"
)

// The size of the picture, unless the script sets another. It is Pygame Zero's.
const (
	pythonWidth  = 800
	pythonHeight = 600
)

// python is the dialect of .py files. The top level is the set-up, the state is the whole interpreter,
// and draw is part of the tick.
type python struct {
	*Program
	roles    roles
	ownSlots sync.Map // caches which of each file's globals are variables
}

func (p *python) options() interp.Options {
	return interp.Options{Predeclared: pythonPredeclared, Import: p.find}
}

// load runs the top level to learn the size, the title and the hooks. Each game runs it again with its own seed.
func (p *python) load() *fault.Fault {
	p.roles = findRoles(p.report)
	p.Info.Hints = slices.Concat(p.roles.hints, byteOrderMarkHints(p.assets.Source))
	p.findSeats(func(hook int) bool { return !p.roles.hooks[hook] })
	if p.roles.paints {
		p.Info.Background = vocabularyBackground
	}
	const attempts = 3
	for seed := uint64(0); ; seed++ {
		m := p.create(playfield.Setup{Seed: seed})
		f := p.describe(m)
		if f == nil {
			return nil
		}
		// A top level that fails only with some seeds fails only the games that have those.
		if !m.game.SeedUsed || f.Stopped || m.steps > slowSteps || seed+1 == attempts {
			p.Printed = m.Printed()
			return f
		}
	}
}

func (p *python) describe(m *Machine) *fault.Fault {
	return m.try(MaxSteps, func() {
		p.runTopLevel(m)
		m.learnPlayers()
		p.findHooks(m)
		m.describe(&p.Info, p.roles.background)
		for _, name := range pgzero.Hooks {
			if m.in.Main().Get(name).IsSet() {
				p.Info.Hooks = append(p.Info.Hooks, name)
			}
		}
	})
}

func (p *python) create(setup playfield.Setup) *Machine {
	return p.newMachine(setup, pythonWidth, pythonHeight)
}

func (p *python) runTopLevel(m *Machine) {
	m.game.BeginPrinting(maxPrintedAtStart)
	exit := m.in.Catch(interp.SystemExit, func() { m.in.RunMain(p.mainFile()) })
	// Under Python pgzrun.go returns only when the game is over, so an exit after it is meant for then.
	if launched := pgzero.TakeLaunched(m.in); exit != nil && !launched {
		m.game.End(playfield.Over)
	}
	m.readSize()
}

func (p *python) findHooks(m *Machine) {
	for i, h := range hooks {
		v := m.in.Main().Get(h.name)
		m.engine.hooks[i] = interp.Value{}
		switch {
		case !v.IsSet() || !p.roles.hooks[i]:
		case i == updateHook || i == drawHook:
			p.checkFrameHook(m, i, v)
			m.engine.hooks[i] = v
		case m.suits(v, i):
			m.engine.hooks[i] = v
		case p.seated && h.perPlayer, p.roles.strict && i != observeHook && v.Type() == interp.FunctionType:
			m.failHook(i)
		}
	}
}

// checkFrameHook checks update or draw. As in Pygame Zero, update may take the time since the last tick.
func (*python) checkFrameHook(m *Machine, hook int, v interp.Value) {
	_, isDef := v.Object().(*interp.Function)
	if !m.in.Callable(v) || isDef && !m.suits(v, hook) && (hook != updateHook || !takesTime(v)) {
		m.failHook(hook)
	}
}

// takesTime reports whether an update has a parameter.
func takesTime(update interp.Value) bool {
	hidden := 0
	if method, ok := update.Object().(*interp.Method); ok {
		update, hidden = method.Function, 1
	}
	function, ok := update.Object().(*interp.Function)
	if !ok {
		return false
	}
	params := function.Params()
	return params.Positional > hidden && params.Accepts(hidden+1)
}

func (p *python) begin(m *Machine) {
	p.runTopLevel(m)
	p.findHooks(m)
	if m.engine.hooks[setupHook].IsSet() && m.game.Status == playfield.Running {
		m.callHook(setupHook)
		m.readSize()
	}
	pgzero.Start(m.in, m.in.Main())
}

func (p *python) tick(m *Machine) {
	m.game.Hook = "an event"
	redraw := pgzero.Tick(m.in, m.in.Main())
	m.callInputHooks()
	update := m.engine.hooks[updateHook]
	if update != m.knownUpdate {
		m.knownUpdate, m.updateTakesTime = update, takesTime(update)
	}
	if m.updateTakesTime {
		m.callHook(updateHook, interp.Float(1.0/host.TickRate))
	} else {
		m.callHook(updateHook)
	}
	timed := m.runTimers()
	// Pygame Zero draws a game that has no update only when something has happened.
	if update.IsSet() || redraw || timed || !m.drawn || p.roles.playfield {
		p.draw(m)
	}
}

func (p *python) draw(m *Machine) {
	m.drawn = true
	m.game.BeginFrame(p.roles.paints)
	m.callHook(drawHook)
}

func (p *python) settle(m *Machine) {
	m.checkSize()
	if _, isText := m.score().Object().(*interp.Str); isText && !m.game.Bot {
		m.game.WarnAside(interp.Position{}, "score is a text, so the game's score counts as 0. Keep a number in it, without quotes, and show it with str(score).")
	}
}

func (*python) restored(*Machine) {}

func (*python) reseed(m *Machine, seed uint64) {
	m.game.Setup.Seed = seed // for the generators that are yet to be made
	stdlib.Reseed(m.in, seed)
}

func (*python) digest(m *Machine) []byte { return m.in.Digest() }

func (*python) stored(m *Machine) []byte { return m.in.Snapshot() }

func (p *python) fromStored(data []byte, setup playfield.Setup) (*Machine, *fault.Fault) {
	return p.restore(data, setup)
}

func (p *python) keep(old, original, fresh *Machine) (m *Machine, setupChanged bool, f *fault.Fault) {
	if original == nil || !pgzero.ImagesFit(old.in, old.game.Assets, p.assets) {
		return nil, false, CannotKeep
	}
	for _, version := range []*Machine{old, original, fresh} {
		clear(version.engine.hooks[:]) // they are looked up again, and the edit may have removed one
	}
	var data []byte
	var err error
	if fresh.try(inspectSteps, func() { data, setupChanged, err = fresh.in.Keep(old.in, original.in) }) != nil || err != nil {
		return nil, false, CannotKeep
	}
	if m, f = p.restore(data, old.game.Setup); f != nil {
		return nil, false, CannotKeep
	}
	if m.try(MaxSteps, func() { p.bind(m) }) != nil { // the game has since put something else under a hook's name
		return nil, false, CannotKeep
	}
	m.engine.width, m.engine.height, m.engine.streak, m.engine.nextSizeCheck = fresh.game.Width, fresh.game.Height, 0, 0
	return m, setupChanged, nil
}

// bind finds the hooks of a state that has been kept.
func (p *python) bind(m *Machine) {
	p.findHooks(m)
	pgzero.Start(m.in, m.in.Main())
}

// variables returns the main file's variables, and under its name those of each of the script's other modules.
func (p *python) variables(m *Machine) interp.Value {
	all := p.variablesOf(m.spareMembers, m.in.Main())
	add := func(name string, v interp.Value) {
		for slices.ContainsFunc(all, func(taken inspect.Member) bool { return taken.Name == name }) {
			name += ".py"
		}
		all = append(all, inspect.Member{Name: name, Value: v})
	}
	for range m.vocabulary.Game.Fields() {
		add("game", interp.Of(m.vocabulary.Game))
		break
	}
	for _, module := range m.in.Modules() {
		if file := module.File(); file == nil || file.Library || module == m.in.Main() {
			continue
		}
		if own := p.variablesOf(nil, module); len(own) > 0 {
			add(module.Name, inspect.Record("module", own))
		}
	}
	return inspect.Record("module", all)
}

// variablesOf appends to all. It leaves out what a module has imported, and its functions and classes.
func (p *python) variablesOf(all []inspect.Member, module *interp.Module) []inspect.Member {
	names, values := module.Slots()
	known, ok := p.ownSlots.Load(module.File())
	own, _ := known.([]int)
	if !ok {
		for i, name := range names {
			if p.roles.assigned[module.File().Name][name] && !strings.HasPrefix(name, "__") {
				own = append(own, i)
			}
		}
		p.ownSlots.Store(module.File(), own)
	}
	all = slices.Grow(all, len(own))
	for _, i := range own {
		if values[i].IsSet() {
			all = append(all, inspect.Member{Name: names[i], Value: values[i]})
		}
	}
	return all
}
