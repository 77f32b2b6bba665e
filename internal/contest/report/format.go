package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/textfmt"
)

var english = message.NewPrinter(language.English)

// exact returns the shortest text that reads back as x.
func exact(x float64) string {
	if x == 0 { // drops the sign of -0
		return "0"
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// significant keeps the 13 digits by which bots are ranked.
func significant(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 12, 64), 64) // it is a number's own text
	return rounded
}

func round(x float64, decimals int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', decimals, 64), 64) // likewise
	if rounded == 0 {
		return 0
	}
	return rounded
}

// fixed formats a number with that many decimals, and commas between the thousands.
func fixed(x float64, decimals int) string {
	return english.Sprintf(fmt.Sprintf("%%.%df", decimals), round(x, decimals))
}

// grouped is fixed with as many decimals as the number has.
func grouped(x float64) string {
	_, fraction, _ := strings.Cut(exact(significant(x)), ".")
	return fixed(x, len(fraction))
}

// formatPercent rounds a grade as grades.csv does.
func formatPercent(percent float64) string { return exact(math.Round(percent*100)/100) + "%" }

// decimalsFor returns the fewest decimals, within limits, that tell some values apart and change none by over 1%.
func decimalsFor(values []float64, least, most int) int {
	for i, value := range values {
		values[i] = significant(value)
	}
	slices.Sort(values)
	values = slices.Compact(values)
	suffice := func(decimals int) bool {
		for i, value := range values {
			shown := round(value, decimals)
			if math.Abs(shown-value) > math.Abs(value)/100 || i > 0 && shown == round(values[i-1], decimals) {
				return false
			}
		}
		return true
	}
	for least < most && !suffice(least) {
		least++
	}
	return least
}

func (r report) chooseDecimals() (decimals []int) {
	for field := range 1 + len(r.TieBreaks()) {
		var values []float64
		for _, s := range r.Standings {
			switch {
			case r.Solo():
				values = append(values, s.Means[field])
			case r.Rated():
				values = append(values, s.Mean)
			default:
				values = append(values, 100*s.Mean)
			}
		}
		if r.Rated() { // further digits are those of the fit's tolerance
			return []int{decimalsFor(values, 0, 3)}
		}
		decimals = append(decimals, decimalsFor(values, 1, 15))
	}
	return decimals
}

// formatPoints formats a mean of the metric, or with opponents, a share of the points.
func (r report) formatPoints(x float64) string {
	if r.Solo() {
		return fixed(x, r.decimals[0])
	} else if r.Rated() {
		return fixed(100*x, 1) + "%"
	}
	return fixed(100*x, r.decimals[0]) + "%"
}

func (r report) formatEstimate(x float64) string {
	if r.Rated() {
		return strconv.FormatFloat(x, 'f', r.decimals[0], 64)
	}
	return r.formatPoints(significant(x))
}

// hasEstimate reports whether a bot has played, and could be ranked.
func (r report) hasEstimate(s *contest.Standing) bool {
	borrowed := r.Solo() && r.Stage.Metric != nil && s.AlwaysForfeits() // its values are other bots'
	return s.Matches > 0 && r.MetricError == nil && !borrowed
}

// FormatMean formats the number by which a bot is ranked.
func (r report) FormatMean(s *contest.Standing) string {
	if !r.hasEstimate(s) {
		return "-"
	}
	return r.formatEstimate(s.Mean)
}

// MeanFormatter returns the function by which a stage's report formats the number that a bot is ranked by.
func MeanFormatter(results *contest.Results) func(*contest.Standing) string {
	r := report{Results: results}
	r.decimals = r.chooseDecimals()
	return r.FormatMean
}

// FormatInterval formats a bot's confidence interval.
func (r report) FormatInterval(s *contest.Standing) string {
	if !s.Bounded || !r.hasEstimate(s) {
		return "-"
	}
	return r.formatEstimate(s.Low) + " to " + r.formatEstimate(s.High)
}

// FormatTieBreaks formats a bot's mean of each of TieBreaks.
func (r report) FormatTieBreaks(s *contest.Standing) []string {
	texts := slices.Repeat([]string{"-"}, len(r.TieBreaks()))
	for i := range texts {
		if r.hasEstimate(s) {
			texts[i] = fixed(s.Means[i+1], r.decimals[i+1])
		}
	}
	return texts
}

// place formats a rank, with "=" for a shared one.
func place(s *contest.Standing) string {
	if s.Rank == 0 || s.Matches == 0 {
		return "-"
	} else if s.Tied {
		return fmt.Sprint("=", s.Rank)
	}
	return fmt.Sprint(s.Rank)
}

// summary returns a forfeit's reason as one short line.
func summary(reason string) string {
	return textfmt.Cut(textfmt.ErrorSummary(reason), 200)
}
