package script

import (
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/flat"
	"github.com/playfield/playfield/internal/match"
)

// pathsIn lists the names of all that an observation has, nulls and containers too.
func pathsIn(v gjson.Result, prefix string, paths []string) []string {
	if !v.IsObject() && !v.IsArray() {
		return paths
	}
	i := 0
	for key, item := range v.ForEach {
		name := key.Str
		if v.IsArray() {
			name = strconv.Itoa(i)
		}
		if i++; i <= flat.MaxItems {
			paths = pathsIn(item, prefix+name+".", append(paths, prefix+name))
		}
	}
	return append(paths, prefix+flat.Length)
}

func checkArray(t *testing.T, g *Game, player int) {
	t.Helper()
	before := match.Hash(g)
	data, err := match.ObserveJSON(g, player)
	if err != nil {
		t.Fatal(err)
	}
	steps := g.live().Steps()
	names := pathsIn(gjson.ParseBytes(data), "", []string{"absent"})
	index, want, got := flat.NewIndex(names), make([]float32, len(names)), slices.Repeat([]float32{-7}, len(names))
	index.WriteJSON(want, data)
	if err := g.ObserveArray(player, index, got); err != nil {
		t.Fatal(err)
	}
	for i, name := range names {
		if got[i] != want[i] {
			t.Fatalf("%s is %v, and %v from %.500s", name, got[i], want[i], data)
		}
	}
	if g.live().Steps() != steps || match.Hash(g) != before || slices.Max(want) == 0 {
		t.Fatalf("%d steps against %d, or the state has changed, or is all zeros: %.500s", g.live().Steps(), steps, data)
	}
}

func TestTheArrayEqualsThatOfTheJSON(t *testing.T) {
	values := def("setup", `a = obj(n=1.5, text="<é>", empty="", f=setup, none=None, yes=True, no=False)
a.me = a
game.pair, game.table = [a, a], {(1, "x"): grid(2, 1), 2: set([7]), "a.b": 3, "a": {"b": 4, "length": 5}, "": 6, "0": 7}
game.numbers = [-3, 999999, 16777217, 1 << 62, 1 << 90, -1e300, 1e-300, float("inf"), float("nan"), range(2, 5), (8, [9])]
game.rows = [obj(x=1, y=-2), obj(x=3.5, y=None), obj(y=5, x=6), obj(x=7), obj(x=8, y="a"), obj(x=9, y=True), obj(), obj(**{"x.y": 1})]
game.long = list(range(70))`)
	scripts := []*Script{
		load(values), loadPython(values), load(busy), loadPython(busyPython),
		load(def("setup", "a = [1]\nfor i in range(20): a = [a, a]\ngame.doubled = a")),
		load(def("setup", "game.a = None\nfor i in range(101): game.a = obj(n=i, next=game.a)")),
		load(def("setup", "game.x = 4") + def("observe", "return obj(twice=2 * game.x, all=game)")),
		loadPython("PLAYERS = 2\nscores, player = [1, 2], 5\n" + def("update", "held('up', 1)")),
		loadPython("PLAYERS = 2\nscores = [1, 2]\ndef observe(player): return {'mine': scores[player]}"),
		loadPython(`
import enum, collections
Mode = enum.IntEnum("Mode", "ON OFF")
class Ship:
    def __init__(self): self.x = 3
class Count(int): pass
class Row(list): pass
opened = Ship()
vars(opened)["y"] = 2
things = [Ship(), Rect(1, 2, 3, 4), collections.deque([Mode.OFF]), {Ship(): b"x"}, Count(5), Row([6]), bytearray(b"ab"), 10 ** 400]`),
		load(def("setup", `game.halves = {"é"[:1]: 2}`)), load(def("setup", `game.halves = obj(**{"é"[:1]: 2})`)),
	}
	for _, name := range []string{"2-shooter.py", "2-shooter.star"} {
		text, err := os.ReadFile("../../examples/lessons/" + name)
		if err != nil {
			t.Fatal(err)
		}
		scripts = append(scripts, map[bool]func(string) *Script{true: loadPython, false: load}[name == "2-shooter.py"](string(text)))
	}
	for _, s := range scripts {
		m := match.AtRandom(s.Spec, playfield.Setup{Seed: 3})
		for range 3 {
			for player := range s.Spec.Players {
				checkArray(t, m.Game.(*Game), player)
			}
			for range 35 {
				m.Step()
			}
		}
	}
}

func TestAFailedArrayIsAFault(t *testing.T) {
	for _, s := range []*Script{load(def("observe", "game.x = 1")), loadPython(def("observe", "pass")), loadPython("1 / 0")} {
		g := start(s)
		_, want := match.ObserveJSON(start(s), 0)
		if err := g.ObserveArray(0, nil, nil); err == nil || g.Err() == nil || err.Error() != want.Error() {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestReseedChangesOnlyTheFuture(t *testing.T) {
	rolls := func(roll string) string {
		return def("setup", "game.roll = 0") + def("update", "game.roll = "+roll+"\nif held('x'): game.roll = 1 // 0")
	}
	for name, s := range map[string]*Script{
		"Starlark":        load(rolls("random()") + def("observe", "return {'roll': game.roll, 'noise': random()}")),
		"Python":          loadPython(rolls("random()")),
		"first use later": loadPython(rolls("random() if ticks() > 3 else 0")),
		"own generator":   loadPython("import random\nown = [random.Random()]\n" + rolls("own[0].random()")),
		"new generator":   loadPython("import random\n" + rolls("random.Random().random()")),
	} {
		t.Run(name, func(t *testing.T) {
			reseeded := func(g playfield.Game, seed uint64) *Game {
				g.(playfield.Reseeder).Reseed(seed)
				return g.(*Game)
			}
			original := idle(start(s), 3)
			present := observe(t, original)
			inPlace, ofClone, other := reseeded(idle(start(s), 3), 7), reseeded(original.Clone(), 7), reseeded(original.Clone(), 8)
			clonedAfter, failed := inPlace.Clone().(*Game), idle(reseeded(idle(start(s), 3), 7), 1)
			for _, g := range []*Game{original, inPlace, ofClone, other, clonedAfter} {
				if got := observe(t, g); got != present {
					t.Errorf("the present is %s, not %s", got, present)
				}
			}
			x, _ := s.Spec.Action("x")
			failed.Step([]playfield.Input{{Held: playfield.ActionSet(0).With(x)}})
			if failed.Err() == nil {
				t.Fatal("the tick did not fail")
			}
			failed.Retry()
			want := observe(t, idle(inPlace, 3))
			for _, g := range []*Game{idle(ofClone, 3), idle(clonedAfter, 3), idle(failed, 2)} {
				if got := observe(t, g); got != want || match.Hash(g) != match.Hash(inPlace) {
					t.Errorf("the same seed gives %s and %s", got, want)
				}
			}
			if observe(t, idle(other, 3)) == want || observe(t, idle(original, 3)) == want {
				t.Errorf("another seed gives %s too", want)
			}
			if match.Hash(original) != match.Hash(idle(start(s), 6)) {
				t.Error("reseeding a clone has changed the original")
			}
		})
	}
}
