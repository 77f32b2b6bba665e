package fault

import (
	"fmt"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// ForeignLocal explains the use of another function's local variable.
func ForeignLocal(dialect syntax.Dialect, function, name string) *Fault {
	remedy := "To keep it, write game." + name + " in both places."
	if dialect == syntax.Python {
		remedy = fmt.Sprintf("To keep it, write global %s as the first line of %s.", name, function)
	}
	return New(fmt.Sprintf("%s is a variable of %s, and is forgotten when %[2]s ends.", name, function), remedy)
}

// GlobalAssignment explains a function's attempt to change a top-level variable.
func GlobalAssignment(function, name string) *Fault {
	return New(fmt.Sprintf("%s is set at the top of the file, so it is a constant, and %s cannot change it.", name, function),
		fmt.Sprintf("Whatever changes lives under game: set game.%s in setup, and write game.%[1]s everywhere. "+
			"If you meant a separate variable, give it another name.", name))
}

// LocalSetting explains a function's attempt to set WIDTH or the like.
func LocalSetting(function, name string) *Fault {
	return New(name+" is read from the top level of the file, so this line of "+function+" does not change it.", "Set it at the start of the file, unindented.")
}

// MissingGlobal explains a Python function's assignment that was meant for a top-level variable.
func MissingGlobal(function, name string) *Fault {
	return New(fmt.Sprintf("%s sets %s, so Python takes it for a new variable of %[1]s, and not for the one at the top of the file.", function, name),
		fmt.Sprintf("To change the one at the top, write global %s as the first line of %s.", name, function))
}

// MissingNonlocal explains an assignment that was meant for a variable of the enclosing function.
func MissingNonlocal(function, name string) *Fault {
	return New(fmt.Sprintf("%s sets %s, so Python takes it for a new variable of %[1]s, and not for the one in the function around it.", function, name),
		fmt.Sprintf("To change the outer one, write nonlocal %s as the first line of %s.", name, function))
}

// MissingOwner explains the use of an attribute without what stands before its dot.
func MissingOwner(owner, name string) *Fault {
	return New("There is nothing called "+name+".", "Did you mean "+owner+"."+name+"?")
}

// HiddenFunction explains a local variable that has taken the name of a function or a module.
func HiddenFunction(function, name string) *Fault {
	return New(fmt.Sprintf("%s sets a variable called %s, which hides the usual %[2]s throughout it.", function, name), "Give the variable another name.")
}

// UnsetLocal explains a local variable that is read before it has a value.
func UnsetLocal(dialect syntax.Dialect, name string) *Fault {
	keep := "write game." + name
	if dialect == syntax.Python {
		keep = "set it at the top of the file, and write global " + name + " in the function"
	}
	return New(name+" has no value yet on this line.",
		"Set it earlier in the function, whichever way each if goes. A function forgets its variables when it ends, so to keep one, "+keep+".")
}

// UnsetGlobal explains a top-level variable that only a function sets.
func UnsetGlobal(function, name string) *Fault {
	return New(fmt.Sprintf("%s has no value yet, since %s has not set it.", name, function), "Give it a first value near the top of the file, such as "+name+" = 0.")
}

// UsedTooEarly explains a top-level name that is read before its line has run.
func UsedTooEarly(name string) *Fault {
	return New(name+" is used before the line that sets it.", "Move that line above this one.")
}

// Caret explains a ^ that is meant as a power.
func Caret(dialect syntax.Dialect) *Fault {
	remedy := "Write pow(x, 2), or x * x."
	if dialect == syntax.Python {
		remedy = "Write ** instead, as in x ** 2."
	}
	return New("^ does not raise a number to a power.", remedy)
}
