package fault

import (
	"cmp"
	"fmt"
	"regexp"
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

var runErrors = []rule{
	{`^fail: (?s)(.*)`, `The script stopped itself: "$1".`, "Look at the condition that leads to this fail."},
	{`^key (.*) not in dict`, "The dict has no key $1.", "Test it first with in, or write table.get(key, default)."},
	{`(list|hash table) during iteration`, "This changes a list or dict while a for loop is going through it.",
		"Loop over a copy, as in for b in list(game.bullets), or keep the ones you want: game.bullets = [b for b in game.bullets if b.x < WIDTH]."},
	{`string value is not iterable|got string, want iterable|^got string in sequence assignment`, "A script cannot loop over a text directly.",
		"Write .codepoints() after it to get its letters: for letter in word.codepoints()."},
	{`(int|float) value is not iterable`, "A list is needed here, and this is a number.", "To count, write for i in range(n)."},
	{`^grid value is not iterable`, "A for loop cannot go through a grid itself.", "Write for x, y, value in board.cells(), or loop over range(board.height)."},
	{`^(obj|game) value is not iterable`, "A for loop needs a list, and this is one obj.", "Loop over the list that holds it, or leave out the loop."},
	{`^unknown conversion %[-+.\d]`, `A script's % has no widths or decimals, such as %.2f.`, `Write format(x, ".2f") for two decimals, or format(n, "04d") for zeros in front.`},
	{`format spec features not supported`, `A script's .format has no widths or decimals, such as {:.2f}.`, `Write format(x, ".2f") for two decimals, or format(n, "04d") for zeros in front.`},
	{`^(not enough|too many) arguments for format string|^incomplete format|^unknown conversion`, "The text's % signs and the values after it differ in number.", `Give one value for each, in brackets: "%d of %d" % (a, b). Write %% for a percent sign.`},
	{`^local variable (\S+) referenced before assignment`, "$1 has no value yet on this line.",
		"Set it earlier in the function, whichever way each if goes. A function forgets its variables when it ends, so to keep one, write game.$1."},
	{`^global variable (\S+) referenced before assignment`, "$1 is used before the line that sets it.", "Move that line above this one."},
	{`^unknown binary op: (string \+ (int|float)|(int|float) \+ string)`, "A text and a number cannot be added.", `Turn the number into a text first: "Score: " + str(n).`},
	{`NoneType`, "A value on this line is None, which means nothing is there.",
		"A function without return gives None, and so do append and sort. If it may be None, test it first: if x != None."},
	{`^unknown binary op: .*function|function.* not implemented|^(unhandled index operation )?(builtin_)?function(_or_method)?( value|\[)`, UncalledFunction.Cause, UncalledFunction.Remedy},
	{`^unknown binary op: (list \* float|string \* float)|got float, want int`, "A whole number is needed here, and this one has a decimal point.", "Divide with // instead of /, or write int(x)."},
	{`^unknown binary op: list \+ (\w+)`, "Only a list can be added to a list, and this is a value of type $1.", "To add one item, write items.append(item)."},
	{`^unknown binary op: .* \^ `, "^ does not raise a number to a power.", "Write pow(x, 2), or x * x."},
	{`^unknown binary op: (\w+) (.+) (\w+)$`, "$2 does not work between a value of type $1 and one of type $3.", "print both values to see what they are. int(x) and str(x) convert."},
	{`^(\w+) (\S+) (\w+) not implemented`, "A value of type $1 cannot be compared with one of type $3.", "print both values to see what they are. For an obj, compare a field, such as a.x."},
	{`(division|modulo) by zero`, "This divides by zero.", "Test the divisor first: if n != 0."},
	{`index (-?\d+) out of range: empty (\w+)`, "There is no item to take, since the $2 is empty.", "Test it first: if len(items) > 0."},
	{`(\w+) index (-?\d+) out of range \[-?\d+:(-?\d+)\]`, "There is no item $2 in this $1: its items are numbered 0 to $3.", "Counting starts at 0, so the last one is len(items) - 1."},
	{`index: got (\w+), want int`, "An item is picked by its number, and this is a value of type $1.", "A for loop gives the items themselves. For their numbers too, write for i, item in enumerate(items)."},
	{`element not found|value not in list`, "That item is not in the list. Perhaps it has been removed already.", "Test it first: if item in items."},
	{`^builtin_function_or_method has no \.(randint|choice|uniform|shuffle|random)\b`, "random is a function here, not a module.", "Leave out random. and write $1(...)."},
	{`^builtin_function_or_method has no \.(\S+) `, "What stands before .$1 is a function, which has no fields.", `Call it directly, as in randint(1, 6), music("calm") or image("ship", x, y).`},
	{`^(dict|set) has no \.copy `, "A $1 has no .copy.", "Write copy(value)."},
	{`^dict has no \.(\S+) field or method$`, "A dict has no .$1.", `Write table["$1"], or use obj($1=...) in place of the dict.`},
	{`^(\w+) has no \.(length|size|len) `, "A $1 has no .$2.", "Write len(x)."},
	{`^list has no \.(push|add) `, "A list has no .$1.", "Write .append(item)."},
	{`^string has no \.(zfill|rjust|ljust) `, "A text has no .$1.", `Write format(n, "04d") for zeros in front, or format(n, "4d") for spaces.`},
	{`^(\w+) has no \.(\S+) field or method \(did you mean (\S+)\?\)`, "A value of type $1 has no .$2.", "Did you mean $3?"},
	{`^(\w+) has no \.(\S+) field`, "A value of type $1 has no .$2.", "print the value before the dot to see what it is. Only an obj has fields of your choosing."},
	{`^can't assign to \.(\S+) field of (\w+)`, "A value of type $2 cannot be given a field $1.", "Only game and values made with obj(...) take fields."},
	{`^unhandled index operation (obj|game)\[`, "The fields of $1 are reached with a dot.", `Write thing.x, not thing["x"].`},
	{`^unhandled index operation (\w+)\[`, "A value of type $1 has no items to pick with [ ].", "print the value to see what it is."},
	{`^(tuple|string) value does not support item assignment`, "A value of type $1 cannot be changed once it is made.", "Use a list, in square brackets, or make a new value."},
	{`^function (\S+) missing \d+ arguments? \((.*)\)`, `$1 needs a value for "$2".`, "Give it in the brackets of this call."},
	{`^function (\S+) accepts .*\((\d+) given\)`, "This gives $1 more values than its def has parameters.", "Take the extra ones out of this call, or add parameters to the def."},
	{`^function (\S+) got an unexpected keyword argument "(.*)"`, "$1 has no parameter called $2.", "Use the names that stand in its def."},
	{`^invalid call of non-function \((\w+)\)`, "This calls a value of type $1 as if it were a function.",
		"Remove the brackets. If you meant a built-in function, a variable of yours has taken its name: rename the variable."},
	{`^too (many|few) values to unpack \(got (\d+), want (\d+)\)`, "There are $2 values here for $3 names.", "Write as many names as there are values."},
	{`^got (\w+) in sequence assignment`, "Several names are given one value of type $1.", "Write one name, or give a list of values."},
	{`^unhashable type: (\w+)`, "A $1 cannot be a dict's key or a set's member.", "Use a tuple, in round brackets: (x, y)."},
	{`^load: name (\S+) not found in module (.*) \(did you mean (.*)\?\)$`, "$2 has nothing called $1.", "Did you mean $3?"},
	{`^load: name (\S+) not found in module (.*)`, "$2 has nothing called $1.", "Define it at the top level of that file, or take it out of this load."},
	{`^(int|float): invalid .*literal.*: (.*)`, `The text "$2" is not a number that $1 can read.`, "print the text. It may hold only digits, and for float a point."},
	{`^(min|max): argument is an empty`, "$1 has nothing to choose from, since the list is empty.", "Test it first: if len(items) > 0."},
	{`^len: value of type (\w+) has no len`, "A value of type $1 has no length.", "len works on lists, texts and dicts. A grid has .width and .height."},
	{`^join: in list, want string, got (\w+)`, "join takes only texts, and this list holds a value of type $1.", `Write ", ".join([str(n) for n in items]).`},
	{`^%\w format requires`, "This %d or %f needs a number, and its value is not one.", "Write %s, which takes any value."},
	{`^(\w+): got (\d+) arguments, want (.*)`, "The number of values for $1 must be $3, and this gives it $2.", "To give several values as one, put brackets around them: (x, y)."},
}

// Runtime explains an error that Starlark raised while a hook ran. An empty hook means that it
// was running the top level of a file.
func Runtime(message, hook string) *Fault {
	switch {
	case regexp.MustCompile(`^(\w+: )?cannot .* frozen (list|hash table|obj|grid|game)$`).MatchString(message):
		return frozenValue(message, hook)
	case regexp.MustCompile(`^excessive repeat|^repeat count`).MatchString(message):
		return OutOfMemory
	}
	const maxRunes = 300
	if runes := []rune(message); len(runes) > maxRunes {
		message = string(runes[:maxRunes]) + "..."
	}
	return cmp.Or(matchRules(runErrors, message), New("This line failed: "+message+".", "print the values that it uses, to see which is not what you expect."))
}
