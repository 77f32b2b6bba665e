package interp

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// block emits at least one instruction for statements, so that a trace can tell whether they ran.
func (c *compiler) block(statements []syntax.Stmt) {
	for i, s := range statements {
		top, first := c.top, c.here()
		c.lines = append(c.lines, lineProbe{first, s.Extent().From.Line})
		c.locate(s.Extent().From)
		c.stmt(s)
		c.top = top
		if c.here() == first && i == len(statements)-1 {
			c.emit(opNop, 0, 0, 0)
		}
	}
}

func (c *compiler) stmt(stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		c.expr(s.Value)
	case *syntax.Assign:
		c.assignStmt(s.Targets, s.Value)
	case *syntax.AugAssign:
		c.augAssign(s)
	case *syntax.AnnAssign:
		c.annAssign(s)
	case *syntax.Delete:
		c.delete(s.Targets)
	case *syntax.Return:
		c.leave(0, c.exprOr(s.Value, nil), func(value int32) { c.emit(opReturn, 0, value, 0) })
	case *syntax.If:
		c.ifStmt(s)
	case *syntax.While:
		c.whileStmt(s)
	case *syntax.For:
		c.forStmt(s)
	case *syntax.Break:
		c.leaveLoop(true)
	case *syntax.Continue:
		c.leaveLoop(false)
	case *syntax.Try:
		c.tryStmt(s)
	case *syntax.With:
		c.with(s.Items, s.Body)
	case *syntax.Match:
		c.match(s)
	case *syntax.Raise:
		exception, cause := c.exprOr(s.Exc, unsetConstant{}), c.exprOr(s.Cause, unsetConstant{})
		c.locate(s.From)
		c.effect(raise, exception, cause)
	case *syntax.Assert:
		holds := c.condition(s.Test, true)
		c.conditionally(func() { c.effect(failAssertion, c.exprOr(s.Msg, unsetConstant{})) })
		c.patch(holds)
	case *syntax.FunctionDef:
		c.decorated(s.DecoratorList, s.Name, func(dest int32) { c.functionDef(s, dest) })
	case *syntax.ClassDef:
		c.decorated(s.DecoratorList, s.Name, func(dest int32) { c.classDef(s, dest) })
	case *syntax.Import:
		c.importStmt(s)
	case *syntax.ImportFrom:
		c.importFrom(s)
	case *syntax.Load:
		c.locate(s.ModulePos)
		c.importNames(loadFile, s.Module, s.Names)
	}
}

func (c *compiler) assignStmt(targets []syntax.Expr, value syntax.Expr) {
	if v := c.plainLocal(targets[0]); v != nil && len(targets) == 1 {
		c.exprTo(value, v.register)
		c.markAssigned(v)
		return
	}
	parts, unpacks := elementsOf(targets[0])
	if items, ok := elementsOf(value); ok && unpacks && len(targets) == 1 && len(items) == len(parts) && len(items) <= maxInRegisters &&
		!slices.ContainsFunc(items, isStarred) && !slices.ContainsFunc(parts, isStarred) {
		first := c.inRow(items)
		for i, part := range parts {
			c.assign(part, first+int32(i))
		}
		return
	}
	if len(targets) == 1 {
		c.assign(targets[0], c.expr(value))
		return
	}
	operand := c.exprInTemp(value)
	for _, target := range targets {
		c.assign(target, operand)
	}
}

func (c *compiler) assign(target syntax.Expr, value int32) {
	top := c.top
	switch t := target.(type) {
	case *syntax.Name:
		c.storeName(t.ID, value)
	case *syntax.Attribute:
		owner := c.expr(t.Value)
		c.locate(t.Dot)
		c.emit(opSetAttr, owner, value, c.site(t.Attr))
	case *syntax.Subscript:
		owner, key := c.expr(t.Value), c.expr(t.Slice)
		c.locate(t.Open)
		c.emit(opSetItem, owner, key, value)
	case *syntax.Starred:
		c.assign(t.Value, value)
	default:
		parts, _ := elementsOf(target)
		first := c.temps(len(parts))
		c.locate(target.Extent().From)
		if star := slices.IndexFunc(parts, isStarred); star >= 0 {
			spread := c.temps(1)
			c.intrinsic(gatherStarred, spread, value, c.constant(star), c.constant(len(parts)-star-1))
			value = spread
		}
		c.emit(opUnpack, first, value, int32(len(parts)))
		for i, part := range parts {
			c.assign(part, first+int32(i))
		}
	}
	c.top = top
}

func (c *compiler) augAssign(s *syntax.AugAssign) {
	apply := func(dest, old int32) {
		operand := c.expr(s.Value)
		c.locate(s.OpPos)
		c.binary(s.Op, dest, old, operand).flag = 1
	}
	switch t := s.Target.(type) {
	case *syntax.Name:
		old := c.expr(t)
		apply(old, old)
		c.storeName(t.ID, old)
	case *syntax.Attribute:
		owner, value := c.expr(t.Value), c.temps(1)
		c.locate(t.Dot)
		c.emit(opGetAttr, value, owner, c.site(t.Attr))
		apply(value, value)
		c.locate(t.Dot)
		c.emit(opSetAttr, owner, value, c.site(t.Attr))
	case *syntax.Subscript:
		owner, key, value := c.expr(t.Value), c.expr(t.Slice), c.temps(1)
		c.locate(t.Open)
		c.emit(opGetItem, value, owner, key)
		apply(value, value)
		c.locate(t.Open)
		c.emit(opSetItem, owner, key, value)
	}
}

func (c *compiler) annAssign(s *syntax.AnnAssign) {
	if s.Value != nil {
		c.assignStmt([]syntax.Expr{s.Target}, s.Value)
	}
	switch name, _ := s.Target.(*syntax.Name); {
	case c.scope.kind == classScope && s.Simple && c.shared.lazyAnnotations:
		c.effect(annotate, namespaceRegister, c.constant(c.scope.mangle(name.ID)), c.constant(unparse(s.Annotation)))
	case c.scope.kind == classScope && s.Simple:
		c.effect(annotate, namespaceRegister, c.constant(c.scope.mangle(name.ID)), c.expr(s.Annotation))
	case c.scope.kind != functionScope:
		c.evaluateAnnotation(s.Annotation)
	}
}

// evaluateAnnotation evaluates one whose value is not kept, since it can still fail.
func (c *compiler) evaluateAnnotation(annotation syntax.Expr) {
	if top := c.top; annotation != nil && !c.shared.lazyAnnotations && !isStarred(annotation) {
		c.expr(annotation)
		c.top = top
	}
}

func (c *compiler) delete(targets []syntax.Expr) {
	for _, target := range targets {
		top := c.top
		switch t := target.(type) {
		case *syntax.Name:
			if name := c.scope.mangle(t.ID); c.scope.find(name) == nil && !c.inClassNamespace(name) && !c.file.evaluated {
				c.effect(deleteGlobal, c.constant(int(c.shared.global(name))))
			} else {
				c.expr(t)
				c.storeName(t.ID, c.constant(unsetConstant{}))
			}
		case *syntax.Attribute:
			c.effect(deleteAttr, c.expr(t.Value), c.constant(c.scope.mangle(t.Attr)))
		case *syntax.Subscript:
			c.effect(deleteItem, c.expr(t.Value), c.expr(t.Slice))
		default:
			parts, _ := elementsOf(target)
			c.delete(parts)
		}
		c.top = top
	}
}

func (c *compiler) importStmt(s *syntax.Import) {
	module := c.temps(1)
	for _, alias := range s.Names {
		c.intrinsic(importModule, module, c.constant(alias.Name))
		if name := aliasName(alias); alias.AsName == "" && name != alias.Name {
			c.intrinsic(importModule, module, c.constant(name))
		}
		c.storeName(aliasName(alias), module)
	}
}

func (c *compiler) importFrom(s *syntax.ImportFrom) {
	if s.Module != "__future__" {
		c.importNames(importModule, strings.Repeat(".", s.Level)+s.Module, s.Names)
		return
	}
	for _, alias := range s.Names {
		if !listed("absolute_import annotations division generator_stop generators nested_scopes print_function unicode_literals with_statement", alias.Name) {
			panic(&syntax.Error{Pos: alias.From, Kind: syntax.Invalid, Msg: "future feature " + alias.Name + " is not defined"})
		}
		c.shared.lazyAnnotations = c.shared.lazyAnnotations || alias.Name == "annotations"
	}
}

func (c *compiler) importNames(find intrinsic, source string, names []*syntax.Alias) {
	module, value := c.temps(1), c.temps(1)
	c.intrinsic(find, module, c.constant(source))
	for _, alias := range names {
		c.locate(alias.From)
		if alias.Name == "*" {
			c.effect(importAll, module)
		} else {
			c.intrinsic(importName, value, module, c.constant(alias.Name))
			c.storeName(aliasName(alias), value)
		}
	}
}
