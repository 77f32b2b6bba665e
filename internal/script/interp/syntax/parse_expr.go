package syntax

// The levels of precedence, from the loosest.
const (
	levelOr = iota + 1
	levelAnd
	levelNot
	levelCompare
	levelBitOr
	levelBitXor
	levelBitAnd
	levelShift
	levelSum
	levelProduct
	levelUnary
	levelPower
)

// binaryOperator returns the operator that starts with a token, and its level. The level is 0 if there is none.
func binaryOperator(text string) (Op, int) {
	found := binaryOperators[text]
	return found.op, found.level
}

var binaryOperators = map[string]struct {
	op    Op
	level int
}{
	"or": {Or, levelOr}, "and": {And, levelAnd},
	"==": {Eq, levelCompare}, "!=": {NotEq, levelCompare}, "<": {Lt, levelCompare}, "<=": {LtE, levelCompare}, ">": {Gt, levelCompare},
	">=": {GtE, levelCompare}, "is": {Is, levelCompare}, "in": {In, levelCompare}, "not": {NotIn, levelCompare},
	"|": {BitOr, levelBitOr}, "^": {BitXor, levelBitXor}, "&": {BitAnd, levelBitAnd}, "<<": {LShift, levelShift}, ">>": {RShift, levelShift},
	"+": {Add, levelSum}, "-": {Sub, levelSum},
	"*": {Mult, levelProduct}, "/": {Div, levelProduct}, "//": {FloorDiv, levelProduct}, "%": {Mod, levelProduct}, "@": {MatMult, levelProduct},
	"**": {Pow, levelPower},
}

// nextOperator is binaryOperator for the next token.
func (p *parser) nextOperator() (Op, int) {
	op, level := binaryOperator(p.tok.text)
	if level == 0 || !p.at(p.tok.text) || !p.python && (op == Pow || op == Is) {
		return 0, 0
	}
	return op, level
}

// yieldOrExpressions parses what may stand on either side of an assignment.
func (p *parser) yieldOrExpressions() Expr {
	from := p.tok.From
	if !p.acceptPython("yield") {
		return p.expressions()
	}
	if value := p.expressionAfter("from"); value != nil {
		return &YieldFrom{p.since(from), value}
	}
	var value Expr
	if p.tok.startsExpr() {
		value = p.expressions()
	}
	return &Yield{p.since(from), value}
}

// expressions parses an expression, or a tuple without brackets.
func (p *parser) expressions() Expr {
	from := p.tok.From
	return p.tupleAfter(from, p.starExpression(), p.starExpression)
}

// tupleAfter returns first or, if a comma follows, the tuple without brackets that it starts.
func (p *parser) tupleAfter(from Pos, first Expr, item func() Expr) Expr {
	if !p.at(",") {
		return first
	}
	elements := []Expr{first}
	for p.accept(",") {
		if !p.tok.startsExpr() {
			if !p.python {
				fail(p.tok.From, Invalid, "unparenthesized tuple with trailing comma")
			}
			break
		}
		elements = append(elements, item())
	}
	return &Tuple{p.since(from), elements}
}

// starredOr parses *value if a star is next, and otherwise calls parse.
func (p *parser) starredOr(parse func() Expr) Expr {
	from := p.tok.From
	if !p.acceptPython("*") {
		return parse()
	}
	value := p.binary(levelBitOr)
	return &Starred{p.since(from), value}
}

func (p *parser) starExpression() Expr { return p.starredOr(p.expression) }

func (p *parser) starNamedExpression() Expr { return p.starredOr(p.namedExpression) }

func (p *parser) atNamedExpression() bool { return p.tok.kind == tokenName && p.ahead(1).is(":=") }

// namedExpression parses an expression in a place where := needs no brackets.
func (p *parser) namedExpression() Expr {
	if p.atNamedExpression() {
		target := &Name{Span: p.tok.Span}
		target.ID = p.name()
		p.target(target, "assign to")
		p.next()
		value := p.expression()
		return &NamedExpr{p.since(target.From), target, value}
	}
	e := p.expression()
	if p.at(":=") {
		fail(e.Extent().From, BadTarget, "cannot use assignment expressions with %s", describe(e))
	}
	return e
}

func (p *parser) expression() Expr {
	if p.at("lambda") {
		return p.lambda(p.expression)
	}
	from := p.tok.From
	body := p.binary(levelOr)
	if !p.accept("if") {
		return body
	}
	test := p.binary(levelOr)
	if !p.accept("else") {
		fail(from, MissingElse, "expected 'else' after 'if' expression")
	}
	p.enter()
	orElse := p.expression()
	p.leave()
	return &IfExp{p.since(from), test, body, orElse}
}

func (p *parser) lambda(body func() Expr) Expr {
	from := p.next().From
	p.enter()
	e := &Lambda{Args: p.parameters(":"), Body: body()}
	p.leave()
	e.Span = p.since(from)
	return e
}

// binary parses an expression whose operators have at least the given level.
func (p *parser) binary(minLevel int) Expr {
	p.enter()
	from := p.tok.From
	left := p.unary(minLevel)
	for op, level := p.nextOperator(); level >= minLevel; op, level = p.nextOperator() {
		switch level {
		case levelOr, levelAnd:
			values := []Expr{left}
			for p.accept(op.String()) {
				values = append(values, p.binary(level+1))
			}
			left = &BoolOp{p.since(from), op, values}
		case levelCompare:
			left = p.comparison(from, left)
		default:
			opPos := p.next().From
			right := p.binary(min(level+1, levelUnary)) // so ** groups to the right
			left = &BinOp{p.since(from), left, op, opPos, right}
		}
	}
	p.leave()
	return left
}

func (p *parser) comparison(from Pos, left Expr) Expr {
	e := &Compare{Left: left, OpPos: p.tok.From}
	for op, level := p.nextOperator(); level == levelCompare; op, level = p.nextOperator() {
		if !p.python && e.Ops != nil {
			fail(p.tok.From, ChainedComparison, "%s does not associate with %s", e.Ops[0], op)
		}
		p.next()
		if op == NotIn {
			p.expect("in")
		} else if op == Is && p.accept("not") {
			op = IsNot
		}
		e.Ops = append(e.Ops, op)
		e.Comparators = append(e.Comparators, p.binary(levelBitOr))
	}
	e.Span = p.since(from)
	return e
}

func (p *parser) unary(minLevel int) Expr {
	from := p.tok.From
	op, level := Not, levelUnary
	switch {
	case p.accept("-"):
		op = USub
	case p.accept("+"):
		op = UAdd
	case p.accept("~"):
		op = Invert
	case minLevel <= levelNot && p.accept("not"):
		level = levelNot
	default:
		return p.primary()
	}
	operand := p.binary(level)
	return &UnaryOp{p.since(from), op, operand}
}

// primary parses an atom with its attributes, calls and subscripts.
func (p *parser) primary() Expr {
	from := p.tok.From
	e := p.atom()
	for {
		at := p.tok.From
		switch {
		case p.accept("."):
			attr := p.name()
			e = &Attribute{p.since(from), e, at, attr}
		case p.at("("):
			args, keywords := p.arguments(true)
			e = &Call{p.since(from), e, at, args, keywords}
		case p.accept("["):
			index := p.subscript()
			p.close("]")
			e = &Subscript{p.since(from), e, at, index}
		default:
			return e
		}
	}
}

func (p *parser) subscript() Expr {
	from := p.tok.From
	if !p.python {
		return p.sliceOr(p.expressions)
	}
	var elements []Expr
	for elements == nil || p.accept(",") && !p.at("]") {
		if p.at("*") {
			elements = append(elements, p.starredArgument())
		} else {
			elements = append(elements, p.sliceOr(p.namedExpression))
		}
	}
	if _, starred := elements[0].(*Starred); len(elements) == 1 && !starred && !p.tokens[p.index-1].is(",") {
		return elements[0]
	}
	return &Tuple{p.since(from), elements}
}

// sliceOr parses a slice or an index. first parses the index, or the slice's lower bound.
func (p *parser) sliceOr(first func() Expr) Expr {
	from := p.tok.From
	named := p.atNamedExpression()
	s := &Slice{}
	if !p.at(":") {
		s.Lower = first()
	}
	if named || !p.accept(":") {
		return s.Lower
	}
	if p.tok.startsExpr() {
		s.Upper = p.expression()
	}
	if p.accept(":") && p.tok.startsExpr() {
		s.Step = p.expression()
	}
	s.Span = p.since(from)
	return s
}
