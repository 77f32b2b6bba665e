package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/web/session"
)

// scriptFile is a script on the disk, with the files that it uses.
type scriptFile struct{ trail }

func isScript(name string) bool { return source.KindOf(name) == source.Script }

// load fails only if the file cannot be read. What is wrong in it is the script's Fault.
func (f *scriptFile) load() (*script.Script, error) {
	f.seen = nil
	src, err := source.Read(f.path, f.note)
	if err != nil {
		return nil, err
	}
	return script.Load(src), nil
}

func (f *scriptFile) watcher() *watcher {
	return &watcher{file: &f.trail, last: f.seen, read: func(into *session.Reload) (err error) {
		into.Script, err = f.load()
		return err
	}}
}

// loadScript returns a script that loads, and the paths that were read for it.
func loadScript(path string) (*script.Script, snapshot, error) {
	file := scriptFile{trail: trail{path: path}}
	loaded, err := file.load()
	if err == nil && loaded.Fault != nil {
		err = loaded.Fault
	}
	return loaded, file.seen, err
}

// review prints a script's fault or its likely slips, and reports whether it loads.
func (a *App) review(loaded *script.Script) bool {
	if loaded.Fault != nil {
		fmt.Fprintln(a.Stderr, loaded.Fault)
	}
	for _, hint := range loaded.Info.Hints {
		fmt.Fprintf(a.Stderr, "warning: %v\n", hint)
	}
	return loaded.Fault == nil
}

// printer is the watcher that shows what a game prints.
type printer struct{ app *App }

func (p printer) Watch(m *match.Match, _ []playfield.Input) {
	if game, prints := m.Game.(match.Printer); prints {
		for _, line := range game.Printed() {
			fmt.Fprintln(p.app.Stderr, textfmt.Printable(line))
		}
	}
}

// checkScript loads a script and plays it for a while: idle, and then with each
// of its keys and the pointer. Every tick is drawn.
func (a *App) checkScript(ctx context.Context, path string) (string, error) {
	const idle, each = 30, 10
	loaded, _, err := loadScript(path)
	if err != nil {
		return "", err
	}
	spec, info := loaded.Spec, loaded.Info
	a.review(loaded)
	var track match.Track
	var keys []string
	track.Append(playfield.Input{}, idle)
	for i, action := range spec.Actions {
		if key := playfield.Action(i); !action.Spare {
			keys = append(keys, action.Name)
			track.Append(playfield.Input{Held: 1 << key, Presses: []playfield.Action{key}}, 1)
			track.Append(playfield.Input{Held: 1 << key}, each-1)
		}
	}
	if spec.Pointer {
		track.Append(playfield.Input{Pointer: playfield.Pointer{X: int32(info.Width / 2), Y: int32(info.Height / 2), Down: true}}, each)
	}
	track.Append(playfield.Input{}, 3*idle)
	m := match.New(spec, playfield.Setup{Rules: spec.Rules}, []match.Seat{{Player: track}})
	for m.Check() == nil && m.Step() {
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
	}
	if err := m.Check(); err != nil {
		return "", err
	}
	verdict := fmt.Sprintf("a script game of %dx%d", info.Width, info.Height)
	for _, part := range [][]string{append([]string{"with"}, info.Hooks...), append([]string{"keys"}, keys...)} {
		if len(part) > 1 {
			verdict += "; " + part[0] + " " + strings.Join(part[1:], ", ")
		}
	}
	return verdict + "; no fault in " + textfmt.Count(m.Tick, "tick"), nil
}
