package stock

// Spikes join side by side, and ladders one above another.
var scenery = []spriteDef{
	{"car", outlinedFrames(`
		..............
		..............
		..............
		...RRRRRR.....
		..RCCRCCWR....
		..RCCRCCCCR...
		.RRCBRCCBBRR..
		RPPPPPPPPPPPRR
		ORRRRrRwRRRRRL
		RRKKRrRRRRKKRR
		rKssKrrrrKssKw
		.sWws....sWws.
		.swws....swws.
		..ss......ss..`)},
	{"tree", outlinedFrames(`
		.....HHGG.....
		...HHHHGGGG...
		..HHHGGGGGGg..
		..HGGGGGHHGg..
		.HHGGgGGGGGGg.
		HHGGGGggGGGGgg
		HGGHHGGGGGgGgg
		GGGGGGGGggGggg
		.gGGggGGGGggg.
		..ggggnnggg...
		......Nn......
		......Nn......
		.....TNn......
		....TNNnn.....`)},
	{"cloud", parsedFrames(`
		................
		................
		................
		.......WWWW.....
		......WWWWWW....
		..WWW.WWWWWWW...
		.WWWWWWWWWWWW...
		.WWWWWWWWWWWwWW.
		WWWWWWWWWWWWWWWW
		WWWWWWWWWWWWWWWw
		wWWWWwWWWWWWWWww
		.wwwwwwWWWwwwww.
		..wwwwwwwwwwww..
		................
		................
		................`)},
	{"door", outlinedFrames(`
		....wwSwwS....
		..wwSnnnnSwS..
		.wSnnTNnTnnSs.
		.wnTnTNnTNnns.
		.SnTnTNnTNnNs.
		.wssssNnTNnNS.
		.wnTnTNnTNnNs.
		.SnTnTNnTLYNs.
		.wnTnTNnTYyNS.
		.wnTnTNnTNnNs.
		.SssssNnTNnNs.
		.wnTnTNnTNnNS.
		.wnNnNNnNNnNs.
		SSSSSSSSSSSsss`)},
	{"spikes", parsedFrames(`
		................
		................
		................
		...K.......K....
		..KWK.....KWK...
		..KWK.....KWK...
		..KWK.....KWK...
		.KWwSK...KWwSK..
		.KWwSK...KWwSK..
		.KWwSK...KWwSK..
		KWWwSsK.KWWwSsK.
		KWWwSsK.KWWwSsK.
		KWWwSsK.KWWwSsK.
		KWWwSsKKKWWwSsKK
		SSSSSSSSSSSSSSSS
		ssssssssssssssss`)},
	{"ladder", parsedFrames(`
		.KTNK......KTNK.
		.KTNKKKKKKKKTNK.
		.KTNTTTTTTTTTNK.
		.KTnNNNNNNNNnNK.
		.KTNKKKKKKKKTNK.
		.KTNK......KTNK.
		.KTNK......KTNK.
		.KTNK......KTNK.
		.KTNK......KTNK.
		.KTNKKKKKKKKTNK.
		.KTNTTTTTTTTTNK.
		.KTnNNNNNNNNnNK.
		.KTNKKKKKKKKTNK.
		.KTNK......KTNK.
		.KTNK......KTNK.
		.KTNK......KTNK.`)},
}
