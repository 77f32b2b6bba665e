package blocks

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/playtest"
)

func TestConformance(t *testing.T) {
	playtest.Run(t, Spec(),
		playfield.Values{"das": "0", "arr": "0", "soft_drop": "0", "drop_guard": "0"},
		playfield.Values{"level": "20", "queue": "IIIIII", "board": strings.Repeat("GGGGGGGGGG\n", 6) + strings.Repeat("TTTT..TTTT\n", 12)},
		playfield.Values{"board": strings.Repeat("GGGGGGGGG.\n", maxBoardRows)})
}

func TestATickAllocatesNothingAndAGameIsSmall(t *testing.T) {
	if n, err := playtest.Allocations(Spec(), nil, 20_000); n != 0 || err != nil {
		t.Errorf("%d allocations, %v", n, err)
	}
	if size := unsafe.Sizeof(game{}) + unsafe.Sizeof(rules{}); size >= 1024 {
		t.Errorf("a game takes %d bytes", size)
	}
}

func pieceSequence(g *game, n int) string {
	letters := g.piece.kind.String()
	for len(letters) < n {
		letters += g.randomizer.pop(g.rules).String()
	}
	return letters
}

func TestBagsFollowTheFixedQueue(t *testing.T) {
	openings := map[string]bool{}
	for seed := range uint64(30) {
		letters := pieceSequence(start(t, seed, "queue=t, t o"), 3+70)
		expect(t, "queue", letters[:3], "TTO")
		for bag := range slices.Chunk([]byte(letters[3:]), 7) {
			slices.Sort(bag)
			expect(t, "bag", string(bag), "IJLOSTZ")
		}
		openings[letters] = true
	}
	expect(t, "distinct games", len(openings), 30)
}

func TestHoldWorksOnceAPiece(t *testing.T) {
	g := start(t, 0, "queue=TIOS").tap(rotateCW, left, hold, hold)
	expect(t, "after hold", g.piece.kind.String()+g.held.String(), "IT")
	g.drop().tap(hold)
	expect(t, "the piece that comes back", g.piece, piece{kind: pieceT, x: 4, y: 19})
	expect(t, "held", g.held, pieceO)
}

func TestGravityFollowsTheCurve(t *testing.T) {
	for i, got := range gravity {
		seconds := math.Pow(0.8-0.007*float64(i), float64(i))
		expect(t, "gravity", got, int32(min(math.Ceil(oneRow/seconds/60), 20*oneRow)))
	}
	expect(t, "row after 59 ticks", start(t, 0).play(t, "59 -").piece.y, 19)
	expect(t, "row after 60 ticks", start(t, 0).play(t, "60 -").piece.y, 18)
	expect(t, "row at 20 G", start(t, 0, "level=20", "board=GGGGGGGGG./G........./G.........").play(t, "1 -").piece.y, 3)
}

func TestDropsScoreByTheRow(t *testing.T) {
	g := start(t, 0, "queue=T").play(t, "30 soft_drop")
	expect(t, "soft drop", [2]int{int(g.piece.y), g.score}, [2]int{9, 10})
	expect(t, "with a hard drop", g.drop().score, 10+2*9)
	expect(t, "a short tap", start(t, 0).tap(softDrop).piece.y, 18)
	g = start(t, 0, "soft_drop=0").tap(softDrop)
	expect(t, "instant soft drop does not lock", [2]int{int(g.piece.y), g.pieces}, [2]int{0, 0})
}

func TestLockDelay(t *testing.T) {
	landed := func(settings ...string) *game {
		return start(t, 0, append(settings, "queue=O", "soft_drop=0")...).tap(softDrop)
	}
	expect(t, "after 29 ticks", landed().play(t, "29 -").pieces, 0)
	expect(t, "after 30 ticks", landed().play(t, "30 -").pieces, 1)
	expect(t, "29 after a move", landed().play(t, "20 -, 1 left, 29 -").pieces, 0)
	expect(t, "30 after a move", landed().play(t, "20 -, 1 left, 30 -").pieces, 1)
	expect(t, "a blocked move is no reset", landed("board=GGGG..GGG.").play(t, "20 -, 1 left, 9 -").pieces, 1)

	wiggles := strings.Repeat("1 left, 20 -, 1 right, 20 -,", 7)
	expect(t, "after 14 resets", landed().play(t, wiggles).pieces, 0)
	expect(t, "after 15 resets", landed().play(t, wiggles+"1 rotate_cw").pieces, 1)

	g := landed("board=....G.....").play(t, strings.Repeat("1 rotate_cw, 1 -,", 13)+"1 right, 1 soft_drop")
	expect(t, "a lower row refills the resets", g.play(t, wiggles).pieces, 0)
}

func TestEndlessRotationStillLocks(t *testing.T) {
	for _, letter := range pieceLetters {
		for _, turn := range []playfield.Action{rotateCW, rotateCCW, rotate180} {
			g := start(t, 0, "queue="+string(letter), "soft_drop=0").tap(softDrop)
			for g.pieces == 0 && g.tick < 600 {
				g.tap(turn)
			}
			expect(t, string(letter), g.pieces, 1)
		}
	}
}

func TestTopOut(t *testing.T) {
	tower := func(row string, n int) string { return "board=" + strings.Repeat(row+"/", n) }
	expect(t, "block out", start(t, 0, tower("....G.....", 21)).status, playfield.Over)
	g := start(t, 0, "queue=OO", tower("GGGGGG....", 20))
	expect(t, "spawn above a full stack", g.piece.y, 20)
	expect(t, "lock out", g.drop(times(4, left)...).status, playfield.Over)
	expect(t, "partly visible", start(t, 0, "queue=OO", tower("GG........", 19)).drop(times(4, left)...).status, playfield.Running)
}

func TestClassicRules(t *testing.T) {
	g := start(t, 0, "mode=classic", "queue=OT", "board=GGGG..GGGG/GGGG..GGGG").tap(hold).play(t, "9 soft_drop").drop()
	expect(t, "score, lines and held", [3]int{g.score, g.lines, int(g.held)}, [3]int{20, 2, 0})
	g.tap(rotateCW).tap(times(5, left)...).tap(rotateCCW)
	expect(t, "rotation at the wall, with no kick", g.piece.rotation, 1)

	expect(t, "row after a second, whatever the level", start(t, 0, "mode=classic", "level=10").play(t, "60 -").piece.y, 18)

	letters := pieceSequence(start(t, 0, "mode=classic"), 7000)
	for _, letter := range pieceLetters {
		if n := strings.Count(letters, string(letter)); n < 900 || n > 1100 || !strings.Contains(letters, strings.Repeat(string(letter), 3)) {
			t.Errorf("%c comes %d times in 7000, or never three in a row", letter, n)
		}
	}
}

func TestEachModeEndsAsItShould(t *testing.T) {
	for name, ok := range map[string]func(*game) bool{
		"marathon": func(g *game) bool { return g.status == playfield.Won && g.lines/4 == 150/4 && g.level == 16 },
		"endless":  func(g *game) bool { return g.lines > 200 && g.level == 1+g.lines/10 },
		"sprint":   func(g *game) bool { return g.status == playfield.Won && g.lines/4 == 40/4 && g.level == 1 },
		"ultra":    func(g *game) bool { return g.status == playfield.Won && g.tick == 7200 },
		"classic":  func(g *game) bool { return g.lines > 100 && g.level == 1 && g.score == 10*g.lines },
	} {
		spec := Spec()
		setup, _ := spec.Setup(0, playfield.Values{"mode": name})
		seat, _ := match.BotSeat(spec, "dellacherie", 0, 0)
		m := match.New(spec, setup, []match.Seat{seat})
		m.Run(t.Context(), 7300)
		if g := m.Game.(*game); !ok(g) {
			t.Errorf("%s: %v at tick %d with %+v", name, g.status, g.tick, g.scoreState)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	fresh := start(b, 0)
	g := *fresh
	r := playfield.NewRand(1)
	inputs := []playfield.Input{{Presses: make([]playfield.Action, 1)}}
	for b.Loop() {
		inputs[0].Presses[0] = playfield.Action(r.Uint64() & 7)
		g.Step(inputs)
		if g.status != playfield.Running {
			g = *fresh
		}
	}
}
