package interp_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/interptest"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

const evaluatingProgram = `
speed, total = 1, 0
exec("""
def move():
    global total
    total += speed
    return total
def count():
    while True:
        yield move()
""")
counter, hidden = None, eval("lambda: seen.append(1) or len(seen)", {"seen": []})
def update():
    print(move(), hidden())
def resume():
    global counter
    counter = counter or count()
    print(next(counter), hidden())
`

func TestEvaluatedCodeGoesOnAlikeFromASnapshot(t *testing.T) {
	straight, interrupted := start(t, evaluatingProgram), start(t, evaluatingProgram)
	for tick := 1; tick < 4; tick++ {
		interrupted.restore(interrupted.Snapshot())
		if got, other := interrupted.call("resume"), straight.call("resume"); got != fmt.Sprint(tick, tick) || got != other {
			t.Fatalf("tick %d prints %s, and %s without a snapshot", tick, got, other)
		}
		if interrupted.Steps() != straight.Steps() || interrupted.Measure() != straight.Measure() || !bytes.Equal(interrupted.Digest(), straight.Digest()) {
			t.Fatalf("tick %d is counted or hashed differently", tick)
		}
	}
}

func TestADigestCoversEvaluatedCode(t *testing.T) {
	seen := map[string]string{}
	for _, arguments := range []string{`"lambda: 1"`, `"lambda: 2"`, `"lambda: n", {"n": 1}`, `"lambda: n", {"n": 2}`} {
		digest := string(start(t, "f = eval("+arguments+")").Digest())
		if other, again := seen[digest]; again {
			t.Errorf("%s and %s have one digest", other, arguments)
		}
		seen[digest] = arguments
	}
}

func TestKeepCarriesEvaluatedCodeOver(t *testing.T) {
	for edit, want := range map[[2]string]string{{"= 1, 0", "= 5, 0"}: "6 2", {"+= speed", "-= speed"}: "0 2"} {
		running, original := start(t, evaluatingProgram), start(t, evaluatingProgram)
		edited := start(t, strings.Replace(evaluatingProgram, edit[0], edit[1], 1))
		running.call("update")
		var snapshot []byte
		var err error
		if edited.must(func() { snapshot, _, err = edited.Keep(running.Interp, original.Interp) }); err != nil {
			t.Fatal(err)
		}
		edited.restore(snapshot)
		if got := edited.call("update"); got != want {
			t.Errorf("after the edit %q it prints %s, want %s", edit, got, want)
		}
	}
}

func TestEvaluatedCodeBelongsToTheLineThatRunsIt(t *testing.T) {
	p := start(t, "def run():\n    exec('for i in range(3):\\n  if i: pass')\n")
	p.StartTrace()
	p.call("run")
	if trace := p.StopTrace(); fmt.Sprint(trace.Lines, trace.Conditions) != "[{main.py 1 1} {main.py 2 1}] []" {
		t.Errorf("the trace is %v", trace)
	}
	for text, want := range map[string]interp.ErrorKind{
		"1 / 0": interp.Raised, "while True: pass": interp.StepLimit, "[0] * 10**9": interp.MemoryLimit,
		"exec(text)": interp.DepthLimit, "input()": interp.Refused, "1j": interp.Refused,
	} {
		err := runWithin(t, 10_000_000, fmt.Sprintf("text = %q\nexec(text)", "\n\n\n"+text))
		if err == nil || err.Kind != want || len(err.Stack) != 1 || err.Stack[0].Line != 2 {
			t.Errorf("%s ends with %+v", text, err)
		}
	}
}

func TestEvaluatedCodeIsMeasured(t *testing.T) {
	const length = 10_000
	text := fmt.Sprintf(`"def f(): '" + "x" * %d + "'"`, length)
	for _, kept := range []string{"f", "f.__doc__"} {
		if size := start(t, "exec("+text+")\nf = "+kept).Measure(); size < length {
			t.Errorf("%s takes %d bytes", kept, size)
		}
	}
}

func TestCodeThatGrowsAsItIsCompiledIsRefused(t *testing.T) {
	names := func(n int) string {
		var list strings.Builder
		for i := range n {
			fmt.Fprintf(&list, "a%d,", i)
		}
		return list.String()
	}
	for name, source := range map[string]func(n int) string{
		"returns": func(n int) string {
			return "def f():\n with " + strings.Repeat("a,", 900) + "a:\n" + strings.Repeat("  return\n", n)
		},
		"closures": func(n int) string {
			return "def f():\n " + names(n) + "=0\n " + strings.Repeat("lambda:", 150) + "(" + names(n) + ")"
		},
		"items": func(n int) string { return "with a" + strings.Repeat(",a", n) + ": pass" },
		"qualified names": func(n int) string {
			return "def " + strings.Repeat("f", 6*n) + "():" + strings.Repeat("lambda:0;", n)
		},
		"private names": func(n int) string { return "class " + strings.Repeat("A", 7*n) + ":" + strings.Repeat("__a;", n) },
	} {
		_, err := interptest.Compile(source(20_000))
		if e, ok := errors.AsType[*syntax.Error](err); !ok || e.Kind != syntax.TooComplex || e.Pos.Line == 0 {
			t.Errorf("a file of %s gives %v", name, err)
		}
		if err := runWithin(t, interptest.Steps, fmt.Sprintf("exec(%q)", source(1300))); err == nil || err.Kind != interp.Refused || !strings.Contains(err.Message, "nested") {
			t.Errorf("a text of %s gives %v", name, err)
		}
	}
}
