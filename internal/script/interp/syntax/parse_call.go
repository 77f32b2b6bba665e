package syntax

// maxStarlarkArguments limits the positional arguments of a call, and also the named ones.
const maxStarlarkArguments = 255

// argumentList collects the arguments of a call.
type argumentList struct {
	args             []Expr
	keywords         []*Keyword
	named            map[string]bool
	star, doubleStar bool // whether there has been such an argument
}

// arguments parses a bracketed list of arguments. If ofCall is false, they are a class's bases.
func (p *parser) arguments(ofCall bool) ([]Expr, []*Keyword) {
	open := p.next().From
	var list argumentList
	p.commaList(")", func() {
		if !p.python {
			p.checkStarlarkOrder(&list)
		}
		switch {
		case p.at("**") || p.tok.kind == tokenName && p.ahead(1).is("="):
			p.keywordArgument(&list)
		case p.at("*"):
			if list.doubleStar {
				fail(p.tok.From, BadArguments, "iterable argument unpacking follows keyword argument unpacking")
			}
			list.star = true
			list.args = append(list.args, p.starredArgument())
		default:
			p.positionalArgument(&list, open, ofCall)
		}
	})
	positional := len(list.args)
	if list.star {
		positional--
	}
	if !p.python && max(positional, len(list.named)) > maxStarlarkArguments {
		tooComplex(open, "too many arguments in one call")
	}
	return list.args, list.keywords
}

// checkStarlarkOrder checks that only **kwargs follows *args, and that nothing follows **kwargs.
func (p *parser) checkStarlarkOrder(list *argumentList) {
	switch {
	case list.doubleStar:
		fail(p.tok.From, BadArguments, "argument may not follow **kwargs")
	case list.star && !p.at("**"):
		fail(p.tok.From, BadArguments, "argument may not follow *args")
	}
}

func (p *parser) starredArgument() Expr {
	from := p.next().From
	value := p.expression()
	return &Starred{p.since(from), value}
}

func (p *parser) keywordArgument(list *argumentList) {
	from := p.tok.From
	keyword := &Keyword{}
	if p.accept("**") {
		list.doubleStar = true
	} else {
		keyword.Arg = p.name()
		p.next()
		if list.named[keyword.Arg] {
			fail(from, BadArguments, "keyword argument repeated: %s", keyword.Arg)
		}
		if p.at(",") || p.at(")") {
			fail(from, BadArguments, "expected argument value expression")
		}
		if list.named == nil {
			list.named = map[string]bool{}
		}
		list.named[keyword.Arg] = true
	}
	keyword.Value = p.expression()
	keyword.Span = p.since(from)
	list.keywords = append(list.keywords, keyword)
}

func (p *parser) positionalArgument(list *argumentList, open Pos, ofCall bool) {
	from := p.tok.From
	arg := p.namedExpression()
	switch {
	case p.at("="):
		fail(from, StrayAssign, `expression cannot contain assignment, perhaps you meant "=="?`)
	case p.atPython("for"):
		generators := p.clauses(arg)
		if !ofCall || list.args != nil || list.keywords != nil || p.at(",") {
			fail(from, BareGenerator, "Generator expression must be parenthesized")
		}
		arg = &GeneratorExp{Span{open, p.tok.To}, arg, generators}
	case list.doubleStar:
		fail(from, BadArguments, "positional argument follows keyword argument unpacking")
	case list.keywords != nil:
		fail(from, BadArguments, "positional argument follows keyword argument")
	}
	list.args = append(list.args, arg)
}

// parameterList collects the parameters of a function.
type parameterList struct {
	Arguments
	annotated bool // whether they may have annotations
	star      *token
	named     map[string]bool
}

// parameters parses the parameters of a def or a lambda, and the token that ends them.
func (p *parser) parameters(closer string) *Arguments {
	list := &parameterList{annotated: p.python && closer == ")", named: map[string]bool{}}
	list.Span = Span{p.tok.From, p.tok.From}
	p.commaList(closer, func() {
		p.parameter(list)
		list.To = p.end
		if !p.python && p.at(",") && p.ahead(1).is(":") {
			p.unexpected()
		}
	})
	if list.star != nil && list.VarArg == nil && list.KwOnlyArgs == nil {
		fail(list.star.From, BadParameters, "named arguments must follow bare *")
	}
	return &list.Arguments
}

func (p *parser) parameter(list *parameterList) {
	from := p.tok.From
	switch {
	case list.KwArg != nil:
		fail(from, BadParameters, "arguments cannot follow var-keyword argument")
	case p.acceptPython("/"):
		list.endPositionalOnly(from)
	case p.accept("**"):
		list.KwArg = p.parameterName(list, p.expression)
		if p.at("=") {
			fail(p.tok.From, BadParameters, "var-keyword argument cannot have default value")
		}
	case p.at("*"):
		if list.star != nil {
			fail(from, BadParameters, "* argument may appear only once")
		}
		list.star = p.next()
		if p.tok.kind == tokenName {
			list.VarArg = p.parameterName(list, p.starExpression)
		}
		if p.at("=") {
			fail(p.tok.From, BadParameters, "var-positional argument cannot have default value")
		}
	case list.star != nil:
		list.KwOnlyArgs = append(list.KwOnlyArgs, p.parameterName(list, p.expression))
		list.KwDefaults = append(list.KwDefaults, p.expressionAfter("="))
	default:
		list.Args = append(list.Args, p.parameterName(list, p.expression))
		if value := p.expressionAfter("="); value != nil {
			list.Defaults = append(list.Defaults, value)
		} else if list.Defaults != nil {
			fail(from, BadParameters, "parameter without a default follows parameter with a default")
		}
	}
}

func (list *parameterList) endPositionalOnly(slash Pos) {
	switch {
	case list.star != nil:
		fail(slash, BadParameters, "/ must be ahead of *")
	case list.PosOnlyArgs != nil:
		fail(slash, BadParameters, "/ may appear only once")
	case list.Args == nil:
		fail(slash, BadParameters, "at least one argument must precede /")
	}
	list.PosOnlyArgs, list.Args = list.Args, nil
}

func (p *parser) parameterName(list *parameterList, annotation func() Expr) *Arg {
	from := p.tok.From
	if p.at("(") {
		fail(from, BadParameters, "Function parameters cannot be parenthesized")
	}
	arg := &Arg{Arg: p.name()}
	if list.named[arg.Arg] {
		fail(from, BadParameters, "duplicate argument '%s' in function definition", arg.Arg)
	}
	list.named[arg.Arg] = true
	if list.annotated && p.accept(":") {
		arg.Annotation = annotation()
	}
	arg.Span = p.since(from)
	return arg
}
