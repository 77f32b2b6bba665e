package vm

import (
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/vocabulary"
)

// Snapshot is a Machine between two ticks. It does not change, and is safe for concurrent use.
type Snapshot struct {
	program *Program
	data    []byte
	setup   playfield.Setup
	inputs  []keys.Input
	output  host.Output
	drawn   bool
	size    int

	shownSeed *uint64
}

// Snapshot returns the machine's present state.
func (m *Machine) Snapshot() *Snapshot {
	const fixed = 500
	s := &Snapshot{
		program: m.program, data: m.in.Snapshot(), setup: m.game.Setup, inputs: m.game.Inputs,
		output: m.game.Clone(), drawn: m.drawn, shownSeed: m.shownSeed,
	}
	s.size = fixed + cap(s.data) + s.output.Size()
	return s
}

// Size returns about how many bytes the snapshot keeps in memory.
func (s *Snapshot) Size() int { return s.size }

// Restore returns a machine that goes on exactly as the one that the snapshot was taken of.
func (s *Snapshot) Restore() *Machine {
	m, f := s.program.restore(s.data, s.setup)
	if f != nil {
		panic("vm: a snapshot cannot be restored: " + f.Error())
	}
	m.game.Inputs, m.game.Output, m.drawn = s.inputs, s.output.Clone(), s.drawn
	m.shownSeed = s.shownSeed
	return m
}

// Reseed replaces the chance that is still to come.
func (m *Machine) Reseed(seed uint64) { m.program.dialect.reseed(m, seed) }

var errDamaged = fault.New("The stored state is damaged.", "Use an unedited copy of the recording.")

// restore returns a machine for an interpreter's snapshot, which need not be sound.
func (p *Program) restore(data []byte, setup playfield.Setup) (*Machine, *fault.Fault) {
	m, options := p.blank(setup)
	var err error
	if m.in, err = interp.Restore(data, p.mainFile(), options); err != nil {
		return nil, errDamaged
	}
	return m, m.adopt()
}

// adopt finds the machine's parts among the roots of its interpreter.
func (m *Machine) adopt() *fault.Fault {
	m.engine, _ = m.in.Root(engineRoot).Object().(*engine)
	if m.engine == nil || m.in.Main() == nil {
		return errDamaged
	}
	m.game.Progress, m.game.Width, m.game.Height = m.engine.progress, m.engine.width, m.engine.height
	return m.aside(inspectSteps, func() {
		m.vocabulary = vocabulary.StateOf(m.in)
		m.program.dialect.restored(m)
	})
}

// aside is try for work that is no part of the game, and must leave no mark on its limits.
func (m *Machine) aside(steps int64, f func()) (failure *fault.Fault) {
	m.in.Uncounted(func() { failure = m.try(steps, f) })
	return failure
}

// Kept is a state that has been carried over to an edited script.
type Kept struct {
	// Stored and Music are for the Start and Music of the script's source.
	Stored []byte
	Music  string
	// SetupChanged says that the edited script begins in a different state, which this game never had.
	SetupChanged bool
}

// CannotKeep is the fault for an edited script that works, but cannot take over the state of the earlier one.
var CannotKeep = fault.New("The game's state does not fit the edited script.", "Restart the game.")

// PrintsAnew is the fault for an edited script whose set-up prints something new, which keeping the state would hide.
var PrintsAnew = fault.New("The edited script prints something else as it starts.", "Restart the game.")

// Keep carries a state over to this version of its script.
func (p *Program) Keep(s *Snapshot) (Kept, *fault.Fault) {
	fresh := p.dialect.create(s.setup)
	if f := fresh.setUp(); f != nil {
		return Kept{}, f
	}
	if p.Info.Players != s.program.Info.Players || p.seated != s.program.seated {
		return Kept{}, CannotKeep
	}
	original := s.program.dialect.create(s.setup)
	if original.setUp() != nil {
		original = nil
	} else if lines := ownLines(fresh); len(lines) > 0 && !slices.Equal(lines, ownLines(original)) {
		return Kept{}, PrintsAnew
	}
	m, changed, f := p.dialect.keep(s.Restore(), original, fresh)
	if f != nil {
		return Kept{}, f
	}
	music := s.output.Music
	if _, gone := p.assets.FindSound(music, true); gone != nil && music != host.Silence {
		music = fresh.game.Music
	}
	return Kept{p.dialect.stored(m), music, changed}, nil
}

// ownLines returns what a machine has printed, without the warnings, whose line numbers any edit may change.
func ownLines(m *Machine) []string {
	return slices.DeleteFunc(slices.Clone(m.Printed()), func(line string) bool { return strings.HasPrefix(line, "Warning: ") })
}
