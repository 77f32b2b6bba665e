package blocks

import (
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

func TestExpertBeatsDT20FromEitherSeat(t *testing.T) {
	for seed := range uint64(4) {
		names, seat := []string{"dt20", "dt20"}, int(seed%2)
		names[seat] = "expert"
		m := contest(t, setupOf(t, seed, "mode=versus"), pressureStart, names...)
		v := m.Game.(*versus)
		if own := &v.boards[seat]; v.out(seat) || !v.out(1-seat) || own.pieces < m.Tick/own.rules.pace || own.pieces > m.Tick/own.rules.pace+1 {
			t.Errorf("seed %d: scores %v, and %d pieces in %d ticks", seed, v.scores(), own.pieces, m.Tick)
		}
	}
}

func TestExpertPlaysAlone(t *testing.T) {
	for _, settings := range []string{"level=20", "mode=sprint", "mode=classic", "mode=research height=20", "speed=3 soft_drop=0"} {
		m := contest(t, setupOf(t, 1, strings.Fields(settings)...), 400, "expert")
		if lines := m.Result().Players[0].Observation.(observation).Lines; m.Game.Status() == playfield.Over || lines < 4 {
			t.Errorf("%s: %v with %d lines", settings, m.Game.Status(), lines)
		}
	}
}

func TestExpertSteersIntoATSpinFromHold(t *testing.T) {
	setup := setupOf(t, 0, "queue=STZSZOO", "speed=0.5", "board=GGGG....../GGG...GGGG/GGGG.GGGGG")
	g := contest(t, setup, 60, "expert").Game.(*game)
	expect(t, "a T is on its way", g.pieces == 0 && g.piece.kind == pieceT && g.piece.y < 15, true)
	g = contest(t, setup, 119, "expert").Game.(*game)
	expect(t, "the clear", g.fx.score, outcome{lines: 2, spin: fullSpin, points: 1200})
}

func TestExpertCancelsGarbageThatWouldBuryIt(t *testing.T) {
	for waiting, want := range map[int]int{0: 0, 14: 3} {
		g := start(t, 0, "mode=versus", "queue=IOSZOSZ", "board=G........./"+strings.Repeat("GGGGGGGGG./", 3))
		g.held, g.holdUsed = pieceI, true
		g.exchange.receive(waiting)
		plan := new(beam).best(g)
		g.put(plan.value(plan.hold))
		expect(t, "lines", g.lines, want)
	}
}
