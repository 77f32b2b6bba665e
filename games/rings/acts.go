package rings

import "sync"

// segment adds one stretch of an act to a builder. Where a segment has a high route, that
// route is faster or has more rings than the ground below, and falling from it does no other
// harm.
type segment func(*builder)

// Changing an act changes the rules: old recordings need the old one.
var acts = sync.OnceValue(func() []*level {
	return []*level{
		build("Clover Downs", 0, 40,
			opening, hills(2), loops(1), flatGround("......o.o.o.......b..........."), treetops, hills(3), steps(2), checkpointStrip,
			halfPipe, flatGround("....o.o.o.....b.......b......."), launchRamp, ascent(8), skyway("b"), checkpointStrip,
			loops(1), hills(2), flatGround("......^^........o.o.o....b...."), cliff, hills(3), treetops, checkpointStrip,
			launchRamp, ascent(6), bridge, halfPipe, steps(3), skyway("h"), checkpointStrip,
			hills(2), swarm, tunnel, cliff, treetops, checkpointStrip, hills(3), loops(2), launchRamp, finish),
		build("Ember Canyon", 1, 46,
			opening, loops(1), tunnel, steps(3), flatGround("....h......o.o.o......h......."), skyway("h"), checkpointStrip,
			halfPipe, gorge(4), cliff, launchRamp, swarm, ascent(7), treetops, checkpointStrip,
			loops(2), gorge(5), flatGround("...b....^^....b.....^^...o.o.."), ascent(9), tunnel, skyway("b"), checkpointStrip,
			bridge, cliff, hills(3), swarm, halfPipe, steps(2), checkpointStrip, launchRamp, gorge(4), treetops, loops(1), finish),
		build("Starlit Glacier", 2, 44,
			opening, launchRamp, swarm, loops(2), gorge(5), cliff, skyway("h"), checkpointStrip,
			tunnel, stones, ascent(9), flatGround("..h....^^^....b....^^^....h..."), halfPipe, treetops, checkpointStrip,
			loops(1), gorge(6), steps(3), swarm, bridge, cliff, stones, checkpointStrip,
			launchRamp, skyway("b"), hills(4), tunnel, ascent(8), checkpointStrip, gorge(5), halfPipe, swarm, loops(3), launchRamp, finish),
	}
})

func opening(b *builder)         { b.flat(".....S.........o.o.o....") }
func finish(b *builder)          { b.flat("......o.o.o.o.o.......G....................") }
func checkpointStrip(b *builder) { b.flat("......C....o.o...") }

func flatGround(row string) segment { return func(b *builder) { b.flat(row) } }

// hills roll down and up twice, and end as high as they began.
func hills(depth int) segment {
	return func(b *builder) {
		b.ringTrail(func() {
			for range 2 {
				b.climb(-depth)
				b.bareGround(5)
				b.climb(depth)
				b.bareGround(5)
			}
		})
	}
}

// loops starts with a downhill that gives the runner enough speed to get round each loop.
func loops(count int) segment {
	return func(b *builder) {
		b.ringTrail(func() { b.climb(-4) })
		for range count {
			b.bareGround(loopReach + 1)
			b.addLoop(b.x, b.ground-1)
			b.above(-3, 3, ".o..o.", "o....o", "......", "o....o")
			b.bareGround(loopReach + 1)
			b.climb(-2)
		}
		b.flat("..o.o.o...")
		b.climb(2 * count)
		b.bareGround(4)
	}
}

// steps are ledges to jump.
func steps(count int) segment {
	return func(b *builder) {
		b.bareGround(6)
		for range count {
			b.ground -= 2
			b.flat("....o.o.o....")
		}
		b.climb(-count)
	}
}

// ascent is a long climb, with a spring that sends the runner up it.
func ascent(cells int) segment {
	return func(b *builder) {
		b.flat("....>...")
		b.ringTrail(func() { b.climb(cells) })
		b.bareGround(8)
	}
}

// halfPipe has rings above its far wall, for a runner who is fast enough to fly up it.
func halfPipe(b *builder) {
	b.bareGround(4)
	b.ground += curveSide
	b.above(0, 1, "(..................)")
	b.above(18, 6, "o", ".", "o", ".", "o")
	b.flat("......o.o.o.>.......")
	b.ground -= curveSide
	b.flat("......b.....")
}

// launchRamp is a steep drop into a ramp. With enough speed it launches the runner to a high
// route.
func launchRamp(b *builder) {
	b.climb(-2)
	b.steep(-4)
	b.climb(-1)
	b.bareGround(5)
	b.climb(1)
	b.steep(2)
	b.ground += 3
	b.above(3, 6, "....o.o.o", "..o", "o")
	b.above(12, 7,
		"....o.o.o.o.o.o........o.o.o.o.o.o...",
		"==================...================")
	b.flat("....................b...........^^.........o.o.o......")
	b.climb(3)
	b.bareGround(3)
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

// skyway has a spring up to a long platform, above ground with spikes and the given enemy.
func skyway(guard string) segment {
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
	b.ringTrail(func() { b.climb(-4) })
}

// bridge crosses a valley. The way down and up again is slower.
func bridge(b *builder) {
	b.bareGround(4)
	b.above(3, 0, "....o.o.o.o.......w.......o.o.o.o.", "===============....===============")
	b.climb(-6)
	b.flat("..b...+..>......")
	b.climb(6)
	b.bareGround(6)
}

// gorge is a bottomless pit. A fast runner clears it from the ramp at its edge.
func gorge(cells int) segment {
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
	b.bareGround(6)
	b.above(3, 0, "..o.o.o.......o.o.o.......o.o.o..", "=========...=========...=========")
	b.ground += 5
	b.flat(".......^^^^.........^^^^.......o.o...u")
	b.ground -= 5
	b.bareGround(10)
}

// tunnel goes down under a hill and up again. The hill itself is the high route.
func tunnel(b *builder) {
	b.bareGround(4)
	b.above(7, -1,
		"......o.o.o.o.....h.....o.o.o.o.......",
		"..rR##############################Ff..",
		"rR##################################Ff")
	b.steep(-3)
	b.climb(-3)
	b.flat("..o.o.o.o.....b.....o.o.o.o...>...")
	b.climb(6)
	b.bareGround(6)
}

// swarm is a row of wasps to bounce across, with beetles below.
func swarm(b *builder) {
	b.above(8, 4, "....o.......o.......o....", ".........................", "w.......w.......w.......w")
	b.flat("...o.o.o......b............b.......o.o.o..")
}
