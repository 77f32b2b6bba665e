package interp

import (
	"slices"
	"strings"
)

// GetAttr returns v.name.
func (in *Interp) GetAttr(v Value, name string) Value {
	attr := in.lookupAttr(v, name)
	if !attr.IsSet() {
		in.raiseNoAttr(v, name)
	}
	return attr
}

// FindAttr returns v.name, or an unset Value in place of an AttributeError.
func (in *Interp) FindAttr(v Value, name string) (attr Value) {
	in.Catch(AttributeError, func() { attr = in.lookupAttr(v, name) })
	return attr
}

// lookupAttr returns an unset Value if nothing has the name. The script's own code may raise instead.
func (in *Interp) lookupAttr(v Value, name string) (attr Value) {
	in.Step(lookupSteps + len(name)>>6)
	t := in.TypeOf(v)
	find := func() {
		if t.getAttribute.IsSet() {
			attr = in.callBound(t.getAttribute, v, in.NewStr(name))
		} else {
			attr = in.findAttr(t, v, name)
		}
	}
	if t.GetAttr == nil {
		find()
	} else if e := in.Catch(AttributeError, find); !attr.IsSet() {
		if attr = t.GetAttr(in, v, name); !attr.IsSet() && e != nil {
			panic(e)
		}
	}
	if !attr.IsSet() {
		in.refuseIfUnsupported(t, v, name)
	}
	return attr
}

// lookupSteps is the cost of finding an attribute by its name.
const lookupSteps = 6

// findAttr is object.__getattribute__.
func (in *Interp) findAttr(t *Type, v Value, name string) Value {
	in.Step(len(t.mro) >> 1)
	if s, ok := v.Object().(*super); ok {
		if attr := s.find(in, name); attr.IsSet() {
			return attr
		}
	}
	inherited := in.inheritedAttr(t, name)
	if inherited.IsSet() && in.isDataDescriptor(inherited) {
		return in.bind(inherited, v, t)
	}
	var own Value
	switch o := v.Object().(type) {
	case *Instance:
		own = o.Field(in, name)
	case *Module:
		own = o.attr(in, name)
	case *Function:
		own = o.attrs.get(name)
	case *Type:
		in.Step(len(o.mro) >> 1)
		if own = o.Lookup(name); own.IsSet() {
			own = in.bind(own, Value{}, o)
		}
	}
	if !own.IsSet() && inherited.IsSet() {
		return in.bind(inherited, v, t)
	}
	return own
}

// inheritedAttr is Type.Lookup for an attribute that a script asks of one of the type's values.
func (in *Interp) inheritedAttr(t *Type, name string) Value {
	if in.dialect.HidesSpecialNames && isSpecialName(name) || listed(t.CallOnly, name) {
		return Value{}
	}
	return t.Lookup(name)
}

func (in *Interp) isDataDescriptor(attr Value) bool {
	switch attr.Object().(type) {
	case *property, *nativeProperty:
		return true
	case *Instance:
		t := in.TypeOf(attr)
		return t.descriptorGet.IsSet() && (t.descriptorSet.IsSet() || t.descriptorDelete.IsSet())
	}
	return false
}

// takesReceiver reports whether an attribute of a type is a method, which gets the instance as its first argument.
func takesReceiver(attr Value) bool {
	switch o := attr.Object().(type) {
	case *Function:
		return true
	case *Builtin:
		return o.isMethod
	}
	return false
}

// bind applies the descriptor protocol to an attribute of a type. v is unset for the attribute of the type itself.
func (in *Interp) bind(attr, v Value, t *Type) Value {
	switch o := attr.Object().(type) {
	case *methodDecorator:
		if o.bindsClass {
			return in.NewMethod(o.function, Of(t))
		}
		return o.function
	case *Instance:
		if get := in.TypeOf(attr).descriptorGet; get.IsSet() {
			return in.callBound(get, attr, v.Or(None), Of(t))
		}
	}
	if !v.IsSet() {
		return attr
	}
	switch o := attr.Object().(type) {
	case *property:
		return o.read(in, v)
	case *nativeProperty:
		return o.read(in, v)
	case *defaultField:
		return o.get(in, v)
	}
	if takesReceiver(attr) {
		return in.NewMethod(attr, v)
	}
	return attr
}

// listed reports whether a name is one of the words of a list.
func listed(list, name string) bool {
	if !strings.Contains(list, name) {
		return false
	}
	return slices.Contains(strings.Fields(list), name)
}

func (in *Interp) refuseIfUnsupported(t *Type, v Value, name string) {
	const remedy = "Do without it, or write a function of your own in its place."
	types := t.mro
	switch o := v.Object().(type) {
	case *Module:
		if listed(o.Unsupported, name) {
			in.Refuse(o.Name+"."+name, remedy)
		}
	case *Type:
		types = slices.Concat(o.mro, types)
	}
	for _, t := range types {
		if listed(t.Unsupported, name) {
			in.Refuse(t.Name+"."+name, remedy)
		}
	}
}

func (in *Interp) raiseNoAttr(v Value, name string) {
	var e *Exception
	switch o := v.Object().(type) {
	case *Module:
		e = in.NewException(AttributeError, "module '%s' has no attribute '%s'", o.Name, name)
	case *Type:
		e = in.NewException(AttributeError, "type object '%s' has no attribute '%s'", o.Name, name)
	default:
		e = in.NewException(AttributeError, "'%s' object has no attribute '%s'", in.TypeName(v), name)
	}
	e.Name, e.Subject = name, v
	in.Throw(e)
}

// SetAttr does v.name = value, or del v.name if value is unset.
func (in *Interp) SetAttr(v Value, name string, value Value) {
	in.Step(lookupSteps + len(name)>>4)
	if t := in.TypeOf(v); t.SetAttr != nil {
		t.SetAttr(in, v, name, value)
	} else {
		in.StoreAttr(v, name, value)
	}
}

// DelAttr does del v.name.
func (in *Interp) DelAttr(v Value, name string) { in.SetAttr(v, name, Value{}) }

// StoreAttr is SetAttr without the SetAttr slot, and so is object.__setattr__.
func (in *Interp) StoreAttr(v Value, name string, value Value) {
	t := in.TypeOf(v)
	in.Step(len(t.mro) >> 1)
	inherited := in.inheritedAttr(t, name)
	if in.writeDescriptor(inherited, v, value) {
		return
	}
	var old Value
	switch o := v.Object().(type) {
	case *Instance:
		if !t.allowsField(in, name) {
			break
		}
		if old = o.Field(in, name); old.IsSet() || value.IsSet() {
			o.SetField(in, name, value)
			return
		}
	case *Type:
		in.setClassAttr(o, name, value)
		return
	case *Module:
		if o.file == nil {
			in.Refuse("changing the module "+o.Name, "Keep the value in a variable of your own.")
		}
		if old = o.Get(name); old.IsSet() || value.IsSet() {
			in.countName(name, old, value, len(o.extra.names))
			o.Set(name, value)
			return
		}
	case *Function:
		if old = o.attrs.get(name); old.IsSet() || value.IsSet() {
			in.countName(name, old, value, len(o.attrs.names))
			o.attrs.set(name, value)
			return
		}
	}
	if inherited.IsSet() && value.IsSet() {
		in.raiseAbout(v, AttributeError, "'%s' object attribute '%s' is read-only", t.Name, name)
	}
	in.refuseIfUnsupported(t, v, name)
	in.raiseNoAttr(v, name)
}

// countName counts the cost of adding a name to a namespace of the given size, or of removing one.
func (in *Interp) countName(name string, old, value Value, size int) {
	in.StepAtRandom(size)
	if !old.IsSet() {
		in.Alloc(2*ObjectSize + len(name))
		in.Step(min(size>>8, 200)) // a huge map is slow to grow and to measure
	} else if !value.IsSet() {
		in.Step(size)
	}
}

// writeDescriptor reports whether attr is a descriptor that has dealt with an assignment or a del.
func (in *Interp) writeDescriptor(attr, v, value Value) bool {
	switch o := attr.Object().(type) {
	case *property:
		o.write(in, v, value)
	case *nativeProperty:
		o.write(in, v, value)
	case *Instance:
		switch t := in.TypeOf(attr); {
		case !t.descriptorSet.IsSet() && !t.descriptorDelete.IsSet():
			return false
		case value.IsSet():
			in.Call(in.GetAttr(attr, "__set__"), v, value)
		default:
			in.Call(in.GetAttr(attr, "__delete__"), v)
		}
	default:
		return false
	}
	return true
}

// Dir returns the names of v's attributes, sorted. It leaves out the special methods of native types.
func (in *Interp) Dir(v Value) (names []string) {
	t := in.TypeOf(v)
	types := t.mro
	switch o := v.Object().(type) {
	case *Instance:
		for name := range o.Fields() {
			names = append(names, name)
		}
	case *Module:
		names, types = o.Names(), nil
		if o.GetAttr != nil {
			if public, ok := o.GetAttr(in, "__all__").Object().(*List); ok {
				for _, name := range public.Items {
					names = append(names, in.Str(name))
				}
			}
		}
	case *Function:
		names = slices.Clone(o.attrs.names)
	case *Type:
		types = o.mro
	}
	for _, t := range types {
		for _, name := range t.attrs.names {
			if t.IsClass() || !isSpecialName(name) {
				names = append(names, name)
			}
		}
	}
	if t.AttrNames != nil {
		names = append(names, t.AttrNames(in, v)...)
	}
	in.Step(20 * len(names))
	slices.Sort(names)
	return slices.Compact(names)
}

func isSpecialName(name string) bool {
	return len(name) > 4 && strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}
