package interp

import (
	"slices"
	"unsafe"
)

// member says how to read and write one attribute of all the values that have the same key. It is what the
// inline caches hold. Since it follows from the program's state alone, a miss costs no more steps than a hit.
type member struct {
	key         unsafe.Pointer
	epoch       uint32
	read, write access
	callOnly    bool
	index       int             // of a field
	cell        *Value          // of an attribute of a type or a module
	next        *shape          // after adding a field; nil until one is added
	native      *nativeProperty // which needs no check of the receiver
}

type access uint8

const (
	byName access = iota
	inField
	inCell
	asMethod
	byProperty
	byNativeProperty
	asNewField
)

// site is the inline cache of one instruction: the two members that it last used.
type site struct {
	members [2]*member
	// These repeat the last member that was a field, which saves a load that often misses the processor's cache.
	shape *shape
	epoch uint32
	index int32
}

var noMember = new(member)

// find returns the member for a key, which may be out of date, or else noMember.
func (s *site) find(key unsafe.Pointer) *member {
	if s.members[0].key == key {
		return s.members[0]
	} else if s.members[1].key == key {
		return s.members[1]
	}
	return noMember
}

// memberKey returns what decides where a value's attributes are.
func memberKey(v Value) unsafe.Pointer {
	switch o := v.Object().(type) {
	case *Instance:
		return unsafe.Pointer(o.shape)
	case *Module:
		return v.ptr
	case *Type:
		return unsafe.Pointer(&o.attrs) // unlike the key of the type's values
	}
	return unsafe.Pointer(v.Type())
}

// member returns how to reach v.name, from a cache if it can.
func (in *Interp) member(s *site, v Value, name string) *member {
	key := memberKey(v)
	if m := s.find(key); m.epoch == in.epoch {
		return m
	}
	o, isInstance := v.Object().(*Instance)
	var m *member
	if isInstance {
		m = o.shape.members[name]
	}
	if m == nil || m.epoch != in.epoch {
		known := m != nil
		m = &member{key: key, epoch: in.epoch}
		in.resolve(m, v, name)
		if isInstance && (known || in.mayCache(name)) {
			if o.shape.members == nil {
				o.shape.members = map[string]*member{}
			}
			o.shape.members[name] = m
		}
	}
	s.members[0], s.members[1] = m, s.members[0]
	if isInstance && m.read == inField && m.write == inField {
		s.shape, s.epoch, s.index = o.shape, m.epoch, int32(m.index)
	}
	return m
}

func (in *Interp) resolve(m *member, v Value, name string) {
	t := in.TypeOf(v)
	if !in.dialect.HidesSpecialNames || !isSpecialName(name) {
		m.cell = lookupIn(t.mro, name)
	}
	m.callOnly = listed(t.CallOnly, name)
	if m.cell != nil {
		m.read = in.accessTo(*m.cell)
	}
	switch o := v.Object().(type) {
	case *Instance:
		in.resolveField(m, t, o, name)
	case *Module:
		m.read = byName
		if cell := o.cell(name); m.cell == nil && cell != nil {
			m.read, m.cell = inCell, cell
		}
	case *Type:
		m.read = byName
		if cell := lookupIn(o.mro, name); m.cell == nil && cell != nil && (in.accessTo(*cell) == inCell || takesReceiver(*cell)) {
			m.read, m.cell = inCell, cell
		}
	case *Function, *super:
		m.read = byName
	}
	if m.read == byNativeProperty {
		m.native = m.cell.Object().(*nativeProperty)
		if owner := m.native.owner; t != owner && (!owner.HasFields || !t.IsSubtype(owner)) {
			m.read = byName
		} else if m.native.set != nil && t.SetAttr == nil {
			m.write = byNativeProperty
		}
	}
	// A property that raises AttributeError falls back on __getattr__.
	if t.getAttribute.IsSet() || m.read == byProperty && t.GetAttr != nil {
		m.read = byName
	}
}

func (in *Interp) resolveField(m *member, t *Type, o *Instance, name string) {
	if m.cell != nil && m.read != inCell && m.read != asMethod {
		return
	}
	switch m.index = slices.Index(o.shape.names, name); {
	case o.shape.inDict:
		m.read = byName
	case m.index >= 0:
		m.read, m.write = inField, inField
	case len(o.fields) < maxShapeFields && !t.hasFixedFields():
		m.write = asNewField
	}
	if t.SetAttr != nil {
		m.write = byName
	}
}

// accessTo returns how an attribute of a type is read through one of the type's values.
func (in *Interp) accessTo(attr Value) access {
	switch attr.Object().(type) {
	case *property:
		return byProperty
	case *nativeProperty:
		return byNativeProperty
	case *methodDecorator, *defaultField:
		return byName
	case *Instance:
		if t := in.TypeOf(attr); t.descriptorGet.IsSet() || t.descriptorSet.IsSet() || t.descriptorDelete.IsSet() {
			return byName
		}
	}
	if takesReceiver(attr) {
		return asMethod
	}
	return inCell
}

func (in *Interp) readMember(m *member, v Value, name string) Value {
	switch m.read {
	case inField:
		return v.Object().(*Instance).fields[m.index]
	case inCell:
		if m.cell.IsSet() { // a module's variable may be unbound
			return *m.cell
		}
	case asMethod:
		if !m.callOnly {
			return in.NewMethod(*m.cell, v)
		}
	case byProperty:
		return m.cell.Object().(*property).read(in, v)
	case byNativeProperty:
		in.Step(builtinSteps)
		return m.native.get(in, v)
	}
	return in.GetAttr(v, name)
}

func (in *Interp) writeMember(m *member, v Value, name string, value Value) {
	switch o, _ := v.Object().(*Instance); {
	case m.write == byNativeProperty:
		in.Step(builtinSteps)
		m.native.set(in, v, value)
	case m.write == inField && o.Lock == 0:
		o.fields[m.index] = value
	case m.write == asNewField && o.Lock == 0:
		if m.next == nil {
			m.next = in.extendShape(o.shape, name)
		}
		o.addField(in, m.next, value)
	default:
		in.SetAttr(v, name, value)
	}
}
