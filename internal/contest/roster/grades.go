package roster

import (
	"cmp"
	"fmt"
	"io"

	"github.com/playfield/playfield/internal/contest/sheet"
)

// Grade is what a student earned.
type Grade struct {
	Percent *float64 // nil leaves it blank
	Note    string   // Student.Problem is added to it
	Details []string // one for each of the detail columns
}

// WriteGrades writes a CSV file with a row for each student. It calls grade for every one, with or without a bot.
func (r *Roster) WriteGrades(w io.Writer, title string, detailColumns []string, grade func(*Student) Grade) error {
	rows := [][]string{append([]string{"student", title, "note"}, detailColumns...)}
	for _, s := range r.Students {
		g := grade(s)
		row := append([]string{s.Name, "", cmp.Or(g.Note, s.Problem)}, g.Details...)
		if g.Percent != nil {
			row[1] = fmt.Sprintf("%.2f", *g.Percent)
		}
		rows = append(rows, row)
	}
	for _, row := range rows {
		for i := range row {
			row[i] = sheet.EscapeFormula(row[i])
		}
	}
	return sheet.WriteCSV(w, rows)
}
