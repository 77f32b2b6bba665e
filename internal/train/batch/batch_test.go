package batch_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/games/rings"
	"github.com/playfield/playfield/games/shooter"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/train/agent"
	"github.com/playfield/playfield/internal/train/batch"
)

func scripted(text string) *playfield.Spec {
	return script.Load(&source.Source{Main: "a.star", Scripts: map[string]string{"a.star": text}}).Spec
}

func configure(spec *playfield.Spec, mode string, c batch.Config) batch.Config {
	settings := playfield.Values{}
	if mode != "" {
		settings["mode"] = mode
	}
	c.Spec = spec
	c.Setup, _ = spec.Setup(0, settings)
	return c
}

// run is a batch that has been reset to seeds from 0, with a source of random actions.
type run struct {
	*batch.Batch
	out     *batch.Output
	actions []int32
	rand    playfield.Rand
}

func start(t testing.TB, c batch.Config) *run {
	t.Helper()
	b, err := batch.New(c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	r := &run{Batch: b, out: b.NewOutput(), actions: make([]int32, b.Rows)}
	starts := make([]*batch.Start, c.Games)
	for i := range starts {
		starts[i] = &batch.Start{Seed: new(uint64(i))}
	}
	if err := b.Reset(starts, r.out); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *run) step(t testing.TB) {
	for i := range r.actions {
		r.actions[i] = int32(r.rand.IntN(len(r.Actions)))
	}
	if err := r.Step(r.actions, r.out); err != nil {
		t.Fatal(err)
	}
}

var placements = agent.Options{Placements: true}

func builtIn(name string) func(playfield.Setup, int) match.Seat {
	return func(setup playfield.Setup, player int) match.Seat {
		seat, _ := match.BotSeat(blocks.Spec(), name, player, setup.Seed)
		return seat
	}
}

func testConfigs() []batch.Config {
	return []batch.Config{
		configure(blocks.Spec(), "", batch.Config{}),
		configure(blocks.Spec(), "", batch.Config{Options: placements}),
		configure(blocks.Spec(), "research", batch.Config{Options: placements}),
		configure(blocks.Spec(), "versus", batch.Config{Options: placements, Opponent: builtIn("dt10")}),
		configure(blocks.Spec(), "", batch.Config{Options: agent.Options{Pixels: agent.Pixels{Width: 30, Height: 20, Grey: true}, FrameSkip: 2}, MaxTicks: 50}),
		configure(shooter.Spec(), "", batch.Config{Options: agent.Options{FrameSkip: 4}, MaxTicks: 450}),
		configure(scripted("def setup():\n    game.score = 0\ndef on_click(x, y):\n    game.score += x + y"), "", batch.Config{MaxTicks: 90}),
		configure(rings.Spec(), "", batch.Config{Options: agent.Options{FrameSkip: 3}, MaxTicks: 200}),
		configure(scripted("def setup():\n    game.score = 0\ndef update():\n    if held(\"up\"):\n        game.score += randint(0, 9)"), "", batch.Config{MaxTicks: 60}),
	}
}

// Each episode's recording is replayed through the match loop, and must reach the same state
// and score.
func TestEpisodesMatchTheirRecordingsOnAnyNumberOfThreads(t *testing.T) {
	for i, c := range testConfigs() {
		t.Run(fmt.Sprint(i, c.Spec.Name), func(t *testing.T) {
			c.Games, c.Threads = 5, 1
			one := start(t, c)
			c.Threads = 3
			three := start(t, c)
			three.RunAlone(30)
			returns := make([]float32, c.Games)
			seeds := map[uint64]bool{}
			for range 200 {
				one.step(t)
				three.step(t)
				if !reflect.DeepEqual(one.out, three.out) {
					t.Fatal("one thread and three differ")
				}
				for i := range returns {
					returns[i] += one.out.Rewards[i]
					if !one.out.Terminated[i] && !one.out.Truncated[i] {
						continue
					}
					recording, err := three.Recording(i, false)
					if err != nil {
						t.Fatal(err)
					}
					timeline, err := recording.Play(t.Context())
					if err != nil || timeline.Result().Hash != match.Hash(one.Game(i)) || seeds[recording.Setup.Seed] {
						t.Fatalf("game %d's recording is of another game, or its seed has come before: %v", i, err)
					}
					players := timeline.Result().Players
					want := players[0].Score
					if len(players) == 2 {
						want -= players[1].Score
					}
					if returns[i] != float32(want) || one.out.Truncated[i] != (timeline.Result().Status == "running") || one.out.Truncated[i] && recording.Ticks() != c.MaxTicks {
						t.Errorf("game %d returned %v for %+v", i, returns[i], timeline.Result())
					}
					returns[i] = 0
					seeds[recording.Setup.Seed] = true
				}
			}
			if len(seeds) < c.Games {
				t.Errorf("only %d episodes ended", len(seeds))
			}
		})
	}
}

// A large batch steps its games out of order, and divides them among workers in whole groups.
func TestAGamePlaysAloneAsItDoesInALargeBatch(t *testing.T) {
	const games = 1601
	many := start(t, configure(blocks.Spec(), "", batch.Config{Games: games, Threads: 3}))
	singles := map[int]*run{}
	for i := games - 1; i >= 0; i -= 200 {
		singles[i] = start(t, configure(blocks.Spec(), "", batch.Config{Games: 1}))
		if err := singles[i].Reset([]*batch.Start{{Seed: new(uint64(i))}}, singles[i].out); err != nil {
			t.Fatal(err)
		}
	}
	for step := range 250 {
		many.step(t)
		for i, one := range singles {
			if err := one.Step(many.actions[i:], one.out); err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(one.out.Bytes, many.out.Bytes[i*one.Bytes:][:one.Bytes]) || one.out.Rewards[0] != many.out.Rewards[i] || one.out.Terminated[0] != many.out.Terminated[i] {
				t.Fatalf("game %d differs at step %d", i, step)
			}
		}
	}
}

func TestSteppingAllocatesNothing(t *testing.T) {
	for _, c := range append(testConfigs(),
		configure(blocks.Spec(), "versus", batch.Config{}),
		configure(blocks.Spec(), "versus", batch.Config{SelfPlay: true}),
		configure(blocks.Spec(), "versus", batch.Config{SelfPlay: true, Options: placements}),
	) {
		c.Games, c.Threads = 16, 2
		if c.Spec.Name == "a.star" || c.Pixels.Width > 0 {
			continue
		} else if c.Setup.Settings["mode"] == "versus" {
			c.Games = 2
		}
		r := start(t, c)
		// AllocsPerRun counts the whole process, and the runtime allocates now and then, so
		// retry.
		n := 1.0
		for try := 0; try < 4 && n > 0; try++ {
			n = testing.AllocsPerRun(3, func() {
				for range 200 {
					r.step(t)
				}
			})
		}
		if n > 0 {
			t.Errorf("%s %v %+v allocates %v times in 200 steps", c.Spec.Name, c.Setup.Settings["mode"], c.Options, n)
		}
	}
}

func TestActionsCombineHoldsButNotTaps(t *testing.T) {
	if got := start(t, configure(blocks.Spec(), "", batch.Config{Games: 1})).Actions; strings.Join(got, " ") != "none soft_drop left right hard_drop rotate_cw rotate_ccw rotate_180 hold" {
		t.Errorf("Blocks has %v", got)
	}
	if got := start(t, configure(shooter.Spec(), "", batch.Config{Games: 1})).Actions; len(got) != 18 || got[17] != "right+down+fire" {
		t.Errorf("Shooter has %v", got)
	}
}

func TestAScriptIsFlattenedAndItsFaultIsAnError(t *testing.T) {
	r := start(t, configure(scripted(`def setup():
    game.dots = []
def update():
    game.dots.append(obj(x=1 // (3 - ticks()) + 7, lit=True))
`), "", batch.Config{Games: 1}))
	r.step(t)
	for name, want := range map[string]float32{"dots.0.x": 7, "dots.0.lit": 1, "dots.1.x": 0, "dots.length": 1} {
		if i := slices.Index(r.Names, name); i < 0 || r.out.Floats[i] != want {
			t.Errorf("%s is not %v among %v, %v", name, want, r.Names, r.out.Floats)
		}
	}
	r.step(t)
	if err := r.Step(r.actions, r.out); err == nil || !strings.Contains(err.Error(), "a.star:4") {
		t.Errorf("got %v", err)
	}
}

func TestThePointerStaysAtTheLastClick(t *testing.T) {
	r := start(t, configure(scripted("def update():\n    game.score = pointer.x * 1000 + pointer.y + 1000000 * int(pointer.down)"), "", batch.Config{Games: 1}))
	for _, step := range [][2]int{{slices.Index(r.Actions, "click 120,40"), 1120040}, {0, 120040}} {
		if err := r.Step([]int32{int32(step[0])}, r.out); err != nil || r.out.Scores[0] != int64(step[1]) {
			t.Errorf("got %v, %v, want %d", r.out.Scores, err, step[1])
		}
	}
}

func BenchmarkBlocks(b *testing.B) {
	r := start(b, configure(blocks.Spec(), "", batch.Config{Games: 4096, Threads: 1}))
	for b.Loop() {
		r.step(b)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*4096), "ns/step")
}
