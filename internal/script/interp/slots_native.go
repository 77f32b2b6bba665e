package interp

import (
	"reflect"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// This file gives a native type the special methods that its slots stand for, for super and for subclasses.

// special defines one. run gets the receiver as the slots take it, and the arguments, of which a[0] is the receiver as it came.
func (t *Type) special(signature string, run func(in *Interp, self Value, a []Value) Value) {
	var b *Builtin
	b = NewBuiltin(signature, func(in *Interp, a []Value) Value { return run(in, in.receiver(t, b.Name, a[0]), a) })
	b.addReceiver(nil)
	if !t.attrs.get(b.Name).IsSet() {
		t.attrs.set(b.Name, Of(b))
		Static(t.FullName()+"."+b.Name+" slot", b)
	}
}

// InstanceMethod is [Type.Method], except that args[0] is a subclass's instance itself, and not what is inside it.
// To replace a special method, call it before [Type.Define].
func (t *Type) InstanceMethod(signature string, run BuiltinFunc) {
	t.special(signature, func(in *Interp, _ Value, a []Value) Value { return run(in, a) })
}

func (t *Type) defineSpecialMethods() {
	t.defineConversions()
	t.defineOperators()
	t.defineContainerMethods()
}

func (t *Type) defineConversions() {
	if t.Repr != nil {
		t.special("__repr__()", func(in *Interp, self Value, a []Value) Value {
			if s, ok := self.Object().(*Set); ok && self != a[0] {
				return in.NewStr(in.setRepr(s, a[0].Type().Name))
			}
			if t.Cycle != "" && !t.HasFields {
				return in.NewStr(in.Repr(self))
			}
			return in.NewStr(t.Repr(in, self))
		})
	}
	if t.Str != nil {
		t.special("__str__()", func(in *Interp, self Value, _ []Value) Value { return in.NewStr(t.Str(in, self)) })
	}
	if t.Format != nil {
		t.special("__format__(spec, /)", func(in *Interp, self Value, a []Value) Value {
			if spec := in.ToText(a[1], "__format__() argument"); spec != "" {
				return in.NewStr(t.Format(in, self, spec))
			}
			return in.NewStr(in.Str(a[0]))
		})
	}
	if t.Truth != nil {
		t.special("__bool__()", func(in *Interp, self Value, _ []Value) Value { return Bool(t.Truth(in, self)) })
	}
	if reflect.ValueOf(t.Hash).Pointer() == reflect.ValueOf(Unhashable).Pointer() {
		t.attrs.set("__hash__", None)
	} else if t.Hash != nil {
		t.special("__hash__()", func(in *Interp, self Value, _ []Value) Value { return Int64(t.Hash(in, self)) })
	}
	if t.Call != nil {
		t.special("__call__(*args, **keywords)", func(in *Interp, self Value, a []Value) Value {
			return t.Call(in, self, a[2:], in.Keywords(a[1]))
		})
	}
}

func (t *Type) defineOperators() {
	for op := syntax.Eq; op <= syntax.GtE && t.Compare != nil; op++ {
		t.special(operatorMethods[op]+"(other, /)", func(in *Interp, self Value, a []Value) Value { return in.compareAs(t, op, self, a[1]) })
	}
	if t.Operators == "" {
		return
	}
	for op := syntax.Add; op <= syntax.FloorDiv; op++ {
		if listed(t.Operators, op.String()) {
			for i, name := range []string{operatorMethods[op], reflectedMethods[op]} {
				t.special(name+"(other, /)", func(in *Interp, self Value, a []Value) Value { return t.Binary(in, op, self, a[1].Unwrap(), i == 1) })
			}
		}
		if listed(t.Operators, op.String()+"=") {
			t.special(inPlaceMethods[op]+"(other, /)", func(in *Interp, self Value, a []Value) Value {
				if result := t.InPlace(in, op, self, a[1].Unwrap()); result != self {
					return result
				}
				return a[0]
			})
		}
	}
	for _, op := range []syntax.Op{syntax.USub, syntax.UAdd, syntax.Invert} {
		if listed(t.Operators, "u"+op.String()) {
			t.special(operatorMethods[op]+"()", func(in *Interp, self Value, _ []Value) Value { return t.Unary(in, op, self) })
		}
	}
}

func (t *Type) defineContainerMethods() {
	if t.Len != nil {
		t.special("__len__()", func(in *Interp, self Value, _ []Value) Value { return Int(t.Len(in, self)) })
	}
	if t.GetItem != nil {
		t.special("__getitem__(key, /)", func(in *Interp, self Value, a []Value) Value {
			if d, ok := self.Object().(*Dict); ok && self != a[0] {
				if item := d.Get(in, a[1]); item.IsSet() {
					return item
				}
				if item := in.CallSpecial(a[0], "__missing__", a[1]); item.IsSet() {
					return item
				}
			}
			return t.GetItem(in, self, a[1])
		})
	}
	if t.SetItem != nil {
		t.special("__setitem__(key, item, /)", func(in *Interp, self Value, a []Value) Value {
			t.SetItem(in, self, a[1], a[2])
			return None
		})
	}
	if t.DelItem != nil {
		t.special("__delitem__(key, /)", func(in *Interp, self Value, a []Value) Value {
			t.DelItem(in, self, a[1])
			return None
		})
	}
	if t.Contains != nil {
		t.special("__contains__(item, /)", func(in *Interp, self Value, a []Value) Value { return Bool(t.Contains(in, self, a[1])) })
	}
	if t.Iter != nil {
		t.special("__iter__()", func(in *Interp, self Value, a []Value) Value {
			if iterator := t.Iter(in, self); iterator != self {
				return iterator
			}
			return a[0]
		})
	}
	if t.Next != nil {
		t.special("__next__()", func(in *Interp, self Value, _ []Value) Value {
			in.lastStop = nil
			return in.itemOrStop(t.Next(in, self))
		})
	}
}

// NextOrStop is the built-in next without a default: at the end it raises StopIteration, with the value that a
// generator returned.
func (in *Interp) NextOrStop(iterator Value) Value {
	in.lastStop = nil
	return in.itemOrStop(in.Next(iterator))
}

func (in *Interp) itemOrStop(item Value) Value {
	if !item.IsSet() {
		if in.lastStop == nil {
			in.lastStop = in.NewExceptionOf(StopIteration)
		}
		in.Throw(in.lastStop)
	}
	return item
}
