package syntax

// MaxDepth limits the depth of a tree, so that a recursive walk fits on WebAssembly's stack. Each
// link of a chain counts as a level: an operator, an attribute, a call, an elif, or a comprehension's clause.
const MaxDepth = 1000

type scopeKind uint8

const (
	moduleScope scopeKind = iota
	classScope
	functionScope
)

// checker holds what encloses a node. It is passed by value, so a change reaches only the node's children.
type checker struct {
	depth    int
	scope    scopeKind
	inLoop   bool
	indented bool

	comprehension Expr // the innermost one in this scope
	variables     *loopVariables
	inIterable    bool
}

// loopVariables holds the variables of a comprehension and of those around it.
type loopVariables struct {
	names map[string]bool
	outer *loopVariables
}

// check fails if a tree is too deep, or if a node is not allowed where it stands.
func check(file *File) { checker{}.block(file.Body) }

func (c checker) block(body []Stmt) {
	for _, s := range body {
		c.node(s)
	}
}

func (c checker) each(expressions ...Expr) {
	for _, e := range expressions {
		c.node(e)
	}
}

// elements checks expressions that may be starred.
func (c checker) elements(expressions ...Expr) {
	for _, e := range expressions {
		if starred, ok := e.(*Starred); ok {
			e = starred.Value
		}
		c.node(e)
	}
}

func (c checker) children(parent Node) {
	Walk(parent, func(n Node) bool {
		if n != parent {
			c.node(n)
		}
		return n == parent
	})
}

func (c checker) keywords(keywords []*Keyword) {
	for _, k := range keywords {
		c.node(k.Value)
	}
}

func (c checker) inside(scope scopeKind) checker {
	return checker{depth: c.depth, scope: scope, inIterable: c.inIterable}
}

func (c *checker) descend(levels int, n Node) {
	c.depth += levels
	if c.depth > MaxDepth {
		tooComplex(n.Extent().From, "too many nested expressions or branches")
	}
}

func (c checker) node(n Node) {
	if n == nil {
		return
	}
	c.descend(1, n)
	switch n := n.(type) {
	case *Name, *Constant:
	case Stmt:
		c.placement(n)
		c.stmt(n)
	case Expr:
		c.expr(n)
	case *Arguments:
		for _, arg := range n.All() {
			c.elements(arg.Annotation)
		}
		c.each(n.Defaults...)
		c.each(n.KwDefaults...)
	default:
		c.children(n)
	}
}

func (c checker) placement(s Stmt) {
	problem := ""
	switch s := s.(type) {
	case *Return:
		if c.scope != functionScope {
			problem = "'return' outside function"
		}
	case *Break:
		if !c.inLoop {
			problem = "'break' outside loop"
		}
	case *Continue:
		if !c.inLoop {
			problem = "'continue' not properly in loop"
		}
	case *Load:
		if c.scope != moduleScope || c.indented {
			problem = "load statement within a block"
		}
	case *ImportFrom:
		if c.scope != moduleScope && s.Names[0].Name == "*" {
			problem = "import * only allowed at module level"
		}
	}
	if problem != "" {
		fail(s.Extent().From, Misplaced, "%s", problem)
	}
}

func (c checker) stmt(s Stmt) {
	c.indented = true
	loop := c
	loop.inLoop = true
	switch s := s.(type) {
	case *FunctionDef:
		c.each(s.DecoratorList...)
		c.node(s.Args)
		c.node(s.Returns)
		c.inside(functionScope).block(s.Body)
	case *ClassDef:
		c.each(s.DecoratorList...)
		c.elements(s.Bases...)
		c.keywords(s.Keywords)
		c.inside(classScope).block(s.Body)
	case *For:
		c.each(s.Target, s.Iter)
		loop.block(s.Body)
		c.block(s.OrElse)
	case *While:
		c.node(s.Test)
		loop.block(s.Body)
		c.block(s.OrElse)
	case *If: // not through children, which takes more stack for each elif
		c.node(s.Test)
		c.block(s.Body)
		c.block(s.OrElse)
	case *Match:
		checkCases(s.Cases)
		c.children(s)
	default:
		c.children(s)
	}
}

func (c checker) expr(e Expr) {
	switch e := e.(type) {
	case *BinOp:
		c.each(e.Left, e.Right)
	case *Attribute:
		c.node(e.Value)
	case *Subscript:
		c.each(e.Value, e.Slice)
	case *Starred:
		fail(e.From, Misplaced, "can't use starred expression here")
	case *Tuple:
		c.elements(e.Elts...)
	case *List:
		c.elements(e.Elts...)
	case *Set:
		c.elements(e.Elts...)
	case *Call:
		c.node(e.Func)
		c.elements(e.Args...)
		c.keywords(e.Keywords)
	case *Lambda:
		c.node(e.Args)
		c.inside(functionScope).node(e.Body)
	case *ListComp:
		c.clauses(e, e.Generators, e.Elt)
	case *SetComp:
		c.clauses(e, e.Generators, e.Elt)
	case *GeneratorExp:
		c.clauses(e, e.Generators, e.Elt)
	case *DictComp:
		c.clauses(e, e.Generators, e.Key, e.Value)
	case *NamedExpr:
		c.namedExpr(e)
	case *Yield, *YieldFrom:
		if c.comprehension != nil {
			fail(e.Extent().From, Misplaced, "'yield' inside %s", describe(c.comprehension))
		} else if c.scope != functionScope {
			fail(e.Extent().From, Misplaced, "'yield' outside function")
		}
		c.children(e)
	default:
		c.children(e)
	}
}

func (c checker) clauses(comprehension Expr, generators []*Comprehension, results ...Expr) {
	inner := c
	inner.comprehension = comprehension
	inner.variables = &loopVariables{names: map[string]bool{}, outer: c.variables}
	inner.descend(len(generators), comprehension)
	for _, g := range generators {
		inner.node(g.Target)
		for _, name := range TargetNames(g.Target) {
			inner.variables.names[name.ID] = true
		}
	}
	for i, g := range generators {
		iterable := inner
		if i == 0 { // it is evaluated in the enclosing scope
			iterable.comprehension = c.comprehension
		}
		iterable.inIterable = true
		iterable.node(g.Iter)
		inner.each(g.Ifs...)
	}
	inner.each(results...)
}

func (c checker) namedExpr(e *NamedExpr) {
	switch {
	case c.inIterable:
		fail(e.From, Scope, "assignment expression cannot be used in a comprehension iterable expression")
	case c.comprehension != nil && c.scope == classScope:
		fail(e.From, Scope, "assignment expression within a comprehension cannot be used in a class body")
	}
	for v := c.variables; v != nil; v = v.outer {
		if v.names[e.Target.ID] {
			fail(e.From, Scope, "assignment expression cannot rebind comprehension iteration variable '%s'", e.Target.ID)
		}
	}
	c.node(e.Value)
}
