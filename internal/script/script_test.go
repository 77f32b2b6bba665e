package script

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/sandbox"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/vmtest"
)

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	os.Exit(m.Run())
}

var def = vmtest.Def

func load(text string) *Script {
	return Load(&source.Source{Main: "game.star", Scripts: map[string]string{"game.star": text}})
}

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

func TestEveryWayOfSteppingAgrees(t *testing.T) {
	s, chance := load(busy), playfield.NewRand(1)
	var track match.Track
	for range 60 {
		in := playfield.Input{Held: playfield.ActionSet(chance.IntN(2)), Pointer: playfield.Pointer{X: int32(chance.IntN(9)), Down: chance.IntN(2) == 0}}
		if chance.IntN(3) == 0 {
			in.Presses = []playfield.Action{playfield.Action(chance.IntN(9))}
		}
		track.Append(in, 2)
	}
	var wrong match.Track
	wrong.Append(playfield.Input{}, track.Ticks())
	single, foreseen, misled, cloned := start(s), start(s), start(s), start(s)
	var h playfield.Hash
	for tick := range track.Ticks() {
		foreseen.Prefetch(track, tick, track.Ticks())
		misled.Prefetch(wrong, tick, tick+3)
		cloned = cloned.Clone().(*Game)
		for _, g := range []*Game{single, foreseen, misled, cloned} {
			g.Step([]playfield.Input{*track.At(tick)})
			if !slices.Equal(g.state.Data, single.state.Data) || !reflect.DeepEqual([]any{g.printed, g.sounds, g.fault}, []any{single.printed, single.sounds, single.fault}) {
				t.Fatalf("tick %d: got %q (%v), want %q (%v)", tick, g.printed, g.Err(), single.printed, single.Err())
			}
		}
		if traced := foreseen.Trace().Printed; !slices.Equal(traced, single.printed) || (single.Err() != nil) != (tick == 119) {
			t.Fatalf("tick %d: traced %q, stepped %q (%v)", tick, traced, single.printed, single.Err())
		}
		single.Hash(&h)
	}
	if got := h.Sum(); got != 0x9a41ecc5ff27de4c {
		t.Errorf("the game's hash is now %#x, which needs a new version of the Rules", got)
	}
}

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

func TestAFailedTickKeepsTheLastGoodState(t *testing.T) {
	g := idle(start(load(def("setup", "game.score = 0")+def("update", "game.score += 1\nif ticks() == 3 and not held('up'): fail()"))), 9)
	if g.Err() == nil || g.Score(0) != 2 {
		t.Fatal(g.Score(0), g.Err())
	}
	g.Retry()
	if g.Step([]playfield.Input{{Held: 1}}); g.Err() != nil || g.Score(0) != 3 {
		t.Error(g.Score(0), g.Err())
	}
}

func TestADamagedStartIsRefused(t *testing.T) {
	s := load("")
	s.Source.Start = start(s).state.Data[1:]
	if g := start(s); g.Err() == nil || g.Started() {
		t.Error("it starts")
	}
}
