package session

import (
	"cmp"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/protocol"
)

// lobby joins the pages of several devices for a series of matches. People know it as a
// room. Its members' sessions share the host's lock, and its matches are Rooms of the host.
//
// It lasts while the host chooses another game, so its link stays good.
type lobby struct {
	host       *member
	members    []*member // the host, and then the guests in order of arrival
	code       string
	invitation protocol.Invitation
	closed     bool

	// These are zero while the host is on another screen.
	spec    *playfield.Spec
	request protocol.Start
	mode    string
	plans   []seatPlan
	wins    []int
	cover   *match.Match
	room    *Room // the latest match, if there has been one
	counted bool  // its result is in wins

	scheduled bool // an update for the holds' countdown
}

// openLobby puts the session's lobby on the screen, for matches with the given seats.
func (e *Env) openLobby(spec *playfield.Spec, request protocol.Start, plans []seatPlan) error {
	if e.Config.Directory == nil {
		return protocol.Text{ID: protocol.RoomsNeedLAN}
	}
	if _, _, err := chooseSeed(e.Config, request); err != nil {
		return err
	}
	if err := e.broadcast(Leaving{}); err != nil {
		return err
	}
	if e.lobby == nil {
		host := &member{env: e}
		e.lobby = &lobby{host: host, members: []*member{host}}
		e.Config.Directory.add(e.lobby)
	}
	l := e.lobby
	e.show(&lobbyScreen{lobby: l, member: l.host})
	l.setPlan(spec, request, plans)
	l.wins, l.cover = make([]int, len(plans)), coverOf(spec)
	for seat, plan := range plans {
		if plan.isPerson() && !plan.guest {
			l.host.seats = append(l.host.seats, seat)
		}
	}
	for _, guest := range l.members[1:] {
		if !guest.watches {
			l.seat(guest)
		}
	}
	return nil
}

// setPlan takes what planMatch has checked, for the next matches.
func (l *lobby) setPlan(spec *playfield.Spec, request protocol.Start, plans []seatPlan) {
	setup, _ := spec.Setup(0, merged(l.host.env.Config.Settings, request.Settings))
	_, mode := spec.Mode(setup.Settings)
	l.spec, l.request, l.mode, l.plans = spec, request, mode.Value, plans
}

// rest ends the series, because the host has gone to another screen.
func (l *lobby) rest() {
	if l.room != nil {
		l.room.Close()
	}
	l.spec, l.plans, l.wins, l.cover, l.room = nil, nil, nil, nil, nil
	for _, m := range l.members {
		m.seats, m.settings, m.ready, m.inMatch = nil, nil, false, false
		m.env.uncover()
	}
	l.members = slices.DeleteFunc(l.members, func(m *member) bool { return m != l.host && !m.env.Conn.Present() })
}

// close sends the guests away for good.
func (l *lobby) close() {
	l.rest()
	l.closed = true
	l.host.env.Config.Directory.remove(l)
	l.host.env.lobby = nil
	guests := l.members[1:]
	l.members = nil
	for _, guest := range guests {
		guest.env.update()
	}
}

// playing reports whether a match is under way.
func (l *lobby) playing() bool { return l.room != nil && !l.room.Ended() }

// startIfReady starts the next match, once every seat has a player who wants it.
func (l *lobby) startIfReady() error {
	unready := func(m *member) bool { return len(m.seats) > 0 && !m.ready }
	if l.freeSeat() >= 0 || slices.ContainsFunc(l.members, unready) {
		return nil
	}
	host := l.host.env
	plans := slices.Clone(l.plans)
	for _, m := range l.members {
		m.ready = false
		for i, seat := range m.seats {
			if len(m.seats) == 1 {
				plans[seat].name = m.name
			}
			if i < len(m.settings) {
				plans[seat].settings = m.settings[i]
			}
		}
	}
	seed, chosen, _ := chooseSeed(host.Config, l.request) // openLobby has checked it
	room, err := newRoom(host, l.spec, l.request, plans, seed, chosen)
	if err != nil {
		return err
	}
	if l.room != nil {
		l.room.Close()
	}
	l.room, l.counted = room, false
	room.lobby, room.Practice = l, true
	for _, m := range l.members {
		m.inMatch, m.hold = true, hold{allowance: pauseAllowance}
		m.env.uncover()
	}
	room.Enter()
	room.SetPaused(false)
	return nil
}

// replan follows a save of the script or of a bot, between matches. The seats stay as they
// are unless their number has changed.
func (l *lobby) replan() error {
	host := l.host.env
	spec := cmp.Or(host.Config.Game, l.spec)
	request := requestFor(spec, l.request)
	plans, err := planMatch(host, spec, request)
	if err != nil {
		return err
	}
	if len(plans) != len(l.plans) {
		return host.open(spec.Name)
	}
	l.setPlan(spec, request, plans)
	return nil
}

// ticked tells the guests' connections of a tick.
func (l *lobby) ticked() {
	for _, guest := range l.members[1:] {
		guest.env.Conn.Ticked(l.room.seenFrom(guest.env, guest.seats, l.room.Match))
	}
}

// update applies the rules that depend on time, and brings every page up to date.
func (l *lobby) update() {
	if room := l.room; room != nil {
		if room.Match.Check() != nil {
			room.stopped = true
		}
		if l.playing() {
			l.applyHolds()
		}
		room.Update()
		if room.Ended() && !l.counted {
			l.counted = true
			if seat := winner(room.Match); seat != nil {
				l.wins[*seat]++
			}
		}
	}
	if !l.playing() {
		for _, m := range slices.Clone(l.members) {
			if m != l.host && m.env.abandoned {
				l.remove(m)
			}
		}
	}
	for _, m := range l.members {
		m.env.update()
	}
}
