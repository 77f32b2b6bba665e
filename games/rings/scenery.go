package rings

import (
	"math"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// theme is the colours of an act.
type theme struct {
	id        string
	sky       []uint32  // from the top down
	sun       uint32    // or moon
	cloud     [2]uint32 // lit and shaded
	far, near [2]uint32 // hills, lit and shaded
	turf      [3]uint32 // light to dark
	rock      [4]uint32 // light to dark
	leaves    [3]uint32 // light to dark
	bloom     uint32
	stars     bool
}

var themes = [...]theme{
	{
		id: "downs", sky: []uint32{0x3d8ee8, 0x4fa2f0, 0x69b8f5, 0x8ccdf7, 0xb4e2f8, 0xdcf3f5}, sun: 0xfff6c8,
		cloud: [2]uint32{0xffffff, 0xd2e8fa}, far: [2]uint32{0x9cc4ea, 0x84aede}, near: [2]uint32{0x74c4a4, 0x58ac98},
		turf: [3]uint32{0xb4ec58, 0x5cc040, 0x2c8040}, rock: [4]uint32{0xd09a5c, 0xb87c48, 0x96603c, 0x583430},
		leaves: [3]uint32{0x84d858, 0x48a848, 0x287048}, bloom: 0xff7aa8,
	},
	{
		id: "canyon", sky: []uint32{0x4a2c70, 0x7c3c7c, 0xb4507c, 0xe47070, 0xf89c68, 0xfccc80}, sun: 0xfff0b0,
		cloud: [2]uint32{0xffc8a0, 0xe8908c}, far: [2]uint32{0xd47c78, 0xb8687c}, near: [2]uint32{0x984c6c, 0x7c4068},
		turf: [3]uint32{0xffe49c, 0xf0b860, 0xc07c44}, rock: [4]uint32{0xc8644c, 0xa84c44, 0x843840, 0x482030},
		leaves: [3]uint32{0x88c868, 0x4c9858, 0x2c6450}, bloom: 0xffe060,
	},
	{
		id: "glacier", sky: []uint32{0x0a0c28, 0x101840, 0x182858, 0x1c4070, 0x246080, 0x38888c}, sun: 0xe8f0ff, stars: true,
		cloud: [2]uint32{0x48689c, 0x304c80}, far: [2]uint32{0x5880b4, 0x3c5c94}, near: [2]uint32{0x28487c, 0x1c3464},
		turf: [3]uint32{0xffffff, 0xd4ecff, 0x8cb8e8}, rock: [4]uint32{0x78b4e4, 0x5890d0, 0x406cb4, 0x1c2c64},
		leaves: [3]uint32{0xe4f4ff, 0x2c8080, 0x185060}, bloom: 0x90f8f0,
	},
}

// scenery is a theme's sprites.
type scenery struct {
	sky, clouds, far, near sprite.Sprite
	plants                 [3]sprite.Sprite // a tree, a bush and flowers
}

const (
	stripWidth = 512
	skyWidth   = 400
	skyHeight  = 320
	hillHeight = 200
)

func paintScenery(atlas *sprite.Atlas, index int) scenery {
	t := &themes[index]
	random := playfield.NewRand(uint64(index))
	return scenery{
		sky:    atlas.Add(t.paintSky(&random)),
		clouds: atlas.Add(t.paintClouds(&random)),
		far:    atlas.Add(paintHills(t.far, func(x float64) float64 { return farSkyline(index, x) })),
		near:   atlas.Add(paintHills(t.near, func(x float64) float64 { return nearSkyline(index, x) })),
		plants: [3]sprite.Sprite{atlas.Add(t.paintTree(index)), atlas.Add(t.paintBush()), atlas.Add(t.paintFlowers())},
	}
}

func (t *theme) paintSky(random *playfield.Rand) sprite.Canvas {
	return sprite.NewCanvas(skyWidth, skyHeight).Paint(func(x, y int) scene.Color {
		band := (float64(y) - 40 + 14*sprite.Dither(x, y)) / 32
		c := scene.RGB(t.sky[min(max(int(band), 0), len(t.sky)-1)])
		switch d := math.Hypot(float64(x-290), float64(y-104)); {
		case d < 17:
			return scene.RGB(t.sun)
		case d < 22 || d < 28 && sprite.Dither(x, y) < 0.5:
			return c.Mix(scene.RGB(t.sun), 0.22)
		case t.stars && random.IntN(170) == 0:
			return c.Mix(white, float64(random.Between(25, 95))/100)
		}
		return c
	})
}

func (t *theme) paintClouds(random *playfield.Rand) sprite.Canvas {
	c := sprite.NewCanvas(stripWidth, 70)
	for i := range 4 {
		x, y := float64(20+i*122+random.IntN(30)), float64(22+i*29%42)
		puffs := random.Between(3, 5)
		for shade := 1; shade >= 0; shade-- {
			for p := range puffs {
				radius := 6 + 6*math.Sin(math.Pi*(float64(p)+0.4)/float64(puffs))
				c.Oval(x+float64(p*13-shade), y-radius*0.6+float64(shade*3), radius*1.35, radius*0.75, scene.RGB(t.cloud[shade]))
			}
		}
	}
	return c
}

// The skyline functions return a height for an x from 0 to 2π. They are periodic, so that a
// strip tiles without a seam.

func farSkyline(theme int, x float64) float64 {
	zigzag := func(x float64) float64 { return math.Asin(math.Sin(x)) / (math.Pi / 2) }
	if theme == 1 { // mesas
		return 40 + min(max(70*math.Sin(3*x)+40*math.Sin(7*x+1), -14), 22+4*math.Round(math.Sin(2*x))) + zigzag(23*x)
	}
	return 44 + 22*zigzag(4*x) + 12*zigzag(7*x+1) + 3*zigzag(19*x)
}

func nearSkyline(theme int, x float64) float64 {
	height := 40 + 12*math.Sin(2*x+1) + 8*math.Sin(5*x)
	switch theme {
	case 0: // round treetops
		return height + 5*math.Abs(math.Sin(17*x))
	case 1: // stacks
		return height + min(max(220*math.Sin(6*x)*math.Sin(x+1)-130, 0), 24)
	}
	return height + 11*math.Abs(math.Asin(math.Sin(22*x))) - 8 // firs
}

// paintHills lights the slopes that face the sun.
func paintHills(colors [2]uint32, skyline func(x float64) float64) sprite.Canvas {
	var heights [stripWidth]float64
	for x := range heights {
		heights[x] = skyline(2 * math.Pi * float64(x) / stripWidth)
	}
	return sprite.NewCanvas(stripWidth, hillHeight).Paint(func(x, y int) scene.Color {
		depth := float64(y) - (84 - heights[x])
		switch {
		case depth < 0:
			return scene.Color{}
		case depth+10*sprite.Dither(x, y) < 12+1.3*(heights[x]-heights[(x+14)%stripWidth]):
			return scene.RGB(colors[0])
		}
		return scene.RGB(colors[1])
	})
}

func (t *theme) leaf(shade int) scene.Color { return scene.RGB(t.leaves[shade]) }

// paintTree makes an oak, a cactus or a fir.
func (t *theme) paintTree(theme int) sprite.Canvas {
	c := sprite.NewCanvas(48, 68)
	switch theme {
	case 0:
		c.Box(21, 30, 7, 38, scene.RGB(t.rock[3]))
		c.Box(24, 30, 3, 38, scene.RGB(t.rock[2]))
		for shade := 2; shade >= 0; shade-- {
			lift := float64(2-shade) * 2
			shrink := float64(2-shade) * 2.5
			for _, puff := range [][3]float64{{12, 30, 11}, {36, 30, 11}, {24, 16, 15}, {24, 33, 10}} {
				c.Oval(puff[0]+lift/2, puff[1]-lift, puff[2]-shrink, puff[2]-shrink*1.2, t.leaf(shade))
			}
		}
	case 1:
		for shade := 2; shade >= 0; shade-- {
			in := 2 - shade
			for _, limb := range [][4]int{{20, 20, 9, 48}, {9, 32, 7, 18}, {33, 26, 7, 16}} {
				c.Oval(float64(limb[0])+float64(limb[2])/2, float64(limb[1]), float64(limb[2])/2-float64(in), 4-float64(in), t.leaf(shade))
				c.Box(limb[0]+in*3/2, limb[1], limb[2]-in*5/2, limb[3]-in, t.leaf(shade))
			}
			c.Box(11, 45+in, 10, 6-2*in, t.leaf(max(shade, 1)))
			c.Box(28, 38+in, 10, 6-2*in, t.leaf(max(shade, 1)))
		}
	default:
		c.Box(22, 56, 5, 12, scene.RGB(t.rock[3]))
		c.Paint(func(x, y int) scene.Color {
			tier := y % 15
			across := math.Abs(float64(x) - 24)
			switch half := float64(y/15*4) + float64(tier)*0.75; {
			case y >= 60 || across > half:
				return scene.Color{}
			case across > half-2.5 && tier < 12:
				return t.leaf(0)
			case x < 24 || tier < 3:
				return t.leaf(2)
			}
			return t.leaf(1)
		})
	}
	return c
}

func (t *theme) paintBush() sprite.Canvas {
	c := sprite.NewCanvas(30, 13)
	for shade := 2; shade >= 0; shade-- {
		in := float64(2 - shade)
		for _, puff := range [][2]float64{{8, 7}, {22, 7}, {15, 11}} {
			c.Oval(puff[0]+in/2, 12-in*1.7, puff[1]-in*2, puff[1]-in*2.2, t.leaf(shade))
		}
	}
	return c
}

func (t *theme) paintFlowers() sprite.Canvas {
	return sprite.Palette{'p': scene.RGB(t.bloom), 'w': white, 'g': t.leaf(2)}.Parse(`
		..p...........
		.pwp......p...
		..p......pwp..
		..g...p...p...
		g.g..pwp..g.g.
		.gg...p...gg..
		..g...g...g...`)
}
