package blocks

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/playtest"
	"github.com/playfield/playfield/scene"
)

// endRound tops out, within one tick, every player but the winner.
func (v *versus) endRound(winner int) *versus {
	keys := [2][]playfield.Action{times(40, hardDrop), times(40, hardDrop)}
	if winner != nobody {
		keys[winner] = nil
	}
	return v.tapBoth(keys[0], keys[1])
}

func (v *versus) awaitPlay() *versus { return v.idle(v.intermission) }

func TestAMatchEndsAtTheTargetOfWinsOrDraws(t *testing.T) {
	for _, c := range []struct {
		winners []int
		status  playfield.Status
		scores  [2]int
	}{
		{[]int{0, 0}, playfield.Won, [2]int{750, 0}},
		{[]int{0, 1, 1}, playfield.Over, [2]int{0, 750}},
		{[]int{1, nobody, 0, 0}, playfield.Won, [2]int{750, 0}},
		{[]int{nobody, 0, nobody}, playfield.Won, [2]int{375, 0}},
		{[]int{nobody, nobody}, playfield.Over, [2]int{0, 0}},
	} {
		v := startVersus(t, 1, "first_to=2")
		for _, winner := range c.winners {
			expect(t, fmt.Sprint(c.winners, " before the end"), v.Status(), playfield.Running)
			v.awaitPlay().endRound(winner)
		}
		expect(t, fmt.Sprint(c.winners), v.Status(), c.status)
		expect(t, fmt.Sprint(c.winners, " scores"), v.scores(), c.scores)
	}
}

func TestABoardWithNoRoomIsDrawnAtOnce(t *testing.T) {
	for _, firstTo := range []string{"1", "3"} {
		v := startVersus(t, 1, "first_to="+firstTo, "board="+strings.Repeat("GGGGGGGGG./", 22))
		expect(t, "first to "+firstTo, v.Status(), playfield.Over)
	}
}

func TestTheScoreDoesNotGrowWithTheRounds(t *testing.T) {
	for _, firstTo := range []string{"1", "3", "7"} {
		v := startVersus(t, 1, append(quadBoard, "first_to="+firstTo)...)
		for v.Status() == playfield.Running {
			v.awaitPlay().tapBoth(quadKeys, nil).tapBoth(quadKeys, nil).endRound(1)
			expect(t, "the leader is ahead, though it sent less", v.Score(1) > v.Score(0), true)
		}
		expect(t, "first to "+firstTo, v.scores(), [2]int{9, 9 + 750})
	}
}

func TestTheResultCoversEveryRound(t *testing.T) {
	v := startVersus(t, 1, append(quadBoard, "first_to=2")...)
	for _, winner := range []int{0, nobody, 1, 1} {
		v.awaitPlay().tapBoth(quadKeys, nil).idle(tickRate).endRound(winner)
	}
	sections := v.Details(playfield.View{}).Sections
	expect(t, "the first rows", fmt.Sprint(sections[0].Table[:4]), "[{Rounds [1 2]} {Score [4 754]} {Sent [16 0]} {Lines [16 0]}]")
	expect(t, "the rounds", fmt.Sprint(sections[1].Table),
		"[{Round 1 (0:01) [Won K.O.]} {Round 2 (0:01) [K.O. K.O.]} {Round 3 (0:01) [K.O. Won]} {Round 4 (0:01) [K.O. Won]}]")
	expect(t, "the second player's figures", fmt.Sprint(v.Report(playfield.View{Player: 1})[:3]), "[{Rounds 2–1} {Sent 0} {Received 16}]")
}

func TestTheLongestMatchEnds(t *testing.T) {
	v := startVersus(t, 1, fmt.Sprint("first_to=", maxFirstTo))
	for v.Status() == playfield.Running {
		v.awaitPlay()
		v.endRound(v.round%3 - 1)
	}
	expect(t, "rounds", v.round, maxRounds)
}

func TestEachRoundStartsAfresh(t *testing.T) {
	v := startVersus(t, 1, "first_to=7")
	expect(t, "the first round's pieces", v.boards[0].randomizer, startVersus(t, 1).boards[0].randomizer)
	deals := map[randomizer]bool{}
	for range 6 {
		deals[v.boards[0].randomizer] = true
		v.boards[0].tick, v.boards[1].tick = suddenDeathStart-1, suddenDeathStart-1
		expect(t, "sudden death", v.idle(1).pending(), [2]int{1, 1})
		v.endRound(0)
		for range intermissionTicks {
			expect(t, "ready in the intermission", v.Ready(0) || v.Ready(1), false)
			v.tapBoth(dropKeys, dropKeys)
		}
		expect(t, "ready", v.Ready(0) && v.Ready(1), true)
		expect(t, "the clock, the stack and the garbage", fmt.Sprint(v.boards[1].tick, v.boards[1].stack(), v.pending()), "0[0 0]")
		expect(t, "both players' pieces", v.boards[0].randomizer, v.boards[1].randomizer)
	}
	expect(t, "different deals", len(deals), 6)
	v.Restart(2)
	expect(t, "after Restart", match.Hash(v), match.Hash(startVersus(t, 2, "first_to=7")))
}

func TestADirectionChargesDuringTheCountIn(t *testing.T) {
	v := startVersus(t, 1, "first_to=2", "queue=O", "arr=0").endRound(0).idle(intermissionTicks - 20)
	held := []playfield.Input{{Held: playfield.ActionSet(0).With(left)}, {}}
	for range 20 {
		v.Step(held)
	}
	expect(t, "before play", v.boards[0].piece.x, spawnX)
	v.Step(held)
	expect(t, "on the first tick", v.boards[0].piece.x, 0)
}

func TestBotsAreToldOfRoundsOnlyIfThereAreSeveral(t *testing.T) {
	text, _ := json.Marshal(startVersus(t, 1).endRound(0).Observe(0))
	expect(t, "one round", strings.Contains(string(text), `"round"`) || strings.Contains(string(text), `"wins"`), false)
	text, _ = json.Marshal(startVersus(t, 1, "first_to=2").endRound(0).awaitPlay().Observe(1))
	expect(t, "own", strings.Contains(string(text), `"round":2,"wins":0,"opponent"`), true)
	expect(t, "opponent", strings.HasSuffix(string(text), `"round":2,"wins":1}}`), true)
}

func TestBotsPlayThroughRounds(t *testing.T) {
	v := playBots(t, setupOf(t, 1, "mode=versus", "first_to=2", "speed=10"), 5000, "novice", "expert").Game.(*versus)
	expect(t, "wins", v.wins, [2]int{0, 2})
}

func TestTheExpertPlansAgainInANewRound(t *testing.T) {
	v := startVersus(t, 1, "first_to=2", "queue=IIIIII").idle(50)
	bot := expertSpec().New(0, 1).(*expert)
	_, _ = bot.Act(v)
	_, _ = bot.Act(v.endRound(0).awaitPlay())
	expect(t, "the tick of its plan", bot.planTick, 0)
}

func TestRoundsConform(t *testing.T) {
	settings := playfield.Values{"mode": "versus", "first_to": "2", "das": "0,200", "speed": "3,max"}
	if err := playtest.Check(Spec(), settings); err != nil {
		t.Error(err)
	}
	if n, err := playtest.Allocations(Spec(), settings, 3000); n != 0 || err != nil {
		t.Errorf("%d allocations, %v", n, err)
	}
}

func TestEachPlayerHearsTheirOwnMatch(t *testing.T) {
	views := []playfield.View{{}, {Player: 1}, {Shared: true}}
	var heard [3][]string
	v := startVersus(t, 1, append(quadBoard, "first_to=2")...)
	listen := func(v *versus) {
		for i, view := range views {
			heard[i] = v.AppendViewSounds(heard[i], view)
		}
	}
	listen(v.tapBoth(quadKeys, nil))
	listen(v.endRound(0))
	for v.intermission > 0 {
		listen(v.idle(1))
	}
	listen(v.idle(1))
	listen(v.endRound(0))
	for i, want := range []string{
		"quad, send, knockout, round won, match point, count, count, go, win, knockout",
		"alarm, knockout, round lost, match point, count, count, go, over, knockout",
		"quad, send, knockout, round won, match point, count, count, go, win, knockout",
	} {
		notable := slices.DeleteFunc(heard[i], func(id string) bool { return slices.Index(soundIDs[:], id) <= int(soundDrop) })
		expect(t, fmt.Sprint("view ", i), strings.Join(notable, ", "), want)
	}
}

func objectsNamed(game playfield.Game, view playfield.View, name string) scene.Layer {
	var frame scene.Frame
	game.Draw(&frame, view)
	return slices.DeleteFunc(frame.Objects, func(o scene.Object) bool { return o.Name != name })
}

func TestTheViewersWellIsTheLarger(t *testing.T) {
	v := startVersus(t, 1).tapBoth(dropKeys, dropKeys)
	for _, portrait := range []bool{false, true} {
		for player := range 2 {
			stacks := objectsNamed(v, playfield.View{Player: player, Portrait: portrait}, "stack")
			own, other := stacks[player], stacks[1-player]
			expect(t, "full size and on the left", own.Width == fullCell && other.Width < fullCell && own.X < other.X, true)
		}
		stacks := objectsNamed(v, playfield.View{Shared: true, Player: 1, Portrait: portrait}, "stack")
		expect(t, "alike and in order", stacks[0].Width == stacks[1].Width && stacks[0].Y == stacks[1].Y && stacks[0].X < stacks[1].X, true)
	}
	labels := objectsNamed(v, playfield.View{Names: [4]string{" ", "小明"}}, "player")
	expect(t, "names", labels[0].Text+" "+labels[1].Text, "1P 小明")
}

func TestReducedMotionHoldsTheCeremonyStill(t *testing.T) {
	view := playfield.View{ReducedMotion: true}
	v := startVersus(t, 1, "first_to=2").endRound(0)
	x := objectsNamed(v, view, "stack")[0].X
	v.idle(1)
	expect(t, "the shake", objectsNamed(v, playfield.View{}, "stack")[0].X != x, true)
	expect(t, "the shake, reduced", objectsNamed(v, view, "stack")[0].X, x)
	v.awaitPlay().endRound(0)
	expect(t, "trophies and confetti", [2]int{len(objectsNamed(v, view, "trophy")), len(objectsNamed(v, view, "confetti"))}, [2]int{1, 0})
}
