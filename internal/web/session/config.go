package session

import (
	"context"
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
	// OpenMatch, if set, does the same for a source that may be slow to open. It is called
	// without the session's lock, and the source is released when its page has been gone a while.
	OpenMatch func(ctx context.Context) (source render.Source, release func(), err error)
	// Studio, if set, provides the screen on which Game is played.
	Studio Studio
	// NewWorkspace, if set, lets the page run projects of its own. Each session calls it once.
	NewWorkspace func(env *Env) Workspace
	// Directory, if set, lets people on other devices take seats.
	Directory *Directory
	// NoCovers says that the page never stays on the front page, so the games need not be painted for it.
	NoCovers bool
	// ProjectID, if set, is the page's project that Game belongs to.
	ProjectID string
	// StockSound, if set, returns a stock sound's file by its name, or nil.
	StockSound func(name string) []byte
	// Log, if set, takes what a script prints, its faults, and forfeits. It must not block.
	Log func(text string)

	fileErrors map[string]string // see SetFileError
}

// viewsOnly reports whether the page shows one source, and nothing else.
func (c *Config) viewsOnly() bool { return c.Viewer != nil || c.OpenMatch != nil }

// Studio shows the matches of a game that is being written.
type Studio interface {
	// NewScreen returns a screen that owns the room.
	NewScreen(env *Env, room *Room) Screen
	// Err says why the last save does not load, or returns nil.
	Err() error
	// Source returns the scripts of the last save.
	Source() protocol.ScriptSource
}

// Workspace runs a page's own projects, by changing its session's configuration.
type Workspace interface {
	Handle(request protocol.ProjectRequest) error
	// Release forgets the files of a page that has gone. It sends them again if it returns.
	Release()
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

// SetFileError is for a Change, to say why a file cannot be used, or with nil, that it
// can. The key tells the files apart; a setting's is its name.
func (c *Config) SetFileError(key string, err error) {
	c.fileErrors = merged(c.fileErrors, nil)
	delete(c.fileErrors, key)
	if err != nil {
		c.fileErrors[key] = err.Error()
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

// BotChange is a save of a bot's code.
type BotChange struct {
	File string // its name, for people
	Bots []Bot  // all of them, found again
	Err  error  // if set, the bots stay as they were
}

// Apply implements Change.
func (b BotChange) Apply(config *Config) {
	config.SetFileError("--bot", b.Err)
	if b.Err == nil {
		config.Bots = b.Bots
	}
}

// announcement returns the message that tells the page of a change, or nil.
func announcement(change Change) protocol.Message {
	switch c := change.(type) {
	case SettingChange:
		if c.Err == nil {
			return protocol.Reloaded{Setting: c.Setting, Value: c.Value, File: c.File}
		}
	case BotChange:
		if c.Err == nil {
			return protocol.Notice{Text: protocol.Text{ID: protocol.FileReloaded, Args: protocol.Args{"file": c.File}}}
		}
	}
	return nil
}

// merged returns a new map with the entries of both. Those of over win.
func merged(under, over playfield.Values) playfield.Values {
	values := playfield.Values{}
	maps.Copy(values, under)
	maps.Copy(values, over)
	return values
}
