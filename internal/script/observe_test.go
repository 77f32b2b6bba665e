package script

import (
	"errors"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/fault"
)

func observe(t *testing.T, g *Game) string {
	t.Helper()
	data, err := match.ObserveJSON(g, 0)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheObservationIsTheState(t *testing.T) {
	for s, want := range map[*Script]string{
		load(def("setup", "a = obj(n=1.0, text='<é>', f=setup)\na.me = a\ngame.pair, game.table = [a, a], {(1, 'x'): grid(2, 1), 2: set([float('inf')])}")): `` +
			`{"pair":[{"n":1.0,"text":"\u003cé\u003e","f":"setup","me":null},{"n":1.0,"text":"\u003cé\u003e","f":"setup","me":null}],"table":{"(1, \"x\")":[[0,0]],"2":[null]}}`,
		loadPython(`
import enum, collections, other
from math import pi
Mode = enum.Enum("Mode", "ON")
class Ship:
    def __init__(self): self.x = 1
    def __repr__(self): raise SystemExit
ship, box, trail, names = Ship(), Rect(1, 2, 3, 4), collections.deque([Mode.ON]), {Ship(): range(2)}
game.score = 2
-- other.py
n = 10 ** 20`): `{"Mode":"Mode","ship":{"class":"Ship","x":1},"box":{"x":1,"y":2,"w":3,"h":4},"trail":["ON"],"names":{"Ship 0":[0,1]},"game":{"score":2},"other":{"n":100000000000000000000}}`,
	} {
		if got := observe(t, start(s)); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestLinkedObjectsAreWrittenOnce(t *testing.T) {
	for name, c := range map[string]struct{ setup, path, want string }{
		"maze": {`game.rooms = [obj(n=i, doors=[]) for i in range(36)]
for i in range(36):
    for j in [i + 1, i + 6]:
        if j < 36:
            game.rooms[i].doors.append(game.rooms[j])
            game.rooms[j].doors.append(game.rooms[i])`, "rooms.35", `{"n":35,"doors":[{"$ref":"#/rooms/29"},{"$ref":"#/rooms/34"}]}`},
		"doubling": {"a = [1]\nfor i in range(60): a = [a, a]\ngame.rooms = a", "rooms.0.1", `{"$ref":"#/rooms/0/0"}`},
		"chain":    {"game.a = None\nfor i in range(101): game.a = obj(n=i, next=game.a)", `\$deep`, `[{"n":0,"next":null}]`},
	} {
		data := observe(t, start(load(def("setup", c.setup))))
		if got := gjson.Get(data, c.path).Raw; got != c.want || len(data) > 20_000 {
			t.Errorf("%s has %d bytes, with %.200s", name, len(data), got)
		}
	}
}

func TestObserveCannotChangeTheGame(t *testing.T) {
	g := idle(start(loadPython("seen = []\n"+def("observe", "seen.append(random())\nwin()\nreturn {'n': len(seen)}"))), 1)
	before := match.Hash(g)
	if got := observe(t, g) + observe(t, g); got != `{"n":1}{"n":1}` || match.Hash(g) != before {
		t.Errorf("got %s", got)
	}
	if got := observe(t, start(load(def("setup", "game.x = 4")+def("observe", "return obj(twice=2 * game.x)")))); got != `{"twice":8}` {
		t.Errorf("got %s", got)
	}
}

func TestAnObserveThatAStarlarkScriptUsesItselfIsNoHook(t *testing.T) {
	for _, use := range []string{def("update", "observe()"), def("update", "after(0, observe)")} {
		g := idle(start(load(def("setup", "game.seen = 0")+def("observe", "game.seen = 1\nreturn {'other': 2}")+use)), 2)
		if got := observe(t, g); got != `{"seen":1}` {
			t.Errorf("%sgives %s", use, got)
		}
	}
}

func TestAFailedObservationIsAFault(t *testing.T) {
	for s, want := range map[*Script]string{
		load(def("observe", "game.x = 1")):                "observe may only",
		load(def("observe", "win()")):                     "observe may only show",
		loadPython(def("observe", "return {'n': 1 / 0}")): "game.py:2",
		loadPython(def("observe", "pass")):                "must return a dict",
		loadPython("texts = ['x' * 100000] * 1000"):       "larger than the limit",
	} {
		g := start(s)
		_, err := match.ObserveJSON(g, 0)
		if f, _ := errors.AsType[*fault.Fault](err); f == nil || !strings.Contains(f.Error(), want) || !errors.Is(idle(g, 1).Err(), f) {
			t.Errorf("%s\ngives %v, and then %v", s.Source.Scripts[s.Source.Main], err, g.Err())
		}
	}
}

func TestAnInstanceNamesItsClassAndAFileShowsNoFields(t *testing.T) {
	got := observe(t, start(loadPython(`
class Apple: pass
class Gem(Apple): pass
things = [Apple(), Gem(), obj(x=1)]
with open("a.txt") as f: pass
-- a.txt
`)))
	if want := `{"things":[{"class":"Apple"},{"class":"Gem"},{"x":1}],"f":"TextIOWrapper"}`; got != want {
		t.Errorf("got %s", got)
	}
}
