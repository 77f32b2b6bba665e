package blocks

import (
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

func TestAutoRepeat(t *testing.T) {
	for _, c := range []struct {
		settings, keys string
		x              int8
	}{
		{"", "10 right", 5},
		{"", "11 right", 6}, // ten ticks after the press
		{"", "12 right", 6},
		{"", "13 right", 7},
		{"das=100 arr=25", "7 right", 6},
		{"das=100 arr=25", "9 right", 7},
		{"das=100 arr=25", "10 right", 8}, // the remainder carries: 100, 125 and 150 ms
		{"das=50 arr=8", "5 right", 8},    // two in one tick
		{"das=50 arr=0", "3 left", 3},
		{"das=50 arr=0", "4 left", 0},
		{"das=0 arr=0", "1 left", 0},
		{"das=0 arr=50", "1 left", 3},
		{"", "11 left, 3 left+right", 3},             // the newer direction wins
		{"", "11 left, 3 left+right, 1 left", 2},     // and the older resumes at once
		{"", "11 left, 1 -, 5 left", 1},              // letting go loses the charge
		{"", "30 left, 1 left+hard_drop, 4 left", 1}, // a lock does not
		{"arr=0", "11 left, 1 left+hard_drop", 0},
	} {
		g := start(t, 0, append(strings.Fields(c.settings), "queue=OO")...).play(t, c.keys)
		expect(t, c.settings+": "+c.keys, g.piece.x, c.x)
	}
}

func TestPressesCountOnceEachInOrder(t *testing.T) {
	expect(t, "stack", start(t, 0, "queue=IO").tap(left, left, hardDrop, right, hardDrop).stack(), ".....OO.../.IIIIOO...")
}

func TestAnInstantRepeatActsBetweenPresses(t *testing.T) {
	g := start(t, 0, "queue=I", "arr=0").play(t, "11 left")
	g.Step([]playfield.Input{{Held: 1 << left, Presses: []playfield.Action{rotateCW, hardDrop}}})
	expect(t, "stack", g.stack(), "I........./I........./I........./I.........")
}

func TestHardDropGuard(t *testing.T) {
	const lockByItself = "1 soft_drop, 30 -,"
	pieces := func(keys string, settings ...string) int {
		return start(t, 0, append(settings, "soft_drop=0")...).play(t, keys).pieces
	}
	expect(t, "within 100 ms", pieces(lockByItself+"5 -, 1 hard_drop"), 1)
	expect(t, "after 100 ms", pieces(lockByItself+"6 -, 1 hard_drop"), 2)
	expect(t, "switched off", pieces(lockByItself+"1 hard_drop", "drop_guard=0"), 2)
	expect(t, "after a hard drop", pieces("1 hard_drop, 1 -, 1 hard_drop"), 2)
}
