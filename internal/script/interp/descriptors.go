package interp

import "slices"

// property is what the built-in of that name makes. A function that it lacks is None.
type property struct{ get, set, del, doc, name Value }

// methodDecorator is a classmethod or a staticmethod.
type methodDecorator struct {
	function   Value
	bindsClass bool
}

// super finds the attributes that come after class in the method resolution order of start.
type super struct {
	class, start *Type
	receiver     Value
}

var (
	propertyType     = NewType("builtins.property", nil)
	classMethodType  = NewType("builtins.classmethod", nil)
	staticMethodType = NewType("builtins.staticmethod", nil)
	superType        = NewType("builtins.super", nil)
)

func (*property) Type() *Type { return propertyType }

func (p *property) State(c *Codec) {
	for _, field := range []*Value{&p.get, &p.set, &p.del, &p.doc, &p.name} {
		c.Value(field)
	}
}

func (p *property) read(in *Interp, v Value) Value { return p.call(in, p.get, "getter", v) }

func (p *property) write(in *Interp, v, value Value) {
	if value.IsSet() {
		p.call(in, p.set, "setter", v, value)
	} else {
		p.call(in, p.del, "deleter", v)
	}
}

func (p *property) call(in *Interp, function Value, role string, args ...Value) Value {
	if function.IsNone() {
		name := ""
		if p.name.Given() {
			name = in.Repr(p.name) + " "
		}
		in.raiseAbout(args[0], AttributeError, "property %sof '%s' object has no %s", name, args[0].Type().qualname, role)
	}
	return in.Call(function, args...)
}

func defineProperty() {
	self := func(v Value) *property { return v.Object().(*property) }
	propertyType.Constructor("property(fget=None, fset=None, fdel=None, doc=None)", func(in *Interp, a []Value) Value {
		in.Alloc(2 * ObjectSize)
		return Of(&property{a[0].Or(None), a[1].Or(None), a[2].Or(None), a[3].Or(None), None})
	})
	for i, names := range [][2]string{{"fget", "getter"}, {"fset", "setter"}, {"fdel", "deleter"}} {
		part := func(p *property) *Value { return []*Value{&p.get, &p.set, &p.del}[i] }
		propertyType.Property(names[0], func(_ *Interp, v Value) Value { return *part(self(v)) }, nil)
		propertyType.Method(names[1]+"(function, /)", func(in *Interp, a []Value) Value {
			in.Alloc(2 * ObjectSize)
			changed := *self(a[0])
			*part(&changed) = a[1]
			return Of(&changed)
		})
	}
	propertyType.Property("__doc__", func(in *Interp, v Value) Value {
		if p := self(v); p.doc.IsNone() && p.get.Given() {
			return in.FindAttr(p.get, "__doc__").Or(None)
		}
		return self(v).doc
	}, nil)
	propertyType.Method("__set_name__(owner, name, /)", func(_ *Interp, a []Value) Value {
		self(a[0]).name = a[2]
		return None
	})
	propertyType.Method("__get__(instance, owner=None, /)", func(in *Interp, a []Value) Value {
		if a[1].IsNone() {
			return a[0]
		}
		return self(a[0]).read(in, a[1])
	})
	write := func(in *Interp, a []Value) Value {
		self(a[0]).write(in, a[1], append(a[2:], Value{})[0])
		return None
	}
	propertyType.Method("__set__(instance, value, /)", write)
	propertyType.Method("__delete__(instance, /)", write)
}

func (d *methodDecorator) Type() *Type {
	if d.bindsClass {
		return classMethodType
	}
	return staticMethodType
}

func (d *methodDecorator) State(c *Codec) {
	c.Value(&d.function)
	c.Bool(&d.bindsClass)
}

func defineMethodDecorators() {
	function := func(_ *Interp, v Value) Value { return v.Object().(*methodDecorator).function }
	for _, t := range []*Type{classMethodType, staticMethodType} {
		t.Constructor(t.Name+"(function, /)", func(in *Interp, a []Value) Value {
			in.Alloc(ObjectSize)
			return Of(&methodDecorator{a[0], t == classMethodType})
		})
		t.Property("__func__", function, nil)
		t.Method("__get__(instance, owner=None, /)", bindDescriptor)
	}
	staticMethodType.Define(Slots{Call: func(in *Interp, v Value, args []Value, keywords []Keyword) Value {
		return in.CallWith(function(in, v), args, keywords)
	}})
}

// bindDescriptor is the method __get__ of functions and method decorators.
func bindDescriptor(in *Interp, a []Value) Value {
	owner, ok := a[2].Object().(*Type)
	if !ok {
		owner = a[1].Type()
	}
	if a[1].IsNone() {
		return in.bind(a[0], Value{}, owner)
	}
	return in.bind(a[0], a[1], owner)
}

func (*super) Type() *Type { return superType }

func (s *super) State(c *Codec) {
	Pointer(c, &s.class)
	Pointer(c, &s.start)
	c.Value(&s.receiver)
}

func (s *super) find(in *Interp, name string) Value {
	in.Step(len(s.start.mro) >> 1)
	cell := lookupIn(s.start.mro[slices.Index(s.start.mro, s.class)+1:], name)
	switch {
	case cell == nil && name == "__getattr__" && s.start.native.GetAttr != nil:
		return in.NewMethod(Of(nativeGetAttr), s.receiver)
	case cell == nil || name == "__class__":
		return Value{}
	case s.receiver == Of(s.start):
		return in.bind(*cell, Value{}, s.start)
	}
	return in.bind(*cell, s.receiver, s.start)
}

// nativeGetAttr is what super().__getattr__ finds in a subclass of a native type with that slot.
var nativeGetAttr *Builtin

func newSuper(in *Interp, a []Value) Value {
	class, receiver := a[0], a[1]
	if !class.IsSet() {
		class, receiver = in.frame.enclosingClass(in)
	} else if !receiver.IsSet() {
		in.Refuse("super with one argument", "Write super() with none.")
	}
	s := &super{receiver: receiver, start: receiver.Type()}
	if s.class, _ = class.Object().(*Type); s.class == nil {
		in.Raise(TypeError, "super() argument 1 must be a type, not %s", in.TypeName(class))
	}
	if t, ok := receiver.Object().(*Type); ok && t.IsSubtype(s.class) {
		s.start = t
	} else if !s.start.IsSubtype(s.class) {
		in.Raise(TypeError, "super(type, obj): obj must be an instance or subtype of type")
	}
	in.Alloc(ObjectSize)
	return Of(s)
}

// enclosingClass returns the arguments that super() leaves out.
func (f *frame) enclosingClass(in *Interp) (class, receiver Value) {
	if f.code == nil || f.code.positional == 0 {
		in.Raise(RuntimeError, "super(): no arguments")
	}
	i := slices.Index(f.code.freeNames, "__class__")
	if i < 0 {
		in.Raise(RuntimeError, "super(): __class__ cell not found")
	}
	class, receiver = f.function.cells[i].value, f.regs[0]
	if c, ok := receiver.Object().(*cell); ok {
		receiver = c.value
	}
	if !class.IsSet() || !receiver.IsSet() {
		in.Raise(RuntimeError, "super(): empty __class__ cell")
	}
	return class, receiver
}

func init() {
	Register[property]("property")
	Register[methodDecorator]("method decorator")
	Register[super]("super")
	defineProperty()
	defineMethodDecorators()
	superType.Constructor("super(type=None, object=None, /)", newSuper)
	superType.Define(Slots{Repr: func(_ *Interp, v Value) string {
		s := v.Object().(*super)
		return "<super: <class '" + s.class.Name + "'>, <" + s.start.Name + " object>>"
	}})
	nativeGetAttr = NewBuiltin("__getattr__(self, name, /)", func(in *Interp, a []Value) Value {
		name := in.ToText(a[1], "attribute name")
		attr := a[0].Type().native.GetAttr(in, a[0].Unwrap(), name)
		if !attr.IsSet() {
			in.raiseNoAttr(a[0], name)
		}
		return attr
	})
	Static("super.__getattr__", nativeGetAttr)
	for _, t := range []*Type{propertyType, classMethodType, staticMethodType, superType} {
		Builtins.Set(t.Name, Of(t))
	}
}
