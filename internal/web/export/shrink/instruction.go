package shrink

const (
	opBlock, opLoop, opIf, opEnd           = 0x02, 0x03, 0x04, 0x0b
	opBranch, opBranchIf, opBranchTable    = 0x0c, 0x0d, 0x0e
	opReturn, opCall                       = 0x0f, 0x10
	opGet, opSet, opTee                    = 0x20, 0x21, 0x22
	firstLoad, lastLoad                    = 0x28, 0x35
	firstStore, opStore64, lastStore       = 0x36, 0x37, 0x3e
	opConst32, opConst64                   = 0x41, 0x42
	opAdd64, opWrap, opExtend, opMiscBlock = 0x7c, 0xa7, 0xad, 0xfc

	typeNone, typeInt32, typeInt64 = 0x40, 0x7f, 0x7e
)

// instruction has its immediates in value, or else as they were encoded in raw.
type instruction struct {
	op    byte
	value int64  // a constant, an index, a depth, or a memory access's offset
	raw   []byte // follows op, and comes before the offset of a memory access
}

func (i instruction) accessesMemory() bool { return i.op >= firstLoad && i.op <= lastStore }

// hasIndex reports whether value is one unsigned immediate: that of a branch, a call, a local or a global.
func (i instruction) hasIndex() bool {
	return i.op == opBranch || i.op == opBranchIf || i.op == opCall || i.op >= opGet && i.op <= 0x24
}

// readInstruction knows the instructions that Go emits, and fails on others.
func readInstruction(in *cursor) instruction {
	i := instruction{op: in.byte()}
	start := in.rest
	switch op := i.op; {
	case i.hasIndex():
		i.value = int64(in.number())
		return i
	case op == opConst32 || op == opConst64:
		i.value = in.signed()
		return i
	case i.accessesMemory():
		i.raw, i.value = in.take(1), int64(in.number())
		return i
	case op == opBlock || op == opLoop || op == opIf || op == 0x3f || op == 0x40: // a type, or a memory
		in.failed = in.byte() >= 0x80 || in.failed
	case op == opBranchTable:
		for count := in.number(); count >= 0 && !in.failed; count-- {
			in.number()
		}
	case op == 0x11: // call_indirect
		in.number()
		in.number()
	case op == 0x43 || op == 0x44: // floating-point constants
		in.take(4 * int(op-0x42))
	case op == opMiscBlock:
		immediates, known := miscImmediates[in.byte()]
		in.take(immediates)
		in.failed = in.failed || !known
	default:
		plain := op <= 0x01 || op == 0x05 || op == opEnd || op == opReturn || op == 0x1a || op == 0x1b || op >= 0x45 && op <= 0xc4
		in.failed = in.failed || !plain
	}
	i.raw = start[:len(start)-len(in.rest)]
	return i
}

// miscImmediates counts the bytes after the saturating conversions, memory.copy and memory.fill.
var miscImmediates = map[byte]int{0: 0, 1: 0, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0, 7: 0, 10: 2, 11: 1}

func (i instruction) appendTo(out []byte) []byte {
	out = append(append(out, i.op), i.raw...)
	switch {
	case i.op == opConst32 || i.op == opConst64:
		return appendSigned(out, i.value)
	case i.hasIndex() || i.accessesMemory():
		return appendNumber(out, int(i.value))
	}
	return out
}
