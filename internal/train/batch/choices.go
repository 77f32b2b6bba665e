package batch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// maxChoices lets an action be kept in a byte.
const maxChoices = 256

const clickColumns, clickRows = 8, 6

// choice is one discrete action: up to three actions held, one tapped, or a click.
type choice struct {
	name  string
	held  playfield.ActionSet
	holds []playfield.Action
	// presses has what goes down, for each set of the holds that are down already.
	presses [8][]playfield.Action
	click   playfield.Pointer // if it is down
}

// kept returns a bit for each of the choice's holds that is down.
func (c *choice) kept(down playfield.ActionSet) (bits int) {
	for i, action := range c.holds {
		bits |= int(down>>action&1) << i
	}
	return bits
}

// choices lists each way to hold at most one of left and right, one of up and down,
// and one other action, starting with none. Then comes each tap action alone.
func choices(spec *playfield.Spec) []choice {
	var groups [3][]playfield.Action
	var taps []choice
	for i, action := range spec.Actions {
		switch a := playfield.Action(i); {
		case action.Spare:
		case action.Tap:
			taps = append(taps, choice{name: action.Name, presses: [8][]playfield.Action{{a}}})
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
		if len(before)*(len(group)+1)+len(spec.Actions) > maxChoices-clickRows*clickColumns {
			before = before[:1] // so many can only be held alone
		}
		for _, action := range group {
			for _, set := range before {
				sets = append(sets, append(slices.Clone(set), action))
			}
		}
	}
	var all []choice
	for _, set := range sets {
		all = append(all, holding(spec, set))
	}
	return append(all, taps...)
}

// clicks returns a press of the pointer in the middle of each part of a stage, in reading order.
func clicks(stage scene.Stage) (all []choice) {
	for row := range clickRows {
		for column := range clickColumns {
			x, y := stage.Width*(2*column+1)/(2*clickColumns), stage.Height*(2*row+1)/(2*clickRows)
			all = append(all, choice{name: fmt.Sprintf("click %d,%d", x, y), click: playfield.Pointer{X: int32(x), Y: int32(y), Down: true}})
		}
	}
	return all
}

func holding(spec *playfield.Spec, actions []playfield.Action) choice {
	c := choice{holds: actions}
	var names []string
	for i, action := range actions {
		c.held, names = c.held.With(action), append(names, spec.Actions[action].Name)
		for down := range c.presses {
			if down>>i&1 == 0 {
				c.presses[down] = append(c.presses[down], action)
			}
		}
	}
	c.name = cmp.Or(strings.Join(names, "+"), "none")
	return c
}
