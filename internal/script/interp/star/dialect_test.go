package star_test

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp"
)

// TestAddedListMethods holds what go.starlark.net cannot be asked. An empty want stands for a failure.
func TestAddedListMethods(t *testing.T) {
	for source, want := range map[string]string{
		"x = [2, 3, 1]\nprint(x.sort(), x)":                         "None [1, 2, 3]",
		"x = [2, 3, 1]\nx.sort(lambda v: v % 2, True)\nprint(x)":    "[3, 1, 2]",
		"x = [2, 1]\nx.sort(**{'key': lambda v: len(x)})\nprint(x)": "[2, 1]",
		"x = [1, 2]\nprint(x.reverse(), x, x.copy(), x.count(1))":   "None [2, 1] [2, 1] 1",
		"print([1, True, 1.0].count(value = 1))":                    "2",
		"print(freeze([]).sort(), freeze([]).reverse())":            "None None",
		"x = freeze([1]).copy()\nx.append(2)\nprint(x)":             "[1, 2]",
		"x = hasfields()\nx.count = len\nprint(x.count([0]))":       "1",

		"freeze([1]).sort()":                         "",
		"x = [1]\nfor v in x: x.reverse()":           "",
		"x = [1]\nx.sort(key = lambda v: x.clear())": "",
		"[1].sort(reverse = 1)":                      "",
		"def f(x): return x.copy\nf([])":             "",
		"(1,).count(1)":                              "",
	} {
		if got := runOurs(t, source); strings.TrimSpace(got.printed) != want || (got.failure != "") != (want == "") {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestSnapshotKeepsTheDialectsValues(t *testing.T) {
	file, err := compile("main.star", `
values = ["é".codepoints(), b"a".elems(), "é"[:1], [1].pop, "a".find, sorted, range(3)]
def show(): print(values, list(values[0]), len(values[2]), values[3](), values[4]("a"))
`)
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	in := interp.New(options(&printed))
	in.SetSteps(10_000)
	if failure := in.Try(func() { in.RunMain(file) }); failure != nil {
		t.Fatal(failure)
	}
	restored, err := interp.Restore(in.Snapshot(), file, options(&printed))
	if err != nil {
		t.Fatal(err)
	}
	for _, in := range []*interp.Interp{in, restored} {
		in.SetSteps(10_000)
		if failure := in.Try(func() { in.Call(in.Main().Get("show")) }); failure != nil {
			t.Fatal(failure)
		}
	}
	if before, after, _ := strings.Cut(printed.String(), "\n"); after != before+"\n" {
		t.Errorf("got %s, want %s", after, before)
	}
}

func TestRunawayBuiltinsAreStopped(t *testing.T) {
	const big = "s = 'ab ' * 1000000\n"
	for _, source := range []string{
		"list(range(1 << 40))", "zip(range(1 << 40))", "enumerate(range(1 << 40))", "set(range(1 << 40))", "set().difference(range(1 << 40))",
		"int('9' * 10000000)", big + "s.replace('', s)", big + "s.split()", big + "s.rsplit('b')", big + "s.strip('c' * 1000000 + 'ab ')", big + "str([s] * 1000)",
		big + "('%s' * 1000) % ((s,) * 1000)", big + "('{0}' * 1000).format(s)", big + "print(*[s] * 1000)", big + "list(s.elems())",
		"x = [1]\nfor i in range(100): x = [x, x]\nstr(x)", "x = ()\nfor i in range(100000): x = (x,)\nstr(x)",
	} {
		if got := runWithin(t, 1_000_000, source); !strings.HasPrefix(got.failure, "too m") && !strings.Contains(got.failure, "depth") {
			t.Errorf("%s\n got %.200s", source, got)
		}
	}
}

// FuzzProgram checks that no program makes the dialect fail internally.
func FuzzProgram(f *testing.F) {
	f.Add(`print("%s %d" % ("a{}".format([1]).split("a"), int("0x1f", 0)), sorted(set(range(9)[::-2])))`)
	f.Add("def f(a, *b, **c):\n  for k, v in c.items(): a += [k.title(), v // 0.5]\nf([], x = 1)")
	f.Fuzz(func(t *testing.T, source string) { runWithin(t, 100_000, source) })
}
