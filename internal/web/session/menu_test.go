package session_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/session/sessiontest"
	"github.com/playfield/playfield/scene"
)

const askForDemo = `{"type":"demo"}`

// toy is a game that ends after some ticks, each of which takes some time. It is as loud as can be.
type toy struct {
	tick, length int
	cost         time.Duration
	presses      *int
}

func (g *toy) Step(inputs []playfield.Input) {
	g.tick++
	*g.presses += len(inputs[0].Presses)
	time.Sleep(g.cost)
}

func (g *toy) Status() playfield.Status {
	if g.tick >= g.length {
		return playfield.Over
	}
	return playfield.Running
}

func (*toy) Stage(playfield.View) scene.Stage      { return scene.Stage{Width: 10, Height: 10} }
func (*toy) Draw(f *scene.Frame, _ playfield.View) { f.Sounds = append(f.Sounds, "drawn") }
func (*toy) AppendSounds(ids []string) []string    { return append(ids, "stepped") }
func (*toy) Score(int) int                         { return 0 }
func (*toy) Hash(*playfield.Hash)                  {}

func toySpec(game toy) *playfield.Spec {
	if game.presses == nil {
		game.presses = new(int)
	}
	return &playfield.Spec{
		Name: "toy", Rules: 1, Players: 1, TickRate: 60, Actions: []playfield.ActionSpec{{Name: "go"}},
		New: func(playfield.Setup) playfield.Game { return new(game) },
	}
}

func onMenu(t *testing.T, spec *playfield.Spec, test func(*testing.T, *sessiontest.Page)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, sessiontest.Attach(t, session.New(&session.Config{Game: spec}), `{"type":"hello"}`))
	})
}

func TestTheDemoIsSilentAndStartsAgain(t *testing.T) {
	presses := 0
	onMenu(t, toySpec(toy{length: 900, presses: &presses}), func(t *testing.T, p *sessiontest.Page) {
		expect(t, "frames before it is asked for", p.Wait(5).Frames, 0)
		expect(t, "tick", p.Send(askForDemo).Wait(30).Tick(), 30)
		expect(t, "tick while the end is shown", p.Wait(870+100).Tick(), 900)
		if tick := p.Wait(60).Tick(); tick < 30 || tick > 45 {
			t.Errorf("the next match is at tick %d", tick)
		}
		expect(t, "sounds", len(p.Sounds), 0)
		expect(t, "tick of the person's game", p.Send(`{"type":"start"}`).Wait(10).Tick(), 10)
		if presses < 1 || presses > 60 { // it is read last, since a later tick would race with that
			t.Errorf("a game with no bot got %d presses in 15 seconds", presses)
		}
	})
}

func TestTheDemoStopsWhenNobodyWatches(t *testing.T) {
	for name, leave := range map[string]func(*sessiontest.Page){
		"hidden":         func(p *sessiontest.Page) { p.Send(`{"type":"demo","paused":true}`) },
		"away":           func(p *sessiontest.Page) { p.Session.Detach(p) },
		"not painting":   func(p *sessiontest.Page) { p.Slow = true; p.Wait(20) },
		"idle":           func(p *sessiontest.Page) { p.Wait(121 * 60) },
		"reduced motion": func(p *sessiontest.Page) { p.Send(`{"type":"setView","view":{"reducedMotion":true}}`) },
	} {
		t.Run(name, func(t *testing.T) {
			var shown *toy
			spec := toySpec(toy{})
			spec.Cover = func() playfield.Game { return new(toy) }
			spec.New = func(playfield.Setup) playfield.Game {
				shown = &toy{length: 1e6, presses: new(int)}
				return shown
			}
			onMenu(t, spec, func(t *testing.T, p *sessiontest.Page) {
				leave(p.Send(askForDemo).Wait(10))
				tick := shown.tick
				p.Wait(30)
				expect(t, "tick", shown.tick, tick)
				p.Slow = false
				p.Session.Attach(p)
				p.Send(`{"type":"hello"}`, askForDemo).Wait(30)
				if shown.tick < tick+29 || shown.tick > tick+37 {
					t.Errorf("half a second after the page is back, it has gone from tick %d to %d", tick, shown.tick)
				}
			})
		})
	}
}

func TestASlowDemoLeavesHalfTheTimeFree(t *testing.T) {
	onMenu(t, toySpec(toy{length: 1e6, cost: 50 * time.Millisecond}), func(t *testing.T, p *sessiontest.Page) {
		p.Send(askForDemo)
		time.Sleep(590 * time.Millisecond)
		expect(t, "ticks", p.Tick(), 6)
	})
	onMenu(t, toySpec(toy{length: 1e6, cost: time.Second}), func(t *testing.T, p *sessiontest.Page) {
		p.Send(askForDemo)
		time.Sleep(time.Minute)
		expect(t, "tick of the cover", p.Tick(), 0)
		expect(t, "frames", p.Frames, 4)
	})
}

func TestTheDemoPlaysTheChosenMode(t *testing.T) {
	spec, mode := blocks.Spec(), ""
	newGame := spec.New
	spec.New = func(setup playfield.Setup) playfield.Game {
		mode = setup.Settings["mode"]
		return newGame(setup)
	}
	onMenu(t, spec, func(t *testing.T, p *sessiontest.Page) {
		setting, _ := spec.Mode(nil)
		for _, choice := range setting.Choices {
			expect(t, choice.Value+"'s tick", p.Send(`{"type":"demo","mode":"`+choice.Value+`"}`).Wait(8).Tick(), 8)
			expect(t, "mode", mode, choice.Value)
		}
	})
}

func TestTheMenuReadsAndLinksABoard(t *testing.T) {
	onMenu(t, blocks.Spec(), func(t *testing.T, p *sessiontest.Page) {
		check := func(text string) protocol.CheckedSetting {
			return sessiontest.Last[protocol.CheckedSetting](p.Send(`{"type":"checkSetting","setting":"board","text":"` + text + `"}`))
		}
		p.Send(`{"type":"getLink","setting":"board","settings":{"board":"gggg..gggg","queue":"t"}}`)
		expect(t, "the link's board", check(sessiontest.Last[protocol.Link](p).URL).Value, "#Q=[](T)\nGGGG..GGGG")
		if reply := check("GG"); reply.Error == nil || reply.Error.ID != protocol.InvalidSetting {
			t.Errorf("a short row gives %+v", reply)
		}
		if text := failure(p.Send(`{"type":"getLink","setting":"queue"}`)); !strings.Contains(text, "has no link") {
			t.Errorf("a setting with no grid gives %q", text)
		}
	})
}

func TestTheDemoOfAFaultyScriptGivesWayToItsCover(t *testing.T) {
	for name, mistake := range map[string]string{"fails": "1 // 0", "runs away": "while True: pass"} {
		t.Run(name, func(t *testing.T) {
			code := "def update():\n    if held('left'):\n        " + mistake + "\ndef draw():\n    rect(0, 0, 9, 9, 'red')\n"
			src, err := source.ReadFS(fstest.MapFS{"game.py": {Data: []byte(code)}}, "game.py")
			if err != nil {
				t.Fatal(err)
			}
			onMenu(t, script.Load(src).Spec, func(t *testing.T, p *sessiontest.Page) {
				frames := p.Send(askForDemo).Wait(25 * 60).Frames
				expect(t, "later frames", p.Send(askForDemo).Wait(10).Frames, frames)
				expect(t, "tick of the cover", p.Tick(), 0)
				expect(t, "failure", sessiontest.Last[protocol.Failure](p).Text.ID, "")
				expect(t, "tick of the person's game", p.Send(`{"type":"start"}`).Wait(10).Tick(), 10)
			})
		})
	}
}
