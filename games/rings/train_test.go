package rings

import (
	"slices"
	"testing"

	"github.com/playfield/playfield"
)

func (g *game) measures() (values [3]float32) {
	g.WriteMeasures(0, values[:])
	return values
}

func TestProgressPaysForNewGroundOnly(t *testing.T) {
	g := startOnFlat(t, "....S.o.......................................G")
	expect(t, "at the start", g.measures(), [3]float32{0, 3, 0})
	for range 20 {
		before := g.measures()[0]
		expect(t, "a step to the right pays", g.hold(4, keyRight).measures()[0] > before, true)
	}
	furthest := g.hold(60, keyLeft).measures()[0]
	expect(t, "after going back and forth", g.hold(30, keyLeft).hold(30, keyRight).measures()[0], furthest)
	expect(t, "at the goal", g.hold(999, keyRight).measures(), [3]float32{1, 3, 1})
	g.Restart(0)
	expect(t, "after a restart", g.measures(), [3]float32{0, 3, 0})

	expect(t, "to a goal on the left", startOn(t, "walk", "G...S").hold(1, 0, left).measures()[0], 0.25)
	expect(t, "to a goal below", startOn(t, "walk", "S", ".", "G").hold(1, 0, down).measures()[0], 0.5)
	expect(t, "with no goal", startOn(t, "walk", "S...").hold(1, 0, right).measures()[0], 0.25)
	g = newGame(playfield.Values{"mode": "run"})
	g.finishLevel()
	expect(t, "in the first tally", g.measures()[0], 1.0/3)
	expect(t, "as the second act begins", g.hold(tallyTicks, 0).measures()[0], 1.0/3)
}

func TestALifeIsMeasuredAsLostAtOnce(t *testing.T) {
	g := startOnFlat(t, "S...^")
	for lives := float32(2); lives >= 0; lives-- {
		g.holdUntil(t, keyRight, func() bool { return g.phase == dying })
		expect(t, "when hit", g.measures()[1], lives)
		expect(t, "afterwards", g.hold(dyingTicks, 0).measures()[1], lives)
	}
}

func TestTheTimeLeftIsAddedToTheArrayOnRequest(t *testing.T) {
	array := func(observe string) []float32 {
		g := newGame(playfield.Values{"mode": "act1", "observe_time": observe})
		g.Restart(0)
		floats := make([]float32, g.TensorLayout().Floats)
		g.hold(timeLimit/4, 0).WriteTensor(0, nil, floats)
		return floats
	}
	plain := array("false")
	expect(t, "the default length", len(plain), 764)
	expect(t, "with the time", slices.Equal(array("true"), append(plain, 0.75)), true)
}

func TestACopyOfTheBotMovesAlike(t *testing.T) {
	g, bot := newGame(playfield.Values{"mode": "act1"}), &rolloutBot{}
	for range 40 {
		copied, _ := bot.CloneBot().Act(g)
		move, _ := bot.Act(g)
		expect(t, "the same move", slices.Equal(copied.Actions, move.Actions), true)
		g.hold(1, keyRight)
	}
}
