package session

import (
	"maps"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/web/protocol"
)

// Config is what the command line chose. Sessions share it and never change it: a saved
// file makes a new one.
type Config struct {
	Games    []*playfield.Spec
	Game     *playfield.Spec  // if set, the only game on offer
	Seed     *uint64          // if set, the seed of every match
	Settings playfield.Values // for Game, checked; the page's choices go on top
	Bots     []Bot            // they take the last seats, which in a game for one is the only seat
	// NewSource, if set, lets the page open recordings of scripts. See replay.Library.
	NewSource func() match.Source
	// Viewer, if set, makes the page a viewer of what it returns. Each session calls it once.
	Viewer func() (render.Source, error)
	// Studio, if set, provides the screen on which Game is played.
	Studio Studio
	// Log, if set, takes what a script prints, its faults, and forfeits. It must not block.
	Log func(text string)

	fileErrors map[string]string // by setting: why its last save cannot be used
}

// Studio shows the matches of a game that is being written.
type Studio interface {
	// NewScreen returns a screen that owns the room.
	NewScreen(env *Env, room *Room) Screen
}

// Change is a file that has been saved. It is also the Event that tells the screens so.
type Change interface {
	// Apply changes a copy of the configuration. It must replace maps, not modify them.
	Apply(config *Config)
}

// After returns the configuration that follows a change.
func (c *Config) After(change Change) *Config {
	next := *c
	change.Apply(&next)
	return &next
}

// SetFileError is for a Change, to say why a setting's file cannot be used, or with nil,
// that it can. A script's setting is "".
func (c *Config) SetFileError(setting string, err error) {
	c.fileErrors = merged(c.fileErrors, nil)
	delete(c.fileErrors, setting)
	if err != nil {
		c.fileErrors[setting] = err.Error()
	}
}

// SettingChange is a save of a setting's file.
type SettingChange struct {
	Setting string
	File    string // its name, for people
	Value   string // checked
	Err     error  // if set, the last good value stays
}

// Apply implements Change.
func (s SettingChange) Apply(config *Config) {
	config.SetFileError(s.Setting, s.Err)
	if s.Err == nil {
		config.Settings = merged(config.Settings, playfield.Values{s.Setting: s.Value})
	}
}

func (s SettingChange) message() protocol.Reloaded {
	return protocol.Reloaded{Setting: s.Setting, Value: s.Value, File: s.File}
}

// merged returns a new map with the entries of both. Those of over win.
func merged(under, over playfield.Values) playfield.Values {
	values := playfield.Values{}
	maps.Copy(values, under)
	maps.Copy(values, over)
	return values
}
