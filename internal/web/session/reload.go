//go:build !js

package session

import (
	"cmp"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script"
)

// Reload is the outcome of reading a setting's file, or the script, again.
type Reload struct {
	Setting string
	File    string         // its name, for people
	Value   string         // checked
	Script  *script.Script // in place of Setting and Value
	Err     error          // if set, the last good value stays
}

// After returns the configuration that follows a reload.
func (c *Config) After(r Reload) *Config {
	next := *c
	next.faults = merged(c.faults, nil)
	delete(next.faults, r.Setting)
	switch {
	case r.Err != nil:
		next.faults[r.Setting] = r.Err.Error()
	case r.Script == nil:
		next.Settings = merged(c.Settings, playfield.Values{r.Setting: r.Value})
	case r.Script.Fault != nil:
		next.broken = r.Script
	default:
		next.Script, next.Game, next.broken = r.Script, r.Script.Spec, nil
	}
	return &next
}

// saved returns the script as it was last saved.
func (c *Config) saved() *script.Script { return cmp.Or(c.broken, c.Script) }

// Reload takes a saved file, and starts the session's match again with it. A
// studio follows its script as the author has chosen.
func (s *Session) Reload(r Reload) {
	s.do(func() error {
		latest := s.config.saved()
		s.config = s.config.After(r)
		if s.out.config != nil {
			s.out.config = s.config
			s.out.sendFaults()
			if r.Err == nil && r.Script == nil {
				s.out.send(map[string]string{"type": "reloaded", "setting": r.Setting, "value": r.Value, "file": r.File})
			}
		}
		if r.Script != nil {
			if s.spec == nil || r.Script.Source.Equal(latest.Source) { // saved with no change
				return nil
			}
			return s.rescript(r.Script)
		}
		if r.Err != nil || s.play == nil {
			return nil
		}
		delete(s.play.request.Settings, r.Setting) // the file wins over the practice form
		return s.restartQuietly()
	})
}

// restartQuietly replaces the match, but not a replay that is being watched. A
// person whose game was paused or over is probably in their editor, so the new
// one waits for them. A bot that had finished plays again.
func (s *Session) restartQuietly() error {
	next, err := s.newPlay(s.spec, s.play.request)
	if err != nil {
		return err
	}
	runs := !s.clock.stopped() || s.play.bot != "" && s.play.ended() && s.out.conn != nil
	s.play = next
	if s.viewer == nil {
		s.setPaused(!runs)
	}
	return nil
}
