package vm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/inspect"
	"github.com/playfield/playfield/internal/script/vmtest"
)

var def = vmtest.Def

const traced = `def setup():
    game.分数, game.same, game.rocks = 0, [1], [obj(x=1), obj(x=2)]
    game.board = grid(2, 2)
def on_key(key):
    if key == "space" and (game.分数 > 5 or game.same[0]):
        game.分数 += 1
    elif key == "a":
        game.分数 = 0
def update():
    game.rocks = [r for r in game.rocks if r.x > 1.5]
    n = 0
    while n < 2:
        if n: game.board[0, n] = 7
        n += 1
    game.rocks[0].x, game.fresh = 3, "new"
    print("tick")
def draw():
    print("yes" if game.same.count(1) >= 1 else "no")
`

func changes(path string, nodes []inspect.Node) (all []string) {
	for _, n := range nodes {
		if n.Changed {
			all = append(all, fmt.Sprintf("%s%s: %s > %s", path, n.Name, map[bool]string{false: n.Was, true: "(new)"}[n.New], n.Value))
		}
		all = append(all, changes(path+n.Name+".", n.Children)...)
	}
	return all
}

func TestTraceOfATick(t *testing.T) {
	p := vmtest.Play(t, traced)
	trace := p.Machine.TraceStep(p.Read(vmtest.Press("space")))
	counts := map[int]int{}
	tests := []string{}
	for _, line := range trace.Lines {
		counts[line.Line] += line.Count
	}
	for _, test := range trace.Conditions {
		text := []rune(strings.Split(traced, "\n")[test.Line-1])[test.From:test.To]
		tests = append(tests, fmt.Sprint(string(text), " ", test.Part, test.True, test.False))
	}
	for _, c := range [][2]string{
		{fmt.Sprint(counts), "map[4:1 5:1 6:1 9:1 10:1 11:1 12:1 13:2 14:2 15:1 16:1 17:1 18:1]"},
		{strings.Join(tests, "|"), `key == "space" and (game.分数 > 5 or game.same[0]) false 1 0|key == "space" true 1 0|game.分数 > 5 true 0 1|game.same[0] true 1 0|` +
			"r.x > 1.5 false 1 1|n < 2 false 2 1|n false 1 1|game.same.count(1) >= 1 false 1 0"},
		{strings.Join(changes("", trace.State), "|"), "分数: 0 > 1|rocks: list of 2 items > list of 1 item|rocks.0:  > obj|rocks.0.x: 2 > 3|" +
			`board:  > grid of 2 × 2|board.1: . . > 7 .|fresh: (new) > "new"`},
		{fmt.Sprint(trace.Printed), "[tick yes]"},
	} {
		if c[0] != c[1] {
			t.Errorf("\n got %s\nwant %s", c[0], c[1])
		}
	}
}

func TestAnInfiniteLoopIsReportedAtItsLine(t *testing.T) {
	const finite = "def count():\n    n = 0\n    while True:\n        n += 1\n        if n > 5000: return\n"
	for script, want := range map[string]string{
		finite + def("update", "»while True:\n    count()"):                        "never ends",
		def("update", "n = 0\nwhile n < 3:\n    n += 1\n    »while n: game.x = 1"): "never ends",
		finite + def("update", "count()\n»for i in range(1000000000): game.x = i"): "took far too long",
	} {
		text, line := vmtest.Marked(script)
		if f := vmtest.Open(text).Run(vmtest.Input{}); f == nil || f.Line != line || !strings.Contains(f.Cause, want) {
			t.Errorf("%s\ngives %v", script, f)
		}
	}
}

func TestTheStateShowsWhatWasReplacedOrReordered(t *testing.T) {
	const (
		constants = `SHAPES = {"T": obj(kind=1), "Z": obj(kind=2)}` + "\n"
		start     = `game.shape, game.a, game.b = SHAPES["T"], obj(x=1), obj(x=2)
game.target, game.rocks, game.few, game.many = game.a, [game.a, game.b], [1, 2], list(range(100))
game.piece, game.next = grid(["###", ".#."]), grid(["##.", ".##"])`
	)
	for line, want := range map[string]string{
		`game.shape = SHAPES["Z"]`:              "shape.kind: 1 > 2",
		"game.piece = game.next":                "piece.0: # # # > # # .",
		"game.target = game.b":                  "target.x: 1 > 2",
		"game.rocks.reverse()":                  "rocks: another order > list of 2 items",
		"game.rocks = [game.b, game.a]":         "rocks: another order > list of 2 items",
		"game.rocks[0] = game.b":                "rocks:  > list of 2 items",
		"game.few.reverse()":                    "few: [1, 2] > [2, 1]",
		"game.many.insert(0, game.many.pop(1))": "many.0: 0 > 1",
		"game.rocks = [r for r in game.rocks]":  "",
		"game.target = game.a":                  "",
		`game.shape = SHAPES["T"]`:              "",
	} {
		python := constants + start + "\n" + def("update", "global shape, target, rocks, piece\n"+line)
		for _, p := range []*vmtest.Player{
			vmtest.Open(constants + def("setup", start) + def("update", line)), vmtest.OpenPython(strings.ReplaceAll(python, "game.", "")),
		} {
			if f := p.Run(); f != nil {
				t.Fatal(f)
			}
			got := changes("", p.Machine.TraceStep(p.Read(vmtest.Input{})).State)
			if want == "" && len(got) > 0 || want != "" && !slices.Contains(got, want) {
				t.Errorf("%s gives %q, want %q", line, got, want)
			}
		}
	}
}

func TestAnElseThatRanIsTraced(t *testing.T) {
	text := def("update", "if False:\n    pass\nelse:\n    pass")
	for _, p := range []*vmtest.Player{vmtest.Open(text), vmtest.OpenPython(text)} {
		if f := p.Run(); f != nil {
			t.Fatal(f)
		}
		var ran []int
		for _, line := range p.Machine.TraceStep(p.Read(vmtest.Input{})).Lines {
			ran = append(ran, line.Line)
		}
		if want := []int{1, 2, 4, 5}; !slices.Equal(ran, want) {
			t.Errorf("the lines %v ran, want %v", ran, want)
		}
	}
}
