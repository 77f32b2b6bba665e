package interp_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/interptest"
)

// busyProgram keeps every kind of value half used between calls of update.
const busyProgram = `
class Stack(list):
    def top(self):
        return self[-1]
class Node:
    total = 0
    def __init__(self, parent):
        self.parent, self.name = parent, "n" * Node.total
        Node.total += 1
    @property
    def depth(self):
        return self.parent.depth + 1 if self.parent else 0
def waves():
    n = 0
    while True:
        try:
            for letter in "aé":
                n += (yield letter, n) or 1
            yield from (k * k for k in range(2))
            raise KeyError(n)
        except KeyError as error:
            yield repr(error)
        finally:
            yield 2 ** (70 + n)
def counter(n=0.5):
    def count():
        nonlocal n
        n *= 3
        return n
    return count
table = {i: str(i) for i in range(30)}
for i in range(0, 30, 3):
    del table[i]
source, count, stack, owners = waves(), counter(), Stack([None]), {}
iterators = [iter(table.items()), enumerate(zip(range(99), map(str, reversed(range(99))))), iter({"b", "a", *range(300, 340)})]
double = eval("lambda n: n * factor + len(stack)", globals(), {"unused": 1})
factor = 2
def update():
    stack.append(Node(stack.top()))
    owners[stack.top()] = len(owners)
    vars(stack[1])["seen"] = len(stack)
    print(next(source), double(count()), stack.top().depth, owners[stack[1]], stack[1].seen, [next(it) for it in iterators], stack.top)
`

func TestAProgramGoesOnAlikeFromASnapshot(t *testing.T) {
	straight, interrupted := start(t, busyProgram), start(t, busyProgram)
	for tick := range 18 {
		interrupted.restore(interrupted.Snapshot())
		if got, want := interrupted.call("update"), straight.call("update"); got != want {
			t.Fatalf("tick %d prints %s, want %s", tick, got, want)
		}
		if interrupted.Steps() != straight.Steps() || interrupted.Allocated() != straight.Allocated() || interrupted.Measure() != straight.Measure() {
			t.Fatalf("tick %d is counted differently", tick)
		}
		if !bytes.Equal(interrupted.Digest(), straight.Digest()) {
			t.Fatalf("tick %d has a different digest", tick)
		}
	}
}

func TestADigestFollowsValuesAndNotCode(t *testing.T) {
	digest := func(source string) string { return string(start(t, source).Digest()) }
	if digest("a = 'x' * 2\nb = [a, a, {1: 2}]") != digest("d = {0: 0, 1: 2}\ndel d[0]\nb = ['xx', 'x' * 2, d]\na = 'xx'\ndel d") {
		t.Error("equal states have different digests")
	}
	seen := map[string]string{}
	for _, value := range []string{"1", "1.0", "True", "'1'", "[1]", "(1,)", "{1}", "{1: 1}", "[[], []]", "[[]] * 2", "2**70", "2**70 + 1", "2**70 + 2**40",
		"'x' * 99", "'x' * 98 + 'y'", "b'x' * 99", "b'x' * 98 + b'y'"} {
		d := digest("a = " + value)
		if other, again := seen[d]; again {
			t.Errorf("%s and %s have one digest", other, value)
		}
		seen[d] = value
	}
}

func TestDeepValuesSurviveASnapshot(t *testing.T) {
	p := start(t, "a = None\nfor i in range(200_000):\n    a = [a]\ndef depth():\n    n, b = 0, a\n    while b:\n        n, b = n + 1, b[0]\n    print(n)")
	p.restore(p.Snapshot())
	if got := p.call("depth"); got != "200000" {
		t.Errorf("the depth is %s", got)
	}
}

// FuzzRestore checks that any data is refused, or gives a program that can be run, hashed and saved without a crash.
func FuzzRestore(f *testing.F) {
	p := start(f, busyProgram)
	for range 4 {
		f.Add(p.Snapshot())
		p.call("update")
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		in, err := interp.Restore(data, p.file, interp.Options{})
		if err != nil || in.Main() == nil {
			return
		}
		for range 3 {
			in.Measure()
			in.Digest()
			in.Snapshot()
			in.SetSteps(100_000)
			_ = in.Try(func() { in.Call(in.Main().Get("update")) }) // a damaged state may fail in any way that Try reports
		}
	})
}

// FuzzRun checks that no program causes an internal error, and that whatever state it leaves can be restored.
func FuzzRun(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.py")
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(source))
	}
	f.Fuzz(func(t *testing.T, source string) {
		file, err := interptest.Compile(source)
		if err != nil {
			return
		}
		in := interp.New(interp.Options{})
		in.SetSteps(200_000)
		if err := in.Try(func() { in.RunMain(file) }); err != nil && err.Kind == interp.Internal {
			t.Fatal(err, err.Stack)
		}
		if _, err := interp.Restore(in.Snapshot(), file, interp.Options{}); err != nil {
			t.Fatal(err)
		}
	})
}

func TestWarningsAreNotInTheDigest(t *testing.T) {
	in := start(t, "x = 1")
	before := in.Digest()
	in.SetRoot(interp.WarningsRoot, in.NewStr("careful"))
	if !bytes.Equal(in.Digest(), before) {
		t.Error("a warning changed the digest")
	}
	in.SetRoot("other", in.NewStr("careful"))
	if bytes.Equal(in.Digest(), before) {
		t.Error("another root did not change the digest")
	}
}
