package session

import (
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/protocol"
)

// person is the player whose inputs come from a page.
type person struct {
	input   playfield.Input
	tapped  bool // input.Presses holds a tap action
	clicked bool // the pointer has gone down since the last tick
}

func (p *person) receive(spec *playfield.Spec, input protocol.Input) {
	known := func(action int) bool { return action >= 0 && action < len(spec.Actions) }
	p.input.Held = 0
	for _, action := range input.Held {
		if known(action) {
			p.input.Held = p.input.Held.With(playfield.Action(action))
		}
	}
	for _, action := range input.Presses {
		if known(action) && len(p.input.Presses) < match.MaxPresses {
			p.input.Presses = append(p.input.Presses, playfield.Action(action))
			p.tapped = p.tapped || spec.Actions[action].Tap
		}
	}
	if spec.Pointer && input.Pointer != nil {
		p.clicked = p.clicked || input.Pointer.Down && !p.input.Pointer.Down
		p.input.Pointer = playfield.Pointer(*input.Pointer)
	}
	if spec.Events {
		p.receiveEvents(input)
	}
}

// receiveEvents keeps what concerns the keys that scripts know. Of any other key, it keeps the character.
func (p *person) receiveEvents(input protocol.Input) {
	p.input.Keys = nil
	for _, code := range input.Keys {
		if keys.IsCode(code) && !slices.Contains(p.input.Keys, code) {
			p.input.Keys = append(p.input.Keys, code)
		}
	}
	for _, event := range input.Events {
		if !keys.IsCode(event.Key) {
			event.Key = ""
		}
		if keys.Valid(playfield.Event(event)) && len(p.input.Events) < keys.MaxEvents {
			p.input.Events = append(p.input.Events, playfield.Event(event))
		}
	}
}

// release lets go of whatever is held, and leaves the pointer where it is.
func (p *person) release() { p.input.Held, p.input.Keys, p.input.Pointer.Down = 0, nil, false }

// discardPresses forgets what has been pressed since the last tick.
func (p *person) discardPresses() {
	p.input.Presses, p.input.Events = p.input.Presses[:0], nil
	p.tapped, p.clicked = false, false
}

// Input implements match.Player.
func (p *person) Input(_ *match.Match, in *playfield.Input) error {
	in.Held, in.Pointer = p.input.Held, p.input.Pointer
	in.Pointer.Down = in.Pointer.Down || p.clicked // the shortest click lasts a tick
	in.Presses = append(in.Presses, p.input.Presses...)
	in.Keys, in.Events = p.input.Keys, p.input.Events
	p.discardPresses()
	return nil
}
