package report

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/textfmt"
)

// Print writes the results for a terminal to out, and what to know and do next to notes.
func Print(out, notes io.Writer, c *contest.Contest) error {
	s := newSite(c, nil)
	var text strings.Builder
	for _, r := range s.reports {
		if r.Played() > 0 && r.MetricError == nil {
			r.printTable(&text)
		}
	}
	students := c.Roster.Students
	alone := len(students) == 1 && students[0].Entrant != nil
	if alone {
		s.printOwnResult(&text, students[0].Entrant)
	}
	if _, err := io.WriteString(out, text.String()); err != nil {
		return err
	}
	if !alone {
		s.printUngraded(notes)
	}
	s.printWarnings(notes)
	s.printFiles(notes)
	return nil
}

// printLine writes a line that may hold users' text.
func printLine(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, textfmt.Printable(fmt.Sprintf(format, args...)))
}

// printTable puts the names last, so that wide characters in them misalign no column.
func (r report) printTable(w *strings.Builder) {
	if w.Len() > 0 {
		w.WriteString("\n")
	}
	if r.Stage.Name != "" {
		printLine(w, "%s", r.Stage.Name)
	}
	if r.Stage.Metric != nil {
		printLine(w, "by %s", r.Metric())
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	line := func(name string, cells ...string) {
		for _, cell := range cells {
			fmt.Fprint(table, textfmt.Printable(cell), "\t")
		}
		printLine(table, "  %s", name)
	}
	header := append([]string{"rank", r.Measure(), "95% interval"}, r.TieBreaks()...)
	if !r.Solo() {
		header = append(header, "won", "drew", "lost")
	}
	line("bot", append(header, "forfeits")...)
	for _, s := range r.bots {
		cells := append([]string{place(s), r.FormatMean(s), r.FormatInterval(s)}, r.FormatTieBreaks(s)...)
		if !r.Solo() {
			cells = append(cells, fmt.Sprint(s.Won), fmt.Sprint(s.Drew), fmt.Sprint(s.Lost))
		}
		line(s.Name, append(cells, fmt.Sprint(s.Forfeits))...)
	}
	_ = table.Flush() // a strings.Builder does not fail
}

// printOwnResult is for a student who tries an assignment.
func (s *site) printOwnResult(w io.Writer, e *roster.Entrant) {
	grade := s.Contest.Grade(e)
	var failure, warning string
	fmt.Fprintln(w)
	for i, r := range s.reports {
		prefix := strings.TrimPrefix(r.Stage.Name+": ", ": ")
		for _, check := range grade.Stages[i].Checks {
			printLine(w, "%s%s", prefix, formatCheck(check))
		}
		if r.Stage.Relative() && r.Stage.Weight > 0 {
			printLine(w, "%sgraded by rank, so in a class this share will differ", prefix)
		}
		for _, a := range r.find(e.Name).Appearances {
			if reason, printed := a.Failure(); reason != "" && failure == "" {
				failure = fmt.Sprintf("%sforfeited on seed %d:\n%s", prefix, a.Seed, reason)
				if !strings.HasSuffix(reason, printed) {
					failure += "\nThe end of what it printed:\n" + printed
				}
			}
			if a.Warning() != "" && warning == "" {
				warning = fmt.Sprintf("%safter the game on seed %d had ended, at no cost:\n%s", prefix, a.Seed, a.Warning())
			}
		}
	}
	if grade.Percent == nil {
		printLine(w, "The grade is %s", whyNotFinal(grade))
	} else {
		printLine(w, "Grade: %s", formatPercent(*grade.Percent))
	}
	if first := cmp.Or(failure, warning); first != "" {
		for line := range strings.SplitSeq("\n"+strings.TrimSpace(first), "\n") {
			printLine(w, "%s", line)
		}
	}
}

// printUngraded counts the grades, and lists the students who have none by reason.
func (s *site) printUngraded(w io.Writer) {
	students := s.Contest.Roster.Students
	graded, names := 0, map[string][]string{}
	var reasons, unmatched []string
	for _, student := range students {
		if s.Contest.Config.ClassList != nil && !student.Listed() {
			unmatched = append(unmatched, student.Name)
			continue
		}
		reason := student.Problem
		if student.Entrant != nil {
			grade := s.Contest.Grade(student.Entrant)
			if grade.Percent != nil {
				graded++
				continue
			}
			reason = whyNotFinal(grade)
		}
		if names[reason] == nil {
			reasons = append(reasons, reason)
		}
		names[reason] = append(names[reason], student.Name)
	}
	printLine(w, "Graded %d of %s.", graded, textfmt.Count(len(students)-len(unmatched), "student"))
	for _, reason := range reasons {
		printLine(w, "  No grade for %s: %s", strings.Join(names[reason], "; "), reason)
	}
	if unmatched != nil {
		printLine(w, "  Credited to no student, in the last rows of %s: %s", GradesFile, strings.Join(unmatched, "; "))
	}
}

func (s *site) printWarnings(w io.Writer) {
	var relative []string
	for _, r := range s.reports {
		if r.Unmeasured > 0 && r.MetricError == nil {
			printLine(w, "warning: %s: the game left out %s of the metric; each counts as a forfeit's value would",
				cmp.Or(r.Stage.Name, s.Title()), textfmt.Count(r.Unmeasured, "value"))
		}
		if r.Stage.Relative() && r.Stage.Weight > 0 {
			relative = append(relative, cmp.Or(r.Stage.Name, s.Title()))
		}
	}
	if relative != nil {
		printLine(w, "warning: %s: graded by rank alone, so a grade depends on the rest of the class; an assignment can set pass marks or bots to beat",
			strings.Join(relative, ", "))
	}
}

func (s *site) printFiles(w io.Writer) {
	c := s.Contest.Config
	printLine(w, "The report is %s", filepath.Join(c.Out, contest.PageFile))
	printLine(w, "The grades are in %s, and each student's private page is in %s", filepath.Join(c.Out, GradesFile), filepath.Join(c.Out, feedbackFolder))
	if c.Pseudonyms {
		printLine(w, "The copy to publish is %s, and its private key is %s", filepath.Join(c.Out, publicFolder), filepath.Join(c.Out, keyFile))
	}
	printLine(w, "Watch the matches with: %s", viewCommand(c))
}
