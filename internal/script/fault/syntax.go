package fault

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/syntax"
	"golang.org/x/text/width"

	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
)

// foreignSyntax recognises syntax from Python and other languages. The rules are matched
// against a line that does not parse, with its strings and comments blanked.
var foreignSyntax = []rule{
	{`^\s*(import|from)\s+[\pL_.]`, "A script has no import.",
		`Drawing, maths and random numbers are built in: write sqrt(x) or randint(1, 6). For a file of your own, write load("helpers.star", "name").`},
	{`^\s*(global|nonlocal)\s+([\pL\d_]+)`, "A script has no $1: whatever changes lives under game.",
		"Remove this line, write game.$2 wherever you use $2, and give it its first value in setup."},
	{`^\s*class\s+\pL`, "A script has no classes.", "Keep the fields in an obj, as in obj(x=0, y=0), and write functions that take it."},
	{`^\s*(try|except|finally|raise|with|assert)\b\s*([^=\s]|$)`, "A script has no $1.", `Test with if before you do what might go wrong. To stop with a message, write fail("why").`},
	{`^\s*(switch|match)\b[^=]*[:{]\s*$`, "A script has no $1.", "Write if, elif and else."},
	{`^\s*del\s`, "A script has no del.", "Write items.pop(index) for a list, or table.pop(key) for a dict."},
	{`(^|[^\pL\d_])[fF][rR]?"`, `A script has no f-strings such as f"Score: {n}".`, `Write "Score: {}".format(n), or "Score: " + str(n).`},
	{`[\pL\d_)\]]\s*\*\*`, "A script has no ** for powers.", "Write pow(x, 2), or x * x."},
	{`\sis\s+not\s`, `A script has no "is not".`, "Write != instead, as in x != None."},
	{`\sis\s`, `A script has no "is".`, "Write == instead, as in x == None."},
	{`^\s*(else\s*if|elsif)\b`, `A script has no "$1".`, "Write elif."},
	{`^\s*elif\s*:`, "elif needs a condition.", "Write one after it, or write else:"},
	{`^\s*else\s+[^:\s]`, "else takes no condition.", "Write elif with the condition, or just else:"},
	{`([\pL\d_.]+)\s*(\+\+|--)\s*;?\s*$`, "A script has no $2.", "Write $1 += 1 to add one, or $1 -= 1 to take one away."},
	{`&&|\|\|`, "A script has no && or ||.", "Write the words and, or."},
	{`!([^=]|$)`, "A script has no ! for not.", "Write the word not."},
	{`^\s*(//|/\*)`, "Comments start with # here.", "Write # in place of $1."},
	{`=<|=>|<>`, "This comparison is written another way.", "Use <=, >= or !=."},
	{`"\pL+'`, "An apostrophe ends this text too soon.", `Put the text in double quotes: "it's".`},
	{`===`, "A script has no ===.", "Write == instead."},
	{`^\s*for\s*\(.*;`, "A for loop is written another way here.", "To count from 0 to 9, write for i in range(10):"},
	{`^\s*(def|if|elif|else|for|while)\b.*\{\s*$`, "A script has no { } around its blocks.", "End this line with a colon, and indent the lines that belong to it."},
	{`^\s*def\s.*(->|\([^)=]*:[^)]*\))|^\s*[\pL\d_]+\s*:\s*(int|float|str|bool|list|dict)\b`, "A script has no type hints.", "Leave out the types, as in def move(x): or speed = 3."},
	{`^\s*(if|elif|while)\b\s*\(?([^(:]|\([^()]*\))*[^=!<>(:]=[^=]`, "One = gives a value, and cannot ask a question.", "To compare, write ==."},
	{`^\s*print\s+[^(\s=]`, "print needs brackets.", `Write print("hello").`},
	{`^\s*(var|let|const|function)\s+[\pL_]`, `A script has no "$1".`, "Write x = 1 for a variable, and def name(): for a function."},
	{`^\s*def\s+([\pL\d_]+)\s*:`, "A function's name needs brackets after it.", "Write def $1():"},
	{`^\s*(\d+[\pL_][\pL\d_]*)\s*=[^=]`, "A name cannot start with a digit, as $1 does.", "Put the digit at the end, as in player1."},
	{`^\s*([\pL_][\pL\d_.]*) +([\pL_][\pL\d_]*)\s*=[^=]`, "A name cannot have a space in it, and needs no type before it.", "Write ${1}_$2, or just $2."},
	{`(^|[^\pL\d_.])(\d+)([a-df-z][\pL_]*|\()`, "A number stands right before a name or a bracket.", "To multiply, write * between them."},
	{`(?:^|[.(,])\s*(as|class|def|del|except|from|global|import|in|is|lambda|load|pass|raise|try|with|yield)\s*([-+]?=[^=]|\.)`, `"$1" is a reserved word, so it cannot be a name.`, "Choose another name, such as ${1}_."},
}

var parseErrors = []rule{
	{`does not associate with`, "A script cannot chain comparisons, as in 0 < x < 2.", "Join two comparisons with and: 0 < x and x < 2."},
	{`^got (newline|end of file), want ':'`, "A colon is missing at the end of this line.", "Lines that start with def, if, elif, else, for or while end with :"},
	{`^got for, want '[,)]'`, "A for inside a call needs square brackets around it.", "Write sum([x for x in items]), with [ and ]."},
	{`^got (','|'}'), want ':'`, "Curly brackets make a dict, in which each key needs a colon and a value.", `Write {"a": 1} for a dict, [1, 2] for a list or set([1, 2]) for a set.`},
	{`^got '=', want ':'`, "A dict has a colon between a key and its value.", `Write {"x": 1}, or obj(x=1).`},
	{`^got ':', want newline`, "This line ends with a colon, but does not start a block.", "Put def, if, for or while before it, or remove the colon."},
	{`^conditional expression without else`, "An if in the middle of a line needs an else.", "Write a if test else b, or start the if on a line of its own."},
	{`want indent`, "This line ends with a colon, but nothing is indented under it.", "Indent the lines that belong to it by four spaces. If there are none yet, write pass."},
	{`^got indent`, "This line is indented more than the one before it.", "Line it up with its neighbours. Only a line that ends with a colon starts a deeper block."},
	{`^unindent does not match`, "This line's indentation matches none of the lines above it.", "Use four spaces for each level, and do not mix tabs with spaces."},
	{`^got (else|elif),`, "This $1 has no if to belong to.", "Indent it exactly as far as its if, with nothing at that depth between them."},
	{`^unexpected (newline|EOF) in string`, "A text's closing quote is missing.", "End the text with the same kind of quote that starts it."},
	{`^invalid escape sequence`, `A backslash in a text starts a special character, such as \n.`, `In a file's path write / instead. For a backslash itself, write two.`},
	{`octal literal`, "A number cannot start with 0.", "Leave out the zeros in front."},
	{`^unexpected '(.)'`, "This $1 closes nothing.", "Remove it, or add the bracket that should open it."},
	{`^got (newline|end of file), want primary`, "This line ends too soon.", "Finish it: a value is missing after the last sign."},
	{`^got (identifier|\w+ literal), want (','|'[)\]}]'|newline)`, "Two values stand side by side.", "Put a comma or a sign such as + between them."},
	{`^(break|continue) not in a loop`, "$1 works only inside for or while.", "To leave a function early, write return."},
	{`^return statement not within`, "return works only inside a function.", "Indent it under a def."},
	{`^load statement within`, "load works only at the top level.", "Move it to the start of the file, unindented."},
	{`^load statement must import`, "load needs the names to take from the file.", `Write load("helpers.star", "name").`},
	{`^load: names with leading underscores are not exported: (.*)`, "$1 starts with _, which keeps it private to its file.", "Take the _ off its name, in both files."},
	{`^can't assign to slice`, "A script cannot assign to a slice.", "Make a new list from its parts: items = [3] + items[1:]."},
	{`^can't assign to`, "What stands left of = cannot be given a value.", "Put a name or a field there, such as game.x. To compare, write ==."},
	{`^positional argument may not follow named`, "A value without a name comes after one with a name.", "Put the unnamed values first, or name them all."},
}

// Syntax explains why a script does not parse.
func Syntax(file, text string, err syntax.Error) *Fault {
	code := source.BlankLiterals(text)
	line := int(err.Pos.Line)
	column := int(err.Pos.Col)
	lines := strings.Split(code, "\n")
	// The parser reports the position after the offending token, so step back to its line.
	if strings.HasPrefix(err.Msg, "got newline") && column == 1 {
		line, column = line-1, 0
	}
	for line > 1 && (line > len(lines) || strings.Trim(lines[line-1], " \t") == "") {
		line, column = line-1, 0
	}
	inString := strings.HasSuffix(err.Msg, "in string")
	for i, r := range []rune(lineOf(code, line)) {
		// In an unterminated string only a lookalike quote is an error, since the other
		// characters are meant as text.
		if f := strayCharacter(r); f != nil && (!inString || lookalikes[r] == '"' || lookalikes[r] == '\'' || r == '＂') {
			return f.At(file, text, line, i+1)
		}
	}
	switch {
	case strings.HasPrefix(err.Msg, "got end of file, want primary") && strings.HasSuffix(strings.TrimSpace(code), ":"):
		return Compile("want indent").At(file, text, line, 0)
	case strings.HasSuffix(err.Msg, "want indent"):
		return Compile(err.Msg).At(file, text, blockHeaderLine(lines, int(err.Pos.Line)), 0)
	case strings.Contains(err.Msg, "indent") && mixesTabs(lines[:min(line, len(lines))]):
		return New("This line and those above it mix tabs with spaces, which look alike but count differently.",
			"Indent every line with spaces only, four for each level. Most editors can convert them.").At(file, text, line, 0)
	case inString || strings.Contains(err.Msg, "indent") || strings.Contains(err.Msg, "associate"):
		return Compile(err.Msg).At(file, text, line, column)
	}
	if opened, at, bracket := unclosed(lines, line); opened > 0 {
		return New(fmt.Sprintf("This %c is never closed.", bracket), fmt.Sprintf("Add the %c that belongs to it.", closers[bracket])).At(file, text, opened, at)
	}
	written := lineOf(code, line)
	return cmp.Or(matchRules(foreignSyntax, written), misspeltKeyword(written), Compile(err.Msg)).At(file, text, line, column)
}

// blockHeaderLine returns the line, ending in a colon, that starts the block which is missing
// at the given line.
func blockHeaderLine(lines []string, line int) int {
	line = min(line-1, len(lines)) // the parser reports a position after that line
	for line > 1 && !strings.HasSuffix(strings.TrimSpace(lines[line-1]), ":") {
		line--
	}
	return line
}

// mixesTabs reports whether the indentation of the last two non-blank lines has both tabs and
// spaces.
func mixesTabs(lines []string) bool {
	indents := ""
	taken := 0
	for _, line := range slices.Backward(lines) {
		if rest := strings.TrimLeft(line, " \t"); rest != "" && taken < 2 {
			indents += line[:len(line)-len(rest)]
			taken++
		}
	}
	return strings.Contains(indents, " ") && strings.Contains(indents, "\t")
}

var (
	keywords  = []string{"def", "if", "elif", "else", "for", "while", "return"}
	firstWord = regexp.MustCompile(`^\s*(\pL+)(\s+[\pL\d"]|\s*:\s*$)`)
)

// misspeltKeyword explains a line whose first word is nearly one of the keywords.
func misspeltKeyword(line string) *Fault {
	found := firstWord.FindStringSubmatch(line)
	if found == nil || slices.Contains(keywords, found[1]) {
		return nil
	}
	word := width.Fold.String(found[1])
	cause := fmt.Sprintf("A line cannot start with %s like this.", found[1])
	if slices.Contains(keywords, word) {
		return New(cause+" It has full-width letters.", "Set the keyboard to English (half-width), and type "+word+".")
	}
	if nearest := textfmt.Nearest(word, keywords); nearest != "" {
		return New(cause, "Did you mean "+nearest+"?")
	}
	return nil
}

// Compile explains an error message from Starlark's parser or resolver.
func Compile(message string) *Fault {
	return cmp.Or(matchRules(parseErrors, message),
		New("This line cannot be read ("+message+").", "Look for a missing comma, bracket or quote, here and on the line before."))
}

// lookalikes maps the characters that input methods and word processors substitute for ASCII
// punctuation, other than the full-width forms.
var lookalikes = map[rune]rune{
	'“': '"', '”': '"', '„': '"', '「': '"', '」': '"', '‘': '\'', '’': '\'', '´': '\'', '`': '\'', '。': '.', '、': ',',
	'【': '[', '】': ']', '《': '<', '》': '>', '−': '-', '–': '-', '—': '-', '×': '*', '÷': '/', '\u00a0': ' ',
}

// strayCharacter explains a character that is invalid outside a string, or returns nil.
func strayCharacter(r rune) *Fault {
	plain := cmp.Or(lookalikes[r], width.LookupRune(r).Folded())
	switch {
	case r >= ' ' && r <= '~' || r == '\t' || unicode.IsLetter(r):
		return nil
	case plain == ' ':
		return New("There is a full-width or non-breaking space here, which only looks like a plain one.",
			"Type the spaces of this line again, with the keyboard set to English.")
	case plain > 0 && plain < 128:
		return New(fmt.Sprintf("The %c here is a full-width or typographic character, which only looks like the plain %c that a script needs.", r, plain),
			fmt.Sprintf("Set the keyboard to English (half-width), and type %c in its place.", plain))
	}
	return New(fmt.Sprintf("The character %q (%U) can stand only inside quotes or a comment.", r, r), "Remove it, or put it inside quotes.")
}

var closers = map[rune]rune{'(': ')', '[': ']', '{': '}'}

// unclosed finds a bracket, opened on or before line upTo, that is never closed or is closed
// by the wrong kind. It returns line 0 if there is none.
func unclosed(lines []string, upTo int) (line, column int, bracket rune) {
	type open struct {
		line, column int
		bracket      rune
	}
	var stack []open
scan:
	for n, text := range lines {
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
	for _, last := range slices.Backward(stack) {
		if last.line <= upTo {
			return last.line, last.column, last.bracket
		}
	}
	return 0, 0, 0
}
