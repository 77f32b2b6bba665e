package lint

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Explain turns an error of compiling or running the script into a fault with a place. hook is the
// one that was running, or "" for the top level.
func (r *Report) Explain(err error, hook string) *fault.Fault {
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		return fault.FromSyntax(e, r.script.Scripts[e.File], r.dialect)
	}
	f, known := errors.AsType[*fault.Fault](err)
	run, ran := errors.AsType[*interp.Error](err)
	switch {
	case known && f.File != "":
		return r.At(f, f.File, f.Line, f.Column) // which adds the line's text
	case !ran && !known:
		return r.at(fault.New(err.Error(), ""), place{})
	case !ran:
		return r.at(f, place{})
	case !known:
		f = r.explainRun(run, hook)
	}
	if loop := run.Loop; f == fault.InfiniteLoop && loop.Line > 0 {
		return r.At(f, loop.File, loop.Line, loop.Column)
	}
	if len(run.Stack) == 0 && hook == "a timer" { // it has called a built-in function
		return r.at(f, cmp.Or(r.builtinTimer, r.timer))
	}
	return r.atStack(f, run.Stack)
}

// explainRun uses the source to explain the errors that are about names, or that the script raises itself.
func (r *Report) explainRun(err *interp.Error, hook string) *fault.Fault {
	i := slices.IndexFunc(r.files, func(f *file) bool { return len(err.Stack) > 0 && f.tree.Name == err.Stack[0].File })
	if i < 0 || err.Kind != interp.Raised || err.Remedy != "" {
		return fault.FromRun(err, r.dialect, hook)
	}
	f, at := r.files[i], syntax.Pos{Line: err.Stack[0].Line, Col: err.Stack[0].Column}
	name, raised := err.Exception.Name, err.Exception.Value().Type()
	switch in := f.scopeAt(at); {
	case name != "" && raised.IsSubtype(interp.NameError):
		if v := in.lookup(name); v != nil && v.scope.isFunction() {
			return f.unsetLocal(name, v.scope)
		}
		return f.undefined(name, in)
	case raised.IsSubtype(interp.AssertionError):
		return fault.Raised(err, "assert")
	case f.raises(at, raised.Name):
		return fault.Raised(err, "raise")
	case raised.IsSubtype(interp.AttributeError) && f.callsMethod(at, name):
		return cmp.Or(fault.MissingMethod(err), fault.FromRun(err, r.dialect, hook))
	}
	return fault.FromRun(err, r.dialect, hook)
}

// callsMethod reports whether a line calls a method of a name.
func (f *file) callsMethod(at syntax.Pos, name string) bool {
	found := false
	each(f.tree, func(call *syntax.Call) {
		method, ok := call.Func.(*syntax.Attribute)
		found = found || ok && method.Attr == name && method.From.Line <= at.Line && at.Line <= method.To.Line
	})
	return found
}

// raises reports whether a raise statement at a place names a type of exception.
func (f *file) raises(at syntax.Pos, exception string) bool {
	found := false
	each(f.tree, func(s *syntax.Raise) {
		raised := s.Exc
		if call, ok := raised.(*syntax.Call); ok {
			raised = call.Func
		}
		found = found || s.From.Line <= at.Line && at.Line <= s.To.Line && lastName(raised) == exception
	})
	return found
}

// atStack places a fault at the innermost call, and lists the calls that led to it.
func (r *Report) atStack(f *fault.Fault, stack []interp.Position) *fault.Fault {
	const maxCalls = 4
	stack = slices.Compact(slices.Clone(stack))
	if len(stack) == 0 {
		return r.at(f, place{})
	}
	located := r.At(f, stack[0].File, stack[0].Line, stack[0].Column)
	for _, call := range stack[1:min(len(stack), 1+maxCalls)] {
		function := strings.Trim(strings.Replace(call.Function, "<module>", "toplevel", 1), "<>")
		located.Calls = append(located.Calls, fmt.Sprintf("called from %s:%d, in %s", call.File, call.Line, function))
	}
	return located
}
