package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
)

// grader writes what is for one student's eyes: their row of the grades, and their feedback.
type grader struct {
	*site
	key   map[string]string // the pseudonyms, if there are any
	names classNames
}

func newGrader(private *site, key map[string]string) grader {
	return grader{private, key, newClassNames(private.Contest.Roster.Students)}
}

func (g grader) writeGrades(w io.Writer) error {
	var columns []string
	for _, r := range g.reports {
		for _, name := range []string{r.Measure(), "rank", "checks", "percent"} {
			columns = append(columns, strings.TrimSpace(r.Stage.Name+" "+name))
		}
	}
	if g.key != nil {
		columns = append(columns, "pseudonym")
	}
	return g.Contest.Roster.WriteGrades(w, g.Title(), columns, func(s *roster.Student) roster.Grade {
		if s.Entrant == nil {
			return roster.Grade{Details: make([]string, len(columns))}
		}
		grade := g.Contest.Grade(s.Entrant)
		row := roster.Grade{Percent: grade.Percent, Note: g.names.hideOthers(s, g.gradeNote(s, grade))}
		for i, r := range g.reports {
			var checks []string
			for _, check := range grade.Stages[i].Checks {
				checks = append(checks, formatCheck(check))
			}
			standing := r.find(s.Entrant.Name)
			row.Details = append(row.Details, r.meanCell(standing), r.rankCell(standing), strings.Join(checks, "; "), strings.TrimSuffix(formatShare(grade.Stages[i]), "%"))
		}
		if g.key != nil {
			row.Details = append(row.Details, g.key[s.Entrant.Name])
		}
		return row
	})
}

func formatCheck(c contest.Check) string { return fmt.Sprintf("%s: %d of %d", c.Text, c.Met, c.Tries) }

// formatShare is empty unless the stage's grade is final.
func formatShare(g contest.StageGrade) string {
	if !g.Final {
		return ""
	}
	return formatPercent(significant(100 * g.Share))
}

// gradeNote says why a bot has no grade, and what went wrong in its matches.
func (g grader) gradeNote(s *roster.Student, grade contest.Grade) string {
	var matches, forfeits, unmeasured int
	var failure, warning string
	for _, r := range g.reports {
		for _, a := range r.find(s.Entrant.Name).Appearances {
			reason, _ := a.Failure()
			failure, warning = cmp.Or(failure, reason), cmp.Or(warning, a.Warning())
			matches++
			if reason != "" {
				forfeits++
			} else if !a.Measured && r.MetricError == nil {
				unmeasured++
			}
		}
	}
	var notes []string
	if grade.Percent == nil {
		notes = append(notes, whyNotFinal(grade))
	}
	if forfeits > 0 {
		notes = append(notes, fmt.Sprintf("forfeited %d of %s: %s", forfeits, contest.CountMatches(matches), summary(failure)))
	}
	if unmeasured > 0 {
		notes = append(notes, "the game gave no value to rank by in "+contest.CountMatches(unmeasured))
	}
	if warning != "" {
		notes = append(notes, "after a game had ended, at no cost: "+summary(warning))
	}
	return strings.Join(notes, "; ")
}

// whyNotFinal explains a grade that has no percentage. It names no student.
func whyNotFinal(grade contest.Grade) string {
	stage := grade.Stages[slices.IndexFunc(grade.Stages, func(s contest.StageGrade) bool { return !s.Final && s.Stage.Weight != 0 })]
	reason := "some matches have not been played"
	switch {
	case stage.MetricError != nil:
		reason = "the game's results lack the field to rank by"
	case stage.BrokenReference() != nil:
		reason = "a reference bot forfeited"
	case len(stage.Faults) > 0:
		reason = "the game or the machine failed in some matches"
	}
	if stage.Stage.Name != "" {
		reason = "in " + stage.Stage.Name + ", " + reason
	}
	return "not final: " + reason
}
