package stock

import "math"

var space = []figure{
	{"ship", inked(`
		..RRR......... ..RRR.........
		...wWW........ ...wWW........
		...swWW....... ...swWW.......
		....swWW...... ....swWW......
		....sSSSSCC... ....sSSSSCC...
		..OsWWWWCWCB.. ...sWWWWCWCB..
		OYLsWRRWBBBBWW .OYsWRRWBBBBWW
		OYLswrrwwwwwww .OYswrrwwwwwww
		..OsSwwwwwSS.. ...sSwwwwwSS..
		....sssssSS... ....sssssSS...
		....swWW...... ....swWW......
		...swWW....... ...swWW.......
		...wWW........ ...wWW........
		..RRR......... ..RRR.........`)},
	{"rocket", inked(`
		..............
		.RRR..........
		..RRR.........
		..rRRWWWWW....
		...WWWWWWWRR..
		.OsWWWWCBWRPR.
		OYsRRRWBbWRRRR
		OYsrrrwwwwRRRr
		.Oswwwwwwwrrr.
		...SSwwwwSrr..
		..rrrSSSSS....
		..rrr.........
		.rrr..........
		..............`)},
	{"alien", inked(`
		.Y..........Y. ..Y........Y..
		..G........G.. ..G........G..
		...GHHHHHHG... ...GHHHHHHG...
		..GHHGGGGGGG.. ..GHHGGGGGGG..
		.GHGGGGGGGGGg. .GHGGGGGGGGGg.
		.GGWWWGGWWWGg. .GGWWWGGWWWGg.
		.GGWKKGGKKWGg. .GGWKKGGKKWGg.
		.GGWKKGGKKWGg. .GGWKKGGKKWGg.
		..GGGGGGGGGg.. ..GGGGGGGGGg..
		...gGKKKKGg... ...gGGKKGGg...
		..GGgGGGGgGG.. ..GGgGGGGgGG..
		.GG.GG..GG.GG. ..G.GG..GG.G..
		.G..G....G..G. ..G..G..G..G..
		G..GG....GG..G .GG..G..G..GG.`)},
	{"ufo", inked(`
		.............. ..............
		.....CCCC..... .....CCCC.....
		....CWWCCC.... ....CWWCCC....
		...CWCCCCCB... ...CWCCCCCB...
		...CCCCCCBB... ...CCCCCCBB...
		..wwBBBBBBww.. ..wwBBBBBBww..
		.wWWWWwwwwwwS. .wWWWWwwwwwwS.
		VVYYVVVVVVYYVV YVVVVVYYVVVVVY
		vvYYvvvvvvYYvv YvvvvvYYvvvvvY
		.sSSSSSSSSSss. .sSSSSSSSSSss.
		...ssssssss... ...ssssssss...
		.....YLLY..... .....OYYO.....
		.............. ..............
		.............. ..............`)},
	{"rock", inked(`
		....wwww......
		...wwSSSSSS...
		..wwSSSSSSSSs.
		.wwSSsDSSSSSs.
		wwSSsDDwSSsSs.
		wSSSSwwSSSSss.
		wSSSSSSSSSSsss
		.SSSSSSSsDSsss
		..SSsSSsDDwssD
		.wSSSSSSwwsssD
		.SSSSsssssssD.
		.sSSsssssDDD..
		..ssssDDDDD...
		...sDDD.......`)},
	{"bullet", inked(`
		..............
		..............
		..............
		..............
		.......OOOOO..
		..o.OOOYYYLLO.
		oOOOYYYLLWWWLO
		oOOOYYYLLWWWLO
		..o.OOOYYYLLO.
		.......OOOOO..
		..............
		..............
		..............
		..............`)},
	{"explosion", shaded(len(blasts), shadeExplosion)},
}

// blasts is the explosion's frames: the radii of the fire and of the hole that
// eats it, and its colours from the inside out.
var blasts = [...]struct {
	radius, hole float64
	colors       string
}{
	{5.8, 0, "WWLYO"},
	{7, 0, "WLYOR"},
	{7.5, 1.8, "LYYOR"},
	{7.6, 3.8, "YOOrr"},
	{7.6, 5.2, "oSs"},
}

func shadeExplosion(frame int, x, y float64) rune {
	b := blasts[frame]
	lobe := math.Cos(8 * math.Atan2(y, x))
	edge := b.radius * (0.88 + 0.12*lobe)
	depth := (math.Hypot(x, y) - b.hole) / (edge - b.hole)
	if edge <= b.hole || depth < 0 || depth >= 1 {
		return '.'
	}
	return rune(b.colors[int(depth*float64(len(b.colors)))])
}
