package server

import (
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/internal/web/session"
)

const (
	maxSessions = 256
	maxMessage  = 16 << 20 // from the page; an uploaded recording is the largest
)

// pages keeps each page's session, by an ID that the page chooses, so that a
// page that comes back finds its game. A session without a page ends its bots, and
// is kept until its place is needed.
type pages struct {
	mu     sync.Mutex
	config *session.Config // for new sessions
	slots  map[string]*slot
}

type slot struct {
	session *session.Session
	socket  *socket // nil while the page is away
	leftAt  time.Time
}

func (p *pages) ServeHTTP(w http.ResponseWriter, r *http.Request) {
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
	slot := p.claim(id, socket)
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
		slot.socket, slot.leftAt = nil, time.Now()
	}
}

// claim gives a session to a socket, or returns nil if there is no room.
func (p *pages) claim(id string, socket *socket) *slot {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.slots == nil {
		p.slots = map[string]*slot{}
	}
	if p.slots[id] == nil {
		if len(p.slots) >= maxSessions && !p.evict() {
			return nil
		}
		p.slots[id] = &slot{session: session.New(p.config)}
	}
	slot := p.slots[id]
	if slot.socket != nil {
		go slot.socket.replaced()
	}
	slot.socket = socket
	return slot
}

// reload brings every session up to date, whether or not its page is there.
func (p *pages) reload(change session.Change) {
	p.mu.Lock()
	p.config = p.config.After(change)
	slots := slices.Collect(maps.Values(p.slots))
	p.mu.Unlock() // a busy session must not keep pages from connecting
	for _, slot := range slots {
		slot.session.Reload(change)
	}
}

// evict drops the session whose page has been away longest, if any is away.
func (p *pages) evict() bool {
	oldest := ""
	for id, slot := range p.slots {
		if slot.socket == nil && (oldest == "" || slot.leftAt.Before(p.slots[oldest].leftAt)) {
			oldest = id
		}
	}
	if oldest != "" {
		go p.slots[oldest].session.Close()
	}
	delete(p.slots, oldest)
	return oldest != ""
}
