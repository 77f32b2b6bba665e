package textfmt

import "strings"

var plain = strings.NewReplacer(" ", "", "_", "", "-", "")

// Nearest returns the name that word is most likely a slip for, or "" if none
// is close. Case, spaces and underscores cost nothing.
func Nearest(word string, names []string) string {
	typed := []rune(plain.Replace(strings.ToLower(word)))
	best, least := "", min(len(typed)/3, 2)+1
	if len(typed) > 1 && typed[0] > 0x2e80 { // a Chinese name has few characters
		least = max(least, 2)
	}
	for _, name := range names {
		meant := []rune(plain.Replace(strings.ToLower(name)))
		if name == word || max(len(typed)-len(meant), len(meant)-len(typed)) >= least || len(typed) > 100 {
			continue
		}
		if d := distance(typed, meant); d < least {
			best, least = name, d
		}
	}
	return best
}

// distance counts the letters added, dropped, changed or swapped with a neighbour.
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
