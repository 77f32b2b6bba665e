package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// CPython's limits on nesting.
const (
	maxBrackets = 200
	maxIndents  = 100
)

// indentation is the width of a line's leading space, measured with two widths of a tab. In Python
// both measures must order the lines alike.
type indentation struct{ wide, narrow int }

type scanner struct {
	dialect Dialect
	text    string
	offset  int
	pos     Pos
	indents []indentation

	tokens   []token // ends with tokenEOF or tokenError
	err      *Error  // what tokenError stands for
	brackets []token // those that are open
}

// scan splits a text, whose lines end with \n, into tokens.
func scan(text string, dialect Dialect) *scanner {
	s := &scanner{dialect: dialect, text: text, pos: Pos{1, 1}, indents: []indentation{{}}, tokens: make([]token, 0, len(text)/5+4)}
	s.err = catch(s.file)
	if s.err != nil {
		s.emit(tokenError, 0)
	}
	return s
}

// peek returns the byte that is ahead bytes after the next one, or 0 at the end. A NUL outside a
// string ends a Starlark file, and a Python file has none.
func (s *scanner) peek(ahead int) byte {
	if s.offset+ahead >= len(s.text) {
		return 0
	}
	return s.text[s.offset+ahead]
}

func (s *scanner) rest() string { return s.text[s.offset:] }

func (s *scanner) skip(bytes int) {
	s.pos = s.pos.after(s.text[s.offset : s.offset+bytes])
	s.offset += bytes
}

func (p Pos) after(text string) Pos {
	for _, r := range text {
		p.Col++
		if r == '\n' {
			p = Pos{p.Line + 1, 1}
		}
	}
	return p
}

// emit makes a token of the next bytes.
func (s *scanner) emit(kind tokenKind, bytes int) {
	t := token{kind: kind, text: s.rest()[:bytes], offset: int32(s.offset)}
	t.From = s.pos
	s.skip(bytes)
	t.To = s.pos
	if len(s.tokens) == cap(s.tokens) { // append would grow a large slice in many small steps
		s.tokens = slices.Grow(s.tokens, len(s.tokens))
	}
	s.tokens = append(s.tokens, t)
}

func (s *scanner) file() {
	for s.startLine() {
		for s.skipSpace(); s.peek(0) != '\n' && s.peek(0) != 0; s.skipSpace() {
			s.token()
		}
		if len(s.brackets) > 0 {
			panic(unclosed(s.brackets[len(s.brackets)-1]))
		}
		s.emit(tokenNewline, 0)
	}
	for range s.indents[1:] {
		s.emit(tokenDedent, 0)
	}
	s.emit(tokenEOF, 0)
}

func unclosed(bracket token) *Error {
	return &Error{Pos: bracket.From, Kind: UnclosedBracket, Msg: "'" + bracket.text + "' was never closed"}
}

// startLine skips blank lines, and emits the tokens for the indentation of the next line.
// It returns false at the end of the file.
func (s *scanner) startLine() bool {
	for {
		indent := s.measureIndent()
		s.skipComment()
		switch s.peek(0) {
		case 0:
			return false
		case '\n':
			s.skip(1)
		default:
			s.indentTo(indent)
			return true
		}
	}
}

func (s *scanner) measureIndent() indentation {
	const tab = 8
	var indent indentation
	for {
		switch c := s.peek(0); {
		case c == ' ':
			indent = indentation{indent.wide + 1, indent.narrow + 1}
		case c == '\t' && s.dialect == Starlark: // it finds the tab stop from the count of characters
			indent = indentation{indent.wide + tab - indent.narrow%tab, indent.narrow + 1}
		case c == '\t':
			indent = indentation{indent.wide + tab - indent.wide%tab, indent.narrow + 1}
		case c == '\f' && s.dialect == Python:
			indent = indentation{}
		case c == '\\' && s.dialect == Python && indent.wide == 0:
			s.joinLines()
			continue
		case c == '\\' && s.dialect == Python:
			s.skipSpace()
			return indentation{indent.wide, indent.wide}
		default:
			return indent
		}
		s.skip(1)
	}
}

func (s *scanner) indentTo(indent indentation) {
	current := s.indents[len(s.indents)-1]
	consistent := indent.narrow > current.narrow
	if indent.wide > current.wide {
		if len(s.indents) >= maxIndents {
			tooComplex(s.pos, "too many levels of indentation")
		}
		s.indents = append(s.indents, indent)
	}
	dedents := 0
	for ; indent.wide < s.indents[len(s.indents)-1].wide; dedents++ {
		s.indents = s.indents[:len(s.indents)-1]
	}
	outer := s.indents[len(s.indents)-1]
	if indent.wide <= current.wide {
		consistent = indent == outer
	}
	switch {
	case indent.wide != outer.wide:
		fail(s.pos, BadDedent, "unindent does not match any outer indentation level")
	case !consistent && s.dialect == Python:
		fail(s.pos, MixedTabs, "inconsistent use of tabs and spaces in indentation")
	case indent.wide > current.wide:
		s.emit(tokenIndent, 0)
	}
	for range dedents {
		s.emit(tokenDedent, 0)
	}
}

func (s *scanner) skipComment() {
	if s.peek(0) == '#' {
		n := 1
		for s.peek(n) != '\n' && s.peek(n) != 0 {
			n++
		}
		s.skip(n)
	}
}

// skipSpace skips to the next token, or to the end of the logical line.
func (s *scanner) skipSpace() {
	for {
		switch c := s.peek(0); {
		case c == ' ', c == '\t', c == '\f' && s.dialect == Python, c == '\n' && len(s.brackets) > 0:
			s.skip(1)
		case c == '#':
			s.skipComment()
		case c == '\\':
			s.joinLines()
		default:
			return
		}
	}
}

// joinLines skips a backslash and the line break after it.
func (s *scanner) joinLines() {
	switch {
	case s.dialect == Python && (s.rest() == "\\" || s.rest() == "\\\n"):
		fail(s.pos, MissingValue, "unexpected EOF while parsing")
	case s.peek(1) != '\n':
		fail(s.pos, BadCharacter, "unexpected character after line continuation character")
	}
	s.skip(2)
}

// token scans one token, or a whole f-string.
func (s *scanner) token() {
	r, _ := utf8.DecodeRuneInString(s.rest())
	switch c := s.peek(0); {
	case isNameStart(r, s.dialect):
		s.word()
	case isDigit(c) || c == '.' && isDigit(s.peek(1)):
		s.number()
	case c == '"' || c == '\'':
		s.string("")
	case operatorLength(s.rest(), s.dialect) > 0:
		s.operator(operatorLength(s.rest(), s.dialect))
	case !unicode.IsPrint(r):
		fail(s.pos, BadCharacter, "invalid non-printable character %U", r)
	case r < utf8.RuneSelf:
		fail(s.pos, BadCharacter, "invalid syntax")
	default:
		fail(s.pos, BadCharacter, "invalid character '%c' (%U)", r, r)
	}
}

func (s *scanner) word() {
	word := s.rest()
	if end := strings.IndexFunc(word, func(r rune) bool { return !isNamePart(r, s.dialect) }); end >= 0 {
		word = word[:end]
	}
	switch next := s.peek(len(word)); {
	case (next == '"' || next == '\'') && isStringPrefix(word, s.dialect):
		s.string(word)
	case IsKeyword(word, s.dialect):
		s.emit(tokenKeyword, len(word))
	default:
		s.emit(tokenName, len(word))
	}
}

// identifier returns the name that a word stands for. Python gives equivalent spellings one name.
func identifier(word string, dialect Dialect) string {
	if dialect == Python {
		return strings.Clone(norm.NFKC.String(word)) // a name can outlive the text that eval was given
	}
	return word
}

func (s *scanner) operator(length int) {
	c := s.peek(0)
	if closer := strings.IndexByte(")]}", c); closer >= 0 {
		if len(s.brackets) == 0 {
			fail(s.pos, UnmatchedBracket, "unmatched '%c'", c)
		}
		if opener := s.brackets[len(s.brackets)-1]; opener.text[0] != "([{"[closer] {
			fail(opener.From, UnclosedBracket, "closing parenthesis '%c' does not match opening parenthesis '%s'", c, opener.text)
		}
		s.brackets = s.brackets[:len(s.brackets)-1]
	}
	s.emit(tokenOperator, length)
	if c == '(' || c == '[' || c == '{' {
		opener := s.tokens[len(s.tokens)-1]
		if len(s.brackets) >= maxBrackets {
			tooComplex(opener.From, "too many nested parentheses")
		}
		s.brackets = append(s.brackets, opener)
	}
}
