package gym

import (
	"fmt"
	"maps"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/train/batch"
)

// maxSetups bounds how many different settings are remembered, as under a curriculum.
const maxSetups = 4096

type resetRequest struct {
	Seeds  []*uint64
	Chosen []bool // nil for all games
	// GameSettings holds what each game is to have on top of the environment's settings, or nil to leave it as it is.
	GameSettings [][]string `json:"game_settings"`
}

// reset answers only if it has warnings about settings that it has not met before.
func (s *server) reset(r *resetRequest, out *batch.Output) (response any, err error) {
	if len(r.Seeds) != s.games || r.Chosen != nil && len(r.Chosen) != s.games || r.GameSettings != nil && len(r.GameSettings) != s.games {
		return nil, fmt.Errorf("there are %d games, so each list needs that many entries", s.games)
	}
	var warnings []string
	starts := make([]*batch.Start, s.games)
	for i := range starts {
		if r.Chosen != nil && !r.Chosen[i] && s.batch.Game(i) != nil {
			continue
		}
		starts[i] = &batch.Start{Seed: r.Seeds[i]}
		if r.GameSettings != nil && r.GameSettings[i] != nil {
			if starts[i].Setup, err = s.setupWith(r.GameSettings[i], &warnings); err != nil {
				return nil, argumentError{err}
			}
		}
	}
	if warnings != nil {
		response = map[string]any{"warnings": warnings}
	}
	return response, s.batch.Reset(starts, out)
}

// setupWith returns the environment's settings with others on top. The same text gives the
// same pointer, so those games share their data, and a file is read only once.
func (s *server) setupWith(settings []string, warnings *[]string) (*playfield.Setup, error) {
	key := strings.Join(settings, "\x00")
	if setup := s.setups[key]; setup != nil {
		return setup, nil
	}
	own, err := s.host.Settings(s.spec, settings)
	if err != nil {
		return nil, err
	}
	values := playfield.Values{}
	maps.Copy(values, s.settings)
	maps.Copy(values, own)
	setup, err := s.spec.Setup(0, values)
	if err != nil {
		return nil, err
	}
	if err := s.batch.CheckSetup(setup); err != nil {
		return nil, err
	}
	if s.setups == nil || len(s.setups) >= maxSetups {
		s.setups = map[string]*playfield.Setup{}
	}
	s.setups[key] = &setup
	*warnings = append(*warnings, unusedSettings(s.spec, setup)...)
	return &setup, nil
}
