package interp

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Type is a native type, which is written in Go and shared by all interpreters, or a script's class.
type Type struct {
	Name   string
	Module string
	Slots

	// Subclassable says that a class may inherit from this native type.
	Subclassable bool
	// HasFields says that the values of this native type are [Instance]s, to which a script can add attributes.
	// Its methods and slots get the Instance. Those of other native types get what is inside a subclass's instance.
	HasFields bool
	// NewBase, for a type that HasFields, returns the Base of a new instance, before __init__ runs.
	NewBase func(in *Interp) Object
	// Unsupported names, with spaces between, the attributes that CPython has and this type lacks. Using one is refused.
	Unsupported string
	// CallOnly names, with spaces between, the methods that a script can call but cannot take as attributes.
	CallOnly string

	attrs       namespace
	constructor *Builtin
	qualname    string
	meta        *Type   // nil for type
	bases, mro  []*Type // mro starts with the type itself
	native      *Type   // the native type that decides what the values are made of; a native type's is itself
	number      int     // of a native type, for Dialect

	// These caches are for classes only.
	slotEpoch  uint32
	emptyShape *shape
	fieldCount int // how many fields an instance is likely to get
}

// Slots are a type's operations, each of which stands for special methods such as __len__. A nil slot is
// unsupported, or has the default that object gives.
type Slots struct {
	Repr   func(in *Interp, v Value) string
	Str    func(in *Interp, v Value) string
	Format func(in *Interp, v Value, spec string) string
	// Cycle, if set, is what Repr gives for a container inside itself, such as "[...]".
	Cycle string
	Truth func(in *Interp, v Value) bool
	// Hash may be [Unhashable]. Values that are equal must have the same hash.
	Hash func(in *Interp, v Value) int64
	// Compare, Binary and InPlace return NotImplemented for operands that they do not take. A native type's
	// get y unwrapped. Compare is for Eq to GtE, and may leave NotEq to be derived from Eq.
	Compare func(in *Interp, op syntax.Op, x, y Value) Value
	// Binary gives x op y, or y op x if reflected is set. x has this type.
	Binary  func(in *Interp, op syntax.Op, x, y Value, reflected bool) Value
	InPlace func(in *Interp, op syntax.Op, x, y Value) Value
	// Unary is for USub, UAdd and Invert. It may return NotImplemented.
	Unary func(in *Interp, op syntax.Op, v Value) Value
	// Operators lists those of Binary, InPlace and Unary that have special methods, such as "+ * += u- u~".
	Operators string

	Len      func(in *Interp, v Value) int
	GetItem  func(in *Interp, v, key Value) Value
	SetItem  func(in *Interp, v, key, item Value)
	DelItem  func(in *Interp, v, key Value)
	Contains func(in *Interp, v, item Value) bool
	// Iter returns an iterator. A type with Next and no Iter is its own iterator.
	Iter func(in *Interp, v Value) Value
	// Next returns an unset Value at the end.
	Next func(in *Interp, v Value) Value
	Call func(in *Interp, v Value, args []Value, keywords []Keyword) Value

	// GetAttr is asked for an attribute that was not found. It returns an unset Value if there is none.
	GetAttr func(in *Interp, v Value, name string) Value
	// SetAttr, if set, makes every assignment to an attribute. An unset value means del.
	SetAttr func(in *Interp, v Value, name string, value Value)
	// AttrNames lists what GetAttr knows, for dir and for suggestions.
	AttrNames func(in *Interp, v Value) []string

	getAttribute, descriptorGet, descriptorSet, descriptorDelete, newMethod, initMethod Value                         // of a class
	operators                                                                           *[3][len(operatorNames)]Value // of a class: its plain, reflected and in-place methods
	abstract                                                                            bool                          // it has __abstractmethods__ of its own
}

// The types at the root.
var (
	ObjectType = newNativeType("builtins.object")
	TypeType   = NewType("builtins.type", nil)
)

var nativeTypeCount int

// NewType returns a native type. name is like "pygame.Rect", and must never change, since snapshots hold it.
// base may be nil for object.
func NewType(name string, base *Type) *Type {
	if base == nil {
		base = ObjectType
	}
	t := newNativeType(name)
	t.bases = []*Type{base}
	t.mro = append(t.mro, base.mro...)
	return t
}

func newNativeType(name string) *Type {
	dot := strings.LastIndexByte(name, '.')
	t := &Type{Module: name[:dot], Name: name[dot+1:], qualname: name[dot+1:], number: nativeTypeCount}
	nativeTypeCount++
	t.native = t
	t.mro = []*Type{t}
	Static(name, t)
	return t
}

// Define sets a native type's slots, and gives it the special methods that they stand for. It does not
// inherit slots: to do so, start from a copy of the base's. It is called once for a type.
func (t *Type) Define(slots Slots) {
	if slots.Next != nil && slots.Iter == nil {
		slots.Iter = func(_ *Interp, v Value) Value { return v }
	}
	t.Slots = slots
	t.defineSpecialMethods()
}

// Constructor says what calling a native type does. For a subclass, it makes the value inside the instance.
// If the type has an __init__ method, a subclass's instance starts as what the constructor makes of no arguments.
// A type that HasFields needs no constructor.
func (t *Type) Constructor(signature string, run BuiltinFunc) {
	t.constructor = NewBuiltin(signature, run)
	if t.Module == "builtins" {
		t.defineNew()
	}
}

// Method defines a method, whose args[0] is the receiver. The signature leaves the receiver out, and is as for [NewBuiltin].
func (t *Type) Method(signature string, run BuiltinFunc) {
	b := NewBuiltin(signature, run)
	b.addReceiver(t)
	t.add(b.Name, b)
}

// ClassMethod defines a method whose args[0] is the type.
func (t *Type) ClassMethod(signature string, run BuiltinFunc) {
	b := NewBuiltin(signature, run)
	b.addReceiver(nil)
	Static(t.FullName()+"."+b.Name+".__func__", b)
	t.add(b.Name, &methodDecorator{function: Of(b), bindsClass: true})
}

// StaticMethod defines a method with no receiver.
func (t *Type) StaticMethod(signature string, run BuiltinFunc) {
	b := NewBuiltin(signature, run)
	t.add(b.Name, b)
}

// Property defines an attribute that is computed. set is nil if it cannot be assigned.
func (t *Type) Property(name string, get func(in *Interp, v Value) Value, set func(in *Interp, v, value Value)) {
	t.add(name, &nativeProperty{owner: t, name: name, get: get, set: set})
}

func (t *Type) add(name string, o Object) {
	Static(t.FullName()+"."+name, o)
	t.attrs.set(name, Of(o))
}

// SetConstant defines an attribute of a native type. The value must never change.
func (t *Type) SetConstant(name string, v Value) { t.attrs.set(name, v) }

// FullName returns the name with its module, which is left out for a built-in type.
func (t *Type) FullName() string {
	if t.Module == "builtins" {
		return t.qualname
	}
	return t.Module + "." + t.qualname
}

// IsClass reports whether a script defined the type.
func (t *Type) IsClass() bool { return t.native != t }

// IsSubtype reports whether t is base or inherits from it.
func (t *Type) IsSubtype(base *Type) bool { return t == base || slices.Contains(t.mro, base) }

// Lookup returns an attribute of the type or its bases as it is stored, or an unset Value.
func (t *Type) Lookup(name string) Value {
	if cell := lookupIn(t.mro, name); cell != nil {
		return *cell
	}
	return Value{}
}

func lookupIn(types []*Type, name string) *Value {
	for _, t := range types {
		if cell := t.attrs.cells[name]; cell != nil {
			return cell
		}
	}
	return nil
}

// Type implements Object.
func (t *Type) Type() *Type {
	if t.meta == nil {
		return TypeType
	}
	return t.meta
}

// namespace holds names in the order in which they were first set. A name's cell never moves, so caches can point to it.
type namespace struct {
	cells map[string]*Value
	names []string
}

func (n *namespace) get(name string) Value {
	if cell := n.cells[name]; cell != nil {
		return *cell
	}
	return Value{}
}

// set removes the name if v is unset.
func (n *namespace) set(name string, v Value) {
	switch cell := n.cells[name]; {
	case !v.IsSet():
		delete(n.cells, name)
		n.names = slices.DeleteFunc(n.names, func(other string) bool { return other == name })
	case cell != nil:
		*cell = v
	default:
		if n.cells == nil {
			n.cells = map[string]*Value{}
		}
		n.cells[name] = new(v)
		n.names = append(n.names, name)
	}
}

func (n *namespace) state(c *Codec) {
	for i := range c.Len(len(n.names), 2*ObjectSize) {
		if !c.Decoding() {
			c.Name(&n.names[i])
			c.Value(n.cells[n.names[i]])
			continue
		}
		var name string
		var v Value
		c.Name(&name)
		c.Value(&v)
		n.set(name, v)
	}
}

// Dialect is a variant of the language. The zero Dialect is Python.
type Dialect struct {
	// ByteStrings makes a str a sequence of bytes.
	ByteStrings bool
	// LocksInLoops makes it an error to change a list, dict or set while a for loop goes through it.
	LocksInLoops bool
	// UniqueKeys makes it an error to repeat a key in a dict display.
	UniqueKeys bool
	// InsertionOrderedSets makes a set of small ints keep the order of insertion, as other sets do.
	InsertionOrderedSets bool
	// HidesSpecialNames keeps a script from reaching the attributes of types that have names like __class__.
	HidesSpecialNames bool

	variants []*Type // by Type.number
}

// Substitute makes the values of a native type take their name, slots and attributes from a variant.
// The evaluator still does the following itself, as they are the same in every dialect: arithmetic that stays
// within 64-bit ints or finite floats, apart from **, shifts, and // and % on floats; comparing such numbers;
// == on strs; indexing, unpacking and looping over lists and tuples; looping over ranges; and the truth of scalars.
func (d *Dialect) Substitute(native, variant *Type) {
	for len(d.variants) <= native.number {
		d.variants = append(d.variants, nil)
	}
	d.variants[native.number] = variant
	variant.bases = []*Type{native}
	variant.mro = []*Type{variant}
}

// TypeOf returns the type whose slots and attributes v has in this interpreter's dialect.
func (in *Interp) TypeOf(v Value) *Type {
	t := v.Type()
	if t.IsClass() {
		return in.classSlots(t)
	}
	if variants := in.dialect.variants; t.number < len(variants) && variants[t.number] != nil {
		return variants[t.number]
	}
	return t
}

// TypeName returns the name of v's type, for a message.
func (in *Interp) TypeName(v Value) string { return in.TypeOf(v).Name }
