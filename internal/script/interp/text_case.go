package interp

import (
	"unicode"
	"unicode/utf8"
)

type letterCase uint8

const (
	noCase letterCase = iota
	lowerCase
	upperCase
	titleCase
	foldedCase
)

// unicodeSteps is what it costs to look a character up in Unicode's tables.
const unicodeSteps = 16

// caseOf returns the case that an item of the text has.
func (t textView) caseOf(r rune) letterCase {
	switch {
	case r >= 'a' && r <= 'z':
		return lowerCase
	case r >= 'A' && r <= 'Z':
		return upperCase
	case r < utf8.RuneSelf || t.narrow():
		return noCase
	case unicode.In(r, unicode.Ll, unicode.Other_Lowercase):
		return lowerCase
	case unicode.In(r, unicode.Lu, unicode.Other_Uppercase):
		return upperCase
	case unicode.IsTitle(r):
		return titleCase
	}
	return noCase
}

// stepItems counts the work of classifying each item of the text.
func (t textView) stepItems(in *Interp) { in.Step(t.len + (len(t.data)-t.len)*unicodeSteps) }

func init() {
	defineCaseChange("lower", func(int, letterCase, letterCase) letterCase { return lowerCase }, 'A')
	defineCaseChange("upper", func(int, letterCase, letterCase) letterCase { return upperCase }, 'a')
	defineCaseChange("swapcase", func(_ int, own, _ letterCase) letterCase {
		return [...]letterCase{lowerCase: upperCase, upperCase: lowerCase, titleCase: noCase}[own]
	}, 0)
	defineCaseChange("capitalize", func(offset int, _, _ letterCase) letterCase {
		if offset == 0 {
			return titleCase
		}
		return lowerCase
	}, 0)
	defineCaseChange("title", func(_ int, _, previous letterCase) letterCase {
		if previous == noCase {
			return titleCase
		}
		return lowerCase
	}, 0)
	StrType.Method("casefold()", func(in *Interp, a []Value) Value {
		return textOf(a[0]).changeCase(in, func(int, letterCase, letterCase) letterCase { return foldedCase })
	})
	defineCaseTest("islower", func(own, _ letterCase) bool { return own == lowerCase })
	defineCaseTest("isupper", func(own, _ letterCase) bool { return own == upperCase })
	defineCaseTest("istitle", func(own, previous letterCase) bool { return (own == lowerCase) == (previous != noCase) })
	defineClassTests()
}

// caseRule chooses the case for an item, from its offset, its case and that of the item before it.
type caseRule func(offset int, own, previous letterCase) letterCase

// defineCaseChange defines a method. If flipped is not 0, the rule changes just the 26 ASCII letters from that one on.
func defineCaseChange(name string, rule caseRule, flipped byte) {
	defineTextMethod(name+"()", func(in *Interp, a []Value) Value {
		t := textOf(a[0])
		if flipped == 0 || !t.narrow() {
			return t.changeCase(in, rule)
		}
		in.Step(t.len / 4)
		result, data := t.kind.alloc(in, t.len, t.len)
		for i := range data {
			c := t.data[i]
			if c-flipped < 26 {
				c ^= 'a' ^ 'A'
			}
			data[i] = c
		}
		return result
	})
}

func (t textView) changeCase(in *Interp, rule caseRule) Value {
	t.stepItems(in)
	in.Step(t.len)
	b, previous := in.NewTextBuilder(), noCase
	for i := 0; i < len(t.data); {
		r, size := t.first(t.data[i:])
		own := t.caseOf(r)
		switch wanted := rule(i, own, previous); {
		case size == 1:
			if own != noCase && (own == upperCase) != (wanted == upperCase || wanted == titleCase) {
				r ^= 'a' ^ 'A'
			}
			b.writeByte(byte(r))
		case r == 'Σ' && wanted == lowerCase && t.casedBeside(in, t.data[:i], true) && !t.casedBeside(in, t.data[i+size:], false):
			b.writeRune('ς')
		case own == noCase || wanted == noCase:
			b.writeRune(r)
		default:
			b.writeInCase(r, wanted)
		}
		i, previous = i+size, own
	}
	return b.valueOf(t.kind)
}

// casedBeside reports whether the first or last character of a part has case, apart from marks and the like.
func (t textView) casedBeside(in *Interp, part string, last bool) bool {
	for part != "" {
		in.Step(2 * unicodeSteps)
		r, size := t.first(part)
		if last {
			r, size = t.last(part)
			part = part[:len(part)-size]
		} else {
			part = part[size:]
		}
		if !isCaseIgnorable(r) {
			return t.caseOf(r) != noCase
		}
	}
	return false
}

func (b *TextBuilder) writeInCase(r rune, wanted letterCase) {
	upper, title := specialCasing(r)
	switch {
	case r == 'İ' && (wanted == lowerCase || wanted == foldedCase):
		b.Write("i\u0307")
	case wanted == lowerCase:
		b.writeRune(unicode.ToLower(r))
	case wanted == foldedCase && r == 'ẞ':
		b.Write("ss")
	case wanted == foldedCase && upper != "":
		for _, part := range upper {
			b.writeRune(unicode.ToLower(part))
		}
	case wanted == foldedCase:
		b.writeRune(foldCase(r))
	case wanted == upperCase && upper != "":
		b.Write(upper)
	case wanted == upperCase:
		b.writeRune(unicode.ToUpper(r))
	case title != "":
		b.Write(title)
	default:
		b.writeRune(unicode.ToTitle(r))
	}
}

// defineCaseTest defines a method that is true if there are items with case, and all of them fit.
func defineCaseTest(name string, fits func(own, previous letterCase) bool) {
	defineTextMethod(name+"()", func(in *Interp, a []Value) Value {
		t := textOf(a[0])
		t.stepItems(in)
		found, previous := false, noCase
		for rest := t.data; rest != ""; {
			r, size := t.first(rest)
			own := t.caseOf(r)
			if own != noCase && !fits(own, previous) {
				return False
			}
			found, previous, rest = found || own != noCase, own, rest[size:]
		}
		return Bool(found)
	})
}

// all reports whether every item of the text is in a class.
func (t textView) all(in *Interp, class func(rune) bool) bool {
	t.stepItems(in)
	for rest := t.data; rest != ""; {
		r, size := t.first(rest)
		if r >= utf8.RuneSelf && size == 1 || !class(r) {
			return false
		}
		rest = rest[size:]
	}
	return true
}

func defineClassTests() {
	test := func(class func(rune) bool) BuiltinFunc {
		return func(in *Interp, a []Value) Value {
			t := textOf(a[0])
			return Bool(t.len > 0 && t.all(in, class))
		}
	}
	defineTextMethod("isalpha()", test(unicode.IsLetter))
	defineTextMethod("isalnum()", test(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }))
	defineTextMethod("isdigit()", test(isDigitCharacter))
	StrType.Method("isdecimal()", test(unicode.IsDigit))
	StrType.Method("isnumeric()", test(isNumericCharacter))
	defineTextMethod("isspace()", func(in *Interp, a []Value) Value {
		t := textOf(a[0])
		return Bool(t.len > 0 && t.run(in, t.data, true) == len(t.data))
	})
	defineTextMethod("isascii()", func(in *Interp, a []Value) Value {
		t := textOf(a[0])
		in.Step(len(t.data) / 32)
		return Bool(isASCII(t.data))
	})
	StrType.Method("isprintable()", func(in *Interp, a []Value) Value { return Bool(textOf(a[0]).all(in, unicode.IsPrint)) })
	StrType.Method("isidentifier()", func(in *Interp, a []Value) Value {
		t := textOf(a[0])
		first, _ := utf8.DecodeRuneInString(t.data)
		in.Step(4 * len(t.data))
		return Bool(startsIdentifier(first) && t.all(in, continuesIdentifier))
	})
}
