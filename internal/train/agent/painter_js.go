package agent

import (
	"errors"

	"github.com/playfield/playfield"
)

// painter has no rasteriser in a site, which it would make much larger.
type painter struct{}

func (*painter) paint(playfield.Game, int, Pixels, []byte) error {
	return errors.New("a site cannot draw pixel observations")
}
