package session

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/web/protocol"
)

// chooseSeed takes the page's seed, else the command line's, else a random one that is
// short enough to copy by hand.
func chooseSeed(config *Config, request protocol.Start) (seed uint64, chosen bool, err error) {
	switch {
	case request.Seed != nil && strings.TrimSpace(*request.Seed) != "":
		if seed, err = strconv.ParseUint(strings.TrimSpace(*request.Seed), 10, 64); err != nil {
			err = protocol.Text{ID: protocol.InvalidSeed, Args: protocol.Args{"seed": textfmt.Quote(*request.Seed)}}
		}
		return seed, true, err
	case request.Seed == nil && config.Seed != nil:
		return *config.Seed, true, nil
	}
	return rand.Uint64N(1e9), false, nil
}

// customised reports whether a setting that bars a best score has been changed.
func customised(spec *playfield.Spec, values playfield.Values) bool {
	mode, _ := spec.Mode(values)
	return slices.ContainsFunc(spec.Settings, func(s playfield.Setting) bool {
		value, given := values[s.Name]
		return given && s.Name != mode.Name && !s.Preference && value != s.Default
	})
}

// fillSeats gives the last seats to the command line's bots, and the first to the person
// if it is free. Any others go to the game's own first bot.
func (r *Room) fillSeats(spec *playfield.Spec, setup playfield.Setup) (seats []match.Seat, err error) {
	seats = make([]match.Seat, spec.PlayersIn(setup))
	named := r.env.Config.Bots
	named = named[:min(len(named), len(seats))] // the page may have chosen a mode with fewer seats
	free := len(seats) - len(named)
	for i := range seats {
		switch {
		case i >= free:
			seats[i] = named[i-free].Seat(spec, setup, i, r.env.bots)
			r.Practice = r.Practice || free > 0
		case i == 0:
			r.person = new(person)
			seats[i] = match.Seat{Name: "player", Player: r.person}
		default:
			if seats[i], err = match.BotSeat(spec, match.Bots(spec)[0].Name, i, setup.Seed); err != nil {
				return nil, err
			}
		}
	}
	return seats, nil
}

func (r *Room) botsOnly() bool { return r.person == nil }

// takeInput passes on what the person does while the game runs. While the page says that a
// bot is starting, keys count as held but not as pressed: an impatient player's presses
// would otherwise all land on the first tick.
func (r *Room) takeInput(input protocol.Input) {
	if r.person == nil || r.Paused() {
		return
	}
	if notice := r.stall.notice(); notice != nil && notice.ID == protocol.BotStarting {
		input.Presses, input.Events = nil, nil
	}
	r.person.receive(r.Match.Spec, input)
}

// suspendBots ends the bots' processes. If the match goes on, they start again.
func (r *Room) suspendBots() {
	r.Match.Close()
	for _, seat := range r.Match.Seats {
		if _, isProcess := seat.Player.(match.Closer); isProcess && seat.Err == nil && r.Match.Tick > 0 && !r.Ended() {
			r.env.bots.addLine(protocol.Text{ID: protocol.BotRestarted, Args: protocol.Args{"name": seat.Name}})
		}
	}
}

// person is the player whose inputs come from the page.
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

// release lets go of everything, and leaves the pointer where it is.
func (p *person) release() {
	*p = person{input: playfield.Input{Pointer: playfield.Pointer{X: p.input.Pointer.X, Y: p.input.Pointer.Y}}}
}

// Input implements match.Player.
func (p *person) Input(_ *match.Match, in *playfield.Input) error {
	in.Held, in.Pointer = p.input.Held, p.input.Pointer
	in.Pointer.Down = in.Pointer.Down || p.clicked // the shortest click lasts a tick
	in.Presses = append(in.Presses, p.input.Presses...)
	in.Keys, in.Events = p.input.Keys, p.input.Events
	p.input.Presses, p.input.Events = p.input.Presses[:0], nil
	p.tapped, p.clicked = false, false
	return nil
}
