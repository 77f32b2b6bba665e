package interp

import "strings"

// inlineVariable is a variable of a comprehension, which is in scope for a range of instructions.
type inlineVariable struct{ register, from, to int32 }

// locals returns the variables of the running code. Those of a function are a copy, as in CPython.
func (in *Interp) locals() Value {
	f := in.callingFrame()
	module := f.function.module
	var outer Value // the mapping that holds the variables, if registers do not
	switch {
	case f.code == module.file.top && module.evaluation != nil:
		outer = module.evaluation.locals
	case f.code == module.file.top:
		outer = in.globalsOf(module)
	case len(f.code.localNames) > 0 && f.code.localNames[namespaceRegister] == ".namespace":
		outer = f.regs[namespaceRegister]
	}
	variables := in.NewDict()
	add := func(name string, v Value) {
		in.Step(keySteps)
		if shared, ok := v.Object().(*cell); ok {
			v = shared.value
		}
		if v.IsSet() && !strings.HasPrefix(name, ".") {
			variables.Set(in, in.NewStr(name), v)
		}
	}
	in.Step(4*keySteps + len(f.code.localNames) + len(f.code.inlineVariables))
	inline := make([]bool, len(f.code.localNames))
	for _, v := range f.code.inlineVariables {
		inline[v.register] = true
	}
	for i, name := range f.code.localNames {
		if !outer.IsSet() && !inline[i] {
			add(name, f.regs[i])
		}
	}
	for i, name := range f.code.freeNames {
		if !outer.IsSet() {
			add(name, f.regs[f.code.firstFree+i])
		}
	}
	for i := len(f.code.inlineVariables) - 1; i >= 0; i-- { // inner ones hide outer ones
		if v := f.code.inlineVariables[i]; v.from <= f.pc && f.pc < v.to {
			add(f.code.localNames[v.register], f.regs[v.register])
		}
	}
	switch {
	case !outer.IsSet():
		return Of(variables)
	case variables.Len() == 0:
		return outer
	}
	all := in.NewDict()
	all.updateFromArguments(in, outer, Of(variables))
	return Of(all)
}

func init() { Builtins.Func("locals()", func(in *Interp, _ []Value) Value { return in.locals() }) }
