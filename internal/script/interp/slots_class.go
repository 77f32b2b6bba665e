package interp

import "github.com/playfield/playfield/internal/script/interp/syntax"

// This file fills the slots of a class from its special methods.

var operatorNames = [...]string{
	syntax.Add: "add", syntax.Sub: "sub", syntax.Mult: "mul", syntax.MatMult: "matmul", syntax.Div: "truediv", syntax.Mod: "mod",
	syntax.Pow: "pow", syntax.LShift: "lshift", syntax.RShift: "rshift", syntax.BitOr: "or", syntax.BitXor: "xor", syntax.BitAnd: "and",
	syntax.FloorDiv: "floordiv", syntax.Invert: "invert", syntax.UAdd: "pos", syntax.USub: "neg",
	syntax.Eq: "eq", syntax.NotEq: "ne", syntax.Lt: "lt", syntax.LtE: "le", syntax.Gt: "gt", syntax.GtE: "ge",
}

var operatorMethods, reflectedMethods, inPlaceMethods = methodNames(""), methodNames("r"), methodNames("i")

func methodNames(prefix string) (names [len(operatorNames)]string) {
	for op, name := range operatorNames {
		names[op] = "__" + prefix + name + "__"
	}
	return names
}

// classSlots returns a class with its slots up to date.
func (in *Interp) classSlots(t *Type) *Type {
	if t.slotEpoch != in.slotEpoch {
		t.slotEpoch = in.slotEpoch
		t.Slots = Slots{Compare: classCompare, Binary: classBinary, InPlace: classInPlace, Unary: classUnary}
		t.fillConversions()
		t.fillContainerSlots()
		t.fillAttributeSlots()
	}
	return t
}

// ownMethod returns an attribute, unless it is the default that object gives.
func (t *Type) ownMethod(name string) Value {
	if t.mro[len(t.mro)-1] != ObjectType { // a dialect's variant
		return t.Lookup(name)
	}
	if cell := lookupIn(t.mro[:len(t.mro)-1], name); cell != nil {
		return *cell
	}
	return Value{}
}

// callOperator calls a special method of a class, and returns NotImplemented if there is none.
func (in *Interp) callOperator(name string, x Value, args ...Value) Value {
	t := x.Type()
	in.Step(lookupSteps + len(t.mro)>>1)
	if method := t.Lookup(name); method.IsSet() {
		return in.callBound(method, x, args...)
	}
	return NotImplemented
}

// The forms of an operator.
const (
	plainForm = iota
	reflectedForm
	inPlaceForm
)

// applyOperator is callOperator through a cache.
func (in *Interp) applyOperator(form int, op syntax.Op, x Value, args ...Value) Value {
	t := x.Type()
	if t.operators == nil {
		t.operators = new([3][len(operatorNames)]Value)
	}
	method := &t.operators[form][op]
	if !method.IsSet() {
		*method = t.Lookup([]string{operatorMethods[op], reflectedMethods[op], inPlaceMethods[op]}[form]).Or(NotImplemented)
	}
	if in.steps -= 2; *method == NotImplemented {
		return NotImplemented
	}
	return in.callBound(*method, x, args...)
}

func classCompare(in *Interp, op syntax.Op, x, y Value) Value {
	return in.applyOperator(plainForm, op, x, y)
}
func classInPlace(in *Interp, op syntax.Op, x, y Value) Value {
	return in.applyOperator(inPlaceForm, op, x, y)
}
func classUnary(in *Interp, op syntax.Op, v Value) Value { return in.applyOperator(plainForm, op, v) }

func classBinary(in *Interp, op syntax.Op, x, y Value, reflected bool) Value {
	if reflected {
		return in.applyOperator(reflectedForm, op, x, y)
	}
	return in.applyOperator(plainForm, op, x, y)
}

func (t *Type) fillConversions() {
	text := func(name string) func(*Interp, Value) string {
		method := t.ownMethod(name)
		if !method.IsSet() {
			return nil
		}
		return func(in *Interp, v Value) string { return in.returnedText(name, in.callBound(method, v)) }
	}
	t.Repr, t.Str = text("__repr__"), text("__str__")
	if method := t.ownMethod("__format__"); method.IsSet() {
		t.Format = func(in *Interp, v Value, spec string) string {
			return in.returnedText("__format__", in.callBound(method, v, in.NewStr(spec)))
		}
	}
	if method := t.ownMethod("__bool__"); method.IsSet() {
		t.Truth = func(in *Interp, v Value) bool {
			result := in.callBound(method, v)
			if !result.IsBool() {
				in.Raise(TypeError, "__bool__ should return bool, returned %s", in.TypeName(result))
			}
			return result == True
		}
	}
	if method := t.ownMethod("__hash__"); method.IsNone() {
		t.Hash = Unhashable
	} else if method.IsSet() {
		t.Hash = func(in *Interp, v Value) int64 {
			result := in.callBound(method, v)
			if !result.Type().IsSubtype(IntType) {
				in.Raise(TypeError, "__hash__ method should return an integer")
			}
			if result = result.Unwrap(); result.IsInt() && result.Int64() != -1 {
				return result.Int64()
			}
			return in.Hash(result)
		}
	}
	if method := t.ownMethod("__call__"); method.IsSet() {
		t.Call = func(in *Interp, v Value, args []Value, keywords []Keyword) Value {
			return in.callBoundWith(method, v, args, keywords)
		}
	}
	t.newMethod, t.initMethod = t.ownMethod("__new__"), t.ownMethod("__init__")
	t.abstract = t.attrs.get("__abstractmethods__").IsSet()
}

func (in *Interp) returnedText(method string, result Value) string {
	text, ok := result.Text()
	if !ok {
		in.Raise(TypeError, "%s returned non-string (type %s)", method, in.TypeName(result))
	}
	return text
}

func (t *Type) fillContainerSlots() {
	if method := t.ownMethod("__len__"); method.IsSet() {
		t.Len = func(in *Interp, v Value) int {
			n := in.ToInt(in.callBound(method, v))
			if n < 0 {
				in.Raise(ValueError, "__len__() should return >= 0")
			}
			return n
		}
	}
	if method := t.ownMethod("__getitem__"); method.IsSet() {
		t.GetItem = func(in *Interp, v, key Value) Value { return in.callBound(method, v, key) }
	}
	if method := t.ownMethod("__setitem__"); method.IsSet() {
		t.SetItem = func(in *Interp, v, key, item Value) { in.callBound(method, v, key, item) }
	}
	if method := t.ownMethod("__delitem__"); method.IsSet() {
		t.DelItem = func(in *Interp, v, key Value) { in.callBound(method, v, key) }
	}
	if method := t.ownMethod("__contains__"); method.IsSet() {
		t.Contains = func(in *Interp, v, item Value) bool { return in.Truth(in.callBound(method, v, item)) }
	}
	if method := t.ownMethod("__iter__"); method.IsSet() {
		t.Iter = func(in *Interp, v Value) Value {
			if method.IsNone() {
				in.Raise(TypeError, "'%s' object is not iterable", t.Name)
			}
			iterator := in.callBound(method, v)
			if in.TypeOf(iterator).Next == nil {
				in.Raise(TypeError, "iter() returned non-iterator of type '%s'", in.TypeName(iterator))
			}
			return iterator
		}
	}
	if method := t.ownMethod("__next__"); method.IsSet() {
		t.Next = func(in *Interp, v Value) (item Value) {
			in.lastStop = in.Catch(StopIteration, func() { item = in.callBound(method, v) })
			return item
		}
	}
}

func (t *Type) fillAttributeSlots() {
	t.getAttribute = t.ownMethod("__getattribute__")
	t.descriptorGet, t.descriptorSet, t.descriptorDelete = t.ownMethod("__get__"), t.ownMethod("__set__"), t.ownMethod("__delete__")
	native := t.native
	if method := t.ownMethod("__getattr__"); method.IsSet() {
		t.GetAttr = func(in *Interp, v Value, name string) Value { return in.callBound(method, v, in.NewStr(name)) }
	} else if native.GetAttr != nil {
		t.GetAttr = func(in *Interp, v Value, name string) Value { return native.GetAttr(in, v.Unwrap(), name) }
	}
	if native.AttrNames != nil {
		t.AttrNames = func(in *Interp, v Value) []string { return native.AttrNames(in, v.Unwrap()) }
	}
	if native.SetAttr != nil || t.ownMethod("__setattr__").IsSet() || t.ownMethod("__delattr__").IsSet() {
		t.SetAttr = func(in *Interp, v Value, name string, value Value) {
			if value.IsSet() {
				in.callOperator("__setattr__", v, in.NewStr(name), value)
			} else {
				in.callOperator("__delattr__", v, in.NewStr(name))
			}
		}
	}
}
