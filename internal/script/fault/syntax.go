package fault

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"go.starlark.net/syntax"
	"golang.org/x/text/width"

	"github.com/playfield/playfield/internal/script/source"
)

// habits are ways of writing from Python and elsewhere, matched against a line
// that does not parse, with its strings and comments blanked.
var habits = []rule{
	{`^\s*(import|from)\s`, "A script has no import.",
		`Drawing, maths and random numbers are built in: write sqrt(x) or randint(1, 6). For a file of your own, write load("helpers.star", "name").`},
	{`^\s*(global|nonlocal)\s+([\pL\d_]+)`, "A script has no $1: whatever changes lives under game.",
		"Remove this line, write game.$2 wherever you use $2, and give it its first value in setup."},
	{`^\s*class\s`, "A script has no classes.", "Keep the fields in an obj, as in obj(x=0, y=0), and write functions that take it."},
	{`^\s*(try|except|finally|raise|with)\b`, "A script has no $1.", `Test with if before you do what might go wrong. To stop with a message, write fail("why").`},
	{`^\s*del\s`, "A script has no del.", "Write items.pop(index) for a list, or table.pop(key) for a dict."},
	{`(^|[^\pL\d_])[fF][rR]?"`, `A script has no f-strings such as f"Score: {n}".`, `Write "Score: {}".format(n), or "Score: " + str(n).`},
	{`[\pL\d_)\]]\s*\*\*`, "A script has no ** for powers.", "Write pow(x, 2), or x * x."},
	{`\sis\s+not\s`, `A script has no "is not".`, "Write != instead, as in x != None."},
	{`\sis\s`, `A script has no "is".`, "Write == instead, as in x == None."},
	{`^\s*else\s*if\b`, `"else if" is one word here.`, "Write elif."},
	{`^\s*else\s+[^:\s]`, "else takes no condition.", "Write elif with the condition, or just else:"},
	{`([\pL\d_.]+)\s*(\+\+|--)\s*;?\s*$`, "A script has no $2.", "Write $1 += 1 to add one, or $1 -= 1 to take one away."},
	{`&&|\|\|`, "A script has no && or ||.", "Write the words and, or."},
	{`!([^=]|$)`, "A script has no ! for not.", "Write the word not."},
	{`^\s*(//|/\*)`, "Comments start with # here.", "Write # in place of $1."},
	{`=<|=>|<>`, "This comparison is written another way.", "Use <=, >= or !=."},
	{`^\s*(if|elif|while)\b[^(]*[^=!<>(]=[^=]|^\s*(if|elif|while)\s*\([^(]*[^=!<>(]=[^=]`, "One = gives a value, and cannot ask a question.", "To compare, write ==."},
	{`^\s*print\s+[^(\s=]`, "print needs brackets.", `Write print("hello").`},
	{`^\s*(var|let|const|function)\s+[\pL_]`, `A script has no "$1".`, "Write x = 1 for a variable, and def name(): for a function."},
	{`^\s*def\s+([\pL\d_]+)\s*:`, "A function's name needs brackets after it.", "Write def $1():"},
	{`\([^()\[\]]*(\([^()]*\)[^()\[\]]*)*\sfor\s[^\]]*$`, "A for inside a call needs square brackets around it.", "Write sum([x for x in items]), with [ and ]."},
	{`[.(,]\s*(as|class|del|except|from|global|import|in|is|lambda|load|pass|raise|try|with|yield)\s*(=[^=]|$|\.)`, `"$1" is a reserved word, so it cannot be a name.`, "Choose another name, such as ${1}_."},
}

var parseErrors = []rule{
	{`does not associate with`, "A script cannot chain comparisons, as in 0 < x < 2.", "Join two comparisons with and: 0 < x and x < 2."},
	{`^got (newline|end of file), want ':'`, "A colon is missing at the end of this line.", "Lines that start with def, if, elif, else, for or while end with :"},
	{`want indent`, "The line before this ends with a colon, but nothing is indented under it.", "Indent the lines that belong to it by four spaces. If there are none yet, write pass."},
	{`^got indent`, "This line is indented more than the one before it.", "Line it up with its neighbours. Only a line that ends with a colon starts a deeper block."},
	{`^unindent does not match`, "This line's indentation matches none of the lines above it.", "Use four spaces for each level, and do not mix tabs with spaces."},
	{`^got (else|elif),`, "This $1 has no if to belong to.", "Indent it exactly as far as its if, with nothing at that depth between them."},
	{`^unexpected (newline|EOF) in string`, "A text's closing quote is missing.", "End the text with the same kind of quote that starts it."},
	{`^invalid escape sequence`, `A backslash in a text starts a special character, such as \n.`, `In a file's path write / instead. For a backslash itself, write two.`},
	{`octal literal`, "A number cannot start with 0.", "Leave out the zeros in front."},
	{`^unexpected '(.)'`, "This $1 closes nothing.", "Remove it, or add the bracket that should open it."},
	{`^got (newline|end of file), want primary`, "This line ends too soon.", "Finish it: a value is missing after the last sign."},
	{`^got (identifier|\w+ literal), want (','|'[)\]}]')`, "Two values stand side by side.", "Put a comma or a sign such as + between them."},
	{`^(break|continue) not in a loop`, "$1 works only inside for or while.", "To leave a function early, write return."},
	{`^return statement not within`, "return works only inside a function.", "Indent it under a def."},
	{`^load statement within`, "load works only at the top level.", "Move it to the start of the file, unindented."},
	{`^load statement must import`, "load needs the names to take from the file.", `Write load("helpers.star", "name").`},
	{`^can't assign to`, "What stands left of = cannot be given a value.", "Put a name or a field there, such as game.x. To compare, write ==."},
	{`^positional argument may not follow named`, "A value without a name comes after one with a name.", "Put the unnamed values first, or name them all."},
}

// Syntax explains why a script does not parse.
func Syntax(file, text string, err syntax.Error) *Fault {
	code, line, column := source.Code(text), int(err.Pos.Line), int(err.Pos.Col)
	// The parser has by now read past the token that it names.
	if strings.HasPrefix(err.Msg, "got newline") && column == 1 {
		line, column = line-1, 0
	}
	lines := strings.Split(code, "\n")
	for line > 1 && (line > len(lines) || strings.Trim(lines[line-1], " \t") == "") {
		line, column = line-1, 0
	}
	for i, r := range []rune(lineOf(code, line)) {
		if f := strayCharacter(r); f != nil {
			return f.At(file, text, line, i+1)
		}
	}
	layout := regexp.MustCompile(`indent|outdent|in string|associate`).MatchString(err.Msg)
	if opened, at, bracket := unclosed(code); opened > 0 && opened <= line && !layout {
		return New(fmt.Sprintf("This %c is never closed.", bracket), fmt.Sprintf("Add the %c that belongs to it.", closers[bracket])).At(file, text, opened, at)
	}
	var habit *Fault
	if !layout {
		habit = apply(habits, lineOf(code, line))
	}
	return cmp.Or(habit, Misplaced(err.Msg)).At(file, text, line, column)
}

// Misplaced explains one of Starlark's messages about a script's structure.
func Misplaced(message string) *Fault {
	return cmp.Or(apply(parseErrors, message),
		New("This line cannot be read ("+message+").", "Look for a missing comma, bracket or quote, here and on the line before."))
}

// lookalikes are what input methods and word processors put for plain signs,
// besides the full-width forms.
var lookalikes = map[rune]rune{
	'“': '"', '”': '"', '„': '"', '「': '"', '」': '"', '‘': '\'', '’': '\'', '´': '\'', '`': '\'', '。': '.', '、': ',',
	'【': '[', '】': ']', '《': '<', '》': '>', '−': '-', '–': '-', '—': '-', '×': '*', '÷': '/', '\u00a0': ' ',
}

// strayCharacter explains a character that has no place outside a string.
func strayCharacter(r rune) *Fault {
	plain := cmp.Or(lookalikes[r], width.LookupRune(r).Folded())
	switch {
	case r < 128 && plain == 0 || unicode.IsLetter(r):
		return nil
	case plain == ' ':
		return New("There is a full-width or non-breaking space here, which only looks like a plain one.",
			"Type the spaces of this line again, with the keyboard set to English.")
	case plain > 0 && plain < 128:
		return New(fmt.Sprintf("%c is a full-width or typographic character, which only looks like %c", r, plain),
			fmt.Sprintf("Set the keyboard to English (half-width), and type the plain %c in its place.", plain))
	}
	return New(fmt.Sprintf("The character %q (%U) can stand only inside quotes or a comment.", r, r), "Remove it, or put it inside quotes.")
}

var closers = map[rune]rune{'(': ')', '[': ']', '{': '}'}

// unclosed finds a bracket that is never closed, or closed by the wrong kind.
func unclosed(code string) (line, column int, bracket rune) {
	type open struct {
		line, column int
		bracket      rune
	}
	var stack []open
scan:
	for n, text := range strings.Split(code, "\n") {
		for i, r := range []rune(text) {
			switch {
			case closers[r] != 0:
				stack = append(stack, open{n + 1, i + 1, r})
			case !strings.ContainsRune(")]}", r) || len(stack) == 0:
			case closers[stack[len(stack)-1].bracket] != r:
				break scan
			default:
				stack = stack[:len(stack)-1]
			}
		}
	}
	if len(stack) == 0 {
		return 0, 0, 0
	}
	last := stack[len(stack)-1]
	return last.line, last.column, last.bracket
}
