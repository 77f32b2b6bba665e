package export

import (
	"encoding/binary"
	"slices"
)

// Go's linker cuts a module's data into tens of thousands of segments, to skip short
// runs of zeros. That makes the file smaller, and its download a tenth larger, since
// zeros compress to nothing and the segments' addresses do not compress at all.

const (
	dataSection = 11
	maxGap      = 4096 // a run of zeros that is worth a segment of its own

	opConst32, opEnd = 0x41, 0x0b
)

// shrink joins a module's data segments, which leaves its memory the same. A module
// that it cannot parse is returned unchanged.
func shrink(module []byte) []byte {
	const headerSize = 8
	in := &cursor{rest: module}
	out := append([]byte(nil), in.take(headerSize)...)
	for len(in.rest) > 0 && !in.failed {
		id := in.number()
		body := in.take(in.number())
		if id == dataSection {
			body = joinSegments(&cursor{rest: body})
			in.failed = in.failed || body == nil
		}
		out = append(binary.AppendUvarint(append(out, byte(id)), uint64(len(body))), body...)
	}
	if in.failed {
		return module
	}
	return out
}

type segment struct {
	address int
	data    []byte
}

// joinSegments returns nil unless the segments are active ones at constant addresses in memory 0, and do not overlap.
func joinSegments(in *cursor) []byte {
	var pieces, joined []segment
	for count := in.number(); count > 0; count-- {
		// An address is signed, and a positive one reads the same as unsigned.
		memory, op, address, closing := in.number(), in.number(), in.number(), in.number()
		pieces = append(pieces, segment{address, in.take(in.number())})
		if in.failed || memory != 0 || op != opConst32 || closing != opEnd {
			return nil
		}
	}
	slices.SortFunc(pieces, func(a, b segment) int { return a.address - b.address })
	end := 0
	for _, piece := range pieces {
		if piece.address < end {
			return nil
		} else if len(joined) == 0 || piece.address-end >= maxGap {
			joined = append(joined, segment{address: piece.address})
			end = piece.address
		}
		last := &joined[len(joined)-1]
		last.data = append(append(last.data, make([]byte, piece.address-end)...), piece.data...)
		end = piece.address + len(piece.data)
	}
	out := binary.AppendUvarint(nil, uint64(len(joined)))
	for _, s := range joined {
		out = append(out, 0, opConst32)
		for ; s.address >= 0x40; s.address >>= 7 {
			out = append(out, byte(s.address)|0x80)
		}
		out = append(binary.AppendUvarint(append(out, byte(s.address), opEnd), uint64(len(s.data))), s.data...)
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
	return int(value)
}

func (c *cursor) take(size int) (taken []byte) {
	c.failed = c.failed || size > len(c.rest)
	if !c.failed {
		taken, c.rest = c.rest[:size], c.rest[size:]
	}
	return taken
}
