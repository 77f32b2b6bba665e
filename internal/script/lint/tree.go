package lint

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Queries on syntax trees.

// nameOf returns the identifier that an expression consists of, or "".
func nameOf(e syntax.Expr) string {
	if name, ok := e.(*syntax.Name); ok {
		return name.ID
	}
	return ""
}

// lastName returns the identifier that a name or a dotted name ends with, or "".
func lastName(e syntax.Expr) string {
	if attribute, ok := e.(*syntax.Attribute); ok {
		return attribute.Attr
	}
	return nameOf(e)
}

// attributeOf returns x if an expression has the form owner.x, where owner may end a dotted name. Otherwise it returns "".
func attributeOf(e syntax.Expr, owner string) string {
	if attribute, ok := e.(*syntax.Attribute); ok && lastName(attribute.Value) == owner {
		return attribute.Attr
	}
	return ""
}

// attrPos returns the place of the name after the dot.
func attrPos(a *syntax.Attribute) syntax.Pos {
	return syntax.Pos{Line: a.To.Line, Col: a.To.Col - len([]rune(a.Attr))}
}

// constant returns the value of a literal, or nil.
func constant(e syntax.Expr) any {
	if c, ok := e.(*syntax.Constant); ok {
		return c.Value
	}
	return nil
}

// elements returns the elements of a list, tuple or set display, or nil.
func elements(e syntax.Expr) []syntax.Expr {
	switch e := e.(type) {
	case *syntax.List:
		return e.Elts
	case *syntax.Tuple:
		return e.Elts
	case *syntax.Set:
		return e.Elts
	}
	return nil
}

// arguments returns the values of a call's arguments, named or not.
func arguments(call *syntax.Call) []syntax.Expr {
	values := slices.Clone(call.Args)
	for _, keyword := range call.Keywords {
		values = append(values, keyword.Value)
	}
	return values
}

// eachChild calls visit for the nodes that are directly under parent.
func eachChild(parent syntax.Node, visit func(syntax.Node)) {
	syntax.Walk(parent, func(n syntax.Node) bool {
		if n != parent {
			visit(n)
		}
		return n == parent
	})
}

// each calls visit for every node of type N in a tree.
func each[N syntax.Node](root syntax.Node, visit func(N)) {
	syntax.Walk(root, func(n syntax.Node) bool {
		if found, ok := n.(N); ok {
			visit(found)
		}
		return true
	})
}

// topLevelDefs returns the functions that are defined directly in a body.
func topLevelDefs(body []syntax.Stmt) []*syntax.FunctionDef {
	var defs []*syntax.FunctionDef
	for _, statement := range body {
		if def, ok := statement.(*syntax.FunctionDef); ok {
			defs = append(defs, def)
		}
	}
	return defs
}
