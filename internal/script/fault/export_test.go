package fault

import (
	"regexp"
	"slices"
)

// Rules maps each rule's pattern to a regexp that matches the rule's cause and remedy, joined
// by a space.
func Rules() map[string]*regexp.Regexp {
	all := map[string]*regexp.Regexp{}
	groupRef := regexp.MustCompile(`\\\$(\d|\\\{\d\\\})`)
	for _, r := range slices.Concat(parseErrors, runErrors) {
		all[r.pattern] = regexp.MustCompile("^" + groupRef.ReplaceAllString(regexp.QuoteMeta(r.cause+" "+r.remedy), ".*") + "$")
	}
	return all
}
