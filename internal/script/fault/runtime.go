package fault

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/textfmt"
)

// FromRun explains an error that ended a run, other than an abort. hook is the one that was running,
// or "" for the top level of a file. The fault has no position yet.
func FromRun(err *interp.Error, dialect syntax.Dialect, hook string) *Fault {
	switch err.Kind {
	case interp.StepLimit:
		if err.Loop.Line > 0 {
			return InfiniteLoop
		}
		return Timeout
	case interp.MemoryLimit:
		return OutOfMemory
	case interp.DepthLimit:
		if err.LongCall {
			return TooManyArguments
		} else if err.EvalRecurses || isRecursive(err.Stack) {
			return Recursion
		}
		return NestingTooDeep
	case interp.Refused:
		return Unsupported(shorten(err.Message), err.Remedy)
	case interp.Raised:
		return fromException(err, dialect, hook)
	default:
		return New("Playfield failed while it ran this line: "+shorten(err.Message)+".", "Restart the game. If it happens again, please report it with this script.")
	}
}

// isRecursive reports whether a function appears more than once in a stack.
func isRecursive(stack []interp.Position) bool {
	for i, call := range stack {
		if slices.Contains(stack[:i], call) {
			return true
		}
	}
	return false
}

func shorten(message string) string {
	const maxRunes = 300
	if short := fmt.Sprintf("%.*s", maxRunes, message); short != message {
		return short + "..."
	}
	return message
}

func fromException(err *interp.Error, dialect syntax.Dialect, hook string) *Fault {
	if args := err.Exception.Args; err.Remedy != "" && len(args) == 1 { // a KeyError's message has quotes around it
		if text, _ := args[0].Text(); strings.HasSuffix(text, ".") {
			return New(text, err.Remedy)
		}
	}
	message := shorten(err.Error())
	if frozen.MatchString(message) && dialect == syntax.Starlark {
		return frozenValue(message, hook)
	}
	rules := starlarkErrors
	unexplained := shorten(err.Message)
	if dialect == syntax.Python {
		rules, unexplained = pythonErrors, message
	}
	cause := "This line failed: " + unexplained + "."
	if strings.HasSuffix(err.Message, ".") { // it is a sentence for a beginner already
		cause = shorten(err.Message)
	}
	f := cmp.Or(missingItem(err), matchRules(foreignAttributes, message), missingAttribute(err, dialect), matchRules(rules, message), matchRules(commonErrors, message),
		New(cause, "print the values that it uses, to see which is not what you expect."))
	f.Remedy = cmp.Or(err.Remedy, withParameters(err, f.Remedy))
	return f
}

var (
	wrongKeyword = regexp.MustCompile(`unexpected keyword argument '(.*)'|'(.*)' is an invalid keyword`)
	tooMany      = regexp.MustCompile(`takes at most [1-9]`)
)

// withParameters improves the remedy for a wrong call with the names of the function's parameters.
func withParameters(err *interp.Error, remedy string) string {
	const mostToList = 6
	params := slices.DeleteFunc(slices.Clone(err.Parameters), func(name string) bool { return name == "self" })
	if found := wrongKeyword.FindStringSubmatch(err.Message); found != nil {
		return Suggest(found[1]+found[2], params, "%s", remedy)
	}
	if tooMany.MatchString(err.Message) && len(params) > 0 && len(params) <= mostToList && strings.HasSuffix(remedy, "(x, y).") {
		return "It takes " + strings.Join(params, ", ") + ". " + remedy
	}
	return remedy
}

// Raised explains an exception that a raise or assert statement of the script's own has raised.
func Raised(err *interp.Error, keyword string) *Fault {
	return New("The script stopped itself: "+strings.TrimSuffix(shorten(err.Error()), ".")+".", "Look at the condition that leads to this "+keyword+".")
}

var (
	frozen     = regexp.MustCompile(`^TypeError: cannot .* frozen \w+$`)
	outOfRange = regexp.MustCompile(`^(\w+) (assignment )?index out of range$`)
)

// missingItem explains an index that is past the end of a sequence, or returns nil.
func missingItem(err *interp.Error) *Fault {
	found := outOfRange.FindStringSubmatch(err.Message)
	if found == nil || err.Length < 0 {
		return nil
	}
	kind := strings.NewReplacer("string", "text", "pop", "list").Replace(found[1])
	remedy := "Counting starts at 0, so the last one is len(items) - 1."
	switch {
	case found[2] != "":
		remedy = "Setting an item cannot make a list longer. To add one, write items.append(item)."
	case err.Length == 0:
		remedy = "Test it first: if len(items) > 0."
	}
	if err.Length == 0 {
		return New("There is no such item, since the "+kind+" is empty.", remedy)
	}
	return New(fmt.Sprintf("There is no such item in this %s: its items are numbered 0 to %d.", kind, err.Length-1), remedy)
}

var noAttribute = compile(`^(?:'(\w+)' object|type object '(\w+)'|module '([^']+)') has no attribute|^cannot import name '.*' from '([^']*)'$`)

// missingAttribute explains a misspelt attribute, or returns nil. It also explains a name that a module or the script's own class lacks.
func missingAttribute(err *interp.Error, dialect syntax.Dialect) *Fault {
	found := noAttribute.FindStringSubmatch(err.Message)
	name, subject := err.Exception.Name, err.Exception.Subject
	if found == nil || !subject.IsSet() || subject.IsNone() {
		return nil
	}
	public := publicAttributes(err)
	nearest := textfmt.Nearest(name, public)
	switch module := found[3] + found[4]; {
	case module != "" && nearest != "":
		return New(module+" has nothing called "+name+".", "Did you mean "+nearest+"?")
	case module != "" && dialect == syntax.Starlark:
		return New(module+" has nothing called "+name+".", "Define it at the top level of that file, or take it out of this load.")
	case module != "":
		return New(module+" has nothing called "+name+".", "Check the spelling. In a file of your own, define it at the top level.")
	case found[2] != "" && nearest == "":
		return New("The class "+found[2]+" itself has no ."+name+".", "Make one of its objects with brackets, as in thing = "+found[2]+"(), and write thing."+name+".")
	case found[2] != "":
		return New("The class "+found[2]+" has no ."+name+".", "Did you mean ."+nearest+"?")
	case found[1] == "game":
		return NoField("game", name, public)
	case found[1] == "obj":
		return NoField("This obj", name, public)
	case found[1] == "grid":
		return New("A grid has no ."+name+".", Suggest(name, public, ".%s", "It has "+strings.Join(public, ", ")+"."))
	case subject.Type().IsClass():
		f := New("This "+found[1]+" has no ."+name+".", Suggest(name, public, ".%s", "Give it a first value where it is made, as in self."+name+" = 0 in __init__."))
		f.MissingField = true
		return f
	case found[1] == "SurfacePainter":
		return New("screen.draw has no ."+name+".", Suggest(name, public, ".%s", "It has "+strings.Join(public, ", ")+"."))
	case nearest != "":
		return New("A value of type "+found[1]+" has no ."+name+".", "Did you mean ."+nearest+"?")
	case found[1] == "Actor":
		f := New("This Actor has no ."+name+".", "Give it a first value right after the Actor is made, as in ship."+name+" = 0.")
		f.MissingField = true
		return f
	}
	return nil
}

// MissingMethod explains the call of a method that an Actor or an object of the script's own class lacks, or returns nil.
func MissingMethod(err *interp.Error) *Fault {
	found := noAttribute.FindStringSubmatch(err.Message)
	name, subject := err.Exception.Name, err.Exception.Subject
	if found == nil || found[1] == "" || !subject.IsSet() || found[1] != "Actor" && !subject.Type().IsClass() {
		return nil
	}
	remedy := "Define it inside the class, indented like its other methods: def " + name + "(self):"
	if found[1] == "Actor" {
		remedy = "To move an Actor, set its .x or .y. To remove one, take it out of your list. For anything else, write a function that takes the Actor."
	}
	public := publicAttributes(err)
	if longer := slices.DeleteFunc(slices.Clone(public), func(other string) bool { return !strings.HasPrefix(other, name) }); len(longer) > 0 {
		remedy = "Did you mean ." + strings.Join(longer, " or .") + "?"
	}
	return New("This "+found[1]+" has no method ."+name+".", Suggest(name, public, ".%s", remedy))
}

func publicAttributes(err *interp.Error) []string {
	return slices.DeleteFunc(slices.Clone(err.Attributes), func(name string) bool { return strings.HasPrefix(name, "__") })
}

func frozenValue(message, hook string) *Fault {
	switch {
	case hook == "draw":
		return New("draw may only show the game, and this line changes its state.",
			"Move the change to update. draw can run any number of times in a tick, or not at all.")
	case hook == "observe":
		return New("observe may only describe the game, and this line changes its state.", "Move the change to update, or change a copy: copy(value).")
	case hook == "" && strings.HasSuffix(message, "game"):
		return New("game cannot be set at the top level of a file.", "Indent this line under def setup():, which runs at the start of each game.")
	}
	return New("This changes a value that was made at the top of the file, and those are constants.",
		"Whatever changes lives under game. Make it in setup, or take a copy there: game.level = copy(LEVEL).")
}

// UncalledFunction explains the use of a function where its result was meant.
var UncalledFunction = New("This uses a function itself, not its result.", "Put brackets after its name to call it, as in ticks().")
