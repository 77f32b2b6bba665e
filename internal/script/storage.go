package script

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/pgzero"
)

// storageSetting holds what Pygame Zero's storage starts with. As a setting it is part of a recording,
// and as a preference the page remembers it.
var storageSetting = playfield.Setting{
	Name: "storage", Label: "Saved data", Help: "What the game keeps from one game to the next. Delete it to start afresh.",
	Type: playfield.TextSetting, Preference: true,
	Parse: func(text string) (string, error) {
		switch text = strings.TrimSpace(text); {
		case len(text) > pgzero.MaxStorage:
			return "", fmt.Errorf("it is longer than the limit of %d kB", pgzero.MaxStorage>>10)
		case text != "" && (text[0] != '{' || !json.Valid([]byte(text))):
			return "", errors.New(`it must be empty, or a JSON object such as {"best": 3}`)
		}
		return text, nil
	},
}

// settings returns the script's settings. Recordings hold them, so a script may never lose one.
func (s *Script) settings() []playfield.Setting {
	for _, text := range s.Source.Scripts {
		if s.program.Python() && strings.Contains(text, storageSetting.Name) {
			return []playfield.Setting{storageSetting}
		}
	}
	return nil
}

// Kept implements match.Keeper.
func (g *Game) Kept() (setting, value string, err error) {
	if !g.started || g.fault != nil || len(g.script.Spec.Settings) == 0 {
		return "", "", nil
	}
	value, err = g.live().Stored()
	if err != nil {
		return "", "", fmt.Errorf("storage cannot be kept for the next game, because %w", err)
	}
	return storageSetting.Name, value, nil
}
