package fault

import "github.com/playfield/playfield/internal/script/interp/syntax"

// pythonSyntax recognises the syntax of Python that Starlark lacks. Like foreignSyntax, it is matched
// against a line that does not parse, with its strings and comments blanked.
var pythonSyntax = []rule{
	{`^\s*(import|from)\s+[\pL_.]`, "A .star script has no import.",
		`Drawing, maths and random numbers are built in: write sqrt(x) or randint(1, 6). For a file of your own, write load("helpers.star", "name").`},
	{`^\s*(global|nonlocal)\s+([\pL\d_]+)`, "A .star script has no $1: whatever changes lives under game.",
		"Remove this line, write game.$2 wherever you use $2, and give it its first value in setup."},
	{`^\s*class\s+\pL`, "A .star script has no classes.", "Keep the fields in an obj, as in obj(x=0, y=0), and write functions that take it."},
	{`^\s*(try|except|finally|raise|with|assert)\b\s*([^=\s]|$)`, "A .star script has no $1.", `Test with if before you do what might go wrong. To stop with a message, write fail("why").`},
	{`^\s*del\s`, "A .star script has no del.", "Write items.pop(index) for a list, or table.pop(key) for a dict."},
	{`(^|[^\pL\d_])[fF][rR]?"`, `A .star script has no f-strings such as f"Score: {n}".`, `Write "Score: {}".format(n), or "Score: " + str(n).`},
	{`[\pL\d_)\]]\s*\*\*`, "A .star script has no ** for powers.", "Write pow(x, 2), or x * x."},
	{`\sis\s+not\s`, `A .star script has no "is not".`, "Write != instead, as in x != None."},
	{`\sis\s`, `A .star script has no "is".`, "Write == instead, as in x == None."},
	{`^\s*match\b[^=]*:\s*$`, "A .star script has no match.", "Write if, elif and else."},
	{`^\s*def\s.*(->|\([^)=]*:[^)]*\))|^\s*[\pL\d_]+\s*:\s*(int|float|str|bool|list|dict)\b`, "A .star script has no type hints.", "Leave out the types, as in def move(x): or speed = 3."},
	{`(?:^|[.(,])\s*load\s*([-+]?=[^=]|\.)`, `"load" is a reserved word, so it cannot be a name.`, "Choose another name, such as load_."},
}

// foreignSyntax recognises the syntax of other languages, and slips that only the whole line shows.
var foreignSyntax = []rule{
	{`^\s*global\s+([\pL\d_]+)\s*[-+]?=`, "global only names a variable, and cannot also give it a value.", "Write global $1 on one line, and set $1 on the next."},
	{`^\s*switch\b[^=]*[:{]\s*$`, "There is no switch in this language.", "Write if, elif and else."},
	{`^\s*(else\s*if|elsif)\b`, `There is no "$1" in this language.`, "Write elif."},
	{`^\s*elif\s*:`, "elif needs a condition.", "Write one after it, or write else:"},
	{`^\s*else\s+[^:\s]`, "else takes no condition.", "Write elif with the condition, or just else:"},
	{`([\pL\d_.]+)\s*(\+\+|--)\s*;?\s*$`, "There is no $2 in this language.", "Write $1 += 1 to add one, or $1 -= 1 to take one away."},
	{`&&|\|\|`, "There is no && or || in this language.", "Write the words and, or."},
	{`!([^=]|$)`, "There is no ! for not in this language.", "Write the word not."},
	{`^\s*(//|/\*)`, "Comments start with # here.", "Write # in place of $1."},
	{`=<|=>|<>`, "This comparison is written another way.", "Use <=, >= or !=."},
	{`===`, "There is no === in this language.", "Write == instead."},
	{`^\s*for\s*\(.*;`, "A for loop is written another way here.", "To count from 0 to 9, write for i in range(10):"},
	{`^\s*(def|if|elif|else|for|while)\b.*\{\s*$`, "A block has no { } around it here.", "End this line with a colon, and indent the lines that belong to it."},
	{`^\s*(if|elif|while)\b\s*\(?([^(:]|\([^()]*\))*[^=!<>(:]=[^=]`, "One = gives a value, and cannot ask a question.", "To compare, write ==."},
	{`^\s*print\s+[^(\s=]`, "print needs brackets.", `Write print("hello").`},
	{`^\s*(var|let|const|function)\s+[\pL_]`, `There is no "$1" in this language.`, "Write x = 1 for a variable, and def name(): for a function."},
	{`^\s*def\s+([\pL\d_]+)\s*:`, "A function's name needs brackets after it.", "Write def $1():"},
	{`^\s*(\d+[\pL_][\pL\d_]*)\s*=[^=]`, "A name cannot start with a digit, as $1 does.", "Put the digit at the end, as in player1."},
	{`^\s*([\pL_][\pL\d_.]*) +([\pL_][\pL\d_]*)\s*=[^=]`, "A name cannot have a space in it, and needs no type before it.", "Write ${1}_$2, or just $2."},
	{`(^|[^\pL\d_.])(\d+)([a-df-z][\pL_]*|\()`, "A number stands right before a name or a bracket.", "To multiply, write * between them."},
	{`(?:^|[.(,])\s*(as|break|class|continue|def|del|except|from|global|import|in|is|lambda|pass|raise|return|try|with|yield)\s*([-+]?=[^=]|\.)`, `"$1" is a reserved word, so it cannot be a name.`, "Choose another name, such as ${1}_."},
	{`=\s*new\s+(\pL[\pL\d_]*)`, "There is no new in this language.", "Leave it out, and write $1(...)."},
	{`^\s*for\s+([\pL\d_]+)\s*(=|\srange\b|\sof\b)`, "A for loop needs the word in.", "Write for $1 in range(10): to count, or for $1 in items:"},
	{`^\s*(if|elif|while)\b.*\b(and|or)\s*([<>]|[=!]=)`, `Each side of "$2" needs a whole comparison.`, "Name the value again, as in x > 0 $2 x < 10."},
	{`^\s*(if|elif|while)\b.*\s(AND|OR|NOT|And|Or|Not)\s`, "$2 is written in small letters.", "Write and, or, not."},
}

// syntaxRules explain the parser's errors by their kind. For each kind, the first rule that matches the message applies.
var syntaxRules = map[syntax.Kind][]rule{
	syntax.BadCharacter: {
		{`continuation`, "A backslash outside quotes must be the last thing on its line.", "To divide, write / instead. Otherwise remove what follows it."},
	},
	syntax.BadNumber: {
		{`^leading zeros`, "A number cannot start with 0.", "Leave out the zeros in front."},
	},
	syntax.BadString: {
		{`escape`, `A backslash in a text starts a special character, such as \n.`, `In a file's path write / instead. For a backslash itself, write two.`},
	},
	syntax.BadFString: {
		{`single '}'`, "This } in the f-string closes nothing.", "Put a { before the value. For a } itself, write two."},
		{`valid expression required`, "These curly brackets in the f-string hold no value.", `Put one between them, as in f"Score: {score}".`},
		{`expecting '}'`, "A { in this f-string needs one value and then a }.", `Write it like f"Score: {score}". For a { itself, write two.`},
	},
	syntax.UnclosedString:   {{``, "A text's closing quote is missing.", "End the text with the same kind of quote that starts it."}},
	syntax.UnmatchedBracket: {{`'(.)'`, "This $1 closes nothing.", "Remove it, or add the bracket that should open it."}},
	syntax.UnclosedBracket: {
		{`'\('`, "This ( is never closed.", "Add the ) that belongs to it."},
		{`'\['`, "This [ is never closed.", "Add the ] that belongs to it."},
		{`'\{'`, "This { is never closed.", "Add the } that belongs to it."},
	},
	syntax.MissingBlock: {
		{``, "This line ends with a colon, but nothing is indented under it.", "Indent the lines that belong to it by four spaces. If there are none yet, write pass."},
	},
	syntax.UnexpectedIndent: {
		{``, "This line is indented more than the one before it.", "Line it up with its neighbours. Only a line that ends with a colon starts a deeper block."},
	},
	syntax.BadDedent: {{``, "This line's indentation matches none of the lines above it.", "Use four spaces for each level, and do not mix tabs with spaces."}},
	syntax.MixedTabs: {
		{``, "This line and those above it mix tabs with spaces, which look alike but count differently.",
			"Indent every line with spaces only, four for each level. Most editors can convert them."},
	},
	syntax.MissingColon:   {{``, "A colon is missing at the end of this line.", "A line that starts a block, such as def, if, elif, else, for or while, ends with :"}},
	syntax.MissingComma:   {{``, "Two values stand side by side.", "Put a comma or a sign such as + between them."}},
	syntax.MissingValue:   {{``, "This line ends too soon.", "Finish it: a value is missing after the last sign."}},
	syntax.MissingElse:    {{``, "An if in the middle of a line needs an else.", "Write a if test else b, or start the if on a line of its own."}},
	syntax.MissingHandler: {{``, "This try has no except to say what happens when something goes wrong.", "Add one below its block, indented exactly as far as the try."}},
	syntax.StrayColon:     {{``, "This line ends with a colon, but does not start a block.", "Put def, if, for or while before it, or remove the colon."}},
	syntax.StrayAssign:    {{``, "One = gives a value, and cannot stand here.", "To compare, write ==."}},
	syntax.BareGenerator:  {{``, "A for inside a call needs square brackets around it.", "Write sum([x for x in items]), with [ and ]."}},
	syntax.BadTarget: {
		{`^cannot assign to subscript`, "A .star script cannot assign to a slice.", "Make a new list from its parts: items = [3] + items[1:]."},
		{`^cannot assign to function call`, "A call, with round brackets, cannot be given a value.", "To set an item of a list, write square brackets: items[0] = 1. To compare, write ==."},
		{`^cannot assign to|augmented`, "What stands left of = cannot be given a value.", "Put a name or a field there, such as ship.x. To compare, write ==."},
	},
	syntax.BadArguments: {
		{`^positional argument follows`, "A value without a name comes after one with a name.", "Put the unnamed values first, or name them all."},
		{`repeated: (.*)`, "This call gives $1 twice.", "Remove one of them."},
		{`^expected argument value`, "A name in this call has no value after its =.", "Write one, or remove the name."},
	},
	syntax.BadParameters: {
		{`^parameter without a default`, "A parameter without a default value comes after one that has one.", "Put the parameters with = last."},
		{`^duplicate argument '(.*)' in`, "This function has two parameters called $1.", "Rename one of them."},
		{`parenthesized`, "A def lists plain names between its brackets.", "Take the pair as one parameter, such as pos, and write x, y = pos on the next line."},
	},
	syntax.BadPattern: {
		{`^name capture '(.*)'`, "A plain name after case matches every value, so the cases below it would never run.",
			"To compare with the variable, write case value if value == $1:"},
		{`^wildcard`, "case _ matches every value, so the cases below it would never run.", "Make it the last case."},
	},
	syntax.Misplaced: {
		{`^'(break|continue)'`, "$1 works only inside for or while.", "To leave a function early, write return."},
		{`^'(return|yield)' outside`, "$1 works only inside a function.", "Indent it under a def."},
		{`^load`, "load works only at the top level.", "Move it to the start of the file, unindented."},
		{`^import \*`, "import * works only at the top level.", "Move it to the start of the file, unindented."},
	},
	syntax.Scope: {
		{`^name '(.*)' is (used prior to|assigned to before) (\w+)`, "$1 is used here before this line says that it is $3.", "Move this line to the start of the function."},
		{`^name '(.*)' is parameter and (\w+)`, "$1 is a parameter of this function, so it cannot also be $2.", "Take it out of the def's brackets, or remove this line."},
		{`^no binding for nonlocal '(.*)'`, "No function around this one has a variable called $1.", "For a variable at the top of the file, write global $1."},
	},
	syntax.ChainedComparison: {{``, "A .star script cannot chain comparisons, as in 0 < x < 2.", "Join two comparisons with and: 0 < x and x < 2."}},
	syntax.BadLoad: {
		{`not exported: (.*)`, "$1 starts with _, which keeps it private to its file.", "Take the _ off its name, in both files."},
		{``, "load needs the file and the names to take from it, each in quotes.", `Write load("helpers.star", "name").`},
	},
}
