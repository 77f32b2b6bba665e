package interp

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// This file compiles whatever has a scope of its own.

// inner returns the compiler for a frame inside this one.
func (c *compiler) inner(node syntax.Node, name string) *compiler {
	qualname := name
	switch _, isGlobal := c.scope.declared[name]; {
	case isGlobal || c.scope.frame.kind == moduleScope:
	case c.scope.frame.kind == functionScope:
		qualname = c.qualname + ".<locals>." + name
	default:
		qualname = c.qualname + "." + name
	}
	inner := c.shared.newCompiler(node, name, qualname)
	for _, v := range inner.scope.free {
		inner.captured = append(inner.captured, c.cellRegister(v))
	}
	return inner
}

// closure emits the making of a function, with n defaults from a register.
func (c *compiler) closure(inner *compiler, dest, defaults int32, n int) {
	c.children = append(c.children, inner.finish())
	c.locate(inner.defined)
	c.emit(opFunction, dest, defaults, int32(len(c.children)-1)).n = uint16(n)
}

func (c *compiler) function(node syntax.Node, name string, args *syntax.Arguments, dest int32, body func(inner *compiler)) {
	const maxParameters = 1000
	unnamed := len(args.PosOnlyArgs)
	positional := unnamed + len(args.Args)
	named := positional + len(args.KwOnlyArgs)
	if named > maxParameters {
		panic(&syntax.Error{Pos: args.From, Kind: syntax.TooComplex, Msg: "too many parameters", Remedy: "Pass a list or a dict."})
	}
	defaults := slices.Concat(make([]syntax.Expr, positional-len(args.Defaults)), args.Defaults, args.KwDefaults)
	if !slices.ContainsFunc(defaults, func(e syntax.Expr) bool { return e != nil }) {
		defaults = nil
	}
	first := c.temps(len(defaults))
	for i, e := range defaults {
		if e == nil {
			c.move(first+int32(i), c.constant(unsetConstant{}))
		} else {
			c.exprTo(e, first+int32(i))
		}
	}
	for _, arg := range args.All() {
		c.evaluateAnnotation(arg.Annotation)
	}
	inner := c.inner(node, name)
	inner.unnamed, inner.positional, inner.named, inner.exact = unnamed, positional, named, named
	inner.variadic, inner.keywords = args.VarArg != nil, args.KwArg != nil
	if inner.variadic || inner.keywords || named > positional {
		inner.exact = -1
	}
	body(inner)
	c.closure(inner, dest, first, len(defaults))
}

func (c *compiler) functionDef(s *syntax.FunctionDef, dest int32) {
	c.function(s, s.Name, s.Args, dest, func(inner *compiler) {
		c.evaluateAnnotation(s.Returns)
		inner.doc = inner.docstring(s.Body)
		inner.lines = append(inner.lines, lineProbe{0, s.From.Line})
		inner.block(s.Body)
	})
}

// decorated compiles a def or a class statement.
func (c *compiler) decorated(decorators []syntax.Expr, name string, define func(dest int32)) {
	first := c.inRow(decorators)
	define(c.temps(1))
	for i := len(decorators) - 1; i >= 0; i-- {
		c.locate(decorators[i].Extent().From)
		c.emit(opCall, first+int32(i), first+int32(i), 0).n = 1
	}
	c.storeName(name, first)
}

func (c *compiler) classDef(s *syntax.ClassDef, dest int32) {
	inner := c.inner(s, s.Name)
	inner.positional, inner.named, inner.exact = 1, 1, 1
	module := inner.temps(1)
	inner.emit(opLoadGlobal, module, c.shared.global("__name__"), 0)
	inner.effect(storeName, namespaceRegister, c.constant("__module__"), module)
	inner.effect(storeName, namespaceRegister, c.constant("__qualname__"), c.constant(inner.qualname))
	if doc := inner.docstring(s.Body); doc.Given() {
		inner.effect(storeName, namespaceRegister, c.constant("__doc__"), c.constant(doc))
	}
	inner.block(s.Body)
	if cell := inner.scope.classCell; cell.captured {
		inner.emit(opReturn, 0, cell.register, 0)
	}
	c.closure(inner, c.temps(1), 0, 0)
	c.spreadCall(makeClass, s.Bases, s.Keywords, s.From, dest)
}

func (c *compiler) comprehension(expr syntax.Expr, dest int32) {
	result := c.temps(1)
	var clauses []*syntax.Comprehension
	var add func()
	switch e := expr.(type) {
	case *syntax.ListComp:
		c.emit(opList, result, 0, 0)
		clauses, add = e.Generators, func() { c.emit(opAppend, result, c.expr(e.Elt), 0) }
	case *syntax.SetComp:
		c.intrinsic(makeSet, result)
		clauses, add = e.Generators, func() { c.effect(addToSet, result, c.expr(e.Elt)) }
	case *syntax.DictComp:
		c.intrinsic(makeDict, result)
		clauses, add = e.Generators, func() {
			key := c.expr(e.Key)
			c.emit(opSetItem, result, key, c.expr(e.Value))
		}
	}
	iterable := c.loopIterable(clauses[0].Target, clauses[0].Iter)
	outer := c.scope
	c.scope = c.shared.scopes[expr]
	for _, v := range c.scope.order {
		if v.captured && !c.isStarlark() { // Starlark's are variables of the function
			c.emit(opMakeCell, v.register, 0, 0)
		}
	}
	from := c.here()
	c.clauses(clauses, iterable, add)
	for _, v := range c.scope.order {
		c.inlineVariables = append(c.inlineVariables, inlineVariable{v.register, from, c.here()})
	}
	c.scope = outer
	c.move(dest, result)
}

// clauses compiles the nested loops of a comprehension. The first one's iterable has been evaluated.
func (c *compiler) clauses(clauses []*syntax.Comprehension, iterable int32, innermost func()) {
	clause := clauses[0]
	c.forLoop(clause.Target, iterable, clause.Iter.Extent().From, func(loop *block) {
		for _, test := range clause.Ifs {
			loop.continues = append(loop.continues, c.condition(test, false)...)
		}
		if len(clauses) > 1 {
			c.clauses(clauses[1:], c.loopIterable(clauses[1].Target, clauses[1].Iter), innermost)
		} else {
			innermost()
		}
	})
}

func (c *compiler) generatorExp(e *syntax.GeneratorExp, dest int32) {
	function := c.temps(2)
	c.intrinsic(getIterator, function+1, c.expr(e.Generators[0].Iter))
	inner := c.inner(e, "<genexpr>")
	inner.positional, inner.named, inner.exact = 1, 1, 1
	inner.clauses(e.Generators, 0, func() { inner.emit(opYield, inner.temps(1), inner.expr(e.Elt), 0) })
	c.closure(inner, function, 0, 0)
	c.emit(opCall, dest, function, 0).n = 1
}
