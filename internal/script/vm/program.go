// Package vm runs a script as a game. A [Program] is a script that has been loaded, and a [Machine] is one game
// of it, in an interpreter of its own. docs/scripts.md describes what scripts can do.
package vm

import (
	"cmp"
	"maps"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/script/lint"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/script/vocabulary"
	"github.com/playfield/playfield/scene"
)

// Program is a loaded script. It does not change, and is safe for concurrent use.
type Program struct {
	Info   Info
	Layout *keys.Layout
	// Fault says why the script does not load, and Printed is what it printed before.
	Fault   *fault.Fault
	Printed []string

	assets  *host.Assets
	dialect dialect
	report  *lint.Report
	seated  bool // PLAYERS and scores are Playfield's
	files   map[string]compiled
	driver  *interp.File // of a bot, which it runs in place of the main file
}

// Info is what loading and analysing a script reveals about it.
type Info struct {
	Title         string
	Width, Height int
	Players       int
	Background    scene.Color
	Hooks         []string
	Hints         []*fault.Fault // warnings about likely mistakes, which do not stop the script
}

// compiled is a script's file, or why it does not compile.
type compiled struct {
	file *interp.File
	err  error
}

// dialect is what differs between Python and Starlark games. Its methods that take a Machine are called inside Machine.try.
type dialect interface {
	// load finishes loading a Program whose files have been compiled.
	load() *fault.Fault
	// options returns an interpreter's dialect, predeclared names and modules.
	options() interp.Options
	// create returns a machine that is ready for begin.
	create(setup playfield.Setup) *Machine
	// begin sets up a game.
	begin(m *Machine)
	// tick runs the hooks of one tick.
	tick(m *Machine)
	// settle follows begin and tick, and fails if the state cannot be kept.
	settle(m *Machine)
	// restored completes a machine whose interpreter has been restored from a snapshot.
	restored(m *Machine)
	// reseed gives the generators new sequences. It runs none of the script's code.
	reseed(m *Machine, seed uint64)
	// digest returns the bytes that stand for the state in a hash.
	digest(m *Machine) []byte
	// stored returns the state for a source's Start, and fromStored reverses that.
	stored(m *Machine) []byte
	fromStored(data []byte, setup playfield.Setup) (*Machine, *fault.Fault)
	// keep returns a machine that goes on from the state of old, which runs an earlier version of the script.
	// original and fresh are new games of the two versions, and original is nil if it fails. setupChanged is as in Kept.
	keep(old, original, fresh *Machine) (m *Machine, setupChanged bool, f *fault.Fault)
	// variables returns the state as the studio and bots see it.
	variables(m *Machine) interp.Value
}

// Load analyses and compiles a script whose source is within its limits, and runs its top level.
func Load(src *source.Source) *Program {
	p := &Program{assets: host.NewAssets(src), files: map[string]compiled{}}
	names := starlarkNames()
	p.Info = Info{Players: 1, Width: starlarkWidth, Height: starlarkHeight, Background: vocabularyBackground}
	p.dialect = &starlark{Program: p}
	if p.Python() {
		names = pythonNames()
		p.Info = Info{Players: 1, Width: pythonWidth, Height: pythonHeight, Background: scene.RGB(0)}
		p.dialect = &python{Program: p}
	}
	p.report, p.Fault = lint.Check(lint.Script{
		Main: src.Main, Scripts: src.Scripts, Builtins: names, Functions: vocabulary.Parameters(),
		Quoted: slices.Concat(vocabulary.ColorNames, p.assets.ImageNames(), stock.SoundNames()),
		CheckLiteral: func(function, param, text string) *fault.Fault {
			return vocabulary.CheckLiteral(p.assets, function, param, text)
		},
	})
	p.Layout = keys.NewLayout(p.report.Keys)
	if p.Fault == nil {
		p.Fault = p.compile()
	}
	if p.Fault == nil {
		p.Fault = p.dialect.load()
	}
	p.hintAtKeys()
	if p.Fault == nil || p.Python() { // in Python a hint often explains the fault
		p.Info.Hints = slices.Concat(p.report.Hints, p.Info.Hints)
	}
	p.Info.Hints = slices.DeleteFunc(p.Info.Hints, func(hint *fault.Fault) bool { return p.Fault != nil && hint.Cause == p.Fault.Cause })
	p.Info.Hints = append(p.Info.Hints, p.assets.Warnings()...)
	return p
}

// Python reports whether the script is in Python, and not in Starlark.
func (p *Program) Python() bool { return source.IsPython(p.assets.Source.Main) }

// compile fails only for the main file. Another fails when it is imported.
func (p *Program) compile() *fault.Fault {
	src := p.assets.Source
	for _, name := range slices.Sorted(maps.Keys(src.Scripts)) {
		var c compiled
		tree := p.report.Files[name]
		if tree == nil && p.Python() && source.IsPython(name) {
			tree, c.err = syntax.Parse(name, src.Scripts[name], syntax.Python)
		} else if tree == nil {
			continue
		}
		if c.err == nil {
			c.file, c.err = interp.Compile(tree, false)
		}
		p.files[name] = c
	}
	p.report.Files = nil
	if err := p.files[src.Main].err; err != nil {
		return p.report.Explain(err, "")
	}
	return nil
}

func (p *Program) mainFile() *interp.File {
	return cmp.Or(p.driver, p.files[p.assets.Source.Main].file)
}

// file returns one of the script's files for an import or a load, or nil.
func (p *Program) file(in *interp.Interp, name string) *interp.File {
	if err := p.files[name].err; err != nil {
		in.Abort(err)
	}
	return p.files[name].file
}

// Stage returns the script's assets and background, with the size that it had when it was loaded.
func (p *Program) Stage() scene.Stage {
	stage := p.assets.Stage(p.report.Sounds, p.report.Music)
	stage.Width, stage.Height, stage.Color = p.Info.Width, p.Info.Height, p.Info.Background
	return stage
}
