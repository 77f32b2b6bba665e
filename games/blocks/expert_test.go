package blocks

import (
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

func TestExpertBeatsDT20FromEitherSeat(t *testing.T) {
	for seed := range uint64(4) {
		names := []string{"dt20", "dt20"}
		seat := int(seed % 2)
		names[seat] = "expert"
		m := playBots(t, setupOf(t, seed, "mode=versus"), suddenDeathStart, names...)
		v := m.Game.(*versus)
		if own := &v.boards[seat]; v.toppedOut(seat) || !v.toppedOut(1-seat) || own.pieces < m.Tick/own.rules.botInterval || own.pieces > m.Tick/own.rules.botInterval+1 {
			t.Errorf("seed %d: scores %v, and %d pieces in %d ticks", seed, v.scores(), own.pieces, m.Tick)
		}
	}
}

func TestExpertPlaysSinglePlayerModes(t *testing.T) {
	for _, settings := range []string{"level=20", "mode=sprint", "mode=classic", "mode=research height=20", "speed=3 soft_drop=0"} {
		m := playBots(t, setupOf(t, 1, strings.Fields(settings)...), 400, "expert")
		if lines := m.Result().Players[0].Observation.(observation).Lines; m.Game.Status() == playfield.Over || lines < 4 {
			t.Errorf("%s: %v with %d lines", settings, m.Game.Status(), lines)
		}
	}
}

func TestExpertSteersIntoATSpinFromHold(t *testing.T) {
	setup := setupOf(t, 0, "queue=STZSZOO", "speed=0.5", "board=GGGG....../GGG...GGGG/GGGG.GGGGG")
	g := playBots(t, setup, 60, "expert").Game.(*game)
	expect(t, "a T is on its way", g.pieces == 0 && g.piece.kind == pieceT && g.piece.y < 15, true)
	g = playBots(t, setup, 119, "expert").Game.(*game)
	expect(t, "the clear", g.fx.score, outcome{lines: 2, spin: fullSpin, points: 1200})
}

func TestExpertCancelsLethalGarbage(t *testing.T) {
	for pending, want := range map[int]int{0: 0, 14: 3} {
		g := start(t, 0, "mode=versus", "queue=IOSZOSZ", "board=G........./"+strings.Repeat("GGGGGGGGG./", 3))
		g.held = pieceI
		g.holdUsed = true
		g.garbageQueue.receive(pending)
		plan := new(beamSearch).best(g)
		g.applyPlacement(plan.encode(plan.hold))
		expect(t, "lines", g.lines, want)
	}
}
