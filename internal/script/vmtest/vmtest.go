// Package vmtest runs scripts for tests, on a Machine in the test's own process.
package vmtest

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/scene"
)

// Player runs a script, and collects its state and output.
type Player struct {
	Code    *vm.Code
	Info    vm.Info
	State   vm.State
	Printed []string
	Sounds  []string
	Objects scene.Layer

	machine vm.Machine
}

// Open returns a player for text, which is game.star. Each line "-- NAME" in it starts another
// script. The game also has images/hero.png, of 40 by 10 pixels, and sounds/boing.wav.
func Open(text string) *Player {
	parts := strings.Split(text, "\n-- ")
	code := &vm.Code{
		Main: "game.star", Scripts: map[string]string{"game.star": parts[0]},
		Images: map[string]image.Point{"images/hero.png": {X: 40, Y: 10}}, Sounds: map[string]bool{"sounds/boing.wav": true},
	}
	for _, part := range parts[1:] {
		name, text, _ := strings.Cut(part, "\n")
		code.Scripts[name] = text
	}
	return &Player{Code: code}
}

// Do runs a request on the current state, without changing that state.
func (p *Player) Do(request vm.Request) *vm.Response {
	request.Code = p.Code
	request.State = p.State
	return p.machine.Do(&request)
}

// Advance runs a request, and makes its result the current state.
func (p *Player) Advance(request vm.Request) *fault.Fault {
	response := p.Do(request)
	for _, tick := range response.Ticks {
		p.State = tick.State
		p.Printed = append(p.Printed, tick.Printed...)
		p.Sounds = append(p.Sounds, tick.Sounds...)
	}
	return response.Fault
}

// Run starts the game, plays a tick for each input and draws, up to the first fault.
func (p *Player) Run(inputs ...vm.Input) *fault.Fault {
	described := p.Do(vm.Request{Op: vm.Describe})
	p.Info = described.Info
	if described.Fault != nil {
		return described.Fault
	}
	if f := p.Advance(vm.Request{Op: vm.Start, Seed: 1}); f != nil {
		return f
	}
	for _, input := range inputs {
		if f := p.Advance(vm.Request{Op: vm.Step, Inputs: []vm.Input{input}}); f != nil {
			return f
		}
	}
	picture := p.Do(vm.Request{Op: vm.Draw})
	p.Objects = picture.Objects
	return picture.Fault
}

// Play runs a script that must not fail.
func Play(t testing.TB, text string, inputs ...vm.Input) *Player {
	t.Helper()
	p := Open(text)
	if f := p.Run(inputs...); f != nil {
		t.Fatalf("%s\n%v", text, f)
	}
	return p
}

// Press returns the input of a tick on which the named keys are tapped.
func Press(names ...string) (in vm.Input) {
	for _, name := range names {
		in.Presses = append(in.Presses, playfield.Action(slices.IndexFunc(vm.Keys, func(key vm.Key) bool { return key.Name == name })))
	}
	return in
}

// Idle returns the inputs for a number of ticks on which nothing is pressed.
func Idle(ticks int) []vm.Input { return make([]vm.Input, ticks) }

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
