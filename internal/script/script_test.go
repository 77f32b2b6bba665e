package script

import (
	"encoding/json"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/script/vmtest"
	"github.com/playfield/playfield/scene"
)

var def = vmtest.Def

func load(text string) *Script       { return Load(vmtest.Source("game.star", text)) }
func loadPython(text string) *Script { return Load(vmtest.Source("game.py", text)) }

func start(s *Script) *Game { return s.Spec.New(playfield.Setup{Seed: 3}).(*Game) }

func idle(g *Game, ticks int) *Game {
	for i := 0; i < ticks && g.Err() == nil; i++ {
		g.Step(make([]playfield.Input, 1))
	}
	return g
}

const busy = `
KINDS = [obj(speed=1.5), obj(speed=2)]
def spawn(n):
    game.rocks.append(obj(x=uniform(0, 90), y=0, r=n, kind=choice(KINDS), angle=0))
def setup():
    game.rocks, game.score, game.seen, game.board, game.steps = [], 0, {}, grid(3, 3), range(2)
    every(0.1, spawn, 9)
def on_key(key):
    game.seen[key] = game.seen.get(key, 0) + 1
    sound("coin")
def on_click(x, y):
    game.board[x % 3, y % 3] += 1
def update():
    for rock in game.rocks:
        rock.y += rock.kind.speed * pow(1.1, sin(rock.x))
        rock.angle = atan2(rock.y, rock.x)
    game.rocks = [rock for rock in game.rocks if rock.y < 50 or held("up")]
    game.score += len(collisions(game.rocks))
    print(ticks(), random(), game.score, game.steps)
    if ticks() == 120:
        fail("the end")
`

const busyPython = `
import random, time, helper
class Rock:
    made = 0
    def __init__(self, n):
        Rock.made += 1
        self.x, self.y, self.r = random.uniform(0, 90), 0, n
    def fall(self):
        self.y += 1.5
def waves():
    while True:
        yield from range(3)
rocks, seen, score, wave, ship = [], {}, 0, waves(), Rect(0, 0, 5, 5)
every(0.1, lambda: rocks.append(Rock(9)))
clock.schedule_interval(helper.count, 0.2)
animate(ship, x=300, duration=1.5)
def on_key(key):
    seen[key] = seen.get(key, 0) + 1
    sound("coin")
def update(dt):
    global rocks, score
    for rock in rocks:
        rock.fall()
    rocks = [rock for rock in rocks if rock.y < 50 or keyboard.up]
    score += len(collisions(rocks))
    print(ticks(), random.random(), score, next(wave), ship.x, helper.n, id(object()), Rock.made, time.time())
    assert ticks() < 120
def draw():
    global score
    score += 1
    rect(score, 0, 5, 5)

-- helper.py
n = 0
def count():
    global n
    n += 1
`

func picture(g *Game) (frame scene.Frame) {
	g.Draw(&frame, playfield.View{})
	return frame
}

// playEveryWay plays a game straight, with a clone on each tick, and with every view of each state.
// It returns a hash of all the states.
func playEveryWay(t *testing.T, s *Script) uint64 {
	t.Helper()
	chance := playfield.NewRand(1)
	var track match.Track
	for range 60 {
		in := playfield.Input{Held: playfield.ActionSet(chance.IntN(2)), Pointer: playfield.Pointer{X: int32(chance.IntN(9)), Down: chance.IntN(2) == 0}}
		if chance.IntN(3) == 0 {
			in.Presses = []playfield.Action{playfield.Action(chance.IntN(9))}
		}
		track.Append(in, 2)
	}
	straight, cloned, watched := start(s), start(s), start(s)
	var h playfield.Hash
	for tick := range track.Ticks() {
		cloned = cloned.Clone().(*Game)
		picture(watched)
		watched.Observe(0)
		watched.Trace()
		for _, g := range []*Game{straight, cloned, watched} {
			g.Step([]playfield.Input{*track.At(tick)})
			outcome := func(g *Game) []any {
				return []any{match.Hash(g), g.printed, g.sounds, g.fault, g.Score(0), g.live().Steps() * int64(min(119-tick, 1))}
			}
			if got, want := outcome(g), outcome(straight); !reflect.DeepEqual(got, want) {
				t.Fatalf("tick %d: got %v, want %v", tick, got, want)
			}
		}
		if !reflect.DeepEqual(picture(cloned), picture(watched)) {
			t.Fatalf("tick %d: the pictures differ", tick)
		}
		if traced := watched.Trace().Printed; !slices.Equal(traced, straight.printed) || (straight.Err() != nil) != (tick == 119) {
			t.Fatalf("tick %d: traced %q, stepped %q (%v)", tick, traced, straight.printed, straight.Err())
		}
		straight.Hash(&h)
	}
	return h.Sum()
}

func TestEveryWayOfSteppingGivesTheStoredHash(t *testing.T) {
	if got := playEveryWay(t, load(busy)); got != 0x9a41ecc5ff27de4c {
		t.Errorf("the game's hash is now %#x, which needs a new version of the Rules", got)
	}
}

func TestEveryWayOfSteppingAgreesInPython(t *testing.T) { playEveryWay(t, loadPython(busyPython)) }

func TestResumeKeepsTheStateAndAddsWhatIsNew(t *testing.T) {
	const kept = "def kept(): game.log.append('k%d' % ticks())\n"
	old := idle(start(load(kept+"def gone(): fail()\ndef once(): game.log.append('o')\n"+
		def("setup", "game.log, game.ship = [], obj(x=1)\nevery(2 / 60, kept)\nafter(0, once)\nafter(5 / 60, gone)")+def("update", "game.ship.x += 1"))), 3)
	edited := load(kept + "def added(): game.log.append('a%d' % ticks())\ndef once(): fail()\n" +
		def("setup", "game.log, game.ship, game.lives = [], obj(x=0, y=5), 3\nevery(2 / 60, kept)\nafter(0, once)\nafter(2 / 60, added)"))
	resumed, setupChanged, f := old.ResumeUnder(edited)
	if f != nil || !setupChanged {
		t.Fatal(setupChanged, f)
	}
	g := idle(start(resumed), 3)
	if got, want := fmt.Sprintf("%s %v", g.Observe(0).(json.RawMessage), g.Err()), `{"log":["o","k2","k4","a5","k6"],"ship":{"x":4,"y":5},"lives":3} <nil>`; got != want {
		t.Errorf("got %s", got)
	}
	if _, setupChanged, f = g.ResumeUnder(load("# a comment\n" + edited.Source.Scripts["game.star"])); f != nil || setupChanged {
		t.Error(setupChanged, f)
	}
}

func TestAPythonStateIsKeptOverAnEditIfItFits(t *testing.T) {
	const before = `
SPEED = 1
class Ship:
    def move(self): self.x += SPEED
ship = Ship()
ship.x = 0
def on_key(key): pass
def update(): ship.move()
`
	old := idle(start(loadPython(before)), 3)
	edit := func(oldNew ...string) *Script { return loadPython(strings.NewReplacer(oldNew...).Replace(before)) }
	resumed, setupChanged, f := old.ResumeUnder(edit("SPEED = 1", "SPEED, lives = 10, 3", "+= SPEED", "+= 2 * SPEED", "def on_key(key): pass", "WIDTH = 99"))
	if f != nil || setupChanged {
		t.Fatal(setupChanged, f)
	}
	g := idle(start(resumed), 1)
	if got, want := observe(t, g), `{"SPEED":10,"lives":3,"ship":{"class":"Ship","x":23},"WIDTH":99}`; got != want || g.summary.Tick != 4 || g.summary.Width != 99 {
		t.Errorf("got %s, and %+v", got, g.summary)
	}
	if _, setupChanged, f = old.ResumeUnder(edit("x = 0", "x = 5")); f != nil || !setupChanged {
		t.Error(setupChanged, f)
	}
	if _, _, f = old.ResumeUnder(edit("class Ship:", "class Ship(list):")); f != vm.CannotKeep {
		t.Error(f)
	}
}

func TestAStateIsNotKeptIfALoadedImageChangesItsFileOrSize(t *testing.T) {
	withCat := func(side int, shade uint8) *Script {
		src := vmtest.Source("game.py", `def draw(): screen.blit("cat", (0, 0))`)
		src.Media = map[string][]byte{}
		if side > 0 {
			picture := image.NewGray(image.Rect(0, 0, side, side))
			picture.Pix[0] = shade
			src.Media["images/cat.png"] = scene.PNG("cat", picture).Data
		}
		return Load(src)
	}
	for name, test := range map[string]struct {
		before, after *Script
		kept          bool
	}{
		"repainted":         {withCat(32, 0), withCat(32, 1), true},
		"resized":           {withCat(32, 0), withCat(64, 0), false},
		"copied from stock": {withCat(0, 0), withCat(32, 0), false},
		"deleted":           {withCat(32, 0), withCat(0, 0), false},
	} {
		if _, _, f := idle(start(test.before), 3).ResumeUnder(test.after); test.kept && f != nil || !test.kept && f != vm.CannotKeep {
			t.Errorf("%s: got the fault %v", name, f)
		}
	}
}

func TestAFailedTickKeepsTheLastGoodState(t *testing.T) {
	const good = 2*maxReplayedTicks + 9 // past some checkpoints
	failure := fmt.Sprintf("if ticks() > %d and not held('up'): print(1 / 0)", good)
	for _, s := range []*Script{
		load(def("setup", "game.score = 0") + def("update", "game.score += 1\n"+failure)),
		loadPython("score = 0\n" + def("update", "global score\nscore += 1\n"+failure)),
	} {
		g := idle(start(s), 2*good)
		if g.Err() == nil || g.Score(0) != good || match.Hash(g) != match.Hash(idle(start(s), good)) {
			t.Fatal(g.Score(0), g.Err())
		}
		if trace := g.Trace(); len(trace.Lines) < 3 || len(trace.State) != 1 || trace.State[0].Value != fmt.Sprint(good) || trace.State[0].Changed {
			t.Errorf("the trace is %+v", trace)
		}
		g.Retry()
		g.Step([]playfield.Input{{Held: 1}})
		if g.Err() != nil || g.Score(0) != good+1 {
			t.Error(g.Score(0), g.Err())
		}
	}
}

func TestACloneHasNoInterpreterUntilItNeedsOne(t *testing.T) {
	g := idle(start(loadPython("score = 0\n"+def("update", "global score\nscore += 1"))), 3)
	clone := g.Clone().(*Game).Clone().(*Game)
	idle(g, 5)
	if clone.Score(0) != 3 || clone.Status() != playfield.Running || clone.Size() > 2000 || clone.machine != nil {
		t.Errorf("the clone has score %d, %d bytes and machine %v", clone.Score(0), clone.Size(), clone.machine)
	}
	if got := idle(clone, 1).Score(0); got != 4 {
		t.Errorf("it goes on to %d", got)
	}
}

// FuzzStoredStart checks that a recording's stored state either is refused or gives a game that can be used in every way.
func FuzzStoredStart(f *testing.F) {
	scripts := map[bool]*Script{false: load(busy), true: loadPython(strings.Replace(busyPython, "0, waves()", "0, iter(range(999))", 1))} // a generator cannot be kept
	for python, s := range scripts {
		resumed, _, failure := idle(start(s), 20).ResumeUnder(s)
		if failure != nil {
			f.Fatal(failure)
		}
		f.Add(python, resumed.Source.Start)
	}
	f.Fuzz(func(_ *testing.T, python bool, stored []byte) {
		s := *scripts[python]
		s.Source = new(*s.Source)
		s.Source.Start = append([]byte{}, stored...)
		g := s.newGame(playfield.Setup{}).(*Game)
		for range 3 {
			g = idle(g.Clone().(*Game), 2)
			match.Hash(g)
			picture(g)
			g.Trace()
			g.Observe(0)
		}
	})
}

func TestADamagedStartIsRefused(t *testing.T) {
	for _, s := range []*Script{load(""), loadPython("")} {
		resumed, _, f := start(s).ResumeUnder(s)
		if f != nil {
			t.Fatal(f)
		}
		resumed.Source.Start = resumed.Source.Start[1:]
		if g := start(resumed); g.Err() == nil || g.Started() {
			t.Errorf("%s starts", s.Source.Main)
		}
	}
}

// BenchmarkTick times a tick of a small game, as training plays it.
func BenchmarkTick(b *testing.B) {
	for _, s := range []*Script{
		load(def("setup", "game.x = 0") + def("update", "game.x += 3 if held('right') else -1") + def("draw", "rect(game.x, 0, 9, 9)")),
		loadPython("x = 0\ndef update(dt):\n    global x\n    x += 3 if keyboard.right else -1\n" + def("draw", "rect(x, 0, 9, 9)")),
	} {
		b.Run(s.Source.Main, func(b *testing.B) {
			g, inputs := start(s), []playfield.Input{{Held: 1}}
			b.ReportAllocs()
			for b.Loop() {
				g.Step(inputs)
			}
		})
	}
}
