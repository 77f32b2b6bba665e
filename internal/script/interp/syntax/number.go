package syntax

import (
	"math/big"
	"strconv"
	"strings"
)

const (
	// maxDigits is CPython's limit on the length of a decimal integer.
	maxDigits = 4300
	// maxLiteral limits any integer, since converting one takes quadratic time.
	maxLiteral = 20_000
)

// radix returns the base that a number's prefix gives it, and the name of that base.
func radix(number string) (base int, name string) {
	if len(number) > 1 && number[0] == '0' {
		switch number[1] {
		case 'x', 'X':
			return 16, "hexadecimal"
		case 'o', 'O':
			return 8, "octal"
		case 'b', 'B':
			return 2, "binary"
		}
	}
	return 10, "decimal"
}

func isDigitOf(c byte, base int) bool {
	if isDigit(c) {
		return int(c-'0') < base
	}
	lower := c | ('a' - 'A')
	return base == 16 && 'a' <= lower && lower <= 'f'
}

// digits returns where the run of digits ends that starts n bytes ahead.
func (s *scanner) digits(n, base int) int {
	for isDigitOf(s.peek(n), base) || s.dialect == Python && s.peek(n) == '_' && isDigitOf(s.peek(n+1), base) {
		n++
	}
	return n
}

func (s *scanner) number() {
	base, name := radix(s.rest())
	n := 0
	if base == 10 {
		n = s.decimalLength()
	} else if n = s.digits(2, base); n == 2 {
		fail(s.pos, BadNumber, "invalid %s literal", name)
	}
	if next := s.peek(n); s.dialect == Python && next < 0x80 && isNamePart(rune(next), Python) && !startsWithKeyword(s.rest()[n:]) {
		switch {
		case base == 10 && (next == 'j' || next == 'J') && !isNamePart(rune(s.peek(n+1)), Python):
			refuse(s.pos, "a complex number", "Keep the two parts in two variables, or in a Vector2.")
		case isDigit(next):
			fail(s.pos, BadNumber, "invalid digit '%c' in %s literal", next, name)
		}
		fail(s.pos, BadNumber, "invalid %s literal", name)
	}
	s.emit(tokenNumber, n)
}

func (s *scanner) decimalLength() int {
	n := s.digits(0, 10)
	if s.peek(n) == '.' {
		n++
		if isDigit(s.peek(n)) {
			n = s.digits(n, 10)
		}
	}
	if s.peek(n) != 'e' && s.peek(n) != 'E' {
		return n
	}
	exponent := n + 1
	if s.peek(exponent) == '+' || s.peek(exponent) == '-' {
		exponent++
	}
	if isDigit(s.peek(exponent)) {
		return s.digits(exponent, 10)
	}
	if s.dialect == Starlark {
		fail(s.pos, BadNumber, "invalid decimal literal")
	}
	return n
}

// startsWithKeyword reports whether text starts with a keyword that may touch a number, as in 1if x else 2.
func startsWithKeyword(text string) bool {
	for _, word := range []string{"and", "else", "for", "if", "in", "is", "not", "or"} {
		if rest, found := strings.CutPrefix(text, word); found && (rest == "" || !isNamePart(rune(rest[0]), Python)) {
			return true
		}
	}
	return false
}

// numberValue returns the int64, *big.Int or float64 that a number token stands for.
func numberValue(t *token, dialect Dialect) any {
	text := strings.ReplaceAll(t.text, "_", "")
	base, name := radix(text)
	switch {
	case base != 10:
		text = text[2:]
	case strings.ContainsAny(text, ".eE"):
		value, err := strconv.ParseFloat(text, 64)
		if err != nil && dialect == Starlark { // in Python it is infinite
			fail(t.From, BadNumber, "float literal is too large")
		}
		return value
	case text[0] == '0' && strings.Trim(text, "0") != "":
		fail(t.From, BadNumber, "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers")
	case len(text) > maxDigits && dialect == Python:
		fail(t.From, BadNumber, "Exceeds the limit (%d digits) for integer string conversion: value has %d digits", maxDigits, len(text))
	}
	if len(text) > maxLiteral {
		tooComplex(t.From, "integer literal is too long")
	}
	if value, err := strconv.ParseInt(text, base, 64); err == nil {
		return value
	}
	if dialect == Starlark && base < 10 {
		fail(t.From, BadNumber, "%s literal is too large", name)
	}
	value, _ := new(big.Int).SetString(text, base) // the scanner has checked the digits
	return value
}
