package vm

import (
	"errors"
	"fmt"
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

	began   time.Time
	thread  *starlark.Thread
	hookNow string // empty at the top level
	stopped *fault.Fault
	busy    LineRun // the function that has taken longest
	longest time.Duration
	// turns counts, for each while loop, how often it has gone round without ending.
	turns map[int]int

	printed []string
	sounds  []string
	objects scene.Layer
	camera  scene.Point
	shapes  int
	// drawingName is that of the objects drawn at drawingAt.
	drawingAt   syntax.Position
	drawingName string

	counts     [][2]int // for each mark, how often it was false and true
	breadcrumb func(file string, line int)
	early      func(Tick)
}

// enter readies the thread for the script's code.
func (r *run) enter(hook string) *starlark.Thread {
	r.hookNow, r.current = hook, r
	if r.thread == nil {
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
	switch {
	case r.stopped == fault.Overlong && r.endless() >= 0:
		return r.place(fault.Endless, r.marks[r.endless()].from)
	case r.stopped != nil:
		f = r.stopped
	case !known:
		f = fault.Runtime(message, r.hookNow)
	}
	return r.placeIn(f, stack)
}

// endless returns the mark of the while loop that has gone round most, if that
// was often, and otherwise -1.
func (r *run) endless() int {
	worst, most := -1, 1000
	for mark, turns := range r.turns {
		if turns > most || turns == most && mark < worst {
			worst, most = mark, turns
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
	if placed == nil {
		return f.At(r.code.Main, "", 0, 0)
	}
	return placed
}
