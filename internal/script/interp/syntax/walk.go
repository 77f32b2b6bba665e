package syntax

// Walk calls visit for n and, if that returns true, walks the children of n in the order of its
// fields. Absent children are skipped. The parser limits the depth of a tree, so recursion is safe.
func Walk(n Node, visit func(Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	w := walker(visit)
	switch n := n.(type) {
	case Stmt:
		w.stmt(n)
	case Expr:
		w.expr(n)
	case Pattern:
		w.pattern(n)
	default:
		w.part(n)
	}
}

type walker func(Node) bool

func (w walker) each(nodes ...Node) {
	for _, n := range nodes {
		Walk(n, w)
	}
}

func walkAll[N Node](w walker, nodes []N) {
	for _, n := range nodes {
		Walk(n, w)
	}
}

func (w walker) blocks(blocks ...[]Stmt) {
	for _, block := range blocks {
		walkAll(w, block)
	}
}

func (w walker) stmt(n Stmt) {
	switch n := n.(type) {
	case *FunctionDef:
		w.each(n.Args)
		w.blocks(n.Body)
		walkAll(w, n.DecoratorList)
		w.each(n.Returns)
	case *ClassDef:
		walkAll(w, n.Bases)
		walkAll(w, n.Keywords)
		w.blocks(n.Body)
		walkAll(w, n.DecoratorList)
	case *Return:
		w.each(n.Value)
	case *Delete:
		walkAll(w, n.Targets)
	case *Assign:
		walkAll(w, n.Targets)
		w.each(n.Value)
	case *AugAssign:
		w.each(n.Target, n.Value)
	case *AnnAssign:
		w.each(n.Target, n.Annotation, n.Value)
	case *For:
		w.each(n.Target, n.Iter)
		w.blocks(n.Body, n.OrElse)
	case *While:
		w.each(n.Test)
		w.blocks(n.Body, n.OrElse)
	case *If:
		w.each(n.Test)
		w.blocks(n.Body, n.OrElse)
	case *With:
		walkAll(w, n.Items)
		w.blocks(n.Body)
	case *Match:
		w.each(n.Subject)
		walkAll(w, n.Cases)
	case *Raise:
		w.each(n.Exc, n.Cause)
	case *Try:
		w.blocks(n.Body)
		walkAll(w, n.Handlers)
		w.blocks(n.OrElse, n.FinalBody)
	case *Assert:
		w.each(n.Test, n.Msg)
	case *Import:
		walkAll(w, n.Names)
	case *ImportFrom:
		walkAll(w, n.Names)
	case *Load:
		walkAll(w, n.Names)
	case *ExprStmt:
		w.each(n.Value)
	}
}

func (w walker) expr(n Expr) {
	switch n := n.(type) {
	case *BoolOp:
		walkAll(w, n.Values)
	case *NamedExpr:
		w.each(n.Target, n.Value)
	case *BinOp:
		w.each(n.Left, n.Right)
	case *UnaryOp:
		w.each(n.Operand)
	case *Lambda:
		w.each(n.Args, n.Body)
	case *IfExp:
		w.each(n.Test, n.Body, n.OrElse)
	case *Dict:
		for i, key := range n.Keys {
			w.each(key, n.Values[i])
		}
	case *Set:
		walkAll(w, n.Elts)
	case *ListComp:
		w.each(n.Elt)
		walkAll(w, n.Generators)
	case *SetComp:
		w.each(n.Elt)
		walkAll(w, n.Generators)
	case *DictComp:
		w.each(n.Key, n.Value)
		walkAll(w, n.Generators)
	case *GeneratorExp:
		w.each(n.Elt)
		walkAll(w, n.Generators)
	case *Yield:
		w.each(n.Value)
	case *YieldFrom:
		w.each(n.Value)
	case *Compare:
		w.each(n.Left)
		walkAll(w, n.Comparators)
	case *Call:
		w.each(n.Func)
		walkAll(w, n.Args)
		walkAll(w, n.Keywords)
	case *FormattedValue:
		w.each(n.Value, n.FormatSpec)
	case *JoinedStr:
		walkAll(w, n.Values)
	case *Attribute:
		w.each(n.Value)
	case *Subscript:
		w.each(n.Value, n.Slice)
	case *Starred:
		w.each(n.Value)
	case *List:
		walkAll(w, n.Elts)
	case *Tuple:
		walkAll(w, n.Elts)
	case *Slice:
		w.each(n.Lower, n.Upper, n.Step)
	}
}

func (w walker) pattern(n Pattern) {
	switch n := n.(type) {
	case *MatchValue:
		w.each(n.Value)
	case *MatchSequence:
		walkAll(w, n.Patterns)
	case *MatchMapping:
		walkAll(w, n.Keys)
		walkAll(w, n.Patterns)
	case *MatchClass:
		w.each(n.Cls)
		walkAll(w, n.Patterns)
		walkAll(w, n.KwdPatterns)
	case *MatchAs:
		w.each(n.Pattern)
	case *MatchOr:
		walkAll(w, n.Patterns)
	}
}

func (w walker) part(n Node) {
	switch n := n.(type) {
	case *File:
		w.blocks(n.Body)
	case *Arguments:
		walkAll(w, n.All())
		walkAll(w, n.Defaults)
		walkAll(w, n.KwDefaults)
	case *Arg:
		w.each(n.Annotation)
	case *Keyword:
		w.each(n.Value)
	case *WithItem:
		w.each(n.ContextExpr, n.OptionalVars)
	case *ExceptHandler:
		w.each(n.Type)
		w.blocks(n.Body)
	case *MatchCase:
		w.each(n.Pattern, n.Guard)
		w.blocks(n.Body)
	case *Comprehension:
		w.each(n.Target, n.Iter)
		walkAll(w, n.Ifs)
	}
}
