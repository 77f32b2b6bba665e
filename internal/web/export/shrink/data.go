package shrink

import "slices"

// Go's linker cuts a module's data into tens of thousands of segments, to skip short
// runs of zeros. That makes the file smaller, and its download a tenth larger, since
// zeros compress to nothing and the segments' addresses do not compress at all.

const (
	maxGap    = 4096 // a run of zeros that is worth a segment of its own
	maxMemory = 1 << 28
)

type segment struct {
	address int
	data    []byte
}

// rewriteData returns nil unless the segments are active ones at constant addresses in memory 0.
func rewriteData(in *cursor) []byte {
	var memory []byte
	for count := in.number(); count > 0; count-- {
		index, op, address, closing := in.number(), in.byte(), int(in.signed()), in.byte()
		data := in.take(in.number())
		if in.failed || index != 0 || op != opConst32 || closing != opEnd || address < 0 || address > maxMemory {
			return nil
		}
		if missing := address + len(data) - len(memory); missing > 0 {
			memory = append(memory, make([]byte, missing)...)
		}
		copy(memory[address:], data)
	}
	dropLineTables(memory)
	segments := split(memory)
	out := appendNumber(nil, len(segments))
	for _, s := range segments {
		out = appendSized(append(appendSigned(append(out, 0, opConst32), int64(s.address)), opEnd), s.data)
	}
	return out
}

// split returns the parts of a memory between its long runs of zeros.
func split(memory []byte) (segments []segment) {
	for start := 0; ; {
		skipped := slices.IndexFunc(memory[start:], func(b byte) bool { return b != 0 })
		if skipped < 0 {
			return segments
		}
		start += skipped
		end := start
		for at := start; at < len(memory) && at-end < maxGap; at++ {
			if memory[at] != 0 {
				end = at + 1
			}
		}
		segments = append(segments, segment{start, memory[start:end]})
		start = end
	}
}
