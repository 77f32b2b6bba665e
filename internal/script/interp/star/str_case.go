package star

import (
	"strings"
	"unicode"

	"github.com/playfield/playfield/internal/script/interp"
)

// Starlark's classes of characters are Go's, and its changes of case map one code point to one.

func init() {
	mapper := func(name string, newMapping func() func(rune) rune) {
		strType.Method(name+"()", func(in *interp.Interp, a []interp.Value) interp.Value {
			return in.NewStr(mapRunes(in, textOf(a[0]), newMapping()))
		})
	}
	mapper("lower", func() func(rune) rune { return unicode.ToLower })
	mapper("upper", func() func(rune) rune { return unicode.ToUpper })
	mapper("title", func() func(rune) rune { return titleCase(isCased) })
	mapper("capitalize", func() func(rune) rune { return titleCase(func(rune) bool { return true }) })

	class := func(name string, has func(rune) bool) {
		strType.Method(name+"()", func(in *interp.Interp, a []interp.Value) interp.Value {
			text := textOf(a[0])
			rest := strings.TrimLeftFunc(text, has)
			in.Step(len(text) - len(rest))
			return interp.Bool(text != "" && rest == "")
		})
	}
	class("isalnum", func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	class("isalpha", unicode.IsLetter)
	class("isdigit", unicode.IsDigit)
	class("isspace", unicode.IsSpace)

	test := func(name string, holds func(text string) bool) {
		strType.Method(name+"()", func(in *interp.Interp, a []interp.Value) interp.Value {
			in.Step(len(textOf(a[0])))
			return interp.Bool(holds(textOf(a[0])))
		})
	}
	test("islower", func(text string) bool { return strings.ContainsFunc(text, isCased) && text == strings.ToLower(text) })
	test("isupper", func(text string) bool { return strings.ContainsFunc(text, isCased) && text == strings.ToUpper(text) })
	test("istitle", isTitle)
}

func isCased(r rune) bool { return unicode.SimpleFold(r) != r }

// titleCase returns a mapping to title case at the start of each word, and to lower case elsewhere.
func titleCase(continuesWord func(rune) bool) func(rune) rune {
	inWord := false
	return func(r rune) rune {
		if inWord {
			r = unicode.ToLower(r)
		} else {
			r = unicode.ToTitle(r)
		}
		inWord = continuesWord(r)
		return r
	}
}

// isTitle lets a word start only with an ASCII capital or a letter of Unicode's title case.
func isTitle(text string) bool {
	found, inWord := false, false
	for _, r := range text {
		starts, continues := r >= 'A' && r <= 'Z' || unicode.IsTitle(r), unicode.IsLower(r)
		if starts && inWord || continues && !inWord || !starts && unicode.IsUpper(r) {
			return false
		}
		inWord = starts || continues
		found = found || starts
	}
	return found
}
