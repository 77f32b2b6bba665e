package syntax

func (p *parser) atom() Expr {
	t := p.tok
	switch {
	case t.kind == tokenName:
		return &Name{t.Span, p.name()}
	case t.kind == tokenNumber:
		return &Constant{t.Span, numberValue(p.next(), p.dialect)}
	case t.kind == tokenString || t.kind == tokenFStringStart:
		return p.strings()
	case p.accept("("):
		return p.parenthesized(t.From)
	case p.accept("["):
		return p.list(t.From)
	case p.accept("{"):
		return p.dictOrSet(t.From)
	case p.accept("None"):
		return &Constant{t.Span, nil}
	case p.accept("True"), p.accept("False"):
		return &Constant{t.Span, t.text == "True"}
	case p.accept("..."):
		return &Constant{t.Span, Ellipsis{}}
	case t.kind == tokenNewline:
		fail(t.From, MissingValue, "invalid syntax")
	}
	p.unexpected()
	return nil
}

// parenthesized parses what follows an opening round bracket: a group, a tuple or a generator expression.
func (p *parser) parenthesized(from Pos) Expr {
	if p.accept(")") {
		return &Tuple{Span: p.since(from)}
	}
	if p.atPython("yield") {
		e := p.yieldOrExpressions()
		p.close(")")
		return e
	}
	first := p.starNamedExpression()
	switch {
	case p.atPython("for"):
		generators := p.comprehension(first, ")")
		return &GeneratorExp{p.since(from), first, generators}
	case p.at(","):
		elements := p.elements(first, ")")
		return &Tuple{p.since(from), elements}
	}
	p.close(")")
	if starred, ok := first.(*Starred); ok {
		fail(starred.From, Misplaced, "cannot use starred expression here")
	}
	return first
}

// elements parses the rest of a tuple, list or set.
func (p *parser) elements(first Expr, closer string) []Expr {
	elements := []Expr{first}
	for p.accept(",") && !p.at(closer) {
		elements = append(elements, p.starNamedExpression())
	}
	p.close(closer)
	return elements
}

func (p *parser) list(from Pos) Expr {
	if p.accept("]") {
		return &List{Span: p.since(from)}
	}
	first := p.starNamedExpression()
	if p.at("for") {
		generators := p.comprehension(first, "]")
		return &ListComp{p.since(from), first, generators}
	}
	elements := p.elements(first, "]")
	return &List{p.since(from), elements}
}

func (p *parser) dictOrSet(from Pos) Expr {
	if p.accept("}") {
		return &Dict{Span: p.since(from)}
	}
	if p.atPython("**") {
		return p.dict(from, nil)
	}
	notKey := p.atNamedExpression() || p.at("*")
	first := p.starNamedExpression()
	switch {
	case !p.python || !notKey && (p.at(":") || p.at("=")):
		return p.dict(from, first)
	case p.at("for"):
		generators := p.comprehension(first, "}")
		return &SetComp{p.since(from), first, generators}
	}
	elements := p.elements(first, "}")
	return &Set{p.since(from), elements}
}

// dict parses a dict or a dict comprehension after its first key, which is nil if ** is next.
func (p *parser) dict(from Pos, key Expr) Expr {
	value := p.dictValue(key)
	if p.at("for") {
		if key == nil {
			fail(from, Misplaced, "dict unpacking cannot be used in dict comprehension")
		}
		generators := p.comprehension(value, "}")
		return &DictComp{p.since(from), key, value, generators}
	}
	e := &Dict{Keys: []Expr{key}, Values: []Expr{value}}
	for p.accept(",") && !p.at("}") {
		key = nil
		if !p.atPython("**") {
			key = p.expression()
		}
		e.Keys = append(e.Keys, key)
		e.Values = append(e.Values, p.dictValue(key))
	}
	p.close("}")
	e.Span = p.since(from)
	return e
}

func (p *parser) dictValue(key Expr) Expr {
	switch {
	case key == nil:
		p.next()
		return p.binary(levelBitOr)
	case !p.accept(":"):
		fail(p.tok.From, BadDict, "':' expected after dictionary key")
	case p.at(",") || p.at("}"):
		fail(p.tok.From, BadDict, "expression expected after dictionary key and ':'")
	}
	return p.expression()
}

// comprehension parses the clauses that follow element, and the closing bracket.
func (p *parser) comprehension(element Expr, closer string) []*Comprehension {
	generators := p.clauses(element)
	p.close(closer)
	return generators
}

func (p *parser) clauses(element Expr) []*Comprehension {
	if starred, ok := element.(*Starred); ok {
		fail(starred.From, Misplaced, "iterable unpacking cannot be used in comprehension")
	}
	var generators []*Comprehension
	for p.at("for") {
		from := p.next().From
		c := &Comprehension{Target: p.loopTarget(), Iter: p.binary(levelOr)}
		for p.accept("if") {
			c.Ifs = append(c.Ifs, p.filter())
		}
		c.Span = p.since(from)
		generators = append(generators, c)
	}
	return generators
}

// filter parses the condition of a comprehension's if clause.
func (p *parser) filter() Expr {
	if !p.python && p.at("lambda") {
		return p.lambda(p.filter)
	}
	return p.binary(levelOr)
}
