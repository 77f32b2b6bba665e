package blocks

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/playfield/playfield"
)

// The kinds of clear. A lock is one of the first eight, and may be an all clear as well.
const (
	singleClear = iota
	doubleClear
	tripleClear
	quadClear
	spinSingleClear
	spinDoubleClear
	spinTripleClear
	miniSpinClear
	allClear
	clearKinds
)

var clearLabels = [clearKinds]string{
	"Singles", "Doubles", "Triples", "Quads", "T-spin singles", "T-spin doubles", "T-spin triples", "Mini T-spins", "All clears",
}

const (
	linesPerSplit = 10
	maxSplits     = 15 // a marathon's
)

// counts are the statistics that only results show. The rules never read them, and the hash
// leaves them out.
type counts struct {
	keys, faults uint32
	attack       uint32 // lines, before any cancel garbage
	clears       [clearKinds]uint32
}

// addClear counts a lock that cleared lines.
func (c *counts) addClear(o outcome) {
	switch o.spin {
	case noSpin:
		c.clears[singleClear+min(o.lines, 4)-1]++
	case fullSpin:
		c.clears[spinSingleClear+min(o.lines, 3)-1]++
	case miniSpin:
		c.clears[miniSpinClear]++
	}
	if o.perfect {
		c.clears[allClear]++
	}
	c.attack += uint32(o.attack())
}

// splitTimes holds the ticks that each ten lines took. They are narrow to keep a game small,
// so they stop for good at ten lines that take over 18 minutes.
type splitTimes struct {
	ticks [maxSplits]uint16
	count uint8
}

// update adds the splits that a clear has reached.
func (s *splitTimes) update(lines, tick int) {
	for int(s.count) < min(lines/linesPerSplit, maxSplits) {
		taken := tick
		for _, ticks := range s.ticks[:s.count] {
			taken -= int(ticks)
		}
		if taken > math.MaxUint16 {
			return
		}
		s.ticks[s.count] = uint16(taken)
		s.count++
	}
}

func (s *splitTimes) report(language string) (splits []playfield.Split) {
	tick := 0
	for i, ticks := range s.ticks[:s.count] {
		tick += int(ticks)
		splits = append(splits, playfield.Split{Label: fmt.Sprintf(phrases.In(language, "%d lines"), (i+1)*linesPerSplit), Ticks: tick})
	}
	return splits
}

// totals are one player's statistics over one or more games.
type totals struct {
	counts
	ticks, pieces, lines, longestCombo int
}

func (g *game) totals() totals {
	return totals{g.counts, g.tick, g.pieces, g.lines, int(g.longestCombo)}
}

func (t totals) plus(other totals) totals {
	t.ticks += other.ticks
	t.pieces += other.pieces
	t.lines += other.lines
	t.keys += other.keys
	t.faults += other.faults
	t.attack += other.attack
	for i, n := range other.clears {
		t.clears[i] += n
	}
	t.longestCombo = max(t.longestCombo, other.longestCombo)
	return t
}

// ratio returns a/b with two decimals, rounded down.
func ratio(language string, a, b int) string {
	hundredths := int64(a) * 100 / int64(max(b, 1))
	return fmt.Sprintf(phrases.In(language, "%d.%02d"), hundredths/100, hundredths%100)
}

func (t totals) piecesPerSecond(language string) string {
	return ratio(language, t.pieces*tickRate, t.ticks)
}

func (t totals) attackPerMinute(language string) string {
	return ratio(language, int(t.attack)*60*tickRate, t.ticks)
}

// notApplicable stands for the figures about keys of a player who pressed none, as a bot that
// places its pieces.
const notApplicable = "–"

func (t totals) keysPerPiece(language string) string {
	if t.keys == 0 || t.pieces == 0 {
		return notApplicable
	}
	return ratio(language, int(t.keys), t.pieces)
}

func (t totals) finesse() string {
	if t.keys == 0 {
		return notApplicable
	}
	return strconv.Itoa(int(t.faults))
}

// compareTotals returns two tables with a column for each player: speed and keys, and then the
// kinds of clear that anyone made. The second may be empty.
func compareTotals(language string, players ...totals) []playfield.Section {
	row := func(label string, value func(totals) string) playfield.Row {
		r := playfield.Row{Label: phrases.In(language, label)}
		for _, t := range players {
			r.Values = append(r.Values, value(t))
		}
		return r
	}
	play := playfield.Section{Table: []playfield.Row{
		row("Pieces", func(t totals) string { return strconv.Itoa(t.pieces) }),
		row("Pieces/s", func(t totals) string { return t.piecesPerSecond(language) }),
		row("Attack/min", func(t totals) string { return t.attackPerMinute(language) }),
		row("Keys/piece", func(t totals) string { return t.keysPerPiece(language) }),
		row("Finesse faults", totals.finesse),
	}}
	clears := playfield.Section{Title: phrases.In(language, "Clears")}
	addIfAny := func(label string, count func(totals) int) {
		if slices.ContainsFunc(players, func(t totals) bool { return count(t) > 0 }) {
			clears.Table = append(clears.Table, row(label, func(t totals) string { return strconv.Itoa(count(t)) }))
		}
	}
	for i, label := range clearLabels {
		addIfAny(label, func(t totals) int { return int(t.clears[i]) })
	}
	addIfAny("Longest combo", func(t totals) int { return t.longestCombo })
	return []playfield.Section{play, clears}
}

func figure(language, label, value string) playfield.Figure {
	return playfield.Figure{Label: phrases.In(language, label), Value: value}
}

func (g *game) Report(view playfield.View) []playfield.Figure {
	t, language := g.totals(), view.Language
	return []playfield.Figure{
		figure(language, "Lines", strconv.Itoa(t.lines)),
		figure(language, "Pieces/s", t.piecesPerSecond(language)),
		figure(language, "Keys/piece", t.keysPerPiece(language)),
		figure(language, "Finesse faults", t.finesse()),
	}
}

func (g *game) Details(view playfield.View) playfield.Details {
	t, language := g.totals(), view.Language
	play := playfield.Section{Figures: []playfield.Figure{
		figure(language, "Pieces", strconv.Itoa(t.pieces)),
		figure(language, "Level", strconv.Itoa(g.level)),
		figure(language, "Attack", strconv.Itoa(int(t.attack))),
		figure(language, "Attack/min", t.attackPerMinute(language)),
	}}
	table := compareTotals(language, t)[1]
	clears := playfield.Section{Title: table.Title}
	for _, row := range table.Table {
		clears.Figures = append(clears.Figures, playfield.Figure{Label: row.Label, Value: row.Values[0]})
	}
	return playfield.Details{Sections: []playfield.Section{play, clears}, Splits: g.splits.report(language)}
}
