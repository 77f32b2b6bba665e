package rings

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/playtest"
	"github.com/playfield/playfield/scene"
)

const crowdedLevel = "..w...o.o...+\n.oSo.b.^.u.h.C>o<..\n#######/#R###..##"

func TestConformance(t *testing.T) {
	playtest.Run(t, Spec(), playfield.Values{"level": crowdedLevel}, playfield.Values{"level": crowdedLevel, "mode": "walk"}, playfield.Values{"level": "S"}, playfield.Values{"mode": "random"})
}

func TestATickAllocatesNothing(t *testing.T) {
	for _, settings := range []playfield.Values{nil, {"level": crowdedLevel}, {"mode": "walk"}} {
		if n, err := playtest.Allocations(Spec(), settings, 10_000); n != 0 || err != nil {
			t.Errorf("%v: %d allocations, %v", settings, n, err)
		}
	}
}

func TestAHitScattersRingsThatComeBackOrVanish(t *testing.T) {
	g := startOnFlat(t, strings.Repeat(".", 60)+"S"+strings.Repeat("o", 40)+"..^")
	g.holdUntil(t, keyRight, func() bool { return g.runner.hurt })
	expect(t, "knock-back", g.runner.velocity, fixed.Vec{X: -512, Y: -1024})
	expect(t, "rings held and scattered", [2]int{g.rings, len(g.scattered.Items())}, [2]int{0, 32})
	loose := g.scattered.Items()
	expect(t, "the first pair", [2]fixed.Vec{loose[0].velocity, loose[1].velocity}, [2]fixed.Vec{{X: 200, Y: -1004}, {X: -200, Y: -1004}})
	expect(t, "the slower ones", loose[16].velocity, fixed.Vec{X: 100, Y: -502})

	expect(t, "rings picked up too soon", g.hold(pickupDelayTicks-1, 0).rings, 0)
	g.hold(100, keyRight)
	expect(t, "lives after crossing the spikes, shielded", g.lives == startingLives && g.phase == playing && g.rings > 0, true)
	expect(t, "rings left lying", len(g.hold(scatterTicks-100-pickupDelayTicks+1, 0).scattered.Items()), 0)
}

func TestLivesCheckpointsAndTheEnd(t *testing.T) {
	g := startOnFlat(t, "S...C.....^")
	g.holdUntil(t, keyRight, func() bool { return g.lives == 2 })
	expect(t, "after a hit with no rings", g.runner.at[0], fixed.Of(4*cellSize+8))
	g.holdUntil(t, keyRight, func() bool { return g.status == playfield.Over })
	expect(t, "lives", g.lives, 0)

	expect(t, "falling off the level", startOn(t, "run", "S").hold(600, 0).status, playfield.Over)
	expect(t, "when time runs out", startOnFlat(t, "S").hold(2*timeLimit, 0).tick, timeLimit+1)
	expect(t, "lives from 100 rings and a carrot", startOnFlat(t, "S"+strings.Repeat("o", 100)+"+").hold(400, keyRight).lives, 5)
	g = startOnFlat(t, "S.o...U....G").hold(200, keyRight)
	expect(t, "flying over the goal", [2]int{int(g.status), g.score}, [2]int{int(playfield.Won), 10 + 50 + 179*50})
}

func TestEnemiesHurtUnlessTheRunnerIsCurled(t *testing.T) {
	for _, enemy := range []string{"b", "w"} {
		expect(t, enemy+", running", startOnFlat(t, "S........"+enemy).hold(130, keyRight).phase, dying)
		g := startOnFlat(t, "S............."+enemy).hold(75, keyRight).hold(150, keyDown)
		expect(t, enemy+", rolling", [2]int{int(g.phase), g.score}, [2]int{int(playing), enemyPoints})
	}
	g := startOnFlat(t, "S....>").hold(60, keyRight)
	expect(t, "a sideways spring", g.runner.speed > 9*fixed.One, true)
}

func TestWalkMovesOneCellUnlessItIsSolid(t *testing.T) {
	g := startOn(t, "walk", ".o#", "#S^o", "..#G")
	for i, c := range []struct {
		action playfield.Action
		x, y   int
	}{{left, 1, 1}, {up, 1, 0}, {up, 1, 0}, {right, 1, 0}, {jump, 1, 0}, {down, 1, 1}, {right, 2, 1}, {right, 3, 1}, {right, 3, 1}} {
		g.hold(walkDelay, 1<<c.action, c.action).hold(30, 0)
		expect(t, fmt.Sprint("move ", i), g.walker.cell, image.Pt(c.x, c.y))
	}
	expect(t, "rings", g.rings, 2)
	expect(t, "at the goal", g.hold(1, 0, down).status, playfield.Won)
	expect(t, "a held key repeats", startOn(t, "walk", "S........").hold(walkDelay+walkInterval+1, keyRight, right).walker.cell.X, 3)
}

func TestTheObservationShowsWhatIsNear(t *testing.T) {
	o := startOn(t, "run", ".S.o/", "#####").Observe(0).(observation)
	expect(t, "player", o.Player, observedPlayer{X: 24, Y: -3, Grounded: true, Alive: true})
	expect(t, "terrain", fmt.Sprint(o.Terrain.X, o.Terrain.Y, o.Terrain.Rows[8][10:17], o.Terrain.Rows[9][10:17]), "-176 -128#..../########")
	expect(t, "objects", fmt.Sprint(o.Objects), "[{ring 56 8}]")
}

func TestStoredRecordingsFinishEveryActInAMinuteOrMore(t *testing.T) {
	for _, mode := range []string{"act1", "act2", "act3", "run"} {
		data, _ := os.ReadFile("../testdata/rings-1-" + mode + ".json")
		recording, err := replay.Library{Games: []*playfield.Spec{Spec()}}.Decode(string(data))
		if err != nil {
			t.Fatal(err)
		}
		timeline, err := recording.Play(t.Context())
		if err != nil || timeline.Result().Status != "won" || recording.Ticks() < 60*tickRate {
			t.Errorf("%s: %v after %d ticks", mode, err, recording.Ticks())
		}
	}
}

// This plays like a beginner: hold right, and jump when stuck or at the edge of a pit.
func TestNoActNeedsMoreThanRunningAndJumping(t *testing.T) {
	for i, act := range acts() {
		g := gameOn([]*level{act}, false)
		for g.status == playfield.Running && g.tick < 5*60*tickRate {
			r := &g.runner
			ahead := r.body
			ahead.at[0] += fixed.Of(24)
			gap, _ := ahead.sense(g.level, below, 400)
			g.lives = 9
			if r.grounded && r.mode == floorMode && (gap == 400 || r.speed == 0 && g.tick%20 == 0) {
				g.hold(25, keyRight|keyJump, jump)
			}
			g.hold(1, keyRight)
		}
		if g.status != playfield.Won {
			t.Errorf("act %d: stuck at column %d: %+v", i+1, cellOf(g.runner.at[0].Int()), g.runner)
		}
	}
}

// BenchmarkLength shows that the cost of a tick or a frame does not depend on the level's
// length.
func BenchmarkLength(b *testing.B) {
	for _, times := range []int{1, 10} {
		segments := []segment{opening}
		for range 3 * times {
			segments = append(segments, hills(3), loops(1), skyway("b"), launchRamp, swarm, ascent(5), checkpointStrip)
		}
		fresh := gameOn([]*level{build("", 0, 30, append(segments, finish)...)}, false)
		inputs := []playfield.Input{{Held: keyRight}}
		b.Run(fmt.Sprintf("tick/%d cells", fresh.level.width), func(b *testing.B) {
			g := fresh.Clone().(*game)
			for b.Loop() {
				g.Step(inputs)
				if g.time == 2000 {
					g.time = 0
					g.lives = 9
					g.respawn = g.level.start
					g.spawn()
				}
			}
		})
		b.Run(fmt.Sprintf("frame/%d cells", fresh.level.width), func(b *testing.B) {
			g := fresh.Clone().(*game).hold(900, keyRight)
			var frame scene.Frame
			g.Draw(&frame, playfield.View{})
			for b.Loop() {
				frame.Reset()
				g.Draw(&frame, playfield.View{})
			}
		})
	}
}
