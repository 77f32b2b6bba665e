package syntax

import "strings"

// simpleLine appends the statements of one line, which semicolons separate.
func (p *parser) simpleLine(body []Stmt) []Stmt {
	for {
		body = append(body, p.simpleStatement())
		if !p.accept(";") || p.tok.kind == tokenNewline {
			break
		}
	}
	switch {
	case p.tok.kind == tokenNewline:
		p.next()
	case p.at(":"):
		fail(p.tok.From, StrayColon, "invalid syntax")
	case p.tok.startsValue() && p.tokens[p.index-1].text == "print":
		fail(p.tok.From, Invalid, "Missing parentheses in call to 'print'. Did you mean print(...)?")
	case p.tok.startsValue():
		fail(p.tok.From, MissingComma, "invalid syntax")
	default:
		p.unexpected()
	}
	return body
}

func (p *parser) atStatementEnd() bool { return p.tok.kind == tokenNewline || p.at(";") }

func (p *parser) simpleStatement() Stmt {
	from := p.tok.From
	switch {
	case p.accept("pass"):
		return &Pass{p.since(from)}
	case p.accept("break"):
		return &Break{p.since(from)}
	case p.accept("continue"):
		return &Continue{p.since(from)}
	case p.accept("return"):
		var value Expr
		if !p.atStatementEnd() {
			value = p.expressions()
		}
		return &Return{p.since(from), value}
	case p.accept("load"):
		return p.load(from)
	case p.python && p.tok.kind == tokenKeyword:
		if statement := p.pythonStatement(from); statement != nil {
			return statement
		}
	case p.python && p.atWord("type") && p.ahead(1).kind == tokenName && (p.ahead(2).is("=") || p.ahead(2).is("[")):
		refuse(from, "the type statement", "Leave out the word type, as in Point = tuple[int, int].")
	}
	return p.assignment(from)
}

// pythonStatement parses a simple statement that Starlark lacks, or returns nil.
func (p *parser) pythonStatement(from Pos) Stmt {
	switch {
	case p.accept("del"):
		targets := []Expr{p.target(p.starExpression(), "delete")}
		for p.accept(",") && !p.atStatementEnd() {
			targets = append(targets, p.target(p.starExpression(), "delete"))
		}
		return &Delete{p.since(from), targets}
	case p.accept("raise"):
		var exception, cause Expr
		if !p.atStatementEnd() {
			exception = p.expression()
			cause = p.expressionAfter("from")
		}
		return &Raise{p.since(from), exception, cause}
	case p.accept("assert"):
		test := p.expression()
		msg := p.expressionAfter(",")
		return &Assert{p.since(from), test, msg}
	case p.accept("global"):
		names := p.names(",")
		return &Global{p.since(from), names}
	case p.accept("nonlocal"):
		names := p.names(",")
		return &Nonlocal{p.since(from), names}
	case p.accept("import"):
		names := p.aliases(p.dottedName)
		if p.at("from") {
			fail(from, Invalid, "Did you mean to use 'from ... import ...' instead?")
		}
		return &Import{p.since(from), names}
	case p.accept("from"):
		return p.importFrom(from)
	}
	return nil
}

// expressionAfter parses the given token and an expression, or returns nil if that token is not next.
func (p *parser) expressionAfter(text string) Expr {
	if !p.accept(text) {
		return nil
	}
	return p.expression()
}

func (p *parser) names(separator string) []string {
	names := []string{p.name()}
	for p.accept(separator) {
		names = append(names, p.name())
	}
	return names
}

func (p *parser) dottedName() string { return strings.Join(p.names("."), ".") }

func (p *parser) alias(name func() string) *Alias {
	from := p.tok.From
	alias := &Alias{Name: name()}
	if p.accept("as") {
		alias.AsName = p.name()
	}
	alias.Span = p.since(from)
	return alias
}

func (p *parser) aliases(name func() string) []*Alias {
	aliases := []*Alias{p.alias(name)}
	for p.accept(",") {
		if p.tok.kind == tokenNewline {
			fail(p.tok.From, MissingValue, "trailing comma not allowed without surrounding parentheses")
		}
		aliases = append(aliases, p.alias(name))
	}
	return aliases
}

func (p *parser) importFrom(from Pos) Stmt {
	s := &ImportFrom{}
	for p.at(".") || p.at("...") {
		s.Level += len(p.next().text)
	}
	if s.Level == 0 || !p.at("import") {
		s.Module = p.dottedName()
	}
	p.expect("import")
	switch {
	case p.at("*"):
		s.Names = []*Alias{{Span: p.next().Span, Name: "*"}}
	case !p.ahead(1).is(")") && p.accept("("):
		p.commaList(")", func() { s.Names = append(s.Names, p.alias(p.name)) })
	default:
		s.Names = p.aliases(p.name)
	}
	s.Span = p.since(from)
	return s
}

func (p *parser) load(from Pos) Stmt {
	p.expect("(")
	s := &Load{ModulePos: p.tok.From}
	s.Module = p.loadOperand()
	for p.accept(",") && !p.at(")") {
		alias := &Alias{Span: p.tok.Span}
		if p.tok.kind == tokenName && p.ahead(1).is("=") {
			alias.AsName = p.name()
			p.next()
		}
		alias.Name = p.loadOperand()
		alias.To = p.end
		switch {
		case alias.Name == "":
			fail(alias.From, BadLoad, "load: empty identifier")
		case alias.Name[0] == '_':
			fail(alias.From, BadLoad, "load: names with leading underscores are not exported: %s", alias.Name)
		}
		s.Names = append(s.Names, alias)
	}
	p.close(")")
	if len(s.Names) == 0 {
		fail(from, BadLoad, "load statement must import at least 1 symbol")
	}
	s.Span = p.since(from)
	return s
}

func (p *parser) loadOperand() string {
	from := p.tok.From
	if p.tok.kind == tokenString {
		if text, ok := p.strings().(*Constant).Value.(string); ok {
			return text
		}
	}
	fail(from, BadLoad, "load operand must be a string literal")
	return ""
}

// assignment parses an assignment of any kind, or an expression statement.
func (p *parser) assignment(from Pos) Stmt {
	left := p.yieldOrExpressions()
	switch {
	case p.atPython(":") && p.ahead(1).kind != tokenNewline:
		return p.annotated(from, left)
	case p.at("="):
		s := &Assign{Value: left}
		for (p.python || s.Targets == nil) && p.accept("=") {
			s.Targets = append(s.Targets, p.target(s.Value, "assign to"))
			s.Value = p.yieldOrExpressions()
		}
		s.Span = p.since(from)
		return s
	case p.tok.kind == tokenOperator && strings.HasSuffix(p.tok.text, "="):
		op, level := binaryOperator(strings.TrimSuffix(p.tok.text, "="))
		if level == 0 {
			p.unexpected()
		}
		if !isSingleTarget(left) {
			fail(from, BadTarget, "'%s' is an illegal expression for augmented assignment", describe(left))
		}
		s := &AugAssign{Target: p.target(left, "assign to"), Op: op, OpPos: p.next().From, Value: p.yieldOrExpressions()}
		s.Span = p.since(from)
		return s
	}
	return &ExprStmt{p.since(from), left}
}

func (p *parser) annotated(from Pos, target Expr) Stmt {
	switch target.(type) {
	case *Name, *Attribute, *Subscript:
	case *Tuple, *List:
		fail(from, BadTarget, "only single target (not %s) can be annotated", describe(target))
	default:
		fail(from, BadTarget, "illegal target for annotation")
	}
	p.next()
	_, isName := target.(*Name)
	s := &AnnAssign{Target: p.target(target, "assign to"), Annotation: p.expression(), Simple: isName && target.Extent().From == from}
	if p.accept("=") {
		s.Value = p.yieldOrExpressions()
	}
	s.Span = p.since(from)
	return s
}
