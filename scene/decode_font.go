//go:build !slim

package scene

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

// Each pattern captures a number and its unit.
var (
	fontSize = regexp.MustCompile(`(?i)(?:^|\s)(\d+(?:\.\d*)?)(px|pt)(?:/\S*)?(?:\s|$)`)
	bareSize = regexp.MustCompile(`^\s*(\d+)()(?:\s|$)`)
)

// parseFont reads MLGame's "24px Arial BOLD" or CSS's "italic bold 24px Arial".
// After the size only the exact word BOLD counts, as games expect.
func parseFont(style string) (Font, error) {
	found := fontSize.FindStringSubmatch(style)
	if found == nil {
		found = bareSize.FindStringSubmatch(style)
	}
	if found == nil {
		return Font{}, fmt.Errorf(`%s has no size; write it like "24px Arial"`, textfmt.Quote(style))
	}
	size, _ := strconv.ParseFloat(found[1], 64)
	if strings.EqualFold(found[2], "pt") {
		size = size * 4 / 3
	}
	font := Font{Size: int(min(size, MaxFontSize))}
	before, after, _ := strings.Cut(style, found[0])
	for word := range strings.FieldsSeq(strings.ToLower(before)) {
		weight, _ := strconv.Atoi(word)
		font.Bold = font.Bold || word == "bold" || word == "bolder" || weight >= 600
		font.Italic = font.Italic || word == "italic" || word == "oblique"
	}
	var family []string
	for word := range strings.FieldsSeq(after) {
		font.Bold = font.Bold || word == "BOLD"
		if !strings.EqualFold(word, "bold") && !strings.EqualFold(word, "italic") {
			family = append(family, word)
		}
	}
	first, _, _ := strings.Cut(strings.Join(family, " "), ",")
	font.Family = strings.Trim(first, `"' `)
	return font, nil
}
