package interp

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// Codec is what an object's State method describes its fields to. The one description serves to encode, decode,
// hash, measure and rewrite the object. Each method reads the field, or sets it if the Codec is decoding.
//
// A value that has just been decoded may be an object whose own fields are still empty, so State must not look
// inside it. Recordings hold snapshots and hashes, so a released State method may never change.
type Codec struct {
	in      *Interp
	mode    codecMode
	data    []byte // what has been written, or is left to read
	shallow bool   // a hash stops at modules and classes
	size    int64  // as measured
	flat    int64  // the part of size that is in texts and huge lists

	queue        []Object // every object found so far; State is called on each in turn
	indexes      map[unsafe.Pointer]int
	seen         addressSet
	names        []string
	nameIDs      map[string]int
	budget       int // how many more items the data could hold
	replace      func(Value) Value
	link, finish []func() // what to do after decoding, in this order
}

type codecMode uint8

const (
	encoding codecMode = iota
	hashing            // encoding, without whatever depends on the compiler or on the layout in memory
	decoding
	walking // measuring, and replacing values if replace is set
)

// Decoding reports whether the fields are being set.
func (c *Codec) Decoding() bool { return c.mode == decoding }

// Hashing reports whether the fields go into a hash, which must leave out whatever is only visual.
func (c *Codec) Hashing() bool { return c.mode == hashing }

// Measuring reports whether the fields are only being measured, so that one which is costly to encode can give its size to Len.
func (c *Codec) Measuring() bool { return c.mode == walking }

// Reserve counts memory that decoding is about to take besides what the fields describe, as for compressed data.
func (c *Codec) Reserve(bytes int) {
	c.size += int64(bytes)
	c.Check(c.size <= 2*MaxMemory)
}

// Check rejects the data that is being decoded unless ok is true.
func (c *Codec) Check(ok bool) {
	if !ok && c.mode == decoding {
		panic(ErrDamaged)
	}
}

// AfterDecoding calls f once every object has its fields, if the Codec is decoding. f may call Check.
func (c *Codec) AfterDecoding(f func()) {
	if c.mode == decoding {
		c.finish = append(c.finish, f)
	}
}

// afterModules is AfterDecoding for functions, which find their code before anything is checked against it.
func (c *Codec) afterModules(f func()) { c.link = append(c.link, f) }

// Uint64 describes a number. Small ones take less room.
func (c *Codec) Uint64(p *uint64) {
	switch c.mode {
	case walking:
		c.size += 8
	case decoding:
		n, size := binary.Uvarint(c.data)
		c.Check(size > 0)
		*p, c.data = n, c.data[size:]
	default:
		c.data = binary.AppendUvarint(c.data, *p)
	}
}

// Int64 describes a number.
func (c *Codec) Int64(p *int64) {
	zigzag := uint64(*p<<1 ^ *p>>63)
	c.Uint64(&zigzag)
	if c.mode == decoding {
		*p = int64(zigzag>>1) ^ -int64(zigzag&1)
	}
}

// Int describes a number.
func (c *Codec) Int(p *int) {
	n := int64(*p)
	c.Int64(&n)
	if c.mode == decoding {
		*p = int(n)
	}
}

// Uint32 describes a number whose bits are all in use.
func (c *Codec) Uint32(p *uint32) {
	switch c.mode {
	case walking:
		c.size += 4
	case decoding:
		*p = binary.LittleEndian.Uint32(c.take(4))
	default:
		c.data = binary.LittleEndian.AppendUint32(c.data, *p)
	}
}

// Float describes a number.
func (c *Codec) Float(p *float64) {
	const canonicalNaN = 0x7ff8 << 48
	switch {
	case c.mode == walking:
		c.size += 8
	case c.mode == decoding:
		*p = math.Float64frombits(binary.LittleEndian.Uint64(c.take(8)))
	case math.IsNaN(*p):
		c.data = binary.LittleEndian.AppendUint64(c.data, canonicalNaN)
	default:
		c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*p))
	}
}

// Bool describes a flag.
func (c *Codec) Bool(p *bool) {
	switch c.mode {
	case walking:
	case decoding:
		*p = c.take(1)[0] != 0
	default:
		c.data = append(c.data, byte(Bool(*p).bits))
	}
}

func (c *Codec) take(n int) []byte {
	c.Check(n <= len(c.data))
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// Len describes how many items follow, and returns that number. When decoding it ignores n, and returns no more
// than the data could hold, so each item must describe at least one field. overhead is what an item takes in
// memory besides the fields that it describes.
func (c *Codec) Len(n, overhead int) int {
	if c.mode == walking {
		c.size += int64(n) * int64(overhead)
		return n
	}
	count := uint64(n)
	c.Uint64(&count)
	if c.mode == decoding {
		c.Check(count <= uint64(min(len(c.data), c.budget)))
		c.budget -= int(count)
		c.size += int64(count) * int64(overhead)
		c.Check(c.size <= 2*MaxMemory)
	}
	return int(count)
}

// String describes a text.
func (c *Codec) String(p *string) {
	switch n := c.Len(len(*p), 1); c.mode {
	case walking:
		c.flat += int64(n)
	case decoding:
		*p = string(c.take(n))
	default:
		c.data = append(c.data, *p...)
	}
}

// Name describes a short text that many objects share, and that is therefore written only once.
func (c *Codec) Name(p *string) {
	if c.mode == walking {
		c.size += int64(len(*p) &^ 63) // a name is shared, but a script could make many long ones
		return
	}
	id, known := c.nameIDs[*p]
	if !known {
		id = len(c.names)
	}
	c.Int(&id)
	c.Check(id >= 0 && id <= len(c.names))
	if id == len(c.names) {
		c.String(p)
		c.names = append(c.names, *p)
		if c.mode != decoding {
			c.nameIDs[*p] = id
		}
	} else if c.mode == decoding {
		*p = c.names[id]
	}
}

// Values describes a slice of values, all of which are set.
func (c *Codec) Values(p *[]Value) {
	n := c.Len(len(*p), 0)
	if c.mode == decoding {
		*p = make([]Value, n)
	}
	if c.mode == walking && c.replace == nil {
		c.size += int64(n) * ValueSize
		if n >= hugeSlice/ValueSize {
			c.flat += int64(n) * ValueSize
		}
		for _, v := range *p {
			if v.tag() > tagFloat {
				c.visit(v)
			}
		}
		return
	}
	for i := range *p {
		c.Value(&(*p)[i])
	}
}

// optionals describes a slice of values that may be unset.
func (c *Codec) optionals(p *[]Value) {
	n := c.Len(len(*p), 0)
	if c.mode == decoding {
		*p = make([]Value, n)
	}
	for i := range *p {
		c.Optional(&(*p)[i])
	}
}

// Value describes a value that is set.
func (c *Codec) Value(p *Value) {
	c.Optional(p)
	c.Check(p.IsSet())
}

// Optional describes a value that may be unset.
func (c *Codec) Optional(p *Value) {
	switch c.mode {
	case walking:
		c.size += ValueSize
		if p.tag() > tagFloat && p.IsSet() {
			if c.replace != nil {
				*p = c.replace(*p)
			}
			c.visit(*p)
		}
	case decoding:
		*p = c.decodeValue()
	default:
		c.encodeValue(*p)
	}
}

// Pointer describes a field that holds an object of one Go type, and is never nil.
func Pointer[T Object](c *Codec, p *T) {
	var v Value
	if c.mode != decoding {
		v = Of(*p)
	}
	before := v
	c.Value(&v)
	if v != before {
		o, ok := v.Object().(T)
		c.Check(ok)
		if ok {
			*p = o
		}
	}
}
