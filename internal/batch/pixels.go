package batch

import (
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/raster"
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

// calm leaves out shakes and flashes, which to a learner are noise.
var calm = playfield.View{ReducedMotion: true}

// painter draws one game's pictures after another, all of one stage and size.
type painter struct {
	fitted *raster.Fitted
	frame  scene.Frame
}

func (p *painter) paint(game playfield.Game, size Pixels, into []byte) error {
	if fallible, ok := game.(match.Fallible); ok && fallible.DrawErr() != nil {
		return fallible.DrawErr()
	}
	if p.fitted == nil {
		p.fitted = raster.NewFitted(game.Stage(calm), size.Width, size.Height)
	}
	p.frame.Reset()
	game.Draw(&p.frame, calm)
	if size.Grey {
		p.fitted.Grey(&p.frame, into)
	} else {
		p.fitted.RGB(&p.frame, into)
	}
	return nil
}
