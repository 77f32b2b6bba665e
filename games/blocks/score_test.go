package blocks

import (
	"strings"
	"testing"
)

func TestRowsClearAdjacentOrNot(t *testing.T) {
	g := start(t, 0, "queue=I", "board=SS......../GGGGGGGGG./LLL.LLLLL./GGGGGGGGG.").drop(append(times(1, rotateCW), times(4, right)...)...)
	expect(t, "stack", g.stack(), "SS.......I/LLL.LLLLLI")
	expect(t, "points", g.fx.score.points, 300)
}

func TestQuadThenBackToBackPerfectQuad(t *testing.T) {
	g := start(t, 0, "queue=II", "board="+strings.Repeat("GGGGGGGGG./", 8))
	for range 2 {
		g.drop(rotateCW, right, right, right, right)
	}
	const drops = 2 * 2 * 17
	expect(t, "score", g.score, 800+(1200+50+3200)+drops)
}

func TestSpins(t *testing.T) {
	const double = "board=GG......../G...GGGGGG/GG.GGGGGGG"
	for name, c := range map[string]struct {
		board, keys string
		want        outcome
	}{
		"double": {double, "1 rotate_cw+left, 1 -, 1 left, 1 soft_drop, 1 rotate_cw", outcome{lines: 2, spin: fullSpin, points: 1200}},
		"triple, by the fifth kick": {
			"board=GG......../G........./G.GGGGGGGG/G..GGGGGGG/G.GGGGGGGG", "1 soft_drop, 1 left, 1 -, 1 left, 1 rotate_cw",
			outcome{lines: 3, spin: fullSpin, points: 1600},
		},
		"mini, against the wall": {"board=.GGGGGGGGG", "30 left, 1 soft_drop, 1 rotate_cw", outcome{lines: 1, spin: miniSpin, points: 200}},
		"falling cancels it":     {"board=.GGGGGGGGG", "1 rotate_cw, 30 left", outcome{lines: 1, points: 100}},
		"no lines":               {"board=GG......../G...GGGGG./GG.GGGGGG.", "1 rotate_cw+left, 1 -, 1 left, 1 soft_drop, 1 rotate_cw", outcome{spin: fullSpin, points: 400}},
	} {
		g := start(t, 0, "queue=T", "soft_drop=0", c.board).play(t, c.keys).drop()
		expect(t, name, g.fx.score, c.want)
	}
}

func TestComboAndBackToBackScoring(t *testing.T) {
	r := start(t, 0).rules
	score := scoreState{level: 1}
	for i, c := range []struct {
		lock outcome
		want int
	}{
		{outcome{lines: 4}, 800},
		{outcome{}, 0},                                // ends the combo, keeps the chain
		{outcome{spin: miniSpin}, 100},                // so does a spin with no lines
		{outcome{lines: 1, spin: miniSpin}, 300},      // back to back
		{outcome{lines: 2, spin: miniSpin}, 600 + 50}, // and a combo
		{outcome{lines: 3}, 500 + 100},                // at the level before the clear; breaks the chain
		{outcome{lines: 1, spin: fullSpin}, 2 * 950},  // level 2
		{outcome{lines: 1, perfect: true}, 2 * 1100},  // 100 + 200 + 800
		{outcome{lines: 4, perfect: true}, 2 * 3050},  // 800 + 250 + 2000
		{outcome{lines: 2, perfect: true}, 2 * 1800},  // 300 + 300 + 1200
		{outcome{lines: 3, perfect: true}, 2 * 2650},  // 500 + 350 + 1800
		{outcome{lines: 9, spin: fullSpin}, 3 * 2000}, // a board that began with full rows
	} {
		score.addLock(&c.lock, r)
		if c.lock.points != c.want {
			t.Errorf("lock %d: got %d, want %d", i, c.lock.points, c.want)
		}
	}
}
