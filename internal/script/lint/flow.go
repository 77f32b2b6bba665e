package lint

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// flow records which expressions give values to which variables and fields. It ignores the order of
// statements, and treats all fields of one name as one, so it may find too many origins for a value.
type flow struct {
	variables map[*syntax.Name]*variable
	origins   map[slot][]origin
	copies    map[slot][]slot                  // the slots that are given another's value unchanged
	functions map[string][]*syntax.FunctionDef // by the name that calls them
	scopes    map[syntax.Node]*scope
}

// slot is something that holds a value: a local variable, or else whatever has a name.
type slot struct {
	local *variable
	name  string // of a global in any file, of ".field", or of "function()" for its results
}

// origin is a part of the value of an expression.
type origin struct {
	expr syntax.Expr
	path path
}

// path is a sequence of steps into a value, of which the first is taken first.
type path struct {
	steps  [4]step
	length int
}

// step picks from a container: the item under an int64 or a string, anyItem or eachItem.
type step any

type (
	anyItem  struct{} // what any subscript gives
	eachItem struct{} // what a loop gives
)

// after returns the path that takes the given steps before p. It returns false if that is too long.
func (p path) after(steps ...step) (path, bool) {
	joined := path{length: len(steps) + p.length}
	copy(joined.steps[:], slices.Concat(steps, p.steps[:p.length]))
	return joined, joined.length <= len(p.steps)
}

func (p path) rest() path {
	rest := path{length: p.length - 1}
	copy(rest.steps[:], p.steps[1:])
	return rest
}

func newFlow(files []*file) *flow {
	w := &flow{
		variables: map[*syntax.Name]*variable{}, origins: map[slot][]origin{}, copies: map[slot][]slot{},
		functions: map[string][]*syntax.FunctionDef{}, scopes: map[syntax.Node]*scope{},
	}
	for _, f := range files {
		for name, v := range f.names.variables {
			w.variables[name] = v
		}
		each(f.tree, func(def *syntax.FunctionDef) {
			w.scopes[def] = f.names.scopes[def]
			name := def.Name
			if class, ok := w.scopes[def].parent.node.(*syntax.ClassDef); ok && name == "__init__" {
				w.functions[class.Name] = append(w.functions[class.Name], def)
			}
			w.functions[name] = append(w.functions[name], def)
		})
	}
	for _, f := range files {
		w.collect(f.tree, "")
	}
	return w
}

// slotOf returns what holds the value of a name, an attribute or a call. Its name is "" for anything else.
func (w *flow) slotOf(e syntax.Expr) slot {
	switch e := e.(type) {
	case *syntax.Name:
		return variableSlot(w.variables[e], e.ID)
	case *syntax.Attribute:
		if e.Attr == "name" { // of one of Pygame Zero's keys
			return w.slotOf(e.Value)
		}
		return slot{name: "." + e.Attr}
	case *syntax.Call:
		if method, ok := e.Func.(*syntax.Attribute); ok && (method.Attr == "lower" || method.Attr == "upper") {
			return w.slotOf(method.Value)
		}
		return slot{name: lastName(e.Func) + "()"}
	}
	return slot{}
}

func variableSlot(v *variable, name string) slot {
	if v == nil || v.scope.parent == nil {
		return slot{name: name}
	}
	if _, inClass := v.scope.node.(*syntax.ClassDef); inClass {
		return slot{name: "." + name}
	}
	return slot{v, name}
}

func (w *flow) param(def *syntax.FunctionDef, name string) slot {
	return slot{w.scopes[def].variables[name], name}
}

// give notes that a slot gets the part of a value that some steps lead to.
func (w *flow) give(to slot, value syntax.Expr, steps ...step) {
	p, fits := path{}.after(steps...)
	if value == nil || to.name == "" || !fits {
		return
	}
	w.origins[to] = append(w.origins[to], origin{value, p})
	if from := w.slotOf(value); len(steps) == 0 && from.name != "" {
		w.copies[from] = append(w.copies[from], to)
	}
}

func (w *flow) assign(target, value syntax.Expr, steps ...step) {
	for i, part := range elements(target) {
		w.assign(part, value, append(slices.Clip(steps), int64(i))...)
	}
	if item, ok := target.(*syntax.Subscript); ok && len(steps) == 0 {
		w.give(w.slotOf(item.Value), &syntax.Dict{Keys: []syntax.Expr{item.Slice}, Values: []syntax.Expr{value}})
	}
	w.give(w.slotOf(target), value, steps...)
}

// collect notes the flows under a node, which is in the function of the given name.
func (w *flow) collect(root syntax.Node, function string) {
	syntax.Walk(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.FunctionDef:
			if n != root {
				w.collectDefaults(n)
				w.collect(n, n.Name)
			}
			return n == root
		case *syntax.Return:
			w.give(slot{name: function + "()"}, n.Value)
		case *syntax.Assign:
			for _, target := range n.Targets {
				w.assign(target, n.Value)
			}
		case *syntax.AnnAssign:
			w.assign(n.Target, n.Value)
		case *syntax.AugAssign:
			w.assign(n.Target, n.Value)
		case *syntax.For:
			w.assign(n.Target, n.Iter, eachItem{})
		case *syntax.Comprehension:
			w.assign(n.Target, n.Iter, eachItem{})
		case *syntax.Alias:
			w.give(slot{name: n.AsName}, &syntax.Name{ID: n.Name})
		case *syntax.Call:
			w.collectCall(n)
		}
		return true
	})
}

func (w *flow) collectDefaults(def *syntax.FunctionDef) {
	positional := slices.Concat(def.Args.PosOnlyArgs, def.Args.Args)
	for i, value := range def.Args.Defaults {
		w.give(w.param(def, positional[len(positional)-len(def.Args.Defaults)+i].Arg), value)
	}
	for i, value := range def.Args.KwDefaults {
		w.give(w.param(def, def.Args.KwOnlyArgs[i].Arg), value)
	}
}

func (w *flow) collectCall(call *syntax.Call) {
	const maxCandidates = 8
	name := lastName(call.Func)
	if method, ok := call.Func.(*syntax.Attribute); ok && len(call.Args) == 1 && (name == "append" || name == "add") {
		w.give(w.slotOf(method.Value), &syntax.List{Elts: call.Args})
	}
	candidates := w.functions[name]
	for _, def := range candidates[:min(len(candidates), maxCandidates)] {
		w.pass(call, def)
	}
	if candidates == nil { // obj and dataclasses make fields of their named arguments
		for _, keyword := range call.Keywords {
			w.give(slot{name: "." + keyword.Arg}, keyword.Value)
		}
	}
}

// pass gives a call's arguments to a function's parameters.
func (w *flow) pass(call *syntax.Call, def *syntax.FunctionDef) {
	params := def.Args.Args
	if len(params) > 0 && params[0].Arg == "self" && (len(call.Args) == 0 || nameOf(call.Args[0]) != "self" || lastName(call.Func) != "__init__") {
		params = params[1:]
	}
	for i, arg := range call.Args {
		if i < len(params) {
			w.give(w.param(def, params[i].Arg), arg)
		} else if def.Args.VarArg != nil {
			w.give(w.param(def, def.Args.VarArg.Arg), &syntax.List{Elts: []syntax.Expr{arg}})
		}
	}
	for _, keyword := range call.Keywords {
		w.give(w.param(def, keyword.Arg), keyword.Value)
	}
}

// reached returns the given slots, and those to which their values are copied.
func (w *flow) reached(pending ...slot) map[slot]bool {
	found := map[slot]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if s := pending[0]; !found[s] {
			found[s] = true
			pending = append(pending, w.copies[s]...)
		}
	}
	return found
}
