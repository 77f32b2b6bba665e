package vm

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/internal/script/vocabulary"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// The hooks, which are functions that a script defines and the engine calls.
const (
	setupHook = iota
	keyHook
	clickHook
	updateHook
	drawHook
	observeHook
	hookCount
)

type hookSpec struct {
	name      string
	params    []string
	perPlayer bool // in a script that has seats, the player follows params
}

var hooks = [hookCount]hookSpec{
	{"setup", nil, false}, {"on_key", []string{"key"}, true}, {"on_click", []string{"x", "y"}, true},
	{"update", nil, false}, {"draw", nil, false}, {"observe", nil, true},
}

// settingNames are the top-level constants that the engine reads.
var settingNames = []string{"WIDTH", "HEIGHT", "TITLE", "BACKGROUND", "PLAYERS"}

// vocabularyBackground is the colour behind what the vocabulary draws, unless the script sets another.
var vocabularyBackground = scene.RGB(0x10142c)

// failHook ends the script because what it has under a hook's name cannot be called as one.
func (m *Machine) failHook(hook int) {
	h := hooks[hook]
	if f := m.playerHookFault(m.in.Main().Get(h.name), hook); f != nil {
		m.failAtGlobal(h.name, f)
	}
	m.failAtGlobal(h.name, fault.New(fmt.Sprintf("The game calls %s, so it must be a function that takes %s.", h.name, textfmt.Count(len(h.params), "value")),
		fmt.Sprintf("Write def %s(%s):", h.name, strings.Join(h.params, ", "))))
}

func (m *Machine) failAtGlobal(name string, f *fault.Fault) {
	m.in.Abort(m.program.report.AtGlobal(f, name))
}

func (m *Machine) callHook(hook int, args ...interp.Value) interp.Value {
	return m.call(hooks[hook].name, m.engine.hooks[hook], args...)
}

// callInputHooks calls on_key and on_click, for one player after another.
func (m *Machine) callInputHooks() {
	for player := range m.game.Inputs {
		input := &m.game.Inputs[player]
		if m.engine.hooks[keyHook].IsSet() {
			for _, key := range input.Presses {
				m.callForPlayer(keyHook, player, m.in.NewStr(key.Name()))
			}
		}
		if input.Clicked {
			m.callForPlayer(clickHook, player, interp.Int(int(input.Pointer.X)), interp.Int(int(input.Pointer.Y)))
		}
	}
}

// runTimers calls the timers that are due, and reports whether there were any.
func (m *Machine) runTimers() (ran bool) {
	m.vocabulary.RunTimers(m.in, func(function interp.Value, args ...interp.Value) {
		ran = true
		m.call("a timer", function, args...)
	})
	return ran
}

// plainNumber converts an int or a float, and runs none of the script's code.
func plainNumber(v interp.Value) (float64, bool) {
	v = v.Unwrap()
	if n, ok := v.Object().(*interp.BigInt); ok {
		x, _ := new(big.Float).SetInt(&n.Int).Float64()
		return x, true
	}
	if v.IsInt() {
		return float64(v.Int64()), true
	}
	return v.Float64(), v.IsFloat()
}

// readSize takes the size of the picture from WIDTH and HEIGHT, where the main file sets them.
func (m *Machine) readSize() {
	for i, side := range []*int{&m.engine.width, &m.engine.height} {
		name := settingNames[i]
		if v := m.in.Main().Get(name); v.IsSet() {
			size, ok := plainNumber(v)
			if !ok || !(size >= 1 && size <= maxSide) {
				m.failAtGlobal(name, fault.New(fmt.Sprintf("%s cannot be %s.", name, state.Summary(m.in, v)), fmt.Sprintf("Give it a number of pixels from 1 to %d.", maxSide)))
			}
			*side = int(size)
		}
	}
	m.game.Width, m.game.Height = m.engine.width, m.engine.height
	m.in.ForgetPredeclared()
}

// describe fills in the Info from a machine whose top level has run and whose hooks are known.
func (m *Machine) describe(info *Info, withBackground bool) {
	info.Width, info.Height = m.game.Width, m.game.Height
	if v := m.in.Main().Get("TITLE"); v.IsSet() {
		info.Title = fmt.Sprintf("%.80s", textfmt.Printable(m.in.Str(v)))
	}
	if v := m.in.Main().Get("BACKGROUND"); v.IsSet() && withBackground {
		color, f := vocabulary.Color(m.in, v)
		if f != nil {
			m.failAtGlobal("BACKGROUND", f)
		}
		info.Background = color
	}
	for i, function := range m.engine.hooks {
		if function.IsSet() {
			info.Hooks = append(info.Hooks, hooks[i].name)
		}
	}
}
