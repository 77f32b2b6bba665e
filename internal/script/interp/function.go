package interp

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Function is a function that a script defined.
type Function struct {
	code     *code
	module   *Module
	defaults []Value // for each named parameter, and unset for a required one; nil if all are required
	cells    []*cell // for code.freeNames
	attrs    namespace
}

// cell is a variable that a closure shares.
type cell struct{ value Value }

// Method is a function with its first argument.
type Method struct{ Function, Receiver Value }

// The types of functions.
var (
	FunctionType = NewType("builtins.function", nil)
	MethodType   = NewType("builtins.method", nil)
	cellType     = NewType("builtins.cell", nil)
)

// Name returns the name in the def, or "<lambda>", which in Starlark is "lambda".
func (f *Function) Name() string { return f.code.name }

// Position returns the place of the def.
func (f *Function) Position() Position {
	return Position{f.code.file.Name, f.code.defined.Line, f.code.defined.Col, f.code.name}
}

// Module returns the module whose globals the function uses.
func (f *Function) Module() *Module { return f.module }

// Locals returns the names of the function's parameters and variables.
func (f *Function) Locals() []string { return slices.Concat(f.code.localNames, f.code.freeNames) }

// Parameters describes what a function takes.
type Parameters struct {
	// Names has the positional parameters, and then those that are passed only by name.
	Names      []string
	Required   []bool
	Positional int
	// Variadic and Keywords say that there is a *parameter and a **parameter.
	Variadic, Keywords bool
}

// Params returns the function's parameters.
func (f *Function) Params() Parameters {
	c := f.code
	p := Parameters{Names: c.localNames[:c.named:c.named], Positional: c.positional, Variadic: c.variadic, Keywords: c.keywords}
	for i := range p.Names {
		p.Required = append(p.Required, !f.defaultOf(i).IsSet())
	}
	return p
}

// Accepts reports whether the function can be called with n positional arguments.
func (p Parameters) Accepts(n int) bool {
	return (n <= p.Positional || p.Variadic) && !slices.Contains(p.Required[min(n, p.Positional):], true)
}

func (f *Function) defaultOf(i int) Value {
	if f.defaults == nil {
		return Value{}
	}
	return f.defaults[i]
}

// Type implements Object.
func (*Function) Type() *Type { return FunctionType }

// State implements Object.
func (f *Function) State(c *Codec) {
	var key string
	if !c.Decoding() {
		key = f.code.key
	}
	if c.mode == hashing && f.code.file.isBundled() {
		return
	}
	c.Name(&key)
	Pointer(c, &f.module)
	c.optionals(&f.defaults)
	if n := c.Len(len(f.cells), 0); c.Decoding() {
		f.cells = make([]*cell, n)
	}
	for i := range f.cells {
		Pointer(c, &f.cells[i])
	}
	f.attrs.state(c)
	if !c.Decoding() {
		return
	}
	if len(f.defaults) == 0 {
		f.defaults = nil
	}
	c.afterModules(func() {
		f.code = f.module.file.codes[key]
		c.Check(f.code != nil && len(f.cells) == len(f.code.freeNames) && (f.defaults == nil || len(f.defaults) == f.code.named))
	})
}

func (*cell) Type() *Type      { return cellType }
func (v *cell) State(c *Codec) { c.Optional(&v.value) }

// NewMethod counts and returns a bound method.
func (in *Interp) NewMethod(function, receiver Value) Value {
	in.Alloc(ObjectSize)
	return Of(&Method{function, receiver})
}

// Type implements Object.
func (m *Method) Type() *Type {
	if _, ok := m.Function.Object().(*Builtin); ok {
		return nativeMethodType
	}
	return MethodType
}

// nativeMethodType goes by the name that CPython gives a bound method of a built-in type.
var nativeMethodType = NewType("builtins.builtin_method", MethodType)

// State implements Object.
func (m *Method) State(c *Codec) {
	c.Value(&m.Function)
	c.Value(&m.Receiver)
}

func functionAttr(in *Interp, v Value, name string) Value {
	switch f := v.Object().(*Function); name {
	case "__name__":
		return in.NewStr(f.code.name)
	case "__qualname__":
		return in.NewStr(f.code.qualname)
	case "__module__":
		return in.NewStr(f.module.Name)
	case "__doc__":
		return f.code.doc
	}
	return Value{}
}

func methodRepr(in *Interp, v Value) string {
	m := v.Object().(*Method)
	if b, ok := m.Function.Object().(*Builtin); ok {
		return "<built-in method " + b.Name + " of " + in.TypeName(m.Receiver) + " object at " + in.Address(m.Receiver) + ">"
	}
	return "<bound method " + in.Str(in.FindAttr(m.Function, "__qualname__").Or(Literal("?"))) + " of " + in.Repr(m.Receiver) + ">"
}

func init() {
	Register[Function]("function")
	Register[cell]("cell")
	Register[Method]("method")
	call := func(in *Interp, v Value, args []Value, keywords []Keyword) Value {
		return in.CallWith(v, args, keywords)
	}
	FunctionType.Define(Slots{
		Repr: func(in *Interp, v Value) string {
			return "<function " + in.Str(in.GetAttr(v, "__qualname__")) + " at " + in.Address(v) + ">"
		},
		Call: call, GetAttr: functionAttr,
	})
	FunctionType.Method("__get__(instance, owner=None, /)", bindDescriptor)
	FunctionType.Unsupported = "__annotations__ __closure__ __code__ __defaults__ __globals__ __kwdefaults__"

	self := func(v Value) *Method { return v.Object().(*Method) }
	MethodType.Define(Slots{
		Repr: methodRepr, Call: call,
		GetAttr: func(in *Interp, v Value, name string) Value { return in.lookupAttr(self(v).Function, name) },
		Hash: func(in *Interp, v Value) int64 {
			return in.identityHash(self(v).Function) ^ in.identityHash(self(v).Receiver)
		},
		Compare: func(in *Interp, op syntax.Op, x, y Value) Value {
			other, ok := y.Object().(*Method)
			if !ok || op != syntax.Eq {
				return NotImplemented
			}
			return Bool(self(x).Receiver.Is(other.Receiver) && in.Equal(self(x).Function, other.Function))
		},
	})
	MethodType.Constructor("method(function, instance, /)", func(in *Interp, a []Value) Value { return in.NewMethod(a[0], a[1]) })
	MethodType.Property("__func__", func(_ *Interp, v Value) Value { return self(v).Function }, nil)
	MethodType.Property("__self__", func(_ *Interp, v Value) Value { return self(v).Receiver }, nil)
	nativeMethodType.Slots = MethodType.Slots
	nativeMethodType.Name, nativeMethodType.qualname = BuiltinType.Name, BuiltinType.Name
}
