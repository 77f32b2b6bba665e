package rings

import (
	"flag"
	"fmt"
	"image"
	"maps"
	"reflect"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

var levelCount = flag.Int("levels", 25, "how many generated levels of each difficulty to check")

var difficultyNames = []string{"easy", "normal", "hard"}

func startRandom(t testing.TB, seed uint64, settings playfield.Values) *game {
	t.Helper()
	values := playfield.Values{"mode": "random"}
	maps.Copy(values, settings)
	setup, err := Spec().Setup(seed, values)
	if err != nil {
		t.Fatal(err)
	}
	return Spec().New(setup).(*game)
}

// eachLevel visits the first levels of each difficulty.
func eachLevel(t *testing.T, count int, visit func(name string, g *game)) {
	for _, difficulty := range difficultyNames {
		g := startRandom(t, 0, playfield.Values{"difficulty": difficulty})
		for number := range count {
			g.Restart(uint64(number))
			visit(fmt.Sprint(difficulty, " level ", number), g)
		}
	}
}

func hashLevel(h *playfield.Hash, l *level) {
	h.Int(l.width, l.theme, len(l.enemies), len(l.gates), l.start.X, l.start.Y)
	for at, c := range l.Filled() {
		h.Int(at.X, at.Y, int(c.terrain[layerA]), int(c.terrain[layerB]), int(c.entity))
	}
}

func levelHash(l *level) (h playfield.Hash) {
	hashLevel(&h, l)
	return h
}

// searchToGoal returns a won game that was never hit, or nil. It searches depth first, by
// running, jumping and waiting, and never rolls or dashes.
func searchToGoal(g *game, seen map[[5]int]bool) *game {
	for _, move := range []keyHold{{keyRight, 10}, {keyRight | keyJump, 24}, {keyRight | keyJump, 6}, {0, 10}, {keyLeft, 10}} {
		next := g.Clone().(*game)
		if move.keys.Has(jump) {
			next.hold(move.ticks, move.keys, jump)
		} else {
			next.hold(move.ticks, move.keys)
		}
		if next.status == playfield.Won && next.stats.dropped == 0 {
			return next
		}
		r := &next.runner
		key := [5]int{r.at[0].Int() / 8, r.at[1].Int() / 8, r.velocity.X.Int(), r.velocity.Y.Int() / 2, int(r.layer)}
		if next.status != playfield.Running || next.phase != playing || next.stats.dropped > 0 || seen[key] || r.at[1] > fixed.Of(generatedHeight*cellSize) {
			continue
		}
		seen[key] = true
		if won := searchToGoal(next, seen); won != nil {
			return won
		}
	}
	return nil
}

func TestEveryGeneratedLevelCanBeFinishedUnhurt(t *testing.T) {
	slowest := 0
	eachLevel(t, *levelCount, func(name string, g *game) {
		if won := searchToGoal(g, map[[5]int]bool{}); won == nil {
			t.Errorf("%s cannot be finished", name)
		} else {
			slowest = max(slowest, won.tick)
		}
	})
	t.Logf("the slowest took %d ticks", slowest)
}

// A level joins pieces by level ground, so this is what makes any row of them passable.
func TestEveryPieceFitsAndCanBeCrossedFromRest(t *testing.T) {
	for _, difficulty := range difficultyNames {
		for i, piece := range pieces {
			if piece.hasPit && difficulties[difficulty].pit == 0 {
				continue
			}
			for seed := range max(*levelCount/4, lowestGround-highestGround+1) {
				g := newGenerator(series{difficulty: difficulties[difficulty]})
				g.rand, g.ground = playfield.NewRand(uint64(seed)), highestGround+seed%(lowestGround-highestGround+1)
				g.flat(".S.")
				piece.lay(g)
				const inView = 16 // the columns after the goal
				fits := g.x+len("..C..o.o..")+len("..o.o.o...G")+inView <= spareColumns && g.ground >= highestGround && g.ground <= lowestGround
				g.flat("..G...")
				g.finish()
				if !fits || searchToGoal(gameOn(g.levels, false), map[[5]int]bool{}) == nil {
					t.Errorf("%s piece %d, seed %d: fits is %v", difficulty, i, seed, fits)
				}
			}
		}
	}
}

func TestNoPlaceInAGeneratedLevelTrapsTheRunner(t *testing.T) {
	eachLevel(t, *levelCount/25, func(name string, g *game) {
		for at, content := range g.level.Filled() {
			above := at.Sub(image.Pt(0, 1))
			if at.X%4 != g.generator.number%4 || at.X >= g.level.gates[1].cell.X || content.drawnTerrain() == empty || g.level.At(above.X, above.Y) != (cellContent{}) || g.level.art().at(at.X, at.Y).loop {
				continue
			}
			placed := g.Clone().(*game)
			placed.runner, placed.invulnerable = newRunner(g.level, above), tickRate
			if searchToGoal(placed, map[[5]int]bool{}) == nil {
				t.Errorf("%s cannot be finished from rest at %v", name, above)
			}
		}
	})
}

// If this fails, old recordings no longer play. Keep the old generator for rules version 1.
func TestGeneratedLevelsNeverChange(t *testing.T) {
	var all playfield.Hash
	distinct := map[playfield.Hash]bool{}
	eachLevel(t, 100, func(_ string, g *game) {
		hashLevel(&all, g.level)
		distinct[levelHash(g.level)] = true
	})
	expect(t, "distinct levels", len(distinct), 300)
	expect(t, "their hash", fmt.Sprintf("%x", all), "{5af7c78a5d5d925d}")
}

func TestTheSeedChoosesALevelFromTheRange(t *testing.T) {
	for _, c := range []struct {
		start, count string
		seed         uint64
		want         int
	}{
		{"0", "0", 1234, 1234}, {"0", "200", 199, 199}, {"0", "200", 200, 0}, {"200", "50", 51, 201}, {"7", "1", 1<<64 - 1, 7},
		{"200", "0", 0, 200}, {"200", "0", levelNumbers - 200, 200}, {"1000000000", "1000000000", 999_999_999, 1_999_999_999},
	} {
		g := startRandom(t, c.seed, playfield.Values{"start_level": c.start, "num_levels": c.count})
		expect(t, fmt.Sprint(c), g.generator.number, c.want)
		expect(t, fmt.Sprint(c, ", the level"), levelHash(g.level), levelHash(startRandom(t, uint64(c.want), nil).level))
	}
	expect(t, "when time runs out", startRandom(t, 0, nil).hold(timeLimit, 0).tick, randomTimeLimit+1)
}

func TestRestartingLeavesACopysLevelAlone(t *testing.T) {
	g := startRandom(t, 1, nil)
	want := levelHash(g.level)
	first, second := g.Clone().(*game), g.Clone().(*game)
	g.Restart(2)
	second.Restart(3)
	expect(t, "the copy's level", levelHash(first.level), want)
	expect(t, "the original's", levelHash(g.level), levelHash(startRandom(t, 2, nil).level))
}

func TestANewLevelAllocatesNothing(t *testing.T) {
	g := startRandom(t, 0, playfield.Values{"difficulty": "hard"})
	seed := uint64(0)
	expect(t, "allocations", testing.AllocsPerRun(1, func() {
		for range 100 {
			seed++
			g.Restart(seed)
		}
	}), 0)
}

func TestOneStageDrawsEveryGeneratedLevel(t *testing.T) {
	stage := startRandom(t, 0, nil).Stage(playfield.View{})
	eachLevel(t, *levelCount, func(name string, g *game) {
		if g.generator.number < 3 {
			expect(t, name+" has the same stage", reflect.DeepEqual(g.Stage(playfield.View{}), stage), true)
		}
		art := g.level.art()
		expect(t, name+": loops", len(art.loops), len(g.level.loops))
		for at, content := range g.level.Filled() {
			c := art.at(at.X, at.Y)
			buried := g.level.At(at.X, at.Y-1).drawnTerrain() == solid && g.level.At(at.X, at.Y-2).drawnTerrain() == solid && g.level.At(at.X-1, at.Y).filled() && g.level.At(at.X+1, at.Y).filled()
			if content.drawnTerrain() != empty && c.tile == 0 && !c.loop && !buried && at.X > 0 && at.X < g.level.width-1 {
				t.Fatalf("%s has no tile for %v", name, at)
			}
		}
	})
}

func BenchmarkNewLevel(b *testing.B) {
	g := startRandom(b, 0, nil)
	for seed := uint64(1); b.Loop(); seed++ {
		g.Restart(seed)
	}
}

// playPilot lets the built-in bot play for at most some ticks.
func (g *game) playPilot(ticks int) *game {
	bot, last := &rolloutBot{}, playfield.ActionSet(0)
	for g.status == playfield.Running && g.tick < ticks {
		move, _ := bot.Act(g)
		var in playfield.Input
		for _, action := range move.Actions {
			in.Held = in.Held.With(action)
			if !last.Has(action) {
				in.Presses = append(in.Presses, action)
			}
		}
		last = in.Held
		g.Step([]playfield.Input{in})
	}
	return g
}

func TestThePilotDoesNotStallInGeneratedLevels(t *testing.T) {
	for _, number := range []uint64{12, 29, 35} {
		expect(t, fmt.Sprint("level ", number), startRandom(t, number, nil).playPilot(2000).status, playfield.Won)
	}
}
