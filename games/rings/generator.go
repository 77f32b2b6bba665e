package rings

import (
	"image"
	"math"
	"sync/atomic"

	"github.com/playfield/playfield"
)

// This file and pieces.go are part of the rules: a recording holds only a level's number, so
// any change to what a number gives needs a new rules version.

const (
	maxLevelSetting = 1_000_000_000
	levelNumbers    = math.MaxInt32 // unlimited levels are numbered below this
	randomTimeLimit = 2 * 60 * tickRate

	generatedHeight = 32
	// The ground's top row stays within these, which leaves room for a loop or a high route.
	highestGround, lowestGround = 13, 27
	// spareColumns hold the last piece, which may start just short of the length, and the goal.
	spareColumns = 96
)

// difficulty bounds what the pieces may ask of the runner. Sizes are in cells.
type difficulty struct {
	salt    uint64 // so that a number gives unrelated levels at each difficulty
	length  int    // pieces are added until the level is this long
	pit     int    // the widest; 0 for none
	ledge   int    // the highest
	spikes  int    // the longest row
	enemies int    // how many of enemyKinds appear
	guarded int    // the percentage of places for an enemy that have one
}

var difficulties = map[string]*difficulty{
	"easy":   {salt: 1, length: 100, ledge: 2, spikes: 1, enemies: 1, guarded: 35},
	"normal": {salt: 2, length: 160, pit: 4, ledge: 3, spikes: 2, enemies: 2, guarded: 60},
	"hard":   {salt: 3, length: 240, pit: 6, ledge: 4, spikes: 3, enemies: 3, guarded: 90},
}

// series is the range of generated levels that a game's seed chooses from.
type series struct {
	first, count int
	difficulty   *difficulty
}

func seriesOf(settings playfield.Values) series {
	s := series{first: settings.Int("start_level"), count: settings.Int("num_levels"), difficulty: difficulties[settings["difficulty"]]}
	if s.count == 0 {
		s.count = levelNumbers - s.first
	}
	return s
}

// generator lays out the levels of a series, each over the last, so that a new episode does not
// allocate.
type generator struct {
	builder
	series
	number int // of the level that it holds
	rand   playfield.Rand
	levels []*level // only its own
	// shared is set once two games play its level, which must then never change.
	shared atomic.Bool
}

func newGenerator(s series) *generator {
	l := newLevel(s.difficulty.length+spareColumns, generatedHeight)
	l.enemies, l.gates, l.loops = make([]enemy, 0, l.width/8), make([]gate, 0, 2), make([]image.Point, 0, l.width/(2*loopReach))
	return &generator{builder: builder{level: l}, series: s, number: -1, levels: []*level{l}}
}

// forSeed returns a generator that holds a seed's level. It is g unless g's level is in use.
func (g *generator) forSeed(seed uint64) *generator {
	number := g.first + int(seed%uint64(g.count))
	if number == g.number {
		return g
	}
	if g.shared.Load() {
		g = newGenerator(g.series)
	}
	g.generate(number)
	return g
}

func (g *generator) generate(number int) {
	g.erase()
	mixer := playfield.NewRand(g.difficulty.salt<<32 | uint64(number))
	g.number, g.rand = number, playfield.NewRand(mixer.Uint64())
	g.theme, g.generated = g.rand.IntN(len(themes)), true
	g.x, g.ground = 0, g.rand.Between(highestGround+4, lowestGround-4)

	g.flat("....S....o.o.o..")
	recent, halfway := [2]int{-1, -1}, false
	for g.x < g.difficulty.length {
		if !halfway && g.x >= g.difficulty.length/2 {
			g.flat("..C..o.o..")
			halfway = true
		}
		next := g.pickPiece(recent)
		recent = [2]int{next, recent[0]}
		pieces[next].lay(g)
		g.bareGround(g.rand.Between(3, 5))
	}
	g.flat("..o.o.o...G")
	g.bareGround(g.width - g.x)
	g.finish()
}

// pickPiece draws a piece by its weight in the level's theme, leaving out the recent ones.
func (g *generator) pickPiece(recent [2]int) (picked int) {
	total := 0
	for i, p := range pieces {
		if i == recent[0] || i == recent[1] || p.hasPit && g.difficulty.pit == 0 {
			continue
		}
		total += p.weights[g.theme]
		if g.rand.IntN(total) < p.weights[g.theme] {
			picked = i
		}
	}
	return picked
}
