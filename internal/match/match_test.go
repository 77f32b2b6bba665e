package match_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/scene"
)

// diary is a game that writes down its first player's inputs.
type diary []string

func (d *diary) Step(in []playfield.Input) {
	*d = append(*d, fmt.Sprintf("%d %d", in[0].Held, in[0].Presses))
}
func (*diary) Stage(playfield.View) scene.Stage  { return scene.Stage{} }
func (*diary) Draw(*scene.Frame, playfield.View) {}
func (*diary) Status() playfield.Status          { return playfield.Running }
func (*diary) Score(int) int                     { return 0 }
func (d *diary) Hash(h *playfield.Hash)          { h.Int(len(*d)) }

// recital is a bot that plays its moves and then fails.
type recital [][]playfield.Action

func (r *recital) Act(playfield.Game) (playfield.Move, error) {
	if len(*r) == 0 {
		return playfield.Move{}, io.EOF
	}
	move := playfield.Move{Actions: (*r)[0]}
	*r = (*r)[1:]
	return move, nil
}

func play(t *testing.T, moves recital, bots ...string) *match.Match {
	t.Helper()
	spec := &playfield.Spec{
		Actions: []playfield.ActionSpec{{Name: "tap", Tap: true}, {Name: "hold"}},
		Bots:    []playfield.BotSpec{{Name: "recital", New: func(int, uint64) playfield.Bot { return &moves }}},
		New:     func(playfield.Setup) playfield.Game { return &diary{} },
	}
	var seats []match.Seat
	for i, name := range bots {
		seat, err := match.BotSeat(spec, name, i, 0)
		if err != nil {
			t.Fatal(err)
		}
		seats = append(seats, seat)
	}
	m := match.New(spec, playfield.Setup{}, seats)
	m.Run(t.Context(), 100)
	return m
}

func TestABotTapsEveryTimeAndHoldsOnce(t *testing.T) {
	m := play(t, recital{{0, 1}, {0, 1, 0}, {}, {1, 1}}, "recital")
	if got, want := strings.Join(*m.Game.(*diary), ", "), "2 [0 1], 2 [0 0], 0 [], 2 [1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFailedBotForfeitsAndTheOthersGoOn(t *testing.T) {
	for want, moves := range map[string]recital{"EOF": {{0}}, "action 9": {{0}, {9}}} {
		alone, joined := play(t, moves, "recital").Result(), play(t, moves, "recital", "idle").Result()
		if alone.Ticks != 1 || joined.Ticks != 100 || !strings.Contains(joined.Players[0].Error, want) || joined.Players[1].Error != "" {
			t.Errorf("alone: %+v\njoined: %+v", alone, joined)
		}
	}
}

func TestTheRandomBotUsesEveryAction(t *testing.T) {
	got := strings.Join(*play(t, nil, "random").Game.(*diary), ",")
	for _, want := range []string{"0 [0]", "2 [1]", "2 []", "0 []"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
}
