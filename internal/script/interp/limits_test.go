package interp_test

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/interptest"
)

func runWithin(t *testing.T, steps int64, source string) *interp.Error {
	t.Helper()
	file, err := interptest.Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	in := interp.New(interp.Options{})
	in.SetSteps(steps)
	return in.Try(func() { in.RunMain(file) })
}

func TestLimitsCannotBeCaught(t *testing.T) {
	for source, want := range map[string]interp.ErrorKind{
		"while True: pass":  interp.StepLimit,
		"def f(): f()\nf()": interp.DepthLimit,
		"x = [0] * 10**9":   interp.MemoryLimit,
		"class A:\n  def __getattr__(self, name): return self.other\nA().x": interp.DepthLimit,
		"class A: pass\nA.__call__ = A()\nA()()":                            interp.DepthLimit,
		"def g(): yield from g()\nnext(g())":                                interp.DepthLimit,
		"a = []\nfor i in range(5000): a = [a]\nrepr(a)":                    interp.DepthLimit,
	} {
		guarded := "try:\n  " + strings.ReplaceAll(source, "\n", "\n  ") + "\nexcept BaseException:\n  pass\nfinally:\n  raise KeyError"
		if err := runWithin(t, 1_000_000, guarded); err == nil || err.Kind != want {
			t.Errorf("%q ends with %v", source, err)
		}
	}
}

func TestTheStepLimitIsExact(t *testing.T) {
	const source = "total = sum(len(str(n)) for n in range(100))"
	needed := interptest.Steps - start(t, source).Steps()
	if err := runWithin(t, needed, source); err != nil {
		t.Errorf("with the %d steps that it takes: %v", needed, err)
	}
	if err := runWithin(t, needed-1, source); err == nil || err.Kind != interp.StepLimit {
		t.Errorf("with one step fewer: %v", err)
	}
}

func TestTheEndlessLoopIsTheOneNamed(t *testing.T) {
	const source = "def wait(n):\n  while n:\n    n -= 1\nwhile 1 < 2:\n  wait(5000)\n"
	if err := runWithin(t, 100_000, source); err == nil || err.Loop.Line != 4 {
		t.Errorf("got %+v", err)
	}
}

func TestMemoryIsWhatIsInUse(t *testing.T) {
	if err := runWithin(t, interptest.Steps, "for i in range(400):\n  garbage = 'x' * 1_000_000"); err != nil {
		t.Errorf("garbage is counted: %v", err)
	}
	if err := runWithin(t, interptest.Steps, "sieve = [True] * 10**7\ntext = 'x' * 50_000_000"); err != nil {
		t.Errorf("huge values count twice: %v", err)
	}
	for _, source := range []string{"kept = [[0] * 1000 for i in range(10_000)]", "kept = []\nfor i in range(400):\n  kept.append('x' * 1_000_000)", "max(list('x' * 1_000_000 for i in range(400)))"} {
		if err := runWithin(t, interptest.Steps, source); err == nil || err.Kind != interp.MemoryLimit {
			t.Errorf("%q ends with %v", source, err)
		}
	}
}
