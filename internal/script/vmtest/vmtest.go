// Package vmtest runs scripts for tests.
package vmtest

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/synth"
)

// Player runs a script, and collects its state and output.
type Player struct {
	// Source and Setup may be changed before Run.
	Source *source.Source
	Setup  playfield.Setup

	Program *vm.Program
	Machine *vm.Machine
	Info    vm.Info
	State   vm.Summary
	Printed []string
	Sounds  []string
	Frame   scene.Frame
	Objects scene.Layer // of Frame
}

// Input is one tick's input, with the keys by name.
type Input struct {
	Held, Presses []string
	Pointer       playfield.Pointer
	Events        []playfield.Event
	// Others holds the inputs of the players after the first. Those that it leaves out do nothing.
	Others []Input
}

// Source returns the source whose main script is text. Each line "-- NAME" in it starts another script or a data file.
// The game also has images/hero.png, of 40 by 10 pixels, and sounds/boing.wav.
func Source(main, text string) *source.Source {
	var hero bytes.Buffer
	_ = png.Encode(&hero, image.NewGray(image.Rect(0, 0, 40, 10))) // a buffer takes every write
	parts := strings.Split(text, "\n-- ")
	src := &source.Source{
		Main: main, Scripts: map[string]string{main: parts[0]},
		Media: map[string][]byte{"images/hero.png": hero.Bytes(), "sounds/boing.wav": synth.Sound("", 0.1, synth.Voice{Notes: "."}).Data},
	}
	for _, part := range parts[1:] {
		if name, text, _ := strings.Cut(part, "\n"); source.KindOf(name) == source.Script {
			src.Scripts[name] = text
		} else {
			src.Media[name] = []byte(text)
		}
	}
	return src
}

// Open returns a player for game.star, as for Source.
func Open(text string) *Player {
	return &Player{Source: Source("game.star", text), Setup: playfield.Setup{Seed: 1}}
}

// OpenPython returns a player for game.py, as for Source.
func OpenPython(text string) *Player {
	return &Player{Source: Source("game.py", text), Setup: playfield.Setup{Seed: 1}}
}

// Run starts the game, plays a tick for each input and draws, up to the first fault.
func (p *Player) Run(inputs ...Input) *fault.Fault {
	p.Program = vm.Load(p.Source)
	p.Info = p.Program.Info
	if p.Program.Fault != nil {
		p.Printed = p.Program.Printed
		return p.Program.Fault
	}
	var f *fault.Fault
	p.Machine, f = p.Program.Start(p.Setup)
	if p.collect(f) != nil {
		return f
	}
	return p.Step(inputs...)
}

// Step plays a tick for each input and draws, up to the first fault.
func (p *Player) Step(inputs ...Input) *fault.Fault {
	for _, input := range inputs {
		if f := p.collect(p.Machine.Step(p.Read(input))); f != nil {
			return f
		}
	}
	picture := p.Machine.Paint()
	p.Frame = scene.Frame{}
	picture.Draw(&p.Frame)
	p.Objects = p.Frame.Objects
	return picture.Fault
}

func (p *Player) collect(f *fault.Fault) *fault.Fault {
	p.Printed = append(p.Printed, p.Machine.Printed()...)
	if f == nil {
		p.State = p.Machine.Summary()
		p.Sounds = append(p.Sounds, p.Machine.Sounds()...)
	}
	return f
}

// Read returns the inputs as the script gets them on the next tick. Their keys must be among the script's actions.
func (p *Player) Read(input Input) []keys.Input {
	given := make([]Input, p.Info.Players)
	copy(given, append([]Input{input}, input.Others...))
	inputs := make([]keys.Input, len(given))
	for player := range inputs {
		inputs[player] = p.read(given[player], player)
	}
	return inputs
}

func (p *Player) read(input Input, player int) keys.Input {
	spec := playfield.Spec{Actions: p.Program.Layout.Actions}
	action := func(name string) playfield.Action {
		found, err := spec.Action(name)
		if err != nil {
			panic(err)
		}
		return found
	}
	in := playfield.Input{Pointer: input.Pointer, Events: input.Events}
	for _, name := range input.Held {
		in.Held = in.Held.With(action(name))
	}
	for _, name := range input.Presses {
		in.Presses = append(in.Presses, action(name))
	}
	return p.Program.Layout.Read(&p.State.Inputs[player], &in)
}

func (p *Player) mustRun(t testing.TB, inputs []Input) *Player {
	t.Helper()
	if f := p.Run(inputs...); f != nil {
		t.Fatalf("%s\n%v", p.Source.Scripts[p.Source.Main], f)
	}
	return p
}

// Play runs a Starlark script that must not fail.
func Play(t testing.TB, text string, inputs ...Input) *Player {
	t.Helper()
	return Open(text).mustRun(t, inputs)
}

// PlayPython runs a Python script that must not fail.
func PlayPython(t testing.TB, text string, inputs ...Input) *Player {
	t.Helper()
	return OpenPython(text).mustRun(t, inputs)
}

// Press returns the input of a tick on which the named keys are tapped.
func Press(names ...string) Input { return Input{Presses: names} }

// Idle returns the inputs for a number of ticks on which nothing is pressed.
func Idle(ticks int) []Input { return make([]Input, ticks) }

// Def returns the source of a function without parameters, with lines as its indented body.
func Def(name, lines string) string {
	return "def " + name + "():\n    " + strings.ReplaceAll(lines, "\n", "\n    ") + "\n"
}

// Marked returns a text without its », and the number of the line that had it.
func Marked(text string) (plain string, line int) {
	before, after, _ := strings.Cut(text, "»")
	plain = before + after
	if file := strings.LastIndex(before, "\n-- "); file >= 0 {
		_, before, _ = strings.Cut(before[file+1:], "\n")
	}
	return plain, 1 + strings.Count(before, "\n")
}
