package session_test

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/sandbox"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/web/session"
)

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	os.Exit(m.Run())
}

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
	replays = `{"type":"follow","replays":true}`
)

func loaded(text string) *script.Script {
	return script.Load(&source.Source{Main: "a.star", Scripts: map[string]string{"a.star": text}})
}

// withStudio runs a test on the counter, paused after a press on each of the ticks 11, 21 and 31.
func withStudio(t *testing.T, test func(*testing.T, *page)) {
	first := loaded(counter) // outside the bubble, which the sandbox outlives
	synctest.Test(t, func(t *testing.T) {
		p := attach(t, session.New(&session.Config{Game: first.Spec, Script: first}), `{"type":"hello"}`).wait(10)
		for range 3 {
			p.send(space).wait(10)
		}
		test(t, p.send(paused))
	})
}

// edit saves the counter with each old text replaced by the new one after it.
func (p *page) edit(oldNew ...string) *page {
	p.session.Reload(session.Reload{Script: loaded(strings.NewReplacer(oldNew...).Replace(counter))})
	return p
}

// expect checks the timeline's recording.
func (p *page) expect(ticks, score int) {
	p.t.Helper()
	recording, err := replay.Library{NewSource: script.NewSource}.Decode(p.send(`{"type":"save"}`).last("file").Text)
	if err != nil {
		p.t.Fatal(err)
	}
	timeline, err := recording.Play(p.t.Context())
	if err != nil {
		p.t.Fatal(err)
	}
	if got := timeline.Game().Score(0); recording.Ticks() != ticks || got != score {
		p.t.Errorf("got %d points in %d ticks, want %d in %d", got, recording.Ticks(), score, ticks)
	}
}

func TestScrubbingKeepsTheLaterTicksUntilPlayGoesOn(t *testing.T) {
	withStudio(t, func(t *testing.T, p *page) {
		if got := p.send(`{"type":"seek","tick":25}`, `{"type":"press","direction":-1}`).last("moment").Tick; got != 21 {
			t.Errorf("the press before tick 25 is at %d", got)
		}
		if p.expect(40, 3); p.last("state").Practice {
			t.Error("looking back has made it practice")
		}
		if p.send(resumed).wait(5).expect(26, 2); !p.last("state").Practice {
			t.Error("a game that went back can set a best score")
		}
		p.send(paused, `{"type":"step"}`).wait(5).expect(27, 2)
	})
}

func TestAReplayReachesBackThroughKeptTimelines(t *testing.T) {
	withStudio(t, func(t *testing.T, p *page) {
		p.send(`{"type":"seek","tick":25}`).edit("+= 1", "+= 10").send(resumed).wait(1).send(space).wait(4).send(paused).expect(5, 12)
		if first := p.last("place").First; first != 25 {
			t.Errorf("the timeline starts at tick %d", first)
		}
		// The new key comes before space among the actions.
		p.send(replays).edit("+= 1", "+= 100", "pass", `held("left")`).expect(30, 300)
	})
}

func TestInputsOutlastAReplayThatFails(t *testing.T) {
	withStudio(t, func(t *testing.T, p *page) {
		p.send(replays, `{"type":"seek","tick":35}`).edit("pass", "1 // (2 - game.score)").expect(20, 1)
		if fault := p.last("state").Studio.Fault; fault == nil || fault.Line != 7 {
			t.Errorf("got the fault %v, want one on line 7", fault)
		}
		if p.edit("+= 1", "+= 5").expect(40, 15); p.last("place").Position != 35 || p.last("state").Studio.Fault != nil {
			t.Errorf("it stands at %d, with the fault %v", p.last("place").Position, p.last("state").Studio.Fault)
		}
	})
}

func TestSavesThatChangeNothingKeepTheTimeline(t *testing.T) {
	withStudio(t, func(t *testing.T, p *page) {
		p.edit().send(resumed)
		for _, slip := range [][]string{{"pass", "pass("}, {"= 0", "= 1 // 0"}} {
			if state := p.edit(slip...).wait(5).last("state"); !state.Paused || state.Studio.Fault == nil {
				t.Errorf("%s did not halt the game", slip[1])
			}
		}
		if p.edit().wait(5).expect(45, 3); p.last("state").Practice {
			t.Error("it has become practice")
		}
	})
}

func TestAGameThatIsOverIsReplayedWithItsPrinting(t *testing.T) {
	withStudio(t, func(t *testing.T, p *page) {
		p.edit("pass", "lose()").send(resumed).wait(1).expect(1, 3)
		p.edit("game.score += 1", `print("hit")`).expect(41, 0)
		if lines := p.last("printed").Lines; len(lines) != 3 || lines[2].Tick != 31 {
			t.Errorf("the page was sent %v", lines)
		}
	})
}

func TestAPageThatWasAwayGetsTheLastSave(t *testing.T) {
	withStudio(t, func(t *testing.T, p *page) {
		p.send(replays).session.Detach(p)
		p.edit("+= 1", "+= 2").edit("+= 1", "+= 3")
		attach(t, p.session, `{"type":"hello"}`).expect(40, 9)
	})
}
