package gym

import (
	"io"
	"time"
)

const (
	// spinRows is the size from which the Python package spins for an answer, and so is awake
	// to send the next request soon.
	spinRows     = 512
	spinDuration = 100 * time.Microsecond
	// restSteps is how many steps pass without spinning after two spins in a row have been in vain.
	restSteps = 64
)

// spinner waits for the request that follows a step without going to sleep, since waking a core
// can take a tenth of a step. It rests while the trainer takes longer than that, or needs this core.
type spinner struct {
	readable     func() bool // nil if it never spins
	missed, rest int
}

func newSpinner(in io.Reader) spinner { return spinner{readable: readiness(in)} }

func (s *spinner) wait() {
	if s.readable == nil {
		return
	} else if s.rest > 0 {
		s.rest--
		return
	}
	for began := time.Now(); !s.readable(); {
		if time.Since(began) > spinDuration {
			s.miss()
			return
		}
	}
	s.missed = 0
}

func (s *spinner) miss() {
	if s.missed++; s.missed >= 2 {
		s.rest = restSteps
	}
}
