package interp

import (
	"iter"
	"slices"
)

// Instance is a value of a class, or of a native type that HasFields.
type Instance struct {
	// Base is what the native type keeps in it, such as the list in an instance of a subclass of list.
	Base   Value
	shape  *shape
	fields []Value // in the order of shape.names
	id     int64   // 0 until it is asked for
	Lock   Lock
}

// shape is the type and the names of the fields that many instances have in common. It is known elsewhere as a hidden class.
type shape struct {
	typ   *Type
	names []string
	// inDict says that the only field is a Dict, which holds the attributes. An instance turns to that once
	// a script has seen its __dict__, or when it has very many attributes.
	inDict bool

	extended map[string]*shape
	members  map[string]*member
}

const (
	maxShapeFields = 100
	// maxCachedMembers bounds the memory of the caches, which is not counted.
	maxCachedMembers = 50_000
)

func (in *Interp) emptyShape(t *Type) *shape {
	if t.IsClass() {
		if t.emptyShape == nil {
			t.emptyShape = &shape{typ: t}
		}
		return t.emptyShape
	}
	if in.nativeShapes[t] == nil {
		if in.nativeShapes == nil {
			in.nativeShapes = map[*Type]*shape{}
		}
		in.nativeShapes[t] = &shape{typ: t}
	}
	return in.nativeShapes[t]
}

// mayCache reports whether there is room to cache one more thing about a name.
func (in *Interp) mayCache(name string) bool {
	const maxName = 100
	in.cachedMembers = min(in.cachedMembers+1, maxCachedMembers)
	return in.cachedMembers < maxCachedMembers && len(name) <= maxName
}

func (in *Interp) extendShape(s *shape, name string) *shape {
	next := s.extended[name]
	if next == nil {
		next = &shape{typ: s.typ, names: append(slices.Clip(s.names), name)}
		if in.mayCache(name) {
			if s.extended == nil {
				s.extended = map[string]*shape{}
			}
			s.extended[name] = next
		}
	}
	return next
}

func (in *Interp) shapeOf(t *Type, names []string, inDict bool) *shape {
	if inDict {
		return &shape{typ: t, inDict: true}
	}
	s := in.emptyShape(t)
	for _, name := range names {
		s = in.extendShape(s, name)
	}
	return s
}

// NewInstance counts and returns an instance with no fields, of a type whose native type HasFields or is object.
func (in *Interp) NewInstance(t *Type) *Instance { return in.NewInstanceFor(t, t.fieldCount) }

// NewInstanceFor is NewInstance for a caller that knows about how many fields it will add.
func (in *Interp) NewInstanceFor(t *Type, fields int) *Instance {
	in.Alloc(2 * ObjectSize)
	o := allocInstance(fields)
	o.shape = in.emptyShape(t)
	if t.native == ObjectType {
		return o
	}
	for _, base := range t.native.mro {
		if base.NewBase != nil {
			o.Base = Of(base.NewBase(in))
			break
		}
	}
	if e, ok := o.Base.Object().(*Exception); ok {
		e.instance = o
	}
	return o
}

// allocInstance returns an instance with room for its first fields in the same allocation. The room is
// bounded, since it is not counted.
func allocInstance(fields int) *Instance {
	if fields <= 2 {
		o := new(struct {
			Instance
			room [2]Value
		})
		o.fields = o.room[:0]
		return &o.Instance
	}
	if fields <= 4 {
		o := new(struct {
			Instance
			room [4]Value
		})
		o.fields = o.room[:0]
		return &o.Instance
	}
	o := new(struct {
		Instance
		room [6]Value
	})
	o.fields = o.room[:0]
	return &o.Instance
}

// BaseOf returns the object that a native type keeps in an instance, or nil.
func BaseOf(v Value) Object {
	if o, ok := v.Object().(*Instance); ok {
		return o.Base.Object()
	}
	return nil
}

// Type implements Object.
func (o *Instance) Type() *Type { return o.shape.typ }

// Field returns one of the instance's own attributes, or an unset Value.
func (o *Instance) Field(in *Interp, name string) Value {
	if o.shape.inDict {
		return o.dict().Get(in, in.NewStr(name))
	}
	if i := slices.Index(o.shape.names, name); i >= 0 {
		return o.fields[i]
	}
	return Value{}
}

// SetField sets one of the instance's own attributes, or removes it if v is unset.
func (o *Instance) SetField(in *Interp, name string, v Value) {
	in.CheckUnlocked(o.Lock, "change", o.shape.typ)
	switch i := slices.Index(o.shape.names, name); {
	case i >= 0 && v.IsSet():
		o.fields[i] = v
	case i >= 0:
		in.Step(4 * len(o.fields))
		o.shape = in.shapeOf(o.shape.typ, slices.Delete(slices.Clone(o.shape.names), i, i+1), false)
		o.fields = slices.Delete(o.fields, i, i+1)
	case !v.IsSet() && o.shape.inDict:
		o.dict().Delete(in, in.NewStr(name))
	case !v.IsSet():
	case o.shape.inDict || len(o.fields) >= maxShapeFields:
		o.Dict(in).Set(in, in.NewStr(name), v)
	default:
		o.addField(in, in.extendShape(o.shape, name), v)
	}
}

// AppendField adds a field to an instance that is being made. If the name is taken, the earlier field hides it.
func (o *Instance) AppendField(in *Interp, name string, v Value) {
	if !o.shape.inDict && len(o.fields) < maxShapeFields {
		o.addField(in, in.extendShape(o.shape, name), v)
	} else if !o.Field(in, name).IsSet() {
		o.SetField(in, name, v)
	}
}

func (o *Instance) addField(in *Interp, next *shape, v Value) {
	in.Alloc(ValueSize)
	if t := next.typ; t.IsClass() {
		t.fieldCount = len(next.names)
	}
	o.fields = append(o.fields, v)
	o.shape = next
}

func (o *Instance) dict() *Dict { return o.fields[0].Object().(*Dict) }

// Dict returns the instance's __dict__. Its attributes are slower from then on.
func (o *Instance) Dict(in *Interp) *Dict {
	if !o.shape.inDict {
		d := in.NewDict()
		for name, v := range o.Fields() {
			d.Set(in, in.NewStr(name), v)
		}
		o.useDict(in, d)
	}
	return o.dict()
}

func (o *Instance) useDict(in *Interp, d *Dict) {
	in.Alloc(2 * ObjectSize)
	o.shape, o.fields = in.shapeOf(o.shape.typ, nil, true), []Value{Of(d)}
}

// Fields yields the instance's own attributes, in the order in which they were first set.
func (o *Instance) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if o.shape.inDict {
			for key, v := range o.dict().All() {
				if name, ok := key.Text(); ok && !yield(name, v) {
					return
				}
			}
			return
		}
		for i := 0; i < len(o.fields) && i < len(o.shape.names); i++ {
			if !yield(o.shape.names[i], o.fields[i]) {
				return
			}
		}
	}
}

// Slots returns the instance's own attributes without a copy, or false if they are in a __dict__. The caller
// may replace the values, but must not change the names.
func (o *Instance) Slots() (names []string, values []Value, ok bool) {
	return o.shape.names, o.fields, !o.shape.inDict
}

// State implements Object.
func (o *Instance) State(c *Codec) {
	var s shape
	if !c.Decoding() {
		s = *o.shape
	}
	Pointer(c, &s.typ)
	c.Optional(&o.Base)
	if c.mode == hashing {
		for name, v := range o.Fields() {
			c.Name(&name)
			c.Value(&v)
		}
		c.Name(new(""))
		return
	}
	c.Int64(&o.id)
	c.Bool(&s.inDict)
	c.Values(&o.fields)
	if c.Decoding() && !s.inDict {
		c.Check(len(o.fields) <= maxShapeFields)
		s.names = make([]string, len(o.fields))
	}
	for i := range s.names {
		c.Name(&s.names[i])
	}
	if c.Decoding() || s.typ != o.shape.typ {
		o.shape = c.in.shapeOf(s.typ, s.names, s.inDict)
	}
	if c.Decoding() {
		c.AfterDecoding(func() { c.Check(o.wellFormed()) })
	}
}

func (o *Instance) wellFormed() bool {
	if o.shape.inDict && (len(o.fields) != 1 || o.fields[0].Type() != DictType) {
		return false
	}
	native := o.shape.typ.native
	if native == ObjectType || native.HasFields {
		return native.HasFields || !o.Base.IsSet()
	}
	_, nested := o.Base.Object().(*Instance)
	return o.Base.IsSet() && !nested && o.Base.Type() == native
}

func init() { Register[Instance]("instance") }
