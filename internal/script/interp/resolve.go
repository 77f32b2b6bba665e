package interp

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// This file walks a tree, and notes the names that each scope binds and uses.

func walkAll[N syntax.Node](r *resolver, nodes []N) {
	for _, node := range nodes {
		r.walk(node)
	}
}

func (r *resolver) walk(node syntax.Node) { syntax.Walk(node, r.visit) }

// visit returns false if it has dealt with the node's children. The name of a target counts as used too, which does no harm.
func (r *resolver) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Name:
		r.used[r.mangle(n.ID)] = true
		if r.kind == moduleScope && r.bound[n.ID] == nil {
			r.usedEarly[n] = true
		}
		if n.ID == "super" {
			r.used["__class__"] = true
		}
	case *syntax.Assign:
		r.walk(n.Value)
		for _, target := range n.Targets {
			r.target(target, false)
		}
		return false
	case *syntax.AugAssign:
		r.target(n.Target, false)
	case *syntax.AnnAssign:
		if n.Simple || n.Value != nil {
			r.target(n.Target, false)
		}
	case *syntax.For:
		r.walk(n.Iter)
		r.target(n.Target, false)
		walkAll(r, slices.Concat(n.Body, n.OrElse))
		return false
	case *syntax.WithItem:
		r.target(n.OptionalVars, false)
	case *syntax.Delete:
		for _, target := range n.Targets {
			r.target(target, true)
		}
		return false
	case *syntax.NamedExpr:
		r.bindNamed(n)
	case *syntax.Global:
		r.declare(n.Names, false, n.From)
	case *syntax.Nonlocal:
		r.declare(n.Names, true, n.From)
	case *syntax.Yield, *syntax.YieldFrom:
		r.frame.isGenerator = true
	case *syntax.Alias:
		if n.Name != "*" {
			r.bind(aliasName(n))
		} else if r.kind != moduleScope {
			failScope(n.From, "import * only allowed at module level")
		}
	case *syntax.ExceptHandler:
		if n.Name != "" {
			r.bind(n.Name).deleted = true
		}
	case syntax.Pattern:
		if name := capturedName(n); name != "" {
			r.bind(name)
		}
	default:
		return r.visitScope(node)
	}
	return true
}

func aliasName(a *syntax.Alias) string {
	if a.AsName != "" {
		return a.AsName
	}
	first, _, _ := strings.Cut(a.Name, ".")
	return first
}

func capturedName(pattern syntax.Node) string {
	switch p := pattern.(type) {
	case *syntax.MatchAs:
		return p.Name
	case *syntax.MatchStar:
		return p.Name
	case *syntax.MatchMapping:
		return p.Rest
	}
	return ""
}

// target binds the names of a target, and walks the expressions inside it.
func (r *resolver) target(target syntax.Expr, deleted bool) {
	var parts []syntax.Expr
	switch t := target.(type) {
	case *syntax.Name:
		v := r.bind(t.ID)
		v.deleted = v.deleted || deleted
	case *syntax.Tuple:
		parts = t.Elts
	case *syntax.List:
		parts = t.Elts
	case *syntax.Starred:
		parts = []syntax.Expr{t.Value}
	case *syntax.Attribute, *syntax.Subscript:
		if !r.walked[t] { // some statements come here and are then walked whole
			r.walk(t)
			r.walked[t] = true
		}
	}
	for _, part := range parts {
		r.target(part, deleted)
	}
}

func (r *resolver) bindNamed(n *syntax.NamedExpr) {
	s := r.scope
	for ; s.kind == inlineScope || s.kind == generatorScope; s = s.parent {
		if s.bound[s.mangle(n.Target.ID)] != nil {
			failScope(n.From, "assignment expression cannot rebind comprehension iteration variable '"+n.Target.ID+"'")
		}
	}
	if s != r.scope && s.kind == classScope {
		failScope(n.From, "assignment expression within a comprehension cannot be used in a class body")
	}
	s.bind(n.Target.ID).volatile = true
}

func (r *resolver) visitScope(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Attribute, *syntax.Subscript:
		return !r.walked[n]
	case *syntax.FunctionDef:
		walkAll(r, n.DecoratorList)
		r.walk(n.Returns)
		r.bind(n.Name)
		r.enterFunction(n, n.Args)
		walkAll(r, n.Body)
	case *syntax.Lambda:
		r.enterFunction(n, n.Args)
		r.walk(n.Body)
	case *syntax.ClassDef:
		walkAll(r, n.DecoratorList)
		walkAll(r, n.Bases)
		walkAll(r, n.Keywords)
		r.bind(n.Name)
		r.enter(n, classScope)
		r.className = n.Name
		r.addLocal(&variable{name: ".namespace", isParam: true})
		r.classCell = r.addLocal(&variable{name: "__class__"})
		walkAll(r, n.Body)
	case *syntax.ListComp:
		r.comprehension(n, inlineScope, n.Generators, n.Elt)
	case *syntax.SetComp:
		r.comprehension(n, inlineScope, n.Generators, n.Elt)
	case *syntax.DictComp:
		r.comprehension(n, inlineScope, n.Generators, n.Key, n.Value)
	case *syntax.GeneratorExp:
		r.comprehension(n, generatorScope, n.Generators, n.Elt)
	default:
		return true
	}
	r.scope = r.parent
	return false
}

// parametersInOrder returns the parameters in the order of their registers.
func parametersInOrder(a *syntax.Arguments) []*syntax.Arg {
	all := slices.Concat(a.PosOnlyArgs, a.Args, a.KwOnlyArgs, []*syntax.Arg{a.VarArg, a.KwArg})
	return slices.DeleteFunc(all, func(arg *syntax.Arg) bool { return arg == nil })
}

func (r *resolver) enterFunction(node syntax.Node, args *syntax.Arguments) {
	r.walk(args)
	r.enter(node, functionScope)
	for _, arg := range parametersInOrder(args) {
		if r.bound[r.mangle(arg.Arg)] != nil {
			failScope(arg.From, "duplicate argument '"+arg.Arg+"' in function definition")
		}
		r.bind(arg.Arg).isParam = true
	}
}

func (r *resolver) comprehension(node syntax.Node, kind scopeKind, clauses []*syntax.Comprehension, results ...syntax.Expr) {
	r.walk(clauses[0].Iter)
	r.enter(node, kind)
	if kind == generatorScope {
		r.isGenerator = true
		r.addLocal(&variable{name: ".iterator", isParam: true})
	}
	for _, clause := range clauses {
		r.target(clause.Target, false)
	}
	for i, clause := range clauses {
		if i > 0 {
			r.walk(clause.Iter)
		}
		walkAll(r, clause.Ifs)
	}
	walkAll(r, results)
}
