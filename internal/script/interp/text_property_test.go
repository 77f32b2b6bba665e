package interp_test

import (
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp/interptest"
)

var (
	expressionSeed  = flag.Uint64("expression-seed", 1, "the seed of the random expressions")
	expressionCount = flag.Int("expressions", 2500, "how many random expressions of each kind to compare with CPython")
)

// expressionMaker writes random Python expressions.
type expressionMaker struct{ *rand.Rand }

func (m expressionMaker) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m expressionMaker) word(choices string) string { return m.pick(strings.Fields(choices)...) }

func (m expressionMaker) maybe(choices ...string) string {
	if m.IntN(3) > 0 {
		return ""
	}
	return m.pick(choices...)
}

// jumble joins up to most of the pieces.
func (m expressionMaker) jumble(most int, pieces ...string) (s string) {
	for range m.IntN(most + 1) {
		s += m.pick(pieces...)
	}
	return s
}

func (m expressionMaker) between(least, most int) string {
	return strconv.Itoa(least + m.IntN(most-least+1))
}

func (m expressionMaker) integer() string {
	n := big.NewInt(m.Int64N(5) - 2)
	switch m.IntN(4) {
	case 0:
		n.Add(n, new(big.Int).Lsh(big.NewInt(1), []uint{31, 32, 53, 62, 63, 64, 128, 1023}[m.IntN(8)]))
	case 1:
		n.SetInt64(m.Int64() >> m.IntN(64))
	case 2:
		n.Mul(big.NewInt(m.Int64()), big.NewInt(m.Int64()>>m.IntN(64)))
	}
	return "(" + m.maybe("-") + n.String() + ")"
}

func (m expressionMaker) float() string {
	var x float64
	switch m.IntN(6) {
	case 0:
		return m.word("0.0 (-0.0) inf (-inf) nan 1.0 0.5 1e16 1e-4 5e-324 9007199254740992.0 9223372036854775808.0 999999.5 9.9999e-5")
	case 1:
		x = math.Float64frombits(m.Uint64N(0x7ff << 52))
	case 2:
		x = float64(m.IntN(4000)) / 8
	case 3:
		x = float64(m.IntN(100000)) / math.Pow10(m.IntN(7))
	default:
		x = m.Float64() * math.Pow10(m.IntN(28)-8)
	}
	return "(" + m.maybe("-") + strconv.FormatFloat(x, 'e', -1, 64) + ")"
}

func (m expressionMaker) number() string {
	return m.pick(m.integer(), m.float(), m.float(), m.integer(), "True")
}

func (m expressionMaker) text(most int) string {
	return strconv.Quote(m.jumble(most, "a", "a", "b", "B", " ", " ", "é", "Σ", "😀", "\n", "\r", "\t", "-", "1", "'", "\u00a0"))
}

func (m expressionMaker) bytes(most int) string {
	return `b"` + m.jumble(most, "a", "a", "B", " ", `\n`, `\x1c`, "'", "1", `\xc3`, `\xa9`, `\xe2`, `\x80`, `\xf0`, `\xed`) + `"`
}

func (m expressionMaker) arithmetic() string {
	switch m.IntN(10) {
	case 0:
		return m.integer() + m.word("<< >> **") + m.between(0, 70)
	case 1:
		return m.integer() + m.word("& | ^") + m.integer()
	case 2:
		return m.word("hash abs int float - + round bool") + "(" + m.number() + ")"
	case 3:
		return "divmod(" + m.number() + ", " + m.number() + ")"
	case 4:
		return "pow(" + m.integer() + ", " + m.integer() + ", " + m.integer() + ")"
	}
	return m.number() + m.word("+ - * / // % / // % < <= == != >") + m.number()
}

func (m expressionMaker) conversion() string {
	switch m.IntN(6) {
	case 0:
		return m.float() + m.pick("", ".hex()", ".as_integer_ratio()")
	case 1:
		return fmt.Sprintf("%s(%q)", m.word("float float float.fromhex"), m.jumble(6, "1", "0", "25", "_", ".", "e", "p", "-", "+", " ", "inf", "٣", "0x"))
	case 2:
		return fmt.Sprintf("int(%q, %s)", m.jumble(5, "1", "0", "0", "7777777777", "_", "x", "b", "f", "-", " ", "0o"), m.word("0 2 8 10 16 36"))
	}
	return "round(" + m.number() + ", " + m.pick(m.between(-3, 6), m.between(-25, 25)) + ")"
}

func (m expressionMaker) formatSpec() string {
	spec := m.maybe("<", ">", "^", "=", "*<", "0=", "é^", "0>") + m.maybe("+", "-", " ") + m.maybe("z", "", "") + m.maybe("#") + m.maybe("0") +
		m.maybe(m.between(0, 30)) + m.maybe(",", "_") + m.pick("", "."+m.between(0, 4), m.maybe("."+m.between(0, 25)))
	return fmt.Sprintf("format(%s, %q)", m.pick(m.number(), m.number(), m.float(), m.text(6)), spec+m.pick("", m.word("d b o x X n s"), m.word("e E f F g G n %")))
}

func (m expressionMaker) template() string {
	switch m.IntN(4) {
	case 0:
		template := m.jumble(7, "{", "{", "}", "}", "{}", "{0}", "0", "1", "k", ":", "!", "r", "[", "]", ".", "real", ">4", "é")
		return fmt.Sprintf("%q.format(3, 'xy', k=[1, 2])", template)
	case 1:
		template := m.jumble(5, "%", "%", "%s", "d", "(k)", "(", "*", ".", "2", "l", "c", "r", "-", " ")
		return fmt.Sprintf("%s%q %% %s", m.maybe("b"), template, m.pick("()", "65", "(4, 66)", "{'k': 67}", "[1]", "'a'", "b'a'"))
	}
	template := "%" + m.jumble(3, "-", "+", " ", "#", "0") + m.maybe(m.between(1, 20)) + m.maybe("."+m.between(0, 20)) + m.word("d i o x X e E f F g G s r a")
	return fmt.Sprintf("%q %% %s", template, m.pick(m.number(), m.number(), m.number(), m.text(5)))
}

func (m expressionMaker) method() string {
	text := m.text
	if m.IntN(3) == 0 {
		text = m.bytes
	}
	receiver := text(9)
	if receiver[0] == 'b' && m.IntN(2) == 0 {
		receiver = "bytearray(" + receiver + ")"
	}
	index := func() string { return m.pick(m.between(-11, 11), m.between(-3, 3), "None") }
	return receiver + m.pick(
		"."+m.word("find rfind index count startswith endswith")+"("+text(2)+m.maybe(", "+index(), ", "+index()+", "+index())+")",
		"."+m.word("split rsplit")+"("+m.pick("None", text(2))+m.maybe(", "+m.between(-1, 2))+")",
		"."+m.word("partition rpartition strip lstrip rstrip removeprefix removesuffix")+"("+text(2)+")",
		"."+m.word("lower upper title capitalize swapcase islower isupper istitle isalpha isalnum isspace strip splitlines")+"()",
		"."+m.word("center ljust rjust zfill expandtabs splitlines")+"("+m.between(-1, 12)+")",
		".replace("+text(2)+", "+text(2)+m.maybe(", "+m.between(-1, 2))+")",
		"["+index()+":"+index()+m.maybe(":"+index())+"]",
		m.pick("["+m.between(-9, 9)+"]", " < "+text(3), ".join(["+text(2)+", "+text(2)+"])"),
		m.pick(".decode", ".encode")+"('"+m.word("utf-8 utf-8 ascii latin-1")+"', '"+m.word("strict replace backslashreplace")+"')",
	)
}

const expressionPrelude = `inf, nan = float("inf"), float("nan")
def show(f):
    try:
        print(ascii(f()))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)))
`

func compareExpressions(t *testing.T, expressions []string) {
	t.Helper()
	source := expressionPrelude + "show(lambda: " + strings.Join(expressions, ")\nshow(lambda: ") + ")\n"
	want := strings.Split(interptest.CPython(t, []string{source})[0], "\n")
	output, err := interptest.Run(t, source)
	got := strings.Split(output, "\n")
	if err != nil {
		t.Fatalf("%s: %v", expressions[len(got)-1], err)
	}
	failures := 0
	for i, expression := range expressions {
		if got[i] != want[i] {
			t.Errorf("%.300s\n got %.300s\nwant %.300s", expression, got[i], want[i])
			if failures++; failures == 12 {
				return
			}
		}
	}
}

func TestRandomExpressionsMatchCPython(t *testing.T) {
	for name, next := range map[string]func(expressionMaker) string{
		"arithmetic": expressionMaker.arithmetic, "conversion": expressionMaker.conversion, "spec": expressionMaker.formatSpec,
		"template": expressionMaker.template, "method": expressionMaker.method,
	} {
		t.Run(name, func(t *testing.T) {
			m := expressionMaker{rand.New(rand.NewPCG(*expressionSeed, 0))}
			var expressions []string
			for len(expressions) < *expressionCount {
				if e := next(m); e != "hash(nan)" { // which is an address in CPython
					expressions = append(expressions, e)
				}
			}
			compareExpressions(t, expressions)
		})
	}
}

// Unicode 15.0 has no case and no class outside these ranges, but for letters and marks in whole blocks.
func TestEveryCharacterMatchesCPython(t *testing.T) {
	const characters = "map(chr, [*range(0x3500), *range(0xa000, 0xac00), *range(0xf900, 0x12500), *range(0x16a00, 0x17000), *range(0x1d000, 0x1fc00)])"
	digest := func(text string) string { return "int.from_bytes(" + text + ".encode()) % (2**61 - 1)" }
	var expressions []string
	for _, call := range []string{"c.upper() + c.lower() + c.title() + c.swapcase() + c.casefold()", "repr(c)", "('a' + c + 'Σ').lower()", "str(len(c.splitlines()[0]))"} {
		expressions = append(expressions, digest("''.join(["+call+" for c in "+characters+"])"))
	}
	for name := range strings.FieldsSeq("alpha alnum decimal digit numeric space lower upper title identifier") {
		expressions = append(expressions, digest("''.join(filter(str.is"+name+", "+characters+"))"))
	}
	expressions = append(expressions, digest("''.join([c for c in "+characters+" if ('a' + c).isidentifier()])"), "[int(c) for c in "+characters+" if c.isdecimal()]")
	compareExpressions(t, expressions)
}
