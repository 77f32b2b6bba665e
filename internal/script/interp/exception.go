package interp

import (
	"fmt"
	"slices"
	"strings"
)

// Exception is the Base of an instance of BaseException, and what a raise panics with.
type Exception struct {
	Args []Value
	// Name and Subject say more about some errors, for a better message: the missing name of a NameError, an
	// AttributeError or an ImportError; and the value that lacks it, that was indexed, or that was called wrongly.
	Name    string
	Subject Value
	// Remedy is a sentence of advice from whoever raised it. The message is then meant for a beginner as it is.
	Remedy string

	instance       *Instance
	cause, context Value
	suppress       bool
	stack          []Position
}

// The built-in exceptions.
var (
	BaseException       = newExceptionType("BaseException", nil)
	GeneratorExit       = newExceptionType("GeneratorExit", BaseException)
	SystemExit          = newExceptionType("SystemExit", BaseException)
	ExceptionType       = newExceptionType("Exception", BaseException)
	ArithmeticError     = newExceptionType("ArithmeticError", ExceptionType)
	OverflowError       = newExceptionType("OverflowError", ArithmeticError)
	ZeroDivisionError   = newExceptionType("ZeroDivisionError", ArithmeticError)
	AssertionError      = newExceptionType("AssertionError", ExceptionType)
	AttributeError      = newExceptionType("AttributeError", ExceptionType)
	ImportError         = newExceptionType("ImportError", ExceptionType)
	ModuleNotFoundError = newExceptionType("ModuleNotFoundError", ImportError)
	LookupError         = newExceptionType("LookupError", ExceptionType)
	IndexError          = newExceptionType("IndexError", LookupError)
	KeyError            = newExceptionType("KeyError", LookupError)
	NameError           = newExceptionType("NameError", ExceptionType)
	UnboundLocalError   = newExceptionType("UnboundLocalError", NameError)
	OSError             = newExceptionType("OSError", ExceptionType)
	FileNotFoundError   = newExceptionType("FileNotFoundError", OSError)
	RuntimeError        = newExceptionType("RuntimeError", ExceptionType)
	NotImplementedError = newExceptionType("NotImplementedError", RuntimeError)
	StopIteration       = newExceptionType("StopIteration", ExceptionType)
	SyntaxError         = newExceptionType("SyntaxError", ExceptionType)
	TypeError           = newExceptionType("TypeError", ExceptionType)
	ValueError          = newExceptionType("ValueError", ExceptionType)
	UnicodeError        = newExceptionType("UnicodeError", ValueError)
	UnicodeDecodeError  = newExceptionType("UnicodeDecodeError", UnicodeError)
	UnicodeEncodeError  = newExceptionType("UnicodeEncodeError", UnicodeError)
)

func newExceptionType(name string, base *Type) *Type {
	t := NewType("builtins."+name, base)
	t.HasFields, t.Subclassable = true, true
	Builtins.Set(name, Of(t))
	return t
}

// NewExceptionType returns a native type of exception, with a name like "json.JSONDecodeError". It is not
// for a package-level variable of this package.
func NewExceptionType(name string, base *Type) *Type {
	t := NewType(name, base)
	t.HasFields, t.Subclassable, t.Slots = true, true, base.Slots
	return t
}

// Value returns the instance that a script sees.
func (e *Exception) Value() Value { return Of(e.instance) }

// AsException returns the exception in an instance of BaseException, or nil.
func AsException(v Value) *Exception {
	e, _ := BaseOf(v).(*Exception)
	return e
}

// NewException returns an exception of a native type, with a message.
func (in *Interp) NewException(t *Type, format string, args ...any) *Exception {
	return in.NewExceptionOf(t, in.NewStr(fmt.Sprintf(format, args...)))
}

// NewExceptionOf returns an exception of a native type, with any arguments.
func (in *Interp) NewExceptionOf(t *Type, args ...Value) *Exception {
	e := AsException(Of(in.NewInstance(t)))
	in.Alloc(len(args) * ValueSize)
	e.Args = slices.Clone(args)
	return e
}

// Raise raises an exception with a message. It does not return.
func (in *Interp) Raise(t *Type, format string, args ...any) {
	in.Throw(in.NewException(t, format, args...))
}

// Teach raises an exception whose cause and remedy are sentences for a beginner. It does not return.
func (in *Interp) Teach(t *Type, cause, remedy string) {
	e := in.NewExceptionOf(t, in.NewStr(cause))
	e.Remedy = remedy
	in.Throw(e)
}

// Throw raises an exception. It does not return.
func (in *Interp) Throw(e *Exception) {
	in.Step(raiseSteps + in.depth)
	e.stack = in.CallStack()
	if handled := in.Handling(); handled != nil && handled != e {
		for link := handled; link != nil; link = AsException(link.context) {
			in.Step(1)
			if link.context == e.Value() { // a chain of contexts has no cycle
				link.context = None
			}
		}
		e.context = handled.Value()
	}
	panic(e)
}

// Handling returns the exception that the innermost running except or finally block deals with, or nil.
func (in *Interp) Handling() *Exception {
	for f := in.frame; f.code != nil; f = f.parent {
		for h := f.code.places[f.pc].handling; h > 0; h = f.code.handlers[h-1].outerHandling {
			if e := AsException(f.regs[f.code.handlers[h-1].register]); e != nil {
				return e
			}
		}
	}
	return nil
}

// exceptionFrom returns what a raise statement makes of a class or an instance.
func (in *Interp) exceptionFrom(v Value, complaint string) *Exception {
	if t, ok := v.Object().(*Type); ok && t.IsSubtype(BaseException) {
		v = in.Call(v)
		if AsException(v) == nil {
			in.Raise(TypeError, "calling %s should have returned an instance of BaseException, not %s", in.Repr(Of(t)), in.TypeName(v))
		}
	}
	e := AsException(v)
	if e == nil {
		in.Raise(TypeError, "%s must derive from BaseException", complaint)
	}
	return e
}

// Type implements Object.
func (*Exception) Type() *Type { return ObjectType }

// State implements Object.
func (e *Exception) State(c *Codec) {
	Pointer(c, &e.instance)
	c.Values(&e.Args)
	c.Value(&e.cause)
	c.Value(&e.context)
	c.Bool(&e.suppress)
	if c.mode != hashing {
		c.String(&e.Name)
		c.Optional(&e.Subject)
	}
}

func exceptionStr(in *Interp, v Value) string {
	switch args := AsException(v).Args; {
	case len(args) == 0:
		return ""
	case len(args) == 1 && v.Type().IsSubtype(KeyError):
		return in.Repr(args[0])
	case len(args) == 1:
		return in.Str(args[0])
	case len(args) == 2 && v.Type().IsSubtype(OSError):
		text := "[Errno " + in.Str(args[0]) + "] " + in.Str(args[1])
		if name := AsException(v).Name; name != "" {
			text += ": " + in.Repr(in.NewStr(name))
		}
		return text
	default:
		return in.Repr(Of(&Tuple{args}))
	}
}

func exceptionRepr(in *Interp, v Value) string {
	args := AsException(v).Args
	if len(args) == 1 {
		return v.Type().Name + "(" + in.Repr(args[0]) + ")"
	}
	return v.Type().Name + in.Repr(Of(&Tuple{args}))
}

func init() {
	Register[Exception]("exception")
	for base, names := range map[*Type]string{
		BaseException:   "KeyboardInterrupt",
		ExceptionType:   "BufferError EOFError MemoryError ReferenceError StopAsyncIteration SystemError Warning",
		ArithmeticError: "FloatingPointError",
		OSError:         "ConnectionError FileExistsError IsADirectoryError NotADirectoryError PermissionError TimeoutError",
		RuntimeError:    "RecursionError",
		SyntaxError:     "IndentationError",
	} {
		for name := range strings.FieldsSeq(names) {
			newExceptionType(name, base)
		}
	}
	for name := range strings.FieldsSeq("DeprecationWarning FutureWarning RuntimeWarning UserWarning") {
		newExceptionType(name, Builtins.Get("Warning").Object().(*Type))
	}
	Builtins.Set("IOError", Of(OSError))
	Builtins.Set("EnvironmentError", Of(OSError))
	BaseException.Define(Slots{Str: exceptionStr, Repr: exceptionRepr})
	for _, name := range Builtins.Names() {
		if t, ok := Builtins.Get(name).Object().(*Type); ok && t.IsSubtype(BaseException) {
			t.Slots = BaseException.Slots
		}
	}
	BaseException.NewBase = func(*Interp) Object { return &Exception{cause: None, context: None} }
	BaseException.Unsupported = "__traceback__ __notes__ add_note with_traceback"
	defineExceptionAttributes()
}

func defineExceptionAttributes() {
	setArgs := func(in *Interp, v Value, args []Value) {
		in.Alloc(len(args) * ValueSize)
		AsException(v).Args = slices.Clone(args)
	}
	BaseException.Method("__init__(*args)", func(in *Interp, a []Value) Value {
		setArgs(in, a[0], a[1:])
		return None
	})
	BaseException.Property("args",
		func(in *Interp, v Value) Value { return in.NewTuple(slices.Clone(AsException(v).Args)...) },
		func(in *Interp, v, args Value) { setArgs(in, v, in.Collect(args)) })
	BaseException.Property("__cause__",
		func(_ *Interp, v Value) Value { return AsException(v).cause },
		func(_ *Interp, v, cause Value) { AsException(v).cause, AsException(v).suppress = cause, true })
	BaseException.Property("__context__",
		func(_ *Interp, v Value) Value { return AsException(v).context },
		func(_ *Interp, v, context Value) { AsException(v).context = context })
	BaseException.Property("__suppress_context__", func(_ *Interp, v Value) Value { return Bool(AsException(v).suppress) }, nil)

	// These can be assigned like any field, which then comes first.
	argument := func(t *Type, name string, i, least int) {
		t.add(name, &defaultField{func(_ *Interp, v Value) Value {
			if args := AsException(v).Args; len(args) >= least {
				return args[i]
			}
			return None
		}})
	}
	argument(StopIteration, "value", 0, 1)
	argument(SystemExit, "code", 0, 1)
	argument(OSError, "errno", 0, 2)
	argument(OSError, "strerror", 1, 2)
	argument(ImportError, "msg", 0, 1)
	for t, name := range map[*Type]string{NameError: "name", AttributeError: "name", ImportError: "name", OSError: "filename"} {
		t.add(name, &defaultField{func(in *Interp, v Value) Value {
			if name := AsException(v).Name; name != "" {
				return in.NewStr(name)
			}
			return None
		}})
	}
}

// defaultField computes an attribute of an exception, unless the instance has a field of that name.
type defaultField struct {
	get func(in *Interp, v Value) Value
}

func (*defaultField) Type() *Type  { return ObjectType }
func (*defaultField) State(*Codec) {}
