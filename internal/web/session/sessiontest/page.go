// Package sessiontest is a fake page, for tests of sessions that run in a synctest bubble.
package sessiontest

import (
	"encoding/json"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
)

// Period is the time of one tick.
const Period = time.Second / 60

// Page is a session.Transport that remembers what it is sent.
type Page struct {
	T       *testing.T
	Session *session.Session
	Slow    bool // it acknowledges no frames

	// These may be read after any method has returned.
	Frames    int
	Sounds    []string
	BotOutput []protocol.Text

	mu     sync.Mutex
	latest map[string][]byte // by type
	tick   int
	log    []protocol.PrintedLine
}

// Attach connects a new page to a session, and sends its first request.
func Attach(t *testing.T, s *session.Session, hello string) *Page {
	p := &Page{T: t, Session: s, latest: map[string][]byte{}}
	s.Attach(p)
	t.Cleanup(s.Close)
	return p.Send(hello)
}

// SendBinary implements session.Transport.
func (*Page) SendBinary([]byte) {}

// SendText implements session.Transport.
func (p *Page) SendText(data []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var m struct {
		Type string
		protocol.BotOutput
		Frame struct {
			Frame  int
			Sounds []struct {
				ID string `json:"sound_id"`
			}
		}
	}
	if err := json.Unmarshal(data, &m); err != nil {
		p.T.Errorf("%v in %s", err, data)
	}
	p.latest[m.Type] = data
	switch m.Type {
	case "frame":
		p.Frames++
		p.tick = m.Frame.Frame
		for _, sound := range m.Frame.Sounds {
			p.Sounds = append(p.Sounds, sound.ID)
		}
	case "scriptOutput":
		var output protocol.ScriptOutput
		_ = json.Unmarshal(data, &output) // it has been read once already
		p.log = slices.DeleteFunc(p.log, func(line protocol.PrintedLine) bool {
			return output.Clear || output.ClearFrom > 0 && line.Tick >= output.ClearFrom
		})
		p.log = append(p.log, output.Lines...)
	case "botOutput":
		if m.Replace {
			p.BotOutput = nil
		}
		p.BotOutput = append(p.BotOutput, m.Lines...)
	}
}

// Last returns the latest message of a type, or the zero one if none has come.
func Last[M protocol.Message](p *Page) (message M) {
	synctest.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	if data := p.latest[protocol.TypeName(message)]; data != nil {
		if err := json.Unmarshal(data, &message); err != nil {
			p.T.Errorf("%v in %s", err, data)
		}
	}
	return message
}

// State returns the latest state.
func (p *Page) State() protocol.State { return Last[protocol.State](p) }

// Tick returns the number of the latest frame.
func (p *Page) Tick() int {
	synctest.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.tick
}

// Log returns the lines in the studio's log of what was printed, oldest first.
func (p *Page) Log() (lines []string) {
	synctest.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, line := range p.log {
		lines = append(lines, line.Text)
	}
	return lines
}

// Send sends requests, and returns once each has been dealt with.
func (p *Page) Send(requests ...string) *Page {
	for _, request := range requests {
		p.Session.Receive(p, []byte(request))
		synctest.Wait()
	}
	return p
}

// Wait lets the time of some ticks pass.
func (p *Page) Wait(ticks int) *Page {
	for range ticks {
		time.Sleep(Period)
		synctest.Wait()
		if !p.Slow {
			p.Send(`{"type":"ack","count":1}`)
		}
	}
	return p
}

// Download fetches the recording of what is on the screen, and plays it to its end.
func (p *Page) Download(library replay.Library) *replay.Timeline {
	p.T.Helper()
	recording, err := library.Decode(Last[protocol.Download](p.Send(`{"type":"save"}`)).Text)
	if err != nil {
		p.T.Fatal(err)
	}
	timeline, err := recording.Play(p.T.Context())
	if err != nil {
		p.T.Fatal(err)
	}
	return timeline
}
