// Package runner runs an unmodified MLGame game folder in the user's Python, in
// lockstep with its bots. The game and each bot have a process of their own.
package runner

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/playfield/playfield/internal/files"
)

const (
	configFile = "game_config.json"
	setupFile  = "config.py"

	maxPlayers = 100
)

// Game is a game's folder, as its game_config.json describes it.
type Game struct {
	Folder                 string // absolute
	Name, Version          string
	MinPlayers, MaxPlayers int
	Parameters             []Parameter
}

// Resembles reports whether path is a folder that is meant as an MLGame game.
func Resembles(path string) bool {
	for _, name := range []string{configFile, setupFile} {
		if _, err := os.Stat(filepath.Join(path, name)); err == nil && path != "" {
			return true
		}
	}
	return false
}

// Open reads a game's description. It runs none of its code.
func Open(folder string) (*Game, error) {
	if info, err := os.Stat(folder); err != nil {
		return nil, files.Explain(folder, err)
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: this is a file; name the game's folder, which holds %s and %s", folder, setupFile, configFile)
	}
	for _, name := range []string{configFile, setupFile} {
		if info, err := os.Stat(filepath.Join(folder, name)); err != nil || !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s: this is not an MLGame game, since it has no %s", folder, name)
		}
	}
	path := filepath.Join(folder, configFile)
	text, err := files.ReadText(path, 4<<20)
	if err != nil {
		return nil, err
	}
	g, err := parseConfig(text)
	if err != nil {
		return nil, files.Explain(path, err)
	}
	g.Folder, err = filepath.Abs(folder)
	return g, err
}

func parseConfig(text string) (*Game, error) {
	var config struct {
		Name    string `json:"game_name"`
		Version any
		Players struct{ Min, Max json.Number } `json:"user_num"`
		Params  []Parameter                    `json:"game_params"`
	}
	if err := json.Unmarshal([]byte(text), &config); err != nil {
		return nil, files.ExplainJSON(text, 1, err)
	}
	minimum, _ := config.Players.Min.Int64()
	maximum, _ := config.Players.Max.Int64()
	switch {
	case config.Name == "":
		return nil, errors.New(`it has no "game_name"`)
	case minimum < 0 || maximum < max(minimum, 1) || maximum > maxPlayers:
		return nil, fmt.Errorf(`"user_num" needs a "min" and a "max" that is no less, from 1 to %d`, maxPlayers)
	}
	for i, p := range config.Params {
		if p.Name == "" {
			return nil, fmt.Errorf(`entry %d of "game_params" has no "name"`, i+1)
		}
	}
	g := &Game{Name: config.Name, MinPlayers: max(int(minimum), 1), MaxPlayers: int(maximum), Parameters: config.Params}
	if config.Version != nil {
		g.Version = fmt.Sprint(config.Version)
	}
	return g, nil
}
