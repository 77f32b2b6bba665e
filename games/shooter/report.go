package shooter

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/playfield/playfield"
)

// statistic is one line of a fighter's result.
type statistic struct {
	label string
	value func(l *flightLog) string
}

var (
	headlines = []statistic{
		{"Kills", func(l *flightLog) string { return strconv.Itoa(l.kills) }},
		{"Best chain", func(l *flightLog) string { return strconv.Itoa(l.bestChain) }},
		{"Accuracy", (*flightLog).accuracy},
	}
	particulars = []statistic{
		{"Bullets fired", func(l *flightLog) string { return strconv.Itoa(l.fired) }},
		{"Pick-ups", func(l *flightLog) string { return strconv.Itoa(l.pickups) }},
		{"Damage taken", func(l *flightLog) string { return strconv.Itoa(l.hurts) }},
	}
)

// accuracy is the share of bullets that hit anything.
func (l *flightLog) accuracy() string {
	if l.fired == 0 {
		return "-"
	}
	return fmt.Sprintf("%d%%", (100*l.hits+l.fired/2)/l.fired)
}

func figures(list []statistic, f *fighter, language string) (figures []playfield.Figure) {
	for _, s := range list {
		figures = append(figures, playfield.Figure{Label: phrases.In(language, s.label), Value: s.value(&f.log)})
	}
	return figures
}

func (g *game) Report(view playfield.View) []playfield.Figure {
	stage := playfield.Figure{Label: phrases.In(view.Language, "Stage"), Value: strconv.Itoa(g.round + 1)}
	return append([]playfield.Figure{stage}, figures(headlines, &g.fighters[view.Player], view.Language)...)
}

func (g *game) Details(view playfield.View) playfield.Details {
	if g.isDuel() {
		return playfield.Details{Sections: g.duelSections(view.Language)}
	}
	details := playfield.Details{Sections: []playfield.Section{
		{Title: phrases.In(view.Language, "Flight"), Figures: figures(particulars, &g.fighters[0], view.Language)},
	}}
	for i, tick := range g.fx.splits[:g.fx.cleared] {
		details.Splits = append(details.Splits, playfield.Split{Label: stageLabel(g.first+i, view.Language), Ticks: int(tick)})
	}
	return details
}

func stageLabel(round int, language string) string {
	return fmt.Sprintf(phrases.In(language, "Stage %d"), round+1)
}

// duelSections compares the players. It has their points in each stage in place of times, which
// they share.
func (g *game) duelSections(language string) []playfield.Section {
	row := func(label string, value func(f *fighter) string) playfield.Row {
		return playfield.Row{Label: label, Values: []string{value(&g.fighters[0]), value(&g.fighters[1])}}
	}
	table := []playfield.Row{row(phrases.In(language, "Score"), func(f *fighter) string { return strconv.Itoa(f.score) })}
	if g.round > g.first { // a single stage would repeat the score
		for round := g.first; round <= g.round; round++ {
			table = append(table, row(stageLabel(round, language), func(f *fighter) string { return strconv.Itoa(g.pointsIn(f, round)) }))
		}
	}
	for _, s := range slices.Concat(headlines, particulars) {
		table = append(table, row(phrases.In(language, s.label), func(f *fighter) string { return s.value(&f.log) }))
	}
	return []playfield.Section{{Table: table}}
}

// pointsIn returns what a fighter has scored in one stage of a duel.
func (g *game) pointsIn(f *fighter, round int) int {
	points := f.score
	if round < g.round {
		points = f.log.scoreAfter[round]
	}
	if round > g.first {
		points -= f.log.scoreAfter[round-1]
	}
	return points
}
