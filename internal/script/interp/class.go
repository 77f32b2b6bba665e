package interp

import (
	"slices"
	"strings"
)

// maxAncestors bounds the time that finding an attribute takes.
const maxAncestors = 100

// buildClass carries out a class statement. body is a function that fills a dict with the attributes, and
// returns the cell for __class__ or None.
func (in *Interp) buildClass(body *Function, written []Value, keywords []Keyword) Value {
	var bases []Value
	for _, base := range written {
		if _, isType := base.Object().(*Type); isType {
			bases = append(bases, base)
		} else if entries := in.FindAttr(base, "__mro_entries__"); entries.IsSet() {
			bases = append(bases, in.Collect(in.Call(entries, in.NewTuple(slices.Clone(written)...)))...)
		} else {
			in.raiseAbout(base, TypeError, "a class can inherit only from a class, not from '%s'", in.TypeName(base))
		}
	}
	meta := Of(TypeType)
	if i := slices.IndexFunc(keywords, func(k Keyword) bool { return k.Name == "metaclass" }); i >= 0 {
		meta = keywords[i].Value
		keywords = slices.Delete(keywords, i, i+1)
	}
	if t, ok := meta.Object().(*Type); ok {
		meta = Of(in.mostDerivedMeta(t, bases))
	}
	name, baseTuple, attrs := in.NewStr(body.code.name), in.NewTuple(bases...), Of(in.NewDict())
	if prepare := in.FindAttr(meta, "__prepare__"); prepare.IsSet() {
		attrs = in.CallWith(prepare, []Value{name, baseTuple}, keywords)
	}
	if cell := in.Call(Of(body), attrs); cell.Given() {
		in.SetItem(attrs, classCellKey, cell)
	}
	return in.CallWith(meta, []Value{name, baseTuple, attrs}, keywords)
}

var (
	classCellKey = Literal("__classcell__")
)

func (in *Interp) mostDerivedMeta(meta *Type, bases []Value) *Type {
	for _, base := range bases {
		if other := base.Type(); other.IsSubtype(meta) {
			meta = other
		} else if !meta.IsSubtype(other) {
			in.Raise(TypeError, "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases")
		}
	}
	return meta
}

// newClass is type.__new__.
func (in *Interp) newClass(meta *Type, args []Value, keywords []Keyword) Value {
	if len(args) != 3 {
		in.Raise(TypeError, "type() takes 1 or 3 arguments")
	}
	bases, isTuple := args[1].Unwrap().Object().(*Tuple)
	attrs, isDict := args[2].Unwrap().Object().(*Dict)
	name := in.ToText(args[0], "type.__new__() argument 1")
	if !isTuple || !isDict {
		in.Raise(TypeError, "type.__new__() needs a name, a tuple and a dict")
	}
	in.Alloc(classSize + len(name))
	t := &Type{Name: name, qualname: name, Module: "__main__", meta: in.mostDerivedMeta(meta, bases.Items), native: ObjectType}
	in.inherit(t, bases.Items)
	if f := in.frame.function; f != nil {
		t.attrs.set("__module__", in.NewStr(f.module.Name))
	}
	t.attrs.set("__doc__", None)
	for key, v := range attrs.All() {
		in.addClassAttr(t, in.ToText(key, "the name of an attribute"), v)
	}
	if module, ok := t.attrs.get("__module__").Text(); ok {
		t.Module = module
	}
	if t.attrs.get("__eq__").IsSet() && !t.attrs.get("__hash__").IsSet() {
		t.attrs.set("__hash__", None)
	}
	for name, attr := range asDict(in.vars(Of(t))).All() { // a copy, since the calls may change the class
		in.CallSpecial(attr, "__set_name__", Of(t), name)
	}
	in.CallWith(in.bind(*lookupIn(t.mro[1:], "__init_subclass__"), Value{}, t), nil, keywords)
	return Of(t)
}

// classSize is about what a class takes with its slots.
const classSize = 3000

func (in *Interp) addClassAttr(t *Type, name string, v Value) {
	in.Alloc(2 * ObjectSize)
	_, isFunction := v.Object().(*Function)
	switch name {
	case "__qualname__":
		t.qualname = in.ToText(v, name)
		return
	case "__classcell__":
		if cell, ok := v.Object().(*cell); ok {
			cell.value = Of(t)
		}
		return
	case "__del__":
		in.Refuse("the method __del__", "Give it another name, and call it when you are done with the object.")
	case "__new__", "__init_subclass__", "__class_getitem__":
		if isFunction {
			v = Of(&methodDecorator{function: v, bindsClass: name != "__new__"})
		}
	}
	t.attrs.set(name, v)
}

// inherit sets the bases, the native type and the method resolution order, which is the C3 linearisation.
func (in *Interp) inherit(t *Type, bases []Value) {
	var orders [][]*Type
	for _, v := range bases {
		base, ok := v.Object().(*Type)
		switch {
		case !ok:
			in.Raise(TypeError, "bases must be types")
		case slices.Contains(t.bases, base):
			in.Raise(TypeError, "duplicate base class %s", base.Name)
		case base == BoolType || base == NoneType || base == RangeType || base == SliceType || base == FunctionType || base == BuiltinType || base == GeneratorType:
			in.Raise(TypeError, "type '%s' is not an acceptable base type", base.Name)
		case !base.native.Subclassable:
			in.Refuse("a subclass of "+base.Name, "Keep one in an attribute of your class.")
		case base.native.IsSubtype(t.native):
			t.native = base.native
		case !t.native.IsSubtype(base.native) && (!t.native.IsSubtype(BaseException) || !base.IsSubtype(BaseException)):
			in.Raise(TypeError, "multiple bases have instance lay-out conflict")
		}
		t.bases = append(t.bases, base)
		orders = append(orders, base.mro)
		in.limitAncestors(len(t.bases))
	}
	if len(bases) == 0 {
		t.bases = []*Type{ObjectType}
	}
	orders = append(orders, t.bases)
	t.mro = []*Type{t}
	for len(orders) > 0 {
		next := in.nextAncestor(orders)
		t.mro = append(t.mro, next)
		in.limitAncestors(len(t.mro))
		for i, order := range orders {
			if order[0] == next {
				orders[i] = order[1:]
			}
		}
		orders = slices.DeleteFunc(orders, func(order []*Type) bool { return len(order) == 0 })
	}
}

func (in *Interp) limitAncestors(n int) {
	if n > maxAncestors {
		in.Refuse("a class with more than 100 ancestors", "Use fewer levels of inheritance.")
	}
}

// nextAncestor returns the first head of a list that is in no list's tail.
func (in *Interp) nextAncestor(orders [][]*Type) *Type {
	var heads []string
	for _, order := range orders {
		head := order[0]
		if !slices.ContainsFunc(orders, func(other []*Type) bool {
			in.Step(1 + len(other)>>2)
			return slices.Contains(other[1:], head)
		}) {
			return head
		}
		if !slices.Contains(heads, head.Name) {
			heads = append(heads, head.Name)
		}
	}
	in.Raise(TypeError, "Cannot create a consistent method resolution\norder (MRO) for bases %s", strings.Join(heads, ", "))
	return nil
}

func (in *Interp) setClassAttr(t *Type, name string, v Value) {
	old := t.attrs.get(name)
	switch {
	case !t.IsClass() && t.Module == "builtins":
		in.Raise(TypeError, "cannot set '%s' attribute of immutable type '%s'", name, t.Name)
	case !t.IsClass():
		in.Refuse("changing the class "+t.Name, "Make a subclass of it, and change that.")
	case !old.IsSet() && !v.IsSet():
		in.raiseNoAttr(Of(t), name)
	case isSpecialName(name):
		in.slotEpoch++
		in.invalidateMembers()
	case !old.IsSet() || !v.IsSet() || in.accessTo(old) != in.accessTo(v) || in.accessTo(v) == byNativeProperty:
		in.invalidateMembers()
	}
	in.countName(name, old, v, len(t.attrs.names))
	t.attrs.set(name, v)
}

// invalidateMembers empties every cache of attributes. The steps pay for filling some again.
func (in *Interp) invalidateMembers() {
	in.Step(200)
	in.epoch++
}

// hasFixedFields reports whether each class that the type inherits from has __slots__.
func (t *Type) hasFixedFields() bool {
	if t.native.HasFields {
		return false
	}
	return !slices.ContainsFunc(t.mro, func(base *Type) bool { return base.IsClass() && !base.attrs.get("__slots__").IsSet() })
}

func (t *Type) allowsField(in *Interp, name string) bool {
	if !t.hasFixedFields() {
		return true
	}
	for _, base := range t.mro {
		if names := base.attrs.get("__slots__"); names.IsSet() {
			if only, ok := names.Text(); ok && only == name || !ok && (in.Contains(names, in.NewStr(name)) || in.Contains(names, in.NewStr("__dict__"))) {
				return true
			}
		}
	}
	return false
}

// construct is type.__call__.
func (in *Interp) construct(t *Type, args []Value, keywords []Keyword) Value {
	if t == TypeType && len(args) == 1 && len(keywords) == 0 {
		return Of(args[0].Type())
	}
	if t.constructor != nil {
		return in.callBuiltin(t.constructor, args, keywords)
	}
	var v, init Value
	if t.IsClass() && in.classSlots(t).newMethod.IsSet() {
		v = in.callWithReceiver(in.bind(t.newMethod, Value{}, t), Of(t), args, keywords)
	} else {
		v = in.allocate(t, args, keywords)
	}
	switch made := in.TypeOf(v); {
	case !made.IsSubtype(t):
		return v
	case made.IsClass():
		init = made.initMethod
	default:
		init = made.ownMethod("__init__")
	}
	if !init.IsSet() {
		if t.native == ObjectType && !t.newMethod.IsSet() && len(args)+len(keywords) > 0 {
			in.raiseAbout(Of(t), TypeError, "%s() takes no arguments", t.Name)
		}
	} else if result := in.callBoundWith(init, v, args, keywords); !result.IsNone() {
		in.Raise(TypeError, "__init__() should return None, not '%s'", in.TypeName(result))
	}
	return v
}

// allocate is __new__ of every native type.
func (in *Interp) allocate(t *Type, args []Value, keywords []Keyword) Value {
	switch native := t.native; {
	case native == TypeType:
		return in.newClass(t, args, keywords)
	case native == ObjectType || native.HasFields:
		if t.IsClass() && in.classSlots(t).abstract {
			in.refuseAbstract(t)
		}
		o := in.NewInstance(t)
		if e, ok := o.Base.Object().(*Exception); ok {
			in.Alloc(len(args) * ValueSize)
			e.Args = slices.Clone(args)
		}
		return Of(o)
	case native.constructor == nil:
		in.Raise(TypeError, "cannot create '%s' instances", t.Name)
	case native.ownMethod("__init__").IsSet():
		args, keywords = nil, nil
	}
	base := in.CallWith(Of(t.native), args, keywords)
	if !t.IsClass() {
		return base
	}
	o := in.NewInstance(t)
	o.Base = base.Unwrap()
	return Of(o)
}

// refuseAbstract raises the error for a class that has names in __abstractmethods__.
func (in *Interp) refuseAbstract(t *Type) {
	var names []string
	for name := range in.Each(t.attrs.get("__abstractmethods__")) {
		names = append(names, in.Repr(name))
	}
	if len(names) > 0 {
		slices.Sort(names)
		_, noun, _ := strings.Cut(plural(len(names), "method"), " ")
		in.Raise(TypeError, "Can't instantiate abstract class %s without an implementation for abstract %s %s", t.Name, noun, strings.Join(names, ", "))
	}
}

// State implements Object. Native types are static, so it is for classes only.
func (t *Type) State(c *Codec) {
	c.Name(&t.qualname)
	c.Name(&t.Module)
	if c.mode == hashing {
		if m, ok := c.in.modules.get(t.Module).Object().(*Module); ok && m.isScript() && !c.shallow {
			t.attrs.hash(c)
		}
		return
	}
	c.size += classSize
	c.Name(&t.Name)
	Pointer(c, &t.meta)
	Pointer(c, &t.native)
	for _, types := range []*[]*Type{&t.bases, &t.mro} {
		if n := c.Len(len(*types), 0); c.Decoding() {
			*types = make([]*Type, n)
		}
		for i := range *types {
			Pointer(c, &(*types)[i])
		}
	}
	t.attrs.state(c)
	c.Check(t.native != t && t.native.native == t.native && len(t.mro) > 1 && len(t.mro) <= maxAncestors && t.mro[0] == t)
}

// hash describes the names that are not special, in sorted order.
func (n *namespace) hash(c *Codec) {
	for _, name := range slices.Sorted(slices.Values(n.names)) {
		if !isSpecialName(name) {
			c.Name(&name)
			c.Value(n.cells[name])
		}
	}
	c.Name(new(""))
}

func init() { Register[Type]("class") }
