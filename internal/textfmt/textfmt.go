// Package textfmt formats the text that many packages put in messages, and quotes and
// parses the words of a command line.
package textfmt

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Find returns the index of the item with the given name. If there is none,
// the error says what kind of thing was looked for and lists the valid names.
func Find[T any](kind, name string, items []T, nameOf func(T) string) (int, error) {
	for i, item := range items {
		if nameOf(item) == name {
			return i, nil
		}
	}
	if len(items) == 0 {
		return 0, fmt.Errorf("unknown %s %s; there are none", kind, Quote(name))
	}
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = nameOf(item)
	}
	return 0, fmt.Errorf("unknown %s %s; choose from: %s", kind, Quote(name), strings.Join(names, ", "))
}

// Quote quotes a user's text for a message, cut short if it is long.
func Quote(text string) string { return strconv.Quote(Cut(text, 40)) }

// Cut returns the first limit characters of a text, and "..." if it has more.
func Cut(text string, limit int) string {
	for i := range text {
		limit--
		if limit < 0 {
			return text[:i] + "..."
		}
	}
	return text
}

// Count returns "1 tick" or "2 ticks".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Printable replaces the control characters in a user's text, so that it stays
// text on one line of a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
