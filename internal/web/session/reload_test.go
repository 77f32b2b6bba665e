package session_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/session/sessiontest"
)

var saved = session.SettingChange{Setting: "board", File: "board.txt", Value: "GGGG..GGGG"}

// board returns the board that the page's match began with.
func board(p *sessiontest.Page) string {
	return p.Download(library).Recording().Setup.Settings["board"]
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
			withGame(t, `,"seed":"7","settings":{"board":"T........."}`, func(t *testing.T, p *sessiontest.Page) {
				old := p.Wait(20).Send(c.before).State().Match
				p.Session.Reload(saved)
				state := p.State()
				expect(t, "a new match", state.Match != old && state.Ending == nil, true)
				expect(t, "paused", state.Paused, c.ticks == 0)
				expect(t, "seed", state.Seed, "7")
				expect(t, "notice", sessiontest.Last[protocol.Reloaded](p).File, saved.File)
				expect(t, "tick", p.Wait(5).Tick(), c.ticks)
				expect(t, "board", board(p), saved.Value)
				expect(t, "board after a restart", board(p.Send(`{"type":"start","again":true}`)), saved.Value)
			})
		})
	}
}

func TestAFaultyReloadChangesNothing(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *sessiontest.Page) {
		p.Session.Reload(saved)
		old := p.Wait(5).State().Match
		p.Session.Reload(session.SettingChange{Setting: "board", Err: errors.New("line 2: bad")})
		expect(t, "match", p.Wait(5).State().Match, old)
		expect(t, "tick", p.Tick(), 10)
		expect(t, "board", board(p.Send(`{"type":"start"}`)), saved.Value)

		p = sessiontest.Attach(t, p.Session, `{"type":"hello"}`)
		expect(t, "faults for a page that comes back", strings.Join(sessiontest.Last[protocol.FileErrors](p).Errors, ";"), "line 2: bad")
		p.Session.Reload(saved)
		expect(t, "faults after a good save", len(sessiontest.Last[protocol.FileErrors](p).Errors), 0)
	})
}

func TestReloadLeavesAReplayPlaying(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *sessiontest.Page) {
		p.Wait(30).Send(`{"type":"quit"}`, `{"type":"watch"}`).Wait(5).Session.Reload(saved)
		expect(t, "screen", p.Wait(5).State().Screen, protocol.ViewerScreen)
		expect(t, "tick", p.Tick(), 10)
		expect(t, "paused afterwards", p.Send(`{"type":"unwatch"}`).State().Paused, true)
		expect(t, "board", board(p), saved.Value)
	})
}

func TestReloadSetsAFinishedBotGoing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec := blocks.Spec()
		idle := func(spec *playfield.Spec, _ playfield.Setup, _ int, _ *session.BotLink) match.Seat {
			seat, _ := match.BotSeat(spec, "idle", 0, 0)
			return seat
		}
		config := &session.Config{Games: []*playfield.Spec{spec}, Game: spec, Bots: []session.Bot{{Name: "idle", Seat: idle}}, Settings: playfield.Values{"board": ""}}
		p := sessiontest.Attach(t, session.New(config), `{"type":"hello"}`).Send(`{"type":"start"}`, `{"type":"quit"}`)
		p.Session.Reload(saved)
		expect(t, "tick", p.Wait(5).Tick(), 5)
		expect(t, "the shared configuration", config.Settings["board"], "")
	})
}
