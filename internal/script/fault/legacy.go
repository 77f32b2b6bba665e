package fault

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	ours "github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/script/source"
)

// This file explains the errors of go.starlark.net.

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
	case strings.Contains(err.Msg, "indent") && mixesTabs(lines, line):
		return New("This line and those above it mix tabs with spaces, which look alike but count differently.",
			"Indent every line with spaces only, four for each level. Most editors can convert them.").At(file, text, line, 0)
	case inString || strings.Contains(err.Msg, "indent") || strings.Contains(err.Msg, "associate"):
		return Compile(err.Msg).At(file, text, line, column)
	}
	if opened, at, bracket := unclosed(lines, line); opened > 0 {
		return New(fmt.Sprintf("This %c is never closed.", bracket), fmt.Sprintf("Add the %c that belongs to it.", closers[bracket])).At(file, text, opened, at)
	}
	written := lineOf(code, line)
	return cmp.Or(matchRules(pythonSyntax, written), matchRules(foreignSyntax, written), matchRules(apostrophe, written), misspeltKeyword(written, ours.Starlark), Compile(err.Msg)).At(file, text, line, column)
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

// Compile explains an error message from Starlark's parser or resolver.
func Compile(message string) *Fault {
	return cmp.Or(matchRules(parseErrors, message),
		New("This line cannot be read ("+message+").", "Look for a missing comma, bracket or quote, here and on the line before."))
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

// Undefined is UnknownName for Starlark.
func Undefined(name string, known, fields, stringNames []string) *Fault {
	return UnknownName(ours.Starlark, name, known, fields, stringNames)
}

// OtherFunctionLocal is ForeignLocal for Starlark.
func OtherFunctionLocal(function, name string) *Fault {
	return ForeignLocal(ours.Starlark, function, name)
}
