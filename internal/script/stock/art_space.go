package stock

import "math"

var space = []spriteDef{
	{"ship", outlinedFrames(`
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
	{"rocket", outlinedFrames(`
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
	{"alien", outlinedFrames(`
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
	{"ufo", outlinedFrames(`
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
	{"rock", outlinedFrames(`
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
	{"bullet", outlinedFrames(`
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
	{"explosion", proceduralFrames(len(explosionFrames), shadeExplosion)},
}

// explosionFrames gives, for each frame, the radii of the fire and of the hole that grows
// inside it, and the colours from the inside out.
var explosionFrames = [...]struct {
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
	b := explosionFrames[frame]
	lobe := math.Cos(8 * math.Atan2(y, x))
	edge := b.radius * (0.88 + 0.12*lobe)
	depth := (math.Hypot(x, y) - b.hole) / (edge - b.hole)
	if edge <= b.hole || depth < 0 || depth >= 1 {
		return '.'
	}
	return rune(b.colors[int(depth*float64(len(b.colors)))])
}
