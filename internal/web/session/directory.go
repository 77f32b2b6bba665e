package session

import (
	"crypto/rand"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/web/protocol"
)

const roomCodeLength = 12 // 60 random bits

// Directory finds a server's lobbies by the codes in their links. It is safe for concurrent use.
type Directory struct {
	// Invite returns the links for a code.
	Invite func(code string) protocol.Invitation

	lobbies sync.Map
}

func (d *Directory) add(l *lobby) (code string) {
	code = strings.ToLower(rand.Text()[:roomCodeLength])
	d.lobbies.Store(code, l)
	return code
}

func (d *Directory) remove(code string) { d.lobbies.Delete(code) }

// Join returns a session for a guest of the lobby with that code. If there is none, or d is
// nil, the session tells its page so.
func (d *Directory) Join(code string) *Session {
	s := New(new(Config))
	l := &lobby{closed: true}
	if d != nil {
		if found, ok := d.lobbies.Load(code); ok {
			l = found.(*lobby)
			s.mu = l.host.env.session.mu
		}
	}
	s.env.lobby = l
	s.env.screens[0] = &lobbyScreen{lobby: l, member: &member{env: &s.env}}
	return s
}
