package interp

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// IsInstance reports whether the type of v is t or inherits from it. It runs no code.
func (in *Interp) IsInstance(v Value, t *Type) bool { return v.Type().IsSubtype(t) }

// checkClass is isinstance or issubclass, by the name of the special method.
func (in *Interp) checkClass(method string, v, classes Value) bool {
	var options []Value
	switch o := classes.Unwrap().Object().(type) {
	case *Type:
		if !o.Type().IsClass() && method == "__instancecheck__" {
			return v.Type().IsSubtype(o)
		}
	case *Tuple:
		options = o.Items
	case *typeExpression:
		if o.origin.IsSet() {
			in.Raise(TypeError, "isinstance() argument 2 cannot be a parameterized generic")
		}
		options = o.args
	}
	if options == nil && classes.Type() != TupleType {
		result := in.CallSpecial(classes, method, v)
		if !result.IsSet() && method == "__instancecheck__" {
			in.Raise(TypeError, "isinstance() arg 2 must be a type, a tuple of types, or a union")
		} else if !result.IsSet() {
			in.Raise(TypeError, "issubclass() arg 2 must be a class, a tuple of classes, or a union")
		}
		return in.Truth(result)
	}
	in.Enter()
	found := slices.ContainsFunc(options, func(option Value) bool {
		in.Step(2)
		return in.checkClass(method, v, option)
	})
	in.Leave()
	return found
}

// typeExpression is an annotation such as list[int], or a union such as int | None, which has no origin.
type typeExpression struct {
	origin Value
	args   []Value
}

var typeExpressionType = NewType("types.GenericAlias", nil)

func (*typeExpression) Type() *Type { return typeExpressionType }

func (e *typeExpression) State(c *Codec) {
	c.Optional(&e.origin)
	c.Values(&e.args)
}

// NewGenericAlias returns origin[key], as list[int] gives.
func (in *Interp) NewGenericAlias(origin, key Value) Value {
	in.Alloc(2 * ObjectSize)
	if several, ok := key.Object().(*Tuple); ok {
		return Of(&typeExpression{origin, several.Items})
	}
	return Of(&typeExpression{origin, []Value{key}})
}

func (in *Interp) subscriptType(t *Type, key Value) Value {
	if method := t.Lookup("__class_getitem__"); method.IsSet() {
		return in.Call(in.bind(method, Value{}, t), key)
	}
	if n := t.native; n != ListType && n != TupleType && n != DictType && n != SetType && n != FrozenSetType && t != TypeType && n.Name != "deque" {
		in.raiseAbout(Of(t), TypeError, "type '%s' is not subscriptable", t.Name)
	}
	return in.NewGenericAlias(Of(t), key)
}

func unionOperator(in *Interp, op syntax.Op, x, y Value, reflected bool) Value {
	if reflected {
		x, y = y, x
	}
	var args []Value
	for _, v := range []Value{x, y} {
		e, isExpression := v.Object().(*typeExpression)
		_, isType := v.Object().(*Type)
		switch {
		case op != syntax.BitOr || !isExpression && !isType && !v.IsNone():
			return NotImplemented
		case v.IsNone():
			args = append(args, Of(NoneType))
		case isExpression && !e.origin.IsSet():
			args = append(args, e.args...)
		default:
			args = append(args, v)
		}
	}
	in.Alloc(ObjectSize + len(args)*ValueSize)
	return Of(&typeExpression{args: args})
}

func typeExpressionRepr(in *Interp, v Value) string {
	describe := func(v Value) string {
		if t, ok := v.Object().(*Type); t == NoneType {
			return "None"
		} else if ok {
			return t.FullName()
		} else if v == Ellipsis {
			return "..."
		}
		return in.Repr(v)
	}
	e := v.Object().(*typeExpression)
	var parts []string
	for _, arg := range e.args {
		parts = append(parts, describe(arg))
		in.Alloc(len(parts[len(parts)-1]))
	}
	if !e.origin.IsSet() {
		return strings.Join(parts, " | ")
	}
	return describe(e.origin) + "[" + strings.Join(parts, ", ") + "]"
}

func defineTypeExpressions() {
	origin := func(in *Interp, v Value) Value {
		e := v.Object().(*typeExpression)
		if !e.origin.IsSet() {
			in.Raise(TypeError, "a union of types cannot be used here")
		}
		return e.origin
	}
	args := func(in *Interp, v Value) Value { return in.NewTuple(v.Object().(*typeExpression).args...) }
	typeExpressionType.Define(Slots{
		Repr: typeExpressionRepr, Binary: unionOperator, Operators: "|",
		Call: func(in *Interp, v Value, args []Value, keywords []Keyword) Value {
			return in.CallWith(origin(in, v), args, keywords)
		},
		Compare: func(in *Interp, op syntax.Op, x, y Value) Value {
			if op != syntax.Eq || y.Type() != typeExpressionType {
				return NotImplemented
			}
			return Bool(x.Object().(*typeExpression).origin == y.Object().(*typeExpression).origin && in.Equal(args(in, x), args(in, y)))
		},
	})
	typeExpressionType.Property("__origin__", origin, nil)
	typeExpressionType.Property("__args__", args, nil)
	typeExpressionType.Method("__mro_entries__(bases, /)", func(in *Interp, a []Value) Value { return in.NewTuple(origin(in, a[0])) })
}

func init() {
	Register[typeExpression]("type expression")
	defineTypeExpressions()
	Builtins.Func("isinstance(object, classinfo, /)", func(in *Interp, a []Value) Value { return Bool(in.checkClass("__instancecheck__", a[0], a[1])) })
	Builtins.Func("issubclass(cls, classinfo, /)", func(in *Interp, a []Value) Value { return Bool(in.checkClass("__subclasscheck__", a[0], a[1])) })
	Builtins.Func("callable(object, /)", func(in *Interp, a []Value) Value { return Bool(in.Callable(a[0])) })
	Builtins.Func("hasattr(object, name, /)", func(in *Interp, a []Value) Value { return Bool(in.FindAttr(a[0], in.attrName(a[1])).IsSet()) })
	Builtins.Func("getattr(object, name, default=None, /)", func(in *Interp, a []Value) Value {
		if a[2].IsSet() {
			return in.FindAttr(a[0], in.attrName(a[1])).Or(a[2])
		}
		return in.GetAttr(a[0], in.attrName(a[1]))
	})
	Builtins.Func("setattr(object, name, value, /)", func(in *Interp, a []Value) Value {
		in.SetAttr(a[0], in.attrName(a[1]), a[2])
		return None
	})
	Builtins.Func("delattr(object, name, /)", func(in *Interp, a []Value) Value {
		in.DelAttr(a[0], in.attrName(a[1]))
		return None
	})
	Builtins.Func("vars(object=None, /)", func(in *Interp, a []Value) Value {
		if !a[0].IsSet() {
			return in.locals()
		}
		attrs := in.FindAttr(a[0], "__dict__")
		if !attrs.IsSet() {
			in.Raise(TypeError, "vars() argument must have __dict__ attribute")
		}
		return attrs
	})
	Builtins.Func("dir(object=None, /)", func(in *Interp, a []Value) Value {
		if !a[0].IsSet() {
			return in.Call(Builtins.Get("sorted"), in.locals())
		}
		if own := in.CallSpecial(a[0], "__dir__"); own.IsSet() {
			return in.Call(Builtins.Get("sorted"), own)
		}
		var names []Value
		for _, name := range in.Dir(a[0]) {
			names = append(names, in.NewStr(name))
		}
		return in.NewList(names...)
	})
}
