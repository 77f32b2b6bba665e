package session

import (
	"errors"
	"slices"
	"time"

	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/protocol"
)

const (
	// noticeDelay is how long bots may hold up a match before the page says so.
	noticeDelay = 500 * time.Millisecond
	// A stall goes on through moves that each take slowMove or longer, so that the notice
	// stays up for a bot that is steadily slow.
	slowMove = 100 * time.Millisecond
)

// stall tracks how long bots have been holding up a room.
type stall struct {
	since     time.Time // the start of the stall; zero if there is none
	tickSince time.Time // the start of the tick that is being waited for; zero if there is none
	bot       string
	starting  bool
	scheduled bool // an Update for when the notice is due
}

func (s *stall) waiting() bool { return !s.tickSince.IsZero() }

// wait notes that the present tick has been postponed by one of the seats.
func (s *stall) wait(seats []match.Seat) {
	if !s.waiting() {
		s.tickSince = time.Now()
	}
	if s.since.IsZero() {
		s.since = s.tickSince
	}
	seat := seats[slices.IndexFunc(seats, func(seat match.Seat) bool { return seat.NotReady != nil })]
	s.bot = seat.Name
	s.starting = errors.Is(seat.NotReady, match.ErrStarting)
}

func (s *stall) tickCompleted() {
	if s.starting || !s.waiting() || time.Since(s.tickSince) < slowMove {
		s.reset()
	}
	s.tickSince = time.Time{}
}

func (s *stall) reset() { *s = stall{scheduled: s.scheduled} }

// notice names the bot that is being waited for, or returns nil if it is too soon to.
func (s *stall) notice() *protocol.Text {
	if s.since.IsZero() || time.Since(s.since) < noticeDelay {
		return nil
	}
	notice := &protocol.Text{ID: protocol.BotThinking, Args: protocol.Args{"name": s.bot}}
	if s.starting {
		notice.ID = protocol.BotStarting
	}
	return notice
}

// scheduleNotice has the page brought up to date when the notice is due.
func (s *stall) scheduleNotice(env *Env) {
	remaining := noticeDelay - time.Since(s.since)
	if remaining <= 0 || s.scheduled {
		return
	}
	s.scheduled = true
	env.After(remaining, func() error {
		s.scheduled = false
		return nil
	})
}
