package source

import (
	"iter"
	"regexp"
	"strings"
)

// These functions scan a script without parsing it, so they also work on one with syntax
// errors.

var stringOrComment = regexp.MustCompile(`#.*|(?s:"""(\\.|.)*?"""|'''(\\.|.)*?''')|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'`)

// StringLiterals yields the text between the quotes of each string literal in a script.
func StringLiterals(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, token := range stringOrComment.FindAllString(text, -1) {
			if token[0] != '#' && !yield(token[1:len(token)-1]) {
				return
			}
		}
	}
}

// BlankLiterals returns a script with its comments and the contents of its strings replaced by
// spaces. Lines and columns stay as they are.
func BlankLiterals(text string) string {
	hide := func(r rune) rune {
		if r == '\n' {
			return r
		}
		return ' '
	}
	return stringOrComment.ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '#' {
			return strings.Map(hide, token)
		}
		return `"` + strings.Map(hide, token[1:len(token)-1]) + `"`
	})
}
