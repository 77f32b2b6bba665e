package interp_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp/interptest"
)

var (
	programCount = flag.Int("programs", 150, "how many random programs to compare with CPython")
	firstProgram = flag.Int("first-program", 0, "the seed of the first random program")
)

func TestRandomProgramsPrintWhatCPythonDoes(t *testing.T) {
	var sources []string
	for i := range *programCount {
		sources = append(sources, randomProgram(uint64(*firstProgram+i)))
	}
	for i, want := range interptest.CPython(t, sources) {
		if !strings.HasSuffix(want, "the end\n") {
			t.Fatalf("program %d does not reach its end in CPython:\n%s\n%s", *firstProgram+i, sources[i], want)
		}
		t.Run(fmt.Sprint(*firstProgram+i), func(t *testing.T) {
			t.Cleanup(func() {
				if t.Failed() {
					t.Log("\n" + sources[i])
				}
			})
			interptest.Runner{}.Check(t, sources[i], want)
		})
	}
}

// Every loop and function of a random program calls tick, so it ends. Each generator is run to its end, since
// CPython would otherwise run its finally blocks on freeing it.
const randomPrelude = `
class Tired(BaseException): pass
class Oops(ValueError): pass
def tick():
    global fuel
    fuel -= 1
    if fuel < 0: raise Tired
def note(v):
    print("note", v)
    return v
def drive(g, action):
    seen = []
    try:
        seen.append(next(g))
        seen.append(g.throw(Oops(action)) if action % 3 == 0 else g.send(action))
        while True: seen.append(next(g))
    except StopIteration as stop:
        print("returned", stop.value)
    return [v or 0 for v in seen[:6]]
class Guard:
    def __init__(self, n): self.n = n
    def __enter__(self): return note(self.n)
    def __exit__(self, kind, error, traceback):
        print("exit", self.n, kind)
        return self.n % 2 and isinstance(error, Exception)
class Base:
    __match_args__ = ("x", "y")
    y = 5
    def __init__(self, x): self.x = x
    def __repr__(self): return type(self).__name__ + str(vars(self))
    def __add__(self, n): return note(self.x) + n
    def __radd__(self, n): return n - self.x
    def __getitem__(self, i): return (self.x, self.y)[i]
    def method(self, n): return self.x - n
    @property
    def p(self): return self.x * 2
    @p.setter
    def p(self, n): self.x = note(n) // 2
def first(a, b=2, *rest, c=3, **more): return a + b + c + len(rest) + len(more)
def count(a): yield from range(a % 4)
def run(f):
    global fuel
    fuel = 60
    try: print("result", f(1))
    except BaseException as error: print(repr(error), repr(error.__context__), repr(error.__cause__))
    print(xs, ys, d, sorted(z), o, s, n, m)
n, m, s, xs, ys, d, z, o = 3, -7, "ab", [1, 2, 3], [4, 0], {0: 1, 2: 3}, {1, 2}, Base(4)
`

// grammar gives the choices for each symbol, which is written as $name. The first two never recurse.
// The variables a, b and c hold ints and are local, and t holds a list.
var grammar = map[string][]string{
	"var":   {"a", "b", "c", "a", "b", "n", "m"},
	"small": {"0", "1", "2", "3", "-1", "-2", "5"},
	"index": {"0", "-1", "1", "$small", "$int % 3"},
	"part":  {"", "$small", "$int"},
	"slice": {":", "$small:", "$part:$part", "$part:$part:$small"},
	"order": {"<", "==", "<=", ">", ">=", "!="},
	"sign":  {"+", "-", "&", "|", "^", "+", "-", "//", "%"},
	"error": {"Oops", "KeyError", "ValueError", "IndexError", "ZeroDivisionError"},
	"catch": {"Exception", "$error", "Exception", "(LookupError, ArithmeticError)", "NameError"},
	"items": {"xs", "ys", "t"},
	"place": {"$var", "$var", "$var", "$items[$index]", "d[$int % 4]", "o.x", "o.y", "o.p"},
	"int": {
		"$var", "$small", "$var", "$var", "9223372036854775807", "-4611686018427387904", "4294967296", "($int $sign $int)", "($var $sign $int)",
		"($int * $int % 2**70)", "($int % 9) ** ($int % 5)", "($int % 2**66 << ($int & 7))", "($int >> ($int & 63))", "(-$int)", "(~$int)", "note($int)",
		"($int if $test else $int)", "($int and $int)", "($int or $int)", "int($test)", "$walrus", "len($list)", "sum($list)", "max($list, default=$int)",
		"min($int, $int, key=abs)", "$list[$index]", "d[$int % 4]", "d.get($int, $int)", "d.setdefault($int % 4, $int)", "d.pop($int % 4, $int)", "$items.pop()",
		"$list.count($int)", "o.x", "o.y", "o.p", "o[$index]", "(o + $int)", "($int + o)", "o.method($int)", "$function($int)", "$function($int, $int)",
		"$function(c=$int, a=$int)", "$function($int, *$list[:2], **{'c': $int})", "(lambda a, b=$int: $plain)($int)", "int($float)", "round($float)",
		"len($text)", "hash(($int, $int))", "$yield",
	},
	"float": {"0.5", "($var % 999 / 4)", "($float + $int % 99)", "($float * $float % 1e6)", "($int % 99 / $int)", "($float // 0.3)", "-$float", "sum([$float, 0.1, $float])"},
	"test": {
		"$var $order $small", "$var", "$int $order $int", "$int $order $int $order $int", "$float $order $int", "(not $test)", "($test and $test)",
		"($test or $test)", "$int in $list", "$int not in d", "$int in $set", "$list $order $list", "$set $order $set", "$text $order $text", "bool($list)",
		"any(v $order $plain for v in $plainlist)", "($int, $int) $order ($int, $int)",
	},
	"list": {
		"$items", "[$var, $small]", "$items", "[]", "[$int, $int, $int]", "$list[$slice]", "($list + $list)[:7]", "($list * $small)[:7]", "[*$list[:4], $int]",
		"sorted($list)", "sorted($list, key=lambda v: v % 3, reverse=bool($test))", "list(reversed($list))", "list(range($small, $int % 7))", "sorted($set)",
		"list(d)", "list(d.values())", "[v + $plain for v in $plainlist]", "[a for a in $plainlist if a $order $plain]", "[i * v for i, v in enumerate($plainlist)]",
		"[v - w for v in $plainlist[:2] for w in $items[:3]]", "[f() for f in [lambda: b + v for v in $plainlist]]", "list({v % 3: $plain for v in $plainlist}.values())",
		"list(map(max, $list, $list))", "list(filter(None, $list))", "drive($generator($int), $int)", "($list if $test else $list)",
	},
	"set":  {"z", "{$var, $small}", "set($list)", "($set | $set)", "($set & $set)", "($set - $set)", "($set ^ $set)", "{v % 5 for v in $plainlist}", "(d.keys() & $list)"},
	"text": {"s", "'x'", "str($int)", "($text + $text)", "$text[$slice]", "f'{$var:+}{($int)}'", "f'{($float):.2f}'", "'-'.join(map(str, $list))", "repr($list)"},
	"simple": {
		"$place = $int", "print($int, a, b, c)", "$place = $int", "$place $sign= $int", "$var $sign= $int", "$place = $place = $int", "$place, $place = $int, $int",
		"a, b = b, a", "$place, *t = $list", "[$place, ($place, $place)] = $int, o", "$items = $list", "s = $text[:9]", "print($list, $text)", "print($float, $test)",
		"$items.append($int)", "$items.insert($int % 9 - 4, $int)", "$items.remove($int)", "$items.sort()", "$items.reverse()", "$items += $list[:2]",
		"$items[$slice] = $list[:3]", "del $items[$slice]", "del $items[$index]", "del d[$int % 4]", "d.update(zip(range(3), $list))", "d |= {$int % 4: $int}",
		"z ^= set($set)", "z.add($int)", "z.discard($int)", "o = $class($int)", "Base.y = $int", "vars(o).pop('y', 0)", "assert $test, $int", "$yield",
		"if $test: $jump", "if $test: $jump", "if $test: del c",
	},
	"pattern": {"[]", "[a]", "[0, *t]", "[*_, b] if b > $small", "[a, (1 | 2) as b, *_]", "{0: c}", "Base(a, y=5)", "int(b)", "[*t, a, _]"},
}

var symbolPattern = regexp.MustCompile(`\$[a-z]+`)

// programWriter writes one random program.
type programWriter struct {
	*rand.Rand
	text                           strings.Builder
	functions, generators, classes []string // those that are complete, so that nothing recurses
	names                          int
}

// writingScope is what the place that is being written allows.
type writingScope struct {
	indent                      int
	inLoop, inHandler, mayYield bool
	plain                       bool // in a comprehension or a lambda, where := and yield mean something else
}

func randomProgram(seed uint64) string {
	w := programWriter{Rand: rand.New(rand.NewPCG(seed, 0)), functions: []string{"first"}, generators: []string{"count"}, classes: []string{"Base"}}
	w.text.WriteString(randomPrelude)
	for range 6 {
		switch name := w.newName(); w.IntN(5) {
		case 0:
			w.function(writingScope{mayYield: true}, name+"(a, b=1, c=2)", "t = [a]; yield a")
			w.generators = append(w.generators, name)
			w.line(writingScope{}, "run(lambda a: drive("+name+"(a), $small))")
		case 1:
			w.line(writingScope{}, "class "+name+"($class):")
			w.line(writingScope{indent: 1}, "y = $small")
			w.function(writingScope{indent: 1}, "method(self, a)", "b, c, t = super().method(a), self.y, [a]")
			w.classes = append(w.classes, name)
			w.line(writingScope{}, "run("+name+"($small).method)")
		default:
			w.function(writingScope{}, name+"(a, b=$small, *t, c=$small)", "t = [*t, a]")
			w.functions = append(w.functions, name)
			w.line(writingScope{}, "run("+name+")")
		}
	}
	return w.text.String() + "print('the end')\n"
}

func (w *programWriter) newName() string {
	w.names++
	return fmt.Sprint("f", w.names)
}

func (w *programWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *programWriter) line(s writingScope, template string) {
	w.text.WriteString(strings.Repeat("    ", s.indent) + w.expand(s, template, 3) + "\n")
}

func (w *programWriter) expand(s writingScope, template string, depth int) string {
	return symbolPattern.ReplaceAllStringFunc(template, func(symbol string) string {
		inner, choices := s, grammar[symbol[1:]]
		switch symbol {
		case "$function":
			return w.pick(w.functions...)
		case "$generator":
			return w.pick(w.generators...)
		case "$class":
			return w.pick(w.classes...)
		case "$plain":
			inner.plain, choices = true, grammar["int"]
		case "$plainlist":
			inner.plain, choices = true, []string{"$list[:5]", "$items[:]"}
		case "$walrus":
			choices = onlyIf(!s.plain, "($var := $int)", "($var := $int)")
		case "$yield":
			choices = onlyIf(s.mayYield && !s.plain, "((yield $int) or 0)", "((yield from $generator($int)) or 0)")
		case "$jump":
			choices = []string{"return $int", "raise $error($int)", "raise $error from $error($small)"}
			if s.inLoop {
				choices = append(choices, "break", "continue", "break", "continue")
			}
			if s.inHandler {
				choices = append(choices, "raise", "raise")
			}
		}
		if depth <= 0 {
			choices = choices[:2]
		}
		return w.expand(inner, w.pick(choices...), depth-1)
	})
}

// onlyIf returns choices for an int if they are allowed, and otherwise harmless ones.
func onlyIf(allowed bool, choices ...string) []string {
	if allowed {
		return choices
	}
	return grammar["small"]
}

func (w *programWriter) function(s writingScope, header, opening string) {
	w.line(s, "def "+header+":")
	s.indent++
	w.line(s, "global n, m, s, xs, ys, d, z, o")
	w.line(s, opening)
	w.line(s, "tick()")
	for range 1 + w.IntN(3) {
		w.block(s, "try:", "")
		w.line(s, "except Exception as error: print(repr(error))")
	}
	w.line(s, "return $int")
}

// block writes a header, and some statements below it.
func (w *programWriter) block(s writingScope, header, opening string) {
	w.line(s, header)
	s.indent++
	if opening != "" {
		w.line(s, opening)
	}
	for range 1 + w.IntN(3) {
		w.statement(s)
	}
}

func (w *programWriter) maybeBlock(s writingScope, header string) {
	if w.IntN(3) == 0 {
		w.block(s, header, "")
	}
}

func (w *programWriter) statement(s writingScope) {
	const kinds = 9
	switch w.IntN(kinds + s.indent*s.indent*s.indent/2) {
	case 0:
		w.block(s, "if $test:", "")
		w.maybeBlock(s, "elif $test:")
		w.maybeBlock(s, "else:")
	case 1, 2:
		body := s
		body.inLoop = true
		w.block(body, w.pick("while $test:", "for $place in $list:", "for $var in range($int % 4):", "for a, b in list(d.items()):", "for b, c in zip($list, $list):"), "tick()")
		w.maybeBlock(s, "else:")
	case 3, 4:
		w.block(s, "try:", "")
		handler := s
		handler.inHandler = true
		w.block(handler, "except $catch as error:", "print(repr(error), repr(error.__context__))")
		w.maybeBlock(handler, "except $catch:")
		w.maybeBlock(s, "else:")
		w.maybeBlock(s, "finally:")
	case 5:
		w.block(s, "try:", "")
		w.block(s, "finally:", "")
	case 6:
		w.block(s, w.pick("with Guard($int):", "with Guard($small) as $place, Guard($int):"), "")
	case 7:
		w.line(s, "match "+w.pick("$list", "$list", "d", "o", "$int")+":")
		s.indent++
		w.block(s, "case $pattern:", "")
		w.block(s, "case $pattern:", "")
		w.maybeBlock(s, "case _:")
	case 8:
		name := w.newName()
		w.function(writingScope{indent: s.indent}, name+"(a)", "nonlocal b, c; t = [b]")
		w.line(s, "$place = "+name+"($int)")
	default:
		w.line(s, "$simple")
	}
}
