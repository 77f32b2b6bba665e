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
	textStart
)

// unicodeSteps is what it costs to look a character up in Unicode's tables.
const unicodeSteps = 16

// caseOf returns the case that an item of the text has.
func (t textView) caseOf(r rune) letterCase {
	switch {
	case r < utf8.RuneSelf || t.narrow():
		return asciiCases[byte(r)]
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
func (t textView) stepItems(in *Interp) { in.Step(t.len() + (len(t.data)-t.len())*unicodeSteps) }

// caseRule chooses the case for an item from its own case, and from the case of the item before it or textStart.
type caseRule func(own, previous letterCase) letterCase

func init() {
	defineTextMethod("lower()", caseChange(func(_, _ letterCase) letterCase { return lowerCase }))
	defineTextMethod("upper()", caseChange(func(_, _ letterCase) letterCase { return upperCase }))
	StrType.Method("casefold()", caseChange(func(_, _ letterCase) letterCase { return foldedCase }))
	defineTextMethod("swapcase()", caseChange(func(own, _ letterCase) letterCase {
		return [...]letterCase{lowerCase: upperCase, upperCase: lowerCase, titleCase: noCase}[own]
	}))
	defineTextMethod("capitalize()", caseChange(func(_, previous letterCase) letterCase {
		if previous == textStart {
			return titleCase
		}
		return lowerCase
	}))
	defineTextMethod("title()", caseChange(func(_, previous letterCase) letterCase {
		if previous == textStart || previous == noCase {
			return titleCase
		}
		return lowerCase
	}))
	defineCaseTest("islower", func(own, _ letterCase) bool { return own == lowerCase })
	defineCaseTest("isupper", func(own, _ letterCase) bool { return own == upperCase })
	defineCaseTest("istitle", func(own, previous letterCase) bool { return (own == lowerCase) == (previous != noCase) })
	defineClassTests()
}

// asciiCases holds the case of each byte.
var asciiCases = func() (cases [256]letterCase) {
	for i := range 26 {
		cases['a'+i], cases['A'+i] = lowerCase, upperCase
	}
	return cases
}()

func caseChange(rule caseRule) BuiltinFunc {
	var flips [8][8]byte // what to xor an ASCII letter with, by the case before it and its own
	for previous := range textStart + 1 {
		for _, own := range []letterCase{lowerCase, upperCase} {
			if wanted := rule(own, previous); (own == upperCase) != (wanted == upperCase || wanted == titleCase) {
				flips[previous][own] = 'a' ^ 'A'
			}
		}
	}
	return func(in *Interp, a []Value) Value {
		t := textOf(a[0])
		if !t.narrow() {
			return t.changeCase(in, rule, &flips)
		}
		in.Step(t.len() / 4)
		result, data := t.kind.alloc(in, t.len(), t.len())
		previous := textStart
		for i, c := range []byte(t.data[:len(data)]) {
			own := asciiCases[c]
			data[i], previous = c^flips[previous&7][own&7], own
		}
		return result
	}
}

func (t textView) changeCase(in *Interp, rule caseRule, flips *[8][8]byte) Value {
	t.stepItems(in)
	in.Step(t.len())
	b, previous := in.NewTextBuilder(), textStart
	for i := 0; i < len(t.data); {
		r, size := t.first(t.data[i:])
		own := t.caseOf(r)
		switch wanted := rule(own, previous); {
		case size == 1:
			b.writeByte(byte(r) ^ flips[previous][own])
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
		var members [256]bool
		for r := range rune(utf8.RuneSelf) {
			members[r] = class(r)
		}
		return func(in *Interp, a []Value) Value {
			t := textOf(a[0])
			if !t.narrow() {
				return Bool(t.all(in, class))
			}
			n := 0
			for n < len(t.data) && members[t.data[n]] {
				n++
			}
			in.Step(n / 4)
			return Bool(n > 0 && n == len(t.data))
		}
	}
	defineTextMethod("isalpha()", test(unicode.IsLetter))
	defineTextMethod("isalnum()", test(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }))
	defineTextMethod("isdigit()", test(isDigitCharacter))
	StrType.Method("isdecimal()", test(unicode.IsDigit))
	StrType.Method("isnumeric()", test(isNumericCharacter))
	defineTextMethod("isspace()", func(in *Interp, a []Value) Value {
		t := textOf(a[0])
		return Bool(t.len() > 0 && t.run(in, t.data, true) == len(t.data))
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
