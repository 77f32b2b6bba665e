package rings

// A generated level is a row of pieces, joined by level ground. It can always be finished,
// because each piece can be crossed by a runner who starts from rest on the ground before it,
// and none has a ceiling or a hollow that traps. From rest, a jump is 6 cells high and 10 long,
// and a spring throws the runner up 14. Every obstacle is well within those.

// pieces has the weight of each piece in each theme.
var pieces = [...]struct {
	lay     func(*generator)
	weights [len(themes)]int
	hasPit  bool
}{
	{lay: (*generator).hills, weights: [...]int{5, 2, 3}},
	{lay: (*generator).ledges, weights: [...]int{3, 5, 3}},
	{lay: (*generator).patrol, weights: [...]int{4, 3, 3}},
	{lay: (*generator).spikeRows, weights: [...]int{2, 3, 4}},
	{lay: (*generator).loop, weights: [...]int{3, 2, 3}},
	{lay: (*generator).cliff, weights: [...]int{2, 4, 2}},
	{lay: (*generator).highRoute, weights: [...]int{4, 2, 2}},
	{lay: (*generator).ramp, weights: [...]int{2, 2, 4}},
	{lay: (*generator).trench, weights: [...]int{2, 3, 3}},
	{lay: (*generator).gap, weights: [...]int{4, 5, 4}, hasPit: true},
	{lay: (*generator).islands, weights: [...]int{2, 3, 4}, hasPit: true},
}

var enemyKinds = [...]entity{beetle, wasp, hopper}

// makeRoom slopes the ground, if it must, so that it can then rise and fall by some cells.
func (g *generator) makeRoom(rise, fall int) {
	if cells := g.ground - min(max(g.ground, highestGround+rise), lowestGround-fall); cells != 0 {
		g.ringTrail(func() { g.climb(cells) })
		g.bareGround(3)
	}
}

// pickRise returns a change of height, up or down, that keeps the ground within its bounds.
func (g *generator) pickRise(least, most int) int {
	cells := g.rand.Between(least, most)
	if g.ground+cells > lowestGround || g.ground-cells >= highestGround && g.rand.IntN(2) == 0 {
		return cells
	}
	return -cells
}

// put places an entity some columns ahead, and some cells above the ground.
func (g *generator) put(ahead, height int, t entity) { g.setEntity(g.x+ahead, g.ground-height, t) }

// guard may place an enemy some columns ahead.
func (g *generator) guard(ahead int) {
	if g.rand.IntN(100) >= g.difficulty.guarded {
		return
	}
	kind, height := enemyKinds[g.rand.IntN(g.difficulty.enemies)], 1
	if kind == wasp {
		height = g.rand.Between(2, 4)
	}
	g.put(ahead, height, kind)
}

// ringArc shows the jump over the next cells.
func (g *generator) ringArc(cells int) {
	g.put(-2, 3, ring)
	g.put(cells/2, 5, ring)
	g.put(cells+1, 3, ring)
}

// deck places a platform with rings on it.
func (g *generator) deck(ahead, height, cells int) {
	for i := range cells {
		g.setTerrain(g.x+ahead+i, g.ground-height, platform)
		if i%2 == 1 {
			g.put(ahead+i, height+1, ring)
		}
	}
}

func (g *generator) hills() {
	g.ringTrail(func() {
		for range g.rand.Between(2, 3) {
			if cells := g.pickRise(1, 3); cells < 0 && g.rand.IntN(3) == 0 {
				g.steep(cells)
			} else {
				g.climb(cells)
			}
			g.bareGround(g.rand.Between(2, 5))
		}
	})
}

func (g *generator) ledges() {
	for range g.rand.Between(2, 3) {
		g.ground -= g.pickRise(1, g.difficulty.ledge)
		cells := g.rand.Between(5, 9)
		g.put(2, 1, ring)
		if cells >= 8 {
			g.guard(5)
		}
		g.bareGround(cells)
	}
}

func (g *generator) patrol() {
	for range g.rand.Between(1, 2) {
		g.put(1, 1, ring)
		g.put(6, 6, ring)
		g.guard(6)
		g.bareGround(g.rand.Between(10, 12))
	}
}

func (g *generator) spikeRows() {
	for range g.rand.Between(1, 2) {
		g.bareGround(3)
		cells := g.rand.Between(1, g.difficulty.spikes)
		g.ringArc(cells)
		for i := range cells {
			g.put(i, 1, spikes)
		}
		g.bareGround(cells + g.rand.Between(4, 7))
	}
}

// loop has a sideways spring before it, which gives the speed to get round.
func (g *generator) loop() {
	drop := g.rand.Between(1, 3)
	g.makeRoom(0, drop)
	g.climb(-drop)
	g.flat("..>")
	g.bareGround(loopReach)
	g.addLoop(g.x, g.ground-1)
	g.above(-3, 3, ".o..o.", "o....o", "......", "o....o")
	g.bareGround(loopReach)
	g.flat(".o.o.o..")
}

// cliff is too high to jump, and has a spring at its foot.
func (g *generator) cliff() {
	cells := g.rand.Between(7, 9)
	g.makeRoom(cells, 0)
	for height := 4; height <= cells+2; height += 2 {
		g.put(3, height, ring)
	}
	g.flat("...u")
	g.ground -= cells
	g.bareGround(g.rand.Between(6, 9))
}

// highRoute has platforms to climb, or a spring up to one, above guarded ground.
func (g *generator) highRoute() {
	cells := g.rand.Between(7, 11)
	if g.rand.IntN(2) == 0 {
		g.put(2, 1, spring)
	} else {
		g.deck(2, 4, 5)
	}
	g.deck(9, 7, cells)
	if g.rand.IntN(6) == 0 {
		g.put(8+cells, 10, life)
	}
	g.guard(13)
	g.bareGround(10 + cells)
}

// ramp is a dive into a kicker, with rings where a fast runner flies.
func (g *generator) ramp() {
	drop := g.rand.Between(2, 4)
	g.makeRoom(0, drop+1)
	g.steep(-drop)
	g.climb(-1)
	g.bareGround(g.rand.Between(3, 5))
	g.climb(2)
	g.ground += 2
	g.above(2, 4, "...o.o", "o")
	g.bareGround(g.rand.Between(8, 11))
}

// trench is shallow enough to jump out of, and may have a bridge.
func (g *generator) trench() {
	depth, cells := g.rand.Between(2, g.difficulty.ledge), g.rand.Between(10, 14)
	g.makeRoom(0, depth)
	if depth > 2 { // the runner fits under it
		g.deck(3, 1, cells-6)
	}
	g.ground += depth
	g.put(1, 1, ring)
	g.guard(cells / 2)
	if g.rand.IntN(2) == 0 {
		g.put(cells-1, 1, spring)
	}
	g.bareGround(cells)
	g.ground -= depth
}

// gap is a bottomless pit, whose far side is at most a cell higher.
func (g *generator) gap() {
	g.makeRoom(1, 2)
	g.bareGround(3)
	cells := g.rand.Between(2, g.difficulty.pit)
	g.ringArc(cells)
	g.x += cells
	g.ground += g.rand.Between(-1, 2)
	g.bareGround(g.rand.Between(6, 9))
}

// islands are platforms across a bottomless pit.
func (g *generator) islands() {
	g.bareGround(3)
	for range g.rand.Between(1, 2) {
		g.x += g.rand.Between(2, g.difficulty.pit-1)
		cells := g.rand.Between(6, 9)
		g.deck(0, g.rand.Between(0, 2), cells)
		g.x += cells
	}
	g.x += g.rand.Between(2, g.difficulty.pit-1)
	g.bareGround(6)
}
