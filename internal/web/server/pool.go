package server

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/internal/web/session"
)

const (
	maxSessions = 256
	maxMessage  = 22 << 20 // from the page; the largest is a project's file of 16 MB, in base64
)

// sessionPool keeps each page's session under an ID that the page chooses, so that a
// page that reconnects finds its game. A disconnected session stops its bots, and
// is kept until a new one needs its slot.
type sessionPool struct {
	mu     sync.Mutex
	config *session.Config // for new sessions
	// configFor, if set, takes the place of config. It gets the match that the page names.
	configFor func(match string) *session.Config
	slots     map[string]*slot
}

type slot struct {
	session        *session.Session
	socket         *socket // nil while the page is disconnected
	disconnectedAt time.Time
}

func (p *sessionPool) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	id := r.URL.Query().Get("id")
	if len(id) < 16 || len(id) > 64 {
		http.Error(w, "A session ID has 16 to 64 characters.", http.StatusBadRequest)
		return
	}
	conn, err := websocket.Accept(w, r, nil) // refuses an Origin other than the Host
	if err != nil {
		return
	}
	conn.SetReadLimit(maxMessage)
	socket := newSocket(conn)
	slot := p.claim(id, r.URL.Query(), socket)
	if slot == nil {
		_ = conn.Close(websocket.StatusTryAgainLater, "too many pages are open")
		return
	}
	slot.session.Attach(socket)
	socket.run(r.Context(), func(message []byte) { slot.session.Receive(socket, message) })
	slot.session.Detach(socket)

	p.mu.Lock()
	defer p.mu.Unlock()
	if slot.socket == socket {
		slot.socket, slot.disconnectedAt = nil, time.Now()
	}
}

// claim assigns the session with an ID to a socket, creating the session if needed.
// It returns nil if the pool is full.
func (p *sessionPool) claim(id string, query url.Values, socket *socket) *slot {
	id += " " + query.Get("room") // one tab may have a game of its own, and be a guest
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.slots == nil {
		p.slots = map[string]*slot{}
	}
	if p.slots[id] == nil {
		p.resume(query.Get("resume"), id)
	}
	if p.slots[id] == nil {
		if len(p.slots) >= maxSessions {
			p.evict()
		}
		if len(p.slots) >= maxSessions {
			return nil
		}
		p.slots[id] = &slot{session: p.newSession(query)}
	}
	slot := p.slots[id]
	if slot.socket != nil {
		go slot.socket.closeAsReplaced()
	}
	slot.socket = socket
	return slot
}

// resume gives a new tab the session of an earlier one that has gone, if that hosts a room.
func (p *sessionPool) resume(earlierID, id string) {
	for key, slot := range p.slots {
		if strings.HasPrefix(key, earlierID+" ") && slot.socket == nil && slot.session.Hosts() {
			delete(p.slots, key)
			p.slots[id] = slot
			return
		}
	}
}

func (p *sessionPool) newSession(query url.Values) *session.Session {
	switch {
	case p.configFor != nil:
		return session.New(p.configFor(query.Get("match")))
	case query.Has("room"):
		return p.config.Directory.Join(query.Get("room"))
	}
	return session.New(p.config)
}

// reload applies a change to every session, connected or not.
func (p *sessionPool) reload(change session.Change) {
	p.mu.Lock()
	p.config = p.config.After(change)
	slots := slices.Collect(maps.Values(p.slots))
	p.mu.Unlock()                // a busy session must not keep pages from connecting
	var reloading sync.WaitGroup // nor other sessions from reloading
	for _, slot := range slots {
		reloading.Go(func() { slot.session.Reload(change) })
	}
	reloading.Wait()
}

// evict closes the session that has been disconnected longest, if there is one.
func (p *sessionPool) evict() {
	oldest := ""
	for id, slot := range p.slots {
		if slot.socket == nil && (oldest == "" || slot.disconnectedAt.Before(p.slots[oldest].disconnectedAt)) {
			oldest = id
		}
	}
	if oldest != "" {
		go p.slots[oldest].session.Close()
		delete(p.slots, oldest)
	}
}
