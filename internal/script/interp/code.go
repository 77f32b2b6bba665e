package interp

import (
	"strconv"
	"sync"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// File is a compiled file. It never changes, so interpreters may share it.
type File struct {
	Name string
	// Library marks code that comes with the interpreter. Its frames are left out of stacks and traces, and its
	// variables out of digests.
	Library bool

	dialect       syntax.Dialect
	evaluated     bool // it is a text that eval or exec runs
	top           *code
	codes         map[string]*code // by key
	constants     []Value
	globalNames   []string
	globalIndexes map[string]int
	declaredAtTop map[string]bool // by a global statement at the top level
	boundGlobals  int             // how many of globalNames, from the first, the top level binds
	siteNames     []string        // the attribute of each inline cache
}

// isBundled reports whether the file comes with the interpreter, as opposed to a script or a text that it evaluates.
func (f *File) isBundled() bool { return f.Library && !f.evaluated }

// code is the body of a function, a class or a file.
type code struct {
	file           *File
	name, qualname string
	// key is the qualified name, with a number if it is not the first of that name. Snapshots hold it.
	key     string
	defined syntax.Pos
	doc     Value

	instructions []instruction
	places       []place // for each instruction
	handlers     []handler
	loops        []whileLoop // outer ones first
	lines        []lineProbe
	conditions   []conditionProbe
	children     []*code
	keywordLists [][]string
	unbound      map[int32]string // the variable that each instruction which checks one is about

	// The registers begin with localNames: the positional parameters, those passed only by name, the *parameter,
	// the **parameter and the variables. The cells of freeNames follow from firstFree, and then temporaries.
	localNames []string
	freeNames  []string // sorted
	captured   []int32  // for each of freeNames, the register of the enclosing code that holds its cell
	firstFree  int
	registers  int

	inlineVariables []inlineVariable // inner ones first

	unnamed, positional, named int // how many parameters are passed only by position, can be, and have a name
	variadic, keywords         bool
	exact                      int // how many positional arguments need no binding, or -1
	isGenerator                bool

	nameLines sync.Once
	lineNames []string // "file:line" for each instruction, once that has been asked for
}

// place is what is known about an instruction besides its operands. A handler is given by its index plus one.
type place struct {
	line, column int32
	handler      int32 // where an exception goes
	handling     int32 // whose except or finally block this is part of
}

// handler is the target of the exceptions of a try or with statement.
type handler struct {
	target, register int32
	outerHandling    int32
}

// whileLoop is a range of instructions, and the register in which the loop notes the steps left when it begins.
type whileLoop struct{ from, to, register int32 }

func (c *code) position(pc int32) Position {
	return Position{c.file.Name, int(c.places[pc].line), int(c.places[pc].column), c.name}
}

func (c *code) lineName(pc int32) string {
	c.nameLines.Do(func() {
		c.lineNames = make([]string, len(c.places))
		for i, at := range c.places {
			if i > 0 && at.line == c.places[i-1].line {
				c.lineNames[i] = c.lineNames[i-1]
			} else {
				c.lineNames[i] = c.file.Name + ":" + strconv.Itoa(int(at.line))
			}
		}
	})
	return c.lineNames[pc]
}

// frame is one running call. An interpreter's first frame has no code.
type frame struct {
	code     *code
	function *Function
	regs     []Value
	pc       int32 // of the running instruction
	tracedPC int32 // of the last instruction that was traced, plus one
	parent   *frame
	child    *frame // kept for reuse
}

func (f *frame) position() Position { return f.code.position(f.pc) }

// enterFrame begins a call. The caller ends it by restoring in.frame and in.depth.
func (in *Interp) enterFrame(function *Function, regs []Value, pc int32) *frame {
	if in.depth >= MaxDepth {
		in.stop(DepthLimit)
	}
	f := in.frame.child
	if f == nil {
		f = &frame{parent: in.frame}
		in.frame.child = f
	}
	f.code, f.function, f.regs, f.pc, f.tracedPC = function.code, function, regs, pc, 0
	in.frame = f
	in.depth++
	return f
}

// executeHandling runs a frame that has handlers. If thrown is not nil, it is first raised at the frame's pc.
func (in *Interp) executeHandling(f *frame, thrown *Exception) (result Value) {
	saved := in.checkpoint()
	for {
		if thrown != nil {
			h := f.code.places[f.pc].handler
			if h == 0 {
				panic(thrown)
			}
			in.unwind(&saved)
			f.regs[f.code.handlers[h-1].register] = thrown.Value()
			f.pc, f.tracedPC = f.code.handlers[h-1].target, 0
		}
		failure := protect(func() { result = in.execute(f) })
		if failure == nil {
			return result
		}
		if thrown, _ = failure.(*Exception); thrown == nil {
			panic(failure)
		}
		in.steps -= raiseSteps / 2
	}
}
