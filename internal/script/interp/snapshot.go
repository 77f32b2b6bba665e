package interp

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"unsafe"
)

// ErrDamaged is the error for data that is not a snapshot of this program.
var ErrDamaged = errors.New("the stored state is damaged")

// The registries are written only during package initialisation.
var (
	staticNames  = map[unsafe.Pointer]string{}
	statics      = map[string]Value{}
	kindNames    = map[uint64]string{} // by Value.bits, which is the same for all objects of a Go type
	constructors = map[string]func() Object{}
)

// Static declares an object that never changes, and that all interpreters share. A snapshot holds only its name.
func Static(name string, o Object) {
	v := Of(o)
	if old := statics[name]; old.IsSet() && old != v {
		panic("interp: two objects are called " + name)
	}
	statics[name] = v
	if staticNames[v.ptr] == "" {
		staticNames[v.ptr] = name
	}
}

// Register lets snapshots hold objects of type *T, under a name that must never change.
func Register[T any, P interface {
	*T
	Object
}](name string) {
	register(name, func() Object { return P(new(T)) })
}

func register(name string, create func() Object) {
	if constructors[name] != nil {
		panic("interp: two types are registered as " + name)
	}
	constructors[name] = create
	kindNames[Of(create()).bits] = name
}

// A value is encoded as one of these codes, and what its comment says. An object's fields follow later, in the
// order in which the objects were found, so that nothing recurses.
const (
	codeUnset = iota
	codeNone
	codeFalse
	codeTrue
	codeInt      // the number
	codeFloat    // the number
	codeStatic   // its name
	codeNew      // the name of its Go type
	codeEarlier  // its index among the objects
	codeContent  // in a hash, for a value that has no identity
	codeSmallInt // and up: an int from 0
)

func (c *Codec) encodeValue(v Value) {
	switch {
	case v.IsInt() && v.bits < 256-codeSmallInt:
		c.data = append(c.data, byte(codeSmallInt+v.bits))
	case v.IsInt():
		n := v.Int64()
		c.data = append(c.data, codeInt)
		c.Int64(&n)
	case v.IsFloat():
		x := v.Float64()
		c.data = append(c.data, codeFloat)
		c.Float(&x)
	case v.IsBool():
		c.data = append(c.data, byte(codeFalse+v.bits))
	case v.IsNone():
		c.data = append(c.data, codeNone)
	case !v.IsSet():
		c.data = append(c.data, codeUnset)
	case c.mode != hashing || !c.hashByContent(v):
		c.encodeObject(v)
	}
}

// hashByContent deals with the objects whose identity a script cannot see.
func (c *Codec) hashByContent(v Value) bool {
	switch o := v.Object().(type) {
	case *Str:
		c.hashText(v, 's', func() string { return o.Text })
	case *Bytes:
		c.hashText(v, 'b', func() string { return o.Data })
	case *BigInt:
		c.hashText(v, byte('i'+o.Sign()), func() string { return string(o.Bytes()) })
	case *Tuple:
		return c.hashFlatTuple(o)
	default:
		return false
	}
	return true
}

// hashText writes a short text, or the hash of a long one, which it works out only once however often the value is used.
func (c *Codec) hashText(v Value, kind byte, content func() string) {
	const maxText = 64
	c.data = append(c.data, codeContent, kind)
	hash, known := c.indexes[v.ptr]
	if !known {
		text := content()
		if len(text) <= maxText {
			c.String(&text)
			return
		}
		hash = int(hashText(text) >> 1)
		c.indexes[v.ptr] = hash
	}
	c.Len(maxText+1+hash/2, 0)
}

// hashFlatTuple deals with a short tuple of scalars and strs. A built-in may give the same one every time, which
// a snapshot turns into a copy.
func (c *Codec) hashFlatTuple(t *Tuple) bool {
	const maxItems = 8
	if len(t.Items) > maxItems || slices.ContainsFunc(t.Items, func(item Value) bool { return item.Object() != nil && item.Type() != StrType }) {
		return false
	}
	c.data = append(c.data, codeContent, 't')
	t.State(c)
	return true
}

func (c *Codec) encodeObject(v Value) {
	if index, known := c.indexes[v.ptr]; known {
		c.data = append(c.data, codeEarlier)
		c.Int(&index)
		return
	}
	name := staticNames[v.ptr]
	if name != "" {
		c.data = append(c.data, codeStatic)
		c.Name(&name)
		return
	}
	if name = kindNames[v.bits]; name == "" {
		panic(fmt.Sprintf("interp: %T is neither registered nor static", v.Object()))
	}
	c.data = append(c.data, codeNew)
	c.Name(&name)
	c.indexes[v.ptr] = len(c.queue)
	c.queue = append(c.queue, v.Object())
}

func (c *Codec) decodeValue() Value {
	var name string
	c.size += ValueSize
	c.Check(c.size <= 2*MaxMemory)
	switch code := c.take(1)[0]; code {
	case codeUnset:
		return Value{}
	case codeNone:
		return None
	case codeFalse, codeTrue:
		return Bool(code == codeTrue)
	case codeInt:
		var n int64
		c.Int64(&n)
		return Int64(n)
	case codeFloat:
		var x float64
		c.Float(&x)
		return Float(x)
	case codeStatic:
		c.Name(&name)
		c.Check(statics[name].IsSet())
		return statics[name]
	case codeNew:
		c.Name(&name)
		c.Check(constructors[name] != nil)
		c.size += ObjectSize
		c.queue = append(c.queue, constructors[name]())
		return Of(c.queue[len(c.queue)-1])
	case codeEarlier:
		var index int
		c.Int(&index)
		c.Check(index >= 0 && index < len(c.queue))
		return Of(c.queue[index])
	default:
		c.Check(code >= codeSmallInt)
		return Int(int(code - codeSmallInt))
	}
}

// describe passes the whole program to c.
func (in *Interp) describe(c *Codec) {
	if c.mode == hashing {
		in.describeForHash(c)
	} else {
		c.Int64(&in.lastID)
		c.Int64(&in.allocated)
		c.Int64(&in.nextMeasure)
		c.Check(in.allocated >= 0 && in.nextMeasure >= 0 && in.nextMeasure-in.allocated <= 2*MaxMemory)
		in.modules.state(c)
		in.roots.state(c)
	}
	for i := 0; i < len(c.queue); i++ {
		c.queue[i].State(c)
	}
}

func (in *Interp) describeForHash(c *Codec) {
	for _, names := range []*namespace{&in.modules, &in.roots} {
		for _, name := range slices.Sorted(maps.Keys(names.cells)) {
			if m, ok := names.get(name).Object().(*Module); (!ok || m.isScript()) && name != WarningsRoot {
				c.Name(&name)
				c.Value(names.cells[name])
			}
		}
	}
}

func (in *Interp) encode(mode codecMode) []byte {
	c := Codec{in: in, mode: mode, indexes: map[unsafe.Pointer]int{}, nameIDs: map[string]int{}}
	in.describe(&c)
	return c.data
}

// Snapshot returns the whole state of a program that is not running: its modules and roots, and all that they reach.
// It holds no code, so it is of use only with the same source files.
func (in *Interp) Snapshot() []byte { return slices.Clone(in.encode(encoding)) }

// Digest returns bytes that stand for the state of a program, for a hash. Unlike a snapshot, they do not depend on
// the compiler, on how values are shared or laid out, or on the variables of library modules.
func (in *Interp) Digest() []byte { return in.encode(hashing) }

// Restore returns an interpreter in the state of a snapshot. It runs no code, but asks Options.Import for
// the files of the modules. main is the file that [Interp.RunMain] was given.
func Restore(snapshot []byte, main *File, options Options) (*Interp, error) {
	in := New(options)
	in.main = main
	c := Codec{in: in, mode: decoding, data: snapshot, budget: len(snapshot)}
	failure := protect(func() {
		in.describe(&c)
		c.Check(len(c.data) == 0)
		for _, finish := range slices.Concat(c.link, c.finish) {
			finish()
		}
	})
	if failure != nil {
		return nil, ErrDamaged
	}
	return in, nil
}
