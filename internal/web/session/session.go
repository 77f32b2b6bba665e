// Package session is the host's side of one page: it takes the page's
// messages, runs a game or a reel in real time, and sends back what to show.
// It knows no transport. internal/web/page/web/types.js lists the messages.
package session

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/render"
)

// Config is what the command line chose. Sessions share it and never change it:
// a reload makes a new one.
type Config struct {
	Games     []*playfield.Spec
	NewSource func() match.Source
	Game      *playfield.Spec  // if set, the only game on offer
	Seed      *uint64          // if set, the seed of every match
	Settings  playfield.Values // for Game, checked; the page's choices go on top
	Bots      []Bot            // take the last seats, and so a lone player's
	// Reel, if set, makes the page a viewer. It is called once for each session.
	Reel func() (render.Source, error)
	// Script, if set, is Game's, and makes the page a studio.
	Script *studioScript
	// Log, if set, takes what a script prints, its faults, and forfeits. It must not block.
	Log func(text string)

	broken *studioScript     // the last save, if it does not load
	faults map[string]string // by setting: why its file could not be reloaded
}

func (c *Config) log(text string) {
	if c.Log != nil {
		c.Log(text)
	}
}

// Conn carries messages to the page. Its methods must not block, and may keep
// their argument.
type Conn interface {
	SendText(message []byte)
	SendBinary(data []byte)
}

// Session is safe for concurrent use. It outlives its connections.
type Session struct {
	mu     sync.Mutex
	config *Config
	out    output
	clock  clock

	covering bool // the next cover is scheduled

	spec   *playfield.Spec // the open game; nil on the front page
	cover  *match.Match    // what the start screen shows
	play   *play           // the match, kept while its replay is watched
	viewer *viewer
	link   Link
	tended *play   // whose bots may be running
	studio *studio // nil unless the game is a script
}

// New returns a session with no page attached.
func New(config *Config) *Session {
	s := &Session{config: config}
	if config.Script != nil {
		s.studio = new(studio)
	}
	s.clock.wake = func() { s.do(s.runDueTicks) }
	return s
}

// Attach gives the session to a new connection, whose page then says hello.
func (s *Session) Attach(conn Conn) {
	s.do(func() error {
		s.setPaused(true)
		s.out = output{conn: conn}
		return nil
	})
}

// Detach pauses the session, if conn is still its connection.
func (s *Session) Detach(conn Conn) {
	s.do(func() error {
		if s.out.conn == conn {
			s.setPaused(true)
			s.out = output{}
		}
		return nil
	})
}

// Receive handles one message from the page.
func (s *Session) Receive(conn Conn, message []byte) {
	s.do(func() error {
		if s.out.conn != conn {
			return nil
		}
		var r request
		if err := json.Unmarshal(message, &r); err != nil {
			return fmt.Errorf("the page sent a message that cannot be read: %w", err)
		}
		return s.handle(&r)
	})
}

// do runs work under the lock, and then brings the page and the clock up to
// date. A game that panics ends its own match and nothing else.
func (s *Session) do(work func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "the game crashed: %v\n%s", cause, debug.Stack())
			s.clock.stop()
			s.cover, s.play, s.viewer = nil, nil, nil
			s.out.send(s.state())
			s.out.fail(fmt.Errorf("the game crashed: %v", cause))
		}
	}()
	if err := work(); err != nil {
		s.out.fail(err)
	}
	if s.inStudio() {
		s.attend()
	} else if s.viewer == nil && s.play != nil && s.play.match.Check() != nil {
		s.play.stopped = true // with no studio to mend it in, a script's fault ends its game
	}
	s.tendBots()
	if !s.running() {
		s.clock.stop()
	}
	s.out.offer(s.spec)
	s.out.update(s.picture(), s.state(), s.place())
	if s.inStudio() {
		s.explain()
	}
	s.scheduleCover()
	s.schedulePoll()
	s.clock.schedule(s.hurried())
}

// scheduleCover comes back for the front page's next picture.
func (s *Session) scheduleCover() {
	if s.covering || !s.out.owesCovers() {
		return
	}
	s.covering = true
	go func() {
		yield()
		yield() // what came during the last cover takes two turns to arrive
		s.do(func() error {
			s.covering = false
			return nil
		})
	}()
}

func (s *Session) inStudio() bool { return s.studio != nil && s.play != nil && s.viewer == nil }

// picture returns what is on the screen, or nil.
func (s *Session) picture() render.Picture {
	switch {
	case s.viewer != nil:
		return s.viewer.reel
	case s.play != nil && s.play.drawn:
		return annotated{s.shown()}
	case s.play != nil:
		return s.shown()
	case s.cover != nil:
		return s.cover
	}
	return nil
}

// running reports whether what is on the screen has more ticks to come.
func (s *Session) running() bool {
	if s.viewer != nil {
		return !s.viewer.ended()
	}
	return s.play != nil && !s.play.ended() && s.play.match.Err() == nil && !s.studio.catchingUp()
}

// hurried reports whether a tap is waiting for the next tick.
func (s *Session) hurried() bool { return s.viewer == nil && s.play != nil && s.play.person.tapped }

func (s *Session) setPaused(paused bool) {
	s.clock.stop()
	if s.play != nil {
		s.play.person.release()
	}
	switch {
	case paused:
	case s.viewer != nil:
		s.clock.start(float64(s.viewer.reel.Rate()) * min(s.viewer.speed, 1))
	case s.play != nil:
		s.clock.start(float64(s.spec.TickRate))
	}
}

func (s *Session) step() {
	stepped := s.play.step()
	if stepped {
		s.out.ticked(s.play.match)
	}
	if s.studio != nil && (stepped || s.play.match.Err() != nil) {
		s.steppedInStudio()
	}
}

func (s *Session) runDueTicks() error {
	// A game too slow for its rate runs slowly, and still shows its frames.
	deadline := time.Now().Add(maxLag / 2)
	for s.running() && time.Now().Before(deadline) && s.clock.take(s.hurried()) {
		if s.viewer == nil {
			s.step()
			continue
		}
		if err := s.advance(max(int(s.viewer.speed), 1)); err != nil {
			return err
		}
	}
	return nil
}
