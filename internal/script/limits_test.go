package script

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/script/vmtest"
)

// runaway is a script that only a limit ends, with » on the line that its fault must name.
type runaway struct {
	name, main, text string
	want             *fault.Fault
}

const catchAll = "def attempt(f):\n    try:\n        f()\n    except BaseException:\n        pass\n"

// These make two equal values, which hold 2 ** 100 tuples, or are 100,000 levels deep.
const (
	wideValues = "import json\na = b = ()\nfor i in range(100): a, b = (a, a), (b, b)\n"
	deepValues = "import copy, json\na = b = ()\nfor i in range(100000): a, b = (a,), (b,)\n"
)

var runaways = []runaway{
	{"loop", "game.star", "x = 0\n»while True: x += 1", fault.InfiniteLoop},
	{"built-in loop", "game.star", def("draw", "x = 0\n»print(all(range(1, 1000000000000)))"), fault.Timeout},
	{"huge list", "game.star", def("setup", "»x = [0] * 100000000"), fault.OutOfMemory},
	{"doubling text", "game.star", def("update", "s = 'x'\n»while ticks() == 3: s += s"), fault.OutOfMemory},
	{"spare room", "game.star", def("setup", "a = []\n»while True: a.append([0] * 200); a[-1].append(0)"), fault.OutOfMemory},
	{"recursion", "game.star", def("update", "»update()"), fault.Recursion},
	{"Python loop", "game.py", catchAll + def("spin", "»while True: pass") + def("update", "attempt(spin)"), fault.InfiniteLoop},
	{"Python growing list", "game.py", catchAll + "a = []\n" + def("grow", "»while True: a.append([0] * 100)") + def("update", "attempt(grow)"), fault.OutOfMemory},
	{"Python small objects", "game.py", "a = None\n»while True: a = (a, [], {})", fault.OutOfMemory},
	{"Python huge text", "game.py", "»s = 'x' * 10 ** 10", fault.OutOfMemory},
	{"Python huge number", "game.py", "n = 3\n»while True: n *= n", fault.InfiniteLoop},
	{"Python growing dict", "game.py", "d = {}\n»for i in range(10 ** 9): d[i] = 0", fault.OutOfMemory},
	{"Python flat list", "game.py", "a = []\n»while True: a.append(0)", fault.OutOfMemory},
	{"Python spare room", "game.py", "a = []\n»while True: a.append([0] * 200); a[-1].append(0)", fault.OutOfMemory},
	{"Python many names", "game.py", "»for i in range(10 ** 9): globals()[str(i)] = 0", fault.Timeout},
	{"Python power", "game.py", "»9 ** 9 ** 9", fault.OutOfMemory},
	{"Python format width", "game.py", "»f'{1:999999999}'", fault.OutOfMemory},
	{"Python joins", "game.py", "s = 'x'\n»while True: s = ','.join([s, s])", fault.OutOfMemory},
	{"Python sorting", "game.py", "a = [i * 7919 % 10007 / 2 for i in range(99999)]\n»while True: sorted(a)", fault.InfiniteLoop},
	{"Python deepcopy", "game.py", "import copy\na = [[i] for i in range(99999)]\n»while True: copy.deepcopy(a)", fault.InfiniteLoop},
	{"Python eval", "game.py", "»while True: eval('1')", fault.InfiniteLoop},
	{"Python wide hash", "game.py", wideValues + "»hash(a)", fault.Timeout},
	{"Python wide comparison", "game.py", wideValues + "»a == b", fault.Timeout},
	{"Python wide repr", "game.py", wideValues + "»repr(a)", fault.OutOfMemory},
	{"Python wide JSON", "game.py", wideValues + "»json.dumps(a)", fault.Timeout},
	{"Python deep hash", "game.py", deepValues + "»hash(a)", fault.NestingTooDeep},
	{"Python deep comparison", "game.py", deepValues + "»a == b", fault.NestingTooDeep},
	{"Python deep repr", "game.py", deepValues + "»repr(a)", fault.NestingTooDeep},
	{"Python deep JSON", "game.py", deepValues + "»json.dumps(a)", fault.NestingTooDeep},
	{"Python deep copy", "game.py", deepValues + "»copy.deepcopy(a)", fault.NestingTooDeep},
	{"Python recursion", "game.py", catchAll + def("down", "»down()") + def("draw", "attempt(down)"), fault.Recursion},
}

// check plays the script, and reports a fault other than the one that it must end with.
func (r runaway) check(t testing.TB) {
	t.Helper()
	text, line := vmtest.Marked(r.text)
	g := idle(start(Load(vmtest.Source(r.main, text))), 5)
	got, _ := errors.AsType[*fault.Fault](cmp.Or(g.Err(), g.DrawErr()))
	if got == nil || got.Line != line || !got.Stopped || got.Cause != r.want.Cause {
		t.Errorf("%s\ngives %v", text, got)
	}
}

// BenchmarkRunaway shows how long each runaway script takes to be stopped.
func BenchmarkRunaway(b *testing.B) {
	for _, r := range runaways {
		b.Run(r.name, func(b *testing.B) {
			for b.Loop() {
				r.check(b)
			}
		})
	}
}

func TestOnlyARunOfSlowTicksIsStopped(t *testing.T) {
	const slow = vm.MaxSteps * 3 / 10
	for name, c := range map[string]struct {
		steps []int64
		want  int
	}{"every tick": {[]int64{slow}, 4}, "now and then": {[]int64{3 * slow, 1000}, 0}, "busy": {[]int64{slow / 2}, 0}} {
		var streak vm.Streak
		got := 0
		for i := 0; i < 100 && got == 0; i++ {
			if streak.TooSlow(c.steps[i%len(c.steps)]) {
				got = i + 1
			}
		}
		if got != c.want {
			t.Errorf("%s: stopped on tick %d, want %d", name, got, c.want)
		}
	}
}

// stoppedAt plays a game up to its fault, with or without a clone on each tick.
func stoppedAt(s *Script, cloning bool) (tick int, err error) {
	g := start(s)
	for ; tick < 100 && g.Err() == nil; tick++ {
		if cloning {
			g = g.Clone().(*Game)
		}
		idle(g, 1)
	}
	return tick, g.Err()
}

func TestLimitsOverSeveralTicksFallAlikeAfterASnapshot(t *testing.T) {
	for text, want := range map[string]string{
		"»" + def("update", "for i in range(100): 'x' * 5_000_000"):    fault.SlowTicks.Cause,
		"kept = []\n»" + def("update", "kept.append('x' * 9_000_000)"): "limit of 64 MB",
	} {
		text, line := vmtest.Marked(text)
		tick, err := stoppedAt(loadPython(text), false)
		if f, _ := errors.AsType[*fault.Fault](err); f == nil || f.Line != line || !strings.Contains(f.Cause, want) {
			t.Errorf("%s\ngives %v", text, err)
		}
		if clonedTick, _ := stoppedAt(loadPython(text), true); clonedTick != tick {
			t.Errorf("%s\nis stopped on tick %d, and with clones on tick %d", text, tick, clonedTick)
		}
	}
}

func TestATickMayBeLimitedFurther(t *testing.T) {
	for _, main := range []string{"game.py", "game.star"} {
		s := Load(vmtest.Source(main, "def update():\n    for i in range(10000 * ticks()):\n        pass"))
		g := s.Spec.New(playfield.Setup{}).(*Game)
		g.LimitTick(1_000_000)
		ticks := 0
		for ; g.Err() == nil && ticks < 100; ticks++ {
			g.Step(make([]playfield.Input, 1))
		}
		if ticks < 2 || g.Err() == nil {
			t.Errorf("%s: after %d ticks the error is %v", main, ticks, g.Err())
		}
	}
}
