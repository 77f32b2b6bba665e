package rings

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// The walker is the same hare as the runner, small enough for a corridor one cell wide.

var walkerPalette = sprite.Palette{
	'w': fur, 's': furShade, 'p': pink, 'k': ink, 'r': scarf, 'R': scarf.Mix(ink, 0.25), 'v': vest, 'V': vest.Mix(ink, 0.25), 'y': boots[0], 'o': boots[1],
}

const (
	walkerFront = `
		..ww....ww..
		..wp....pw..
		..wp....pw..
		..wp....pw..
		...wwwwww...
		..wwwwwwww..
		.wwkwwwwkww.
		.wwkwwwwkww.
		.spwwppwwps.
		..swwwwwws..
		..rrrrrrrr..`
	walkerBack = `
		..ww....ww..
		..ws....sw..
		..ws....sw..
		..ws....sw..
		...wwwwww...
		..wwwwwwww..
		.wwwwwwwwww.
		.wwwwwwwwww.
		.swwwwwwwws.
		..sswwwwss..
		..rrrRRrrr..`
	walkerSide = `
		.ww..ss.....
		.wpw.ss.....
		..wp.sss....
		..wpw.ss....
		...wwwwww...
		..wwwwwwww..
		..wwwwwkww..
		..wwwwwkwwwp
		..swwwpwwww.
		...swwwwws..
		.RRrrrrrr...`
)

// walkerBodies has the body under each head: standing, and then with either foot forward.
var walkerBodies = map[string][3]string{
	walkerFront: {
		`..wvvvvrvw.. .wwvvvvrvww. ...VVVVVV... ...ww..ww... ..yyy..yyy..`,
		`.wwvvvvrvw.. ...vvvvvrww. ...VVVVVVww. ...ww..ooo.. ..yyy....... ..yyy.......`,
		`..wvvvvrvww. .wwvvvrvv... .wwVVVVVV... ..ooo..ww... .......yyy.. .......yyy..`,
	},
	walkerBack: {
		`..wvvRrvvw.. .wwvvvvvvww. ...VVwwVV... ...sswwss... ..ooo..ooo..`,
		`.wwvRrvvvw.. ...vvvvvvww. ...VVwwVVww. ...sswwooo.. ..yyy....... ..ooo.......`,
		`..wvvvRrvww. .wwvvvvvv... .wwVVwwVV... ..ooowwss... .......yyy.. .......ooo..`,
	},
	walkerSide: {
		`.R.vvwvv.... ..wvvwwv.... .wwVVVVV.... ....wws..... ....yyyyo...`,
		`R..vwvvvs... ..wwwvvvss.. .wwVVVVV.... ..ss...ww.y. ..oo...yyyy. ...oo.......`,
		`R..vvvwww... ..wvvvvww... .wwVVVVV.... ..ww...ss.o. ..yy...oooo. ...yy.......`,
	},
}

// paintWalker paints one of the four frames of a walk. The first is standing still, and to the
// left is to the right, for flipping.
func paintWalker(heading playfield.Action, frame int) sprite.Canvas {
	head := [...]string{left: walkerSide, right: walkerSide, up: walkerBack, down: walkerFront}[heading]
	return standWalker(walkerPalette.Parse(head + " " + walkerBodies[head][[4]int{0, 1, 0, 2}[frame]]))
}

func paintCheeringWalker() sprite.Canvas {
	c := sprite.NewCanvas(16, 18)
	c.Stamp(walkerPalette.Parse(walkerFront+` ...vvvvrv... ...vvvvvr... ...VVVVVV... .yyww..wwyy. .yy......yy.`), 2, 0)
	c.Stamp(walkerPalette.Parse(`ww............ww ww............ww .w............w. .ww..........ww. ..www......www..`), 0, 7)
	return standWalker(c)
}

// standWalker outlines a figure, and stands it on its shadow.
func standWalker(figure sprite.Canvas) sprite.Canvas {
	c := sprite.NewCanvas(18, 22)
	c.Oval(9, 19, 6.5, 2.6, scene.Color{A: 64})
	figure = figure.Outlined(ink)
	c.Stamp(figure, (c.Rect.Dx()-figure.Rect.Dx())/2, 20-figure.Rect.Dy())
	return c
}
