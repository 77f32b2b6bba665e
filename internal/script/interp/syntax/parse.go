package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Parse returns the tree of a file, or an *Error. It checks all that can be checked without resolving
// names: undefined names and the use of global and nonlocal are left to the caller.
func Parse(filename, text string, dialect Dialect) (*File, error) {
	file := &File{Name: filename, Dialect: dialect}
	err := catch(func() {
		p := &parser{scanner: scan(normalize(text, dialect), dialect), python: dialect == Python}
		p.tok = &p.tokens[0]
		if err := catch(func() { p.parseFile(file) }); err != nil {
			panic(p.rootCause(err))
		}
		check(file)
	})
	if err != nil {
		err.File = filename
		return nil, err
	}
	return file, nil
}

// normalize returns a text as valid UTF-8 whose lines end with \n.
func normalize(text string, dialect Dialect) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if dialect == Starlark {
		if !utf8.ValidString(text) {
			return string([]rune(text))
		}
		return text
	}
	text = strings.TrimPrefix(text, "\ufeff")
	for i, r := range text {
		switch {
		case r == 0:
			fail(Pos{1, 1}.after(text[:i]), BadCharacter, "source code cannot contain null bytes")
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			fail(Pos{1, 1}.after(text[:i]), BadCharacter, "source code is not valid UTF-8")
		}
	}
	return text
}

// maxRecursion limits how deeply the parser's own calls nest, counted in expressions and patterns.
const maxRecursion = 3 * maxBrackets

// parser reads both dialects by recursive descent.
type parser struct {
	*scanner
	python bool
	index  int
	tok    *token // the next token
	end    Pos    // of the last token that has text
	depth  int
}

func (p *parser) parseFile(file *File) {
	for p.tok.kind != tokenEOF {
		if p.tok.kind == tokenNewline { // a Starlark line that holds only a backslash
			p.next()
			continue
		}
		file.Body = p.statement(file.Body)
	}
	file.Span = Span{Pos{1, 1}, p.tok.To}
}

// rootCause returns the scanner's error in place of the parser's, if it is what misled the parser.
func (p *parser) rootCause(err *Error) *Error {
	switch {
	case p.err == nil || err.Kind == Unsupported || err.Kind == TooComplex:
		return err
	case p.err.Kind == UnclosedBracket:
		for _, bracket := range slices.Backward(p.brackets) {
			if bracket.From == p.err.Pos && !p.tok.From.Before(bracket.From) {
				return p.err
			} else if bracket.From.Before(p.tok.From) && strings.HasSuffix(p.err.Msg, "never closed") {
				return unclosed(bracket)
			}
		}
	case p.err.Pos.Line <= err.Pos.Line || p.tok.kind == tokenError:
		return p.err
	}
	return err
}

// next consumes a token and returns it.
func (p *parser) next() *token {
	t := p.tok
	if t.text != "" {
		p.end = t.To
	}
	p.seek(min(p.index+1, len(p.tokens)-1))
	return t
}

func (p *parser) seek(index int) {
	p.index = index
	p.tok = &p.tokens[index]
}

// ahead returns the token that is n after the next one.
func (p *parser) ahead(n int) *token { return &p.tokens[min(p.index+n, len(p.tokens)-1)] }

func (p *parser) at(text string) bool { return p.tok.is(text) }

// atPython is like at, for a token that only Python allows in this place.
func (p *parser) atPython(text string) bool { return p.python && p.tok.is(text) }

func (p *parser) atWord(word string) bool { return p.tok.kind == tokenName && p.tok.text == word }

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) acceptPython(text string) bool { return p.python && p.accept(text) }

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected()
	}
}

// close consumes the bracket that ends a list of values.
func (p *parser) close(bracket string) {
	switch {
	case p.accept(bracket):
	case p.tok.startsValue():
		fail(p.tok.From, MissingComma, "invalid syntax. Perhaps you forgot a comma?")
	case p.at("="):
		p.strayAssign()
	case p.at("for") && bracket == ")":
		fail(p.tok.From, BareGenerator, "invalid syntax")
	case p.atPython("for"):
		fail(p.tok.From, Invalid, "did you forget parentheses around the comprehension target?")
	default:
		p.unexpected()
	}
}

func (p *parser) strayAssign() {
	fail(p.tok.From, StrayAssign, "invalid syntax. Maybe you meant '==' or ':=' instead of '='?")
}

// unexpected fails at the next token.
func (p *parser) unexpected() {
	switch {
	case p.tok.kind == tokenError:
		panic(p.err)
	case p.tok.kind == tokenIndent:
		fail(p.tok.From, UnexpectedIndent, "unexpected indent")
	case p.atPython("async"), p.atPython("await"):
		refuse(p.tok.From, p.tok.text, "Write an ordinary function. To do something later, schedule it with clock.schedule.")
	}
	fail(p.tok.From, Invalid, "invalid syntax")
}

// since returns the span from a position to the end of the last token.
func (p *parser) since(from Pos) Span { return Span{from, p.end} }

func (p *parser) name() string {
	if p.tok.kind == tokenNewline {
		fail(p.tok.From, MissingValue, "invalid syntax")
	} else if p.tok.kind != tokenName {
		p.unexpected()
	}
	return identifier(p.next().text, p.dialect)
}

// enter counts one more level of recursion, until leave is called.
func (p *parser) enter() {
	p.depth++
	if p.depth > maxRecursion {
		tooComplex(p.tok.From, "too many nested expressions")
	}
}

func (p *parser) leave() { p.depth-- }

// commaList calls item for each element of a list that may end with a comma, and consumes the closing bracket.
func (p *parser) commaList(closer string, item func()) {
	for !p.at(closer) {
		item()
		if !p.accept(",") {
			break
		}
	}
	p.close(closer)
}
