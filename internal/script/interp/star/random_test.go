package star_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var scale = flag.Int("scale", 1, "multiplies the number of random programs")

// grammar gives the alternatives for each symbol. In them, $ and a letter stands for a symbol. The first few
// of each recursive symbol, as many as leaves says, lead to no deeper one.
var grammar = map[byte][]string{
	'i': {"0", "1", "2", "3", "-1", "-2", "7", "n", "$i + $i", "$i - $i", "$i * $i", "$i // $i", "$i % $i", "($i & $i)", "($i | $i)", "($i ^ $i)", "~$i", "-$i", "len($c)", "($i)"},
	'b': {"9007199254740993", "(1 << 31)", "(-1 << 31)", "(1 << 63)", "(-1 << 63)", "9223372036854775807", "(1 << 70)", "(1 << 511)", "($b * $b)", "($b + $i)", "-$b", "($b >> $i)", "($i << $i)"},
	'f': {"0.0", "-0.0", "0.1", "1.0", "-2.5", "1e6", "1e-7", "1e308", "123456.789", `float("inf")`, `float("nan")`, "($n / $n)", "($f // $n)", "($n % $f)", "($f * $n)", "($n - $f)", "-$f"},
	'n': {"$i", "$f", "$b"},
	's': {
		`""`, `"a"`, `"aa"`, `"banana"`, `"Hello, World"`, `" a  b\tc\n"`, `"a\r\nb\n\n"`, `"é世😿"`, `"é"[:1]`, `"ǅß\u00a0İ"`, `"12"`, `"-0x1F"`, `"1e3"`, `"0b1"`, `"1_0"`, `","`, `"'\"\x1c"`,
		"($s + $s)", "str($e)", "repr($e)", "$s[$x:$x]", "$s[$i]", "($p % $e)", "$p.format($A)", "($s * $i)", "type($e)",
	},
	'p': {`"%s"`, `"%r|%d"`, `"%x%%"`, `"%e %g"`, `"%f"`, `"%c"`, `"%(a)s"`, `"%o %X %i"`, `"%5d"`, `"{}"`, `"{1}{0!r}"`, `"{a}{{}}"`, `"{} {:}"`, `"{!s:3}"`},
	'l': {"[]", "[1, 2, 3]", "xs", `["b", "a"]`, "[$e]", "[$e, $e]", "[$n, $n, $n, $n]", "[$s, $s]", "[$e for v in $c]", "[v for v in $c if $e]", "[(v, w) for v in $c for w in $c]", "($l + $l)", "$l[$x:$x:$x]", "freeze($l)"},
	't': {"()", "(1,)", "(1, 2)", `("a", "b")`, "($e,)", "($e, $e)", "($n, $s)", "($t + $t)"},
	'd': {"{}", `{"a": 1, 2: "b"}`, "d", "{$k: $e}", "{$k: $e, $k: $e}", "{v: $e for v in $c}", "($d | $d)", "dict([$t, $t])", "freeze($d)"},
	'z': {"set()", "set([3, 1, 2])", "z", "set([$k, $k, $k])", "set($c)", "($z | $z)", "($z & $z)", "($z - $z)", "($z ^ $z)", "freeze($z)"},
	'r': {"range(3)", "range(0)", "range(9, 0, -2)", "range($i % 9, $i % 9, $i)", "$r[$x:$x:$x]"},
	'y': {`b""`, `b"a\xff"`, "bytes($e)", "$y[$i]", "($y + $y)"},
	'c': {"$l", "$l", "$t", "$d", "$z", "$r", "$s.elems()", "$s.codepoints()", "$s.elem_ords()", "$s.codepoint_ords()", "$y.elems()"},
	'k': {"$i", "$i", "$s", "$n", "True", "None", "$t"},
	'x': {"", "$i", "$i", "None", "$a"},
	'a': {"$i", "$n", "$s", "$s", "$c", "$c", "$y", "None", "True", "False", "v", "len", "(lambda v: $e)"},
	'A': {"", "$a", "$a", "$a", "$a, $a", "$s, $i", "$s, $x1, $i", "$a, $a, $a", "$a, a = $a", "*$c", "**$d"},
	'e': {
		"$a", "$a", "($a $o $a)", "($e $o $e)", "($n $o $n)", "($l $o $l)", "($t $o $t)", "($z $o $z)", "($s $o $s)", "($k in $c)", "(not $e)", "(-$a)", "(+$a)", "(~$a)", "($e if $e else $e)",
		"$c[$k]", "($a)[$a]", "($a)[$x:$x]", "$F($A)", "$F($a)", "$F($c)", "$F($c, key = $K)", "sorted($c, key = $K, reverse = $a)", "int($s, $i * 8)", "$s.$S($A)", "$s.$S($s)", "$s.$S()", "$s.$S(None, $i)",
		"$l.$L($A)", "$d.$D($A)", "$d.$D($k)", "$z.$Z($a)", "$z.$Z($c)", "$z.$Z($k)", "$z.$Z()", "f($A)",
	},
	'o': strings.Fields("+ - * / // % & | ^ >> == != < <= > >= in and or"),
	'F': strings.Fields("abs all any bool bytes chr dict dir enumerate float getattr hasattr hash int len list max min ord print repr reversed set sorted str tuple type zip"),
	'K': {"str", "len", "(lambda v: -v)", "(lambda v: xs.append(v))", "$a"},
	'S': strings.Fields(`capitalize count endswith find format index isalnum isalpha isdigit islower isspace istitle isupper join lower lstrip partition removeprefix
		removesuffix replace rfind rindex rpartition rsplit rstrip split splitlines startswith strip title upper`),
	'L': strings.Fields("append clear extend index insert pop remove"),
	'D': strings.Fields("clear get items keys pop popitem setdefault update values"),
	'Z': strings.Fields("add clear difference discard intersection issubset issuperset pop remove symmetric_difference union update"),

	// Statements. An @ stands for a line break, and braces around lines for indentation.
	'B': {"$T", "$T@$T", "$T@$T@$T"},
	'T': {
		"print($i)", "n = $i % 50", "xs.append($i)", "d[$k] = $i", "z.add($i)", "print(n, xs, d, z, v)", "catch(lambda: print($e))", "catch(lambda: print($e))", "xs += [$i]", "xs = [n, $i]", "d |= {n: $i}", "z |= $z",
		"n, v = $i, $i", "xs[0] += $i", "xs[say(0)] = say($i)", "n += say($i) and say($i)", "fs.append(lambda: (n, v))", "fs += [lambda: v for v in $c]", "print([g() for g in fs])",
		"print(f(say(1), a = say(2), *[say(3)], **{'b': say(4)}))", "print({say($i): say(1), say($i): say(2)})",
		"if $i:«$B»", "if $n < $n:«$B»@else:«$B»", "for v in $c:«$B»", "for v in [$i, $i]:«$B@if $i: $J@$B»", "for v in $V:«if $i: $J@catch(lambda: $V.clear())»@$V.clear()",
		"m = 0@while m < 2 and say(True):«m += 1@print(v)@if $i: $J»", "def g(v = $i):«n = $i@$B@return n»@print(g())",
	},
	'J': {"break", "continue", "pass"},
	'V': {"xs", "d", "z"},
}

var leaves = map[byte]int{'i': 8, 'b': 8, 'f': 11, 's': 17, 'l': 4, 't': 4, 'd': 3, 'z': 3, 'r': 3, 'y': 2, 'e': 1, 'a': 12, 'T': 21}

var symbol = regexp.MustCompile(`\$(x1|\w)`)

func generate(rng *rand.Rand, name byte, depth int) string {
	choices := grammar[name]
	if n := leaves[name]; n > 0 && (depth <= 0 || name != 'e' && name != 'T' && rng.IntN(2) == 0) {
		choices = choices[:n]
	}
	if leaves[name] > 0 && name != 'a' {
		depth--
	}
	return symbol.ReplaceAllStringFunc(choices[rng.IntN(len(choices))], func(found string) string {
		text := generate(rng, found[1], depth)
		if found == "$x1" && text == "" {
			return "None"
		}
		return text
	})
}

// layOut turns the marks of generated statements into lines and indentation.
func layOut(text string) string {
	var out strings.Builder
	level := 0
	for _, r := range text {
		switch r {
		case '«':
			level++
			fallthrough
		case '@':
			out.WriteString("\n" + strings.Repeat(" ", level))
		case '»':
			level--
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

const (
	functions = "def f(p = 0, *rest, a = 1, **others):« return p, rest, a, others»@def say(x):«print(x)@return x»@"
	variables = "n, v, xs, d, z, fs = 5, 2, [4, 1.5], {1: 2}, set([2, 5]), []@"
)

// testRandom compares programs, and checks that enough of them run to their end.
func testRandom(t *testing.T, count int, program func(*rand.Rand) string) {
	t.Helper()
	finished := 0
	count *= *scale
	for seed, failures := 0, 0; seed < count && failures < 15; seed++ {
		source := layOut(program(rand.New(rand.NewPCG(uint64(seed), 0))))
		got, want := runOurs(t, source), runOracle(source)
		if !got.matches(want) {
			t.Errorf("seed %d: %s\n%s", seed, difference(got, want), source[len(layOut(functions)):])
			failures++
		} else if got.failure == "" {
			finished++
		}
	}
	t.Logf("%d of %d ran to their end", finished, count)
	if finished < count/4 && !t.Failed() {
		t.Error("too few")
	}
}

func TestRandomExpressions(t *testing.T) {
	testRandom(t, 5000, func(rng *rand.Rand) string {
		return functions + variables + fmt.Sprintf("print([%s], xs, d, z)", generate(rng, 'e', 1+rng.IntN(3)))
	})
}

func TestRandomPrograms(t *testing.T) {
	testRandom(t, 500, func(rng *rand.Rand) string {
		body := variables + generate(rng, 'B', 3) + "@" + generate(rng, 'B', 2) + "@print(n, v, xs, d, z)"
		if rng.IntN(2) == 0 {
			body = "def main():«" + body + "»@main()"
		}
		return functions + body
	})
}
