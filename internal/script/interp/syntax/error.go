package syntax

import "fmt"

// Kind classifies an Error.
type Kind uint8

// The kinds of error.
const (
	Invalid           Kind = iota // none of the others
	Unsupported                   // valid Python that the interpreter refuses; the Error has a Remedy
	TooComplex                    // nested too deeply, or too long; the Error has a Remedy
	Scope                         // a name is bound or declared where it cannot be
	BadCharacter                  // a character that starts no token
	BadNumber                     // a malformed number
	BadString                     // a malformed escape sequence or bytes literal
	BadFString                    // a malformed field of an f-string
	UnclosedString                // at the opening quote
	UnclosedBracket               // at the opening bracket, which is never closed or is closed by the wrong kind
	UnmatchedBracket              // at a closing bracket
	MissingBlock                  // at the keyword that starts the block's header
	UnexpectedIndent              // a line is indented, but no block starts
	BadDedent                     // a line's indentation matches no enclosing block
	MixedTabs                     // the meaning of the indentation depends on the width of a tab
	MissingColon                  // a block's header ends without a colon
	MissingComma                  // two values stand side by side
	MissingValue                  // a line ends where a value is needed
	MissingElse                   // a conditional expression has no else
	MissingHandler                // a try has neither except nor finally
	StrayClause                   // else, elif, except or finally continues no statement
	StrayColon                    // a simple statement is followed by a colon
	StrayAssign                   // = stands in a condition or another expression
	BadTarget                     // an expression cannot be assigned to or deleted
	BadDict                       // an entry of a dict lacks its colon or its value
	BareGenerator                 // a generator expression lacks its brackets
	BadArguments                  // a call's arguments are in the wrong order or repeated
	BadParameters                 // a function's parameters are in the wrong order or repeated
	BadPattern                    // a pattern of a match statement is invalid
	Misplaced                     // break, continue, return, yield, load or * stands where it cannot
	ChainedComparison             // Starlark only
	BadLoad                       // Starlark only
)

// Error says why a file cannot be compiled. Msg has CPython's wording where CPython has one.
type Error struct {
	File   string
	Pos    Pos
	Kind   Kind
	Msg    string
	Remedy string
}

// Error implements error.
func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Pos.Line, e.Pos.Col, e.Msg)
}

// fail abandons scanning or parsing. The nearest call of catch returns the error.
func fail(at Pos, kind Kind, format string, args ...any) {
	panic(&Error{Pos: at, Kind: kind, Msg: fmt.Sprintf(format, args...)})
}

// refuse fails because of a feature of Python that the interpreter lacks.
func refuse(at Pos, feature, remedy string) {
	panic(&Error{Pos: at, Kind: Unsupported, Msg: feature + " is not supported", Remedy: remedy})
}

func tooComplex(at Pos, msg string) {
	panic(&Error{Pos: at, Kind: TooComplex, Msg: msg, Remedy: "Split it into smaller steps, with variables or functions for the parts."})
}

// catch calls f, and returns the error that it fails with, or nil.
func catch(f func()) (err *Error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			err = r
		default:
			panic(r)
		}
	}()
	f()
	return nil
}
