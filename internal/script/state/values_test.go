package state

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/star"
	"github.com/playfield/playfield/internal/script/interp/stdlib"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// vocabulary is a plain form of the functions that make this package's values.
var vocabulary = interp.NewModule("state_test")

func init() {
	vocabulary.Func("obj(id=0, /, **fields)", func(in *interp.Interp, a []interp.Value) interp.Value {
		fields, _ := a[1].Object().(*interp.Dict)
		return NewObj(in, fields, int(a[0].Int64()))
	})
	vocabulary.Func("new_game()", func(in *interp.Interp, _ []interp.Value) interp.Value { return interp.Of(NewGame(in)) })
	vocabulary.Func("grid(width, height, fill=0)", func(in *interp.Interp, a []interp.Value) interp.Value {
		return interp.Of(NewGrid(in, in.ToInt(a[0]), in.ToInt(a[1]), a[2].Or(Empty)))
	})
	vocabulary.Func("copy(v)", func(in *interp.Interp, a []interp.Value) interp.Value { return Copy(in, a[0]) })
	vocabulary.Func("summary(v)", func(in *interp.Interp, a []interp.Value) interp.Value { return in.NewStr(Summary(in, a[0])) })
	vocabulary.Func("freeze(v)", func(in *interp.Interp, a []interp.Value) interp.Value {
		star.Freeze(in, a[0])
		return a[0]
	})
}

// run returns what a program prints, followed by its error. It also checks that a snapshot keeps its values.
func run(t *testing.T, dialect syntax.Dialect, source string) string {
	t.Helper()
	tree, err := syntax.Parse("main", source, dialect)
	if err != nil {
		t.Fatal(err)
	}
	file, err := interp.Compile(tree, false)
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	names := interp.Builtins
	options := interp.Options{
		Import: stdlib.Import, Print: func(text string) { printed.WriteString(text) },
		Predeclared: func(_ *interp.Interp, name string) interp.Value { return vocabulary.Get(name).Or(names.Get(name)) },
	}
	if dialect == syntax.Starlark {
		options.Dialect, names = star.Dialect, star.Universe
	}
	in := interp.New(options)
	in.SetSteps(10_000_000)
	if failure := in.Try(func() { in.RunMain(file) }); failure != nil {
		printed.WriteString(failure.Message)
	}
	if restored, err := interp.Restore(in.Snapshot(), file, options); err != nil || string(restored.Digest()) != string(in.Digest()) {
		t.Errorf("%s\nchanges in a snapshot: %v", source, err)
	}
	return strings.TrimSpace(printed.String())
}

func check(t *testing.T, dialect syntax.Dialect, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		if got := run(t, dialect, source); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestBothDialects(t *testing.T) {
	cases := map[string]string{
		"a = obj(x=1)\na.me = a\nprint(a, a == a, a != obj(x=1), dir(a) == ['me', 'x'])":            "obj(x=1, me=obj(...)) True True True",
		"print(obj(1) == obj(1), obj(1) == obj(2), obj(1) in {obj(1): 0}, obj() in {obj(): 0})":     "True False True False",
		"g = grid(2, 2)\ng[1.0, 0] = 'long enough'\ng[0, 1] = 1 / 3\nprint(g)":                      ". long eno\n0.333333        .",
		"g = grid(2, 1)\nprint((1, 0) in g, (2, 0) in g, 1 in g, g == grid(2, 1), g != grid(1, 2))": "True False False True True",
		"grid(2, 1)[2, 0]":   "There is no cell 2, 0: x goes from 0 to 1, and y from 0 to 0.",
		"grid(2, 1)[0.5, 0]": "A grid's cell is picked with whole numbers, not (0.5, 0).",
		"grid(2, 1)[0]":      "A grid's cell is picked with two numbers.",
		"grid(501, 500)":     "A grid cannot be 501 by 500.",

		"a = [obj(1)]\nb = copy((a, {0: a}, grid(1, 1, a)))\nprint(b[0] != a, b[0] == b[1][0], b[0] == b[2][0, 0])": "True True True",
		"a, game = obj(), new_game()\nb = copy([{a: a}, game])\nprint(a in b[0], b[0][a] != a, b[1] == game)":       "True True True",
		"a = None\nfor i in range(3000): a = obj(next=(a,))\nprint(copy(a).next[0] != a.next[0])":                   "True",
		"print(summary([1, (2, 3)]), summary([[1]]), summary({1: obj()}), summary(1 << 400), summary(grid(2, 3)))":  "[1, (2, 3)] list of 1 item dict of 1 item a huge number grid of 2 × 3",
	}
	check(t, syntax.Starlark, cases)
	check(t, syntax.Python, cases)
}

func TestStarlark(t *testing.T) {
	check(t, syntax.Starlark, map[string]string{
		"a = []\na.append(obj(a=a))\nprint(a, type(a[0]), type(new_game()), 'x' % grid(1, 1))":               "[obj(a=[obj(...)])] obj game x",
		"print(hasattr(obj(), '__class__'), obj(__class__=1).__class__, hasattr(grid(1, 1), '__getitem__'))": "False 1 False",
		"game = new_game()\ngame.a = []\nfreeze([game])\ngame.a.append(1)\ngame.b = 2\nprint(game)":          "obj(a=[1], b=2)",
		"a = copy(freeze(obj(b=[])))\na.b += [1]\nprint(a)":                                                  "obj(b=[1])",

		"freeze([obj()])[0].x = 1":                   "cannot change frozen obj",
		"freeze(grid(1, 1))[0, 0] = 1":               "cannot change frozen grid",
		"freeze(grid(1, 1, []))[0, 0].append(1)":     "cannot append to frozen list",
		"g = grid(1, 1)\ng[0, 0] = g\nprint(g == g)": "comparison exceeded maximum recursion depth",
	})
}

func TestPython(t *testing.T) {
	const class = "class A:\n def __repr__(self): raise ValueError\n"
	check(t, syntax.Python, map[string]string{
		class + "a, game = A(), new_game()\na.game = game\nb = copy(grid(2, 1, obj(a=a)))\nprint(b[0, 0].a is a, b[0, 0] is b[1, 0], b[0, 0].a.game is game)": "False True True",
		class + "print(summary(A()), summary([A()]), summary({(A(),): 1}), summary([A().__repr__]))":                                                          "A list of 1 item dict of 1 item list of 1 item",
	})
}
