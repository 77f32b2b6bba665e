package rings

import (
	"math"
	"sync"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

var gold = scene.RGB(0xffd030)

var palette = sprite.Palette{
	'k': ink, 'w': white, 'l': scene.RGB(0xd8e0f0), 'm': scene.RGB(0x8c94b4), 'd': scene.RGB(0x4c5070),
	'y': gold, 'o': scene.RGB(0xd88418), 'r': scarf, 'R': scene.RGB(0xa02040), 'p': scene.RGB(0xa860e8), 'P': scene.RGB(0x6834a8),
	'g': scene.RGB(0x68d850), 'G': scene.RGB(0x2c8c48), 'c': scene.RGB(0xb8f0ff),
}

// artwork is the sprites that all themes share.
type artwork struct {
	asset  scene.Asset
	runner runnerArt
	// entities has each entity's animation. For a spring or a checkpoint it has the two states
	// instead.
	entities  [entityCount]sprite.Animation
	bursts    [3]sprite.Animation
	smallGoal sprite.Sprite // one cell high, for mazes
}

var art = sync.OnceValue(func() *artwork {
	atlas := sprite.NewAtlas("rings")
	a := &artwork{runner: paintRunner(atlas)}
	for t := range entityCount {
		for _, picture := range paintEntity(t) {
			a.entities[t] = append(a.entities[t], atlas.Add(picture))
		}
	}
	a.bursts = [3]sprite.Animation{sparkle: atlas.Animate(4, paintSparkle), poof: atlas.Animate(6, paintPoof), dust: atlas.Animate(4, paintDust)}
	a.smallGoal = atlas.Add(palette.Parse(`y lwwddwwdd lwwddwwdd lddwwddww lddwwddww lwwddwwdd lwwddwwdd l l l l l mm`).Outlined(ink))
	a.asset = atlas.Asset()
	return a
})

// paintEntity returns an entity's animation frames. Enemies face left.
func paintEntity(t entity) (pictures []sprite.Canvas) {
	each := func(frames int, paint func(int) sprite.Canvas) {
		for i := range frames {
			pictures = append(pictures, paint(i))
		}
	}
	drawn := func(parts ...string) func(int) sprite.Canvas { // one shared top half, then a bottom half for each frame
		return func(i int) sprite.Canvas { return palette.Parse(parts[0] + " " + parts[1+i]).Outlined(ink) }
	}
	switch t {
	case ring:
		each(8, paintRing)
	case life:
		each(2, paintCarrot)
	case goal:
		each(4, func(i int) sprite.Canvas { return paintFlag(i, 52, true) })
	case checkpoint:
		each(2, func(i int) sprite.Canvas { return paintFlag(i, 22+16*i, false) })
	case spikes:
		each(1, drawn(`..w....w....w. ..w....w....w. .lwm..lwm..lwm .lwm..lwm..lwm .lwm..lwm..lwm llwmd.lwmdllwm llwmdllwmdllwm llwmdllwmdllwm`, `dddddddddddddd dRRddRRddRRddd`))
	case spring, strongSpring, springLeft, springRight:
		each(2, func(i int) sprite.Canvas { return paintSpring(t, i) })
	case beetle:
		each(2, drawn(`
			l.......pppppp....
			.l....ppcwpppppp..
			.ll..ppcppppPpppp.
			..ldddppppppPppppp
			..dddddpppppPppPpp
			.dwkdddPpppPPppppP
			.dwkdddPPPPPPPPPPP
			..ddddmmmmmmmmmmm.`, `....d...d...d...d. ...dd..dd..dd..dd.`, `.....d...d...d..d. .....dd..dd..dd.dd`))
	case wasp:
		const body = `
			.ddd..mmm.yykyy...
			drrdddmmmyykyyky..
			drwdddmmmyykyykyl.
			.dddd.mm.ookookolw
			..d..d.d..okook...`
		each(2, func(i int) sprite.Canvas {
			return palette.Parse([]string{`.........cc..cc ........cwc.cwc .......cwc.cwc .......cc.cc`, `. . ........cccccc .......cwwwwccc`}[i] + body).Outlined(ink)
		})
	case hopper:
		each(2, drawn(`
			..www..www......
			.wkww.wkwwg.....
			.wkwwgwkwwggg...
			gggggggggggggg..
			gggggggggggGggg.
			RRRRRRgggggggGg.
			.yyyyyygggGggggg
			.yyyyyyyggggGGgg`, `..yyyyyggGGggGGg ..g.yyyGGggggGG. .gg..GGGGGGGGG..`, `..yyyyyggGGggG.. .g..yyy..GGgg... gg........GGgg.. ...........Ggg.. ..........GGG...`))
	}
	return pictures
}

// paintRing paints a ring at one of eight steps of a half turn.
func paintRing(frame int) sprite.Canvas {
	c := sprite.NewCanvas(14, 14)
	wide := 2 + 5*math.Abs(math.Cos(float64(frame)*math.Pi/8))
	c.Oval(7, 7, wide, 7, scene.RGB(0x9c5410))
	c.Oval(7, 6.7, wide-0.7, 6.3, gold)
	c.Box(7-int(wide*0.7), 3, 1+int(wide)/5, 3, scene.RGB(0xfffce0))
	if wide > 3 {
		c.Oval(7, 7, wide-2.2, 4.6, palette['o'])
		c.Oval(7.3, 7.3, wide-3, 4, scene.Color{})
	}
	return c
}

func paintCarrot(frame int) sprite.Canvas {
	return palette.Parse([]string{`......g.g. .....ggGg.`, `.......g.g ......gGgg`}[frame] + `
		......Ggg.
		....rooG..
		...ooyoo..
		...oyoor..
		..ooooo...
		..oyor....
		.oooo.....
		.oor......
		oo........`).Outlined(ink)
}

// paintFlag paints a pole with its flag at a height: chequered for the goal.
func paintFlag(frame, height int, chequered bool) sprite.Canvas {
	tall, width, drop := 42, 13, 9
	if chequered {
		tall, width, drop = 56, 24, 16
	}
	c := sprite.NewCanvas(2*width+2, tall)
	c.Box(width, 2, 2, tall, palette['l'])
	c.Box(width-2, tall-3, 6, 3, palette['m'])
	c.Oval(float64(width+1), 2, 2.5, 2.5, gold)
	for x := range width {
		wave := int(1.6 * math.Sin(float64(x)/4-float64(frame)*math.Pi/2) * float64(x) / float64(width))
		for y := range drop {
			color := [2]scene.Color{palette['m'], palette['g']}[frame&1]
			if chequered {
				color = [2]scene.Color{white, palette['d']}[(x/4+y/4)&1]
			} else if math.Abs(float64(y)-4) > 4.5*(1-float64(x)/float64(width)) {
				continue
			}
			c.Set(width+2+x, tall-height+y+wave+1, color)
		}
	}
	return c.Outlined(ink)
}

// paintSpring paints a spring at rest or stretched. A strong one has a double
// pad, and a sideways one is a sign with arrows.
func paintSpring(t entity, stretched int) sprite.Canvas {
	if t == springLeft || t == springRight {
		c := sprite.NewCanvas(16, 14).Paint(func(x, y int) scene.Color {
			if t == springLeft {
				x = 15 - x
			}
			switch chevron := (x + max(y-5, 5-y) + 7) % 7; {
			case y > 10 && (x == 3 || x == 12):
				return palette['m']
			case y > 10:
				return scene.Color{}
			case y > 0 && y < 10 && x > 0 && x < 15 && chevron < 3:
				return [2]scene.Color{gold, white}[stretched]
			}
			return palette['R']
		})
		return c.Outlined(ink)
	}
	c := sprite.NewCanvas(14, 22)
	top := 12 - 12*stretched
	for y := top + 3; y < 20; y += 2 + 2*stretched {
		c.Box(3, y, 8, 1, palette['l'])
		c.Box(5, y+1, 4, 1+2*stretched, palette['d'])
	}
	c.Box(0, 20, 14, 2, palette['m'])
	c.Box(0, top, 14, 3, gold)
	if t == strongSpring {
		c.Box(0, top, 14, 5, scarf)
		c.Box(0, top+2, 14, 1, white)
	}
	return c.Outlined(ink)
}

func paintSparkle(frame int) sprite.Canvas {
	c := sprite.NewCanvas(15, 15)
	arm := [4]int{4, 7, 5, 2}[frame]
	c.Box(7-arm, 7, 2*arm+1, 1, white)
	c.Box(7, 7-arm, 1, 2*arm+1, white)
	c.Oval(7.5, 7.5, float64(arm)/3, float64(arm)/3, scene.RGB(0xfff0a0))
	return c
}

func paintPoof(frame int) sprite.Canvas {
	c := sprite.NewCanvas(40, 40)
	t := float64(frame) / 5
	for i := range 7 {
		at := point{20, 20}.polarOffset(float64(i)*0.9, 4+12*t)
		c.Oval(at.x, at.y, 6.5-5*t, 6.5-5*t, furShade)
		c.Oval(at.x+0.5, at.y-1, 5.5-5*t, 5.5-5*t, gold.Mix(white, 3*t))
	}
	return c
}

func paintDust(frame int) sprite.Canvas {
	c := sprite.NewCanvas(10, 14)
	radius := [4]float64{2.5, 4, 3, 1.5}[frame]
	c.Oval(5, 9-float64(frame)*1.5, radius, radius, white.Alpha(0.85))
	return c
}
