package vm

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/scene"
)

// The limits of one request.
const (
	// TimeLimit is reached only by slow operations, since otherwise maxSteps is reached first.
	TimeLimit = time.Second
	maxSteps  = 25_000_000
	maxDepth  = 1000
	// checkEvery is the number of interpreter steps between checks of the limits.
	checkEvery = 200

	maxPrinted     = 200 // lines
	maxPrintedLine = 2000
)

// run holds the state of one request while it executes.
type run struct {
	*program
	engineState
	containers []starlark.Value // of the restored state
	stateSize  int              // of the restored state

	began       time.Time
	thread      *starlark.Thread
	currentHook string // empty at the top level
	stopped     *fault.Fault
	stoppedAt   uint64    // in steps
	slowestHook LineCount // the function that has taken longest
	slowestTime time.Duration
	activeLoops map[int]loopEntry // the while loops that have begun and not ended, by their index in loops

	printed []string
	sounds  []string
	objects scene.Layer
	camera  scene.Point
	shapes  int
	// lastDrawName caches the "file:line" name for objects drawn at lastDrawPos.
	lastDrawPos  syntax.Position
	lastDrawName string

	counts     [][2]int    // for each probe, how often it was false and true
	lineVisits map[int]int // for each line probe, how often it ran while onLine was set
	onLine     func(file string, line int)
	onTick     func(Tick)
}

// prepareThread returns the thread on which to run a hook, creating it if necessary.
func (r *run) prepareThread(hook string) *starlark.Thread {
	r.currentHook = hook
	r.current = r
	if r.thread == nil {
		clear(r.activeLoops)
		r.thread = &starlark.Thread{OnMaxSteps: r.checkLimits, Print: r.print, Load: r.load}
		r.thread.SetMaxExecutionSteps(checkEvery)
	}
	return r.thread
}

func (r *run) call(hook string, function starlark.Value, args starlark.Tuple) error {
	began := time.Now()
	_, err := starlark.Call(r.prepareThread(hook), function, args, nil)
	if def, ok := function.(*starlark.Function); ok && time.Since(began) >= r.slowestTime {
		r.slowestTime = time.Since(began)
		r.slowestHook = LineCount{File: def.Position().Filename(), Line: int(def.Position().Line)}
	}
	return err
}

func (r *run) checkLimits(thread *starlark.Thread) {
	limit := uint64(maxSteps)
	if r.instrumented {
		limit *= 4 // counting takes steps too
	}
	switch {
	case thread.CallStackDepth() > maxDepth:
		r.stopped = fault.Recursion
	case thread.Steps > limit || time.Since(r.began) > TimeLimit:
		r.stopped = fault.Timeout
	default:
		thread.SetMaxExecutionSteps(thread.Steps + checkEvery)
		return
	}
	r.stoppedAt = thread.Steps
	thread.Cancel("stopped")
}

func (r *run) print(_ *starlark.Thread, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case len(r.printed) > maxPrinted:
			return
		case len(r.printed) == maxPrinted:
			line = fmt.Sprintf("(only %d lines are shown for a tick)", maxPrinted)
		case len(line) > maxPrintedLine:
			line = line[:maxPrintedLine] + "..."
		}
		r.printed = append(r.printed, strings.ToValidUTF8(line, "\uFFFD"))
	}
}

// toFault turns any error of a run into a fault with a source position.
func (r *run) toFault(err error) *fault.Fault {
	f, known := errors.AsType[*fault.Fault](err)
	if known && f.File != "" {
		return f
	}
	// A loaded file's error comes wrapped in that of the line that loads it.
	var stack starlark.CallStack
	message := err.Error()
	for ; err != nil; err = errors.Unwrap(err) {
		if eval, ok := err.(*starlark.EvalError); ok { //nolint:errorlint // the loop unwraps
			stack = eval.CallStack
			message = eval.Msg
		}
	}
	if loop := r.findInfiniteLoop(stack); r.stopped == fault.Timeout && loop >= 0 {
		return r.locate(fault.InfiniteLoop, r.loops[loop])
	}
	switch {
	case r.stopped != nil:
		f = r.stopped
	case known:
	default:
		f = fault.Runtime(message, r.currentHook)
		if unset := unsetLocal.FindStringSubmatch(message); unset != nil {
			f = cmp.Or(r.shadowingFault(unset[1], stack.At(0)), f)
		} else if wrongCall.MatchString(message) && len(stack) > 1 {
			stack.Pop() // Starlark reports the callee's position, but the mistake is in the caller
		}
	}
	return r.locateInStack(f, stack)
}

var (
	unsetLocal = regexp.MustCompile(`^local variable (\S+) referenced before`)
	wrongCall  = regexp.MustCompile(`^function \S+ (missing|accepts|got) `)
)

// shadowingFault explains an unset local variable that shadows a global or a built-in. It
// returns nil if the name shadows nothing.
func (r *run) shadowingFault(name string, frame starlark.CallFrame) *fault.Fault {
	switch outer := r.modules[frame.Pos.Filename()][name]; {
	case outer == nil && !r.predeclared.Has(name) && !starlark.Universe.Has(name):
		return nil
	case outer == nil || outer.Type() == "function":
		return fault.New(fmt.Sprintf("%s sets a variable called %s, which hides the usual %[2]s throughout it.", frame.Name, name), "Give the variable another name.")
	}
	return fault.GlobalAssignment(frame.Name, name)
}

// loopEntry says where and when a while loop began.
type loopEntry struct {
	steps    uint64
	depth    int
	function string
}

// trackLoop is the hidden built-in that is called before and after each while loop.
func (p *program) trackLoop(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	if i, _ := starlark.AsInt32(args[0]); args[1].Truth() {
		p.current.activeLoops[i] = loopEntry{thread.Steps, thread.CallStackDepth() - 1, thread.DebugFrame(1).Callable().Name()}
	} else {
		delete(p.current.activeLoops, i)
	}
	return starlark.None, nil
}

// findInfiniteLoop returns the index of the innermost while loop that has run for more than
// half of the steps, or -1.
func (r *run) findInfiniteLoop(stack starlark.CallStack) int {
	worst := -1
	for i, e := range r.activeLoops {
		returned := e.depth > len(stack) || stack[e.depth-1].Name != e.function
		if !returned && e.steps < r.stoppedAt/2 && (worst < 0 || e.steps > r.activeLoops[worst].steps) {
			worst = i
		}
	}
	return worst
}

// locateInStack gives a fault the position of the innermost stack frame that is in the script.
func (r *run) locateInStack(f *fault.Fault, stack starlark.CallStack) *fault.Fault {
	const maxCalls = 4
	var located *fault.Fault
	var last syntax.Position
	for i := range stack {
		frame := stack.At(i)
		switch _, ours := r.code.Scripts[frame.Pos.Filename()]; {
		case !ours || frame.Pos == last:
			continue
		case located == nil:
			located = r.locate(f, frame.Pos)
		case len(located.Calls) < maxCalls:
			located.Calls = append(located.Calls, fmt.Sprintf("called from %s:%d, in %s", frame.Pos.Filename(), frame.Pos.Line, strings.Trim(frame.Name, "<>")))
		}
		last = frame.Pos
	}
	switch {
	case located != nil:
		return located
	case len(stack) > 0 && r.analysis.timers[stack[0].Name].IsValid(): // a timer has called a built-in function
		return r.locate(f, r.analysis.timers[stack[0].Name])
	}
	return f.At(r.code.Main, "", 0, 0)
}
