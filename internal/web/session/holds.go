package session

import (
	"errors"
	"slices"
	"time"
)

const (
	// pauseAllowance is how long each page may keep a lobby's match paused in all, whether by
	// asking or by being away.
	pauseAllowance = time.Minute
	// minPauseCharge is the least that a pause takes from it, so that short ones run out too.
	minPauseCharge = 3 * time.Second
	// silenceLimit is how long a page may be behind with its frames before it counts as away.
	// A connection that drops without closing is otherwise noticed only after many seconds.
	silenceLimit = 500 * time.Millisecond
	// forfeitAfter is how long a page with no allowance left may be away before it forfeits.
	forfeitAfter = 10 * time.Second
	// holdCheckInterval keeps the countdown current while there are no ticks.
	holdCheckInterval = 250 * time.Millisecond
)

// The reasons for which a person forfeits. Recordings store their text.
var (
	errGaveUp     = errors.New("gave up")
	errStayedAway = errors.New("did not come back")
)

// hold is a member's means of pausing one match.
type hold struct {
	allowance time.Duration // not counting the present pause
	asked     bool          // it wants the pause until it says otherwise
	since     time.Time     // the start of its pause; zero if there is none
	awaySince time.Time
}

func (h *hold) active() bool { return !h.since.IsZero() }

func (h *hold) remaining() time.Duration {
	if h.active() {
		return h.allowance - time.Since(h.since)
	}
	return h.allowance
}

// update starts or ends the pause.
func (h *hold) update(away bool) {
	if !away {
		h.awaySince = time.Time{}
	} else if h.awaySince.IsZero() {
		h.awaySince = time.Now()
	}
	wanted := (away || h.asked) && h.remaining() > 0
	if wanted && !h.active() {
		h.since = time.Now()
	} else if !wanted && h.active() {
		h.allowance -= max(time.Since(h.since), minPauseCharge)
		h.since = time.Time{}
	}
	h.asked = h.asked && wanted
}

func (h *hold) overdue() bool {
	return h.remaining() <= 0 && !h.awaySince.IsZero() && time.Since(h.awaySince) >= forfeitAfter
}

func (m *member) away() bool {
	return !m.env.Conn.Present() || m.env.Conn.congestedFor() >= silenceLimit
}

// plays reports whether a member has a seat in the present match that has not forfeited.
func (l *lobby) plays(m *member) bool {
	return l.playing() && slices.ContainsFunc(m.seats, func(seat int) bool { return l.room.Match.Seats[seat].Err == nil })
}

// applyHolds pauses the match for as long as a player holds it, and ends the game of one who stays away.
func (l *lobby) applyHolds() {
	held := false
	for _, m := range l.members {
		if !l.plays(m) {
			continue
		}
		away := m.away()
		m.hold.update(away)
		held = held || m.hold.active()
		if away && !m.hold.active() { // the match goes on without them
			for _, seat := range m.seats {
				l.room.people[seat].release()
			}
		}
		if m.hold.overdue() {
			l.forfeit(m, errStayedAway)
		}
	}
	if held != l.room.Paused() && l.playing() {
		l.room.SetPaused(held)
	}
	if held && !l.scheduled {
		l.scheduled = true
		l.host.env.After(holdCheckInterval, func() error {
			l.scheduled = false
			return nil
		})
	}
}
