package source

import (
	"iter"
	"regexp"
	"strings"
)

// These read a script without parsing it, so they work on a faulty one too.

var stringOrComment = regexp.MustCompile(`#.*|(?s:"""(\\.|.)*?"""|'''(\\.|.)*?''')|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'`)

// Strings yields what stands between each pair of quotes in a script.
func Strings(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, token := range stringOrComment.FindAllString(text, -1) {
			if token[0] != '#' && !yield(token[1:len(token)-1]) {
				return
			}
		}
	}
}

// Code returns a script with its comments and the insides of its strings turned
// to spaces. Lines and columns stay as they are.
func Code(text string) string {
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
