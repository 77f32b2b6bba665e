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
	// TimeLimit is met only by slow operations, since maxSteps comes sooner.
	TimeLimit = time.Second
	maxSteps  = 25_000_000
	maxDepth  = 1000
	// checkEvery is how many steps lie between two looks at the limits.
	checkEvery = 200

	maxPrinted     = 200 // lines
	maxPrintedLine = 2000
)

// run is one request being carried out.
type run struct {
	*program
	world
	containers []starlark.Value // of the restored state
	size       int              // of the restored state

	began     time.Time
	thread    *starlark.Thread
	hookNow   string // empty at the top level
	stopped   *fault.Fault
	stoppedAt uint64  // in steps
	busy      LineRun // the function that has taken longest
	longest   time.Duration
	looping   map[int]entry // the while loops that have begun and not ended, by their index in loops

	printed []string
	sounds  []string
	objects scene.Layer
	camera  scene.Point
	shapes  int
	// drawingName is that of the objects drawn at drawingAt.
	drawingAt   syntax.Position
	drawingName string

	counts     [][2]int    // for each mark, how often it was false and true
	visits     map[int]int // for each mark, how often the trail has passed it
	breadcrumb func(file string, line int)
	early      func(Tick)
}

// enter readies the thread for the script's code.
func (r *run) enter(hook string) *starlark.Thread {
	r.hookNow, r.current = hook, r
	if r.thread == nil {
		clear(r.looping)
		r.thread = &starlark.Thread{OnMaxSteps: r.checkLimits, Print: r.print, Load: r.load}
		r.thread.SetMaxExecutionSteps(checkEvery)
	}
	return r.thread
}

func (r *run) call(hook string, function starlark.Value, args starlark.Tuple) error {
	began := time.Now()
	_, err := starlark.Call(r.enter(hook), function, args, nil)
	if def, ok := function.(*starlark.Function); ok && time.Since(began) >= r.longest {
		r.longest, r.busy = time.Since(began), LineRun{File: def.Position().Filename(), Line: int(def.Position().Line)}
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
		r.stopped = fault.Overlong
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

// explain turns any error of a run into a fault with its place.
func (r *run) explain(err error) *fault.Fault {
	f, known := errors.AsType[*fault.Fault](err)
	if known && f.File != "" {
		return f
	}
	// A loaded file's error comes wrapped in that of the line that loads it.
	var stack starlark.CallStack
	message := err.Error()
	for ; err != nil; err = errors.Unwrap(err) {
		if eval, ok := err.(*starlark.EvalError); ok { //nolint:errorlint // the loop unwraps
			stack, message = eval.CallStack, eval.Msg
		}
	}
	if loop := r.endless(stack); r.stopped == fault.Overlong && loop >= 0 {
		return r.place(fault.Endless, r.loops[loop])
	}
	switch {
	case r.stopped != nil:
		f = r.stopped
	case known:
	default:
		f = fault.Runtime(message, r.hookNow)
		if unset := unsetLocal.FindStringSubmatch(message); unset != nil {
			f = cmp.Or(r.shadowed(unset[1], stack.At(0)), f)
		} else if wrongCall.MatchString(message) && len(stack) > 1 {
			stack.Pop() // Starlark blames the function that is called
		}
	}
	return r.placeIn(f, stack)
}

var (
	unsetLocal = regexp.MustCompile(`^local variable (\S+) referenced before`)
	wrongCall  = regexp.MustCompile(`^function \S+ (missing|accepts|got) `)
)

// shadowed explains a function's unset variable, if its name means something outside.
func (r *run) shadowed(name string, frame starlark.CallFrame) *fault.Fault {
	switch outer := r.modules[frame.Pos.Filename()][name]; {
	case outer == nil && !r.predeclared.Has(name) && !starlark.Universe.Has(name):
		return nil
	case outer == nil || outer.Type() == "function":
		return fault.New(fmt.Sprintf("%s sets a variable called %s, which hides the usual %[2]s throughout it.", frame.Name, name), "Give the variable another name.")
	}
	return fault.Global(frame.Name, name)
}

// entry says where and when a while loop began.
type entry struct {
	steps    uint64
	depth    int
	function string
}

// loop is the hidden function that stands before and after each while loop.
func (p *program) loop(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	if i, _ := starlark.AsInt32(args[0]); args[1].Truth() {
		p.current.looping[i] = entry{thread.Steps, thread.CallStackDepth() - 1, thread.DebugFrame(1).Callable().Name()}
	} else {
		delete(p.current.looping, i)
	}
	return starlark.None, nil
}

// endless returns the innermost while loop that has run for most of the steps, or -1.
func (r *run) endless(stack starlark.CallStack) int {
	worst := -1
	for i, e := range r.looping {
		returned := e.depth > len(stack) || stack[e.depth-1].Name != e.function
		if !returned && e.steps < r.stoppedAt/2 && (worst < 0 || e.steps > r.looping[worst].steps) {
			worst = i
		}
	}
	return worst
}

// placeIn puts a fault at the innermost line of the script in a stack.
func (r *run) placeIn(f *fault.Fault, stack starlark.CallStack) *fault.Fault {
	const mostCalls = 4
	var placed *fault.Fault
	var last syntax.Position
	for i := range stack {
		frame := stack.At(i)
		switch _, ours := r.code.Scripts[frame.Pos.Filename()]; {
		case !ours || frame.Pos == last:
			continue
		case placed == nil:
			placed = r.place(f, frame.Pos)
		case len(placed.Calls) < mostCalls:
			placed.Calls = append(placed.Calls, fmt.Sprintf("called from %s:%d, in %s", frame.Pos.Filename(), frame.Pos.Line, strings.Trim(frame.Name, "<>")))
		}
		last = frame.Pos
	}
	switch {
	case placed != nil:
		return placed
	case len(stack) > 0 && r.survey.timers[stack[0].Name].IsValid(): // a timer has called a built-in function
		return r.place(f, r.survey.timers[stack[0].Name])
	}
	return f.At(r.code.Main, "", 0, 0)
}
