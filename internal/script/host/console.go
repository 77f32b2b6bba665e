package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
)

const maxPrintedLine = 2000 // bytes

// Console gathers what a script prints into lines.
type Console struct {
	lines    []string
	partial  []byte // a line that has not ended yet
	maxLines int
	warnings []Warning
}

// Warning is about a likely mistake that a running game has met, and has carried on from.
type Warning struct {
	Text string
	// Fault is set if the mistake was an error in the script's code.
	Fault *fault.Fault
}

// Warn prints a warning. Warnings has it even if the limit on printing has been reached.
func (c *Console) Warn(w Warning) {
	const maxWarnings = 100
	if len(c.partial) > 0 {
		c.endLine()
	}
	c.Print("Warning: " + w.Text + "\n")
	if len(c.warnings) < maxWarnings || w.Fault != nil && len(c.warnings) < 2*maxWarnings {
		c.warnings = append(c.warnings, w)
	}
}

// Warnings returns those that have been given since BeginPrinting.
func (c *Console) Warnings() []Warning { return c.warnings }

// BeginPrinting forgets what has been printed, and sets how many lines are kept from now on.
func (c *Console) BeginPrinting(maxLines int) { *c = Console{maxLines: maxLines} }

// Print adds text, which need not be whole lines.
func (c *Console) Print(text string) {
	for text != "" && len(c.lines) <= c.maxLines {
		line, rest, ended := strings.Cut(text, "\n")
		c.partial = append(c.partial, line[:min(len(line), maxPrintedLine+1-len(c.partial))]...)
		if ended {
			c.endLine()
		}
		text = rest
	}
}

// Note adds a line of Playfield's own, unless it is there already.
func (c *Console) Note(line string) {
	if len(c.lines) < c.maxLines && !slices.Contains(c.lines, line) {
		c.lines = append(c.lines, line)
	}
}

func (c *Console) endLine() {
	line := string(c.partial)
	switch {
	case len(c.lines) == c.maxLines:
		line = fmt.Sprintf("(only %d lines are shown for a tick)", c.maxLines)
	case len(line) > maxPrintedLine:
		line = line[:maxPrintedLine] + "..."
	}
	c.lines = append(c.lines, strings.ToValidUTF8(line, "\uFFFD"))
	c.partial = c.partial[:0]
}

// Printed ends an unfinished line, and returns all of them.
func (c *Console) Printed() []string {
	if len(c.partial) > 0 {
		c.endLine()
	}
	return slices.Clip(c.lines)
}
