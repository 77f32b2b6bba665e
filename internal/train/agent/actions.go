package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// MaxActions lets an action be stored in a byte.
const MaxActions = 256

const clickColumns, clickRows = 8, 6

// discreteAction is one element of the action space: up to three game actions held, one
// tapped, or a click.
type discreteAction struct {
	name  string
	held  playfield.ActionSet
	holds []playfield.Action
	// inputs differ in the actions that are newly pressed, and are indexed by heldMask.
	inputs [8]playfield.Input
	click  playfield.Pointer // used only if Down is set
}

// heldMask returns a bit for each of holds that is already down.
func (c *discreteAction) heldMask(down playfield.ActionSet) (bits int) {
	for i, action := range c.holds {
		bits |= int(down>>(action&63)&1) << (i & 63)
	}
	return bits
}

// keyActions lists every combination of at most one of left and right, one of up and down, and
// one other hold action, starting with the empty one. Each tap action follows on its own.
func keyActions(spec *playfield.Spec) []discreteAction {
	var groups [3][]playfield.Action
	var taps []discreteAction
	for i, action := range spec.Actions {
		switch a := playfield.Action(i); {
		case action.Spare:
		case action.Tap:
			taps = append(taps, discreteAction{name: action.Name, inputs: [8]playfield.Input{{Presses: []playfield.Action{a}}}})
		case action.Button == playfield.PadLeft || action.Button == playfield.PadRight:
			groups[0] = append(groups[0], a)
		case action.Button == playfield.PadUp || action.Button == playfield.PadDown:
			groups[1] = append(groups[1], a)
		default:
			groups[2] = append(groups[2], a)
		}
	}
	sets := [][]playfield.Action{nil}
	for _, group := range groups {
		before := sets
		if len(before)*(len(group)+1)+len(spec.Actions) > MaxActions-clickRows*clickColumns {
			before = before[:1] // too many to combine, so these are held only on their own
		}
		for _, action := range group {
			for _, set := range before {
				sets = append(sets, append(slices.Clone(set), action))
			}
		}
	}
	var all []discreteAction
	for _, set := range sets {
		all = append(all, holdAction(spec, set))
	}
	return append(all, taps...)
}

// clickActions divides the stage into a grid, and returns a click at the centre of each cell,
// in reading order.
func clickActions(stage scene.Stage) (all []discreteAction) {
	for row := range clickRows {
		for column := range clickColumns {
			x, y := stage.Width*(2*column+1)/(2*clickColumns), stage.Height*(2*row+1)/(2*clickRows)
			all = append(all, discreteAction{name: fmt.Sprintf("click %d,%d", x, y), click: playfield.Pointer{X: int32(x), Y: int32(y), Down: true}})
		}
	}
	return all
}

func holdAction(spec *playfield.Spec, actions []playfield.Action) discreteAction {
	c := discreteAction{holds: actions}
	var names []string
	for i, action := range actions {
		c.held = c.held.With(action)
		names = append(names, spec.Actions[action].Name)
		for down := range c.inputs {
			in := &c.inputs[down]
			in.Held = c.held
			if down>>i&1 == 0 {
				in.Presses = append(in.Presses, action)
			}
		}
	}
	c.name = cmp.Or(strings.Join(names, "+"), "none")
	return c
}

// Controls is what an agent's earlier actions have left in one seat.
type Controls struct {
	held playfield.ActionSet
	x, y int16 // the position of the last click
}

// Press fills in the input for the first tick of a key action. Its Presses must not be changed.
// The action's later ticks have the same input with no Presses.
func (s *Space) Press(c *Controls, action int, in *playfield.Input) {
	a := &s.keys[action]
	keys := s.FirstKeys(c, action)
	in.Held, in.Presses = keys.Held, keys.Presses
	if a.click.Down {
		c.x, c.y = int16(a.click.X), int16(a.click.Y)
	}
	in.Pointer = playfield.Pointer{X: int32(c.x), Y: int32(c.y), Down: a.click.Down}
}

// FirstKeys is Press for a game that takes no pointer. The input is shared, and must not be changed.
func (s *Space) FirstKeys(c *Controls, action int) *playfield.Input {
	a := &s.keys[action]
	in := &a.inputs[0]
	if c.held&a.held != 0 { // seldom, so it is well predicted
		in = &a.inputs[a.heldMask(c.held)&7]
	}
	c.held = a.held
	return in
}

// LaterKeys returns the shared input for a later tick of the same action. After Release it is empty.
func (s *Space) LaterKeys(c *Controls, action int) *playfield.Input {
	if c.held == 0 {
		action = 0 // no keys
	}
	inputs := &s.keys[action].inputs
	return &inputs[len(inputs)-1]
}

// Release lets go of the keys, for a tick on which the game is not ready for the seat.
func (c *Controls) Release() { c.held = 0 }

// NearestSlot returns the legal slot whose number is nearest to a chosen one.
func NearestSlot(mask []byte, slot int) int {
	for distance := range mask {
		for _, candidate := range [2]int{slot - distance, slot + distance} {
			if candidate >= 0 && candidate < len(mask) && mask[candidate] != 0 {
				return candidate
			}
		}
	}
	return slot
}
