package blocks

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/playfield/playfield"
)

// roundResult is a finished round. Its zero value stands for one that was not played.
type roundResult struct{ winner, ticks int32 }

// totals returns a player's statistics over the whole match.
func (v *versus) totals(player int) totals { return v.earlier[player].plus(v.boards[player].totals()) }

func (v *versus) Report(view playfield.View) (figures []playfield.Figure) {
	own, language := view.Player&1, view.Language
	t := v.totals(own)
	if v.firstTo > 1 {
		figures = append(figures, figure(language, "Rounds", fmt.Sprintf("%d–%d", v.wins[own], v.wins[1-own])))
	}
	figures = append(figures, figure(language, "Sent", strconv.Itoa(v.sent(own))), figure(language, "Received", strconv.Itoa(v.sent(1-own))))
	if v.firstTo == 1 {
		figures = append(figures, figure(language, "Lines", strconv.Itoa(t.lines)))
	}
	return append(figures, figure(language, "Pieces/s", t.piecesPerSecond(language)))
}

func (v *versus) Details(view playfield.View) playfield.Details {
	language := view.Language
	both := [2]totals{v.totals(0), v.totals(1)}
	row := func(label string, first, second int) playfield.Row {
		return playfield.Row{Label: phrases.In(language, label), Values: []string{strconv.Itoa(first), strconv.Itoa(second)}}
	}
	sections := compareTotals(language, both[:]...)
	sections[0].Table = slices.Insert(sections[0].Table, 0,
		row("Score", v.Score(0), v.Score(1)), row("Sent", v.sent(0), v.sent(1)), row("Lines", both[0].lines, both[1].lines))
	if v.firstTo > 1 {
		sections[0].Table = slices.Insert(sections[0].Table, 0, row("Rounds", v.wins[0], v.wins[1]))
		sections = slices.Insert(sections, 1, v.roundsSection(language))
	}
	return playfield.Details{Sections: sections}
}

// roundsSection lists each finished round, with its length and its winner.
func (v *versus) roundsSection(language string) playfield.Section {
	section := playfield.Section{Title: phrases.In(language, "Rounds")}
	for i, result := range v.log {
		if result == (roundResult{}) {
			break
		}
		seconds := result.ticks / tickRate
		values := slices.Repeat([]string{phrases.In(language, "K.O.")}, 2)
		if result.winner != nobody {
			values[result.winner] = phrases.In(language, "Won")
		}
		label := fmt.Sprintf(phrases.In(language, "Round %d (%d:%02d)"), i+1, seconds/60, seconds%60)
		section.Table = append(section.Table, playfield.Row{Label: label, Values: values})
	}
	return section
}
