package gym

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/train/agent"
	"github.com/playfield/playfield/internal/train/batch"
)

// openRequest holds an environment's arguments.
type openRequest struct {
	Protocol int
	Game     string
	Settings []string
	// In self-play, Games counts seats unless WholeGames is set.
	Games      int
	WholeGames bool `json:"whole_games"`

	Pixels     agent.Pixels
	Placements bool
	Boards     bool
	FrameSkip  int `json:"frame_skip"`

	ObservationNames []string `json:"observation_names"`
	ActionNames      []string `json:"action_names"`
	LegacyOrder      bool     `json:"legacy_order"`

	MaxTicks int `json:"max_ticks"`
	// DefaultLimit says that nobody chose MaxTicks. It then does not apply to a mode for study.
	DefaultLimit bool `json:"default_limit"`
	MaxSteps     int  `json:"max_steps"`
	Opponent     string
	SelfPlay     bool `json:"self_play"`
	Rewards      map[string]float64
	Manual       bool
	Threads      int
}

func (s *server) open(r *openRequest) (any, error) {
	if r.Protocol != protocol {
		return nil, fmt.Errorf("the Python package speaks version %d of the protocol, and the program version %d; update the older", r.Protocol, protocol)
	}
	config, err := s.configure(r)
	if err != nil {
		return nil, err
	}
	b, err := batch.New(config)
	if err != nil {
		return nil, err
	}
	stage := config.Spec.New(config.Setup).Stage(playfield.View{})
	s.layout, err = newMemoryLayout(b, stage)
	if err != nil {
		b.Close()
		return nil, err
	}
	s.batch, s.spec, s.games, s.stageSize = b, config.Spec, config.Games, [2]int{stage.Width, stage.Height}
	s.states.init(b.UsesTensor())
	spareCores := runtime.GOMAXPROCS(0) - b.Threads()
	s.spins = spareCores > 0 && b.Rows >= spinRows
	var settings []string
	for _, setting := range s.spec.Settings {
		settings = append(settings, setting.Name)
	}
	warnings := slices.Concat(b.Warnings, unusedSettings(s.spec, config.Setup))
	if r.Opponent != "" && s.spec.PlayersIn(config.Setup) == 1 {
		warnings = append(warnings, fmt.Sprintf("the opponent %s has no seat; choose a mode for several players", r.Opponent))
	}
	return map[string]any{
		"bytes": b.Bytes, "high": b.High, "floats": b.Floats, "names": b.Names, "actions": b.Actions, "slots": b.Slots, "features": b.Features,
		"board": [2]int{b.BoardRows, b.BoardColumns}, "measures": b.Measures, "agents": b.Agents, "rows": b.Rows,
		"game": s.spec.Name, "settings": settings, "max_ticks": config.MaxTicks,
		"warnings": warnings,
		"rate":     s.spec.TickRate, "width": stage.Width, "height": stage.Height, "memory": s.layout,
		"spare_cores": spareCores,
	}, nil
}

func (s *server) configure(r *openRequest) (config batch.Config, err error) {
	config = batch.Config{
		Games: r.Games, MaxTicks: r.MaxTicks, MaxSteps: r.MaxSteps, SelfPlay: r.SelfPlay, Rewards: r.Rewards, ManualReset: r.Manual, Threads: r.Threads,
		Options: agent.Options{
			Pixels: r.Pixels, Placements: r.Placements, Boards: r.Boards, FrameSkip: r.FrameSkip,
			ObservationNames: r.ObservationNames, ActionNames: r.ActionNames, LegacyOrder: r.LegacyOrder,
		},
	}
	if config.Spec, err = s.host.Game(r.Game); err != nil {
		return config, err
	}
	if s.settings, err = s.host.Settings(config.Spec, r.Settings); err != nil {
		return config, err
	}
	if config.Setup, err = config.Spec.Setup(0, s.settings); err != nil {
		return config, err
	}
	if _, mode := config.Spec.Mode(config.Setup.Settings); mode.Practice && r.DefaultLimit {
		config.MaxTicks = 0
	}
	switch players := config.Spec.PlayersIn(config.Setup); {
	case !r.SelfPlay:
	case players == 1:
		return config, fmt.Errorf("%s has one seat with these settings, so there is no self-play; choose a mode for several players", config.Spec.Name)
	case r.Opponent != "":
		return config, fmt.Errorf("agents have every seat in self-play, so there is none for the opponent %s", r.Opponent)
	case r.WholeGames:
	case r.Games%players != 0:
		return config, fmt.Errorf("in self-play each seat is one environment, so their number must be a multiple of %d", players)
	default:
		config.Games /= players
	}
	if r.Opponent != "" {
		if config.Opponent, err = s.host.Opponent(config.Spec, config.Setup, r.Opponent, config.Games); err != nil {
			return config, fmt.Errorf("opponent: %w", err)
		}
	}
	return config, nil
}

// unusedSettings returns a warning for each changed setting that the mode ignores.
func unusedSettings(spec *playfield.Spec, setup playfield.Setup) (warnings []string) {
	_, mode := spec.Mode(setup.Settings)
	for _, setting := range spec.Settings {
		if setting.Modes != nil && !slices.Contains(setting.Modes, mode.Value) && setup.Settings[setting.Name] != setting.Default {
			warnings = append(warnings, fmt.Sprintf("%s has no effect in the mode %s; it is for: %s", setting.Name, mode.Value, strings.Join(setting.Modes, ", ")))
		}
	}
	return warnings
}
