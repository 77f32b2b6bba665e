package vm

import (
	"bytes"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/star"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/internal/script/vocabulary"
	"github.com/playfield/playfield/internal/textfmt"
)

// The size of the picture, unless the script sets another.
const (
	starlarkWidth  = 640
	starlarkHeight = 480
)

// starlark is the dialect of .star files. The top level runs once, and all that it makes is frozen.
// The state is under game, and draw sees it frozen too.
type starlark struct {
	*Program
	loaded  *Snapshot // after the top level
	printed []string  // by the top level
	order   []string  // the loaded files, as their top levels ended
}

func starlarkNames() []string {
	return slices.Concat(vocabulary.Names(), []string{"WIDTH", "HEIGHT"}, star.Universe.Names())
}

func (s *starlark) options() interp.Options {
	return interp.Options{Dialect: star.Dialect, Predeclared: s.predeclared, Import: s.find, Loaded: func(in *interp.Interp, module *interp.Module) {
		star.Freeze(in, interp.Of(module))
		s.order = append(s.order, module.Name)
	}}
}

func (*starlark) predeclared(in *interp.Interp, name string) interp.Value {
	switch name {
	case "WIDTH":
		return interp.Int(host.Of(in).Width)
	case "HEIGHT":
		return interp.Int(host.Of(in).Height)
	}
	return vocabulary.Lookup(in, name).Or(star.Universe.Get(name))
}

// find returns the file that a load statement names.
func (s *starlark) find(in *interp.Interp, written string) interp.Source {
	name, inside := source.Clean(written)
	switch {
	case !inside:
		in.Abort(host.OutsideFolder(written))
	case source.KindOf(name) != source.Script || source.IsPython(name):
		in.Abort(fault.New("load takes only scripts, and "+textfmt.Quote(written)+" is not one.", `Give the whole name of a .star file, such as "helpers.star".`))
	case s.file(in, name) == nil:
		in.Abort(s.assets.MissingFile(name))
	}
	return interp.Source{File: s.file(in, name)}
}

func (s *starlark) load() *fault.Fault {
	s.findSeats(func(int) bool { return false })
	m := s.newMachine(playfield.Setup{}, starlarkWidth, starlarkHeight)
	// The top level of a loaded file sees the main file's size if that is written as a number.
	for i, side := range []*int{&m.game.Width, &m.game.Height} {
		if size, literal := s.report.Size[settingNames[i]]; literal {
			*side = int(size)
		}
	}
	m.vocabulary.Game.Lock = interp.Frozen
	m.game.BeginPrinting(maxPrinted)
	f := m.try(MaxSteps, func() {
		main := m.in.RunMain(s.mainFile())
		star.Freeze(m.in, interp.Of(main))
		m.readSize()
		m.learnPlayers()
		for i, h := range hooks {
			switch v := main.Get(h.name); {
			case i == observeHook && (s.report.ReadsGlobal(h.name) || !m.suits(v, i) && !s.seated): // it is the script's own
			case m.suits(v, i):
				m.engine.hooks[i] = v
			case v.IsSet():
				m.failHook(i)
			}
		}
		m.describe(&s.Info, true)
	})
	if f != nil {
		s.Printed = m.Printed()
		return f
	}
	s.loaded, s.printed = m.Snapshot(), m.Printed()
	return nil
}

func (s *starlark) restored(m *Machine) {
	for _, module := range m.in.Modules() {
		star.Freeze(m.in, interp.Of(module))
	}
	m.functions = newFunctionNames(m.in, s.order)
}

func (s *starlark) create(setup playfield.Setup) *Machine {
	m := s.loaded.Restore()
	m.game.Setup = setup
	return m
}

func (s *starlark) begin(m *Machine) {
	m.game.BeginPrinting(maxPrinted)
	for _, line := range s.printed {
		m.game.Print(line + "\n")
	}
	m.vocabulary.Rand = playfield.NewRand(m.game.Setup.Seed)
	m.callHook(setupHook)
}

func (*starlark) tick(m *Machine) {
	m.shownSeed = nil
	m.vocabulary.Rand = playfield.NewRand(m.vocabulary.Seed)
	m.callInputHooks()
	m.callHook(updateHook)
	m.runTimers()
}

func (*starlark) reseed(m *Machine, seed uint64) {
	m.shownSeed, m.vocabulary.Seed = new(m.seedToShow()), seed
}

// seedToShow returns what decides the random numbers of draw and observe.
func (m *Machine) seedToShow() uint64 {
	if m.shownSeed != nil {
		return *m.shownSeed
	}
	return m.vocabulary.Seed
}

// show calls a hook that may not change the state. The player is for observe.
func (m *Machine) show(hook, player int, use func(result interp.Value)) *fault.Fault {
	defer m.functions.walker.Thaw()
	return m.aside(m.limit, func() {
		next := playfield.NewRand(m.seedToShow())
		m.vocabulary.Rand = playfield.NewRand(^next.Uint64()) // a different sequence from the one that the next tick gets
		if m.engine.hooks[hook].IsSet() {
			m.functions.walker.Freeze(m.vocabulary.Game)
			use(m.callForPlayer(hook, player))
		}
	})
}

func (*starlark) variables(m *Machine) interp.Value { return interp.Of(m.vocabulary.Game) }

// keep gives the state the fields and timers that the new setup adds, and drops the timers whose functions
// no longer exist.
func (s *starlark) keep(old, original, fresh *Machine) (*Machine, bool, *fault.Fault) {
	changed := original == nil || !bytes.Equal(original.Digest(), fresh.Digest())
	var known []string
	if original != nil {
		for _, t := range original.vocabulary.Timers {
			name, _ := original.functions.Name(t.Function)
			known = append(known, name)
		}
	}
	m, kept := fresh, fresh.vocabulary
	return m, changed, m.try(MaxSteps, func() {
		added := kept.Timers
		fields := state.NewGame(m.in)
		state.MergeMissing(m.in, fields, kept.Game)
		m.decodeState(old.Digest())
		state.MergeMissing(m.in, kept.Game, fields)
		kept.Timers = slices.DeleteFunc(kept.Timers, func(t vocabulary.Timer) bool {
			_, gone := t.Function.Object().(*missingFunction)
			return gone
		})
		for _, t := range added {
			name, _ := m.functions.Name(t.Function)
			if !slices.Contains(known, name) && !slices.ContainsFunc(kept.Timers, func(other vocabulary.Timer) bool { return other.Function == t.Function }) {
				t.Due += m.game.Tick
				kept.Timers = append(kept.Timers, t)
			}
		}
		kept.Rand = playfield.NewRand(kept.Seed)
		s.settle(m)
	})
}
