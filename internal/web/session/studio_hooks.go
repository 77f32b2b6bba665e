//go:build !js

package session

import (
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
)

// These are where a session turns to its studio. studio_js.go has the same names.

type studioScript = script.Script

// shown returns the match whose tick is on the screen.
func (s *Session) shown() *match.Match {
	if s.studio != nil && s.studio.past != nil {
		return s.studio.past
	}
	return s.play.match
}

func (st *studio) catchingUp() bool { return st != nil && st.replay != nil && st.replay.seat != nil }

func (st *studio) dropReplay() {
	if st != nil {
		st.replay = nil
	}
}

func (s *Session) helloInStudio() error {
	if s.spec == nil { // its author has no need of a start screen
		s.spec = s.config.Game
		return s.start(&request{})
	}
	if s.studio.behind {
		return s.rescript(s.config.saved())
	}
	return nil
}

func (s *Session) handleInStudio(r *request) error {
	switch {
	case r.Type == "follow" && s.studio != nil:
		s.studio.replays = r.Replays
	case !s.inStudio():
	case r.Type == "press":
		s.scrubToPress(min(max(r.Direction, -1), 1) | 1)
	default:
		return s.stepOnce()
	}
	return nil
}

func (s *Session) startedInStudio() {
	s.begin(s.play)
	if s.hear(s.play.match); s.studio.refused != nil {
		s.refuse(s.studio.refused, s.studio.refusal, true)
	}
}

func (s *Session) steppedInStudio() {
	s.studio.dropReplay()
	s.hear(s.play.match)
}

// pauseInStudio reports whether it has left the clock nothing to do.
func (s *Session) pauseInStudio(paused bool) (done bool, err error) {
	if s.studio.catchingUp() {
		s.studio.replay.runs = !paused
		return true, nil
	}
	if paused {
		return false, nil
	}
	return false, s.goOn()
}

func (s *Session) placeInStudio() place {
	return place{Type: "place", Position: s.shown().Tick, Frames: s.play.match.Tick + 1, First: s.studio.earlier.Ticks()}
}
