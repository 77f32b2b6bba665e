package blocks

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

func TestTheFewestPressesAreThoseOfTwoStepFinesse(t *testing.T) {
	// By rotation, the presses for each position from the left wall to the right one.
	flat := "12101221"
	for letters, want := range map[string][4]string{
		"O":   {"122101221", "122101221", "122101221", "122101221"},
		"I":   {"1210121", "2222112222", "1210121", "2222112222"},
		"SZ":  {flat, "222112322", flat, "222112322"},
		"TJL": {flat, "223212332", "34323443", "232123322"},
	} {
		for _, letter := range []byte(letters) {
			for rotation := range uint8(4) {
				p := piece{kind: kindOf(letter), rotation: rotation}
				got := ""
				for x, highest := p.xRange(); x <= highest; x++ {
					got += fmt.Sprint(fewestPresses[p.kind][rotation][x+1])
				}
				expect(t, fmt.Sprintf("%c in rotation %d", letter, rotation), got, want[rotation])
			}
		}
	}
}

func TestFinesseFaultsAreWastedPresses(t *testing.T) {
	for name, c := range map[string]struct {
		settings, inputs string
		keys, faults     uint32
	}{
		"held to the wall":         {"queue=O", "30 left,1 hard_drop", 2, 0},
		"tapped to the wall":       {"queue=O", strings.Repeat("1 left,1 -,", 4) + "1 hard_drop", 5, 3},
		"the long way round":       {"queue=T", strings.Repeat("1 rotate_cw,1 -,", 3) + "1 hard_drop", 4, 2},
		"a half turn":              {"queue=T", "1 rotate_180,1 hard_drop", 2, 0},
		"two quarter turns":        {"queue=T", "1 rotate_cw,1 -,1 rotate_cw,1 hard_drop", 3, 0},
		"a turn that does nothing": {"queue=O", "1 rotate_cw,1 hard_drop", 2, 1},
		"an I turned away":         {"queue=I", "1 rotate_cw,1 left,1 hard_drop", 3, 1},
		"soft drop":                {"queue=T", "5 soft_drop,1 hard_drop", 2, 0},
		"before hold":              {"queue=TO", "1 left,1 right,1 hold,1 hard_drop", 4, 0},
		"a charge that is kept":    {"queue=OO", "30 left,1 left+hard_drop,30 left,1 hard_drop", 3, 0},
		"locked by gravity":        {"queue=O soft_drop=0", "1 left,1 right,40 soft_drop", 3, 2},
		"a tuck":                   {"queue=O soft_drop=0 board=GGG......./........../..........", "2 soft_drop,1 left,1 -,1 left,1 -,1 left,1 -,1 left,1 hard_drop", 6, 0},
	} {
		g := start(t, 0, strings.Fields(c.settings)...).play(t, c.inputs)
		expect(t, name+": keys and faults", [2]uint32{g.counts.keys, g.counts.faults}, [2]uint32{c.keys, c.faults})
	}
}

func TestAResultCountsClearsAttackAndSplits(t *testing.T) {
	g := start(t, 0, "mode=sprint", "queue=III", "board="+strings.Repeat("GGGGG.GGGG/", 12))
	for range 3 {
		g.play(t, "58 -,1 rotate_cw,1 hard_drop")
	}
	// A quad sends 4, the second 1 more for back to back, and an all clear 10.
	want := playfield.Details{
		Sections: []playfield.Section{
			{Figures: figures("Pieces=3", "Level=1", "Attack=19", "Attack/min=380.00")},
			{Title: "Clears", Figures: figures("Quads=3", "All clears=1", "Longest combo=2")},
		},
		Splits: []playfield.Split{{Label: "10 lines", Ticks: 180}},
	}
	if got := g.Details(playfield.View{}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	expect(t, "figures", fmt.Sprint(g.Report(playfield.View{})), fmt.Sprint(figures("Lines=12", "Pieces/s=1.00", "Keys/piece=2.00", "Finesse faults=0")))

	bot := totals{ticks: 60, pieces: 2}
	bot.addClear(outcome{lines: 2, spin: fullSpin})
	expect(t, "two rounds beside a bot", fmt.Sprint(compareTotals("", g.totals().plus(g.totals()), bot)),
		"[{ [] [{Pieces [6 2]} {Pieces/s [1.00 2.00]} {Attack/min [380.00 240.00]} {Keys/piece [2.00 –]} {Finesse faults [0 –]}]} "+
			"{Clears [] [{Quads [6 0]} {T-spin doubles [0 1]} {All clears [2 0]} {Longest combo [2 0]}]}]")
}

func figures(pairs ...string) (all []playfield.Figure) {
	for _, pair := range pairs {
		label, value, _ := strings.Cut(pair, "=")
		all = append(all, playfield.Figure{Label: label, Value: value})
	}
	return all
}

func TestSplitsAreRightOrAbsent(t *testing.T) {
	var s splitTimes
	s.update(9, 100)
	s.update(21, 60_000)
	s.update(30, 120_000)
	s.update(40, 200_000)
	s.update(50, 200_100)
	expect(t, "splits", fmt.Sprint(s.report("")), "[{10 lines 60000} {20 lines 60000} {30 lines 120000}]")
	s = splitTimes{}
	s.update(1000, 5)
	expect(t, "splits of a long game", len(s.report("")), maxSplits)
}
