package fault

import (
	"regexp"
	"slices"
)

// Rules maps each rule's pattern and cause to a regexp that matches the start of its message.
func Rules() map[string]*regexp.Regexp {
	rules := slices.Concat(pythonSyntax, foreignSyntax, apostrophe, foreignAttributes, starlarkErrors, pythonErrors, commonErrors)
	for _, ofKind := range syntaxRules {
		rules = append(rules, ofKind...)
	}
	all := map[string]*regexp.Regexp{}
	groupRef := regexp.MustCompile(`\\\$(\d|\\\{\d\\\})`)
	for _, r := range rules {
		all[r.pattern+" "+r.cause] = regexp.MustCompile("^" + groupRef.ReplaceAllString(regexp.QuoteMeta(r.cause+"\t"+r.remedy), ".*"))
	}
	return all
}
