package blocks

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/internal/texttest"
)

func TestTheTextIsTranslatedAndFits(t *testing.T) {
	c := texttest.New(t, Spec(), "VS")
	c.Show("research", newResearch(setupOf(t, 0, "mode=research")))
	for text := range boardErrors {
		_, err := parseBoard(text)
		c.ShowError(err)
	}
	for _, settings := range linkErrors {
		_, err := fumenLink(settings)
		c.ShowError(err)
	}
	g := cover().(*game)
	v := newVersus(setupOf(t, 0, "mode=versus"))
	g.score, g.lines, g.level, g.pieces = 1_234_567, 149, 15, 20
	g.counts = counts{keys: 70, clears: [clearKinds]uint32{1, 1, 1, 1, 1, 1, 1, 1, 1}}
	g.longestCombo = 3
	g.splits.update(g.lines, 400)
	for i, o := range []outcome{
		{lines: 1, spin: miniSpin, points: 200},
		{lines: 2, spin: fullSpin, backToBack: true, combo: 12, points: 36000},
		{lines: 3, points: 500},
		{lines: 4, perfect: true, backToBack: true, combo: 1, points: 3200},
	} {
		for _, board := range []*game{g, &v.boards[0], &v.boards[1]} {
			board.tick = 400
			board.fx.scored(380, o, board == g && o.lines == 3)
		}
		c.Show(fmt.Sprint("clear", i), g)
		c.Show(fmt.Sprint("versus", i), v)
		g.fx.levelTick = 0
	}
	v.boards[0].tick = suddenDeathStart + 20
	c.Show("pressure", v)
	showCeremony(t, c)
	for _, mode := range []string{"marathon", "sprint", "ultra"} {
		g := start(t, 0, "mode="+mode)
		g.tick, g.score = 120*tickRate, 1_234_567
		for _, g.status = range []playfield.Status{playfield.Over, playfield.Won} {
			c.Show(mode+" "+g.status.String(), g)
		}
	}
}

// showCeremony shows each stage of a match, with the widest of names too.
func showCeremony(t *testing.T, c *texttest.Checker) {
	names := [4]string{strings.Repeat("W", 24), strings.Repeat("龍", 24)}
	show := func(name string, v *versus) {
		c.Show(name, v)
		c.Fit(name+" for 2P", v, playfield.View{Player: 1, Names: names, Language: "de"})
		c.Fit(name+" shared", v, playfield.View{Shared: true, Names: names})
	}
	show("introduction", startVersus(t, 0))
	show("drawn match", startVersus(t, 0).endRound(nobody))
	show("most pips", startVersus(t, 0, "first_to=7"))
	v := startVersus(t, 0, "first_to=2")
	show("knockout", v.endRound(0))
	show("scoreboard", v.idle(knockoutTicks+pointDelay))
	show("match point", v.idle(scoreboardTicks))
	show("go", v.awaitPlay())
	show("drawn round", v.endRound(nobody).idle(knockoutTicks+pointDelay))
	show("final round", v.awaitPlay().endRound(1).idle(intermissionTicks-1))
	show("verdict", v.awaitPlay().endRound(1))
}
