package session

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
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
		return given && s.Name != mode.Name && !s.Preference && !s.Training && value != s.Default
	})
}

// seatPlan says who takes one seat. With no bot, it is a person.
type seatPlan struct {
	name       string // a guest's nickname, a bot's name or a difficulty's label; a person may have none
	guest      bool
	bot        string // one of the game's
	difficulty bool   // the bot is that of a difficulty
	named      *Bot   // one of the command line's
	settings   playfield.Values
}

func (p seatPlan) isPerson() bool { return p.bot == "" && p.named == nil }

// planSeats gives the last seats to the command line's bots, and the others as the request
// chooses. Where it is silent, the first goes to a person and the rest to the game's own
// first bot, except in the studio, whose author plays them all.
func planSeats(config *Config, spec *playfield.Spec, setup playfield.Setup, choices []protocol.SeatChoice) (plans []seatPlan, err error) {
	plans = make([]seatPlan, spec.PlayersIn(setup))
	free := max(len(plans)-len(config.Bots), 0) // the page may have chosen a mode with fewer seats
	for i := range plans {
		switch {
		case i >= free:
			plans[i] = seatPlan{name: config.Bots[i-free].Name, named: &config.Bots[i-free]}
		case i < len(choices):
			if plans[i], err = planSeat(spec, choices[i]); err != nil {
				return nil, err
			}
		case i > 0 && config.Studio == nil:
			usual := match.Bots(spec)[0].Name
			plans[i] = seatPlan{name: usual, bot: usual}
		}
	}
	return plans, nil
}

func planSeat(spec *playfield.Spec, choice protocol.SeatChoice) (seatPlan, error) {
	if choice.Difficulty == "" {
		return seatPlan{name: choice.Bot, guest: choice.Guest && choice.Bot == "", bot: choice.Bot, settings: choice.Settings}, checkOwnSettings(spec, choice.Settings)
	}
	i, err := textfmt.Find("difficulty", choice.Difficulty, spec.Difficulties, func(d playfield.Difficulty) string { return d.Name })
	if err != nil {
		return seatPlan{}, err
	}
	d := spec.Difficulties[i]
	return seatPlan{name: cmp.Or(d.Label, d.Name), bot: d.Bot, difficulty: true, settings: d.Settings}, nil
}

// checkOwnSettings refuses any value that would reach beyond a person's own seat.
func checkOwnSettings(spec *playfield.Spec, values playfield.Values) error {
	for name, value := range values {
		setting, err := spec.Setting(name)
		if err != nil {
			return err
		}
		if !setting.PerPlayer || !setting.Preference {
			return fmt.Errorf("setting %s is not one that each player chooses", name)
		}
		setting.PerPlayer = false // so that a list is refused
		if _, err := setting.Check(value); err != nil {
			return fmt.Errorf("setting %s: %w", name, err)
		}
	}
	return nil
}

// withOwnSettings returns the match's settings with each seat's own values among them.
func withOwnSettings(spec *playfield.Spec, common playfield.Values, plans []seatPlan) playfield.Values {
	values := merged(common, nil)
	for _, setting := range spec.Settings {
		if !setting.PerPlayer {
			continue
		}
		each := make([]string, len(plans))
		for i, plan := range plans {
			each[i] = cmp.Or(plan.settings[setting.Name], common.For(setting.Name, i), setting.Default)
		}
		values[setting.Name] = strings.Join(each, ",")
	}
	return values
}

// ranked reports whether the seats allow a best score: one person, against the game's usual opponents.
func ranked(spec *playfield.Spec, plans []seatPlan) bool {
	people := countPeople(plans)
	unusual := func(p seatPlan) bool { return !p.isPerson() && !p.difficulty && p.bot != match.Bots(spec)[0].Name }
	return people == 0 || people == 1 && !slices.ContainsFunc(plans, unusual)
}

func hasGuests(plans []seatPlan) bool {
	return slices.ContainsFunc(plans, func(p seatPlan) bool { return p.guest })
}

func countPeople(plans []seatPlan) (count int) {
	for _, plan := range plans {
		if plan.isPerson() {
			count++
		}
	}
	return count
}

// fillSeats carries out the room's plans.
func (r *Room) fillSeats(spec *playfield.Spec, setup playfield.Setup) (seats []match.Seat, err error) {
	seats = make([]match.Seat, len(r.plans))
	r.people = map[int]*person{}
	for i, plan := range r.plans {
		switch {
		case plan.named != nil:
			seats[i] = plan.named.Seat(spec, setup, i, r.env.bots)
		case plan.bot != "":
			if seats[i], err = match.BotSeat(spec, plan.bot, i, setup.Seed); err != nil {
				return nil, err
			}
			seats[i].Name = plan.name
		default:
			name := onlyPersonName
			if countPeople(r.plans) > 1 {
				name = fmt.Sprintf("%dP", i+1)
			}
			r.people[i] = new(person)
			seats[i] = match.Seat{Name: cmp.Or(plan.name, name), Player: r.people[i]}
			if !plan.guest {
				r.own = append(r.own, i)
			}
		}
	}
	return seats, nil
}

func (r *Room) botsOnly() bool { return len(r.people) == 0 }

// takeInput passes on what a person does, if own has a seat for them.
//
// During a count-in, and while the page says that a bot is starting, keys count as held but
// not as pressed: an impatient player's presses would otherwise all land on the first tick.
// In a lobby a press that arrives during a pause is kept, because it was made before its
// page knew of that.
func (r *Room) takeInput(own []int, input protocol.Input) {
	inLobby := r.lobby != nil
	if input.Person < 0 || input.Person >= len(own) || r.Paused() && !inLobby {
		return
	}
	notice := r.stall.notice()
	if notice != nil && notice.ID == protocol.BotStarting || r.countIn.running() && !inLobby {
		input.Presses, input.Events = nil, nil
	}
	r.people[own[input.Person]].receive(r.Match.Spec, input)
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
