// Package shrink rewrites a WebAssembly module that Go has built, so that it compresses
// better. The module does what it did, except that its stack traces have no line numbers.
//
// Whatever is not laid out as expected is left as it is, so another version of Go can cost
// only size.
package shrink

import "encoding/binary"

const (
	headerSize  = 8
	codeSection = 10
	dataSection = 11
)

// Module returns the rewritten module.
func Module(module []byte) []byte {
	in := &cursor{rest: module}
	out := append([]byte(nil), in.take(headerSize)...)
	for len(in.rest) > 0 && !in.failed {
		id := in.number()
		body := in.take(in.number())
		var rewritten []byte
		switch id {
		case codeSection:
			rewritten = rewriteCode(&cursor{rest: body})
		case dataSection:
			rewritten = rewriteData(&cursor{rest: body})
		}
		if rewritten != nil {
			body = rewritten
		}
		out = appendSized(append(out, byte(id)), body)
	}
	if in.failed {
		return module
	}
	return out
}

// cursor reads a module. Once failed is set, its results are meaningless.
type cursor struct {
	rest   []byte
	failed bool
}

func (c *cursor) number() int {
	value, size := binary.Uvarint(c.rest)
	c.failed = c.failed || size <= 0 || value >= 1<<31
	c.take(size)
	if c.failed {
		return 0
	}
	return int(value)
}

func (c *cursor) signed() (value int64) {
	for shift := 0; !c.failed; shift += 7 {
		next := c.byte()
		value |= int64(next&0x7f) << shift
		if next < 0x80 {
			if next&0x40 != 0 {
				value |= -1 << (shift + 7)
			}
			break
		}
	}
	return value
}

func (c *cursor) byte() byte {
	if taken := c.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

func (c *cursor) take(size int) (taken []byte) {
	c.failed = c.failed || size > len(c.rest)
	if !c.failed {
		taken, c.rest = c.rest[:size], c.rest[size:]
	}
	return taken
}

func appendNumber(out []byte, value int) []byte { return binary.AppendUvarint(out, uint64(value)) }
func appendSized(out, data []byte) []byte       { return append(appendNumber(out, len(data)), data...) }

func appendSigned(out []byte, value int64) []byte {
	for ; value >= 0x40 || value < -0x40; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return append(out, byte(value)&0x7f)
}
