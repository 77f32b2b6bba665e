package contest

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/playfield/playfield/internal/textfmt"
)

// write writes all the reports that it can: a spreadsheet may be holding one open.
func (r *Report) write(s *store) error {
	err := cmp.Or(s.write(PageFile, r.writePage), s.write(tableFile, r.writeMatches), s.write(rankingFile, r.writeRanking))
	if err != nil {
		return fmt.Errorf("%w; the matches are kept, so close that file if it is open and run the command again", err)
	}
	return nil
}

// formula matches where a spreadsheet would start one. In some languages it splits cells at semicolons.
var formula = regexp.MustCompile(`(^|;)([\s\pZ"]*[-=+@－＝＋＠])`)

// inert makes a text that no spreadsheet runs.
func inert(text string) string { return formula.ReplaceAllString(textfmt.Printable(text), "$1'$2") }

func decimal(x float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', 4, 64), "0"), ".")
}

// writeCSV writes rows as Excel wants them, which without the mark takes UTF-8 for the local encoding.
func writeCSV(w io.Writer, rows [][]string) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	table := csv.NewWriter(w)
	table.UseCRLF = true
	return table.WriteAll(rows)
}

// writeMatches writes a row for each player of each match.
func (r *Report) writeMatches(w io.Writer) error {
	rows := [][]string{{"bot", "seed", "side", "opponent", "score", "points", "outcome", "ticks", "status", "error", "recording"}}
	for _, m := range r.records {
		for i, player := range m.Players {
			opponent := ""
			if r.Duel() {
				opponent = m.Players[1-i].Name
			}
			rows = append(rows, []string{
				inert(player.Name), fmt.Sprint(m.Seed), fmt.Sprintf("%dP", i+1), inert(opponent), fmt.Sprint(player.Score), decimal(r.points(turn{m, i})),
				string(m.outcome(i)), fmt.Sprint(m.Ticks), inert(m.Status), inert(gist(player.Error)), inert(m.Recording),
			})
		}
	}
	return writeCSV(w, rows)
}

func (r *Report) writeRanking(w io.Writer) error {
	rows := [][]string{{"rank", "bot", "mean", "low", "high", "matches", "forfeits"}}
	if r.Duel() {
		rows[0] = append(rows[0], "won", "drew", "lost")
	}
	for _, s := range r.Standings {
		row := []string{fmt.Sprint(s.Rank), inert(s.Name), decimal(s.Mean), "", "", fmt.Sprint(s.Matches), fmt.Sprint(s.Forfeits),
			fmt.Sprint(s.Won), fmt.Sprint(s.Drew), fmt.Sprint(s.Lost)}
		if s.Bounded {
			row[3], row[4] = decimal(s.Low), decimal(s.High)
		}
		rows = append(rows, row[:len(rows[0])])
	}
	return writeCSV(w, rows)
}

var english = message.NewPrinter(language.English)

// Figure spells a mean score, or a share of the points.
func (r *Report) Figure(x float64) string {
	if r.Duel() {
		return fmt.Sprintf("%.1f%%", 100*x)
	}
	return english.Sprintf("%.1f", x)
}

// Interval spells a bot's confidence interval.
func (r *Report) Interval(s *Standing) string {
	if !s.Bounded {
		return "-"
	}
	return r.Figure(s.Low) + " to " + r.Figure(s.High)
}

// Place spells a rank, with "=" for a shared one.
func (s *Standing) Place() string {
	if s.Tied {
		return fmt.Sprint("=", s.Rank)
	}
	return fmt.Sprint(s.Rank)
}

// Print writes the ranking for a terminal. Names come last, where their width upsets no column.
func (r *Report) Print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	if r.Duel() {
		fmt.Fprint(table, "rank\tpoints\t95% interval\twon\tdrew\tlost\tforfeits\t  bot\n")
	} else {
		fmt.Fprint(table, "rank\tmean score\t95% interval\tforfeits\t  bot\n")
	}
	for _, s := range r.Standings {
		fmt.Fprintf(table, "%s\t%s\t%s\t", s.Place(), r.Figure(s.Mean), r.Interval(s))
		if r.Duel() {
			fmt.Fprintf(table, "%d\t%d\t%d\t", s.Won, s.Drew, s.Lost)
		}
		fmt.Fprintf(table, "%d\t  %s\n", s.Forfeits, s.Name)
	}
	return table.Flush()
}
