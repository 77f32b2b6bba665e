package fault

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
)

// FromSyntax explains why a file, whose content is text, cannot be compiled.
func FromSyntax(err *syntax.Error, text string, dialect syntax.Dialect) *Fault {
	const longestLine = 2000 // bytes; matching a longer one would be slow, and tell little
	code := source.BlankLiterals(text)
	line := lineOf(code, err.Pos.Line)
	column := err.Pos.Col
	var f *Fault
	switch err.Kind {
	case syntax.Unsupported:
		f = Unsupported(strings.TrimSuffix(err.Msg, " is not supported"), err.Remedy)
	case syntax.TooComplex:
		f = New("This is too much for one piece of code: "+err.Msg+".", err.Remedy)
	case syntax.UnexpectedIndent, syntax.BadDedent:
		if mixesTabs(strings.SplitN(code, "\n", err.Pos.Line+1), err.Pos.Line) {
			f = matchRules(syntaxRules[syntax.MixedTabs], "")
		}
	case syntax.UnclosedString:
		f, column = wrongQuote(line, column)
	case syntax.BadCharacter, syntax.Invalid, syntax.BadNumber, syntax.BadDict, syntax.MissingColon, syntax.MissingComma, syntax.MissingValue,
		syntax.MissingElse, syntax.StrayClause, syntax.StrayColon, syntax.StrayAssign:
		f = explainLine(err, line[:min(len(line), longestLine)], textFrom(lineOf(text, err.Pos.Line), column), dialect)
	default:
	}
	detail := " (" + err.Msg + ")"
	if err.Msg == "invalid syntax" {
		detail = ""
	}
	unexplained := New("This line cannot be read"+detail+".", cmp.Or(err.Remedy, "Look for a missing comma, bracket or quote, here and on the line before."))
	return cmp.Or(f, matchRules(syntaxRules[err.Kind], err.Msg), unexplained).At(err.File, text, err.Pos.Line, column)
}

// Unsupported explains a part of Python that the interpreter lacks. what is a noun phrase.
func Unsupported(what, remedy string) *Fault {
	return New("Playfield's Python does not have "+what+".", cmp.Or(remedy, "Write this line without it."))
}

func textFrom(line string, column int) string {
	runes := []rune(line)
	return string(runes[min(len(runes), max(0, column-1)):])
}

// explainLine explains an error by the look of its line, or returns nil. rest is the text from the error on.
func explainLine(err *syntax.Error, line, rest string, dialect syntax.Dialect) *Fault {
	if err.Kind == syntax.BadCharacter && rest != "" {
		if f := strayCharacter([]rune(rest)[0]); f != nil {
			return f
		}
	}
	if f := matchRules(pythonSyntax, line); f != nil && dialect == syntax.Starlark {
		return f
	}
	if f := cmp.Or(matchRules(foreignSyntax, line), misspeltKeyword(line, dialect)); f != nil {
		return f
	}
	switch word := strings.TrimRight(rest[:min(len(rest), len("elif"))], ": "); {
	case err.Kind == syntax.StrayClause && strings.HasPrefix(word, "el"):
		return New("This "+word+" has no if to belong to.", "Indent it exactly as far as its if, with nothing at that depth between them.")
	case err.Kind == syntax.StrayClause:
		return New("This line has no try to belong to.", "Indent it exactly as far as its try, with nothing at that depth between them.")
	case err.Kind == syntax.BadDict && strings.HasPrefix(rest, "="):
		return New("A dict has a colon between a key and its value.", `Write {"x": 1}, or obj(x=1).`)
	case err.Kind == syntax.BadDict && dialect == syntax.Starlark:
		return New("Curly brackets make a dict, in which each key needs a colon and a value.", `Write {"a": 1} for a dict, [1, 2] for a list or set([1, 2]) for a set.`)
	case err.Kind == syntax.BadDict:
		return New("In a dict, each key needs a colon and a value.", `Write it like {"a": 1, "b": 2}.`)
	}
	return nil
}

// wrongQuote explains an unterminated string by a character that was not meant to start it, or was
// meant to end it. It returns the column of that character, or nil and the given column.
func wrongQuote(line string, column int) (*Fault, int) {
	for i, r := range []rune(line) {
		if r > unicode.MaxASCII && (lookalikes[r] == '"' || lookalikes[r] == '\'' || r == '＂') {
			return strayCharacter(r), i + 1
		}
	}
	return matchRules(apostrophe, line), column
}

var apostrophe = []rule{{`"\pL[^"']*'`, "An apostrophe ends this text too soon.", `Put the text in double quotes: "it's".`}}

// mixesTabs reports whether the indentation of the last two non-blank lines, up to the given one, has both tabs and spaces.
func mixesTabs(lines []string, upTo int) bool {
	indents := ""
	taken := 0
	for _, line := range slices.Backward(lines[:min(upTo, len(lines))]) {
		if rest := strings.TrimLeft(line, " \t"); rest != "" && taken < 2 {
			indents += line[:len(line)-len(rest)]
			taken++
		}
	}
	return strings.Contains(indents, " ") && strings.Contains(indents, "\t")
}

var firstWord = regexp.MustCompile(`^\s*(\pL+)(\s+[\pL\d"]|\s*:\s*$)`)

// misspeltKeyword explains a line whose first word is nearly a keyword.
func misspeltKeyword(line string, dialect syntax.Dialect) *Fault {
	keywords := []string{"def", "if", "elif", "else", "for", "while", "return"}
	if dialect == syntax.Python {
		keywords = append(keywords, "class", "import", "from", "global", "try", "except")
	}
	found := firstWord.FindStringSubmatch(line)
	if found == nil || syntax.IsKeyword(found[1], dialect) {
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
