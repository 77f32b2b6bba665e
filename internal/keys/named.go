package keys

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/textfmt"
)

// MaxEvents is the most events that one input carries.
const MaxEvents = 256

// Hold adds a key that is not one of a game's actions to the codes that an input list or a
// bot holds. It reports false if there is no such key, or the game takes no events.
func Hold(spec *playfield.Spec, name string, codes []string) ([]string, bool) {
	key, found := Find(name)
	if !found || !spec.Events || key.IsButton() && !spec.Pointer {
		return codes, false
	}
	if code := key.Codes()[0]; !slices.Contains(codes, code) {
		codes = append(codes, code)
	}
	return codes, true
}

// Type returns the events of typing a text.
func Type(spec *playfield.Spec, text string) (events []playfield.Event, err error) {
	if !spec.Events {
		return nil, fmt.Errorf("%s does not read typed text", spec.Name)
	}
	for _, char := range text {
		switch {
		case !IsChar(char):
			return nil, fmt.Errorf("%s cannot be typed; name keys such as enter and backspace as actions", textfmt.Quote(string(char)))
		case len(events) == MaxEvents:
			return nil, fmt.Errorf("at most %d characters can be typed in one tick", MaxEvents)
		}
		events = append(events, playfield.Event{Down: true, Char: char})
	}
	return events, nil
}

// Valid reports whether an event is of a known key, or types a character.
func Valid(event playfield.Event) bool {
	if event.Char != 0 {
		return event.Down && IsChar(event.Char) && (event.Key == "" || IsCode(event.Key))
	}
	return IsCode(event.Key)
}

// Check returns the first mistake in an input's keys and events, or nil.
func Check(codes []string, events []playfield.Event) error {
	for i, code := range codes {
		if !IsCode(code) || slices.Contains(codes[:i], code) {
			return fmt.Errorf("the key %s is unknown or is held twice", textfmt.Quote(code))
		}
	}
	if len(events) > MaxEvents {
		return fmt.Errorf("it has more than %d events", MaxEvents)
	}
	if i := slices.IndexFunc(events, func(e playfield.Event) bool { return !Valid(e) }); i >= 0 {
		return fmt.Errorf("event %d has no known key or character", i+1)
	}
	return nil
}

// Remap returns an input of one version of a script as an input of another. A key that is no
// longer an action stays a key, if the other version takes events.
func Remap(from, to *playfield.Spec, in *playfield.Input) playfield.Input {
	out := playfield.Input{Pointer: in.Pointer}
	if to.Events {
		out.Keys, out.Events = slices.Clone(in.Keys), in.Events
	}
	find := func(action playfield.Action) (playfield.Action, bool) {
		name := from.Actions[action].Name
		i := slices.IndexFunc(to.Actions, func(a playfield.ActionSpec) bool { return a.Name == name })
		if i < 0 {
			out.Keys, _ = Hold(to, name, out.Keys)
		}
		return playfield.Action(i), i >= 0
	}
	for action := range playfield.Action(len(from.Actions)) {
		if !in.Held.Has(action) {
			continue
		}
		if same, found := find(action); found {
			out.Held = out.Held.With(same)
		}
	}
	for _, action := range in.Presses {
		if same, found := find(action); found {
			out.Presses = append(out.Presses, same)
		}
	}
	return out
}
