package session

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/web/protocol"
)

const maxNameLength = 16

var errDuringMatch = protocol.Text{ID: protocol.NotDuringMatch}

// lobbyScreen is one member's view of a lobby and its matches.
type lobbyScreen struct {
	lobby  *lobby
	member *member
}

func (s *lobbyScreen) isHost() bool { return s.member == s.lobby.host }

// admitted reports whether the page is in a lobby whose host has chosen a game.
func (s *lobbyScreen) admitted() bool {
	return s.lobby.spec != nil && slices.Contains(s.lobby.members, s.member)
}

// refuses returns why a request may not be made on this screen, or nil. Members share one
// lock, so none may start slow work during a match, and a guest may start none of its own.
func (s *lobbyScreen) refuses(request protocol.Request) error {
	switch request := request.(type) {
	case protocol.Open, protocol.Start, protocol.ProjectRequest, protocol.GetStockSound:
		if !s.isHost() {
			return protocol.Text{ID: protocol.NotInRoom}
		}
	case protocol.Watch:
		if request.File != nil {
			return protocol.Text{ID: protocol.NotInRoom}
		}
	}
	return nil
}

func (s *lobbyScreen) Handle(event Event) error {
	l, m := s.lobby, s.member
	switch event := event.(type) {
	case protocol.Hello:
		l.join(m, event.Device)
	case Disconnected:
		m.ready, m.hold.asked = false, true // it says when it is ready to go on
		if !s.isHost() && len(m.seats) == 0 {
			l.remove(m)
		}
	case Change:
		if studio := m.env.Config.Studio; studio != nil { // the host's editor is only hidden
			m.env.Conn.Send(studio.Source())
		}
	case protocol.SetName:
		return s.setName(event.Name)
	case protocol.LeaveRoom:
		if s.isHost() {
			l.close()
			return m.env.open(m.env.Game.Name)
		}
		m.watches = true
		l.remove(m)
	}
	if !s.admitted() {
		return nil
	}
	switch event := event.(type) {
	case protocol.Watch, protocol.Save, protocol.GetRecording, protocol.SetReady, protocol.TakeSeat, protocol.FreeSeat, protocol.ShowLobby:
		if l.playing() {
			return errDuringMatch
		}
		return s.handleBetweenMatches(event)
	}
	if l.playing() {
		return s.handleInMatch(event)
	}
	return nil
}

func (s *lobbyScreen) handleInMatch(event Event) error {
	l, m := s.lobby, s.member
	switch event := event.(type) {
	case protocol.Input:
		l.room.takeInput(m.seats, event)
	case protocol.Pause:
		if !l.plays(m) {
			return nil
		}
		if event.Paused && m.hold.remaining() <= 0 {
			return protocol.Text{ID: protocol.NoPausesLeft}
		}
		m.hold.asked = event.Paused
	case protocol.Quit:
		l.forfeit(m, errGaveUp)
	case BotReady:
		return l.room.Handle(event)
	case Abandoned:
		if s.isHost() {
			return l.room.Handle(event)
		}
	}
	return nil
}

func (s *lobbyScreen) handleBetweenMatches(event Event) error {
	l, m := s.lobby, s.member
	switch event := event.(type) {
	case protocol.Watch, protocol.Save, protocol.GetRecording:
		if l.room == nil {
			return errNoMatch
		}
		return l.room.handleRecording(m.env, event)
	case protocol.SetReady:
		return s.setReady(event)
	case protocol.TakeSeat:
		if m.barred {
			return protocol.Text{ID: protocol.SeatFreed}
		}
		if !l.seat(m) {
			return protocol.Text{ID: protocol.NoFreeSeat}
		}
	case protocol.FreeSeat:
		holder := l.holder(event.Seat)
		if holder == nil || holder == l.host || holder != m && !s.isHost() {
			return protocol.Text{ID: protocol.NotInRoom}
		}
		l.unseat(holder)
		holder.watches = true
		if holder != m {
			holder.barred = true
			holder.env.Conn.Send(protocol.Notice{Text: protocol.Text{ID: protocol.SeatFreed}})
		}
	case protocol.ShowLobby:
		m.inMatch = false
	}
	return nil
}

func (s *lobbyScreen) setName(name string) error {
	name = strings.TrimSpace(name)
	if utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, unicode.IsControl) {
		return protocol.Text{ID: protocol.InvalidName, Args: protocol.Args{"count": maxNameLength}}
	}
	s.member.name = name
	return nil
}

func (s *lobbyScreen) setReady(request protocol.SetReady) error {
	l, m := s.lobby, s.member
	if len(m.seats) == 0 {
		return protocol.Text{ID: protocol.NotInRoom}
	}
	if err := l.replan(); err != nil || l.spec == nil {
		return err
	}
	for _, values := range request.Settings {
		if err := checkOwnSettings(l.spec, values); err != nil {
			return err
		}
	}
	m.ready, m.settings = request.Ready, request.Settings
	return l.startIfReady()
}

func (s *lobbyScreen) Update() {
	l, m, env := s.lobby, s.member, s.member.env
	if !s.admitted() {
		env.Conn.Show(protocol.State{Screen: protocol.LobbyScreen, Paused: true, Room: &protocol.RoomState{Notice: s.notice()}}, nil, nil)
		return
	}
	spec := l.spec
	if m.inMatch {
		spec = l.room.Match.Spec
	}
	if !s.isHost() && env.Conn.Present() && env.Conn.onlyGame != spec {
		env.Config, env.Game = &Config{Games: []*playfield.Spec{spec}, Game: spec}, spec
		env.Conn.sendArcade(env.Config, spec)
		env.Conn.state = protocol.State{}
	}
	if !m.inMatch {
		env.Conn.Show(protocol.State{Screen: protocol.LobbyScreen, Game: spec.Name, Mode: l.mode, Paused: true, Room: s.state()}, l.cover, nil)
		return
	}
	state := l.room.stateFor(env, m.seats)
	state.Room, state.Fault = s.state(), protocol.FaultOf(l.room.Match.Check())
	if s.isHost() {
		l.room.Show(state, l.room.Match, nil)
	} else {
		env.Conn.Show(state, l.room.seenFrom(env, m.seats, l.room.Match), nil)
	}
}

// notice says why the page is not admitted.
func (s *lobbyScreen) notice() *protocol.Text {
	switch l := s.lobby; {
	case slices.Contains(l.members, s.member):
		return &protocol.Text{ID: protocol.RoomResting}
	case len(l.members) >= maxMembers:
		return &protocol.Text{ID: protocol.RoomFull}
	}
	return &protocol.Text{ID: protocol.RoomClosed}
}

func (s *lobbyScreen) state() *protocol.RoomState {
	l := s.lobby
	state := &protocol.RoomState{Host: s.isHost(), Seats: make([]protocol.RoomSeat, len(l.plans))}
	if s.isHost() {
		state.Invitation = &l.invitation
	}
	for i, plan := range l.plans {
		state.Seats[i] = protocol.RoomSeat{
			Name: plan.nameIn(l.spec, s.member.env.Conn.view.Language), Bot: !plan.isPerson(), Guest: plan.guest, Free: plan.guest, Wins: l.wins[i],
		}
	}
	for _, m := range l.members {
		if len(m.seats) == 0 && m != l.host {
			state.Watchers++
		}
		for _, i := range m.seats {
			seat := &state.Seats[i]
			seat.Free, seat.Own, seat.Ready, seat.Away = false, m == s.member, m.ready, m.away()
			if len(m.seats) == 1 {
				seat.Name = m.name
			}
		}
		if m.hold.active() && l.plays(m) {
			state.Holds = append(state.Holds, protocol.Hold{Seat: m.seats[0], Away: m.away(), Seconds: int(math.Ceil(m.hold.remaining().Seconds()))})
		}
	}
	return state
}

func (s *lobbyScreen) Close() {
	if s.isHost() {
		s.lobby.rest()
	} else {
		s.lobby.remove(s.member)
	}
}
