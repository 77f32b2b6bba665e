package interp

import (
	"math/bits"
	"slices"
	"strings"
)

// BuiltinFunc is the body of a built-in. It may return an unset Value for None.
type BuiltinFunc func(in *Interp, args []Value) Value

// Keyword is an argument that is passed by name.
type Keyword struct {
	Name  string
	Value Value
}

// Builtin is a function or a method that is written in Go.
type Builtin struct {
	Name      string
	Signature string
	// Teaches makes the signature the remedy for a call with the wrong arguments.
	Teaches bool
	// TakesRepeats lets a **argument repeat a keyword in Starlark. The second then ends with [RepeatMark].
	TakesRepeats bool
	// Plain, if set, runs a call that has no keywords, and gets the arguments unbound. It is for a function whose
	// signature is (*values, **options), and which does not keep the dict of options.
	Plain BuiltinFunc

	run        BuiltinFunc
	params     []string // the positional ones, and then those that are passed only by name
	optional   uint64   // a bit for each of params
	unnamed    int      // how many are passed only by position
	positional int
	variadic   bool
	keywords   bool
	exact      int // how many positional arguments need no binding, or -1

	isMethod bool
	owner    *Type // the type that the receiver must have, if any
}

// RepeatMark ends the name of a keyword that a built-in which TakesRepeats is given a second time.
const RepeatMark = "\x00repeated"

// BuiltinType is the type of built-in functions.
var BuiltinType = NewType("builtins.builtin_function_or_method", nil)

// NewBuiltin returns a function with a signature in Python's syntax, such as "max(first, /, *rest, key=None)".
//
// run gets one argument for each named parameter, in order. An omitted one is unset: the text of a default is
// only for people. If there is a **parameter, a *Dict of the other keywords comes next, and is unset if there
// are none. The arguments for a *parameter come last.
//
// A function that a script can hold must be [Static]. [Module.Func] and [Type.Method] see to that.
func NewBuiltin(signature string, run BuiltinFunc) *Builtin {
	name, list, _ := strings.Cut(signature, "(")
	b := &Builtin{Name: name[strings.LastIndexByte(name, '.')+1:], Signature: signature, run: run, positional: -1}
	for _, param := range splitParameters(list[:len(list)-1]) {
		name, _, optional := strings.Cut(param, "=")
		switch {
		case name == "/":
			b.unnamed = len(b.params)
		case strings.HasPrefix(name, "**"):
			b.keywords = true
		case name[0] == '*':
			b.variadic = name != "*"
			b.positional = len(b.params)
		default:
			if optional {
				b.optional |= 1 << len(b.params)
			}
			b.params = append(b.params, name)
		}
	}
	if b.positional < 0 {
		b.positional = len(b.params)
	}
	b.exact = -1
	if b.positional == len(b.params) && !b.keywords {
		b.exact = len(b.params)
	}
	return b
}

// splitParameters splits at the commas that are outside brackets and quotes.
func splitParameters(list string) (params []string) {
	start, depth, quote := 0, 0, byte(0)
	for i := range len(list) {
		switch c := list[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case c == ',' && depth == 0:
			params = append(params, strings.TrimSpace(list[start:i]))
			start = i + 1
		}
	}
	if last := strings.TrimSpace(list[start:]); last != "" {
		params = append(params, last)
	}
	return params
}

func (b *Builtin) addReceiver(owner *Type) {
	b.isMethod = true
	b.owner = owner
	b.params = slices.Insert(b.params, 0, "self")
	b.optional <<= 1
	b.unnamed++
	b.positional++
	if b.exact >= 0 {
		b.exact++
	}
}

// Params returns the names of the parameters, in the order of the arguments that the function gets.
func (b *Builtin) Params() []string { return b.params }

// Type implements Object.
func (*Builtin) Type() *Type { return BuiltinType }

// State implements Object.
func (*Builtin) State(*Codec) {}

// callBuiltin may change args.
func (in *Interp) callBuiltin(b *Builtin, args []Value, keywords []Keyword) Value {
	in.Step(builtinSteps)
	top, pinned := in.top, in.pinnedFrom
	if pinned < 0 {
		in.pinnedFrom = in.allocated
	}
	run := b.run
	if b.Plain != nil && len(keywords) == 0 {
		in.reserve(1 + len(args)) // so that the stack's limit falls as if they were bound
		run = b.Plain
	} else if len(args) != b.exact || len(keywords) > 0 {
		args = in.bindBuiltin(b, args, keywords)
	}
	if b.owner != nil && args[0].Type() != b.owner {
		args[0] = in.receiver(b.owner, b.Name, args[0])
	}
	result := run(in, args)
	if len(keywords) > 0 && len(keywords) <= maxUnindexed && b.Plain != nil {
		in.spareOptions = args[0].Object().(*Dict)
	}
	in.top, in.pinnedFrom = top, pinned
	return result.Or(None)
}

// newOptions counts and returns an empty dict for a **parameter.
func (in *Interp) newOptions(b *Builtin) *Dict {
	d := in.spareOptions
	if d == nil || b.Plain == nil {
		return in.NewDict()
	}
	in.Alloc(2 * ObjectSize)
	in.spareOptions, d.Table = nil, Table{entries: d.entries[:0]}
	return d
}

// receiver checks that a native type's method or property applies to a value, and returns what it is to get.
func (in *Interp) receiver(owner *Type, name string, v Value) Value {
	if !v.Type().IsSubtype(owner) && in.TypeOf(v) != owner {
		in.Raise(TypeError, "descriptor '%s' for '%s' objects doesn't apply to a '%s' object", name, owner.Name, in.TypeName(v))
	}
	if owner.HasFields || owner == ObjectType {
		return v
	}
	return v.Unwrap()
}

func (in *Interp) bindBuiltin(b *Builtin, args []Value, keywords []Keyword) []Value {
	named, hidden := len(b.params), 0
	if b.keywords {
		named++
	}
	if b.isMethod {
		hidden = 1
	}
	extra := max(len(args)-b.positional, 0)
	if extra > 0 && !b.variadic {
		in.failCount(b, len(args)-hidden)
		in.failCall(b, "%s() takes at most %s (%d given)", b.Name, plural(b.positional-hidden, "argument"), len(args)-hidden)
	}
	bound := in.push(named + extra)
	for i, arg := range args {
		if i >= b.positional {
			i += named - b.positional
		}
		bound[i] = arg
	}
	for _, keyword := range keywords {
		switch i := slices.Index(b.params, keyword.Name); {
		case i >= b.unnamed && bound[i].IsSet():
			in.failCall(b, "%s() got multiple values for argument '%s'", b.Name, keyword.Name)
		case i >= b.unnamed:
			bound[i] = keyword.Value
		case b.keywords:
			if !bound[named-1].IsSet() {
				bound[named-1] = Of(in.newOptions(b))
			}
			bound[named-1].Object().(*Dict).Set(in, in.NewStr(keyword.Name), keyword.Value)
		case b.unnamed == len(b.params):
			in.failCall(b, "%s() takes no keyword arguments", b.calledName(args))
		case b.isPythons():
			in.failCall(b, "'%s' is an invalid keyword argument for %s()", keyword.Name, b.Name)
		default:
			in.failCall(b, "%s() got an unexpected keyword argument '%s'", b.Name, keyword.Name)
		}
	}
	for i := min(len(args), b.positional); i < len(b.params); i++ {
		if !bound[i].IsSet() && b.optional>>i&1 == 0 {
			in.failCount(b, len(args)-hidden)
			in.failCall(b, "%s() missing required argument '%s' (pos %d)", b.Name, b.params[i], i+1-hidden)
		}
	}
	return bound
}

// isPythons reports whether b is a built-in name or a method of a built-in type, whose errors are worded as in CPython.
func (b *Builtin) isPythons() bool {
	if b.owner != nil {
		return b.owner.Module == "builtins"
	}
	t, _ := Builtins.Get(b.Name).Object().(*Type)
	return Builtins.Get(b.Name) == Of(b) || t != nil && t.constructor == b
}

// calledName returns the name with that of the type, if b is a method.
func (b *Builtin) calledName(args []Value) string {
	switch {
	case b.owner == nil:
		return b.Name
	case b.Name == "__init__" && len(args) > 0:
		return args[0].Type().Name
	}
	return b.owner.Name + "." + b.Name
}

// failCount raises CPython's error for the wrong number of arguments that are passed only by position.
// It returns for other built-ins, whose errors name the parameter.
func (in *Interp) failCount(b *Builtin, given int) {
	if !b.isPythons() || b.unnamed != b.positional || b.variadic {
		return
	}
	most := b.positional - int(flagIf(b.isMethod))
	least := most - bits.OnesCount64(b.optional&(1<<b.positional-1))
	switch plain := b.positional == len(b.params); {
	case given < 0:
		in.failCall(b, "unbound method %s() needs an argument", b.calledName(nil))
	case given >= least && given <= most:
	case most == 0 && plain:
		in.failCall(b, "%s() takes no arguments (%d given)", b.calledName(nil), given)
	case most == 0:
		in.failCall(b, "%s() takes no positional arguments", b.Name)
	case least == 1 && most == 1 && plain:
		in.failCall(b, "%s() takes exactly one argument (%d given)", b.calledName(nil), given)
	case least == most:
		in.failCall(b, "%s expected %s, got %d", b.Name, plural(most, "argument"), given)
	case given < least:
		in.failCall(b, "%s expected at least %s, got %d", b.Name, plural(least, "argument"), given)
	default:
		in.failCall(b, "%s expected at most %s, got %d", b.Name, plural(most, "argument"), given)
	}
}

func (in *Interp) failCall(b *Builtin, format string, args ...any) {
	e := in.NewException(TypeError, format, args...)
	e.Subject = Of(b)
	if b.Teaches {
		e.Remedy = "It is used like this: " + b.Signature
	}
	in.Throw(e)
}

// nativeProperty is a computed attribute of a native type.
type nativeProperty struct {
	owner *Type
	name  string
	get   func(in *Interp, v Value) Value
	set   func(in *Interp, v, value Value)
}

var nativePropertyType = NewType("builtins.getset_descriptor", nil)

func (*nativeProperty) Type() *Type  { return nativePropertyType }
func (*nativeProperty) State(*Codec) {}

func (p *nativeProperty) read(in *Interp, v Value) Value {
	return p.get(in, in.receiver(p.owner, p.name, v))
}

func (p *nativeProperty) write(in *Interp, v, value Value) {
	if p.set == nil || !value.IsSet() {
		in.Raise(AttributeError, "attribute '%s' of '%s' objects is not writable", p.name, p.owner.Name)
	}
	p.set(in, in.receiver(p.owner, p.name, v), value)
}

func init() {
	self := func(v Value) *Builtin { return v.Object().(*Builtin) }
	BuiltinType.Define(Slots{
		Repr: func(_ *Interp, v Value) string {
			if b := self(v); b.owner != nil {
				return "<method '" + b.Name + "' of '" + b.owner.Name + "' objects>"
			}
			return "<built-in function " + self(v).Name + ">"
		},
		Call: func(in *Interp, v Value, args []Value, keywords []Keyword) Value {
			return in.callBuiltin(self(v), args, keywords)
		},
	})
	BuiltinType.Property("__name__", func(in *Interp, v Value) Value { return in.NewStr(self(v).Name) }, nil)
	BuiltinType.Unsupported = "__doc__ __module__ __qualname__ __self__"

	property := func(v Value) *nativeProperty { return v.Object().(*nativeProperty) }
	nativePropertyType.Method("__get__(instance, owner=None, /)", func(in *Interp, a []Value) Value { return property(a[0]).read(in, a[1]) })
	nativePropertyType.Method("__set__(instance, value, /)", func(in *Interp, a []Value) Value {
		property(a[0]).write(in, a[1], a[2])
		return None
	})
	// A property that a library written in Python would have is used as in Actor.x.fset(self, 3).
	nativePropertyType.Property("fget", func(in *Interp, v Value) Value { return in.GetAttr(v, "__get__") }, nil)
	nativePropertyType.Property("fset", func(in *Interp, v Value) Value { return in.GetAttr(v, "__set__") }, nil)
}
