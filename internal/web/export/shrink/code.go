package shrink

import (
	"bytes"
	"cmp"
	"slices"
)

// Go compiles a function to numbered pieces, so that a goroutine can resume in any of them:
//
//	block                                  ;; a branch here unwinds the stack
//	  loop
//	    block block ...
//	      local.get 0; br_table ...        ;; local 0 holds the number of a piece
//	    end PIECE end PIECE ...
//	  end
//	end
//	i32.const 1
//
// Every jump and call then has numbers that differ from place to place, and so do not compress.
// The rewrites here replace them with equivalent code that repeats.

const (
	pieceLocal, stackLocal, baseLocal = 0, 1, 2
	// A return address has its function's number above this bit, and the piece's below.
	pieceBits = 16
	// Stack frames are far smaller than this, so that adding an offset cannot wrap around.
	maxFrameOffset = 1 << 24
)

func rewriteCode(in *cursor) []byte {
	count := in.number()
	out := appendNumber(nil, count)
	for ; count > 0 && !in.failed; count-- {
		out = appendSized(out, rewriteFunction(in.take(in.number())))
	}
	if in.failed {
		return nil
	}
	return out
}

func rewriteFunction(body []byte) []byte {
	in := &cursor{rest: body}
	groups := in.number()
	start := in.rest
	for i := 0; i < groups && !in.failed; i++ {
		in.number()
		in.byte()
	}
	locals := start[:len(start)-len(in.rest)]
	var code []instruction
	for len(in.rest) > 0 && !in.failed {
		code = append(code, readInstruction(in))
	}
	pieces, isGo := findDispatch(code)
	otherLocals, declaresStack := bytes.CutPrefix(locals, []byte{1, typeInt32})
	if in.failed || !isGo || !declaresStack {
		return body
	}
	out := append(append(appendNumber(nil, groups+1), 1, typeInt32, 1, typeInt64), otherLocals...)
	for _, i := range shareReturnAddress(foldOffsets(shortenBranches(code, pieces))) {
		out = i.appendTo(out)
	}
	return out
}

// startsWith reports whether code begins with these operations.
func startsWith(code []instruction, ops ...byte) bool {
	return len(code) >= len(ops) && slices.EqualFunc(code[:len(ops)], ops, func(i instruction, op byte) bool { return i.op == op })
}

// dispatch is a function's br_table. Levels count the open blocks, from 1 for the outermost.
type dispatch struct {
	loopLevel int   // 0 if there is no loop
	levels    []int // of the block whose end starts each piece
}

// findDispatch reports false unless the function begins as Go's do, and reads its piece nowhere else.
func findDispatch(code []instruction) (d dispatch, found bool) {
	const opGetGlobal = 0x23
	if !startsWith(code, opGetGlobal, opSet) || code[1].value != stackLocal {
		return d, false
	}
	level, rest := 0, code[2:]
	for ; startsWith(rest, opBlock) || startsWith(rest, opLoop); rest = rest[1:] {
		level++
		if rest[0].op == opLoop {
			d.loopLevel = level
		}
	}
	readsPiece := func(i instruction) bool { return i.op == opGet && i.value == pieceLocal }
	if !startsWith(rest, opGet, opBranchTable) || !readsPiece(rest[0]) || slices.ContainsFunc(rest[1:], readsPiece) {
		return d, false
	}
	table := &cursor{rest: rest[1].raw}
	for range table.number() {
		d.levels = append(d.levels, level-table.number())
	}
	return d, true
}

// shortenBranches makes a jump to a later piece go there directly.
// It also makes a branch that only unwinds the stack a return.
func shortenBranches(code []instruction, d dispatch) (out []instruction) {
	unwinding := unwindResult(code)
	level, original := 0, len(code) // the blocks up to original have been open since the dispatch
	for ; len(code) > 0; code = code[1:] {
		i := code[0]
		level += nesting(i)
		if i.op == opEnd {
			original = min(original, level)
		}
		if target := d.jumpTarget(code, level); target > d.loopLevel && target <= min(original, level) {
			out = append(out, instruction{op: opBranch, value: int64(level - target)})
			code = code[2:]
		} else if i.op == opBranchIf && unwinding != nil && level-int(i.value) == 1 {
			out = append(out, instruction{op: opIf, raw: []byte{typeNone}}, *unwinding, instruction{op: opReturn}, instruction{op: opEnd})
		} else {
			out = append(out, i)
		}
	}
	return out
}

// jumpTarget returns the level of the piece that code begins by jumping to, or else 0.
func (d dispatch) jumpTarget(code []instruction, level int) int {
	if !startsWith(code, opConst32, opSet, opBranch) || code[1].value != pieceLocal || d.loopLevel == 0 || level-int(code[2].value) != d.loopLevel {
		return 0
	}
	if piece := code[0].value; piece >= 0 && piece < int64(len(d.levels)) {
		return d.levels[piece]
	}
	return 0
}

// unwindResult returns the constant that follows the function's first block, if nothing else does.
func unwindResult(code []instruction) *instruction {
	level := 0
	for at, i := range code {
		if level += nesting(i); level == 0 && i.op == opEnd {
			if code[2].op == opBlock && len(code) == at+3 && startsWith(code[at+1:], opConst32, opEnd) {
				return &code[at+1]
			}
			break
		}
	}
	return nil
}

func nesting(i instruction) int {
	switch i.op {
	case opBlock, opLoop, opIf:
		return 1
	case opEnd:
		return -1
	}
	return 0
}

// foldOffsets moves the offset of an access to the stack into the access itself.
func foldOffsets(code []instruction) (out []instruction) {
	for ; len(code) > 0; code = code[1:] {
		out = append(out, code[0])
		if !startsWith(code, opGet, opExtend, opConst64, opAdd64, opWrap) || code[0].value != stackLocal || code[2].value < 0 || code[2].value > maxFrameOffset {
			continue
		}
		rest := code[5:]
		operands := 0
		if startsWith(rest, opGet) || startsWith(rest, opConst64) {
			operands = 1
		}
		if len(rest) > operands && rest[operands].accessesMemory() && (rest[operands].op >= firstStore) == (operands == 1) {
			out = append(out, rest[:operands+1]...)
			out[len(out)-1].value += code[2].value
			code = code[5+operands:]
		}
	}
	return out
}

// shareReturnAddress keeps the function's part of its return addresses in baseLocal, and moves the later locals up.
func shareReturnAddress(code []instruction) []instruction {
	out := []instruction{{op: opConst64}, {op: opSet, value: baseLocal}}
	for ; len(code) > 0; code = code[1:] {
		switch i := code[0]; {
		case startsWith(code, opConst64, opStore64, opConst32, opCall):
			out[0].value = cmp.Or(out[0].value, i.value>>pieceBits<<pieceBits, 1)
			out = append(out, instruction{op: opGet, value: baseLocal}, instruction{op: opConst64, value: i.value - out[0].value}, instruction{op: opAdd64})
		case i.op >= opGet && i.op <= opTee && i.value >= baseLocal:
			out = append(out, instruction{op: i.op, value: i.value + 1})
		default:
			out = append(out, i)
		}
	}
	if out[0].value == 0 {
		return out[2:]
	}
	return out
}
