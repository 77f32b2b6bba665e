package fault

import (
	"regexp"
	"slices"
)

// Rules returns, by each rule's pattern, one that matches its cause and remedy joined by a space.
func Rules() map[string]*regexp.Regexp {
	all, caught := map[string]*regexp.Regexp{}, regexp.MustCompile(`\\\$(\d|\\\{\d\\\})`)
	for _, r := range slices.Concat(habits, parseErrors, runErrors) {
		all[r.pattern] = regexp.MustCompile("^" + caught.ReplaceAllString(regexp.QuoteMeta(r.cause+" "+r.remedy), ".*") + "$")
	}
	return all
}
