package interp

import "runtime"

// The limits. A script cannot catch the Error for one.
const (
	// MaxMemory is how many bytes a program's values may take. All but texts and huge lists count twice, for the
	// spare room and the garbage that come with them, which cannot be counted exactly.
	MaxMemory = 256 << 20
	// MaxDepth is how deep calls may nest. Operations on nested containers may go as deep again.
	MaxDepth = 1000

	maxStack = 1 << 20 // values
)

// What things cost. A step is one instruction, or about 5 ns of a built-in's work on a desktop computer.
const (
	// ValueSize is the size of a reference to a value, as in a list.
	ValueSize = 16
	// ObjectSize is what an object takes besides its contents.
	ObjectSize = 48

	bytesPerStep = 16
	builtinSteps = 2
	callSteps    = 4
	raiseSteps   = 150
)

// SetSteps gives the program n steps in place of those that it has left.
func (in *Interp) SetSteps(n int64) { in.steps, in.limit = n, n }

// Steps returns how many steps are left.
func (in *Interp) Steps() int64 { return in.steps }

// Step counts n steps.
func (in *Interp) Step(n int) {
	in.steps -= int64(n)
	if in.steps < 0 {
		in.stop(StepLimit)
	}
}

// Allocated returns how many bytes have been counted since the program began.
func (in *Interp) Allocated() int64 { return in.allocated }

// Alloc counts memory that is about to be taken, and the steps to fill it.
func (in *Interp) Alloc(bytes int) {
	in.allocated += int64(bytes)
	in.steps -= int64(uint(bytes) / bytesPerStep)
	if in.allocated > in.nextMeasure || in.steps < 0 {
		in.checkLimits(int64(bytes))
	}
}

// Uncounted runs f, and then forgets what it has allocated, so that later limits fall as if it had not run.
// f must leave the program's values as it finds them.
func (in *Interp) Uncounted(f func()) {
	allocated, nextMeasure := in.allocated, in.nextMeasure
	defer func() { in.allocated, in.nextMeasure = allocated, nextMeasure }()
	f()
}

// Reserve checks that count items of the given size would fit in memory, before they are made for a
// constructor that will count them. The product may overflow.
func (in *Interp) Reserve(count, size int) {
	if count < 0 || size > 0 && count > MaxMemory/size {
		in.stop(MemoryLimit)
	}
	if bytes := int64(count * size); in.allocated+bytes > in.nextMeasure {
		in.allocated += bytes
		in.checkLimits(bytes)
		in.allocated -= bytes
	}
}

// hugeSlice is a size in bytes from which it matters that a growing slice is in memory twice.
const hugeSlice = 8 << 20

// makeRoom counts n more items of the given size, and returns the slice to append them to.
func makeRoom[T any](in *Interp, items []T, n, size int) []T {
	in.Alloc(n * size)
	total := len(items) + n
	if total*size < hugeSlice {
		return items
	}
	in.Reserve(total, 3*size) // for the next copy, and the garbage of the earlier ones
	if total > cap(items) {   // append would take smaller strides, and leave more garbage
		return append(make([]T, 0, total+total/2), items...)
	}
	return items
}

// StepAtRandom counts the wait for one of n items, if they are too many for a processor's cache.
func (in *Interp) StepAtRandom(n int) {
	const cached, missSteps = 1 << 16, 30
	if n > cached {
		in.Step(missSteps)
	}
}

// checkLimits measures the memory in use, if so much has been taken since the last time that it might be over the limit.
func (in *Interp) checkLimits(pending int64) {
	const leastInterval, collectAbove = 16 << 20, 64 << 20
	if in.allocated > in.nextMeasure {
		if pending > MaxMemory {
			in.stop(MemoryLimit)
		}
		if in.pinnedFrom >= 0 {
			pending = in.allocated - in.pinnedFrom
		}
		live, flat := in.measure()
		free := MaxMemory - (2*live - flat) - pending
		if free < 0 {
			in.stop(MemoryLimit)
		}
		in.nextMeasure = in.allocated + max(free/2, leastInterval)
		in.steps -= live / (2 * bytesPerStep)
		if live+pending > collectAbove { // Go would let the heap grow to twice this
			in.dropStaleValues()
			runtime.GC()
		}
	}
	in.Step(0)
}

// dropStaleValues forgets what finished calls left on the stack.
func (in *Interp) dropStaleValues() {
	clear(in.stack[min(in.top, len(in.stack)):])
	in.frame.child, in.spareOptions = nil, nil
}

// Enter counts one level of an operation that recurses in Go, until Leave. A panic needs no Leave.
func (in *Interp) Enter() {
	in.nesting++
	in.steps -= 2
	if in.nesting > MaxDepth || in.steps < 0 {
		in.Step(0)
		in.stop(DepthLimit)
	}
}

// Leave undoes Enter.
func (in *Interp) Leave() { in.nesting-- }

func (in *Interp) stop(limit ErrorKind) {
	e := &Error{Kind: limit, Message: limitMessages[limit]}
	if limit == StepLimit {
		e.Loop = in.endlessLoop()
	}
	const recursive = MaxDepth / 10
	evaluating := 0
	for f := in.frame; limit == DepthLimit && f.code != nil; f = f.parent {
		if f.code.file.evaluated {
			evaluating++
		}
	}
	e.EvalRecurses = evaluating > recursive
	in.fail(e)
}

var limitMessages = map[ErrorKind]string{
	StepLimit: "too many steps", MemoryLimit: "too much memory", DepthLimit: "maximum recursion depth exceeded",
}

// endlessLoop returns the innermost running while loop that has taken more than half of the steps.
func (in *Interp) endlessLoop() Position {
	for f := in.frame; f.code != nil; f = f.parent {
		for i := len(f.code.loops) - 1; i >= 0 && !f.code.file.Library; i-- {
			loop := f.code.loops[i]
			if began := f.regs[loop.register]; loop.from <= f.pc && f.pc < loop.to && began.IsInt() && began.Int64() > in.limit/2 {
				return f.code.position(loop.from)
			}
		}
	}
	return Position{}
}
