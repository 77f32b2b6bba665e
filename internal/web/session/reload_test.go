package session_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/session"
)

var saved = session.Reload{Setting: "board", File: "board.txt", Value: "GGGG..GGGG"}

// board returns the board that the page's match began with.
func (p *page) board() string {
	p.t.Helper()
	recording, err := replay.Library{Games: []*playfield.Spec{blocks.Spec()}}.Decode(p.send(`{"type":"save"}`).last("file").Text)
	if err != nil {
		p.t.Fatal(err)
	}
	return recording.Setup.Settings["board"]
}

func TestReloadRestartsTheMatch(t *testing.T) {
	for name, c := range map[string]struct {
		before string
		ticks  int
	}{
		"running": {hardDrop, 5},
		"paused":  {`{"type":"pause","paused":true}`, 0},
		"ended":   {`{"type":"quit"}`, 0},
	} {
		t.Run(name, func(t *testing.T) {
			withGame(t, `,"seed":"7","settings":{"board":"T........."}`, func(t *testing.T, p *page) {
				old := p.wait(20).send(c.before).last("state").Match
				p.session.Reload(saved)
				state := p.last("state")
				expect(t, "a new match", state.Match != old && state.Ending == nil, true)
				expect(t, "paused", state.Paused, c.ticks == 0)
				expect(t, "seed", state.Seed, "7")
				expect(t, "notice", p.last("reloaded").Type, "reloaded")
				expect(t, "tick", p.wait(5).tick(), c.ticks)
				expect(t, "board", p.board(), saved.Value)
				expect(t, "board after a restart", p.send(`{"type":"start","again":true}`).board(), saved.Value)
			})
		})
	}
}

func TestAFaultyReloadChangesNothing(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *page) {
		p.session.Reload(saved)
		old := p.wait(5).last("state").Match
		p.session.Reload(session.Reload{Setting: "board", Err: errors.New("line 2: bad")})
		expect(t, "match", p.wait(5).last("state").Match, old)
		expect(t, "tick", p.tick(), 10)
		expect(t, "board", p.send(`{"type":"start"}`).board(), saved.Value)

		p = attach(t, p.session, `{"type":"hello"}`)
		expect(t, "faults for a page that comes back", strings.Join(p.last("faults").Faults, ";"), "line 2: bad")
		p.session.Reload(saved)
		expect(t, "faults after a good save", len(p.last("faults").Faults), 0)
	})
}

func TestReloadLeavesAReplayPlaying(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *page) {
		p.wait(30).send(`{"type":"quit"}`, `{"type":"watch"}`).wait(5).session.Reload(saved)
		expect(t, "screen", p.wait(5).last("state").Screen, "reel")
		expect(t, "tick", p.tick(), 10)
		expect(t, "paused afterwards", p.send(`{"type":"unwatch"}`).last("state").Paused, true)
		expect(t, "board", p.board(), saved.Value)
	})
}

func TestReloadSetsAFinishedBotGoing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec := blocks.Spec()
		idle := func(spec *playfield.Spec, _ playfield.Setup, _ int, _ *session.Link) match.Seat {
			seat, _ := match.BotSeat(spec, "idle", 0, 0)
			return seat
		}
		config := &session.Config{Games: []*playfield.Spec{spec}, Game: spec, Bots: []session.Bot{idle}, Settings: playfield.Values{"board": ""}}
		p := attach(t, session.New(config), `{"type":"hello"}`).send(`{"type":"start"}`, `{"type":"quit"}`)
		p.session.Reload(saved)
		expect(t, "tick", p.wait(5).tick(), 5)
		expect(t, "the shared configuration", config.Settings["board"], "")
	})
}
