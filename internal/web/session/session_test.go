package session_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/session/sessiontest"
)

const hardDrop = `{"type":"input","presses":[3]}`

var library = replay.Library{Games: []*playfield.Spec{blocks.Spec()}}

// outcome downloads the recording, checks it, and returns where it ends.
func outcome(p *sessiontest.Page) (ticks, pieces int) {
	timeline := p.Download(library)
	return timeline.Recording().Ticks(), timeline.Game().(playfield.Undoer).Moves()
}

// withGame runs a test on a page that has sent the given start request.
func withGame(t *testing.T, start string, test func(*testing.T, *sessiontest.Page)) {
	synctest.Test(t, func(t *testing.T) {
		spec := blocks.Spec()
		s := session.New(&session.Config{Games: []*playfield.Spec{spec}, Game: spec})
		test(t, sessiontest.Attach(t, s, `{"type":"hello"}`).Send(`{"type":"start"`+start+`}`))
	})
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestSixHundredTicksInTenSecondsAndNoneWhilePaused(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *sessiontest.Page) {
		expect(t, "tick", p.Wait(600).Tick(), 600)
		p.Send(`{"type":"pause","paused":true}`, hardDrop).Wait(600).Send(`{"type":"pause"}`)
		expect(t, "tick after a pause", p.Wait(1).Tick(), 601)
		_, pieces := outcome(p)
		expect(t, "pieces dropped while paused", pieces, 0)
	})
}

func TestATapRunsAtOnceWithoutSpeedingTheGameUp(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *sessiontest.Page) {
		const left = `{"type":"input","presses":[0]}`
		expect(t, "tick straight after a tap", p.Send(left).Tick(), 1)
		for range 300 {
			p.Send(left, left, left).Wait(1)
		}
		expect(t, "tick after five seconds of tapping", p.Tick(), 301)
	})
}

func TestASlowPageSkipsFramesAndLosesNoSound(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *sessiontest.Page) {
		p.Slow = true
		p.Wait(100).Send(hardDrop).Wait(200)
		if p.Frames > 12 || len(p.Sounds) > 0 {
			t.Errorf("%d frames and the sounds %v went to a page that took none", p.Frames, p.Sounds)
		}
		expect(t, "tick", p.Send(`{"type":"ack","count":10}`).Tick(), 300)
		expect(t, "heard the drop", slices.Contains(p.Sounds, "drop"), true)
	})
}

func TestAGameResumesWhereThePlayerLastSawIt(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *sessiontest.Page) {
		id := p.Wait(50).State().Match
		p.Send(`{"type":"input","held":[2]}`).Wait(200) // the connection is dead, and nobody knows yet
		p.Session.Detach(p)
		time.Sleep(time.Hour)
		back := sessiontest.Attach(t, p.Session, fmt.Sprintf(`{"type":"hello","match":%q,"tick":50}`, id))
		expect(t, "paused", back.State().Paused, true)
		expect(t, "tick", back.Tick(), 50)
		p.Send(hardDrop) // from the old connection
		ticks, pieces := outcome(back.Send(`{"type":"pause"}`).Wait(200))
		expect(t, "ticks and pieces", [2]int{ticks, pieces}, [2]int{250, 0})
	})
}

func TestUndoIsForPractice(t *testing.T) {
	for start, practice := range map[string]bool{
		`,"settings":{"mode":"sprint","das":"50","level":"1"},"seed":" "`: false,
		`,"practice":true`:          true,
		`,"seed":"0"`:               true,
		`,"settings":{"queue":"t"}`: true,
	} {
		withGame(t, start, func(t *testing.T, p *sessiontest.Page) {
			expect(t, start, p.State().Practice, practice)
			for range 3 {
				p.Wait(9).Send(hardDrop).Wait(1)
			}
			ticks, pieces := outcome(p.Send(`{"type":"undo"}`, `{"type":"undo"}`))
			expect(t, start, [2]int{ticks, pieces}, map[bool][2]int{true: {10, 1}, false: {30, 3}}[practice])
		})
	}
}

func TestTheViewerSeeksSilentlyAndChangesSpeed(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *sessiontest.Page) {
		for p.State().Ending == nil {
			p.Wait(19).Send(hardDrop).Wait(1)
		}
		end := p.State().Ending.Ticks
		p.Sounds = nil
		expect(t, "sought", p.Send(`{"type":"watch"}`, `{"type":"seek","tick":20}`).Tick(), 20)
		expect(t, "sounds from seeking", len(p.Sounds), 0)
		expect(t, "at 4x", p.Send(`{"type":"setSpeed","speed":4}`).Wait(10).Tick(), 60)
		expect(t, "heard while playing", slices.Contains(p.Sounds, "drop"), true)
		expect(t, "at half speed", p.Send(`{"type":"setSpeed","speed":0.5}`).Wait(21).Tick(), 70)
		expect(t, "past the end", p.Send(`{"type":"seek","tick":99999}`).Tick(), end)
		expect(t, "paused at the end", p.State().Paused, true)
		expect(t, "playing again", p.Send(`{"type":"pause"}`).Tick(), 0)
		expect(t, "back", p.Send(`{"type":"unwatch"}`).State().Ending.Ticks, end)
	})
}

func TestBadRequestsAreAnsweredAndTheGameGoesOn(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *sessiontest.Page) {
		for request, want := range map[string]string{
			`{`:                           "cannot be read",
			`{"type":"dance"}`:            "unknown message",
			`{"type":"start","seed":"x"}`: "invalidSeed",
			`{"type":"start","settings":{"board":"go.mod"}}`: "is not a cell", // a page sends content, never a path
			`{"type":"watch","file":"e30="}`:                 "notRecording",
		} {
			if got := failure(p.Send(request)); !strings.Contains(got, want) {
				t.Errorf("%s: got %q, want %q", request, got, want)
			}
		}
		expect(t, "tick", p.Send(`{"type":"input","held":[-1,99],"presses":[8,-1]}`).Wait(5).Tick(), 5)
	})
}

type crashing struct{ playfield.Game }

func (crashing) Step([]playfield.Input) { panic("oops") }

func TestACrashEndsOnlyItsMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec := blocks.Spec()
		spec.New = func(setup playfield.Setup) playfield.Game { return crashing{blocks.Spec().New(setup)} }
		p := sessiontest.Attach(t, session.New(&session.Config{Games: []*playfield.Spec{spec}}), `{"type":"hello"}`)
		p.Send(`{"type":"open","game":"blocks"}`, `{"type":"start"}`).Wait(2)
		expect(t, "error", failure(p), "verbatim map[text:the game crashed: oops]")
		expect(t, "screen", p.State().Screen, "menu")
	})
}

func failure(p *sessiontest.Page) string {
	text := sessiontest.Last[protocol.Failure](p).Text
	return fmt.Sprintf("%s %v", text.ID, text.Args)
}
