package blocks

import (
	"math"
	"testing"

	"github.com/playfield/playfield"
)

// referenceFeatures computes the features cell by cell, straight from their definitions.
func referenceFeatures(c columns, rows int, p piece, rule wellRule) (f features) {
	bottom, top := p.rowSpan()
	f[landingHeight] = int32(2*bottom + (top - bottom))
	c.stamp(p)
	cleared := c.fullRows()
	for _, cell := range p.footprint() {
		if cleared>>cell.y&1 != 0 {
			f[erodedCells] += popCount(cleared)
		}
	}
	c.remove(cleared)
	full := func(x, y int) bool { return c.solid(int8(x), int8(y)) != 0 }
	count := func(feature int, yes bool) {
		if yes {
			f[feature]++
		}
	}
	holed := map[int]bool{}
	steps := map[int]bool{}
	heights := [width]int{}
	for x := range width {
		above := int32(0)
		depth := int32(0)
		inWell := false
		count(columnTransitions, full(x, rows-1))
		for y := rows - 1; y >= 0; y-- {
			count(rowTransitions, full(x, y) != full(x-1, y))
			count(rowTransitions, x == width-1 && !full(x, y))
			count(columnTransitions, full(x, y) != full(x, y-1))
			if full(x, y) {
				above++
				inWell = false
				heights[x] = max(heights[x], y+1)
				continue
			}
			if above > 0 {
				holed[y] = true
				depth = above
				f[holeCount]++
			}
			inWell = full(x-1, y) && full(x+1, y) || inWell && rule == flankedAndBelow
			for below := y; inWell && !full(x, below); below-- {
				f[wellSum]++
			}
		}
		f[holeDepth] += depth
		if x > 0 && math.Abs(float64(heights[x]-heights[x-1])) <= 2 {
			steps[heights[x]-heights[x-1]] = true
		}
	}
	f[rowsWithHoles], f[diversity] = int32(len(holed)), int32(len(steps))
	return f
}

func TestFeaturesFollowTheirDefinitions(t *testing.T) {
	r := playfield.NewRand(3)
	clears := 0
	for range 600 {
		c := emptyColumns()
		rows := r.Between(4, visible)
		level := r.IntN(rows + 1)
		fill := r.Between(5, 10)
		for x := range width {
			for y := range level - r.IntN(3)*r.IntN(2)*r.IntN(4) {
				if r.IntN(10) < fill {
					c[x] |= 1 << y
				}
			}
		}
		var extractor featureExtractor
		extractor.load(&c, rows)
		for _, p := range straightDrops[r.Between(1, 7)] {
			p = extractor.dropped(p)
			if _, top := p.rowSpan(); int(top) >= rows {
				continue
			}
			var got features
			rule := wellRule(r.IntN(2) == 0)
			extractor.extract(&got, p, rule)
			if got != referenceFeatures(c, rows, p, rule) {
				t.Fatalf("%v on %x: got %v, want %v", p, c[:width], got, referenceFeatures(c, rows, p, rule))
			}
			clears += int(min(got[erodedCells], 1))
		}
	}
	if clears < 50 {
		t.Errorf("only %d placements cleared a line", clears)
	}
}

// The totals depend on each controller's weights and on every move that it makes. If one
// changes, compare the mean of a few thousand games with the table in docs/blocks-ai.md.
func TestControllersMatchGoldenLineCounts(t *testing.T) {
	for bot, want := range map[string]int{"dellacherie": 12663, "bcts": 11375, "dt10": 29615, "dt20": 10547} {
		lines := 0
		for seed := range uint64(4) {
			m := botsMatch(t, bot, seed, "mode=research", "height=10")
			m.Run(t.Context(), 1_000_000)
			expect(t, bot+": status", m.Game.Status(), playfield.Over)
			expect(t, bot+": pieces", m.Game.(*research).Moves(), m.Tick)
			lines += m.Game.Score(0)
		}
		expect(t, bot+": lines", lines, want)
	}
}

func TestControllersSurviveHighGravity(t *testing.T) {
	for _, bot := range controllers() {
		for _, speed := range []string{"auto", "3"} {
			m := botsMatch(t, bot.Name, 1, "mode=marathon", "level=20", "speed="+speed)
			m.Run(t.Context(), 10_000)
			expect(t, bot.Name+" at speed "+speed, m.Game.Status(), playfield.Won)
		}
	}
}

func TestControllersObeyTheSpeedLimit(t *testing.T) {
	for _, bot := range controllers() {
		for _, mode := range []string{"endless", "classic", "versus", "research"} {
			for speed, want := range map[string]int{"1": 10, "10": 100} {
				m := botsMatch(t, bot.Name, 1, "mode="+mode, "speed="+speed)
				m.Run(t.Context(), 10*tickRate)
				g := boardOf(m.Game, len(m.Seats)-1)
				if g == nil {
					g = &m.Game.(*research).board
				}
				expect(t, bot.Name+" in "+mode+" at speed "+speed, g.pieces, want)
			}
		}
	}
}
