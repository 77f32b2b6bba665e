package rings

import (
	"math"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// scenery is a theme's sprites for the side view.
type scenery struct {
	assets      []scene.Asset
	sky         sprite.Sprite
	clouds      [3]sprite.Sprite
	hills       [2]hillStrip     // far, then near
	rock, slabs scene.Sheet      // one image, cut in two ways
	props       [3]sprite.Sprite // a tree, a bush and a landmark
}

// hillStrip is a range of hills from its highest peak down to where it is all one colour.
type hillStrip struct {
	sprite.Sprite
	top    int // the first row's distance below the horizon
	opaque int // the first row with no sky in it
	base   scene.Color
}

const (
	stripWidth = 510 // two fit on a shelf of an atlas
	skyWidth   = 400
	skyHeight  = 272
	skyHorizon = 212 // the horizon's row in the sky
)

var sceneryOf = perTheme(func(index int) *scenery {
	t := &themes[index]
	random := playfield.NewRand(uint64(index))
	atlas := sprite.NewAtlas("scenery " + t.id)
	sky := scene.PNG("sky "+t.id, t.paintSky(&random).NRGBA) // in the atlas it would leave a large gap
	s := &scenery{sky: sprite.Sprite{Image: sky.ID, Region: scene.Region{Width: skyWidth, Height: skyHeight}}}
	s.hills[0] = addHills(atlas, t.far, 54, func(x float64) float64 { return farSkyline(index, x) })
	s.hills[1] = addHills(atlas, t.near, 84, func(x float64) float64 { return nearSkyline(index, x) })
	for i := range s.clouds {
		s.clouds[i] = atlas.Add(t.paintCloud(3 + i))
	}
	s.props = [3]sprite.Sprite{atlas.Add(t.paintTree(index)), atlas.Add(t.paintBush()), atlas.Add(paintLandmark(index))}
	rock := scene.PNG("rock "+t.id, t.paintRock(index).NRGBA)
	s.rock = scene.Sheet{Image: rock.ID, Width: cellSize, Height: cellSize, Columns: rockWidth / cellSize}
	s.slabs = scene.Sheet{Image: rock.ID, Width: slabSize, Height: slabSize, Columns: rockWidth / slabSize}
	s.assets = []scene.Asset{sky, atlas.Asset(), rock}
	return s
})

func (t *theme) paintSky(random *playfield.Rand) sprite.Canvas {
	const sunX, sunY, haloRadius = 290, skyHorizon - 72, 28
	band := func(x, y int) scene.Color {
		return scene.RGB(t.sky[min(max((y-skyHorizon+140+int(14*sprite.Dither(x, y)))/32, 0), len(t.sky)-1)])
	}
	c := sprite.NewCanvas(skyWidth, skyHeight)
	for y := range skyHeight {
		for x := range 4 { // the dither's period
			dot(c, x, y, band(x, y))
		}
		repeat(c.Pix[y*c.Stride:][:c.Stride], 4*4)
	}
	for i := 0; t.stars && i < 500; i++ {
		x, y := random.IntN(skyWidth), random.IntN(skyHeight)
		dot(c, x, y, band(x, y).Mix(white, float64(random.Between(25, 95))/100))
	}
	for y := sunY - haloRadius; y < sunY+haloRadius; y++ {
		for x := sunX - haloRadius; x < sunX+haloRadius; x++ {
			switch d := (x-sunX)*(x-sunX) + (y-sunY)*(y-sunY); {
			case d < 17*17:
				dot(c, x, y, scene.RGB(t.sun))
			case d < 22*22 || d < haloRadius*haloRadius && (x+y)&1 == 0:
				dot(c, x, y, band(x, y).Mix(scene.RGB(t.sun), 0.22))
			}
		}
	}
	return c
}

func (t *theme) paintCloud(puffs int) sprite.Canvas {
	c := sprite.NewCanvas(13*puffs+14, 22)
	for shade := 1; shade >= 0; shade-- {
		for p := range puffs {
			radius := 6 + 6*math.Sin(math.Pi*(float64(p)+0.4)/float64(puffs))
			c.Oval(float64(13+p*13-shade), 17-radius*0.6+float64(shade*3), radius*1.35, radius*0.75, scene.RGB(t.cloud[shade]))
		}
	}
	return c
}

// The skyline functions return a height for an x from 0 to 2π. They are periodic, so that a
// strip tiles without a seam.

func farSkyline(theme int, x float64) float64 {
	zigzag := func(x float64) float64 { return math.Asin(math.Sin(x)) / (math.Pi / 2) }
	if theme == canyon { // mesas
		return 40 + min(max(70*math.Sin(3*x)+40*math.Sin(7*x+1), -14), 22+4*math.Round(math.Sin(2*x))) + zigzag(23*x)
	}
	return 44 + 22*zigzag(4*x) + 12*zigzag(7*x+1) + 3*zigzag(19*x)
}

func nearSkyline(theme int, x float64) float64 {
	height := 40 + 12*math.Sin(2*x+1) + 8*math.Sin(5*x)
	switch theme {
	case downs: // round treetops
		return height + 5*math.Abs(math.Sin(17*x))
	case canyon: // stacks
		return height + min(max(220*math.Sin(6*x)*math.Sin(x+1)-130, 0), 24)
	}
	return height + 11*math.Abs(math.Asin(math.Sin(22*x))) - 8 // firs
}

// addHills paints hills whose foot is a distance below the horizon, and lights the slopes that
// face the sun.
func addHills(atlas *sprite.Atlas, colors [2]uint32, foot int, skyline func(x float64) float64) hillStrip {
	const blend = 10 // rows over which light turns to shade
	var heights [stripWidth]float64
	for x := range heights {
		heights[x] = skyline(2 * math.Pi * float64(x) / stripWidth)
	}
	var tops, shades [stripWidth]int
	for x, height := range heights {
		tops[x] = foot - int(height)
		shades[x] = tops[x] + max(int(12+1.3*(height-heights[(x+14)%stripWidth])), 0)
	}
	top := slices.Min(tops[:])
	lit, shaded := scene.RGB(colors[0]), scene.RGB(colors[1])
	c := sprite.NewCanvas(stripWidth, slices.Max(shades[:])+1-top)
	for x := range stripWidth {
		for y := tops[x]; y < top+c.Rect.Dy(); y++ {
			if y < shades[x]-blend || y < shades[x] && y+int(blend*sprite.Dither(x, y)) < shades[x] {
				dot(c, x, y-top, lit)
			} else {
				dot(c, x, y-top, shaded)
			}
		}
	}
	return hillStrip{Sprite: atlas.Add(c), top: top, opaque: slices.Max(tops[:]) - top, base: shaded}
}
