package lint

import (
	"cmp"
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

type resolver struct {
	*names
	python  bool
	scope   *scope
	pending []func() // what must wait until every scope has all its variables
}

func resolve(tree *syntax.File) *names {
	r := resolver{names: &names{scopes: map[syntax.Node]*scope{}, variables: map[*syntax.Name]*variable{}}, python: tree.Dialect == syntax.Python}
	r.enter(tree)
	r.module = r.scope
	r.block(tree.Body)
	for _, finish := range r.pending {
		finish()
	}
	return r.names
}

func (r *resolver) enter(n syntax.Node) {
	r.scope = &scope{node: n, parent: r.scope, variables: map[string]*variable{}}
	r.scopes[n] = r.scope
}

func (r *resolver) leave() { r.scope = r.scope.parent }

// bind notes a binding of a name, which target is the node of, if it has one.
func (r *resolver) bind(name string, at syntax.Pos, by syntax.Node, target *syntax.Name) {
	if name == "" {
		return
	}
	here, owner := r.scope, r.scope
	add := func(v *variable) {
		if v == nil {
			return
		}
		v.bindings = append(v.bindings, binding{at, by, here})
		if target != nil {
			r.variables[target] = v
		}
	}
	switch here.declared[name].(type) {
	case *syntax.Nonlocal:
		r.pending = append(r.pending, func() { add(here.lookup(name)) })
		return
	case *syntax.Global:
		owner = r.module
	}
	if owner.variables[name] == nil {
		owner.variables[name] = &variable{name: name, scope: owner}
		r.all = append(r.all, owner.variables[name])
	}
	add(owner.variables[name])
}

func (r *resolver) read(name *syntax.Name) {
	u := use{name, r.scope}
	finish := func() {
		if v := u.scope.lookup(name.ID); v != nil {
			v.reads = append(v.reads, u)
			v.readInFunction = v.readInFunction || u.scope.function() != nil
			r.variables[name] = v
		} else {
			r.free = append(r.free, u)
		}
	}
	if !r.python && r.scope == r.module { // Starlark's top level sees only what it has bound so far
		finish()
	} else {
		r.pending = append(r.pending, finish)
	}
}

func (r *resolver) assign(target syntax.Expr, by syntax.Node) {
	syntax.Walk(target, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			r.bind(n.ID, n.From, by, n)
		case *syntax.Attribute, *syntax.Subscript:
			r.node(n)
			return false
		}
		return true
	})
}

func (r *resolver) block(body []syntax.Stmt) {
	for _, s := range body {
		r.node(s)
	}
}

func (r *resolver) exprs(expressions ...syntax.Expr) {
	for _, e := range expressions {
		r.node(e)
	}
}

func (r *resolver) node(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Name:
		r.read(n)
	case *syntax.Assign:
		r.node(n.Value)
		for _, target := range n.Targets {
			r.assign(target, n)
		}
	case *syntax.AugAssign:
		r.node(n.Value)
		r.assign(n.Target, n)
	case *syntax.AnnAssign:
		r.exprs(n.Annotation, n.Value)
		r.assign(n.Target, n)
	case *syntax.NamedExpr:
		r.namedExpr(n)
	case *syntax.For:
		r.node(n.Iter)
		r.assign(n.Target, n)
		r.block(n.Body)
		r.block(n.OrElse)
	case *syntax.If: // not through eachChild, which takes more stack for each elif
		r.node(n.Test)
		r.block(n.Body)
		r.block(n.OrElse)
	case *syntax.BinOp:
		r.exprs(n.Left, n.Right)
	case *syntax.WithItem:
		r.node(n.ContextExpr)
		r.assign(n.OptionalVars, n)
	case *syntax.FunctionDef, *syntax.Lambda, *syntax.ClassDef:
		r.definition(n)
	case *syntax.ListComp:
		r.comprehension(n, n.Generators, n.Elt)
	case *syntax.SetComp:
		r.comprehension(n, n.Generators, n.Elt)
	case *syntax.GeneratorExp:
		r.comprehension(n, n.Generators, n.Elt)
	case *syntax.DictComp:
		r.comprehension(n, n.Generators, n.Key, n.Value)
	default:
		r.declarations(n)
		eachChild(n, r.node)
	}
}

// declarations notes the names that a node holds as strings.
func (r *resolver) declarations(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Global:
		r.declare(n.Names, n)
	case *syntax.Nonlocal:
		r.declare(n.Names, n)
	case *syntax.ImportFrom:
		if n.Names[0].Name == "*" {
			r.imports = append(r.imports, n)
		}
	case *syntax.Alias:
		if first, _, _ := strings.Cut(n.Name, "."); first != "*" {
			r.bind(cmp.Or(n.AsName, first), n.From, n, nil)
		}
	case *syntax.ExceptHandler:
		r.bind(n.Name, n.From, n, nil)
	case *syntax.MatchAs:
		r.bind(n.Name, n.From, n, nil)
	case *syntax.MatchStar:
		r.bind(n.Name, n.From, n, nil)
	case *syntax.MatchMapping:
		r.bind(n.Rest, n.From, n, nil)
	}
}

func (r *resolver) declare(names []string, by syntax.Stmt) {
	if r.scope.declared == nil {
		r.scope.declared = map[string]syntax.Stmt{}
	}
	for _, name := range names {
		r.scope.declared[name] = by
	}
}

// namedExpr binds its target outside the comprehensions that it stands in.
func (r *resolver) namedExpr(n *syntax.NamedExpr) {
	r.node(n.Value)
	inner := r.scope
	for {
		_, isExpr := r.scope.node.(syntax.Expr)
		if _, isLambda := r.scope.node.(*syntax.Lambda); !isExpr || isLambda {
			break
		}
		r.leave()
	}
	r.assign(n.Target, n)
	r.scope = inner
}

func (r *resolver) definition(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.FunctionDef:
		r.bind(n.Name, n.NamePos, n, nil)
		r.exprs(n.DecoratorList...)
		r.node(n.Returns)
		r.enterFunction(n, n.Args)
		r.block(n.Body)
	case *syntax.Lambda:
		r.enterFunction(n, n.Args)
		r.node(n.Body)
	case *syntax.ClassDef:
		r.bind(n.Name, n.NamePos, n, nil)
		r.exprs(n.DecoratorList...)
		r.exprs(n.Bases...)
		for _, keyword := range n.Keywords {
			r.node(keyword)
		}
		r.enter(n)
		r.block(n.Body)
	}
	r.leave()
}

func (r *resolver) enterFunction(n syntax.Node, args *syntax.Arguments) {
	r.node(args)
	r.enter(n)
	for _, arg := range args.All() {
		r.bind(arg.Arg, arg.From, arg, nil)
	}
}

func (r *resolver) comprehension(n syntax.Expr, generators []*syntax.Comprehension, results ...syntax.Expr) {
	r.node(generators[0].Iter)
	r.enter(n)
	for i, g := range generators {
		r.assign(g.Target, g)
		if i > 0 {
			r.node(g.Iter)
		}
		r.exprs(g.Ifs...)
	}
	r.exprs(results...)
	r.leave()
}
