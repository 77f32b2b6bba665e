package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokenEOF   tokenKind = iota
	tokenError           // stands where the scanner failed
	tokenNewline
	tokenIndent
	tokenDedent
	tokenKeyword
	tokenOperator // or any other punctuation
	tokenName
	tokenNumber
	tokenString // with its prefix and quotes
	tokenFStringStart
	tokenFStringText
	tokenFStringEnd
)

type token struct {
	Span
	text   string
	offset int32 // of the text in the file, in bytes
	kind   tokenKind
}

// is reports whether the token is the given keyword or punctuation.
func (t *token) is(text string) bool {
	return t.text == text && (t.kind == tokenKeyword || t.kind == tokenOperator)
}

// startsValue reports whether the token is a name or starts a literal.
func (t *token) startsValue() bool {
	return t.kind >= tokenName && t.kind <= tokenFStringStart || t.is("None") || t.is("True") || t.is("False")
}

// startsExpr reports whether an expression, starred or not, can start with the token.
func (t *token) startsExpr() bool {
	switch t.text {
	case "(", "[", "{", "-", "+", "~", "*", "...", "not", "lambda", "await":
		return t.kind != tokenFStringText
	}
	return t.startsValue()
}

// IsKeyword reports whether a word is reserved in the dialect, and so cannot be a name.
func IsKeyword(word string, dialect Dialect) bool {
	switch word {
	case "and", "as", "async", "await", "break", "class", "continue", "def", "del", "elif", "else", "except", "finally", "for", "from",
		"global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield":
		return true
	case "None", "True", "False", "assert":
		return dialect == Python
	case "load":
		return dialect == Starlark
	}
	return false
}

// operatorLength returns the length of the punctuation that text starts with, or 0.
func operatorLength(text string, dialect Dialect) int {
	for n := min(3, len(text)); n > 0; n-- {
		switch text[:n] {
		case "(", ")", "[", "]", "{", "}", ",", ":", ";", ".", "=", "+", "-", "*", "/", "%", "&", "|", "^", "~", "<", ">",
			"==", "!=", "<=", ">=", "<<", ">>", "//", "**", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "//=":
			return n
		case "@", "@=", "**=", ":=", "->", "...", "!":
			if dialect == Python {
				return n
			}
		}
	}
	return 0
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameStart(r rune, dialect Dialect) bool {
	if r < utf8.RuneSelf || dialect == Starlark {
		return r == '_' || unicode.IsLetter(r)
	}
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start)
}

func isNamePart(r rune, dialect Dialect) bool {
	return isNameStart(r, dialect) || '0' <= r && r <= '9' ||
		r >= utf8.RuneSelf && dialect == Python && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}

func isStringPrefix(word string, dialect Dialect) bool {
	if dialect == Starlark {
		return word == "r" || word == "b" || word == "rb"
	}
	switch strings.ToLower(word) {
	case "r", "u", "b", "f", "rb", "br", "rf", "fr":
		return true
	}
	return false
}
