// Package load turns a name or a path into a game, its settings or a source of frames.
// It also watches those files for changes, and identifies a file of unknown kind.
// It prints nothing.
package load

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/match/inputlist"
	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// Loader loads files for one program.
type Loader struct {
	Program string            // its name, for error messages
	Games   []*playfield.Spec // those compiled into it
}

// Game is one of a program's games, or a script's.
type Game struct {
	Spec   *playfield.Spec
	Script *script.Script // nil for a compiled game
	Paths  []string       // the files that were read for it
}

// Game finds a compiled game by its name, or loads a script by its path. A fault in the
// script is an error, which comes with the Script.
func (l Loader) Game(name string) (Game, error) {
	if IsScript(name) {
		return scriptGame(name)
	}
	spec, err := match.FindGame(l.Games, name)
	switch {
	case err == nil:
		return Game{Spec: spec}, nil
	case strings.EqualFold(filepath.Ext(name), ".zip"):
		return Game{}, usage.Errorf("%s is a zip; unpack it and name the script inside, such as game.py, or for a playable site run: %s serve %s",
			name, l.Program, textfmt.ShellQuote(name))
	case runner.Resembles(name):
		return Game{}, usage.Errorf("%s is one of MLGame's games; run it with: %s mlgame -i BOT.py %[1]s", name, l.Program)
	}
	for _, extension := range []string{".star", ".py"} {
		if path := name + extension; files.Stat(path) != nil && KindOf(path) == KindScript {
			return Game{}, usage.Errorf("%w; for your script, write %s", err, path)
		}
	}
	return Game{}, usage.Errorf("%w; or name a script, which ends in .py or .star", err)
}

// Library decodes recordings of the program's games and of scripts.
func (l Loader) Library() replay.Library {
	return replay.Library{Games: l.Games, NewSource: script.NewSource}
}

// Recording reads a recording, and verifies it by playing it.
func (l Loader) Recording(ctx context.Context, path string) (*replay.Timeline, error) {
	recording, err := l.Library().Load(path)
	if err != nil {
		return nil, err
	}
	timeline, err := recording.Play(ctx)
	return timeline, files.Explain(path, err)
}

// InputList reads an input list for a game.
func InputList(spec *playfield.Spec, path string) (match.Track, error) {
	text, err := files.ReadText(path, inputlist.MaxSize)
	if err != nil {
		return nil, err
	}
	track, err := inputlist.Parse(spec, text)
	return track, files.Explain(path, err)
}
