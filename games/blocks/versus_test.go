package blocks

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/playtest"
	"github.com/playfield/playfield/scene"
)

// startVersus begins a versus match, with settings as for start.
func startVersus(t testing.TB, seed uint64, settings ...string) *versus {
	t.Helper()
	return newVersus(setupOf(t, seed, append(settings, "mode=versus")...))
}

// tapBoth presses each player's keys within one tick.
func (v *versus) tapBoth(first, second []playfield.Action) *versus {
	v.Step([]playfield.Input{{Presses: first}, {Presses: second}})
	return v
}

func (v *versus) idle(ticks int) *versus {
	for range ticks {
		v.tapBoth(nil, nil)
	}
	return v
}

func (v *versus) pending() [2]int {
	return [2]int{v.boards[0].garbageQueue.pending(), v.boards[1].garbageQueue.pending()}
}

func (v *versus) scores() [2]int { return [2]int{v.Score(0), v.Score(1)} }

var (
	// quadBoard has room for two quads by quadKeys, and is not emptied by them.
	quadBoard = []string{"queue=IIIIII", "board=G........./" + strings.Repeat("GGGGGGGGG./", 8)}
	quadKeys  = slices.Concat([]playfield.Action{rotateCW}, times(5, right), []playfield.Action{hardDrop})
	dropKeys  = []playfield.Action{hardDrop}
)

func TestAttackTable(t *testing.T) {
	for s, want := range map[spin][]int{noSpin: {0, 0, 1, 2, 4}, miniSpin: {0, 0, 1}, fullSpin: {0, 2, 4, 6}} {
		for lines, attack := range want {
			expect(t, spinNames[s], outcome{spin: s, lines: lines}.attack(), attack)
		}
	}
	for combo, want := range []int{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5} {
		expect(t, "combo", outcome{lines: 1, combo: combo}.attack(), want)
	}
	expect(t, "back to back in a combo", outcome{lines: 4, backToBack: true, combo: 2}.attack(), 6)
	expect(t, "a perfect clear replaces the rest", outcome{lines: 4, backToBack: true, combo: 2, perfect: true}.attack(), 10)
}

func TestGarbageIsInsertedAfterItsDelay(t *testing.T) {
	v := startVersus(t, 1, quadBoard...).tapBoth(quadKeys, nil).tapBoth(quadKeys, nil)
	expect(t, "waiting", v.pending(), [2]int{0, 4 + 5})
	expect(t, "scores", v.scores(), [2]int{9, 0})
	v.idle(garbageDelay-3).tapBoth(nil, dropKeys)
	expect(t, "a tick too soon", v.pending(), [2]int{0, 9})
	expect(t, "the first attack alone", v.tapBoth(nil, dropKeys).pending(), [2]int{0, 5})
	expect(t, "the second", v.Clone().(*versus).tapBoth(nil, dropKeys).pending(), [2]int{0, 0})
	rows := v.boards[1].observe().Board[visible-5:]
	expect(t, "the old floor", rows[0], "GGGGGGGGG.")
	expect(t, "holes in a row", strings.Count(rows[1], "."), 1)
	expect(t, "different rows in one attack", len(slices.Compact(rows[1:])), 1)
}

func TestClearsCancelAndBlockGarbage(t *testing.T) {
	v := startVersus(t, 1, quadBoard...).tapBoth(quadKeys, nil).tapBoth(quadKeys, nil).idle(garbageDelay)
	expect(t, "after a quad", v.tapBoth(nil, quadKeys).pending(), [2]int{0, 5})
	expect(t, "risen", v.boards[1].garbageQueue.inserted, 0)
	v = startVersus(t, 1, quadBoard...).tapBoth(quadKeys, nil).tapBoth(nil, quadKeys).tapBoth(nil, quadKeys)
	expect(t, "what is left goes back", v.pending(), [2]int{5, 0})
	expect(t, "attacks of one tick cross", startVersus(t, 1, quadBoard...).tapBoth(quadKeys, quadKeys).pending(), [2]int{4, 4})
}

func TestAFullQueueLosesNoLine(t *testing.T) {
	var e garbageQueue
	for range 30 {
		e.receive(3)
	}
	e.send(7)
	expect(t, "waiting", e.pending(), 83)
	e.send(85)
	expect(t, "waiting and sent", [2]int{e.pending(), int(e.sent)}, [2]int{0, 2})
}

func TestHolesComeFromTheSeed(t *testing.T) {
	floors := map[string]bool{}
	for seed := range uint64(60) {
		v := startVersus(t, seed, quadBoard...).tapBoth(quadKeys, quadKeys).idle(garbageDelay).tapBoth(dropKeys, dropKeys)
		expect(t, "the second board", v.boards[1].stack(), v.boards[0].stack())
		floors[rowText(v.boards[0].field.kinds[0])] = true
	}
	expect(t, "different holes", len(floors), width)
}

func TestTheSurvivorScoresMore(t *testing.T) {
	v := startVersus(t, 1, append(quadBoard, "speed=2")...).tapBoth(quadKeys, nil).tapBoth(quadKeys, nil)
	expect(t, "status", v.tapBoth(times(40, hardDrop), nil).Status(), playfield.Over)
	expect(t, "scores", v.scores(), [2]int{9, 9 + 2000})

	v = startVersus(t, 1, quadBoard...).tapBoth(quadKeys, nil).tapBoth(times(40, hardDrop), times(40, hardDrop))
	expect(t, "a draw", v.Status(), playfield.Over)
	expect(t, "scores of a draw", v.scores(), [2]int{4, 4})

	v = startVersus(t, 1)
	v.boards[1].garbageQueue.receive(200)
	expect(t, "pushed out", v.idle(garbageDelay).tapBoth(nil, dropKeys).Status(), playfield.Won)
	expect(t, "the fanfare", slices.Contains(v.AppendSounds(nil), "win"), true)
}

// playBots runs a match between bots until it ends or has run the given ticks. Every bot gets
// the same seed, whatever its seat.
func playBots(t *testing.T, setup playfield.Setup, ticks int, names ...string) *match.Match {
	t.Helper()
	spec := Spec()
	var seats []match.Seat
	for i, name := range names {
		bots := match.Bots(spec)
		bot := bots[slices.IndexFunc(bots, func(b playfield.BotSpec) bool { return b.Name == name })]
		seats = append(seats, match.Seat{Name: name, Player: match.BotPlayer(bot.New(i, setup.Seed), i)})
	}
	m := match.New(spec, setup, seats)
	m.Run(t.Context(), ticks)
	return m
}

func TestSwappingSeatsSwapsTheResult(t *testing.T) {
	sent := int32(0)
	for seed := range uint64(4) {
		setup := setupOf(t, seed, "mode=versus", "speed=10")
		a, b := playBots(t, setup, 4000, "bcts", "dt20").Game.(*versus), playBots(t, setup, 4000, "dt20", "bcts").Game.(*versus)
		expect(t, "scores", a.scores(), [2]int{b.Score(1), b.Score(0)})
		b.boards[0], b.boards[1] = b.boards[1], b.boards[0]
		expect(t, "state", match.Hash(a), match.Hash(b))
		sent += min(a.boards[0].garbageQueue.sent, a.boards[1].garbageQueue.sent)
	}
	expect(t, "both attacked", sent > 10, true)
}

func TestSuddenDeathEndsAMatch(t *testing.T) {
	m := playBots(t, setupOf(t, 0, "mode=versus"), 30_000, "bcts", "bcts")
	if m.Game.Status() != playfield.Over || m.Tick < suddenDeathStart || m.Tick > 2*suddenDeathStart || m.Game.Score(0) != m.Game.Score(1) {
		t.Errorf("equal bots: %+v", m.Result())
	}
}

func TestSpeedLimitsPlacementsAndNotKeys(t *testing.T) {
	place := func(g *game) {
		g.Step([]playfield.Input{{Value: landing{g.piece.moved(0, -g.field.dropDistance(g.piece)), notRotated}.encode(false), HasValue: true}})
	}
	g := start(t, 0, "speed=2")
	for tick := range 91 {
		expect(t, "ready", g.Ready(0), tick%30 == 0)
		place(g)
	}
	expect(t, "pieces", g.pieces, 4)
	expect(t, "with keys", g.drop().drop().pieces, 6)

	g = start(t, 0, "speed=2").play(t, "300 -")
	for range 30 {
		place(g)
	}
	expect(t, "idling saves up less than a turn", g.pieces, 2)

	expect(t, "ready after keys, flat out", start(t, 0, "mode=versus", "speed=max").drop().Ready(0), true)

	g = start(t, 0)
	for _, value := range []int32{-1, 0, landing{g.piece, notRotated}.encode(false)} {
		g.Step([]playfield.Input{{Value: value, HasValue: true}})
	}
	expect(t, "pieces after invalid values", g.pieces, 0)
	place(g)
	expect(t, "ready with no limit", g.Ready(0), true)
}

func TestVersusObservation(t *testing.T) {
	text, _ := json.Marshal(startVersus(t, 1, quadBoard...).tapBoth(quadKeys, nil).Observe(1))
	type side struct {
		Garbage, Sent, Streak int
		Board                 []string
		Opponent              *side
	}
	var o side
	if err := json.Unmarshal(text, &o); err != nil {
		t.Fatal(err)
	}
	expect(t, "own", [4]int{o.Garbage, o.Sent, o.Streak, len(o.Board)}, [4]int{4, 0, 0, visible})
	expect(t, "opponent", [3]int{o.Opponent.Garbage, o.Opponent.Sent, o.Opponent.Streak}, [3]int{0, 4, 1})
}

func TestReducedMotionKeepsTheMeterAndHidesTheProjectile(t *testing.T) {
	v := startVersus(t, 1, quadBoard...).tapBoth(quadKeys, nil).idle(5)
	for _, reduced := range []bool{false, true} {
		var frame scene.Frame
		v.Draw(&frame, playfield.View{ReducedMotion: reduced})
		named := map[string]int{}
		for _, o := range frame.Objects {
			named[o.Name]++
		}
		expect(t, "segments", named["garbage"], 4)
		expect(t, "missile", named["attack"] > 0, !reduced)
	}
}

func TestAVersusTickAllocatesNothing(t *testing.T) {
	if n, err := playtest.Allocations(Spec(), playfield.Values{"mode": "versus"}, 10_000); n != 0 || err != nil {
		t.Errorf("%d allocations, %v", n, err)
	}
	fresh := startVersus(t, 1, quadBoard...).tapBoth(quadKeys, nil).idle(garbageDelay)
	inputs := []playfield.Input{{Presses: quadKeys}, {Value: fresh.Placements(1)[0].Value, HasValue: true}}
	v := new(versus)
	expect(t, "with garbage and a placement", testing.AllocsPerRun(10, func() { *v = *fresh; v.Step(inputs) }), 0)
	expect(t, "risen", v.boards[1].garbageQueue.inserted, 4)
}

func TestEachPlayerHasTheirOwnHandling(t *testing.T) {
	v := startVersus(t, 1, "queue=O", "das=0,500", "arr=0,33", "soft_drop=1,0", "speed=0.4,3")
	held := playfield.ActionSet(0).With(left).With(softDrop)
	for tick := range 5 {
		in := playfield.Input{Held: held}
		if tick == 0 {
			in.Presses = []playfield.Action{left, softDrop}
		}
		v.Step([]playfield.Input{in, in})
	}
	expect(t, "first", v.boards[0].piece, piece{kind: pieceO, x: 0, y: 18})
	expect(t, "second", v.boards[1].piece, piece{kind: pieceO, x: 3, y: 0})
	expect(t, "ticks for a piece", [2]int{v.boards[0].rules.botInterval, v.boards[1].rules.botInterval}, [2]int{150, 20})
	expect(t, "the bonus is for the loser's speed", v.tapBoth(nil, times(40, hardDrop)).Score(0), 3000)
}
