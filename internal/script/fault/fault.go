// Package fault turns a script's errors into messages for beginners, each with a source
// position, a cause in plain words, and a remedy.
package fault

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/textfmt"
)

// Fault is one error or warning in a script. Its JSON is sent to the page.
type Fault struct {
	File   string   `json:"file"`
	Line   int      `json:"line"`   // from 1; 0 if unknown
	Column int      `json:"column"` // in characters, from 1; 0 if unknown
	Source string   `json:"source"` // the line's text
	Cause  string   `json:"cause"`
	Remedy string   `json:"remedy"`
	Calls  []string `json:"calls"` // the call stack, innermost first
	// Stopped is set if the script exceeded a time, memory or depth limit, and would do so
	// again if it were rerun.
	Stopped bool `json:"-"`
	// MissingField marks the use of a field that an obj other than game lacks.
	MissingField bool `json:"-"`
}

// New returns a fault with no source position yet.
func New(cause, remedy string) *Fault { return &Fault{Cause: cause, Remedy: remedy} }

// At returns a copy of the fault with a source position. text is the content of the file.
func (f *Fault) At(file, text string, line, column int) *Fault {
	const maxRunes = 300
	located := *f
	located.File = file
	located.Line = line
	located.Column = column
	located.Source = lineOf(text, line)
	if runes := []rune(located.Source); len(runes) > maxRunes {
		located.Source = string(runes[:maxRunes]) + "..."
	}
	return &located
}

func lineOf(text string, number int) string {
	for line := range strings.Lines(text) {
		number--
		if number == 0 {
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

// Explain returns the fault's parts to a package that must not link the interpreter.
func (f *Fault) Explain() (file string, line int, cause, remedy string) {
	return f.File, f.Line, f.Cause, f.Remedy
}

// Suggest returns "Did you mean ...?" if word is close to one of the names, and otherwise the
// fallback. format is the fmt format for the suggested name.
func Suggest(word string, names []string, format, fallback string) string {
	if nearest := textfmt.Nearest(word, names); nearest != "" {
		return fmt.Sprintf("Did you mean "+format+"?", nearest)
	}
	return fallback
}

// rule explains one kind of message, or of line. In its cause and remedy, $1 and so on stand
// for the pattern's capture groups.
type rule struct {
	pattern       string
	cause, remedy string
}

// compiledPatterns holds the patterns that have been needed so far. A script without faults needs none.
var compiledPatterns sync.Map

func (r rule) compiled() *regexp.Regexp {
	pattern, found := compiledPatterns.Load(r.pattern)
	if !found {
		pattern = compile(r.pattern)
		compiledPatterns.Store(r.pattern, pattern)
	}
	return pattern.(*regexp.Regexp)
}

// compile compiles a pattern in which \w, which may not stand in square brackets, is a character of a name in any alphabet.
func compile(pattern string) *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(pattern, `\w`, `[\w\x{80}-\x{10FFFF}]`))
}

// matchRules returns the fault of the first rule that matches text, or nil.
func matchRules(rules []rule, text string) *Fault {
	for _, r := range rules {
		pattern := r.compiled()
		if found := pattern.FindStringSubmatchIndex(text); found != nil {
			expand := func(template string) string { return string(pattern.ExpandString(nil, template, text, found)) }
			return New(expand(r.cause), expand(r.remedy))
		}
	}
	return nil
}
