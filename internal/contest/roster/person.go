package roster

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

var (
	// unwritten matches accents and apostrophes. The marks of other scripts tell names apart, and stay.
	unwritten = regexp.MustCompile(`[\x{300}-\x{36f}'’]`)
	nameWord  = regexp.MustCompile(`\p{Han}+|(?:[^\P{L}\p{Han}]|[\pM\pN])+`)
	allHan    = regexp.MustCompile(`^\p{Han}+$`)
	// plainLetters replaces the letters that Unicode does not split into a letter and an accent.
	plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ı", "i", "æ", "ae", "œ", "oe")
)

func isHan(text string) bool { return allHan.MatchString(text) }

// words returns the words of a name, without case, accents or punctuation.
func words(name string) []string {
	folded := plainLetters.Replace(unwritten.ReplaceAllString(norm.NFKD.String(cases.Fold().String(name)), ""))
	return nameWord.FindAllString(norm.NFC.String(folded), -1)
}

// spellings returns keys that two ways of writing a name have in common: its words in
// alphabetical order, and run together from each word on, as Canvas writes "lastfirst".
func spellings(words []string) (keys []string) {
	const maxWords = 12
	if len(words) == 0 {
		return nil
	}
	for i := range min(len(words), maxWords) {
		keys = append(keys, strings.Join(words[i:], "")+strings.Join(words[:i], ""))
	}
	return append(keys, strings.Join(slices.Sorted(slices.Values(words)), " "))
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(item string) bool { return slices.Contains(b, item) })
}

func shareWord(a, b string) bool { return overlap(words(a), words(b)) }
