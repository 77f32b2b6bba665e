//go:build !js

package agent

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/scene"
)

// viewOf returns the view for pixel observations. It disables shakes and flashes, which are
// noise to an agent, and picks the smaller of a game's two layouts, which has less decoration.
func viewOf(game playfield.Game) playfield.View {
	wide, upright := game.Stage(playfield.View{}), game.Stage(playfield.View{Portrait: true})
	return playfield.View{ReducedMotion: true, Portrait: upright.Width*upright.Height < wide.Width*wide.Height}
}

// painter draws the pixel observations of games that all have the same stage.
type painter struct {
	fitted *raster.Fitted
	view   playfield.View
	frame  scene.Frame
}

func (p *painter) paint(game playfield.Game, player int, size Pixels, into []byte) error {
	if fallible, ok := game.(match.Fallible); ok && fallible.DrawErr() != nil {
		return fallible.DrawErr()
	}
	if p.fitted == nil {
		p.view = viewOf(game)
		p.view.Player = player
		p.fitted = raster.NewFitted(game.Stage(p.view), size.Width, size.Height)
	}
	p.frame.Recycle()
	game.Draw(&p.frame, p.view)
	if size.Grey {
		p.fitted.Grey(&p.frame, into)
	} else {
		p.fitted.RGB(&p.frame, into)
	}
	return nil
}
