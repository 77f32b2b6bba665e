package interp

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"sync"
)

// Options are what an interpreter needs from its host. The functions must give the same answers every time.
type Options struct {
	Dialect *Dialect // nil for Python
	// Predeclared returns the value of a name that a module does not define, or an unset Value. If it is
	// nil, the names are those of Builtins. Answers are cached until [Interp.ForgetPredeclared].
	Predeclared func(in *Interp, name string) Value
	// Import finds a module by its dotted name, or by the path that a load statement gives. It returns the zero
	// Source if there is none. It may raise, refuse or abort.
	Import func(in *Interp, name string) Source
	// Loaded, if set, is called when a load statement has run a file for the first time.
	Loaded func(in *Interp, m *Module)
	// Print receives what a script writes to its standard output, in pieces that need not be whole lines.
	Print func(text string)
	// Host is for the host's own built-ins. A snapshot leaves it out.
	Host any
}

// Interp is one running program.
type Interp struct {
	steps int64 // left; the limit is reached below 0
	alarm int64 // the evaluator calls beforeInstruction while steps is below this
	limit int64 // what steps began as

	allocated   int64 // bytes, since the program began
	nextMeasure int64 // the value of allocated past which the memory in use is measured
	// pinnedFrom is what allocated was when the outermost running built-in began, or -1. Go code may hold
	// whatever was made since, where a measurement cannot see it.
	pinnedFrom int64

	stack   []Value
	top     int
	frame   *frame
	depth   int      // of frames
	nesting int      // of operations that recurse in Go
	reprs   []Object // the containers whose Repr is running
	// lastStop is set by an iterator that ends with a StopIteration of its own, for a caller that wants its value.
	lastStop *Exception

	// Caches of attributes are valid for one epoch, and a class's slots for one slotEpoch.
	epoch, slotEpoch uint32
	nativeShapes     map[*Type]*shape
	cachedMembers    int

	spareText    []byte // for the next TextBuilder
	spareInts    [4]big.Int
	spareOptions *Dict // for the next built-in that has Plain

	options    Options
	dialect    Dialect
	main       *File
	mainModule *Module // a cache
	modules    namespace
	roots      namespace
	lastID     int64
	trace      *Trace
}

// ballast is memory that is never touched. It keeps Go's collector from running after every few megabytes while the
// heap is small, which would take more time than the scripts do.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 16<<20) })

// New returns an interpreter with no modules, and no steps until [Interp.SetSteps].
func New(options Options) *Interp {
	ballast()
	in := &Interp{options: options, nextMeasure: MaxMemory / 2, pinnedFrom: -1, epoch: 1, slotEpoch: 1, frame: new(frame)}
	if options.Dialect != nil {
		in.dialect = *options.Dialect
	}
	return in
}

// Host returns Options.Host.
func (in *Interp) Host() any { return in.options.Host }

// Print writes to the script's standard output.
func (in *Interp) Print(text string) {
	in.Step(len(text) >> 4)
	if in.options.Print != nil {
		in.options.Print(text)
	}
}

// WarningsRoot names the root that notes which warnings have been given. It is not part of the
// hash, so that a later release may reword a warning or add one.
const WarningsRoot = "warnings given"

// Root returns what SetRoot stored under a name, or an unset Value.
func (in *Interp) Root(name string) Value { return in.roots.get(name) }

// SetRoot stores a value that belongs to the host or to a native module, such as the state of a random
// generator. Roots are part of the snapshot and of the hash. An unset value removes the name.
func (in *Interp) SetRoot(name string, v Value) { in.roots.set(name, v) }

// NewID returns a number that it has not returned before, for an object's identity.
func (in *Interp) NewID() int64 {
	in.lastID++
	return in.lastID
}

// push returns n unset values from the stack. The caller gives them back by restoring in.top.
func (in *Interp) push(n int) []Value {
	in.reserve(n)
	values := in.stack[in.top-n : in.top : in.top]
	for i := 0; i < len(values); i++ { // quicker than clear for a few values
		values[i] = Value{}
	}
	return values
}

// reserve is push for values that nobody uses.
func (in *Interp) reserve(n int) {
	if in.top+n > len(in.stack) {
		in.growStack(n)
	}
	in.top += n
}

// growStack copies nothing, since those who use the old stack keep their slices of it.
func (in *Interp) growStack(n int) {
	if in.top+n > maxStack {
		in.fail(&Error{Kind: DepthLimit, Message: limitMessages[DepthLimit], LongCall: n > maxStack/2})
	}
	in.stack = make([]Value, max(2*(in.top+n), 256))
}

// checkpoint is what has to be put back after a panic.
type checkpoint struct {
	frame                      *frame
	top, depth, nesting, reprs int
	pinnedFrom                 int64
}

func (in *Interp) checkpoint() checkpoint {
	return checkpoint{in.frame, in.top, in.depth, in.nesting, len(in.reprs), in.pinnedFrom}
}

func (in *Interp) unwind(to *checkpoint) {
	in.frame, in.top, in.depth, in.nesting, in.pinnedFrom = to.frame, to.top, to.depth, to.nesting, to.pinnedFrom
	in.reprs = in.reprs[:to.reprs]
}

// Catch runs f, and returns the exception that ended it, if that is an instance of t. Any other goes on.
func (in *Interp) Catch(t *Type, f func()) *Exception {
	saved := in.checkpoint()
	failure := protect(f)
	if failure == nil {
		return nil
	}
	e, ok := failure.(*Exception)
	if !ok || !e.Value().Type().IsSubtype(t) {
		panic(failure)
	}
	in.unwind(&saved)
	return e
}

// protect returns what f panics with. Its callers panic again from outside the deferred function, since panics
// that pile up take quadratic time.
func protect(f func()) (failure any) {
	defer func() { failure = recover() }()
	f()
	return nil
}

// Position is a place in a script.
type Position struct {
	File         string
	Line, Column int
	Function     string // "<module>" at the top level
}

// Caller returns the innermost place that is running and is not in a library, or the zero Position.
func (in *Interp) Caller() Position {
	for f := in.frame; f.code != nil; f = f.parent {
		if !f.code.file.Library {
			return f.position()
		}
	}
	return Position{}
}

// CallerLine returns Caller as "file:line".
func (in *Interp) CallerLine() string {
	for f := in.frame; f.code != nil; f = f.parent {
		if !f.code.file.Library {
			return f.code.lineName(f.pc)
		}
	}
	return ":0"
}

// CallStack returns the innermost places that are running and are not in a library, innermost first.
func (in *Interp) CallStack() (stack []Position) {
	const most = 12
	for f := in.frame; f.code != nil && len(stack) < most; f = f.parent {
		if !f.code.file.Library {
			stack = append(stack, f.position())
		}
	}
	return slices.Clip(stack)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Address returns what stands for an object's address in its repr.
func (in *Interp) Address(v Value) string { return fmt.Sprintf("0x%012x", in.ID(v)) }
