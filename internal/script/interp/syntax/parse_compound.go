package syntax

// statement appends one compound statement, or the simple statements of one line.
func (p *parser) statement(body []Stmt) []Stmt {
	switch {
	case p.at("if"):
		return append(body, p.ifStatement())
	case p.at("for"):
		return append(body, p.forStatement())
	case p.at("while"):
		return append(body, p.whileStatement())
	case p.at("def"), p.atPython("class"), p.at("@"):
		return append(body, p.definition())
	case p.atPython("try"):
		return append(body, p.tryStatement())
	case p.atPython("with"):
		return append(body, p.withStatement())
	case p.python && p.atMatchStatement():
		return append(body, p.matchStatement())
	case p.at("else"), p.at("elif"), p.atPython("except"), p.atPython("finally"):
		fail(p.tok.From, StrayClause, "invalid syntax")
	}
	return p.simpleLine(body)
}

// colon consumes the colon that ends the header of a block.
func (p *parser) colon() {
	switch {
	case p.accept(":"):
	case p.tok.kind == tokenNewline:
		fail(p.tok.From, MissingColon, "expected ':'")
	case p.at("="):
		p.strayAssign()
	default:
		p.unexpected()
	}
}

// indent consumes the line break and the indentation that start a block.
func (p *parser) indent(keyword *token) {
	p.next()
	if p.tok.kind == tokenError {
		p.unexpected()
	}
	if p.tok.kind != tokenIndent {
		header := "'" + keyword.text + "' statement"
		switch keyword.text {
		case "def":
			header = "function definition"
		case "class":
			header = "class definition"
		}
		fail(keyword.From, MissingBlock, "expected an indented block after %s on line %d", header, keyword.From.Line)
	}
	p.next()
}

// block parses the colon and the body of the clause that starts with keyword.
func (p *parser) block(keyword *token) []Stmt {
	p.colon()
	if p.tok.kind != tokenNewline {
		return p.simpleLine(nil)
	}
	p.indent(keyword)
	var body []Stmt
	for p.tok.kind != tokenDedent {
		body = p.statement(body)
	}
	p.next()
	return body
}

// pythonClause parses a clause such as else, if it is next and the dialect is Python.
func (p *parser) pythonClause(keyword string) (at Pos, body []Stmt) {
	if !p.atPython(keyword) {
		return Pos{}, nil
	}
	at = p.tok.From
	return at, p.block(p.next())
}

func (p *parser) ifStatement() Stmt {
	var chain []*If
	for chain == nil || p.at("elif") {
		keyword := p.next()
		s := &If{Span: keyword.Span, Elif: chain != nil, Test: p.namedExpression(), Body: p.block(keyword)}
		if s.Elif {
			chain[len(chain)-1].OrElse = []Stmt{s}
		}
		chain = append(chain, s)
	}
	if last := chain[len(chain)-1]; p.at("else") {
		last.ElsePos = p.tok.From
		last.OrElse = p.block(p.next())
	}
	for _, s := range chain {
		s.To = p.end
	}
	return chain[0]
}

func (p *parser) forStatement() Stmt {
	keyword := p.next()
	s := &For{Target: p.loopTarget(), Iter: p.expressions(), Body: p.block(keyword)}
	s.ElsePos, s.OrElse = p.pythonClause("else")
	s.Span = p.since(keyword.From)
	return s
}

func (p *parser) whileStatement() Stmt {
	keyword := p.next()
	s := &While{Test: p.namedExpression(), Body: p.block(keyword)}
	s.ElsePos, s.OrElse = p.pythonClause("else")
	s.Span = p.since(keyword.From)
	return s
}

// definition parses a def or class statement, with its decorators.
func (p *parser) definition() Stmt {
	var decorators []Expr
	for p.accept("@") {
		decorators = append(decorators, p.namedExpression())
		if p.tok.kind != tokenNewline {
			p.unexpected()
		}
		p.next()
	}
	if !p.at("def") && !p.at("class") {
		p.unexpected()
	}
	keyword := p.next()
	namePos := p.tok.From
	name := p.name()
	if p.atPython("[") {
		refuse(p.tok.From, "a list of type parameters", "Leave out the square brackets and what is between them.")
	}
	if keyword.text == "class" {
		s := &ClassDef{Name: name, NamePos: namePos, DecoratorList: decorators}
		if p.at("(") {
			s.Bases, s.Keywords = p.arguments(false)
		}
		s.Body = p.block(keyword)
		s.Span = p.since(keyword.From)
		return s
	}
	if !p.accept("(") {
		fail(p.tok.From, Invalid, "expected '('")
	}
	s := &FunctionDef{Name: name, NamePos: namePos, DecoratorList: decorators, Args: p.parameters(")")}
	s.Returns = p.expressionAfter("->")
	s.Body = p.block(keyword)
	s.Span = p.since(keyword.From)
	return s
}

func (p *parser) tryStatement() Stmt {
	keyword := p.next()
	s := &Try{Body: p.block(keyword)}
	for p.at("except") {
		if n := len(s.Handlers); n > 0 && s.Handlers[n-1].Type == nil {
			fail(s.Handlers[n-1].From, Misplaced, "default 'except:' must be last")
		}
		s.Handlers = append(s.Handlers, p.exceptHandler())
	}
	if s.Handlers != nil {
		s.ElsePos, s.OrElse = p.pythonClause("else")
	}
	s.FinallyPos, s.FinalBody = p.pythonClause("finally")
	if s.Handlers == nil && s.FinalBody == nil {
		fail(keyword.From, MissingHandler, "expected 'except' or 'finally' block")
	}
	s.Span = p.since(keyword.From)
	return s
}

func (p *parser) exceptHandler() *ExceptHandler {
	keyword := p.next()
	if p.at("*") {
		refuse(keyword.From, "except*", "Write except, without the star.")
	}
	h := &ExceptHandler{}
	if !p.at(":") && p.tok.kind != tokenNewline {
		h.Type = p.expression()
		if p.at(",") {
			fail(h.Type.Extent().From, Invalid, "multiple exception types must be parenthesized")
		}
		if p.accept("as") {
			h.Name = p.name()
		}
	}
	h.Body = p.block(keyword)
	h.Span = p.since(keyword.From)
	return h
}

func (p *parser) withStatement() Stmt {
	keyword := p.next()
	s := &With{Items: p.bracketedWithItems()}
	for s.Items == nil || p.accept(",") {
		s.Items = append(s.Items, p.withItem())
	}
	s.Body = p.block(keyword)
	s.Span = p.since(keyword.From)
	return s
}

// bracketedWithItems parses (a as b, c), or returns nil if the next bracket starts an expression.
func (p *parser) bracketedWithItems() []*WithItem {
	start := *p
	var items []*WithItem
	if p.accept("(") {
		err := catch(func() { p.commaList(")", func() { items = append(items, p.withItem()) }) })
		if err == nil && items != nil && (p.at(":") || p.tok.kind == tokenNewline) {
			return items
		}
	}
	*p = start
	return nil
}

func (p *parser) withItem() *WithItem {
	from := p.tok.From
	item := &WithItem{ContextExpr: p.expression()}
	if p.accept("as") {
		item.OptionalVars = p.target(p.starExpression(), "assign to")
	}
	item.Span = p.since(from)
	return item
}
