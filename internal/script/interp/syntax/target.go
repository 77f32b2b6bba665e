package syntax

func isSingleTarget(e Expr) bool {
	switch e.(type) {
	case *Name, *Attribute, *Subscript:
		return true
	}
	return false
}

// target returns e, having checked that one can "assign to" or "delete" it, as verb says.
func (p *parser) target(e Expr, verb string) Expr {
	valid := false
	switch e := e.(type) {
	case *Name:
		if p.python && e.ID == "__debug__" {
			fail(e.From, BadTarget, "cannot %s __debug__", verb)
		}
		valid = true
	case *Attribute:
		valid = true
	case *Subscript:
		_, isSlice := e.Slice.(*Slice)
		valid = p.python || !isSlice
	case *Tuple:
		p.targets(e.Elts, verb)
		valid = true
	case *List:
		p.targets(e.Elts, verb)
		valid = true
	case *Starred:
		if verb != "delete" {
			fail(e.From, BadTarget, "starred assignment target must be in a list or tuple")
		}
	}
	if !valid {
		fail(e.Extent().From, BadTarget, "cannot %s %s", verb, describe(e))
	}
	return e
}

func (p *parser) targets(elements []Expr, verb string) {
	seenStar := false
	for _, e := range elements {
		if starred, ok := e.(*Starred); ok && verb != "delete" {
			if seenStar {
				fail(starred.From, BadTarget, "multiple starred expressions in assignment")
			}
			seenStar = true
			e = starred.Value
		}
		p.target(e, verb)
	}
}

// loopTarget parses what stands between for and in.
func (p *parser) loopTarget() Expr {
	from := p.tok.From
	item := func() Expr { return p.starredOr(func() Expr { return p.binary(levelBitOr) }) }
	target := p.target(p.tupleAfter(from, item(), item), "assign to")
	p.expect("in")
	return target
}

// describe returns CPython's name for a kind of expression.
func describe(e Expr) string {
	switch e := e.(type) {
	case *Constant:
		return describeConstant(e.Value)
	case *Name:
		return "name"
	case *Attribute:
		return "attribute"
	case *Subscript:
		return "subscript"
	case *Starred:
		return "starred"
	case *List:
		return "list"
	case *Tuple:
		return "tuple"
	case *Lambda:
		return "lambda"
	case *Call:
		return "function call"
	case *GeneratorExp:
		return "generator expression"
	case *Yield, *YieldFrom:
		return "yield expression"
	case *ListComp:
		return "list comprehension"
	case *SetComp:
		return "set comprehension"
	case *DictComp:
		return "dict comprehension"
	case *Dict:
		return "dict literal"
	case *Set:
		return "set display"
	case *JoinedStr:
		return "f-string expression"
	case *Compare:
		return "comparison"
	case *IfExp:
		return "conditional expression"
	case *NamedExpr:
		return "named expression"
	}
	return "expression"
}

func describeConstant(value any) string {
	switch value {
	case nil:
		return "None"
	case true:
		return "True"
	case false:
		return "False"
	case Ellipsis{}:
		return "ellipsis"
	}
	return "literal"
}

// TargetNames returns the variables that an assignment to target binds.
func TargetNames(target Expr) []*Name {
	var names []*Name
	Walk(target, func(n Node) bool {
		switch n := n.(type) {
		case *Name:
			names = append(names, n)
		case *Tuple, *List, *Starred:
			return true
		}
		return false
	})
	return names
}
