package lint

import (
	"math"
	"slices"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// AngleHints warns of the vocabulary's sin, cos and atan2 in a Python script, where those of the module math seem
// to be meant: near a sign of radians, or with always, anywhere. Each function gets one hint in a file.
func (r *Report) AngleHints(always bool) (hints []*fault.Fault) {
	for _, f := range r.files {
		if slices.ContainsFunc(f.names.imports, func(s *syntax.ImportFrom) bool { return s.Module != "pgzero.builtins" }) {
			continue // import * may bind them
		}
		warned := map[string]bool{}
		for _, statement := range f.tree.Body {
			likely := always || suggestsRadians(statement, false)
			each(statement, func(call *syntax.Call) {
				name := f.builtin(call.Func)
				if name != "sin" && name != "cos" && name != "atan2" || warned[name] || !likely && !suggestsRadians(call, true) {
					return
				}
				warned[name] = true
				hints = append(hints, r.at(fault.New("Without an import, "+name+" is Playfield's own, which works in degrees.",
					"For Python's, in radians, write from math import "+name+" at the top of the file."), f.place(call.From)))
			})
		}
	}
	return hints
}

// suggestsRadians reports whether some code mentions π or converts an angle. The vocabulary's PI has other uses,
// and so counts only in a call's arguments.
func suggestsRadians(code syntax.Node, inArguments bool) (found bool) {
	syntax.Walk(code, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Call:
			found = found || lastName(n.Func) == "degrees"
		case *syntax.Constant:
			x, _ := n.Value.(float64)
			found = found || math.Abs(x-math.Pi) < 0.002 || math.Abs(x-2*math.Pi) < 0.004
		case syntax.Expr:
			name := lastName(n)
			found = found || name == "pi" || name == "tau" || name == "radians" || name == "PI" && inArguments
		}
		return !found
	})
	return found
}
