package syntax

import "strings"

// maxSpecNesting is how many format specs may enclose a field of an f-string.
const maxSpecNesting = 2

// quoting is how a string literal is delimited.
type quoting struct {
	from  Pos
	quote string // one or three characters
	raw   bool
}

func openingQuote(text string) string {
	if strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, `'''`) {
		return text[:3]
	}
	return text[:1]
}

// string scans a string literal, which starts with the given prefix.
func (s *scanner) string(prefix string) {
	q := quoting{from: s.pos, quote: openingQuote(s.rest()[len(prefix):]), raw: strings.ContainsAny(prefix, "rR")}
	n := len(prefix) + len(q.quote)
	if strings.ContainsAny(prefix, "fF") {
		s.emit(tokenFStringStart, n)
		s.fStringParts(q, 0)
		s.emit(tokenFStringEnd, len(q.quote))
		return
	}
	for !s.closes(q, n, "string") {
		if s.peek(n) == '\\' {
			n++
		}
		n++
	}
	s.emit(tokenString, n+len(q.quote))
}

// closes reports whether the closing quote is n bytes ahead. It fails if the literal cannot go on there.
func (s *scanner) closes(q quoting, n int, noun string) bool {
	rest := s.rest()
	if n < len(rest) && (rest[n] != '\n' || len(q.quote) == 3) {
		return strings.HasPrefix(rest[n:], q.quote)
	}
	if len(q.quote) == 3 {
		noun = "triple-quoted " + noun
	}
	line := s.pos.after(strings.TrimSuffix(rest[:min(n, len(rest))], "\n")).Line
	fail(q.from, UnclosedString, "unterminated %s literal (detected at line %d)", noun, line)
	return false
}

// fStringParts scans text and fields up to the closing quote or, inside a format spec, the closing
// brace. specs counts the format specs that enclose them.
func (s *scanner) fStringParts(q quoting, specs int) {
	for first := true; ; first = false {
		if n := s.fStringTextLength(q, specs > 0, first); n > 0 {
			s.emit(tokenFStringText, n)
		}
		switch {
		case s.peek(0) == '{' && specs > maxSpecNesting:
			fail(s.pos, BadFString, "f-string: expressions nested too deeply")
		case s.peek(0) == '{':
			s.fStringField(q, specs)
		case s.peek(0) == '}' && specs == 0:
			fail(s.pos, BadFString, "f-string: single '}' is not allowed")
		default:
			return
		}
	}
}

// fStringTextLength measures the text up to the next field or the end. Before its first field, a format
// spec has no doubled braces and may end with its line.
func (s *scanner) fStringTextLength(q quoting, inSpec, first bool) int {
	startsSpec := inSpec && first
	for n := 0; ; n++ {
		c, next := s.peek(n), s.peek(n+1)
		switch {
		case startsSpec && c == '\n' && len(q.quote) == 1, s.closes(q, n, "f-string"):
			return n
		case c == '\\' && next == 'N' && s.peek(n+2) == '{' && !q.raw:
			refuseNamedEscape(s.pos)
		case c == '\\' && next != '{' && next != '}', c == '{' && next == c && !startsSpec, c == '}' && next == c && !inSpec:
			n++
		case c == '{' || c == '}':
			return n
		}
	}
}

// fStringField scans from a field's opening brace to its closing one.
func (s *scanner) fStringField(q quoting, specs int) {
	from := s.pos
	s.operator(1)
	depth := len(s.brackets)
	unclosed := func() {
		fail(from, BadFString, "f-string: expecting '}'")
	}
	for s.skipSpace(); len(s.brackets) > depth || s.peek(0) != '}' && s.peek(0) != ':'; s.skipSpace() {
		if c := s.peek(0); c == 0 || len(s.brackets) == depth && (c == ')' || c == ']') {
			unclosed()
		}
		if !strings.HasPrefix(s.rest(), q.quote) {
			s.token()
		} else if catch(s.token) != nil { // the quote was meant to end the f-string
			unclosed()
		}
	}
	if s.peek(0) == ':' {
		s.operator(1)
		s.fStringParts(q, specs+1)
		s.skipSpace()
	}
	if s.peek(0) != '}' {
		unclosed()
	}
	s.operator(1)
}
