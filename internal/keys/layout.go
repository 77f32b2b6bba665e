package keys

import (
	"slices"

	"github.com/playfield/playfield"
)

// Usage is what a script's source says about the input that it reads.
type Usage struct {
	// Pressed holds the keys whose presses it tests, as in key == "space" or key == keys.SPACE.
	Pressed Set
	// Held holds those whose state or release it tests, as in held("left") or keyboard.left.
	Held Set
	// Mentioned holds keys that it may test by way of a variable. They count only with AnyPress or AnyHeld.
	Mentioned Set
	// AnyPress says that a key hook does more than compare its key with constants, and AnyHeld
	// that the state of a key in a variable is tested.
	AnyPress, AnyHeld bool
	// Events says that it reads releases, typed text, or Pygame Zero's keyboard or hooks for keys
	// or the mouse. Naming a key that is not basic implies it.
	Events bool
	// Pointer says that it reads the pointer. Naming a mouse button implies it.
	Pointer bool
}

// Layout maps a script's keys to a game's actions. It does not change.
type Layout struct {
	// Actions, Events and Pointer are for the game's Spec. Every basic key is an action, so
	// that any input list suits any script. The keys that the script names come first.
	Actions         []playfield.ActionSpec
	Events, Pointer bool

	keys  []Key // of each action
	heard Set   // the keys whose events are passed to on_key
}

// maxActions is the size of a playfield.ActionSet.
const maxActions = 64

// NewLayout lays out the keys of a script. Named keys that are too many to be actions have no
// touch control, and reach the script as events.
func NewLayout(u Usage) *Layout {
	l := &Layout{Events: u.Events, Pointer: u.Pointer, heard: u.Pressed.Union(u.Held)}
	anyKey := u.AnyPress || u.AnyHeld
	var used Set
	room := maxActions - Basic
	for k := range Key(len(table)) {
		switch named, mentioned := l.heard.Has(k), u.Mentioned.Has(k); {
		case k < Basic && (named || anyKey && mentioned):
			used.Add(k)
		case k >= Basic && (named || u.AnyHeld && mentioned):
			l.Events, l.Pointer = true, l.Pointer || k.IsButton()
			if named && !k.IsButton() && room > 0 {
				used.Add(k)
				room--
			}
		}
	}
	if anyKey && used == (Set{}) { // a phone needs at least one button
		space, _ := Find("space")
		used.Add(space)
	}
	l.keys = slices.Collect(used.All())
	for k := range Key(Basic) {
		if !used.Has(k) {
			l.keys = append(l.keys, k)
		}
	}
	for _, k := range l.keys {
		action := playfield.ActionSpec{Name: k.Name(), Label: k.Label(), Tap: !u.AnyHeld && !u.Held.Has(k), Spare: !used.Has(k)}
		if used.Has(k) || anyKey {
			action.Keys = k.Codes()
			l.heard.Add(k)
		}
		l.Actions = append(l.Actions, action)
	}
	placeButtons(l.Actions)
	return l
}

// placeButtons puts the arrows, or else W, A, S and D, on the direction pad, and
// the next four keys under the other thumb.
func placeButtons(specs []playfield.ActionSpec) {
	uses := func(name string) bool {
		return slices.ContainsFunc(specs, func(a playfield.ActionSpec) bool { return a.Name == name && !a.Spare })
	}
	directions := []playfield.Button{playfield.PadLeft, playfield.PadRight, playfield.PadUp, playfield.PadDown}
	pad := []string{"left", "right", "up", "down"}
	if !slices.ContainsFunc(pad, uses) && (uses("a") && uses("d") || uses("w") && uses("s")) {
		pad = []string{"a", "d", "w", "s"}
	}
	free := []playfield.Button{playfield.ButtonSouth, playfield.ButtonEast, playfield.ButtonWest, playfield.ButtonNorth}
	for i := range specs {
		switch action, place := &specs[i], slices.Index(pad, specs[i].Name); {
		case action.Spare:
		case place >= 0:
			action.Button, action.Icon = directions[place], string(directions[place])
		case len(free) > 0 && len(action.Label) <= len("Space"): // a longer label would not fit
			action.Button, free = free[0], free[1:]
		}
	}
}
