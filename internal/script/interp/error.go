package interp

import "fmt"

// ErrorKind says what ended a program.
type ErrorKind uint8

// The kinds of error. A script can catch only the first.
const (
	Raised ErrorKind = iota
	// Refused is for something that CPython has, and this interpreter does not.
	Refused
	StepLimit
	MemoryLimit
	DepthLimit
	// Aborted is for an error of the host's.
	Aborted
	// Internal is for a fault in the interpreter or a built-in, which a damaged snapshot can also cause.
	Internal
)

// Error is why [Interp.Try] ended early.
type Error struct {
	Kind ErrorKind
	// Message is str of the exception. For Refused it names what was refused, such as "the module os".
	Message string
	Remedy  string
	// Stack is where it happened, innermost first, without the frames of libraries.
	Stack []Position

	Exception *Exception // for Raised
	// Attributes is what the subject of an AttributeError or an ImportError does have, and Length is the length of
	// the subject of an IndexError, or -1.
	Attributes []string
	Length     int
	// Parameters are those of the function that is the subject of a TypeError.
	Parameters []string
	Loop       Position // for StepLimit, the while loop that seems never to end, if there is one
	Err        error    // for Aborted
	// For DepthLimit, LongCall says that one call has too many arguments, and EvalRecurses that the calls are
	// those of eval or exec, which Stack leaves out.
	LongCall, EvalRecurses bool
}

func (e *Error) Error() string {
	switch {
	case e.Kind == Raised && e.Message == "":
		return e.Exception.Value().Type().Name
	case e.Kind == Raised:
		return e.Exception.Value().Type().Name + ": " + e.Message
	case e.Kind == Refused:
		return "not supported: " + e.Message
	}
	return e.Message
}

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

func (in *Interp) fail(e *Error) {
	e.Stack = in.CallStack()
	panic(e)
}

// Refuse ends the program because it uses something that is not supported. what is a noun phrase, such as
// "the method str.encode", and remedy is a sentence.
func (in *Interp) Refuse(what, remedy string) {
	in.fail(&Error{Kind: Refused, Message: what, Remedy: remedy})
}

// Abort ends the program with an error of the host's.
func (in *Interp) Abort(err error) { in.fail(&Error{Kind: Aborted, Message: err.Error(), Err: err}) }

// Try runs f, which may use the interpreter, and returns what ended it early, or nil. The program's values
// then stay as they were at that moment.
func (in *Interp) Try(f func()) *Error {
	saved := in.checkpoint()
	var e *Error
	switch failure := protect(f).(type) {
	case nil:
		return nil
	case *Error:
		e = failure
	case *Exception:
		e = &Error{Kind: Raised, Exception: failure, Remedy: failure.Remedy, Stack: failure.stack}
	default:
		e = &Error{Kind: Internal, Message: fmt.Sprint(failure), Stack: in.CallStack()}
	}
	in.unwind(&saved)
	if e.Kind == Raised {
		const messageSteps = 1_000_000
		steps := in.steps
		in.steps = messageSteps
		if protect(func() { e.Message = in.Str(e.Exception.Value()) }) != nil {
			e.Message = "<exception str() failed>"
			in.unwind(&saved)
		}
		e.Length = -1
		if protect(func() { in.describeSubject(e) }) != nil {
			in.unwind(&saved)
		}
		in.steps = steps
	}
	in.dropStaleValues()
	return e
}

func (in *Interp) describeSubject(e *Error) {
	switch subject, t := e.Exception.Subject, e.Exception.Value().Type(); {
	case !subject.IsSet():
	case t == AttributeError || t == ImportError:
		e.Attributes = in.Dir(subject)
	case t == TypeError:
		if b, ok := subject.Object().(*Builtin); ok {
			e.Parameters = b.params
		} else if f, ok := subject.Object().(*Function); ok {
			e.Parameters = f.Params().Names
		}
	case t == IndexError && !subject.Type().IsClass():
		e.Length = in.Len(subject)
	}
}
