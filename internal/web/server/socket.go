package server

import (
	"context"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/internal/web/protocol"
)

const (
	heartbeatInterval = time.Second
	pingTimeout       = 10 * time.Second
	// maxBacklog bounds the text waiting for a page that does not read. Binary
	// messages are assets, which are in memory anyway and are sent once.
	maxBacklog = 32 << 20

	// statusReplaced tells a page that another tab has taken its session.
	statusReplaced websocket.StatusCode = 4000
)

// socket is a session.Transport: it queues messages, so a session never waits.
type socket struct {
	conn  *websocket.Conn
	ready chan struct{}

	mu      sync.Mutex
	queue   []outgoing
	backlog int
}

var heartbeat, _ = protocol.Encode(protocol.Heartbeat{}) // it has no fields that could fail

type outgoing struct {
	kind websocket.MessageType
	data []byte
}

func newSocket(conn *websocket.Conn) *socket {
	return &socket{conn: conn, ready: make(chan struct{}, 1)}
}

func (s *socket) SendText(message []byte) { s.enqueue(websocket.MessageText, message, len(message)) }
func (s *socket) SendBinary(data []byte)  { s.enqueue(websocket.MessageBinary, data, 0) }

func (s *socket) enqueue(kind websocket.MessageType, data []byte, cost int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.backlog > maxBacklog {
		go s.close()
		return
	}
	s.queue = append(s.queue, outgoing{kind, data})
	s.backlog += cost
	select {
	case s.ready <- struct{}{}:
	default:
	}
}

// run passes the page's messages to receive until the connection ends.
func (s *socket) run(ctx context.Context, receive func(message []byte)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, s.close)
	go s.write(ctx)
	go s.keepAlive(ctx)
	for {
		// Closing the connection ends reads and writes, and costs less than
		// watching a context in each.
		_, message, err := s.conn.Read(context.Background())
		if err != nil {
			return
		}
		receive(message)
	}
}

func (s *socket) write(ctx context.Context) {
	defer s.close()
	var batch []outgoing
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.ready:
		}
		s.mu.Lock()
		batch, s.queue, s.backlog = s.queue, batch[:0], 0
		s.mu.Unlock()
		for _, message := range batch {
			err := s.conn.Write(context.Background(), message.kind, message.data)
			if err != nil {
				return
			}
		}
		clear(batch)
	}
}

// keepAlive lets both ends notice a connection that has died silently. A
// browser answers pings but hides them from the page, hence the heartbeat.
func (s *socket) keepAlive(ctx context.Context) {
	defer s.close()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(heartbeatInterval):
		}
		s.SendText(heartbeat)
		pingCtx, cancel := context.WithTimeout(ctx, pingTimeout)
		err := s.conn.Ping(pingCtx)
		cancel()
		if err != nil {
			return
		}
	}
}

func (s *socket) closeAsReplaced() { _ = s.conn.Close(statusReplaced, "another tab took over") }
func (s *socket) close()           { _ = s.conn.CloseNow() }
