// Package session is the host's side of one page, over any transport.
//
// A [Session] outlives its connections. It passes each event to a [Screen]: the front
// page, a game's menu, play, the viewer, or the studio of package studio. A screen that
// plays a game has a [Room], which is a match and its clock. Screens say what should be on
// the page, and the [Connection] sends whatever the page lacks.
//
// With a [Directory], a session can host a lobby, which sessions on other devices join.
//
// One lock guards a session and its guests, and nothing waits for a bot while holding it.
package session

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/playfield/playfield/internal/web/protocol"
)

const (
	// abandonAfter is how long a page may be away, as for a reload, before its bots are
	// told that the match is over.
	abandonAfter = 10 * time.Second
	// killAfter is how long they then have to save their work.
	killAfter = 3 * time.Second
)

// Transport carries messages to the page. Its methods must not block, and may keep
// their argument.
type Transport interface {
	SendText(message []byte)
	SendBinary(data []byte)
}

// Session is safe for concurrent use.
type Session struct {
	mu    *sync.Mutex // a guest has its host's
	env   Env
	hosts atomic.Bool
}

// New returns a session with no page attached.
func New(config *Config) *Session {
	s := &Session{mu: new(sync.Mutex)}
	s.env = Env{Config: config, Conn: new(Connection), session: s, bots: newBotLink(s)}
	s.env.screens = []Screen{&frontPage{env: &s.env}}
	if config.NewWorkspace != nil {
		s.env.workspace = config.NewWorkspace(&s.env)
	}
	return s
}

// Attach gives the session to a new connection, whose page then says hello.
func (s *Session) Attach(transport Transport) {
	s.do(func() error {
		s.env.Conn = &Connection{transport: transport}
		return s.env.broadcast(Disconnected{})
	})
}

// Detach pauses the session, unless it has another connection by now.
func (s *Session) Detach(transport Transport) {
	s.do(func() error {
		if s.env.Conn.transport != transport {
			return nil
		}
		absent := new(Connection)
		s.env.Conn = absent
		s.env.releaseWorkspace()
		s.env.After(abandonAfter, func() error {
			if s.env.Conn != absent {
				return nil
			}
			s.env.abandoned = true
			s.env.bots.killProcesses(killAfter)
			return s.env.broadcast(Abandoned{})
		})
		return s.env.broadcast(Disconnected{})
	})
}

// Receive handles one message from the page.
func (s *Session) Receive(transport Transport, data []byte) {
	request, err := protocol.Decode(data)
	s.do(func() error {
		if s.env.Conn.transport != transport {
			return nil
		} else if err != nil {
			return err
		}
		return s.env.handle(request)
	})
}

// Hosts reports whether the session has guests, or is waiting for some.
func (s *Session) Hosts() bool { return s.hosts.Load() }

// Reload takes a file that has been saved.
func (s *Session) Reload(change Change) {
	s.do(func() error {
		if s.env.isGuest() { // it plays whatever its host does
			return nil
		}
		return s.env.Reload(change)
	})
}

// Close releases the session's bots and memory. It must not be used again.
func (s *Session) Close() {
	s.do(func() error {
		s.env.Conn = new(Connection)
		s.env.releaseWorkspace()
		s.env.show(&frontPage{env: &s.env})
		if s.env.lobby != nil && !s.env.isGuest() {
			s.env.lobby.close()
		}
		s.env.bots.killProcesses(killAfter)
		return nil
	})
}

// do runs work under the lock, shows its error if there is one, and then brings the page
// up to date. A game that panics ends its own match and nothing else.
func (s *Session) do(work func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "the game crashed: %v\n%s", cause, debug.Stack())
			env := &s.env
			if l := env.lobby; l != nil && l.host != nil { // the game is the host's
				env = l.host.env
				env.After(0, func() error { return nil }) // which updates the guests
			}
			env.showAfterCrash()
			env.Conn.fail(fmt.Errorf("the game crashed: %v", cause))
		}
	}()
	if err := work(); err != nil {
		s.env.Conn.fail(err)
	}
	l := s.env.lobby
	s.hosts.Store(l != nil && !s.env.isGuest())
	if l != nil {
		l.update()
	}
	if l == nil || !slices.ContainsFunc(l.members, func(m *member) bool { return m.env == &s.env }) {
		s.env.update()
	}
}
