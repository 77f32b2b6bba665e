package session

import (
	"maps"
	"slices"

	"github.com/playfield/playfield"
)

// Reload is the outcome of reading a setting's file again.
type Reload struct {
	Setting string
	File    string // its name, for people
	Value   string // checked
	Err     error  // if set, the last good value stays
}

// After returns the configuration that follows a reload.
func (c *Config) After(r Reload) *Config {
	next := *c
	next.faults = merged(c.faults, nil)
	if r.Err != nil {
		next.faults[r.Setting] = r.Err.Error()
	} else {
		next.Settings = merged(c.Settings, playfield.Values{r.Setting: r.Value})
		delete(next.faults, r.Setting)
	}
	return &next
}

// Reload takes a saved file, and starts the session's match again with it.
func (s *Session) Reload(r Reload) {
	s.do(func() error {
		s.config = s.config.After(r)
		if s.out.config != nil {
			s.out.config = s.config
			s.out.sendFaults()
			if r.Err == nil {
				s.out.send(map[string]string{"type": "reloaded", "setting": r.Setting, "value": r.Value, "file": r.File})
			}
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
	next, err := newPlay(s.spec, s.config, s.play.request)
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

func (o *output) sendFaults() {
	o.send(map[string]any{"type": "faults", "faults": slices.Sorted(maps.Values(o.config.faults))})
}
