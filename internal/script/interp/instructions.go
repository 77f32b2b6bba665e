package interp

// instruction is one operation of the register machine. In the comments, R[x] is a register and V[x] is a register,
// or the constant ^x if x is negative. A jump's target is always in a.
type instruction struct {
	op      opcode
	flag    uint8
	n       uint16
	a, b, c int32
}

type opcode uint8

const (
	opNop         opcode = iota
	opMove               // R[a] = V[b]
	opCheck              // fail if R[a] is unbound
	opLoadGlobal         // R[a] = global b, or what is predeclared
	opStoreGlobal        // global a = V[b]
	opMakeCell           // put R[a] in a new cell, or nothing if flag is 0
	opLoadCell           // R[a] = what the cell R[b] holds
	opStoreCell          // the cell R[a] holds V[b]

	// R[a] = V[b] op V[c]. n is the syntax.Op, and flag is 1 for an augmented assignment.
	opAdd
	opSub
	opMul
	opDiv
	opFloorDiv
	opMod
	opBinary
	opCompare
	opUnary // R[a] = op V[b]

	// The conditional jumps are taken if the test gives flag.
	opJump
	opJumpIf      // V[b]
	opJumpOrder   // V[b] op V[c], where n is a syntax.Op from Eq to GtE; flag is an orderFlag
	opJumpCompare // likewise, for any comparison
	opJumpIfSet   // R[b] is not unset

	opGetAttr         // R[a] = V[b].name, through site c
	opSetAttr         // V[a].name = V[b], through site c
	opLoadMethod      // R[a], R[a+1] = the function and the receiver of V[b].name, or its value and unset
	opLoadSuperMethod // likewise, for V[b]().name, where V[b] is almost always super
	opGetItem         // R[a] = V[b][V[c]]
	opSetItem         // V[a][V[b]] = V[c]

	// R[a] = R[b](n arguments). The last are named by keyword list c-1 if c is not 0. If flag is 1, R[b+1] is as
	// opLoadMethod left it, and the arguments follow.
	opCall
	opReturn // V[b]

	opList   // R[a] = [c values from R[b]]
	opTuple  // likewise
	opAppend // append V[b] to the list R[a]
	opUnpack // c registers from R[a] = the items of V[b]

	// A for loop keeps what it goes through in R[b] and its cursor in R[b+1].
	opForBegin   // start on V[c], and jump
	opForNext    // R[c] = the next item, and jump; at the end, go on
	opForEnd     // release the lock of Dialect.LocksInLoops
	opWhileBegin // R[b] = the steps left, and jump

	// A finally block is a subroutine. Its register R[b] holds where to go back to, or an exception to raise again.
	opCallFinally
	opEndFinally

	opYield     // suspend with V[b]; R[a] = what is sent
	opYieldFrom // yield all that the iterator R[b] does, sending it R[b+1]; R[a] = what it returns

	opFunction  // R[a] = a function of child c, with n defaults from R[b]
	opIntrinsic // R[a] = intrinsic n of c values from R[b]
)
