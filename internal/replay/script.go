//go:build !slim

package replay

import (
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/source"
)

type scriptFiles = source.Source

// scriptOf returns nil for a game that is no script.
func scriptOf(game playfield.Game) *scriptFiles {
	if game, isScript := game.(*script.Game); isScript {
		return game.Script().Source
	}
	return nil
}

func loadScript(files *scriptFiles) (*playfield.Spec, error) {
	if err := files.Check(); err != nil {
		return nil, fmt.Errorf("the recording is damaged: %w", err)
	}
	// A script that does not load fails when it is played, after its rules version has been looked at.
	return script.Load(files).Spec, nil
}
