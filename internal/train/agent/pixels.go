package agent

import (
	"fmt"

	"github.com/playfield/playfield/scene"
)

// Pixels is the size of an observation that is the game's picture, stretched to fit.
type Pixels struct {
	Width, Height int
	Grey          bool
}

func (p Pixels) bytes() int {
	if p.Grey {
		return p.Width * p.Height
	}
	return 3 * p.Width * p.Height
}

func (p Pixels) check() error {
	if min(p.Width, p.Height) < 1 || max(p.Width, p.Height) > scene.MaxSide {
		return fmt.Errorf("a picture has 1 to %d pixels a side", scene.MaxSide)
	}
	return nil
}
