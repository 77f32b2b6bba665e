package rings

import (
	"math"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// Ornaments stand on the ground or lie buried in it. None has a dark outline, which is kept
// for things that the runner can touch.

// paintTree makes an oak, a cactus or a fir.
func (t *theme) paintTree(theme int) sprite.Canvas {
	c := sprite.NewCanvas(48, 68)
	switch theme {
	case downs:
		c.Box(21, 30, 7, 38, t.earth(3))
		c.Box(24, 30, 3, 38, t.earth(1))
		for shade := 2; shade >= 0; shade-- {
			lift := float64(2-shade) * 2
			shrink := float64(2-shade) * 2.5
			for _, puff := range [][3]float64{{12, 30, 11}, {36, 30, 11}, {24, 16, 15}, {24, 33, 10}} {
				c.Oval(puff[0]+lift/2, puff[1]-lift, puff[2]-shrink, puff[2]-shrink*1.2, t.leaf(shade))
			}
		}
	case canyon:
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
		c.Box(22, 56, 5, 12, t.earth(3))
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

// paintLandmark makes a fence, a dead tree or a snowman.
func paintLandmark(theme int) sprite.Canvas {
	c := sprite.NewCanvas(44, 36)
	switch theme {
	case downs:
		light, shade := scene.RGB(0xf0e4c8), scene.RGB(0xb8a488)
		fill(c, 0, 24, 44, 2, shade)
		fill(c, 0, 30, 44, 2, shade)
		for x := 3; x < 44; x += 12 {
			fill(c, x, 21, 3, 15, shade)
			fill(c, x+1, 20, 2, 16, light)
		}
	case canyon:
		for i, color := range []scene.Color{scene.RGB(0x582c40), scene.RGB(0x8c5450)} {
			thin := 0.7 * float64(i)
			for _, b := range [][5]float64{{21, 36, 23, 20, 2.8}, {23, 20, 14, 11, 1.9}, {14, 11, 13, 3, 1.3}, {23, 21, 31, 12, 1.9}, {31, 12, 38, 9, 1.3}, {29, 14, 27, 4, 1.3}, {16, 13, 7, 13, 1.2}} {
				limb(c, point{b[0] + thin, b[1]}, point{b[2] + thin, b[3]}, b[4]-thin, b[4]*0.75-thin, color)
			}
		}
	default:
		twig := scene.RGB(0x886860)
		limb(c, point{16, 23}, point{8, 17}, 0.8, 0.8, twig)
		limb(c, point{28, 23}, point{36, 18}, 0.8, 0.8, twig)
		for _, ball := range [][2]float64{{28, 9}, {15, 6}} {
			c.Oval(22, ball[0], ball[1], ball[1], scene.RGB(0x7898cc))
			c.Oval(23, ball[0]-1, ball[1]-1.5, ball[1]-1.5, scene.RGB(0xb4d0f0))
		}
		fill(c, 17, 9, 11, 2, palette['d'])
		fill(c, 19, 4, 7, 5, palette['d'])
		fill(c, 17, 16, 5, 1, palette['o'])
		for _, coal := range [][2]int{{20, 14}, {24, 14}, {22, 25}, {22, 29}} {
			dot(c, coal[0], coal[1], ink)
		}
	}
	return c
}

// paintTufts makes the small things that stand on the ground, each within a cell.
func (t *theme) paintTufts(theme int) (tufts []sprite.Canvas) {
	colors := sprite.Palette{
		'p': scene.RGB(t.bloom), 'w': white, 'g': t.leaf(2), 'G': t.leaf(1), 't': scene.RGB(t.turf[1]), 'T': scene.RGB(t.turf[2]),
		's': scene.RGB(t.strata[2]).Mix(palette['l'], 0.5), 'S': scene.RGB(t.strata[3]).Mix(palette['m'], 0.5),
	}
	const (
		grass   = `...t.... t..t..t. .t.T.t.. .TtTtT..`
		stones  = `..sss...... .sssss..... SsssSS..ss. SSSSSS.SSSS`
		flowers = `..p.......... .pwp......p.. ..p......pwp. ..g...p...p.. g.g..pwp..g.g .gg...p...gg. ..g...g...g..`
	)
	for _, drawing := range [len(themes)][]string{
		downs:   {grass, flowers, `.w...... wpw..w.. .w..wpw. .g...w.. .gg..g.. .g..gg..`, `t......t... .t..t.t...t .T..T.T..t. .TT.TtT.TT.`, stones},
		canyon:  {grass, stones, `...p... ..GGG.. .GgGgG. .GgGgG. .gGgGg.`, `..www..... .wwwww.... .wSwSw...w ..www..www ..w.w..w..`, `...ttt.... .ttttttT..`},
		glacier: {stones, `....wwww...... ..wwwwwwww.... .twwwwttwwwt..`, `.p...p. .g.p.g. ..gg.g. ...gg.. ...g...`, `..ww... .wwwwt. twwtttT`, `.S..S. ..SS.S ..S.S. ..SS..`},
	}[theme] {
		tufts = append(tufts, colors.Parse(drawing))
	}
	return tufts
}

// paintFinds makes the things that are buried in the rock, each two cells wide.
func (t *theme) paintFinds(theme int) (finds []sprite.Canvas) {
	bed := scene.RGB(t.strata[0])
	bone, shadow := bed.Mix(white, 0.62), bed.Mix(ink, 0.45)
	colors := sprite.Palette{
		'b': bone, 'B': bed.Mix(white, 0.3), 'd': shadow, 'k': t.earth(3), 'p': bed.Mix(scene.RGB(t.bloom), 0.8),
		'v': bed.Mix(palette['p'], 0.7), 'V': bed.Mix(palette['P'], 0.7), 'm': palette['m'], 'o': bed.Mix(palette['o'], 0.7),
	}
	add := func(picture sprite.Canvas) {
		c := sprite.NewCanvas(2*cellSize, cellSize)
		at := c.Rect.Size().Sub(picture.Rect.Size()).Div(2)
		c.Paint(func(x, y int) scene.Color {
			if picture.NRGBAAt(x-at.X+1, y-at.Y-1).A != 0 {
				return shadow
			}
			return scene.Color{}
		})
		c.Stamp(picture, at.X, at.Y)
		finds = append(finds, c)
	}
	ammonite := sprite.NewCanvas(14, 14)
	ammonite.Oval(7, 7, 6.5, 6.5, bone)
	for turn := 0.0; turn < 12.5; turn += 0.1 {
		at := point{7, 7}.polarOffset(turn, 0.5+turn*0.45)
		dot(ammonite, int(at.x), int(at.y), shadow)
	}
	add(ammonite)
	for _, stones := range [][][4]float64{{{13, 7, 11, 6.5}}, {{8, 8, 7, 5}, {20, 9, 5, 3.5}}} {
		boulders := sprite.NewCanvas(28, 14)
		grey := bed.Mix(palette['m'], 0.45)
		for _, s := range stones {
			boulders.Oval(s[0], s[1], s[2], s[3], grey.Mix(ink, 0.25))
			boulders.Oval(s[0]+0.8, s[1]-1, s[2]-1.2, s[3]-1.2, grey)
			boulders.Oval(s[0]+s[2]/3, s[1]-s[3]/2, s[2]/3, s[3]/4, grey.Mix(white, 0.3))
		}
		add(boulders)
	}
	const (
		longBone = `.bb...........bb. bbbb.........bbbb .bbbbbbbbbbbbbbb. .bbBBBBBBBBBBBbb. bbbB.........Bbbb .BB...........BB.`
		fishBone = `
			........b..b............
			...bb..b..b..b........bb
			.bbbbb.b..b..b..b....bb.
			bbdbbbbbbbbbbbbbbbbbbb..
			.bbbbb.b..b..b..b....bb.
			...bb..b..b..b........bb
			........b..b............`
		mole = `
			.......kkkkkkkkkk.......
			....kkkkkkkkkkkkkkkk....
			..kkkkkkkkkkkkkkkkkkkk..
			.kkkkkkkkkmmmmmkkkkkkkk.
			.kkkkkkkmmmmmmmmmkkkkkk.
			kkkkkkmmmmmmmmmmmmkkkkkk
			kkkkpmmkkmmmmmmmmmmkkkkk
			kkkkkmmmmmmmmmmmmmmpkkkk
			.kkkkkkppmmmmmmppmkkkkk.
			..BBBBBBBBBBBBBBBBBBBB..`
		jar   = `..oooooo.. ...dddd... ..oooooo.. .oooooboo. oooooooboo odododododo oooooooooo .oooooood. ..oooodd..`
		geode = `
			....BBBBBBBB....
			..BBbbbbbbbbBB..
			.BbbvVvvVvvVbbB.
			BbbvvVkVkkVvvbbB
			BbvVVkkkkkkkVvbB
			BbbvvkVkkVkvvbbB
			.BbbVvvVvvvVbbB.
			..BBbbbbbbbbBB..
			....BBBBBBBB....`
		fish = `
			......vvv.........
			...vvvvvvvv.....vv
			.vvvvvvvvvvvv..vvv
			vvbkvvVvvvvvvvvvv.
			vvvvvvVvvvvvvVVvv.
			.VVvvVvvvvVVV..VVv
			...VVVVVVVV.....VV
			.......VV.........`
		crystals = `
			.......b........
			......bpp.......
			......bpp....b..
			.b....bpp...bpp.
			.bpp..bpp..bpp..
			..bpp.bpp.bpp...
			...bppbppbpp....
			....BBBBBBB.....`
	)
	for _, drawing := range [len(themes)][]string{downs: {longBone, mole, jar}, canyon: {longBone, fishBone, geode}, glacier: {fish, crystals, fishBone}}[theme] {
		add(colors.Parse(drawing))
	}
	return finds
}
