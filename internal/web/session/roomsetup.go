package session

import (
	"maps"
	"math/rand/v2"
	"strconv"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/protocol"
)

// NewRoom sets up a match as a request asks.
func NewRoom(env *Env, spec *playfield.Spec, request protocol.Start) (*Room, error) {
	seed, chosen, err := chooseSeed(env.Config, request)
	if err != nil {
		return nil, err
	}
	plans, err := planMatch(env, spec, request)
	if err != nil {
		return nil, err
	}
	if hasGuests(plans) {
		return nil, protocol.Text{ID: protocol.RoomsNeedLAN}
	}
	return newRoom(env, spec, request, plans, seed, chosen)
}

// Successor returns a room that is set up as this one is, for a new version of its game.
func (r *Room) Successor(spec *playfield.Spec) (*Room, error) {
	request := requestFor(spec, r.request)
	plans, err := planMatch(r.env, spec, request)
	if err != nil {
		return nil, err
	}
	return newRoom(r.env, spec, request, plans, r.Match.Setup.Seed, r.Practice)
}

// requestFor returns a request without the settings that a new version of its game lacks.
func requestFor(spec *playfield.Spec, request protocol.Start) protocol.Start {
	request.Settings = maps.Clone(request.Settings)
	maps.DeleteFunc(request.Settings, func(name, _ string) bool {
		_, err := spec.Setting(name)
		return err != nil
	})
	return request
}

func checkedSetup(env *Env, spec *playfield.Spec, seed uint64, settings playfield.Values) (playfield.Setup, error) {
	setup, err := spec.Setup(seed, settings)
	if err != nil {
		return setup, settingError(spec, settings, env.Conn.view.Language, err)
	}
	return setup, nil
}

// planMatch checks a request, and says who is to take each seat.
func planMatch(env *Env, spec *playfield.Spec, request protocol.Start) ([]seatPlan, error) {
	setup, err := checkedSetup(env, spec, 0, merged(env.Config.Settings, request.Settings))
	if err != nil {
		return nil, err
	}
	return planSeats(env.Config, spec, setup, request.Seats)
}

func newRoom(env *Env, spec *playfield.Spec, request protocol.Start, plans []seatPlan, seed uint64, practice bool) (*Room, error) {
	setup, err := checkedSetup(env, spec, seed, withOwnSettings(spec, merged(env.Config.Settings, request.Settings), plans))
	if err != nil {
		return nil, err
	}
	r := &Room{env: env, id: strconv.FormatUint(rand.Uint64(), 36), request: request, plans: plans, rate: float64(spec.TickRate)}
	r.Practice = practice || request.Practice || customised(spec, setup.Settings) || !ranked(spec, plans)
	seats, err := r.fillSeats(spec, setup)
	if err != nil {
		return nil, err
	}
	r.Match = match.New(spec, setup, seats)
	r.Recorder = replay.Record(r.Match)
	r.forfeitTicks = map[int]int{}
	r.clock.init(env, r.runDueTicks)
	if spec.Pointer && !r.botsOnly() {
		stage := r.Match.Stage(playfield.View{})
		for _, person := range r.people {
			person.input.Pointer = playfield.Pointer{X: int32(stage.Width / 2), Y: int32(stage.Height / 2)}
		}
	}
	return r, nil
}

// RestartRequest returns the request that starts the match after this one.
func (r *Room) RestartRequest(request protocol.Start) protocol.Start {
	if !request.Again {
		return request
	}
	again := r.request
	again.Settings = merged(again.Settings, request.Settings)
	if request.Seats != nil {
		again.Seats = request.Seats
	}
	return again
}
