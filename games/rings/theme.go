package rings

import (
	"sync"

	"github.com/playfield/playfield/scene"
)

// theme is the colours of an act.
type theme struct {
	id        string
	sky       []uint32  // from the top down
	sun       uint32    // or moon
	cloud     [2]uint32 // lit and shaded
	far, near [2]uint32 // hills, lit and shaded
	turf      [3]uint32 // light to dark
	soil      [4]uint32 // light to dark
	strata    [5]uint32 // the beds of rock under the soil
	track     [3]uint32 // a loop's two colours, and its scaffold's
	floor     uint32    // the ground, seen from above
	leaves    [3]uint32 // light to dark
	bloom     uint32
	stars     bool
}

// The themes, in the order of the acts.
const (
	downs = iota
	canyon
	glacier
)

var themes = [...]theme{
	{
		id: "downs", sky: []uint32{0x3d8ee8, 0x4fa2f0, 0x69b8f5, 0x8ccdf7, 0xb4e2f8, 0xdcf3f5}, sun: 0xfff6c8,
		cloud: [2]uint32{0xffffff, 0xd2e8fa}, far: [2]uint32{0x9cc4ea, 0x84aede}, near: [2]uint32{0x74c4a4, 0x58ac98},
		turf: [3]uint32{0xb4ec58, 0x5cc040, 0x2c8040}, soil: [4]uint32{0xa8703c, 0x845030, 0x683c2c, 0x402428},
		strata: [5]uint32{0xc08850, 0xb07444, 0xcc9c64, 0x9c6440, 0xa88060}, track: [3]uint32{0xfff0d0, 0xf05840, 0x98643c}, floor: 0x94d060,
		leaves: [3]uint32{0x84d858, 0x48a848, 0x287048}, bloom: 0xff7aa8,
	},
	{
		id: "canyon", sky: []uint32{0x4a2c70, 0x7c3c7c, 0xb4507c, 0xe47070, 0xf89c68, 0xfccc80}, sun: 0xfff0b0,
		cloud: [2]uint32{0xffc8a0, 0xe8908c}, far: [2]uint32{0xd47c78, 0xb8687c}, near: [2]uint32{0x984c6c, 0x7c4068},
		turf: [3]uint32{0xffe49c, 0xf0b860, 0xc07c44}, soil: [4]uint32{0xe09458, 0xc87448, 0xa05440, 0x482030},
		strata: [5]uint32{0xa84c44, 0x8c3c44, 0xc06850, 0x783444, 0xd08c68}, track: [3]uint32{0xfff0c0, 0x28a8a8, 0xe0b080}, floor: 0xd8a488,
		leaves: [3]uint32{0x88c868, 0x4c9858, 0x2c6450}, bloom: 0xffe060,
	},
	{
		id: "glacier", sky: []uint32{0x0a0c28, 0x101840, 0x182858, 0x1c4070, 0x246080, 0x38888c}, sun: 0xe8f0ff, stars: true,
		cloud: [2]uint32{0x48689c, 0x304c80}, far: [2]uint32{0x5880b4, 0x3c5c94}, near: [2]uint32{0x28487c, 0x1c3464},
		turf: [3]uint32{0xffffff, 0xd4ecff, 0x8cb8e8}, soil: [4]uint32{0xb0dcf8, 0x88c0ec, 0x68a0dc, 0x1c2c64},
		strata: [5]uint32{0x4c84cc, 0x3c6cb8, 0x5898d4, 0x345ca4, 0x4890bc}, track: [3]uint32{0xe8f8ff, 0xb060e0, 0x7090c0}, floor: 0xc4dcf4,
		leaves: [3]uint32{0xe4f4ff, 0x2c8080, 0x185060}, bloom: 0x90f8f0,
	},
}

func (t *theme) leaf(shade int) scene.Color  { return scene.RGB(t.leaves[shade]) }
func (t *theme) earth(shade int) scene.Color { return scene.RGB(t.soil[shade]) }

// perTheme returns a function that builds a theme's value when it is first asked for, so that
// a stage pays only for the themes that it shows.
func perTheme[T any](build func(theme int) T) func(theme int) T {
	var values [len(themes)]func() T
	for i := range values {
		values[i] = sync.OnceValue(func() T { return build(i) })
	}
	return func(theme int) T { return values[theme]() }
}
