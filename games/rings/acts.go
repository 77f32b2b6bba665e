package rings

import "sync"

// piece is a stretch of an act. A high route is quicker or richer than the ground
// beneath it, and falling from it costs nothing else.
type piece func(*builder)

// Changing an act changes the rules: old recordings need the old one.
var acts = sync.OnceValue(func() []*level {
	return []*level{
		build("Clover Downs", 0, 40,
			opening, hills(2), loops(1), meadow("......o.o.o.......b..........."), treetops, hills(3), steps(2), post,
			bowl, meadow("....o.o.o.....b.......b......."), kicker, ascent(8), skyway("b"), post,
			loops(1), hills(2), meadow("......^^........o.o.o....b...."), cliff, hills(3), treetops, post,
			kicker, ascent(6), bridge, bowl, steps(3), skyway("h"), post,
			hills(2), swarm, tunnel, cliff, treetops, post, hills(3), loops(2), kicker, finish),
		build("Ember Canyon", 1, 46,
			opening, loops(1), tunnel, steps(3), meadow("....h......o.o.o......h......."), skyway("h"), post,
			bowl, gorge(4), cliff, kicker, swarm, ascent(7), treetops, post,
			loops(2), gorge(5), meadow("...b....^^....b.....^^...o.o.."), ascent(9), tunnel, skyway("b"), post,
			bridge, cliff, hills(3), swarm, bowl, steps(2), post, kicker, gorge(4), treetops, loops(1), finish),
		build("Starlit Glacier", 2, 44,
			opening, kicker, swarm, loops(2), gorge(5), cliff, skyway("h"), post,
			tunnel, stones, ascent(9), meadow("..h....^^^....b....^^^....h..."), bowl, treetops, post,
			loops(1), gorge(6), steps(3), swarm, bridge, cliff, stones, post,
			kicker, skyway("b"), hills(4), tunnel, ascent(8), post, gorge(5), bowl, swarm, loops(3), kicker, finish),
	}
})

func opening(b *builder) { b.flat(".....S.........o.o.o....") }
func finish(b *builder)  { b.flat("......o.o.o.o.o.......G....................") }
func post(b *builder)    { b.flat("......C....o.o...") }

func meadow(row string) piece { return func(b *builder) { b.flat(row) } }

// hills roll down and up twice, and end as high as they began.
func hills(depth int) piece {
	return func(b *builder) {
		b.trail(func() {
			for range 2 {
				b.climb(-depth)
				b.plain(5)
				b.climb(depth)
				b.plain(5)
			}
		})
	}
}

// loops has a run downhill that is enough to carry the runner round each.
func loops(count int) piece {
	return func(b *builder) {
		b.trail(func() { b.climb(-4) })
		for range count {
			b.plain(loopReach + 1)
			b.layLoop(b.x, b.ground-1)
			b.above(-3, 3, ".o..o.", "o....o", "......", "o....o")
			b.plain(loopReach + 1)
			b.climb(-2)
		}
		b.flat("..o.o.o...")
		b.climb(2 * count)
		b.plain(4)
	}
}

// steps are ledges to jump.
func steps(count int) piece {
	return func(b *builder) {
		b.plain(6)
		for range count {
			b.ground -= 2
			b.flat("....o.o.o....")
		}
		b.climb(-count)
	}
}

// ascent is a long climb, with a spring that sends the runner up it.
func ascent(cells int) piece {
	return func(b *builder) {
		b.flat("....>...")
		b.trail(func() { b.climb(cells) })
		b.plain(8)
	}
}

// bowl is a half-pipe, with rings for whoever flies up its far wall.
func bowl(b *builder) {
	b.plain(4)
	b.ground += curveSide
	b.above(0, 1, "(..................)")
	b.above(18, 6, "o", ".", "o", ".", "o")
	b.flat("......o.o.o.>.......")
	b.ground -= curveSide
	b.flat("......b.....")
}

// kicker is a plunge into a ramp. With enough speed it reaches a high route.
func kicker(b *builder) {
	b.climb(-2)
	b.steep(-4)
	b.climb(-1)
	b.plain(5)
	b.climb(1)
	b.steep(2)
	b.ground += 3
	b.above(3, 6, "....o.o.o", "..o", "o")
	b.above(12, 7,
		"....o.o.o.o.o.o........o.o.o.o.o.o...",
		"==================...================")
	b.flat("....................b...........^^.........o.o.o......")
	b.climb(3)
	b.plain(3)
}

// treetops climbs by platforms to a high route with a spare life.
func treetops(b *builder) {
	b.above(6, 4,
		"............................................+......",
		"...................o.o.o.o.o....w.....o.o.o........",
		".................==============....============....",
		"...................................................",
		"...................................................",
		"..........o.o......................................",
		"........=======....................................",
		"...................................................",
		"...................................................",
		".o.o...............................................",
		"======.............................................")
	b.flat("....................b.........o.o.o.......b...............")
}

// skyway has a spring up to a long deck, over ground that is guarded.
func skyway(guard string) piece {
	return func(b *builder) {
		b.above(12, 10,
			"..........o.o.o.o.o.o.o.o........o.o.o.o.o.o.o.o.........o.o.o.o..",
			"==========================================...=====================")
		b.above(33, 11, ">")
		b.above(6, 4, ".o", "..", ".o", "..", "o.")
		b.flat("......u............" + guard + "........^^........o.o....." + guard + ".........^^^.......o.o....." + guard + "........")
	}
}

// cliff is a wall that only its spring gets the runner over.
func cliff(b *builder) {
	b.above(11, 3, "o", ".", "o", ".", "o", ".", "o")
	b.flat("...o.o.o...u")
	b.ground -= 10
	b.flat(".....o.o.o......b.......")
	b.trail(func() { b.climb(-4) })
}

// bridge crosses a valley. The way down and up again is slower.
func bridge(b *builder) {
	b.plain(4)
	b.above(3, 0, "....o.o.o.o.......w.......o.o.o.o.", "===============....===============")
	b.climb(-6)
	b.flat("..b...+..>......")
	b.climb(6)
	b.plain(6)
}

// gorge is a bottomless gap. A fast runner flies it off its lip.
func gorge(cells int) piece {
	return func(b *builder) {
		b.flat("....o.o.o.....")
		b.climb(1)
		b.above(0, 3, "..o.o", "o.....o")
		b.x += cells
		b.ground += 2
		b.flat("..........o.o.o...")
		b.climb(1)
	}
}

// stones are islands over a bed of spikes, with a spring to get out again.
func stones(b *builder) {
	b.plain(6)
	b.above(3, 0, "..o.o.o.......o.o.o.......o.o.o..", "=========...=========...=========")
	b.ground += 5
	b.flat(".......^^^^.........^^^^.......o.o...u")
	b.ground -= 5
	b.plain(10)
}

// tunnel goes down under a hill and up again. The hill itself is the high route.
func tunnel(b *builder) {
	b.plain(4)
	b.above(7, -1,
		"......o.o.o.o.....h.....o.o.o.o.......",
		"..rR##############################Ff..",
		"rR##################################Ff")
	b.steep(-3)
	b.climb(-3)
	b.flat("..o.o.o.o.....b.....o.o.o.o...>...")
	b.climb(6)
	b.plain(6)
}

// swarm is wasps to bounce across, over beetles.
func swarm(b *builder) {
	b.above(8, 4, "....o.......o.......o....", ".........................", "w.......w.......w.......w")
	b.flat("...o.o.o......b............b.......o.o.o..")
}
