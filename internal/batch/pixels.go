package batch

import (
	"fmt"
	"image"

	"golang.org/x/image/draw"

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

// painter draws one game's pictures after another, all of one stage and size.
type painter struct {
	raster *raster.Painter
	frame  scene.Frame
	small  *image.RGBA
}

func (p *painter) paint(game playfield.Game, size Pixels, into []byte) error {
	if fallible, ok := game.(match.Fallible); ok && fallible.DrawErr() != nil {
		return fallible.DrawErr()
	}
	if p.raster == nil {
		p.raster, p.small = raster.New(game.Stage(playfield.View{})), image.NewRGBA(image.Rect(0, 0, size.Width, size.Height))
	}
	p.frame.Reset()
	game.Draw(&p.frame, playfield.View{})
	whole := p.raster.Draw(&p.frame, raster.Options{HideToggles: true})
	draw.ApproxBiLinear.Scale(p.small, p.small.Rect, whole, whole.Rect, draw.Src, nil)
	for i := range size.Width * size.Height {
		if rgb := p.small.Pix[4*i : 4*i+3]; size.Grey {
			into[i] = byte((77*int(rgb[0]) + 150*int(rgb[1]) + 29*int(rgb[2])) >> 8)
		} else {
			copy(into[3*i:], rgb)
		}
	}
	return nil
}
