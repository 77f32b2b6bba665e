package session

import (
	"sync"

	"github.com/playfield/playfield/internal/web/protocol"
)

// Directory finds a server's lobbies by the codes in their links. It is safe for concurrent use.
type Directory struct {
	// Invite returns a new secret code, and its links.
	Invite func() (code string, invitation protocol.Invitation)

	mu      sync.Mutex
	lobbies map[string]*lobby
}

func (d *Directory) add(l *lobby) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.lobbies == nil {
		d.lobbies = map[string]*lobby{}
	}
	l.code, l.invitation = d.Invite()
	d.lobbies[l.code] = l
}

func (d *Directory) remove(l *lobby) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.lobbies, l.code)
}

func (d *Directory) find(code string) *lobby {
	if d == nil {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.lobbies[code]
}

// Join returns a session for a guest of the lobby with that code. If there is none, or d is
// nil, the session tells its page so.
func (d *Directory) Join(code string) *Session {
	s := New(new(Config))
	l := d.find(code)
	if l == nil {
		l = &lobby{closed: true}
	} else {
		s.mu = l.host.env.session.mu
	}
	s.env.lobby = l
	s.env.screens[0] = &lobbyScreen{lobby: l, member: &member{env: &s.env}}
	return s
}
