package agent

import (
	"errors"
	"fmt"
	"math"

	"github.com/playfield/playfield/internal/textfmt"
)

// maxPolicySide bounds the pictures that a bot can make its host draw.
const maxPolicySide = 1024

// Arguments are Options as a policy's file and the bot protocol give them, under the names of
// an environment's arguments. The zero value has the environment's defaults.
type Arguments struct {
	Observation string `json:"observation"`
	Size        []int  `json:"size"` // height and width
	Actions     string `json:"actions"`
	Boards      bool   `json:"boards"`
	FrameSkip   *int   `json:"frame_skip"`

	ObservationNames []string `json:"observation_names"`
	ActionNames      []string `json:"action_names"`
	LegacyOrder      bool     `json:"legacy_order"`
}

// Options checks the arguments as far as that needs no game.
func (a Arguments) Options() (Options, error) {
	options := Options{
		Placements: a.Actions == "placements", Boards: a.Boards, FrameSkip: 1,
		ObservationNames: a.ObservationNames, ActionNames: a.ActionNames, LegacyOrder: a.LegacyOrder,
	}
	if a.FrameSkip != nil {
		options.FrameSkip = *a.FrameSkip
	}
	if options.FrameSkip < 1 || options.FrameSkip > math.MaxInt32 {
		return options, fmt.Errorf("frame_skip is a whole number from 1 up, not %d", options.FrameSkip)
	}
	if !options.Placements && a.Actions != "keys" && a.Actions != "" {
		return options, fmt.Errorf(`actions cannot be %s; choose "keys" or "placements"`, textfmt.Quote(a.Actions))
	}
	switch a.Observation {
	case "", "array":
		if a.Size != nil {
			return options, errors.New(`size goes with the observation "rgb" or "grey"`)
		}
	case "rgb", "grey", "gray":
		size := a.Size
		if size == nil {
			size = []int{210, 160}
		}
		if len(size) != 2 || min(size[0], size[1]) < 1 || max(size[0], size[1]) > maxPolicySide {
			return options, fmt.Errorf("size is a height and a width, each from 1 to %d", maxPolicySide)
		}
		options.Pixels = Pixels{Height: size[0], Width: size[1], Grey: a.Observation != "rgb"}
	default:
		return options, fmt.Errorf(`observation cannot be %s; choose "array", "rgb" or "grey"`, textfmt.Quote(a.Observation))
	}
	return options, nil
}
