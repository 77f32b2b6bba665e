package interp

import "unsafe"

// Measure returns how many bytes the program's values take. It counts no steps.
func (in *Interp) Measure() int64 {
	size, _ := in.measure()
	return size
}

// measure also returns how much of the size is the contents of texts and of huge lists.
func (in *Interp) measure() (size, flat int64) {
	c := Codec{in: in, mode: walking}
	for f := in.frame; f.code != nil; f = f.parent {
		c.visit(Of(f.function))
		c.optionals(&f.regs)
	}
	in.modules.state(&c)
	in.roots.state(&c)
	c.drain()
	return c.size, c.flat
}

// Reaches reports whether the modules and roots lead to an object other than by way of except. It lets a
// library imitate weak references while no script is running. It counts steps for the objects that it visits.
func (in *Interp) Reaches(target Value, except Object) bool {
	const stepsPerObject = 2
	c := Codec{in: in, mode: walking}
	c.seen.add(Of(except).ptr)
	in.modules.state(&c)
	in.roots.state(&c)
	for i := 0; i < len(c.queue); i++ { // breadth first, since most targets are near a variable
		if Of(c.queue[i]) == target {
			return true
		}
		in.Step(stepsPerObject)
		c.queue[i].State(&c)
	}
	return false
}

// WalkAll calls visit once for each object that the modules and roots reach, other than strs and shared objects.
// The order is the same after a snapshot. It counts no steps.
func (in *Interp) WalkAll(visit func(Object)) {
	c := Codec{in: in, mode: walking}
	in.modules.state(&c)
	in.roots.state(&c)
	for i := 0; i < len(c.queue); i++ {
		visit(c.queue[i])
		c.queue[i].State(&c)
	}
}

// Rewrite replaces each reference to an object, in v and in all that it reaches, with what replace returns for it.
// It goes on inside the replacements. A replacement for a key must have the same hash.
func (in *Interp) Rewrite(v *Value, replace func(Value) Value) {
	c := Codec{in: in, mode: walking, replace: replace}
	c.Optional(v)
	c.drain()
}

// Walk calls enter once for v and for each object that it reaches, other than strs and shared objects. It goes
// inside those for which enter returns true. It counts no steps.
func (in *Interp) Walk(v Value, enter func(Value) bool) {
	c := Codec{in: in, mode: walking}
	c.Optional(&v)
	for i := 0; i < len(c.queue); i++ {
		if enter(Of(c.queue[i])) {
			c.queue[i].State(&c)
		}
	}
}

// visit notes an object for drain, unless it has been seen or is shared between interpreters.
func (c *Codec) visit(v Value) {
	o := v.Object()
	switch o := o.(type) {
	case nil, *Builtin:
		return
	case *Str:
		if !o.constant && c.seen.add(v.ptr) {
			c.size += ObjectSize + int64(len(o.Text))
			c.flat += int64(len(o.Text))
		}
		return
	case *Instance, *List, *Tuple, *Dict: // most objects are these, and they are seldom static
	default:
		if staticNames[v.ptr] != "" {
			return
		}
	}
	if c.seen.add(v.ptr) {
		c.size += ObjectSize
		c.queue = append(c.queue, o)
	}
}

func (c *Codec) drain() {
	for len(c.queue) > 0 {
		last := c.queue[len(c.queue)-1]
		c.queue = c.queue[:len(c.queue)-1]
		last.State(c)
	}
}

// addressSet is a set of objects, as a bit for each word of memory. Go does not move objects on the heap.
type addressSet struct {
	pages    map[uintptr]*addressPage
	lastPage *addressPage
	lastKey  uintptr
}

type addressPage [16]uint64

// add reports whether p is new.
func (s *addressSet) add(p unsafe.Pointer) bool {
	const wordsPerPage = 64 * len(addressPage{})
	word := uintptr(p) / 8
	if key := word / uintptr(wordsPerPage); key != s.lastKey || s.lastPage == nil {
		if s.pages == nil {
			s.pages = map[uintptr]*addressPage{}
		}
		if s.pages[key] == nil {
			s.pages[key] = new(addressPage)
		}
		s.lastPage, s.lastKey = s.pages[key], key
	}
	bits, bit := &s.lastPage[word/64%uintptr(len(addressPage{}))], uint64(1)<<(word%64)
	isNew := *bits&bit == 0
	*bits |= bit
	return isNew
}
