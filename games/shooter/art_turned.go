package shooter

import (
	"image"
	"math"
	"sync"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// turnedScenery shows the ground from above, since a horizon would stand on end.
var turnedScenery = sync.OnceValue(func() *scenery {
	atlas := turningAtlas{sprite.NewAtlas("shooter turned scenery")}
	land, cloud := newRelief(73, 4), newRelief(91, 5)
	s := &scenery{places: [...][]strip{
		coastFromAbove(atlas, &dusk, land, cloud), belt(atlas), foundryFromAbove(atlas, land), coastFromAbove(atlas, &dawn, land, cloud),
	}}
	s.image = atlas.Asset()
	return s
})

// turningAtlas turns each picture a quarter anticlockwise as it is added. Large pictures are slow
// to turn as they are drawn.
type turningAtlas struct{ *sprite.Atlas }

func (a turningAtlas) Add(picture image.Image) sprite.Sprite {
	c := picture.(sprite.Canvas)
	w, h := c.Rect.Dx(), c.Rect.Dy()
	turned := sprite.NewCanvas(h, w)
	for y := range h {
		for x := range w {
			turned.SetNRGBA(y, w-1-x, c.NRGBAAt(x, y))
		}
	}
	return a.Atlas.Add(turned)
}

// relief is a height from 0 to 1 for each pixel of a strip, and for a margin beside it.
type relief [height + 4*bleed][width]float32

func newRelief(seed, cells int) *relief {
	r := &relief{}
	for y := range r {
		for x := range r[y] {
			r[y][x] = float32(fractalNoise(seed, x, y, cells))
		}
	}
	return r
}

func (r *relief) at(x, y int) float64 { return float64(r[y+2*bleed][x%width]) }

// slope is positive where the ground faces the light, which is ahead and to the left.
func (r *relief) slope(x, y int) float64 { return r.at(x, y) - r.at(x+2, y-2) }

func coastFromAbove(atlas packer, h *coastPalette, land, cloud *relief) []strip {
	const seaLevel, cloudBase = 0.6, 0.64
	return []strip{
		paintStrip(atlas, -bleed, height+bleed, 9, func(x, y int) scene.Color {
			above := land.at(x, y) - seaLevel
			switch {
			case above > 0.008:
				return h.hills.at(0.3+above*2.2+land.slope(x, y)*16, x, y)
			case above > 0:
				return h.sea[4]
			}
			light := 0.56 + max(above*2.4, -0.42)
			// The sun's path glitters down the middle.
			if glitter := 1 - math.Abs(float64(y-height/2))/90; x%3 == 0 && hash01(x, (y+bleed+x*7)/6) < 0.02+0.1*glitter {
				light += 0.2 + 0.2*max(glitter, 0)
			}
			return h.sea.at(light, x, y)
		}),
		paintStrip(atlas, -bleed, height+bleed, 24, func(x, y int) scene.Color {
			thickness := cloud.at(x, y) - cloudBase
			if thickness < 0.03*sprite.Dither(x, y+bleed) {
				return blank
			}
			return h.cloud.at(0.25+thickness*1.5+cloud.slope(x, y)*10, x, y).Alpha(0.6)
		}),
	}
}

func foundryFromAbove(atlas packer, land *relief) []strip {
	const tile = 24
	return append([]strip{
		paintStrip(atlas, -bleed, height+bleed, 7, func(x, y int) scene.Color {
			// Molten metal runs along one contour of the land, between plates of floor.
			away := math.Abs(land.at(x, y) - 0.5)
			across, along := (y+tile)%tile, x%tile
			switch {
			case away < 0.014:
				return flame[1:4].at(1-away/0.014, x, y).Mix(furnace[3], 0.5)
			case across == 0 || along == 0:
				return furnace[0]
			case (across == 3 || across == tile-3) && (along == 3 || along == tile-3):
				return furnace[3]
			}
			return furnace.at(0.14+0.14*hash01(x/tile, (y+tile)/tile)+max(0.7-away*11, 0), x, y)
		}),
	}, gantries(atlas)...)
}
