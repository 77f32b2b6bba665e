package vm

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// Queries on Starlark syntax trees.

func isName(expr syntax.Expr, name string) bool {
	ident, ok := expr.(*syntax.Ident)
	return ok && ident.Name == name
}

// builtinName returns the name if a resolved node is a predeclared identifier, and otherwise
// "".
func builtinName(node syntax.Node) string {
	if name, ok := node.(*syntax.Ident); ok && scope(name) == resolve.Predeclared {
		return name.Name
	}
	return ""
}

func scope(name *syntax.Ident) resolve.Scope {
	if binding, ok := name.Binding.(*resolve.Binding); ok {
		return binding.Scope
	}
	return resolve.Undefined
}

// firstBinding returns the identifier that first binds a resolved name, or nil if the script
// does not bind it.
func firstBinding(node syntax.Node) *syntax.Ident {
	if name, ok := node.(*syntax.Ident); ok {
		if binding, ok := name.Binding.(*resolve.Binding); ok {
			return binding.First
		}
	}
	return nil
}

// splitKeyword splits an argument into its name, which may be nil, and its value.
func splitKeyword(arg syntax.Expr) (*syntax.Ident, syntax.Expr) {
	if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
		return named.X.(*syntax.Ident), named.Y
	}
	return nil, arg
}

// stringLiteral returns the text of a string literal.
func stringLiteral(expr syntax.Expr) (string, bool) {
	if l, ok := expr.(*syntax.Literal); ok && l.Token == syntax.STRING {
		return l.Value.(string), true
	}
	return "", false
}

// elements returns the elements of a list or tuple expression, or nil.
func elements(expr syntax.Expr) []syntax.Expr {
	switch expr := expr.(type) {
	case *syntax.ParenExpr:
		return elements(expr.X)
	case *syntax.ListExpr:
		return expr.List
	case *syntax.TupleExpr:
		return expr.List
	}
	return nil
}

// boundNames returns the names that an assignment, a def, a load or a for binds.
func boundNames(node syntax.Node) []*syntax.Ident {
	switch node := node.(type) {
	case *syntax.AssignStmt:
		return targets(node.LHS)
	case *syntax.ForStmt:
		return targets(node.Vars)
	case *syntax.ForClause:
		return targets(node.Vars)
	case *syntax.DefStmt:
		return []*syntax.Ident{node.Name}
	case *syntax.LoadStmt:
		return node.To
	}
	return nil
}

func targets(expr syntax.Expr) (names []*syntax.Ident) {
	if name, ok := expr.(*syntax.Ident); ok {
		return []*syntax.Ident{name}
	}
	for _, element := range elements(expr) {
		names = append(names, targets(element)...)
	}
	return names
}

func parameters(def *syntax.DefStmt) (names []*syntax.Ident) {
	for _, param := range def.Params {
		switch p := param.(type) {
		case *syntax.BinaryExpr: // with a default
			param = p.X
		case *syntax.UnaryExpr: // starred
			param = p.X
		}
		names = append(names, targets(param)...)
	}
	return names
}

// assigningFunction returns the name of a top-level function that assigns to a variable, or "".
func assigningFunction(file *syntax.File, name string) (function string) {
	for _, statement := range file.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok && function == "" {
			syntax.Walk(def, func(node syntax.Node) bool {
				if assign, ok := node.(*syntax.AssignStmt); ok && assign.Op == syntax.EQ && isName(assign.LHS, name) {
					function = def.Name.Name
				}
				_, inner := node.(*syntax.DefStmt)
				return !inner || node == def
			})
		}
	}
	return function
}

// namesAt returns the script's own names that are in scope at a position.
func namesAt(file *syntax.File, at syntax.Position) (names []string) {
	add := func(idents []*syntax.Ident) {
		for _, ident := range idents {
			names = append(names, ident.Name)
		}
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		add(boundNames(node))
		def, isDef := node.(*syntax.DefStmt)
		if !isDef {
			return true
		}
		start, end := def.Span()
		inside := start.Line <= at.Line && at.Line <= end.Line
		if inside {
			add(parameters(def))
		}
		return inside
	})
	return names
}

// containsReturn reports whether a statement is or contains a return.
func containsReturn(statement syntax.Stmt) (found bool) {
	syntax.Walk(statement, func(node syntax.Node) bool {
		_, isReturn := node.(*syntax.ReturnStmt)
		found = found || isReturn
		return !found
	})
	return found
}
