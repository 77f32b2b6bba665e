package session

import "github.com/playfield/playfield/internal/match"

// A static site has no files to follow, and so no studio. Leaving it out keeps
// Starlark out of the sites of Go games.

type (
	studioScript struct{}
	studio       struct{}
	studioState  struct{}
	lesson       struct{}
)

func (s *Session) shown() *match.Match { return s.play.match }

func (*studio) catchingUp() bool                  { return false }
func (*studio) dropReplay()                       {}
func (*studioState) busy() bool                   { return false }
func (*Session) helloInStudio() error             { return nil }
func (*Session) handleInStudio(*request) error    { return nil }
func (*Session) startedInStudio()                 {}
func (*Session) steppedInStudio()                 {}
func (*Session) pauseInStudio(bool) (bool, error) { return false, nil }
func (*Session) placeInStudio() place             { return place{} }
func (*Session) studioState() *studioState        { return nil }
func (*Session) scrub(int)                        {}
func (*Session) attend()                          {}
func (*Session) explain()                         {}
