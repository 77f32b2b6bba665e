package shooter

import (
	"image"
	"math"
	"sync"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// bleed is how far scenery reaches past the play area, to cover a shake.
const bleed = 4

// strip is one layer of parallax.
type strip struct {
	sprite sprite.Sprite
	y      int
	speed  int // in sixteenths of a pixel a tick
}

// scenery is the backdrops of the wide picture, or of the turned one. Each set is an image of its
// own, so that a screen waits only for the one that it shows to be painted.
type scenery struct {
	image  scene.Asset
	places [len(stages) + 1][]strip // the last is the ending's
}

var wideScenery = sync.OnceValue(func() *scenery {
	atlas := sprite.NewAtlas("shooter scenery")
	s := &scenery{places: [...][]strip{coast(atlas, &dusk), belt(atlas), foundry(atlas), coast(atlas, &dawn)}}
	s.image = atlas.Asset()
	return s
})

// packer is an atlas, which may turn what it is given.
type packer interface {
	Add(picture image.Image) sprite.Sprite
}

// paintStrip paints a parallax layer that covers the rows from top to bottom. shade is called
// with coordinates in the play area.
func paintStrip(atlas packer, top, bottom, speed int, shade func(x, y int) scene.Color) strip {
	c := sprite.NewCanvas(width, bottom-top).Paint(func(x, y int) scene.Color { return shade(x, y+top) })
	return strip{atlas.Add(c), top, speed}
}

// coastPalette is the colours of the coast at one time of day.
type coastPalette struct {
	sky, sun, cloud, hills, sea ramp
	sunY                        float64
}

var (
	dusk = coastPalette{
		sky:   shades(0x191440, 0x271a52, 0x3b2064, 0x572870, 0x7a3376, 0xa04274, 0xc65a6c, 0xe47e62),
		sun:   shades(0xf08a5c, 0xf8aa68, 0xfcc880),
		cloud: shades(0x3f2366, 0x5d2c72, 0x8c3d78, 0xc8626e),
		hills: shades(0x1c163e, 0x2c1d52, 0x452762, 0x66326c, 0x8a4272),
		sea:   shades(0x121538, 0x1a1f4e, 0x282a64, 0x443476, 0x74447c, 0xc86c6e),
		sunY:  128,
	}
	dawn = coastPalette{
		sky:   shades(0x1c3a80, 0x24509c, 0x3069b4, 0x4886c8, 0x6ea4d4, 0xa0c0d8, 0xd8d4c8, 0xfce0b0),
		sun:   shades(0xffe8a8, 0xfff4cc, 0xfffff0),
		cloud: shades(0x5a88c4, 0x88a8d8, 0xc4d0e8, 0xfff0e0),
		hills: shades(0x16404c, 0x22605c, 0x3c8470, 0x5c8cac, 0x88b0c4),
		sea:   shades(0x123070, 0x18448c, 0x2060a8, 0x3884c0, 0x70b0d4, 0xf0ecd0),
		sunY:  122,
	}
)

func coast(atlas packer, h *coastPalette) []strip {
	const shore, sunX = 164, 250
	clouds := func(seed, centre, reach, speed int) strip {
		thickness := func(x, y int) float64 {
			away := float64(y-centre) / float64(reach)
			return fractalNoise(seed, x, y*5, 5) - 0.5 - 0.4*away*away
		}
		return paintStrip(atlas, centre-reach, centre+reach, speed, func(x, y int) scene.Color {
			if thickness(x, y) < 0 {
				return blank
			}
			return h.cloud.at(0.42+(thickness(x, y)-thickness(x, y+2))*4.5, x, y)
		})
	}
	ridge := func(seed, base, rise, speed int, light float64) strip {
		top := func(x int) int { return base - int(float64(rise)*(fractalNoise(seed, x%width, 0, 8)-0.36)/0.64) }
		return paintStrip(atlas, base-rise, base, speed, func(x, y int) scene.Color {
			if y < top(x) {
				return blank
			}
			// Slopes that face right catch the sun.
			if slant := x + (y-top(x))/2; top(slant+3) > top(slant) && y-top(x) < 4+int(14*fractalNoise(seed+5, x, y, 32)) {
				return h.hills.at(light+0.25, 1, 0)
			}
			return h.hills.at(light, 1, 0)
		})
	}
	water := func(top, bottom, speed int) strip {
		return paintStrip(atlas, top, bottom, speed, func(x, y int) scene.Color {
			depth := float64(y-shore) / (height - shore)
			ripple := noise(9, float64(x*24)/width+hash01(y, 1)*24, float64(y), 24)
			return h.sea.at(0.72-0.66*math.Sqrt(depth)+max(ripple-0.66, 0)*1.3, x, y)
		})
	}
	return []strip{
		paintStrip(atlas, -bleed, shore, 0, func(x, y int) scene.Color {
			distance := math.Hypot(float64(x-sunX), float64(y)-h.sunY)
			switch {
			case distance < 28:
				return h.sun.at((h.sunY+24-float64(y))/48, x, y)
			case y < 60 && hash01(x, y) < 0.003:
				return h.sky[5]
			}
			return h.sky.at(float64(y)/shore*0.86+max(1-distance/110, 0)*0.24, x, y)
		}),
		clouds(1, 104, 18, 2), clouds(14, 48, 24, 5),
		ridge(20, shore, 44, 3, 0.75),
		water(shore, shore+8, 5),
		ridge(31, shore+8, 34, 8, 0.25),
		water(shore+8, shore+17, 12), water(shore+17, shore+28, 20),
		water(shore+28, shore+41, 30), water(shore+41, height+bleed, 44),
	}
}

func belt(atlas packer) []strip {
	nebula := shades(0x070818, 0x0b1026, 0x0f1a36, 0x132a46, 0x193e54, 0x22565e)
	planet := shades(0x0c1028, 0x1c2048, 0x303464, 0x4a4c80, 0x6c6898, 0x9488a8)
	stars := func(seed, speed, length int, density float64, color scene.Color) strip {
		return paintStrip(atlas, 0, height, speed, func(x, y int) scene.Color {
			if hash01(x/length, y+seed*height) < density {
				return color
			}
			return blank
		})
	}
	rubble := func(seed, count, size, speed int, r ramp) strip {
		c := sprite.NewCanvas(width, height)
		for i := range count {
			side := size/2 + int(hash01(i, seed)*float64(size))
			c.Stamp(boulder(r, side, seed+i, 0), i*(width-2*size)/(count-1), int(math.Mod(float64(i+seed)*0.618, 1)*float64(height-side)))
		}
		return strip{atlas.Add(c), 0, speed}
	}
	return []strip{
		paintStrip(atlas, -bleed, height+bleed, 1, func(x, y int) scene.Color {
			return nebula.at((fractalNoise(40, x, 2*(y+bleed), 4)-0.25)*1.6-math.Abs(float64(y-100))/400, x, y)
		}),
		stars(1, 2, 1, 0.003, scene.RGB(0x56689c)),
		paintStrip(atlas, 40, 170, 0, func(x, y int) scene.Color {
			dx, dy := float64(x-240)/52, float64(y-104)/52
			across, along := dx*0.95-dy*0.3, dy*0.95+dx*0.3
			ring := math.Hypot(across, along*4.4)
			onGlobe := dx*dx+dy*dy < 1
			switch {
			case ring > 1.3 && ring < 2.1 && math.Abs(ring-1.75) > 0.05 && (along > 0 || !onGlobe):
				return planet.at(0.42+0.14*math.Sin(ring*17)-0.12*across, x, y)
			case onGlobe:
				return planet.at(sphereLight(dx, dy)*0.85+0.2*(noise(2, dx+2, along*7+20, 8)-0.5), x, y)
			}
			return blank
		}),
		rubble(3, 16, 8, 7, shades(0x0e1228, 0x1a2040, 0x283054)),
		rubble(8, 6, 24, 14, shades(0x0a0c1e, 0x151a34, 0x222a48, 0x343e5e)),
		stars(2, 70, 8, 0.0016, scene.RGB(0x6880b8).Alpha(0.6)),
	}
}

var furnace = shades(0x0e0a16, 0x180d1c, 0x261020, 0x3a1422, 0x561c22, 0x7c2c22)

func foundry(atlas packer) []strip {
	return append([]strip{
		paintStrip(atlas, -bleed, height+bleed, 2, func(x, y int) scene.Color {
			return furnace.at(float64(y)/height+(fractalNoise(50, x, y+bleed, 8)-0.5)*0.35, x, y)
		}),
		paintStrip(atlas, 50, height, 5, func(x, y int) scene.Color {
			tower := x / 32
			across := x % 32
			top := 92 + int(hash01(tower, 7)*70)
			if across > 7 && across < 13 {
				top -= 10 + int(hash01(tower, 8)*30) // a chimney
			}
			switch {
			case y < top || across > 26 && y < 176:
				return blank
			case across%5 == 2 && y%7 < 2 && hash01(x, y/7) < 0.28:
				return amber[1].Mix(furnace[2], 0.3)
			case y == top || across == 0:
				return furnace[3]
			}
			return furnace[1]
		}),
		paintStrip(atlas, 190, height+bleed, 9, func(x, y int) scene.Color {
			if y < 190+int(4*fractalNoise(61, x, 0, 16)) {
				return blank
			}
			return flame[1:5].at(fractalNoise(60, x, y*5, 16)*1.3-0.35, x, y).Mix(furnace[3], 0.25)
		}),
	}, gantries(atlas)...)
}

// gantries are the foundry's nearest layers, which look the same from the side and from above.
func gantries(atlas packer) []strip {
	iron := shades(0x0c0a16, 0x181426, 0x262038, 0x3a304c, 0x564662)
	// pipe shades a cylinder by how far across it a pixel is.
	pipe := func(across, thickness, x, y int) scene.Color {
		return iron.at(0.62-math.Abs(float64(across)/float64(thickness)-0.3)*0.9, x, y)
	}
	// deck shades the machinery along the top and bottom edges. depth is the distance from its
	// inner edge.
	deck := func(x, y, depth int) scene.Color {
		depth -= int(hash01(x/48, y/100)*3) * 3
		switch {
		case depth < 0:
			return blank
		case depth == 0:
			return iron[4]
		case depth < 4 && x/48%2 == 0:
			return [...]scene.Color{amber[0], iron[0]}[(x+y+bleed)/4%2]
		case x%24 == 0 || depth == 4:
			return iron[0]
		case depth == 7 && x%24 > 3 && x%24 < 10:
			return jade[1]
		}
		return iron[2]
	}
	return []strip{
		paintStrip(atlas, -bleed, height+bleed, 16, func(x, y int) scene.Color {
			across := x % 192
			rung := (y + bleed) % 20
			switch {
			case across < 3 || across >= 20 && across < 23:
				return pipe(across%20, 3, x, y)
			case across < 20 && (rung == across || rung == 22-across || rung == 0):
				return iron[2]
			case across >= 110 && across < 124 && (y+bleed)%56 < 4:
				return pipe(across-110, 14, x, y).Mix(iron[4], 0.25)
			case across > 110 && across < 123:
				return pipe(across-111, 12, x, y)
			case y >= 30 && y < 38:
				return pipe(y-30, 8, x, y)
			}
			return blank
		}),
		paintStrip(atlas, -bleed, 16, 36, func(x, y int) scene.Color { return deck(x, y, 15-y) }),
		paintStrip(atlas, 202, height+bleed, 36, func(x, y int) scene.Color { return deck(x, y, y-202) }),
	}
}
