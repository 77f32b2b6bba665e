package pixelfont

import "strings"

// headroom is how many rows an accent may take above a capital. The line box includes only one
// of them, so as in most fonts such an accent extends above it.
const headroom = 3

// accents holds each accent as its three rows above a letter, in a regular and an optional
// bold version. The bold face widens "#" dots and not "+" dots. letters holds pairs of an
// accented letter and its base letter.
var accents = []struct {
	marks   [2]string
	letters string
}{
	{[2]string{".#... ..#.. ....."}, "ÀAÈEÌIÒOÙUàaèeìıòoùu"},
	{[2]string{"...#. ..#.. ....."}, "ÁAÉEÍIÓOÚUÝYáaéeíıóoúuýy"},
	{[2]string{"..#.. .#.#. .....", ".###. #...# ....."}, "ÂAÊEÎIÔOÛUâaêeîıôoûu"},
	{[2]string{".##.# #..#. .....", ".#..+ +.#.. ....."}, "ÃAÑNÕOãañnõo"},
	{[2]string{"..... .#.#. .....", "..... #...# ....."}, "ÄAËEÏIÖOÜUäaëeïıöoüuÿy"},
	{[2]string{"..#.. .#.#. ..#..", ".###. #...# .###."}, "ÅAåa"},
}

// bitmaps returns every character's rows, from the top of the headroom down.
func bitmaps(extraDots int) map[rune][]string {
	all := map[rune][]string{}
	for r, bitmap := range glyphs {
		all[r] = rowsOf(bitmap)
	}
	for _, accent := range accents {
		mark := accent.marks[extraDots]
		if mark == "" {
			mark = accent.marks[0]
		}
		for pair := []rune(accent.letters); len(pair) > 0; pair = pair[2:] {
			all[pair[0]] = accented(rowsOf(glyphs[pair[1]]), mark)
		}
	}
	return all
}

func rowsOf(bitmap string) []string {
	blank := strings.Repeat(".", len(strings.Fields(bitmap)[0])) + " "
	return strings.Fields(strings.Repeat(blank, headroom) + bitmap)
}

// accented sets a mark on top of a letter. An I is widened if the mark needs that.
func accented(rows []string, mark string) []string {
	top := 0
	for !strings.Contains(rows[top], "#") {
		top++
	}
	inset := (5 - len(rows[0])) / 2
	if inset > 0 && strings.Contains(mark, "#...#") {
		for i := range rows {
			rows[i] = "." + rows[i] + "."
		}
		inset = 0
	}
	for i, row := range strings.Fields(mark) {
		rows[top-headroom+i] = row[inset : 5-inset]
	}
	return rows
}
