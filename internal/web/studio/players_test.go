package studio_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/session/sessiontest"
	"github.com/playfield/playfield/internal/web/studio"
)

const (
	duel = `PLAYERS = 2
def setup():
    game.scores = [0] * PLAYERS
def on_key(key, player):
    if key == "space":
        game.scores[player] += 1
`
	secondsSpace = `{"type":"input","person":1,"presses":[0]}`
)

// withDuel runs a test on the duel, paused at tick 40. Player 0 has pressed on tick 11, and player 1 on 21 and 31.
func withDuel(t *testing.T, test func(*testing.T, page)) {
	synctest.Test(t, func(t *testing.T) {
		config := new(session.Config)
		studio.Configure(config, loaded(duel))
		p := page{sessiontest.Attach(t, session.New(config), `{"type":"hello"}`)}.Wait(10)
		for _, press := range []string{space, secondsSpace, secondsSpace} {
			p.Send(press).Wait(10)
		}
		test(t, p.Send(paused))
	})
}

func (p page) editDuel(oldNew ...string) page {
	p.Session.Reload(studio.ScriptChange{Script: loaded(strings.NewReplacer(oldNew...).Replace(duel))})
	return p
}

func (p page) expectScores(want ...int) {
	p.T.Helper()
	timeline := p.Download(replay.Library{NewSource: script.NewSource})
	var got []int
	for player := range timeline.Recording().Players {
		got = append(got, timeline.Game().Score(player))
	}
	if !slices.Equal(got, want) {
		p.T.Errorf("the scores are %v, want %v", got, want)
	}
}

func TestScrubbingCoversEverySeat(t *testing.T) {
	withDuel(t, func(t *testing.T, p page) {
		p.expectScores(1, 2)
		info := sessiontest.Last[protocol.TickInfo](p.Send(`{"type":"seek","tick":11}`, `{"type":"seekPress","direction":1}`).Page)
		if info.Tick != 21 || !slices.Equal(info.Pressed, []string{"1: space"}) {
			t.Errorf("the press after tick 11 is %q at %d", info.Pressed, info.Tick)
		}
		p.Send(resumed).Wait(2).Send(space).Wait(2).expectScores(2, 1)
	})
}

func TestSavesKeepAndReplayEverySeat(t *testing.T) {
	withDuel(t, func(_ *testing.T, p page) {
		p.editDuel("+= 1", "+= 10").Send(resumed).Wait(2).Send(secondsSpace).Wait(2).Send(paused).expectScores(1, 12)
		p.Send(replays).editDuel("+= 1", "+= 100", `"space"`, `"space" or key == "up"`).expectScores(100, 300)
		p.Send(resumed).Wait(2).Send(secondsSpace).Wait(2).expectScores(100, 400)
	})
}

func TestASaveMayChangeTheNumberOfPlayers(t *testing.T) {
	withDuel(t, func(_ *testing.T, p page) {
		p.editDuel("= 2", "= 3").expectScores(1, 2, 0)
		p.Send(resumed).Wait(2).Send(`{"type":"input","person":2,"presses":[0]}`).Wait(2).Send(paused).expectScores(1, 2, 1)
		p.edit().expectScores(1)
		p.editDuel().expectScores(1, 0)
	})
}
