package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// checkShadowing finds the assignments to a local variable that were probably meant for a global one.
func (f *file) checkShadowing() {
	outer := map[string]bool{}
	for _, name := range settings {
		outer[name] = true
	}
	outer["game"] = !f.python()
	f.topLevel(func(v *variable, b binding) { outer[v.name] = outer[v.name] || isAssignment(b.by) })
	if f.python() {
		for name, v := range f.names.module.variables {
			outer[name] = outer[name] || slices.ContainsFunc(v.bindings, func(b binding) bool { return isAssignment(b.by) })
		}
	}
	direct := map[syntax.Node]bool{}
	for _, def := range topLevelDefs(f.tree.Body) {
		direct[def] = true
	}
	for _, v := range f.names.all {
		def, isLocal := v.scope.node.(*syntax.FunctionDef)
		if !isLocal || !outer[v.name] || !isAssignment(v.bindings[0].by) {
			continue
		}
		if f.python() {
			f.checkMissingGlobal(def, v)
			continue
		}
		outermost := v.scope
		for outermost.parent != f.names.module {
			outermost = outermost.parent
		}
		if direct[outermost.node] {
			f.checkConstant(outermost.function(), v)
		}
	}
}

func isAssignment(n syntax.Node) bool {
	switch n.(type) {
	case *syntax.Assign, *syntax.AugAssign, *syntax.AnnAssign:
		return true
	}
	return false
}

// isDefinition reports whether a variable first gets its value from a def, a class or an import.
func (v *variable) isDefinition() bool {
	switch v.bindings[0].by.(type) {
	case *syntax.FunctionDef, *syntax.ClassDef:
		return true
	case *syntax.Alias:
		return !isConstantName(v.name)
	}
	return false
}

// readBeforeSet reports whether the function reads a local variable before its first assignment ends.
func (v *variable) readBeforeSet() bool {
	first := v.bindings[0].by
	_, augmented := first.(*syntax.AugAssign)
	return augmented || slices.ContainsFunc(v.reads, func(read use) bool {
		owner := read.scope
		for !owner.isFunction() {
			owner = owner.parent
		}
		return owner == v.scope && read.From.Before(first.Extent().To)
	})
}

// setInVain reports whether a local variable is first assigned on its own, and is never read.
func (v *variable) setInVain() bool {
	assign, _ := v.bindings[0].by.(*syntax.Assign)
	return v.reads == nil && v.name != "_" && assign != nil && nameOf(assign.Targets[0]) == v.name
}

// isConstantName reports whether a name is written in capitals.
func isConstantName(name string) bool {
	return name == strings.ToUpper(name) && name != strings.ToLower(name)
}

// checkConstant checks a Starlark function's variable that has the name of a constant.
func (f *file) checkConstant(def *syntax.FunctionDef, v *variable) {
	mistake := fault.GlobalAssignment(def.Name, v.name)
	if slices.Contains(settings, v.name) {
		mistake = fault.LocalSetting(def.Name, v.name)
	}
	switch at := v.bindings[0].at; {
	case v.name == "game":
		f.report(fault.New("game is built in, and cannot be replaced.", "Set its fields one by one: game.score = 0."), at)
	case v.readBeforeSet() || v.setInVain():
		f.report(mistake, at)
	case len(v.name) > 1 && isConstantName(v.name):
		f.hint(mistake, at)
	}
}

// checkMissingGlobal checks a Python function's variable that has the name of a global one.
func (f *file) checkMissingGlobal(def *syntax.FunctionDef, v *variable) {
	switch global, at := f.names.global(v.name), v.bindings[0].at; {
	case v.scope.parent.lookup(v.name) != global:
	case v.setInVain() && slices.Contains(settings, v.name):
		f.hint(fault.LocalSetting(def.Name, v.name), at)
	case global != nil && (v.readBeforeSet() || v.setInVain() && (global.readInFunction || v.name == "score")):
		f.hint(fault.MissingGlobal(def.Name, v.name), at)
	}
}

// checkUndefined reports the names that nothing defines.
func (f *file) checkUndefined() {
	if f.python() && !f.knowsEveryName() {
		return
	}
	refused := strings.Fields(interp.Builtins.Unsupported) // Python defines them, so they are not misspelt
	undefined := slices.DeleteFunc(slices.Clone(f.names.free), func(u use) bool {
		return f.builtins[u.ID] || f.python() && (strings.HasPrefix(u.ID, "__") || slices.Contains(refused, u.ID))
	})
	slices.SortStableFunc(undefined, func(a, b use) int { return a.From.Line - b.From.Line })
	seen := map[string]bool{}
	for _, u := range undefined {
		if !seen[u.ID] && len(seen) < maxHints {
			seen[u.ID] = true
			f.report(f.undefined(u.ID, u.scope), u.From)
		}
	}
}

// knowsEveryName reports whether a Python file gets no names in ways that cannot be followed.
func (f *file) knowsEveryName() bool {
	for _, other := range f.files {
		if slices.ContainsFunc(other.names.free, func(u use) bool { return u.ID == "globals" || u.ID == "exec" || u.ID == "NameError" }) || other.names.global("builtins") != nil {
			return false
		}
	}
	return !slices.ContainsFunc(f.names.imports, func(s *syntax.ImportFrom) bool { return s.Module != "pgzero.builtins" })
}

// undefined explains a name that has no value in a scope.
func (f *file) undefined(name string, in *scope) *fault.Fault {
	if global := f.names.global(name); global != nil {
		if setter := global.bindings[0].scope.function(); global.topLevelBindings() == nil && setter != nil {
			return fault.UnsetGlobal(setter.Name, name)
		}
		return fault.UsedTooEarly(name)
	}
	fields := f.fieldNames(func(f *field) bool { return f.ofGame })
	if method := in.function(); method != nil && f.isMemberOf(method, name) {
		return fault.MissingOwner("self", name)
	}
	if _, isKey := keys.FromPygame(name); isKey && f.python() && isConstantName(name) && in.lookup("key") != nil {
		return fault.MissingOwner("keys", name)
	}
	if owner := f.assigningFunction(name); owner != "" && !slices.Contains(fields, name) {
		return fault.ForeignLocal(f.dialect, owner, name)
	}
	if i := slices.IndexFunc(f.files, func(other *file) bool { return other.names.global(name).isOwn() }); i >= 0 && f.python() {
		return foreignGlobal(name, f.files[i].tree.Name, i == 0)
	}
	var known []string
	for s := in; s != nil; s = s.parent {
		known = append(known, slices.Sorted(maps.Keys(s.variables))...)
	}
	known = append(known, slices.Sorted(maps.Keys(f.builtins))...)
	known = slices.DeleteFunc(known, func(name string) bool { return strings.HasPrefix(name, "__") })
	return fault.UnknownName(f.dialect, name, known, fields, slices.Concat(keys.Names[:keys.Basic], f.script.Quoted))
}

// isOwn reports whether a variable gets its value otherwise than by an import. v may be nil.
func (v *variable) isOwn() bool {
	if v == nil {
		return false
	}
	_, imported := v.bindings[0].by.(*syntax.Alias)
	return !imported
}

// foreignGlobal explains a name that only another Python file has.
func foreignGlobal(name, file string, isMain bool) *fault.Fault {
	module := strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(file, ".py"), "/__init__"), "/", ".")
	remedy := "Write import " + module + " at the top of this file, and then " + module + "." + name + "."
	if isMain {
		remedy = "Pass it to this file's function as a parameter, or move it to a file that both import."
	}
	return fault.New("There is nothing called "+name+" in this file. It belongs to "+file+", and each file has its own variables.", remedy)
}

// isMemberOf reports whether a function is a method whose class defines a name, or uses it after self.
func (f *file) isMemberOf(method *syntax.FunctionDef, name string) bool {
	class := f.names.scopes[method].parent
	if _, isClass := class.node.(*syntax.ClassDef); !isClass {
		return false
	}
	found := class.variables[name] != nil
	each(class.node, func(a *syntax.Attribute) { found = found || attributeOf(a, "self") == name })
	return found
}

// assigningFunction returns the name of a top-level function that has a variable of the given name, or "".
func (f *file) assigningFunction(name string) string {
	for _, def := range topLevelDefs(f.tree.Body) {
		if v := f.names.scopes[def].variables[name]; v != nil && isAssignment(v.bindings[0].by) {
			return def.Name
		}
	}
	return ""
}

// scopeAt returns the innermost scope that holds a position.
func (f *file) scopeAt(at syntax.Pos) *scope {
	found := f.names.module
	syntax.Walk(f.tree, func(n syntax.Node) bool {
		span := n.Extent()
		inside := !at.Before(span.From) && at.Before(span.To)
		if s := f.names.scopes[n]; s != nil && inside {
			found = s
		}
		return inside
	})
	return found
}

// unsetLocal explains a local variable that is read before it has a value.
func (f *file) unsetLocal(name string, in *scope) *fault.Fault {
	def, global := in.function(), f.names.global(name)
	if def == nil {
		return fault.UnsetLocal(f.dialect, name)
	}
	enclosing := f.names.scopes[def].parent.lookup(name)
	switch {
	case f.python() && enclosing != nil && enclosing != global && enclosing.scope.isFunction():
		return fault.MissingNonlocal(def.Name, name)
	case global != nil && global.isDefinition() || global == nil && f.builtins[name] && f.isCalledIn(def, name):
		return fault.HiddenFunction(def.Name, name)
	case global == nil && f.isMemberOf(def, name):
		return fault.MissingOwner("self", name)
	case global == nil:
		return fault.UnsetLocal(f.dialect, name)
	case f.python():
		return fault.MissingGlobal(def.Name, name)
	}
	return fault.GlobalAssignment(def.Name, name)
}

// isCalledIn reports whether a function calls a name, or takes an attribute of it.
func (f *file) isCalledIn(def *syntax.FunctionDef, name string) bool {
	found := false
	each(def, func(call *syntax.Call) {
		found = found || nameOf(call.Func) == name || attributeOf(call.Func, name) != ""
	})
	return found
}
