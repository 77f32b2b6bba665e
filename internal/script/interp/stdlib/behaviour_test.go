package stdlib_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/interptest"
	"github.com/playfield/playfield/internal/script/interp/stdlib"
)

func TestHostSeedIsRandomSeed(t *testing.T) {
	const draws = "print(random.random(), random.randint(1, 100), random.sample(range(99), 5))"
	seeds := []uint64{0, 1, 12345, 1 << 32, 1<<64 - 1}
	var sources []string
	for _, seed := range seeds {
		sources = append(sources, fmt.Sprintf("import random; random.seed(%d); %s", seed, draws))
	}
	for i, want := range interptest.CPython(t, sources) {
		if got := (&host{seed: seeds[i]}).run(t, "import random; "+draws); got != want {
			t.Errorf("seed %d gives %s, want %s", seeds[i], got, want)
		}
	}
}

func TestGoDrawsFromTheModulesGenerator(t *testing.T) {
	both := runner
	both.Prepare = func(in *interp.Interp) { stdlib.Generator(in).Float() }
	both.Check(t, "import random; print(random.random())", new(host).run(t, "import random; random.random(); print(random.random())"))
}

func TestFreshSeedsFollowTheHostSeed(t *testing.T) {
	for _, seeding := range []string{
		"random.seed()", "random = random.Random()", "random.seed(time.time())", "random.seed(int(time.time()))",
		"random.seed(time.time_ns())", "random.seed(round(time.time() * 1000))",
	} {
		draw := func(seed uint64) string {
			return (&host{seed: seed}).run(t, "import random, time\n"+seeding+"\nprint(random.random())")
		}
		if first := draw(1); first != draw(1) || first == draw(2) {
			t.Errorf("after %s, the seeds 1, 1 and 2 give %s %s %s", seeding, first, draw(1), draw(2))
		}
	}
	runner.Check(t, "from random import *; print(Random().random() == Random().random())", "False\n")
}

func TestTimeIsTheHosts(t *testing.T) {
	h := &host{now: 90 * time.Second}
	got := h.run(t, `
import datetime, time
print(time.monotonic(), time.perf_counter_ns())
time.sleep(3600)
print(int(time.time()), time.ctime(), datetime.date.today())
`)
	if want := "90.0 90000001000\n1767272490 Thu Jan  1 13:01:30 2026 2026-01-01\n"; got != want || h.now != 3690*time.Second {
		t.Errorf("got %q at %v, want %q", got, h.now, want)
	}
}

func TestWritingIsDenied(t *testing.T) {
	h := new(host)
	got := h.run(t, `
import os, pathlib
for change in (lambda: open("best.txt", "w"), lambda: open("words.txt", "r+"), lambda: open("log", "ab"),
               lambda: pathlib.Path("a.txt").write_text("x"), lambda: os.remove("words.txt"), lambda: os.mkdir("saves")):
    try:
        change()
    except PermissionError as e:
        print(e.errno, end=" ")
`)
	if want := []string{"best.txt", "words.txt", "log", "a.txt", "words.txt", "saves"}; got != strings.Repeat("13 ", 6) || !slices.Equal(h.denied, want) {
		t.Errorf("it printed %q, and the host heard of %q", got, h.denied)
	}
	if _, err := runner.Run(t, `open("best.txt", "w")`); err == nil || !strings.Contains(err.Remedy, "storage") || err.Stack[0].File != "main.py" {
		t.Errorf("got %+v, want an error in main.py that points to storage", err)
	}
}

func TestPathsStayInTheFolder(t *testing.T) {
	runner.Check(t, `
import os
for path in "../words.txt", "/words.txt", "/game/../words.txt", "/gamewords.txt", "..", "/", "../game/words.txt", "levels\\1.json":
    print(int(os.path.exists(path)), end="")
open("../words.txt")
`, "00000011FileNotFoundError\n")
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ source, what, remedy string }{
		{"import numpy as np", "the module numpy", "lists"},
		{"from tkinter.ttk import Button", "the module tkinter", "screen"},
		{"import turtle", "the module turtle", "screen.draw"},
		{"import urllib.request", "the module urllib", "network"},
		{"import pickle", "the module pickle", "storage"},
		{"import zlib", "the module zlib", "itertools, json"},
		{"from random import SystemRandom", "random.SystemRandom", "seed"},
		{"import math; math.gamma(3)", "math.gamma", "factorial"},
		{"import os; os.system('clear')", "os.system", "other programs"},
		{"import os; os.O_RDONLY", "os.O_RDONLY", "listdir"},
		{"import sys; sys.stdout = None", "changing the module sys", "variable"},
		{"import pathlib; pathlib.Path().stat()", "PosixPath.stat", "without"},
		{"import datetime; datetime.datetime.strptime('', '')", "datetime.strptime", "strftime"},
		{"open('words.txt', encoding='big5').read()", "the encoding 'big5'", "UTF-8"},
		{`import json; json.loads('"\\ud800 "')`, "half of a surrogate pair in JSON", "both halves"},
		{"import copy; copy.copy(iter([]))", "copying a value of type list_iterator", "new one"},
	} {
		_, err := runner.Run(t, "try:\n    "+c.source+"\nexcept BaseException:\n    pass")
		if err == nil || err.Kind != interp.Refused || err.Message != c.what || !strings.Contains(err.Remedy, c.remedy) || err.Stack[0].Line != 2 {
			t.Errorf("%s gives %+v", c.source, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, source := range []string{
		"import random; random.getrandbits(10**12)",
		"import random; random.choices('ab', k=10**12)",
		"import random; random.sample(range(10**12), 10**11)",
		"import random; random.setstate((3, (0,) * 624 + (0,), None)); random.sample(range(99), 2)",
		"import math; math.factorial(10**9)",
		"import math; math.comb(10**9, 10**8)",
		"import math; math.isqrt(1 << 10**7)",
		"import math, itertools; math.fsum(itertools.repeat(1.0))",
		"import collections; collections.deque(range(10**12), 0)",
		"import collections; collections.deque('ab') * 10**12",
		"import itertools; list(itertools.permutations(range(30)))",
		"import json; json.loads('[' * 10**5)",
		"import copy\nx = []\nfor _ in range(10**4): x = [x]\ncopy.deepcopy(x)",
		"import io; f = io.StringIO(); f.seek(10**12); f.write('x')",
		"import time\nwhile time.time(): pass",
	} {
		short := runner
		short.Prepare = func(in *interp.Interp) { in.SetSteps(2_000_000) }
		_, err := short.Run(t, source)
		if err == nil || !slices.Contains([]interp.ErrorKind{interp.StepLimit, interp.MemoryLimit, interp.DepthLimit}, err.Kind) {
			t.Errorf("%s gives %v, want a limit", source, err)
		}
	}
}

func TestStateGoesOnAfterASnapshot(t *testing.T) {
	file, err := interptest.Compile(`
import collections, csv, dataclasses, enum, itertools, random, time
Turn = enum.Enum("Turn", "LEFT RIGHT")
@dataclasses.dataclass
class Step:
    turn: Turn
    noise: list = dataclasses.field(default_factory=lambda: [random.gauss(), own.random(), time.monotonic()])
own, lines, turns, pairs = random.Random(), open("long.txt"), itertools.cycle(Turn), itertools.permutations("abcd", 2)
rows, recent, queue = csv.reader(open("scores.csv")), collections.deque(maxlen=2), reversed(collections.deque("abcdef"))
def tick():
    recent.append(Step(next(turns)))
    return repr((recent, next(lines), lines.tell(), next(pairs), next(rows), next(queue), random.randint(1, 99)))
`)
	if err != nil {
		t.Fatal(err)
	}
	try := func(in *interp.Interp, f func()) {
		in.SetSteps(interptest.Steps)
		if err := in.Try(f); err != nil {
			t.Fatal(err)
		}
	}
	tick := func(in *interp.Interp) (result string) {
		try(in, func() { result = in.Str(in.Call(in.Main().Get("tick"))) })
		return fmt.Sprintf("%s %d %x", result, in.Steps(), in.Digest())
	}
	in := interp.New(runner.Options())
	try(in, func() { in.RunMain(file) })
	for range 5 {
		snapshot := in.Snapshot()
		if strings.Count(string(snapshot), "a long line") > 0 {
			t.Fatal("the snapshot holds a file's content")
		}
		restored, err := interp.Restore(snapshot, file, runner.Options())
		if err != nil {
			t.Fatal(err)
		}
		if got, want := tick(restored), tick(in); got != want {
			t.Fatalf("after a snapshot it gives\n%.400s\nwant\n%.400s", got, want)
		}
	}
}
