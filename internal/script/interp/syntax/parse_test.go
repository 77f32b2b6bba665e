package syntax_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func failure(program string, dialect syntax.Dialect) *syntax.Error {
	_, err := syntax.Parse("test", program, dialect)
	e, _ := errors.AsType[*syntax.Error](err)
	return e
}

// mistakes holds programs with » where the error must be reported.
var mistakes = map[syntax.Kind][]string{
	syntax.BadCharacter:     {"x = »“a”", "x = 1 »\\ 2", "x»\u200b = 1"},
	syntax.BadNumber:        {"x = »007", "x = »2x", "x = »0b12", "x = »1__0", "x = »0x"},
	syntax.BadString:        {`x = »b"é"`, `x = "a" »b"c"`},
	syntax.BadFString:       {`f"{»}"`, `f"»{a"`, `f"a»}"`, `f"{a!»z}"`},
	syntax.UnclosedString:   {"x = »'a\ny = 1", "x = »'''a\nb\n", "f('it's»', 1)", `x = »f"a`},
	syntax.UnclosedBracket:  {"f»(1\ng(2)\n", "x = »[1, 2)", "x = »{1: 2,\n\ndef f(): pass"},
	syntax.UnmatchedBracket: {"f(1)»)"},
	syntax.UnexpectedIndent: {"x = 1\n  »y = 2"},
	syntax.BadDedent:        {"if a:\n    b\n  »c"},
	syntax.MixedTabs:        {"if a:\n        b\n\t»c"},
	syntax.MissingBlock:     {"»def f():\npass", "if a: b\n»else:\n", "»class A:"},
	syntax.MissingColon:     {"if a»\n  b", "def f()»\n  b"},
	syntax.MissingComma:     {"f(1 »2)", "x = 1 »2"},
	syntax.MissingValue:     {"x = 1 +»\ny"},
	syntax.MissingElse:      {"x = »a if b"},
	syntax.MissingHandler:   {"»try: a\nb"},
	syntax.StrayClause:      {"a\n»else: b"},
	syntax.StrayColon:       {"f()»:\n  a"},
	syntax.StrayAssign:      {"if a »= 1: b", "f(»a.b = 1)"},
	syntax.BadTarget:        {"»f() = 1", "»a, b += 1", "del »1", "for »1 in a: b", "*a, »*b = c", "»None = 1"},
	syntax.BadDict:          {"{1: 2, 3»}", "{1: »}"},
	syntax.BareGenerator:    {"f(»a for a in b, 1)"},
	syntax.BadArguments:     {"f(a=1, »2)", "f(a=1, »a=2)", "f(**a, »*b)"},
	syntax.BadParameters:    {"def f(a, »a): b", "def f(a=1, »b): c", "def f(»*): a", "lambda **a, »b: c"},
	syntax.BadPattern:       {"match a:\n case »b: c\n case 1: d", "match a:\n case b, »b: c", "match a:\n case [b] | »[c]: d"},
	syntax.Scope:            {"[»a := 1 for a in b]"},
	syntax.Misplaced: {
		"»return", "for a in b:\n def f(): »break", "while a: b\nelse: »continue", "class A: »yield", "def f(): [(»yield) for a in b]",
		"x = »*a", "def f(): »from a import *",
	},
}

func TestErrorsHaveAKindAPlaceAndCPythonsWording(t *testing.T) {
	var programs, messages []string
	for kind, marked := range mistakes {
		for _, text := range marked {
			before, after, _ := strings.Cut(text, "»")
			want := syntax.Pos{Line: 1 + strings.Count(before, "\n"), Col: 1 + len([]rune(before[strings.LastIndex(before, "\n")+1:]))}
			got := failure(before+after, syntax.Python)
			if got == nil || got.Kind != kind || got.Pos != want {
				t.Errorf("%q: got %#v, want kind %d", text, got, kind)
				continue
			}
			programs, messages = append(programs, before+after), append(messages, got.Msg)
		}
	}
	for i, want := range parseWithCPython(t, programs) {
		if !strings.HasPrefix(want.Error, messages[i]) { // CPython sometimes adds a guess
			t.Errorf("%q: got %q, want %q", programs[i], messages[i], want.Error)
		}
	}
}

func TestWhatIsNotSupportedIsRefusedByName(t *testing.T) {
	for program, name := range map[string]string{
		"async def f(): pass": "async", "@a\nasync def f(): pass": "async", "def f(): await a": "await", "[a async for a in b]": "async",
		"try: a\nexcept* A: b": "except*", "x = 1.5j": "complex", "def f[T](): pass": "type parameters", "class A[T]: pass": "type parameters",
		"type A = int": "type statement", `"\N{DASH}"`: `\N`, `f"\N{DASH}"`: `\N`, `"\ud800"`: "surrogate", "with (a as b, 1j): c": "complex",
	} {
		if got := failure(program, syntax.Python); got == nil || got.Kind != syntax.Unsupported || !strings.Contains(got.Msg, name) || got.Remedy == "" {
			t.Errorf("%q: got %#v", program, got)
		}
	}
}

func TestDepthIsLimited(t *testing.T) {
	for _, c := range []struct {
		start, before, middle, after string
		allowed                      int
	}{
		{"", "1+", "1", "", 900},
		{"", "", "a", ".b", 900},
		{"", "", "a", "()", 900},
		{"", "", "a", "[0]", 900},
		{"if a: b\n", "elif a: b\n", "", "", 900},
		{"[a ", "for a in b ", "]", "", 900},
		{"", "a if b else ", "c", "", 500},
		{"", "-", "1", "", 500},
		{"", "not ", "1", "", 500},
		{"", "2**", "1", "", 500},
		{"", "lambda:", "1", "", 500},
		{"", "(", "1", ")", 200},
		{"", "[1+", "1", "]", 200},
		{"", "f'{", "1", "}'", 100},
		{"match a:\n case ", "[", "1", "]", 0},
	} {
		nested := func(n int) string {
			return c.start + strings.Repeat(c.before, n) + c.middle + strings.Repeat(c.after, n)
		}
		if got := failure(nested(c.allowed), syntax.Python); got != nil && c.allowed > 0 {
			t.Errorf("%q: %v", nested(2), got)
		}
		if got := failure(nested(20_000), syntax.Python); got == nil || got.Kind != syntax.TooComplex {
			t.Errorf("%q: got %v", nested(2), got)
		}
	}
}

func TestIfKnowsItsBranches(t *testing.T) {
	file, err := syntax.Parse("test", "if a: b\nelif c: d\nelse:\n if e: f", syntax.Python)
	if err != nil {
		t.Fatal(err)
	}
	first := file.Body[0].(*syntax.If)
	second := first.OrElse[0].(*syntax.If)
	if first.Elif || first.ElsePos.Line != 0 || !second.Elif || second.ElsePos.Line != 3 || second.OrElse[0].(*syntax.If).Elif {
		t.Errorf("got %+v and %+v", first, second)
	}
}

func TestWalkReachesEveryNode(t *testing.T) {
	for _, program := range samples(t, "python.txt") {
		file, err := syntax.Parse("test", program, syntax.Python)
		if err != nil {
			t.Fatal(err)
		}
		visited := -1 // the dump leaves out the file
		syntax.Walk(file, func(syntax.Node) bool {
			visited++
			return true
		})
		if want := strings.Count(dump(file, false), "("); visited != want {
			t.Errorf("%s\nhas %d nodes, and %d are visited", program, want, visited)
		}
	}
}

// FuzzPython checks that any text gives a tree or an error at one of its own lines.
func FuzzPython(f *testing.F) {
	for _, program := range samples(f, "python.txt") {
		f.Add(program)
	}
	f.Fuzz(func(t *testing.T, program string) {
		lines := 1 + strings.Count(program, "\n") + strings.Count(program, "\r")
		if got := failure(program, syntax.Python); got != nil && (got.Msg == "" || got.Pos.Line < 1 || got.Pos.Line > lines || got.Pos.Col < 1) {
			t.Errorf("got %#v", got)
		}
	})
}

func BenchmarkParseAMegabyte(b *testing.B) {
	const size = 1 << 20
	for name, c := range map[string]struct {
		start, repeated, end string
		dialect              syntax.Dialect
	}{
		"statements": {"", "def f(a, b=1):\n    if a.x > 0: return [b * 2, 'text']\n", "", syntax.Python},
		"list":       {"[", "1,", "]", syntax.Python},
		"strings":    {"", "'a' ", "", syntax.Python},
		"fields":     {"f'", "{a=}", "'", syntax.Python},
		"digits":     {"", strings.Repeat("7", 20_000) + "\n", "", syntax.Starlark},
	} {
		program := c.start + strings.Repeat(c.repeated, size/len(c.repeated)) + c.end
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got := failure(program, c.dialect); got != nil {
					b.Fatal(got)
				}
			}
		})
	}
}
