package studio_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/vmtest"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/session/sessiontest"
	"github.com/playfield/playfield/internal/web/studio"
)

const (
	counter = `def setup():
    game.score = 0
def on_key(key):
    if key == "space":
        game.score += 1
def update():
    pass
`
	space   = `{"type":"input","presses":[0]}`
	paused  = `{"type":"pause","paused":true}`
	resumed = `{"type":"pause","paused":false}`
	replays = `{"type":"setReplayOnSave","replay":true}`
)

// page adds the studio's helpers to the fake page.
type page struct{ *sessiontest.Page }

func (p page) Send(requests ...string) page { return page{p.Page.Send(requests...)} }
func (p page) Wait(ticks int) page          { return page{p.Page.Wait(ticks)} }

func loaded(text string) *script.Script {
	return script.Load(&source.Source{Main: "a.star", Scripts: map[string]string{"a.star": text}})
}

// withStudio runs a test on the counter, paused after a press on each of the ticks 11, 21 and 31.
func withStudio(t *testing.T, test func(*testing.T, page)) {
	synctest.Test(t, func(t *testing.T) {
		config := new(session.Config)
		studio.Configure(config, loaded(counter))
		p := page{sessiontest.Attach(t, session.New(config), `{"type":"hello"}`)}.Wait(10)
		for range 3 {
			p.Send(space).Wait(10)
		}
		test(t, p.Send(paused))
	})
}

// edit saves the counter with each old text replaced by the new one after it.
func (p page) edit(oldNew ...string) page {
	p.Session.Reload(studio.ScriptChange{Script: loaded(strings.NewReplacer(oldNew...).Replace(counter))})
	return p
}

// expect checks the timeline's recording.
func (p page) expect(ticks, score int) {
	p.T.Helper()
	timeline := p.Download(replay.Library{NewSource: script.NewSource})
	recording := timeline.Recording()
	if got := timeline.Game().Score(0); recording.Ticks() != ticks || got != score {
		p.T.Errorf("got %d points in %d ticks, want %d in %d", got, recording.Ticks(), score, ticks)
	}
}

func TestScrubbingKeepsTheLaterTicksUntilPlayGoesOn(t *testing.T) {
	withStudio(t, func(t *testing.T, p page) {
		if got := sessiontest.Last[protocol.TickInfo](p.Send(`{"type":"seek","tick":25}`, `{"type":"seekPress","direction":-1}`).Page).Tick; got != 21 {
			t.Errorf("the press before tick 25 is at %d", got)
		}
		p.expect(40, 3)
		if p.State().Practice {
			t.Error("looking back has made it practice")
		}
		p.Send(resumed).Wait(5).expect(26, 2)
		if !p.State().Practice {
			t.Error("a game that went back can set a best score")
		}
		p.Send(paused, `{"type":"step"}`).Wait(5).expect(27, 2)
	})
}

func TestAReplayReachesBackThroughKeptTimelines(t *testing.T) {
	withStudio(t, func(t *testing.T, p page) {
		p.Send(`{"type":"seek","tick":25}`).edit("+= 1", "+= 10").Send(resumed).Wait(1).Send(space).Wait(4).Send(paused).expect(5, 12)
		if first := sessiontest.Last[protocol.Timeline](p.Page).First; first != 25 {
			t.Errorf("the timeline starts at tick %d", first)
		}
		// The new key comes before space among the actions.
		p.Send(replays).edit("+= 1", "+= 100", "pass", `held("left")`).expect(30, 300)
	})
}

func TestAPythonStateIsKeptOrElseReplayed(t *testing.T) {
	const game = `score = 0
def points():
    while True:
        yield 1
gains = %s
def on_key_down(key):
    global score
    if key == keys.SPACE:
        score += %d * next(gains)
`
	for gains, want := range map[string]struct {
		notice       protocol.TextID
		ticks, score int
	}{"iter([1] * 9)": {protocol.SaveKeptState, 5, 11}, "points()": {protocol.SaveCouldNotKeep, 15, 20}} {
		version := func(factor int) *script.Script {
			return script.Load(vmtest.Source("a.py", fmt.Sprintf(game, gains, factor)))
		}
		synctest.Test(t, func(t *testing.T) {
			config := new(session.Config)
			studio.Configure(config, version(1))
			p := page{sessiontest.Attach(t, session.New(config), `{"type":"hello"}`)}.Wait(5).Send(space).Wait(5).Send(paused)
			p.Session.Reload(studio.ScriptChange{Script: version(10)})
			if got := sessiontest.Last[protocol.Notice](p.Page).Text.ID; got != want.notice {
				t.Errorf("with %s the notice is %s", gains, got)
			}
			p.Send(resumed, space).Wait(5).Send(paused).expect(want.ticks, want.score)
		})
	}
}

func TestInputsOutlastAReplayThatFails(t *testing.T) {
	withStudio(t, func(t *testing.T, p page) {
		p.Send(replays, `{"type":"seek","tick":35}`).edit("pass", "1 // (2 - game.score)").expect(20, 1)
		if fault := p.State().Studio.Fault; fault == nil || fault.Line != 7 {
			t.Errorf("got the fault %v, want one on line 7", fault)
		}
		p.edit("+= 1", "+= 5").expect(40, 15)
		if sessiontest.Last[protocol.Timeline](p.Page).Position != 35 || p.State().Studio.Fault != nil {
			t.Errorf("it stands at %d, with the fault %v", sessiontest.Last[protocol.Timeline](p.Page).Position, p.State().Studio.Fault)
		}
	})
}

func TestSavesThatChangeNothingKeepTheTimeline(t *testing.T) {
	withStudio(t, func(t *testing.T, p page) {
		p.edit().Send(resumed)
		for _, slip := range [][]string{{"pass", "pass("}, {"= 0", "= 1 // 0"}} {
			if state := p.edit(slip...).Wait(5).State(); !state.Paused || state.Studio.Fault == nil {
				t.Errorf("%s did not halt the game", slip[1])
			}
		}
		p.edit().Wait(5).expect(45, 3)
		if p.State().Practice {
			t.Error("it has become practice")
		}
	})
}

func TestAGameThatIsOverIsReplayedWithItsPrinting(t *testing.T) {
	withStudio(t, func(t *testing.T, p page) {
		p.edit("pass", "lose()").Send(resumed).Wait(1).expect(1, 3)
		p.edit("game.score += 1", `print("hit")`).expect(41, 0)
		if lines := sessiontest.Last[protocol.ScriptOutput](p.Page).Lines; len(lines) != 3 || lines[2].Tick != 31 {
			t.Errorf("the page was sent %v", lines)
		}
	})
}

func TestAPageThatWasAwayGetsTheLastSave(t *testing.T) {
	withStudio(t, func(t *testing.T, p page) {
		p.Send(replays).Session.Detach(p.Page)
		p.edit("+= 1", "+= 2").edit("+= 1", "+= 3")
		page{sessiontest.Attach(t, p.Session, `{"type":"hello"}`)}.expect(40, 9)
	})
}
