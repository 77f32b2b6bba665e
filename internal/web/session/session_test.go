package session_test

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/session"
)

const (
	period   = time.Second / 60
	hardDrop = `{"type":"input","presses":[3]}`
)

type message struct {
	Type, Screen, Match, Message, Text, Seed string
	Paused, Practice                         bool
	Faults                                   []string
	Ending                                   *struct{ Ticks int }
	Position, Frames, First, Tick            int
	Lines                                    []struct{ Tick int }
	Studio                                   struct{ Fault *struct{ Line int } }
	Frame                                    struct {
		Frame  int
		Sounds []struct {
			ID string `json:"sound_id"`
		}
	}
}

// page is a session's page, on the fake clock of a synctest bubble.
type page struct {
	t       *testing.T
	session *session.Session
	slow    bool // it acknowledges no frames

	mu     sync.Mutex
	latest map[string]message
	frames int
	heard  []string
}

func (p *page) SendBinary([]byte) {}

func (p *page) SendText(data []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var m message
	if err := json.Unmarshal(data, &m); err != nil {
		p.t.Errorf("%v in %s", err, data)
	}
	p.latest[m.Type] = m
	if m.Type == "frame" {
		p.frames++
	}
	for _, sound := range m.Frame.Sounds {
		p.heard = append(p.heard, sound.ID)
	}
}

func (p *page) last(kind string) message {
	synctest.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.latest[kind]
}

func (p *page) tick() int { return p.last("frame").Frame.Frame }

func (p *page) send(requests ...string) *page {
	for _, request := range requests {
		p.session.Receive(p, []byte(request))
		synctest.Wait()
	}
	return p
}

func (p *page) wait(ticks int) *page {
	for range ticks {
		time.Sleep(period)
		if synctest.Wait(); !p.slow {
			p.send(`{"type":"ack","count":1}`)
		}
	}
	return p
}

// outcome downloads the recording, checks it, and returns where it ends.
func (p *page) outcome() (ticks, pieces int) {
	p.t.Helper()
	recording, err := replay.Library{Games: []*playfield.Spec{blocks.Spec()}}.Decode(p.send(`{"type":"save"}`).last("file").Text)
	if err != nil {
		p.t.Fatal(err)
	}
	timeline, err := recording.Play(p.t.Context())
	if err != nil {
		p.t.Fatal(err)
	}
	return recording.Ticks(), timeline.Game().(playfield.Undoer).Moves()
}

func attach(t *testing.T, s *session.Session, hello string) *page {
	p := &page{t: t, session: s, latest: map[string]message{}}
	s.Attach(p)
	t.Cleanup(func() { s.Detach(p) })
	return p.send(hello)
}

// withGame runs a test on a page that has sent the given start request.
func withGame(t *testing.T, start string, test func(*testing.T, *page)) {
	synctest.Test(t, func(t *testing.T) {
		spec := blocks.Spec()
		s := session.New(&session.Config{Games: []*playfield.Spec{spec}, Game: spec})
		test(t, attach(t, s, `{"type":"hello"}`).send(`{"type":"start"`+start+`}`))
	})
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestSixHundredTicksInTenSecondsAndNoneWhilePaused(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *page) {
		expect(t, "tick", p.wait(600).tick(), 600)
		p.send(`{"type":"pause","paused":true}`, hardDrop).wait(600).send(`{"type":"pause"}`)
		expect(t, "tick after a pause", p.wait(1).tick(), 601)
		_, pieces := p.outcome()
		expect(t, "pieces dropped while paused", pieces, 0)
	})
}

func TestATapRunsAtOnceWithoutSpeedingTheGameUp(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *page) {
		const left = `{"type":"input","presses":[0]}`
		expect(t, "tick straight after a tap", p.send(left).tick(), 1)
		for range 300 {
			p.send(left, left, left).wait(1)
		}
		expect(t, "tick after five seconds of tapping", p.tick(), 301)
	})
}

func TestASlowPageSkipsFramesAndLosesNoSound(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *page) {
		p.slow = true
		p.wait(100).send(hardDrop).wait(200)
		if p.frames > 12 || len(p.heard) > 0 {
			t.Errorf("%d frames and the sounds %v went to a page that took none", p.frames, p.heard)
		}
		expect(t, "tick", p.send(`{"type":"ack","count":10}`).tick(), 300)
		expect(t, "heard the drop", slices.Contains(p.heard, "drop"), true)
	})
}

func TestAGameResumesWhereThePlayerLastSawIt(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *page) {
		id := p.wait(50).last("state").Match
		p.send(`{"type":"input","held":[2]}`).wait(200) // the connection is dead, and nobody knows yet
		p.session.Detach(p)
		time.Sleep(time.Hour)
		back := attach(t, p.session, fmt.Sprintf(`{"type":"hello","match":%q,"tick":50}`, id))
		expect(t, "paused", back.last("state").Paused, true)
		expect(t, "tick", back.tick(), 50)
		p.send(hardDrop) // from the old connection
		ticks, pieces := back.send(`{"type":"pause"}`).wait(200).outcome()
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
		withGame(t, start, func(t *testing.T, p *page) {
			expect(t, start, p.last("state").Practice, practice)
			for range 3 {
				p.wait(9).send(hardDrop).wait(1)
			}
			ticks, pieces := p.send(`{"type":"undo"}`, `{"type":"undo"}`).outcome()
			expect(t, start, [2]int{ticks, pieces}, map[bool][2]int{true: {10, 1}, false: {30, 3}}[practice])
		})
	}
}

func TestTheViewerSeeksSilentlyAndChangesSpeed(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *page) {
		for p.last("state").Ending == nil {
			p.wait(19).send(hardDrop).wait(1)
		}
		end := p.last("state").Ending.Ticks
		p.heard = nil
		expect(t, "sought", p.send(`{"type":"watch"}`, `{"type":"seek","tick":20}`).tick(), 20)
		expect(t, "sounds from seeking", len(p.heard), 0)
		expect(t, "at 4x", p.send(`{"type":"speed","speed":4}`).wait(10).tick(), 60)
		expect(t, "heard while playing", slices.Contains(p.heard, "drop"), true)
		expect(t, "at half speed", p.send(`{"type":"speed","speed":0.5}`).wait(21).tick(), 70)
		expect(t, "past the end", p.send(`{"type":"seek","tick":99999}`).tick(), end)
		expect(t, "paused at the end", p.last("state").Paused, true)
		expect(t, "playing again", p.send(`{"type":"pause"}`).tick(), 0)
		expect(t, "back", p.send(`{"type":"unwatch"}`).last("state").Ending.Ticks, end)
	})
}

func TestBadRequestsAreAnsweredAndTheGameGoesOn(t *testing.T) {
	withGame(t, "", func(t *testing.T, p *page) {
		for request, want := range map[string]string{
			`{`:                           "cannot be read",
			`{"type":"dance"}`:            "unknown message",
			`{"type":"start","seed":"x"}`: "not a whole number",
			`{"type":"start","settings":{"board":"go.mod"}}`: "is not a cell", // a page sends content, never a path
			`{"type":"watch","file":"e30="}`:                 "not a Playfield recording",
		} {
			if got := p.send(request).last("error").Message; !strings.Contains(got, want) {
				t.Errorf("%s: got %q, want %q", request, got, want)
			}
		}
		expect(t, "tick", p.send(`{"type":"input","held":[-1,99],"presses":[8,-1]}`).wait(5).tick(), 5)
	})
}

type crashing struct{ playfield.Game }

func (crashing) Step([]playfield.Input) { panic("oops") }

func TestACrashEndsOnlyItsMatch(t *testing.T) {
	log.SetOutput(io.Discard)
	defer log.SetOutput(os.Stderr)
	synctest.Test(t, func(t *testing.T) {
		spec := blocks.Spec()
		spec.New = func(setup playfield.Setup) playfield.Game { return crashing{blocks.Spec().New(setup)} }
		p := attach(t, session.New(&session.Config{Games: []*playfield.Spec{spec}}), `{"type":"hello"}`)
		p.send(`{"type":"open","game":"blocks"}`, `{"type":"start"}`).wait(2)
		expect(t, "error", p.last("error").Message, "the game crashed: oops")
		expect(t, "screen", p.last("state").Screen, "menu")
	})
}
