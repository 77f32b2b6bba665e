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

// inputLog is a game that writes down its first player's inputs.
type inputLog []string

func (d *inputLog) Step(in []playfield.Input) {
	*d = append(*d, fmt.Sprintf("%d %d", in[0].Held, in[0].Presses))
}
func (*inputLog) Stage(playfield.View) scene.Stage  { return scene.Stage{} }
func (*inputLog) Draw(*scene.Frame, playfield.View) {}
func (*inputLog) Status() playfield.Status          { return playfield.Running }
func (*inputLog) Score(int) int                     { return 0 }
func (d *inputLog) Hash(h *playfield.Hash)          { h.Int(len(*d)) }

// scriptedBot is a bot that plays its moves and then fails.
type scriptedBot [][]playfield.Action

func (r *scriptedBot) Act(playfield.Game) (playfield.Move, error) {
	if len(*r) == 0 {
		return playfield.Move{}, io.EOF
	}
	move := playfield.Move{Actions: (*r)[0]}
	*r = (*r)[1:]
	return move, nil
}

func play(t *testing.T, moves scriptedBot, bots ...string) *match.Match {
	t.Helper()
	spec := &playfield.Spec{
		Actions: []playfield.ActionSpec{{Name: "tap", Tap: true}, {Name: "hold"}},
		Bots:    []playfield.BotSpec{{Name: "scriptedBot", New: func(int, uint64) playfield.Bot { return &moves }}},
		New:     func(playfield.Setup) playfield.Game { return &inputLog{} },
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
	m := play(t, scriptedBot{{0, 1}, {0, 1, 0}, {}, {1, 1}}, "scriptedBot")
	if got, want := strings.Join(*m.Game.(*inputLog), ", "), "2 [0 1], 2 [0 0], 0 [], 2 [1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFailedBotForfeitsAndTheOthersGoOn(t *testing.T) {
	for want, moves := range map[string]scriptedBot{"EOF": {{0}}, "action 9": {{0}, {9}}} {
		alone, joined := play(t, moves, "scriptedBot").Result(), play(t, moves, "scriptedBot", "idle").Result()
		if alone.Ticks != 1 || joined.Ticks != 100 || !strings.Contains(joined.Players[0].Error, want) || joined.Players[1].Error != "" {
			t.Errorf("alone: %+v\njoined: %+v", alone, joined)
		}
	}
}

func TestTheRandomBotUsesEveryAction(t *testing.T) {
	got := strings.Join(*play(t, nil, "random").Game.(*inputLog), ",")
	for _, want := range []string{"0 [0]", "2 [1]", "2 []", "0 []"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
}

// slowPlayer is not ready until it has been asked a number of times.
type slowPlayer struct{ delay, asked int }

func (p *slowPlayer) Input(_ *match.Match, in *playfield.Input) error {
	p.asked++
	if p.asked <= p.delay {
		return match.ErrStarting
	}
	in.Held = playfield.ActionSet(p.asked)
	return nil
}

func TestAPlayerThatIsNotReadyPostponesTheTick(t *testing.T) {
	quick, slow := &slowPlayer{}, &slowPlayer{delay: 2}
	spec := &playfield.Spec{New: func(playfield.Setup) playfield.Game { return &inputLog{} }}
	m := match.New(spec, playfield.Setup{}, []match.Seat{{Player: quick}, {Player: slow}})
	for range 2 {
		if m.Step() || !m.Waiting() || m.Seats[0].NotReady != nil || m.Seats[1].NotReady == nil || m.Seats[1].Err != nil {
			t.Fatalf("at tick %d, the seats are %+v", m.Tick, m.Seats)
		}
	}
	if !m.Step() || m.Waiting() || quick.asked != 1 || fmt.Sprint(m.Game) != "&[1 []]" {
		t.Errorf("the quick player was asked %d times, and the game got %v", quick.asked, m.Game)
	}

	// An input that was given for one tick is never used for another.
	slow.delay = 4
	m.Step()
	m.Tick = 0
	if !m.Step() || quick.asked != 3 {
		t.Errorf("after a rewind, the quick player has been asked %d times", quick.asked)
	}
}
