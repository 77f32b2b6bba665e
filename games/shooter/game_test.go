package shooter

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/playtest"
	"github.com/playfield/playfield/scene"
)

func TestConformance(t *testing.T) {
	t.Parallel()
	playtest.Run(t, Spec(), playfield.Values{"stage": "3"})
}

func TestATickAllocatesNothing(t *testing.T) {
	count := func() int {
		n, err := playtest.Allocations(Spec(), nil, 20_000)
		if err != nil {
			t.Fatal(err)
		}
		inDuel, err := playtest.Allocations(Spec(), playfield.Values{"mode": "duel"}, 5_000)
		if err != nil {
			t.Fatal(err)
		}
		// Random play seldom meets a boss, so an immortal fighter goes round them all.
		g := start(t, 1, "mode=endless")
		inputs := []playfield.Input{{Held: 1 << fire}}
		return n + inDuel + int(testing.AllocsPerRun(1, func() {
			for until := g.round + len(stages); g.round < until; g.fighters[0].hp = maxHealth {
				g.Step(inputs)
			}
		}))
	}
	// A count may include a stray allocation by the runtime. One by the game would appear in
	// every count.
	expect(t, "allocations", min(count(), count(), count()), 0)
}

func TestThePilotClearsTheFirstStage(t *testing.T) {
	t.Parallel()
	cleared := 0
	for seed := range uint64(100) {
		g := start(t, seed)
		if g.playBot(func() bool { return g.part == partClear }).status == playfield.Running {
			cleared++
		}
	}
	t.Logf("cleared on %d of 100 seeds", cleared)
	if cleared < 80 {
		t.Error("want at least 80")
	}
}

func TestTheStoredCampaignIsWon(t *testing.T) {
	data, err := os.ReadFile("../testdata/shooter-1-campaign.json")
	if err != nil {
		t.Fatal(err)
	}
	recording, err := replay.Library{Games: []*playfield.Spec{Spec()}}.Decode(string(data))
	if err != nil {
		t.Fatal(err)
	}
	timeline, err := recording.Play(t.Context())
	if err == nil {
		err = timeline.Seek(recording.Ticks())
	}
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "first stage", recording.Setup.Settings["stage"], "1")
	expect(t, "status", timeline.Game().Status(), playfield.Won)
}

func TestAGameEndsByItself(t *testing.T) {
	const limit = 3 * 60 * tickRate
	for seed := range uint64(3) {
		for _, direction := range [][]playfield.Action{nil, {up, left}, {down, left}, {up, right}, {down, right}} {
			if g := start(t, seed).hold(limit, direction...); g.status != playfield.Over {
				t.Errorf("seed %d: holding %v is still %v", seed, direction, g.status)
			}
		}
	}
}

func TestObjectCountsStayBoundedInAnHourOfEndless(t *testing.T) {
	t.Parallel()
	const quarter = 15 * 60 * tickRate
	g := start(t, 7, "mode=endless")
	g.round = maxDifficulty // from here on the rules grow no harder
	var sums [4]int
	for tick := range 4 * quarter {
		g.fighters[0].hp = maxHealth
		g.hold(1, fire, up+playfield.Action(tick/50%2))
		sums[tick/quarter] += len(g.enemies.Items()) + len(g.shots.Items()) + len(g.pickups.Items())
		if g.enemies.Free() == 0 || g.shots.Free() == 0 || g.pickups.Free() == 0 {
			t.Fatalf("tick %d: a pool is full", tick)
		}
	}
	if sums[3] > sums[0]*5/4 || g.round < maxDifficulty+2*len(stages) {
		t.Errorf("objects by quarter hour %v, stage %d", sums, g.round+1)
	}
}

func TestTheSeedPlacesTheWaves(t *testing.T) {
	lanes := map[float64]bool{}
	for seed := range uint64(10) {
		lanes[start(t, seed).hold(openingTicks + 60).Observe(0).(observation).Enemies[0].Y] = true
	}
	if len(lanes) < 8 {
		t.Errorf("ten seeds gave the lanes %v", lanes)
	}
}

func TestEveryWaveCanBeReachedAndLeaves(t *testing.T) {
	for _, stage := range stages {
		for i, w := range stage.waves {
			g := startWithoutWaves(t)
			g.rand = playfield.NewRand(uint64(i))
			g.launch(&w)
			expect(t, "launched", len(g.enemies.Items()), w.count)
			for len(g.enemies.Items()) > 0 {
				g.fighters[0].hp = maxHealth
				for _, e := range g.hold(1).enemies.Items() {
					if g.tick > 20*tickRate || e.kind != darter && clampToBounds(e.pos).Y != e.pos.Y {
						t.Fatalf("%s, wave %d, tick %d: a %s is at %v", stage.name, i, g.tick, kinds[e.kind].name, e.observed())
					}
				}
			}
		}
	}
}

func TestEmptyListsAreNotNull(t *testing.T) {
	data, err := json.Marshal(start(t, 0).Observe(0))
	for _, want := range []string{`"player":{"x":56,"y":115,`, `"bullets":[]`, `"enemies":[]`, `"enemy_bullets":[]`, `"pickups":[]`} {
		if !strings.Contains(string(data), want) {
			t.Errorf("no %s in %s, %v", want, data, err)
		}
	}
}

func named(frame *scene.Frame, name string) (count int) {
	for _, layer := range frame.Layers() {
		for _, o := range *layer {
			if o.Name == name {
				count++
			}
		}
	}
	return count
}

// The conformance test's random play never reaches the bosses or the ending.
func TestAWholeCampaignDraws(t *testing.T) {
	t.Parallel()
	g := start(t, 3)
	var frame scene.Frame
	var music []string
	shaken := false
	g.playBot(func() bool {
		if g.tick%7 != 0 {
			return false
		}
		frame.Reset()
		g.Draw(&frame, playfield.View{Portrait: g.tick%2 == 0, Debug: true})
		shaken = shaken || frame.Bias.X != 0
		music = append(music, frame.Music)
		expect(t, "slots on the HUD", named(&frame, "slot"), g.fighters[0].bullets.Free())
		expect(t, "hearts on the HUD", named(&frame, "heart"), g.fighters[0].hp)
		frame.Reset()
		g.Draw(&frame, playfield.View{ReducedMotion: true})
		expect(t, "camera with reduced motion", frame.Bias, scene.Point{})
		return t.Failed()
	})
	expect(t, "shaken", shaken, true)
	expect(t, "music", strings.Join(slices.Compact(music), ","), "ember coast,boss,shatter belt,boss,the foundry,boss,homeward")
}

func TestTheCoverIsABossFight(t *testing.T) {
	expect(t, "part", cover().(*game).part, partBoss)
}

func TestAudioIsSmall(t *testing.T) {
	size := 0
	for _, asset := range slices.Concat(soundAssets(), musicAssets()) {
		size += len(asset.Data)
	}
	if size > 4<<20 {
		t.Errorf("the audio takes %d bytes", size)
	}
}
