package roster

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/contest/sheet"
)

// Grade is what a student earned.
type Grade struct {
	Percent *float64 // nil leaves it blank
	Note    string   // Student.Problem is added to it
	Details []string // one for each of the detail columns
}

// gradeSheet is the layout that a class list's platform imports.
type gradeSheet struct {
	kept   []int  // the columns of the list that are copied
	title  string // of the grade's column
	suffix string // for the headings of the note and the details
	// outOf returns the points for full marks, as the list has them. It gets nil for a hand-in with no row.
	outOf func(*listRow) string
}

// harmless matches a number, or the dash that Moodle writes for no date.
var harmless = regexp.MustCompile(`^-?(\d+(\.\d+)?)?$`)

// WriteGrades writes a CSV file with a row for each student, in the form that the class list's
// platform imports. It calls grade for every student, with or without a bot.
func (r *Roster) WriteGrades(w io.Writer, title string, detailColumns []string, grade func(*Student) Grade) error {
	l := r.list
	if l == nil {
		l = &ClassList{header: []string{"Student"}}
	}
	layout := l.gradeSheet(title)
	header := append(pick(l.header, layout.kept), layout.title)
	for _, name := range append([]string{"Note"}, detailColumns...) {
		name += layout.suffix
		for slices.Contains(header, name) { // an importer would take it for the first of that name
			name += "_"
		}
		header = append(header, name)
	}
	rows := [][]string{header}
	if l.platform == canvas {
		points := make([]string, len(header))
		points[0], points[len(layout.kept)] = "    Points Possible", layout.outOf(nil)
		rows = append(rows, points)
	}
	for _, s := range r.Students {
		g := grade(s)
		points, err := l.formatGrade(g.Percent, layout.outOf(s.row))
		if err != nil {
			g.Note = strings.TrimSuffix(err.Error()+"; "+g.Note, "; ")
		}
		if !strings.Contains(g.Note, s.Problem) {
			g.Note = strings.TrimPrefix(g.Note+"; "+s.Problem, "; ")
		}
		row := slices.Concat(pick(l.cellsOf(s), layout.kept), []string{points, g.Note}, g.Details)
		rows = append(rows, append(row, make([]string, max(len(header)-len(row), 0))...))
	}
	for _, row := range rows {
		for i, cell := range row {
			if !harmless.MatchString(cell) {
				row[i] = sheet.EscapeFormula(cell)
			}
		}
	}
	return sheet.WriteCSV(w, rows)
}

func pick(cells []string, columns []int) (picked []string) {
	for _, i := range columns {
		picked = append(picked, cells[i])
	}
	return picked
}

func (l *ClassList) gradeSheet(title string) gradeSheet {
	layout := gradeSheet{title: title, outOf: func(*listRow) string { return "100" }}
	for i, cell := range l.header {
		name := heading(cell)
		switch {
		case l.platform == canvas && i > l.column("section"):
		case roles[name] != 0, l.platform == canvas, l.platform == moodle && (name == "maximumgrade" || name == "lastmodifiedgrade"):
			layout.kept = append(layout.kept, i)
		}
	}
	switch l.platform {
	case moodle:
		layout.title = l.header[l.column("grade")]
		layout.outOf = func(row *listRow) string { return cmp.Or(row, l.rows[0]).cells[l.column("maximumgrade")] }
	case canvas:
		// Canvas takes any other column for a new assignment, unless its heading has one of a few phrases.
		layout.suffix = " (not the Final Grade)"
		assignment := regexp.MustCompile(`(?i)^` + regexp.QuoteMeta(escapeUnprintable(title)) + `( \(\d+\))?$`)
		if i := slices.IndexFunc(l.header, assignment.MatchString); i > l.column("section") {
			points := ""
			if slices.ContainsFunc(l.header[i+1:], assignment.MatchString) {
				layout.title += " (new)" // which of them is meant is for the teacher to say
				break
			} else if l.points != nil {
				points = l.points[i]
			}
			layout.title, layout.outOf = l.header[i], func(*listRow) string { return points }
		}
	case classroom:
	}
	return layout
}

// cellsOf returns a student's row of the list. For a hand-in with no row, it is one that no importer can take for a student's.
func (l *ClassList) cellsOf(s *Student) []string {
	if s.row != nil {
		return s.row.cells
	}
	cells := make([]string, len(l.header))
	column := slices.IndexFunc(l.header, func(cell string) bool { return roles[heading(cell)] != 0 && roles[heading(cell)] != identifier })
	if column < 0 {
		column = slices.IndexFunc(l.header, func(cell string) bool { return roles[heading(cell)] != 0 })
	}
	cells[column] = s.Name
	if id := l.column("identifier"); l.platform == moodle && id != column {
		cells[id] = lastNumber.ReplaceAllString(l.rows[0].cells[id], "0")
	}
	return cells
}

// formatGrade returns a percentage as a share of some points, with their decimal mark.
func (l *ClassList) formatGrade(percent *float64, outOf string) (string, error) {
	if percent == nil {
		return "", nil
	}
	format := func(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64) }
	full, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(outOf), ",", ".", 1), 64)
	switch isNumber := err == nil && full > 0 && !math.IsInf(full, 0); {
	case !isNumber && l.platform == canvas:
		return format(*percent) + "%", nil
	case !isNumber:
		return "", fmt.Errorf("earned %s%%, but the maximum grade %q is not a number", format(*percent), outOf)
	case l.platform == moodle && strings.Contains(outOf, ","):
		return strings.Replace(format(*percent*full/100), ".", ",", 1), nil
	}
	return format(*percent * full / 100), nil
}
