package session_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/session/sessiontest"
)

// fakeProcess is a bot that answers with notReady until that is cleared.
type fakeProcess struct {
	link     *session.BotLink
	notReady error
	process  context.Context // nil while it is not running
	killed   context.Context // the last process that was closed
	starts   int
	oneMove  bool // after its next answer, it is not ready again
}

func (f *fakeProcess) Input(*match.Match, *playfield.Input) error {
	if f.process == nil {
		f.process = f.link.ProcessContext()
		f.starts++
	}
	answer := f.notReady
	if f.oneMove {
		f.oneMove, f.notReady = false, match.ErrNotReady
	}
	return answer
}

func (f *fakeProcess) Close(*match.Match) {
	if f.process != nil {
		f.killed, f.process = f.process, nil
	}
}

func (f *fakeProcess) answer(err error) {
	f.link.Lock()
	f.notReady = err
	f.link.Unlock()
	f.link.Notify()
}

// withBot runs a test on a match whose last seat is a bot that is starting.
func withBot(t *testing.T, mode string, test func(*testing.T, *sessiontest.Page, *fakeProcess)) {
	synctest.Test(t, func(t *testing.T) {
		spec, bot := blocks.Spec(), &fakeProcess{notReady: match.ErrStarting}
		seat := func(_ *playfield.Spec, _ playfield.Setup, _ int, link *session.BotLink) match.Seat {
			bot.link = link
			return match.Seat{Name: "bot.py", Player: bot}
		}
		s := session.New(&session.Config{Game: spec, Settings: playfield.Values{"mode": mode}, Bots: []session.Bot{{Name: "bot.py", Seat: seat}}})
		test(t, sessiontest.Attach(t, s, `{"type":"hello"}`).Send(`{"type":"start"}`), bot)
	})
}

func waitingFor(p *sessiontest.Page) protocol.TextID {
	if waiting := p.State().Waiting; waiting != nil && waiting.Args["name"] == "bot.py" {
		return waiting.ID
	}
	return ""
}

func TestThePageIsUsableWhileABotIsNotReady(t *testing.T) {
	withBot(t, "marathon", func(t *testing.T, p *sessiontest.Page, bot *fakeProcess) {
		expect(t, "a short wait", waitingFor(p.Wait(20)), "")
		expect(t, "a long wait", waitingFor(p.Wait(20)), protocol.BotStarting)
		bot.link.Print("importing")
		expect(t, "lines printed meanwhile", len(p.Wait(7).BotOutput), 1)

		expect(t, "paused", p.Send(`{"type":"pause","paused":true}`).State().Paused, true)
		bot.answer(nil)
		expect(t, "tick while paused", p.Wait(10).Tick(), 0)
		expect(t, "tick after resuming", p.Send(`{"type":"pause"}`).Wait(10).Tick(), 10)

		bot.answer(match.ErrNotReady)
		expect(t, "a stuck move", waitingFor(p.Wait(600)), protocol.BotThinking)
		bot.answer(nil)
		expect(t, "tick, with no time made up", p.Wait(10).Tick(), 22)
		expect(t, "the notice afterwards", waitingFor(p), "")

		bot.answer(match.ErrNotReady)
		old := p.Wait(60).State().Match
		state := p.Send(`{"type":"start","again":true}`).State()
		expect(t, "restarted", state.Match != old && state.Waiting == nil && bot.killed != nil, true)
	})
}

func TestPressesCountWhileABotThinksButNotWhileItStarts(t *testing.T) {
	withBot(t, "versus", func(t *testing.T, p *sessiontest.Page, bot *fakeProcess) {
		p.Wait(60).Send(hardDrop, hardDrop)
		bot.answer(match.ErrNotReady)
		p.Wait(60).Send(hardDrop)
		bot.answer(nil)
		presses := 0
		for _, run := range p.Wait(5).Download(library).Recording().Players[0].Track {
			presses += len(run.Input.Presses)
		}
		expect(t, "presses", presses, 1)
	})
}

func TestAnAbandonedRoomStopsItsBotsAndKeepsItsGame(t *testing.T) {
	withBot(t, "marathon", func(t *testing.T, p *sessiontest.Page, bot *fakeProcess) {
		bot.answer(nil)
		bot.link.Print("hello")
		id := p.Wait(30).State().Match

		p.Session.Detach(p) // a reload
		time.Sleep(5 * time.Second)
		p = sessiontest.Attach(t, p.Session, `{"type":"hello"}`)
		expect(t, "lines after a reload", len(p.BotOutput), 1)
		p.Wait(1200)
		expect(t, "closed by a reload", bot.killed != nil, false)

		p.Session.Detach(p)
		time.Sleep(15 * time.Second)
		synctest.Wait()
		expect(t, "killed within 15 s", bot.killed != nil && bot.killed.Err() != nil, true)

		p = sessiontest.Attach(t, p.Session, `{"type":"hello"}`)
		expect(t, "the match", p.State().Match, id)
		expect(t, "the last line", p.BotOutput[len(p.BotOutput)-1].ID, protocol.BotRestarted)
		expect(t, "tick", p.Send(`{"type":"pause"}`).Wait(10).Tick(), 40)
		expect(t, "a new process that is alive", bot.starts == 2 && bot.process.Err() == nil, true)
	})
}

func TestNobodyWinsAMatchThatIsQuit(t *testing.T) {
	withBot(t, "versus", func(t *testing.T, p *sessiontest.Page, bot *fakeProcess) {
		bot.answer(nil)
		ending := p.Wait(5).Send(`{"type":"quit"}`).State().Ending
		expect(t, "a result", ending.Won || ending.Draw || ending.Winner != nil, false)
	})
}

func TestAForfeitEndsAMatchForTwo(t *testing.T) {
	withBot(t, "versus", func(t *testing.T, p *sessiontest.Page, bot *fakeProcess) {
		bot.answer(errors.New("it crashed"))
		ending := p.Wait(5).State().Ending
		expect(t, "the person has won", ending != nil && ending.Won && *ending.Winner == 0 && ending.Error.ID == protocol.Forfeited, true)
	})
}

func TestTheNoticeStaysUpForABotThatIsSteadilySlow(t *testing.T) {
	withBot(t, "marathon", func(t *testing.T, p *sessiontest.Page, bot *fakeProcess) {
		bot.answer(nil)
		bot.answer(match.ErrNotReady)
		for move := range 5 {
			p.Wait(24)
			bot.oneMove = true
			bot.answer(nil)
			if move > 0 {
				expect(t, "the notice between two moves", waitingFor(p), protocol.BotThinking)
			}
		}
		expect(t, "tick", p.Tick(), 5)
	})
}

func TestABotsSaveRestartsItsMatch(t *testing.T) {
	withBot(t, "marathon", func(t *testing.T, p *sessiontest.Page, bot *fakeProcess) {
		bot.answer(errors.New("it crashed"))
		expect(t, "lines", len(p.Wait(10).BotOutput), 1)
		idle := func(spec *playfield.Spec, _ playfield.Setup, _ int, _ *session.BotLink) match.Seat {
			seat, _ := match.BotSeat(spec, "idle", 0, 0)
			return seat
		}
		p.Session.Reload(session.BotChange{File: "bot.py", Bots: []session.Bot{{Name: "idle", Seat: idle}}})
		expect(t, "notice", sessiontest.Last[protocol.Notice](p).Text.ID, protocol.FileReloaded)
		expect(t, "tick", p.Wait(5).Tick(), 5)
	})
}

func TestGoingBackToBeforeAForfeitTakesItBack(t *testing.T) {
	withBot(t, "versus", func(t *testing.T, p *sessiontest.Page, bot *fakeProcess) {
		bot.answer(nil)
		id := p.Wait(20).State().Match
		bot.answer(errors.New("it crashed"))
		expect(t, "ended", p.Wait(5).State().Ending != nil, true)
		bot.answer(nil)
		p = sessiontest.Attach(t, p.Session, `{"type":"hello","match":"`+id+`","tick":10}`)
		expect(t, "tick", p.Send(`{"type":"pause"}`).Wait(20).Tick(), 30)
	})
}
