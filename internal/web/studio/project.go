// Package studio is the screen for a script that is being written. It can go back to any
// tick, says what happened there, and follows each save.
package studio

import (
	"cmp"

	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
)

// project is a script as it was last saved. It is a session.Studio, and never changes.
type project struct {
	running *script.Script // the last save that loads, or the first if none has
	broken  *script.Script // the last save, if it does not load
}

// Configure makes a session's configuration that of a studio for a script.
func Configure(config *session.Config, s *script.Script) {
	config.Game = s.Spec
	config.StockSound = stock.Sound
	config.Studio = project{running: s}
}

func projectOf(config *session.Config) project { return config.Studio.(project) }

func (p project) lastSave() *script.Script { return cmp.Or(p.broken, p.running) }

// Err implements session.Studio.
func (p project) Err() error {
	if f := p.lastSave().Fault; f != nil {
		return f
	}
	return nil
}

// Source implements session.Studio.
func (p project) Source() protocol.ScriptSource { return sourceMessage(p.lastSave()) }

func sourceMessage(s *script.Script) protocol.ScriptSource {
	return protocol.ScriptSource{Main: s.Source.Main, Files: s.Source.Scripts}
}

// NewScreen implements session.Studio.
func (p project) NewScreen(env *session.Env, room *session.Room) session.Screen {
	s := &screen{env: env, lastSave: p.lastSave()}
	room.Recorder.KeepSnapshots()
	s.begin(room)
	return s
}

// ScriptChange is a save of the script, or of a file that it uses.
type ScriptChange struct {
	Script *script.Script // it may have a Fault
	Err    error          // why the file cannot be read at all
}

// Apply implements session.Change.
func (c ScriptChange) Apply(config *session.Config) {
	config.SetFileError("", c.Err)
	switch {
	case c.Err != nil:
	case c.Script.Fault != nil:
		config.Studio = project{running: projectOf(config).running, broken: c.Script}
	default:
		Configure(config, c.Script)
	}
}
