package studio_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/vmtest"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/session/sessiontest"
	"github.com/playfield/playfield/internal/web/studio"
)

const (
	blurred   = `{"type":"setFocus","focused":false}`
	focused   = `{"type":"setFocus","focused":true}`
	run       = `{"type":"run"}`
	runOnSave = `{"type":"run","saving":true}`
)

// painter is one game in both dialects, once "game." is taken out for Python.
const painter = `def on_key(key):
    GLOBAL
    if key == "space":
        game.score += 1
        game.color = "green"
        print("hit", game.score)
def update():
    pass
def draw():
    rect(0, 0, 9, 9, game.color)
`

// author is a page on the painter, in one dialect.
type author struct {
	page
	main string
}

func (a author) version(oldNew ...string) *script.Script {
	text := strings.NewReplacer(oldNew...).Replace(painter)
	if a.main == "a.py" {
		text = strings.NewReplacer("GLOBAL", "global score, color", "game.", "").Replace(text) + "score, color = 0, \"red\"\n"
	} else {
		text = strings.ReplaceAll(text, "GLOBAL", "") + "def setup():\n    game.score, game.color = 0, \"red\"\n"
	}
	return script.Load(vmtest.Source(a.main, text))
}

// save saves the painter with each old text replaced by the new one after it.
func (a author) save(oldNew ...string) page {
	a.Session.Reload(studio.ScriptChange{Script: a.version(oldNew...)})
	return a.page
}

// inBothDialects runs a test on a version of the painter that has played 10 ticks.
func inBothDialects(t *testing.T, oldNew []string, test func(*testing.T, author)) {
	for _, main := range []string{"a.py", "a.star"} {
		t.Run(main, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a, config := author{main: main}, new(session.Config)
				studio.Configure(config, a.version(oldNew...))
				a.page = page{sessiontest.Attach(t, session.New(config), `{"type":"hello"}`)}.Wait(10)
				test(t, a)
			})
		})
	}
}

func (p page) notice() protocol.TextID     { return sessiontest.Last[protocol.Notice](p.Page).Text.ID }
func (p page) timeline() protocol.Timeline { return sessiontest.Last[protocol.Timeline](p.Page) }

var (
	failsOnPress = []string{"pass", "1 // (1 - game.score)"}
	endsOnPress  = []string{"pass", "if game.score: lose()"}
	brokenSyntax = []string{"pass", "pass("}
)

func TestAMistakeThatHasReachedTheStateIsReplayedAway(t *testing.T) {
	later := []string{"9, game.color", `9, game.color if ticks() > 12 else "red"`}
	for _, c := range []struct{ mistake, mended []string }{
		{append([]string{`"green"`, `"gren"`}, later...), later},
		{[]string{"game.score += 1", "game.score = str(game.score + 1)"}, nil}, // it fails only on the next press
	} {
		inBothDialects(t, c.mistake, func(t *testing.T, a author) {
			if a.Send(space).Wait(5).Send(space).Wait(5).State().Studio.Fault == nil {
				t.Fatalf("%s does not fail", c.mistake)
			}
			good := a.timeline().Frames
			if got := a.save(c.mended...).Wait(5).notice(); got != protocol.SaveStillFailed {
				t.Errorf("after %s the notice is %s", c.mistake, got)
			}
			if state, got := a.State(), a.timeline(); state.Studio.Fault != nil || state.Paused || got.First != 0 || got.Frames != good+5 {
				t.Errorf("after %s: the fault is %v, and the timeline %+v", c.mistake, state.Studio.Fault, got)
			}
		})
	}
}

func TestAMistakeThatIsOnlyInTheCodeKeepsTheState(t *testing.T) {
	inBothDialects(t, failsOnPress, func(t *testing.T, a author) {
		a.Send(space).Wait(2)
		if a.save("pass", "1 // 0").Wait(2).notice() != protocol.SaveKeptState || a.timeline().First != 10 {
			t.Errorf("after another mistake the notice is %s, at %+v", a.notice(), a.timeline())
		}
		if a.save().notice() != protocol.SaveKeptState || a.State().Paused {
			t.Errorf("the notice is %s, and paused is %v", a.notice(), a.State().Paused)
		}
	})
}

func TestAMendedGameWaitsForItsWindow(t *testing.T) {
	for _, choice := range []string{replays, focused} {
		inBothDialects(t, failsOnPress, func(t *testing.T, a author) {
			a.Send(choice, space).Wait(2).Send(blurred)
			if state := a.save().Wait(5).Send(focused).Wait(5).State(); !state.Paused || state.Studio.Fault != nil || a.timeline().First+a.timeline().Position != 10 {
				t.Errorf("got %+v at %+v", state, a.timeline())
			}
			if a.Send(resumed).State().Paused {
				t.Error("it cannot be resumed")
			}
		})
	}
}

func TestAReplayedScoreIsPractice(t *testing.T) {
	inBothDialects(t, endsOnPress, func(t *testing.T, a author) {
		if a.Send(space).Wait(2).State().Practice {
			t.Error("a game that was played is practice")
		}
		if state := a.save(slices.Concat(endsOnPress, []string{"+= 1", "+= 999"})...).State(); state.Ending == nil || state.Ending.Score != 999 || !state.Practice {
			t.Errorf("got %+v", state)
		}
		if a.Send(`{"type":"start","again":true}`).State().Practice {
			t.Error("the next game is practice")
		}
	})
}

func TestTheEndScreenCountsTheTimeBeforeASave(t *testing.T) {
	inBothDialects(t, nil, func(t *testing.T, a author) {
		if ending := a.save(endsOnPress...).Wait(5).Send(space).Wait(2).State().Ending; ending == nil || ending.Ticks != 16 {
			t.Errorf("got %+v, want 16 ticks", ending)
		}
		if ending := a.save(slices.Concat(endsOnPress, []string{"green", "blue"})...).State().Ending; ending == nil || ending.Ticks != 16 {
			t.Errorf("after a save on the end screen: got %+v, want 16 ticks", ending)
		}
	})
}

func TestTheLogLosesTheLinesOfDiscardedTicks(t *testing.T) {
	for name, goOn := range map[string]func(author){
		"play": func(a author) { a.Send(resumed) },
		"save": func(a author) { a.save("green", "blue") },
	} {
		inBothDialects(t, nil, func(t *testing.T, a author) {
			a.Send(space).Wait(5).Send(space).Wait(5).Send(paused, `{"type":"seek","tick":11}`)
			if want := []string{"hit 1", "hit 2"}; !slices.Equal(a.Log(), want) {
				t.Errorf("while looking back the log is %q", a.Log())
			}
			goOn(a)
			if want := []string{"hit 1"}; !slices.Equal(a.Log(), want) {
				t.Errorf("after %s the log is %q", name, a.Log())
			}
		})
	}
	inBothDialects(t, failsOnPress, func(t *testing.T, a author) {
		if log := a.Send(space).Wait(2).Log(); len(log) != 1 {
			t.Errorf("the tick that failed has logged %q", log)
		}
		if log := a.save().Wait(1).Send(space).Wait(2).Send(paused).Log(); !slices.Equal(log, []string{"hit 1"}) {
			t.Errorf("once that tick is discarded the log is %q", log)
		}
	})
}

func TestAFaultStaysWhileLookingBack(t *testing.T) {
	for _, mistake := range [][]string{failsOnPress, {`"green"`, `"gren"`}} {
		inBothDialects(t, mistake, func(t *testing.T, a author) {
			if state := a.Send(space).Wait(2).Send(`{"type":"seek","tick":5}`).State().Studio; state.Fault == nil || !state.Past {
				t.Errorf("got %+v", state)
			}
			if state := a.Send(resumed).Wait(2).State(); state.Studio.Fault != nil || state.Paused {
				t.Errorf("playing on from there gives %+v", state)
			}
		})
	}
}

func TestTheMenuShowsFaults(t *testing.T) {
	inBothDialects(t, nil, func(t *testing.T, a author) {
		a.Send(`{"type":"open"}`)
		for _, mistake := range [][]string{brokenSyntax, {"def update", "1 // 0\ndef update"}} {
			if state := a.save(mistake...).State(); state.Screen != protocol.MenuScreen || state.Fault == nil || state.Fault.Line == 0 {
				t.Errorf("%s gives %+v", mistake, state)
			}
			if shown := sessiontest.Last[protocol.ScriptSource](a.Page).Files[a.main]; !strings.Contains(shown, mistake[1]) {
				t.Errorf("the page's code is %s", shown)
			}
			if fault := a.save().State().Fault; fault != nil {
				t.Errorf("once mended it has %+v", fault)
			}
		}
	})
}

func TestRunMakesTheGamePlay(t *testing.T) {
	press := func(a author) { a.Send(space).Wait(2) }
	pause := func(a author) { a.Send(paused) }
	for name, c := range map[string]struct {
		first, edit []string
		stop        func(author)
		tick        int // at which it plays on
	}{
		"paused":              {nil, nil, pause, 10},
		"looking back":        {nil, nil, func(a author) { a.Send(`{"type":"seek","tick":4}`) }, 4},
		"over":                {endsOnPress, endsOnPress, press, 0},
		"failed":              {failsOnPress, failsOnPress, press, 0},
		"paused and edited":   {nil, []string{"green", "blue"}, pause, 10},
		"over and edited":     {endsOnPress, []string{"green", "blue"}, press, 0},
		"failed and mended":   {failsOnPress, nil, func(a author) { press(a); pause(a) }, 10},
		"replayed and edited": {nil, []string{"green", "blue"}, func(a author) { a.Send(replays, paused) }, 10},
	} {
		inBothDialects(t, c.first, func(t *testing.T, a author) {
			c.stop(a)
			a.Send(runOnSave)
			a.save(c.edit...).Wait(3)
			if got := a.timeline(); a.State().Paused || got.First+got.Position != c.tick+3 {
				t.Errorf("%s: paused is %v at %+v", name, a.State().Paused, got)
			}
		})
	}
}

func TestRunSaysWhenNothingHasChanged(t *testing.T) {
	inBothDialects(t, nil, func(t *testing.T, a author) {
		if a.Send(run).Wait(2).notice() != protocol.SaveUnchanged || a.timeline().Position != 12 {
			t.Errorf("a game that runs gets %s at %+v", a.notice(), a.timeline())
		}
		if a.Send(paused, run).State().Paused {
			t.Error("it stays paused")
		}
		if state := a.save(brokenSyntax...).Send(run).State(); a.notice() != protocol.SaveStillFaulty || !state.Paused || state.Studio.Fault == nil {
			t.Errorf("a script that does not load gets %s and %+v", a.notice(), state)
		}
	})
}

func TestWhatNewCodePrintsAsItStartsIsShown(t *testing.T) {
	printed := func(p page) (texts []string) {
		for _, line := range sessiontest.Last[protocol.ScriptOutput](p.Page).Lines {
			texts = append(texts, line.Text)
		}
		return texts
	}
	inBothDialects(t, nil, func(t *testing.T, a author) {
		text := a.version().Source.Scripts[a.main]
		a.Session.Reload(studio.ScriptChange{Script: script.Load(vmtest.Source(a.main, strings.Replace(text, `0, "red"`, `0, print("new") or "red"`, 1)))})
		if got := printed(a.Send(paused).Wait(1)); !slices.Equal(got, []string{"new"}) || a.notice() != protocol.SaveReplayed {
			t.Errorf("the game printed %q, with the notice %s", got, a.notice())
		}
	})
	synctest.Test(t, func(t *testing.T) {
		config := new(session.Config)
		studio.Configure(config, script.Load(vmtest.Source("a.py", "x = 1")))
		p := page{sessiontest.Attach(t, session.New(config), `{"type":"hello"}`)}.Wait(10)
		p.Session.Reload(studio.ScriptChange{Script: script.Load(vmtest.Source("a.py", "x = 1\nprint('hello')"))})
		first := p.Wait(30).State().Match
		if got := printed(p); !slices.Equal(got, []string{"hello"}) || p.Send(run).State().Match == first {
			t.Errorf("the program printed %q, or Run did not start it again", got)
		}
	})
}
