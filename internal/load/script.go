package load

import (
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// IsScript reports whether a path has the extension of a script.
func IsScript(path string) bool { return source.KindOf(path) == source.Script }

// ScriptFile is a script on the disk, with the files that it uses.
type ScriptFile struct{ file watchedFile }

// NewScriptFile returns the script at a path, not yet read.
func NewScriptFile(path string) *ScriptFile { return &ScriptFile{watchedFile{path: path}} }

// Load fails only if the file cannot be read. An error in its code is the script's Fault.
func (f *ScriptFile) Load() (*script.Script, error) {
	f.file.states = nil
	if bots.RoleOf(f.file.path) == bots.RoleBot {
		f.file.track(f.file.path)
		return nil, usage.Errorf("%s is a bot, not a game; name a game, and add --bot %s", f.file.path, textfmt.ShellQuote(f.file.path))
	}
	src, err := source.Read(f.file.path, f.file.track)
	if err != nil {
		return nil, err
	}
	return script.Load(src), nil
}

// Watcher returns a watcher of the changes since Load.
func (f *ScriptFile) Watcher() *Watcher {
	return &Watcher{file: &f.file, last: f.file.states, read: func(into *Change) (err error) {
		into.Script, err = f.Load()
		return err
	}}
}

func scriptGame(path string) (Game, error) {
	f := NewScriptFile(path)
	loaded, err := f.Load()
	if err != nil {
		return Game{}, err
	}
	if loaded.Fault != nil {
		return Game{Script: loaded}, loaded.Fault
	}
	return Game{Spec: loaded.Spec, Script: loaded, Paths: f.file.paths()}, nil
}
