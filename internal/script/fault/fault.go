// Package fault says what is wrong with a script in a way that teaches: where,
// why in plain words, and what to do about it.
package fault

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

// Fault is one mistake. Its JSON goes to the page.
type Fault struct {
	File   string   `json:"file"`
	Line   int      `json:"line"`   // from 1; 0 if unknown
	Column int      `json:"column"` // in characters, from 1; 0 if unknown
	Source string   `json:"source"` // the line's text
	Cause  string   `json:"cause"`
	Remedy string   `json:"remedy"`
	Calls  []string `json:"calls"` // how the line was reached, innermost first
	// Stopped marks a script that ran away, and would do so again.
	Stopped bool `json:"-"`
}

// New returns a fault that has yet to be given its place.
func New(cause, remedy string) *Fault { return &Fault{Cause: cause, Remedy: remedy} }

// At returns a copy of the fault, placed in a script with the given text.
func (f *Fault) At(file, text string, line, column int) *Fault {
	const longest = 300
	placed := *f
	placed.File, placed.Line, placed.Column, placed.Source = file, line, column, lineOf(text, line)
	if letters := []rune(placed.Source); len(letters) > longest {
		placed.Source = string(letters[:longest]) + "..."
	}
	return &placed
}

func lineOf(text string, number int) string {
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return strings.TrimRight(line, " \t\n")
		}
	}
	return ""
}

// Error returns the fault as a few lines for a terminal.
func (f *Fault) Error() string {
	lines := []string{f.Cause}
	if f.Line > 0 {
		lines = []string{fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Cause), fmt.Sprintf("  line %d | %s", f.Line, f.Source)}
	} else if f.File != "" {
		lines[0] = f.File + ": " + f.Cause
	}
	for _, call := range f.Calls {
		lines = append(lines, "  "+call)
	}
	if f.Remedy != "" {
		lines = append(lines, "  "+f.Remedy)
	}
	for i, line := range lines {
		lines[i] = textfmt.Printable(line)
	}
	return strings.Join(lines, "\n")
}

// Suggest returns "Did you mean ...?" if word is close to one of the names, and
// otherwise the fallback. The format shows how a name is written.
func Suggest(word string, names []string, format, fallback string) string {
	if near := textfmt.Nearest(word, names); near != "" {
		return fmt.Sprintf("Did you mean "+format+"?", near)
	}
	return fallback
}

// rule explains one kind of message from Starlark. In its cause and remedy, $1
// and so on stand for what the pattern caught.
type rule struct {
	pattern       string
	cause, remedy string
}

// apply returns the fault of the first rule that matches text, or nil.
func apply(rules []rule, text string) *Fault {
	for _, r := range rules {
		pattern := regexp.MustCompile(r.pattern)
		if found := pattern.FindStringSubmatchIndex(text); found != nil {
			expand := func(template string) string { return string(pattern.ExpandString(nil, template, text, found)) }
			return New(expand(r.cause), expand(r.remedy))
		}
	}
	return nil
}
