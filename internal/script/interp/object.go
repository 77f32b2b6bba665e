package interp

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// This file defines the attributes of object and type.

func init() {
	for _, t := range []*Type{ObjectType, TypeType} {
		t.Subclassable = true
		Builtins.Set(t.Name, Of(t))
	}
	ObjectType.Unsupported = "__dir__ __doc__ __getstate__ __reduce__ __reduce_ex__ __sizeof__ __subclasshook__ __weakref__"
	TypeType.Unsupported = "__base__ __basicsize__ __flags__ __subclasses__"
	defineObjectLifetime()
	defineObjectDefaults()
	defineObjectAttributes()
	defineType()
}

func defineObjectLifetime() {
	ObjectType.StaticMethod("__new__(cls, /, *args, **keywords)", func(in *Interp, a []Value) Value {
		t, ok := a[0].Object().(*Type)
		if !ok {
			in.Raise(TypeError, "object.__new__(X): X is not a type object (%s)", in.TypeName(a[0]))
		}
		if t.native.Module == "builtins" && t.native.constructor != nil {
			in.Raise(TypeError, "object.__new__(%s) is not safe, use %s.__new__()", t.Name, t.native.Name)
		}
		if t.native == ObjectType && (len(a) > 2 || a[1].IsSet()) && t.ownMethod("__new__").IsSet() {
			in.Raise(TypeError, "object.__new__() takes exactly one argument (the type to instantiate)")
		}
		return in.allocate(t, a[2:], in.Keywords(a[1]))
	})
	ObjectType.Method("__init__(*args, **keywords)", func(in *Interp, a []Value) Value {
		if t := a[0].Type(); t.native == ObjectType && (len(a) > 2 || a[1].IsSet()) && (t.ownMethod("__init__").IsSet() || !t.ownMethod("__new__").IsSet()) {
			in.Raise(TypeError, "object.__init__() takes exactly one argument (the instance to initialize)")
		}
		return None
	})
	ObjectType.ClassMethod("__init_subclass__(**keywords)", func(in *Interp, a []Value) Value {
		if a[1].IsSet() {
			in.Raise(TypeError, "%s.__init_subclass__() takes no keyword arguments", in.Str(in.GetAttr(a[0], "__qualname__")))
		}
		return None
	})
}

// defineNew gives a native type a __new__ that makes only its own values and those of its subclasses.
func (t *Type) defineNew() {
	t.StaticMethod("__new__(cls, /, *args, **keywords)", func(in *Interp, a []Value) Value {
		class, ok := a[0].Object().(*Type)
		if !ok {
			in.Raise(TypeError, "%s.__new__(X): X is not a type object (%s)", t.Name, in.TypeName(a[0]))
		} else if !class.IsSubtype(t) {
			in.Raise(TypeError, "%s.__new__(%s): %[2]s is not a subtype of %[1]s", t.Name, class.Name)
		}
		return in.allocate(class, a[2:], in.Keywords(a[1]))
	})
}

func defineObjectDefaults() {
	method := func(signature string, run BuiltinFunc) {
		ObjectType.special(signature, func(in *Interp, _ Value, a []Value) Value { return run(in, a) })
	}
	method("__repr__()", func(in *Interp, a []Value) Value { return in.NewStr(in.defaultRepr(a[0])) })
	method("__str__()", func(in *Interp, a []Value) Value { return in.NewStr(in.Repr(a[0])) })
	method("__format__(spec, /)", func(in *Interp, a []Value) Value {
		return in.NewStr(in.defaultFormat(a[0], in.ToText(a[1], "__format__() argument")))
	})
	method("__hash__()", func(in *Interp, a []Value) Value { return Int64(in.identityHash(a[0])) })
	method("__eq__(other, /)", func(_ *Interp, a []Value) Value {
		if a[0] == a[1] {
			return True
		}
		return NotImplemented
	})
	method("__ne__(other, /)", func(in *Interp, a []Value) Value {
		if equal := in.callOperator("__eq__", a[0], a[1]); equal != NotImplemented {
			return Bool(!in.Truth(equal))
		}
		return NotImplemented
	})
	for op := syntax.Lt; op <= syntax.GtE; op++ {
		method(operatorMethods[op]+"(other, /)", func(*Interp, []Value) Value { return NotImplemented })
	}
	method("__getattribute__(name, /)", func(in *Interp, a []Value) Value {
		name := in.attrName(a[1])
		attr := in.findAttr(in.TypeOf(a[0]), a[0], name)
		if !attr.IsSet() {
			in.raiseNoAttr(a[0], name)
		}
		return attr
	})
	store := func(in *Interp, a []Value) Value {
		name, value := in.attrName(a[1]), append(a[2:], Value{})[0]
		if slot := a[0].Type().native.SetAttr; slot != nil {
			slot(in, a[0].Unwrap(), name, value)
		} else {
			in.StoreAttr(a[0], name, value)
		}
		return None
	}
	method("__setattr__(name, value, /)", store)
	method("__delattr__(name, /)", store)
}

func (in *Interp) attrName(v Value) string {
	name, ok := v.Text()
	if !ok {
		in.Raise(TypeError, "attribute name must be string, not '%s'", in.TypeName(v))
	}
	in.Step(len(name) >> 4)
	return name
}

func defineObjectAttributes() {
	ObjectType.Property("__class__", func(_ *Interp, v Value) Value { return Of(v.Type()) }, func(in *Interp, v, class Value) {
		o, isInstance := v.Object().(*Instance)
		t, isType := class.Object().(*Type)
		if !isInstance || !isType || !t.IsClass() || !o.Type().IsClass() || t.native != o.Type().native {
			in.Raise(TypeError, "__class__ assignment only supported for mutable types or ModuleType subclasses")
		}
		in.Step(4 * len(o.fields))
		o.shape = in.shapeOf(t, o.shape.names, o.shape.inDict)
	})
	ObjectType.Property("__dict__", (*Interp).vars, func(in *Interp, v, attrs Value) {
		o, isInstance := v.Object().(*Instance)
		d, isDict := attrs.Unwrap().Object().(*Dict)
		if !isInstance || !isDict {
			in.Raise(TypeError, "__dict__ must be set to a dictionary, not a '%s'", in.TypeName(attrs))
		}
		o.useDict(in, d)
	})
}

// vars returns v.__dict__. That of anything but an instance is a copy which cannot be changed.
func (in *Interp) vars(v Value) Value {
	var names []string
	var get func(string) Value
	switch o := v.Object().(type) {
	case *Instance:
		if !o.Type().hasFixedFields() {
			return Of(o.Dict(in))
		}
	case *Type:
		names, get = o.attrs.names, o.attrs.get
	case *Module:
		names, get = o.Names(), o.Get
	case *Function:
		names, get = o.attrs.names, o.attrs.get
	}
	if get == nil {
		in.raiseNoAttr(v, "__dict__")
	}
	d := in.NewDict()
	if m, ok := v.Object().(*Module); ok && m.file == nil {
		d.Set(in, Literal("__name__"), in.NewStr(m.Name))
	}
	for _, name := range names {
		d.Set(in, in.NewStr(name), get(name))
	}
	d.Lock = Copied
	return Of(d)
}

func defineType() {
	self := func(v Value) *Type { return v.Object().(*Type) }
	TypeType.Define(Slots{
		Repr: func(_ *Interp, v Value) string { return "<class '" + self(v).FullName() + "'>" },
		Call: func(in *Interp, v Value, args []Value, keywords []Keyword) Value {
			return in.construct(self(v), args, keywords)
		},
		Binary:    unionOperator,
		Operators: "|",
	})
	rename := func(field func(*Type) *string) func(*Interp, Value, Value) {
		return func(in *Interp, v, name Value) {
			if !self(v).IsClass() {
				in.Raise(TypeError, "cannot set the name of immutable type '%s'", self(v).Name)
			}
			*field(self(v)) = in.ToText(name, "the name")
		}
	}
	TypeType.Property("__name__", func(in *Interp, v Value) Value { return in.NewStr(self(v).Name) }, rename(func(t *Type) *string { return &t.Name }))
	TypeType.Property("__qualname__", func(in *Interp, v Value) Value { return in.NewStr(self(v).qualname) }, rename(func(t *Type) *string { return &t.qualname }))
	TypeType.Property("__module__", func(in *Interp, v Value) Value { return in.NewStr(self(v).Module) }, rename(func(t *Type) *string { return &t.Module }))
	TypeType.Property("__bases__", func(in *Interp, v Value) Value { return in.NewTuple(typeValues(self(v).bases)...) }, nil)
	TypeType.Property("__mro__", func(in *Interp, v Value) Value { return in.NewTuple(typeValues(self(v).mro)...) }, nil)
	TypeType.Property("__annotations__",
		func(in *Interp, v Value) Value { return self(v).attrs.get("__annotations__").Or(Of(in.NewDict())) },
		func(in *Interp, v, value Value) { in.setClassAttr(self(v), "__annotations__", value) })
	TypeType.Method("mro()", func(in *Interp, a []Value) Value { return in.NewList(typeValues(self(a[0]).mro)...) })
	TypeType.Method("__instancecheck__(instance, /)", func(_ *Interp, a []Value) Value { return Bool(a[1].Type().IsSubtype(self(a[0]))) })
	TypeType.Method("__subclasscheck__(subclass, /)", func(in *Interp, a []Value) Value {
		t, ok := a[1].Object().(*Type)
		if !ok {
			in.Raise(TypeError, "issubclass() arg 1 must be a class")
		}
		return Bool(t.IsSubtype(self(a[0])))
	})
}

func typeValues(types []*Type) []Value {
	values := slices.Grow([]Value(nil), len(types))
	for _, t := range types {
		values = append(values, Of(t))
	}
	return values
}
