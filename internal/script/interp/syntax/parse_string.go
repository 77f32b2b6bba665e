package syntax

import "strings"

// stringParts collects adjacent literals, or the parts of a format spec.
type stringParts struct {
	values []Expr
	text   strings.Builder // since the last field
	span   Span            // of that text
}

// cover extends the span of the text that is about to be written.
func (s *stringParts) cover(span Span) {
	if s.text.Len() == 0 {
		s.span.From = span.From
	}
	s.span.To = span.To
}

// flush ends the text, and returns the parts.
func (s *stringParts) flush() []Expr {
	if s.text.Len() > 0 {
		s.values = append(s.values, &Constant{s.span, s.text.String()})
		s.text.Reset()
	}
	return s.values
}

// strings parses a string, bytes or f-string literal. In Python, it joins those that are adjacent.
func (p *parser) strings() Expr {
	first := p.tok
	var parts stringParts
	bytes, formatted := false, false
	for p.tok == first || p.python && (p.tok.kind == tokenString || p.tok.kind == tokenFStringStart) {
		t := p.next()
		prefix := t.text[:strings.IndexAny(t.text, `"'`)]
		raw := strings.ContainsAny(prefix, "rR")
		if t != first && bytes != strings.ContainsAny(prefix, "bB") {
			fail(t.From, BadString, "cannot mix bytes and nonbytes literals")
		}
		bytes = strings.ContainsAny(prefix, "bB")
		if t.kind == tokenString {
			quote := len(openingQuote(t.text[len(prefix):]))
			parts.cover(t.Span)
			unescaper{p.dialect, t.From, bytes, &parts.text}.write(t.text[len(prefix)+quote:len(t.text)-quote], raw)
			continue
		}
		formatted = true
		p.fStringContent(&parts, raw)
		if p.tok.kind != tokenFStringEnd {
			p.unexpected()
		}
		p.next()
	}
	switch {
	case formatted:
		return &JoinedStr{p.since(first.From), parts.flush()}
	case bytes:
		return &Constant{p.since(first.From), Bytes(parts.text.String())}
	}
	return &Constant{p.since(first.From), parts.text.String()}
}

var doubledBraces = strings.NewReplacer("{{", "{", "}}", "}")

func (p *parser) fStringContent(parts *stringParts, raw bool) {
	for {
		switch t := p.tok; {
		case t.kind == tokenFStringText:
			parts.cover(p.next().Span)
			unescaper{p.dialect, t.From, false, &parts.text}.write(doubledBraces.Replace(t.text), raw)
		case p.at("{"):
			p.field(parts)
		default:
			return
		}
	}
}

// field parses {value=!conversion:spec}.
func (p *parser) field(parts *stringParts) {
	opening := p.index
	from := p.next().From
	if p.at("}") || p.at("!") || p.at(":") || p.at("=") {
		fail(p.tok.From, BadFString, "f-string: valid expression required before '%s'", p.tok.text)
	}
	field := &FormattedValue{Value: p.yieldOrExpressions(), Conversion: -1}
	echoed := p.accept("=")
	if echoed {
		parts.cover(Span{p.tokens[opening].To, p.tok.From})
		p.writeSource(&parts.text, p.tokens[opening:p.index+1])
	}
	if p.accept("!") {
		field.Conversion = p.conversion()
	}
	if colon := p.tok; p.accept(":") {
		var spec stringParts
		p.fStringContent(&spec, false) // CPython 3.12 decodes escapes here even in a raw string
		field.FormatSpec = &JoinedStr{p.since(colon.From), spec.flush()}
	} else if echoed && field.Conversion < 0 {
		field.Conversion = 'r'
	}
	if !p.accept("}") {
		fail(p.tok.From, BadFString, "f-string: expecting '}'")
	}
	field.Span = p.since(from)
	parts.values = append(parts.flush(), field)
}

func (p *parser) conversion() rune {
	switch t := p.tok; {
	case t.kind != tokenName || t.From != p.end:
		fail(t.From, BadFString, "f-string: conversion type must come right after the exclamation mark")
	case t.text != "s" && t.text != "r" && t.text != "a":
		fail(t.From, BadFString, "f-string: invalid conversion character '%s': expected 's', 'r', or 'a'", t.text)
	}
	return rune(p.next().text[0])
}

// writeSource appends the text between the first and the last of the tokens, without its comments.
func (p *parser) writeSource(out *strings.Builder, tokens []token) {
	for i, t := range tokens[:len(tokens)-1] {
		if i > 0 {
			out.WriteString(t.text)
		}
		for line := range strings.Lines(p.text[int(t.offset)+len(t.text) : tokens[i+1].offset]) {
			if space, _, commented := strings.Cut(line, "#"); commented {
				line = space + "\n"
			}
			out.WriteString(line)
		}
	}
}
