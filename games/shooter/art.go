package shooter

import (
	"math"
	"strings"
	"sync"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// artwork is every picture but the scenery. Those drawn by their centres have even
// sides, so that they land on whole pixels.
type artwork struct {
	image scene.Asset

	liveries                [maxPlayers]livery
	exhaust, muzzle, bubble sprite.Animation
	bullets                 [homing + 1]sprite.Sprite // of a player alone, in their weapons' colours
	items                   [gem + 1]sprite.Sprite
	shot                    sprite.Animation
	enemies                 [len(kinds)]sprite.Animation
	flashes                 [len(kinds)]sprite.Animation // white, for a hit
	pupil, crown            sprite.Sprite
	spark, blast, bigBlast  sprite.Animation

	heart [2]sprite.Sprite // empty and full
}

var art = sync.OnceValue(func() *artwork {
	a := &artwork{}
	atlas := sprite.NewAtlas("shooter")
	for k, paint := range enemyPainters {
		for frame := range enemyFrames {
			picture := paint(frame).Outlined(ink)
			a.enemies[k] = append(a.enemies[k], atlas.Add(picture))
			a.flashes[k] = append(a.flashes[k], atlas.Add(silhouette(picture, white)))
		}
	}
	a.pupil = atlas.Add(paintPupil())
	a.bigBlast = atlas.Animate(10, func(frame int) sprite.Canvas { return paintBlast(72, float64(frame)/10) })
	a.blast = atlas.Animate(8, func(frame int) sprite.Canvas { return paintBlast(32, float64(frame)/8) })
	a.bubble = atlas.Animate(4, paintBubble)
	outlined := func(drawing string) sprite.Sprite { return atlas.Add(palette.Parse(drawing).Outlined(ink)) }
	bare := func(drawings ...string) sprite.Animation {
		return atlas.Animate(len(drawings), func(frame int) sprite.Canvas { return palette.Parse(drawings[frame]) })
	}
	for player := range a.liveries {
		a.liveries[player] = paintLivery(atlas, player)
	}
	a.crown = outlined("Z....ZY....Y ZY..ZYYy..yy ZYYZYYYYyYyy ZYYYYRRYYYyy ZYYYYRrYYYyy .YYYYYYYYyy. .oooooooooo. .ZYYYYYYYyy.")
	for i := range a.items[1:] {
		a.items[i+1] = atlas.Add(paintItem(item(i + 1)))
	}
	for weapon, drawing := range bulletDrawings {
		a.bullets[weapon] = outlined(drawing)
	}
	a.shot = sprite.Animation{outlined(".mMMm. mMWWMm MWWWWM MWWWWM mMWWMm .mMMm."), outlined(".UWWU. UWMMWU WMmmMW WMmmMW UWMMWU .UWWU.")}
	a.exhaust = bare(
		"......oyYY ..ooyYYWWW ..ooyYYWWW ......oyYY",
		"....ooyyYY ooyyYYWWWW ooyyYYWWWW ....ooyyYY",
		".......oyY ....oyYYWW ....oyYYWW .......oyY")
	a.muzzle = bare(
		"..C..... .CWC..C. CWWWCC.. WWWWWWWC WWWWWWWC CWWWCC.. .CWC..C. ..C.....",
		"........ ...c.... .cCc.... CWWCc..c CWWCc..c .cCc.... ...c.... ........")
	a.spark = bare(
		"........ ...WW... ..WWWW.. .WWWWWW. .WWWWWW. ..WWWW.. ...WW... ........",
		"...YY... .Y.WW.Y. ..W..W.. YW....WY YW....WY ..W..W.. .Y.WW.Y. ...YY...",
		"y..yy..y ........ ........ y......y y......y ........ ........ y..yy..y")
	a.heart = [...]sprite.Sprite{
		outlined(".22..22. 21122112 21111112 21111112 .211112. ..2112.. ...22..."),
		outlined(".PP..RR. PWPRRRRR PPRRRRRr RRRRRRRr .RRRRRr. ..RRRr.. ...Rr..."),
	}
	a.image = atlas.Asset()
	return a
})

var palette = sprite.Palette{
	'k': ink, 'W': white,
	'1': steel[0], '2': steel[1], '3': steel[2], '4': steel[3], '5': steel[4],
	'd': crimson[0], 'r': crimson[1], 'R': crimson[2], 'P': crimson[3], 'Q': crimson[4],
	'u': violet[1], 'v': violet[2], 'V': violet[3], 'U': violet[4],
	'e': jade[1], 'g': jade[2], 'G': jade[3], 'L': jade[4],
	'o': amber[1], 'y': amber[2], 'Y': amber[3], 'Z': amber[4],
	'n': azure[0], 'b': azure[1], 'c': azure[2], 'C': azure[3],
	'm': scene.RGB(0xe01890), 'M': scene.RGB(0xff6ad0),
}

const enemyFrames = 4

// glowing returns a painter whose "*" pixels pulse.
func glowing(drawing string) func(frame int) sprite.Canvas {
	return func(frame int) sprite.Canvas {
		return palette.Parse(strings.ReplaceAll(drawing, "*", "yYZY"[frame:frame+1]))
	}
}

var enemyPainters = [len(kinds)]func(frame int) sprite.Canvas{
	drone: glowing(`
		........QQPPPR..
		.....QQPPRRRr...
		...QPPRRRRrr....
		..PPRRrr2344....
		.QR4555443332*..
		.44k*Wk4332221**
		.33k**k3322211**
		.PR2332222211*..
		..RRRRrr1122....
		...rRRRRRrrr....
		.....rrrRRRrr...
		........ddrrrr..`),
	darter: glowing(`
		..............UUVv
		...........UUVVvu.
		........UUVVVvvu..
		....UUVVVVvvvu33..
		UUVVVk*W*kvv4432**
		vvvvvk***kuu3221**
		....uuvvvvuuuu11..
		........uuvvvvuu..
		...........uuvvvu.
		..............uuuu`),
	gunner: glowing(`
		........LLLGG.....
		......LLGGGGGgg...
		.....LGGGGggggge..
		....LGGkkkkgggee3.
		....GGkR**Rkggee2*
		..45GGkR*WRkgee32*
		5544433kRRk333322.
		3322222kkkk222211.
		..12gggggggggee32*
		....gggggggeeeee2*
		....egg3443eeeee1.
		.....ee2332eeeee..
		......ee11eeeee...
		........eeeee.....`),
	pod: glowing(`
		......ZZZZYY......
		....ZZYYYYYYyy....
		...ZYYYYYYYyyyo...
		..ZYYYkkkkkkyyoo..
		.5YYYkCWWCcckyoo3.
		54YYykWCCccbkyoo32
		43YyykCCcccbkyoo2*
		32yyykccccbbkooo2*
		21yyykccbbbnkooo21
		.1yyyykkkkkkoooo1.
		..oyyyyyyyyooooo..
		...ooyyyooooooo...
		....oooooooooo....
		......233221......`),
	mine:     paintMine,
	rock:     func(frame int) sprite.Canvas { return boulder(stone, 24, 3, float64(frame)*math.Pi/2) },
	cruiser:  paintCruiser,
	manta:    paintManta,
	urchin:   paintUrchin,
	overseer: paintOverseer,
}

// paintItem gives each pick-up its own emblem on a square badge, and the gem its
// own outline, so that none looks like a round hostile shot.
func paintItem(what item) sprite.Canvas {
	if what == gem {
		return palette.Parse(`
			..WWZZYY.. .WZZZYYYy. WZZZZYYYyo YYYYyyyyoo .ZYYYyyoo. ..ZYYyoo.. ...ZYyo... ....Yo....`).Outlined(ink)
	}
	style := [...]struct {
		ramp   ramp
		emblem string
	}{
		pierce: {amber, "Y...Y... WY..WY.. .WY..WY. ..WW..WW ..WW..WW .WY..WY. WY..WY.. Y...Y..."},
		homing: {jade, "WWG..GWW W......W G..WW..G ..WWWW.. ..WWWW.. G..WW..G W......W WWG..GWW"},
		repair: {crimson, "...WW... ...WW... ...WW... WWWWWWWW WWWWWWWW ...WW... ...WW... ...WW..."},
		shield: {azure, "WWWWWWWW WCCCcccW WCCCcccW WCCCcccW WCCCcccW .WCCccW. ..WCcW.. ...WW..."},
	}[what]
	c := sprite.NewCanvas(14, 14)
	c.Box(1, 0, 12, 14, style.ramp[4])
	c.Box(0, 1, 14, 12, style.ramp[4])
	c.Box(1, 1, 12, 12, style.ramp[2])
	c.Box(2, 2, 10, 10, style.ramp[1])
	c.Stamp(palette.Parse(style.emblem), 3, 3)
	return c.Outlined(ink)
}

func paintBubble(frame int) sprite.Canvas {
	return sprite.NewCanvas(36, 28).Paint(func(x, y int) scene.Color {
		dx, dy := (float64(x)-17.5)/18, (float64(y)-13.5)/14
		switch distance := math.Hypot(dx, dy); {
		case distance > 1:
			return blank
		case distance > 0.91:
			return azure.at(0.75+0.25*math.Sin(2*math.Atan2(dy, dx)+float64(frame)*math.Pi/2), x, y)
		default:
			return azure[3].Alpha(0.05 + 0.3*math.Pow(distance, 4))
		}
	})
}

// paintBlast paints one frame of an explosion. Its puffs fly apart, darken and thin out as age
// goes from 0 to 1.
func paintBlast(size int, age float64) sprite.Canvas {
	c := sprite.NewCanvas(size, size)
	half := float64(size) / 2
	if age == 0 {
		c.Oval(half, half, half*0.6, half*0.6, flame[4])
		c.Oval(half, half, half*0.5, half*0.5, white)
		return c
	}
	c.Paint(func(x, y int) scene.Color {
		if age < 0.45 && math.Abs(math.Hypot(float64(x)+0.5-half, float64(y)+0.5-half)-half*(0.62+0.85*age)) < 0.6 {
			return flame[4].Alpha(1 - 1.6*age)
		}
		return blank
	})
	for i := 11; i >= 0; i-- {
		sin, cos := math.Sincos(float64(i) * 2.4)
		away := half * math.Sqrt(float64(i)/11) * (0.2 + 0.48*math.Sqrt(age))
		radius := half * (0.28 + 0.16*hash01(i, size)) * (1 - 0.3*age)
		c.Paint(func(x, y int) scene.Color {
			dx, dy := (float64(x)+0.5-half-away*cos)/radius, (float64(y)+0.5-half-away*sin)/radius
			// A hollow grows from the inner side, and leaves a curl of smoke.
			if dx*dx+dy*dy > 1 || math.Hypot(dx+0.6*cos, dy+0.6*sin) < (age-0.35)*2.4 {
				return blank
			}
			return flame.at(0.78-0.85*age+0.4*sphereLight(dx, dy)-0.015*float64(i), x, y)
		})
	}
	return c
}
