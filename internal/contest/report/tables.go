package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/sheet"
)

// writeMatches writes a row for each player of each match. New columns go after the released ones.
func (r report) writeMatches(w io.Writer) error {
	header := []string{"bot", "seed", "side", "opponent", "score", "points", "outcome", "ticks", "status", "error", "recording", "warning"}
	for _, field := range r.Stage.Metric {
		header = append(header, "metric_"+fieldName(field))
	}
	columns := map[string]int{} // of the game's own fields
	rows := [][]string{nil}
	for _, m := range r.Matches {
		for _, a := range m.Sides {
			for i, player := range a.Own() {
				row := r.playerRow(a, i)
				for _, field := range player.OwnFields() {
					if columns[field.Name] == 0 {
						columns[field.Name] = len(header)
						header = append(header, freeHeading(header, field.Name))
					}
					row = padded(row, len(header))
					if row[columns[field.Name]] = field.Value; !field.IsNumber {
						row[columns[field.Name]] = sheet.EscapeFormula(field.Value)
					}
				}
				rows = append(rows, row)
			}
		}
	}
	for _, heading := range header {
		rows[0] = append(rows[0], sheet.EscapeFormula(heading))
	}
	for i, row := range rows {
		rows[i] = padded(row, len(header))
	}
	return sheet.WriteCSV(w, rows)
}

func padded(row []string, length int) []string {
	return append(row, make([]string, length-len(row))...)
}

// freeHeading gives one of the game's fields a prefix if a column has its name.
func freeHeading(header []string, name string) string {
	for slices.ContainsFunc(header, func(taken string) bool { return strings.EqualFold(taken, name) }) {
		name = "game_" + name
	}
	return name
}

// playerRow returns the cells of one of a side's players, up to the game's own fields.
func (r report) playerRow(a *contest.Appearance, member int) []string {
	player, text := a.Own()[member], sheet.EscapeFormula
	var opponents []string
	for _, other := range a.Opponents() {
		opponents = append(opponents, other.Bot.Name)
	}
	points := exact(a.Points)
	if r.MetricError != nil {
		points = ""
	}
	row := []string{
		text(player.Name), fmt.Sprint(a.Seed), fmt.Sprintf("%dP", a.FirstSeat+member+1), text(strings.Join(opponents, ", ")), fmt.Sprint(player.Score), points,
		string(r.outcome(a)), fmt.Sprint(a.Ticks), text(a.Status), text(summary(player.Error)), text(a.Recording), text(summary(player.Warning)),
	}
	if r.MetricError == nil {
		for i := range r.Stage.Metric {
			row = append(row, exact(a.Values[i]))
		}
	}
	return row
}

// outcome claims no win, draw or loss in a stage that cannot be ranked.
func (r report) outcome(a *contest.Appearance) contest.Outcome {
	if r.MetricError != nil && a.Outcome != contest.Forfeited {
		return contest.Played
	}
	return a.Outcome
}

func (r report) writeRanking(w io.Writer) error {
	header := []string{"rank", "bot", "mean", "low", "high", "matches", "forfeits"}
	if !r.Solo() {
		header = append(header, "won", "drew", "lost")
	}
	for _, name := range r.TieBreaks() {
		header = append(header, sheet.EscapeFormula("mean_"+name))
	}
	rows := [][]string{header}
	if r.MetricError != nil {
		return sheet.WriteCSV(w, rows)
	}
	for _, s := range r.bots {
		row := []string{r.rankCell(s), sheet.EscapeFormula(r.Site.nameOf(s.Bot)), r.meanCell(s), "", "", fmt.Sprint(s.Matches), fmt.Sprint(s.Forfeits)}
		if s.Bounded {
			row[3], row[4] = boundCell(s.Low), boundCell(s.High)
		}
		if !r.Solo() {
			row = append(row, fmt.Sprint(s.Won), fmt.Sprint(s.Drew), fmt.Sprint(s.Lost))
		} else if s.Matches > 0 {
			for _, mean := range s.Means[1:] {
				row = append(row, exact(mean))
			}
		}
		rows = append(rows, padded(row, len(header)))
	}
	return sheet.WriteCSV(w, rows)
}

func (r report) rankCell(s *contest.Standing) string {
	if s.Reference || !r.hasEstimate(s) {
		return ""
	}
	return fmt.Sprint(s.Rank)
}

func (r report) meanCell(s *contest.Standing) string {
	if !r.hasEstimate(s) {
		return ""
	}
	return exact(significant(s.Mean))
}

// boundCell gives an interval's end four decimals, or more if it is too small for them.
func boundCell(x float64) string {
	if size := math.Abs(x); size > 0 && size < 0.001 {
		return exact(round(x, 3-int(math.Log10(size))))
	}
	return exact(round(x, 4))
}
