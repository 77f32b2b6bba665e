package blocks

import (
	"fmt"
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
	g := cover().(*game)
	v := newVersus(setupOf(t, 0, "mode=versus"))
	g.score, g.lines, g.level, g.pieces = 1_234_567, 149, 15, 20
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
	for i := range v.boards {
		v.boards[i].status, v.boards[1-i].status = playfield.Over, playfield.Running
		c.Show(fmt.Sprint("verdict", i), v)
	}
}
