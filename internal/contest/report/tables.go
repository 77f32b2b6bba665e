package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/sheet"
	"github.com/playfield/playfield/internal/textfmt"
)

func decimal(x float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', 4, 64), "0"), ".")
}

// writeMatches writes a row for each player of each match.
func (r report) writeMatches(w io.Writer) error {
	rows := [][]string{{"bot", "seed", "side", "opponent", "score", "points", "outcome", "ticks", "status", "error", "recording"}}
	for _, m := range r.Matches {
		for _, a := range m.Sides {
			var opponents []string
			for _, other := range a.Opponents() {
				opponents = append(opponents, other.Bot.Name)
			}
			for i, player := range a.Own() {
				rows = append(rows, []string{
					sheet.EscapeFormula(player.Name), fmt.Sprint(m.Seed), fmt.Sprintf("%dP", a.FirstSeat+i+1), sheet.EscapeFormula(strings.Join(opponents, ", ")), fmt.Sprint(player.Score), decimal(a.Points),
					string(a.Outcome), fmt.Sprint(m.Ticks), sheet.EscapeFormula(m.Status), sheet.EscapeFormula(summary(player.Error)), sheet.EscapeFormula(m.Recording),
				})
			}
		}
	}
	return sheet.WriteCSV(w, rows)
}

func (r report) writeRanking(w io.Writer) error {
	rows := [][]string{{"rank", "bot", "mean", "low", "high", "matches", "forfeits"}}
	if r.TwoPlayer() {
		rows[0] = append(rows[0], "won", "drew", "lost")
	}
	for _, s := range r.Standings {
		row := []string{fmt.Sprint(s.Rank), sheet.EscapeFormula(s.Name), decimal(s.Mean), "", "", fmt.Sprint(s.Matches), fmt.Sprint(s.Forfeits),
			fmt.Sprint(s.Won), fmt.Sprint(s.Drew), fmt.Sprint(s.Lost)}
		if s.Bounded {
			row[3], row[4] = decimal(s.Low), decimal(s.High)
		}
		rows = append(rows, row[:len(rows[0])])
	}
	return sheet.WriteCSV(w, rows)
}

var english = message.NewPrinter(language.English)

// FormatScore formats a mean score, or a share of the points.
func (r report) FormatScore(x float64) string {
	if r.TwoPlayer() {
		return fmt.Sprintf("%.1f%%", 100*x)
	}
	return english.Sprintf("%.1f", x)
}

// FormatInterval formats a bot's confidence interval.
func (r report) FormatInterval(s *contest.Standing) string {
	if !s.Bounded {
		return "-"
	}
	return r.FormatScore(s.Low) + " to " + r.FormatScore(s.High)
}

// place formats a rank, with "=" for a shared one.
func place(s *contest.Standing) string {
	if s.Tied {
		return fmt.Sprint("=", s.Rank)
	}
	return fmt.Sprint(s.Rank)
}

// Print writes the ranking for a terminal. Names come last, so that wide characters in them misalign no column.
func Print(out, notes io.Writer, c *contest.Contest) error {
	for _, results := range c.Stages {
		if results.Played() == 0 || results.MetricError != nil {
			continue
		}
		if c.Config.Staged() {
			fmt.Fprintf(out, "%s\n", textfmt.Printable(results.Stage.Name))
		}
		if err := (report{Results: results, Config: c.Config}).print(out); err != nil {
			return err
		}
	}
	fmt.Fprintf(notes, "The report is %s\n", filepath.Join(c.Config.Out, contest.PageFile))
	return nil
}

func (r report) print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	if r.TwoPlayer() {
		fmt.Fprint(table, "rank\tpoints\t95% interval\twon\tdrew\tlost\tforfeits\t  bot\n")
	} else {
		fmt.Fprint(table, "rank\tmean score\t95% interval\tforfeits\t  bot\n")
	}
	for _, s := range r.Standings {
		fmt.Fprintf(table, "%s\t%s\t%s\t", place(s), r.FormatScore(s.Mean), r.FormatInterval(s))
		if r.TwoPlayer() {
			fmt.Fprintf(table, "%d\t%d\t%d\t", s.Won, s.Drew, s.Lost)
		}
		fmt.Fprintf(table, "%d\t  %s\n", s.Forfeits, s.Name)
	}
	return table.Flush()
}

// summary returns a forfeit's reason as one short line.
func summary(reason string) string {
	return textfmt.Cut(textfmt.ErrorSummary(reason), 200)
}
