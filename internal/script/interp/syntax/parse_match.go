package syntax

// atMatchStatement reports whether the line starts a match statement. The word match is also a valid name.
func (p *parser) atMatchStatement() bool {
	if !p.atWord("match") || !p.ahead(1).startsExpr() {
		return false
	}
	n := 1
	for p.ahead(n).kind > tokenNewline {
		n++
	}
	return p.ahead(n-1).is(":") || p.ahead(1).startsValue()
}

func (p *parser) matchStatement() Stmt {
	keyword := p.next()
	from := p.tok.From
	s := &Match{Subject: p.tupleAfter(from, p.starNamedExpression(), p.starNamedExpression)}
	p.colon()
	if p.tok.kind != tokenNewline {
		p.unexpected()
	}
	p.indent(keyword)
	for p.tok.kind != tokenDedent {
		if !p.atWord("case") {
			p.unexpected()
		}
		s.Cases = append(s.Cases, p.matchCase())
	}
	p.next()
	s.Span = p.since(keyword.From)
	return s
}

func (p *parser) matchCase() *MatchCase {
	keyword := p.next()
	from := p.tok.From
	c := &MatchCase{Pattern: p.starPattern()}
	if _, star := c.Pattern.(*MatchStar); star && !p.at(",") {
		p.unexpected()
	}
	if p.at(",") {
		patterns := []Pattern{c.Pattern}
		for p.accept(",") && p.tok.startsExpr() {
			patterns = append(patterns, p.starPattern())
		}
		c.Pattern = &MatchSequence{p.since(from), patterns}
	}
	if p.accept("if") {
		c.Guard = p.namedExpression()
	}
	c.Body = p.block(keyword)
	c.Span = p.since(keyword.From)
	return c
}

// starPattern parses an element of a sequence pattern.
func (p *parser) starPattern() Pattern {
	from := p.tok.From
	if !p.accept("*") {
		return p.pattern()
	}
	name := p.name()
	if name == "_" {
		name = ""
	}
	return &MatchStar{p.since(from), name}
}

func (p *parser) pattern() Pattern {
	from := p.tok.From
	pattern := p.closedPattern()
	if p.at("|") {
		alternatives := []Pattern{pattern}
		for p.accept("|") {
			alternatives = append(alternatives, p.closedPattern())
		}
		pattern = &MatchOr{p.since(from), alternatives}
	}
	if !p.accept("as") {
		return pattern
	}
	name := p.captureName()
	return &MatchAs{p.since(from), pattern, name}
}

func (p *parser) captureName() string {
	if p.atWord("_") {
		fail(p.tok.From, BadPattern, "cannot use '_' as a target")
	}
	return p.name()
}

func (p *parser) closedPattern() Pattern {
	from := p.tok.From
	switch {
	case p.accept("("):
		patterns := p.patterns(")")
		if len(patterns) != 1 || p.tokens[p.index-2].is(",") {
			return &MatchSequence{p.since(from), patterns}
		}
		if _, star := patterns[0].(*MatchStar); star {
			fail(from, BadPattern, "invalid syntax")
		}
		return patterns[0]
	case p.accept("["):
		patterns := p.patterns("]")
		return &MatchSequence{p.since(from), patterns}
	case p.accept("{"):
		return p.mappingPattern(from)
	case p.atWord("_"):
		return &MatchAs{Span: p.next().Span}
	case p.at("None"), p.at("True"), p.at("False"):
		return &MatchSingleton{p.ahead(0).Span, p.atom().(*Constant).Value}
	}
	isName := p.tok.kind == tokenName
	value := p.patternValue()
	if isName && p.accept("(") {
		return p.classPattern(from, value)
	}
	if name, ok := value.(*Name); ok {
		return &MatchAs{Span: name.Span, Name: name.ID}
	}
	return &MatchValue{p.since(from), value}
}

func (p *parser) patterns(closer string) []Pattern {
	var patterns []Pattern
	p.commaList(closer, func() { patterns = append(patterns, p.starPattern()) })
	return patterns
}

// patternValue parses a literal, a negative number, or a name that may be dotted.
func (p *parser) patternValue() Expr {
	from := p.tok.From
	if p.ahead(1).kind == tokenNumber && p.accept("-") {
		number := p.atom()
		return &UnaryOp{p.since(from), USub, number}
	}
	if !p.tok.startsValue() {
		p.unexpected()
	}
	isName := p.tok.kind == tokenName
	value := p.atom()
	for isName && p.at(".") {
		dot := p.next().From
		attr := p.name()
		value = &Attribute{p.since(from), value, dot, attr}
	}
	if _, formatted := value.(*JoinedStr); formatted {
		fail(from, BadPattern, "patterns may only match literals and attribute lookups")
	}
	return value
}

func (p *parser) mappingPattern(from Pos) Pattern {
	m := &MatchMapping{}
	p.commaList("}", func() {
		if m.Rest != "" {
			p.unexpected()
		}
		if p.accept("**") {
			m.Rest = p.captureName()
			return
		}
		key := p.patternValue()
		if name, ok := key.(*Name); ok {
			fail(name.From, BadPattern, "mapping pattern keys may only match literals and attribute lookups")
		}
		p.expect(":")
		m.Keys = append(m.Keys, key)
		m.Patterns = append(m.Patterns, p.pattern())
	})
	m.Span = p.since(from)
	return m
}

func (p *parser) classPattern(from Pos, class Expr) Pattern {
	m := &MatchClass{Cls: class}
	named := map[string]bool{}
	p.commaList(")", func() {
		at := p.tok.From
		if !p.ahead(1).is("=") {
			if m.KwdAttrs != nil {
				fail(at, BadPattern, "positional patterns follow keyword patterns")
			}
			m.Patterns = append(m.Patterns, p.pattern())
			return
		}
		attr := p.name()
		if named[attr] {
			fail(at, BadPattern, "attribute name repeated in class pattern: %s", attr)
		}
		named[attr] = true
		p.next()
		m.KwdAttrs = append(m.KwdAttrs, attr)
		m.KwdPatterns = append(m.KwdPatterns, p.pattern())
	})
	m.Span = p.since(from)
	return m
}
