package session

import (
	"slices"

	"github.com/playfield/playfield"
)

// maxMembers leaves room for a class to watch.
const maxMembers = 64

// member is one page of a lobby.
type member struct {
	env      *Env
	device   string // see protocol.Hello
	name     string
	seats    []int // a guest has at most one
	ready    bool
	settings []playfield.Values // for each of its seats
	// watches says that it has given up a seat, and is not to be given another unasked.
	watches bool
	// barred says that the host has freed its seat.
	barred bool
	// inMatch says that it shows the latest match, and not the lobby.
	inMatch bool
	hold    hold
}

// holder returns the member who has a seat, or nil.
func (l *lobby) holder(seat int) *member {
	if i := slices.IndexFunc(l.members, func(m *member) bool { return slices.Contains(m.seats, seat) }); i >= 0 {
		return l.members[i]
	}
	return nil
}

// freeSeat returns the first seat that waits for a guest, or -1.
func (l *lobby) freeSeat() int {
	for seat, plan := range l.plans {
		if plan.guest && l.holder(seat) == nil {
			return seat
		}
	}
	return -1
}

// join admits a guest who has said hello. It gets back the seat that its device has left, or
// else takes a free one, or else watches.
func (l *lobby) join(m *member, device string) {
	m.device = device
	if l.closed || slices.Contains(l.members, m) {
		return
	}
	for i, earlier := range l.members {
		if earlier != l.host && device != "" && earlier.device == device && len(earlier.seats) > 0 && earlier.away() {
			env := m.env
			*m, l.members[i] = *earlier, m
			m.env = env
			earlier.seats, earlier.ready, earlier.inMatch = nil, false, false
			earlier.env.update()
			return
		}
	}
	if len(l.members) >= maxMembers {
		return
	}
	l.members = append(l.members, m)
	m.inMatch = l.playing()
	if !m.watches {
		l.seat(m)
	}
}

// seat gives a watcher a free seat, between matches, and reports whether it could.
func (l *lobby) seat(m *member) bool {
	seat := l.freeSeat()
	if seat < 0 || l.playing() || m == l.host || len(m.seats) > 0 {
		return false
	}
	m.seats, m.settings, m.watches, m.inMatch = []int{seat}, nil, false, false
	clear(l.wins)
	return true
}

// unseat makes a watcher of a guest. The others have to say again that they are ready.
func (l *lobby) unseat(m *member) {
	if len(m.seats) == 0 {
		return
	}
	m.seats, m.inMatch = nil, false
	for _, each := range l.members {
		each.ready = false
	}
}

// remove forgets a guest, who forfeits any match that they are playing.
func (l *lobby) remove(m *member) {
	l.forfeit(m, errGaveUp)
	l.unseat(m)
	l.members = slices.DeleteFunc(l.members, func(each *member) bool { return each == m })
}

func (l *lobby) forfeit(m *member, reason error) {
	if !l.playing() {
		return
	}
	for _, seat := range m.seats {
		l.room.forfeit(seat, reason)
	}
}
