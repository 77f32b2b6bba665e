package fault

import (
	"cmp"
	"regexp"
	"strings"
)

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

func frozenValue(message, hook string) *Fault {
	switch {
	case hook == "draw":
		return New("draw may only show the game, and this line changes its state.",
			"Move the change to update. draw can run any number of times in a tick, or not at all.")
	case hook == "" && strings.HasSuffix(message, "game"):
		return New("game cannot be set at the top level of a file.", "Indent this line under def setup():, which runs at the start of each game.")
	}
	return New("This changes a value that was made at the top of the file, and those are constants.",
		"Whatever changes lives under game. Make it in setup, or take a copy there: game.level = copy(LEVEL).")
}

// UncalledFunction explains the use of a function where its result was meant.
var UncalledFunction = New("This uses a function itself, not its result.", "Put brackets after its name to call it, as in ticks().")

func limitFault(cause, remedy string) *Fault {
	return &Fault{Cause: cause, Remedy: remedy, Stopped: true}
}

// The faults of a script that exceeds a limit.
var (
	InfiniteLoop = limitFault("This loop never ends, or takes far too long for one tick.",
		"Make sure its condition becomes false. update already runs 60 times a second, so it needs no loop to keep the game going.")
	Timeout = limitFault("The script took far too long here, and was stopped.",
		"Look for a loop that never ends, or a huge range or number. Spread long work over many ticks.")
	SlowTicks = limitFault("The script takes too long on tick after tick, and was stopped.",
		"Do less in each tick. Remove the objects that have left the screen, and let collisions(a, b) compare lists.")
	Recursion = limitFault("This function calls itself without end, or more than 1000 times over.",
		"Give it a case in which it returns without calling itself, or use a loop.")
	NestingTooDeep = limitFault("A value here has lists or objs inside one another, far too many levels deep.",
		"Look for a line that wraps a value in itself again and again, such as x = [x]. To add an item, write x.append(item).")
	OutOfMemory = limitFault("The script used too much memory here, and was stopped.",
		"Look for a list or a text that is huge or keeps growing, or for a loop that never ends.")
)
