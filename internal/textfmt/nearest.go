package textfmt

import "strings"

var dropSeparators = strings.NewReplacer(" ", "", "_", "", "-", "")

// Nearest returns the name that word is most likely a typo of, or "" if none
// is close. Case, spaces, hyphens and underscores are ignored.
func Nearest(word string, names []string) string {
	typed := []rune(dropSeparators.Replace(strings.ToLower(word)))
	best := ""
	bestDistance := min(len(typed)/3, 2) + 1
	if len(typed) > 1 && typed[0] > 0x2e80 { // a Chinese name has few characters
		bestDistance = max(bestDistance, 2)
	}
	for _, name := range names {
		candidate := []rune(dropSeparators.Replace(strings.ToLower(name)))
		if name == word || max(len(typed)-len(candidate), len(candidate)-len(typed)) >= bestDistance || len(typed) > 100 {
			continue
		}
		if d := distance(typed, candidate); d < bestDistance {
			best, bestDistance = name, d
		}
	}
	return best
}

// distance is the edit distance that counts insertions, deletions, substitutions and
// swaps of adjacent letters (optimal string alignment).
func distance(a, b []rune) int {
	table := make([][]int, len(a)+1)
	for i := range table {
		table[i] = make([]int, len(b)+1)
		for j := range table[i] {
			if i == 0 || j == 0 {
				table[i][j] = i + j
				continue
			}
			d := min(table[i-1][j], table[i][j-1], table[i-1][j-1]) + 1
			if a[i-1] == b[j-1] {
				d = min(d, table[i-1][j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d = min(d, table[i-2][j-2]+1)
			}
			table[i][j] = d
		}
	}
	return table[len(a)][len(b)]
}
