package keys

import (
	"slices"
	"strings"

	"github.com/playfield/playfield"
)

// Input is one tick's input as a script reads it, whoever the player is. It does not change
// once it is made, so states may share it.
type Input struct {
	// Down lists the physical keys and buttons that are down after the events, oldest first.
	Down []string
	// Events lists what went down and came up, in order. A key that was already down when
	// play began or resumed has no event for going down.
	Events []playfield.Event
	// Presses lists the keys that on_key is called with: the basic ones, and the others
	// only if the script names them.
	Presses []Key
	Pointer playfield.Pointer
	// Clicked says that the pointer has gone down on this tick.
	Clicked bool

	down, pressed, released Set
}

// IsDown reports whether a key is down after the events.
func (in *Input) IsDown(k Key) bool { return in.down.Has(k) }

// Held reports whether a key is down or was tapped, so that the shortest tap counts for one tick.
func (in *Input) Held(k Key) bool { return in.down.Has(k) || in.pressed.Has(k) }

// Pressed reports whether a key went down.
func (in *Input) Pressed(k Key) bool { return in.pressed.Has(k) }

// Released reports whether a key came up.
func (in *Input) Released(k Key) bool { return in.released.Has(k) }

// Typed returns the characters that were typed.
func (in *Input) Typed() string {
	var text strings.Builder
	for _, event := range in.Events {
		if event.Char != 0 {
			text.WriteRune(event.Char)
		}
	}
	return text.String()
}

// Read returns the input that follows before, which is zero at the start of a match.
// The player's own events come first. Whatever else has changed is then given events.
func (l *Layout) Read(before *Input, from *playfield.Input) Input {
	r := reader{layout: l, from: from, Input: Input{Down: before.Down, Pointer: from.Pointer, Clicked: from.Pointer.Down && !before.Pointer.Down}}
	for _, event := range from.Events {
		r.replay(event)
	}
	reported := slices.Clone(r.Events)
	wanted := r.wanted()
	for _, code := range r.Down {
		if !slices.Contains(wanted, code) {
			r.release(code)
		}
	}
	for _, code := range from.Keys { // before the presses, since these may be their modifiers
		if !slices.Contains(r.Down, code) && !r.heldAsAction(code) {
			r.press(code)
			r.notePress(code)
		}
	}
	for _, action := range from.Presses {
		key := l.keys[action]
		i := slices.IndexFunc(reported, func(e playfield.Event) bool { return e.Down && namesOf[e.Key].Has(key) })
		if i >= 0 {
			reported[i].Down = false // it accounts for one press only
			continue
		}
		code := key.Codes()[0]
		r.press(code)
		r.Presses = append(r.Presses, key)
		if !slices.Contains(wanted, code) {
			r.release(code)
		}
	}
	if slices.Contains(wanted, MouseLeft) && !slices.Contains(r.Down, MouseLeft) {
		r.press(MouseLeft)
		r.notePress(MouseLeft)
	}
	for _, code := range wanted {
		if !slices.Contains(r.Down, code) {
			r.Down = append(slices.Clip(r.Down), code)
		}
		r.down = r.down.Union(namesOf[code])
	}
	return r.Input
}

// reader builds an Input. It replaces Down and never changes it in place.
type reader struct {
	Input
	layout *Layout
	from   *playfield.Input
}

// wanted returns what must be down at the end.
func (r *reader) wanted() []string {
	codes := slices.Clone(r.from.Keys)
	for action, key := range r.layout.keys {
		if r.from.Held.Has(playfield.Action(action)) && !slices.ContainsFunc(codes, func(code string) bool { return namesOf[code].Has(key) }) {
			codes = append(codes, key.Codes()[0])
		}
	}
	// The pointer stays down for the whole tick of a short click, which the events have ended.
	clicked := slices.ContainsFunc(r.from.Events, func(e playfield.Event) bool { return e.Key == MouseLeft })
	if r.Pointer.Down && !clicked && !slices.Contains(codes, MouseLeft) {
		codes = append(codes, MouseLeft)
	}
	return codes
}

func (r *reader) heldAsAction(code string) bool {
	for action, key := range r.layout.keys {
		if r.from.Held.Has(playfield.Action(action)) && namesOf[code].Has(key) {
			return true
		}
	}
	return false
}

// replay takes over one of the player's events. A character without a key becomes a tap.
func (r *reader) replay(event playfield.Event) {
	tap := event.Key == ""
	if tap {
		event.Key, event.Down = CodeOf(event.Char), true
	}
	if !event.Down && !slices.Contains(r.Down, event.Key) {
		return
	}
	r.add(event)
	if event.Down {
		r.notePress(event.Key)
	}
	if tap {
		r.release(event.Key)
	}
}

// notePress lists a physical key for on_key: by its narrowest name that the script uses, or else its basic one.
func (r *reader) notePress(code string) {
	best := -1
	for k := range namesOf[code].All() {
		if r.layout.heard.Has(k) {
			best = int(k)
		}
	}
	if best >= 0 {
		r.Presses = append(r.Presses, Key(best))
	}
}

func (r *reader) press(code string) {
	shift := slices.Contains(r.Down, "ShiftLeft") || slices.Contains(r.Down, "ShiftRight")
	r.add(playfield.Event{Key: code, Down: true, Char: Char(code, shift), X: r.Pointer.X, Y: r.Pointer.Y})
}

func (r *reader) release(code string) {
	r.add(playfield.Event{Key: code, X: r.Pointer.X, Y: r.Pointer.Y})
}

// add appends an event. A key that goes down again comes up first.
func (r *reader) add(event playfield.Event) {
	if event.Down && slices.Contains(r.Down, event.Key) {
		r.release(event.Key)
	}
	r.Events = append(r.Events, event)
	if event.Down {
		r.Down = append(slices.Clip(r.Down), event.Key)
		r.pressed = r.pressed.Union(namesOf[event.Key])
	} else {
		r.Down = slices.DeleteFunc(slices.Clone(r.Down), func(code string) bool { return code == event.Key })
		r.released = r.released.Union(namesOf[event.Key])
	}
}
