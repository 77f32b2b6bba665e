package session

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/protocol"
)

const (
	maxOutputLines = 300
	// outputInterval is the least time between two messages of a running bot's output.
	outputInterval = 100 * time.Millisecond
	maxHeldKeys    = 64
)

// Bot is a bot that the command line has named.
type Bot struct {
	Name string
	// Seat returns its seat in a match. The player must never block.
	Seat func(spec *playfield.Spec, setup playfield.Setup, player int, link *BotLink) match.Seat
}

// BotLink is what bots can reach of their session. It is a bots.Background.
type BotLink struct {
	session *Session

	// The session's lock guards these.
	keys   []int
	ctx    context.Context
	cancel context.CancelFunc

	// These have their own lock, so that a busy session never holds up a bot's printing.
	mu        sync.Mutex
	lines     []protocol.Text // the newest of the present match
	total     int             // lines ever added
	due       bool            // the new lines have waited for an outputInterval
	scheduled bool            // an Update that makes them due
}

func newBotLink(session *Session) *BotLink {
	l := &BotLink{session: session}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	return l
}

// Lock takes the session's lock.
func (l *BotLink) Lock() { l.session.mu.Lock() }

// Unlock releases the session's lock.
func (l *BotLink) Unlock() { l.session.mu.Unlock() }

// Notify tells the session that a bot's move is ready. The lock must not be held.
func (l *BotLink) Notify() {
	l.session.do(func() error { return l.session.env.broadcast(BotReady{}) })
}

// ProcessContext returns the context for a process that starts now. The lock must be held.
func (l *BotLink) ProcessContext() context.Context { return l.ctx }

// killProcesses ends, after a delay, every process that has been started so far.
func (l *BotLink) killProcesses(delay time.Duration) {
	time.AfterFunc(delay, l.cancel)
	l.ctx, l.cancel = context.WithCancel(context.Background())
}

// Keys returns the keys that the watcher holds, as pygame's codes. The lock must be held.
func (l *BotLink) Keys() []int { return l.keys }

func (l *BotLink) setKeys(keys []int) { l.keys = limitKeys(keys) }

func limitKeys(keys []int) []int { return keys[:min(len(keys), maxHeldKeys)] }

// Print shows a line beside the game. It may be called with or without the lock.
func (l *BotLink) Print(line string) { l.addLine(protocol.VerbatimText(line)) }

func (l *BotLink) addLine(line protocol.Text) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = append(l.lines[max(len(l.lines)+1-maxOutputLines, 0):], line)
	l.total++
	if l.scheduled {
		return
	}
	// Lines are sent in batches, and a bot that is starting or stuck causes no other Update.
	l.scheduled = true
	l.session.env.After(outputInterval, func() error {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.scheduled = false
		l.due = true
		return nil
	})
}

func (l *BotLink) clearOutput() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = nil
}

// sendOutput sends the lines that a connection lacks. Unless urgent is set, it waits
// until they are due.
func (l *BotLink) sendOutput(conn *Connection, urgent bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	unsent := min(l.total-conn.botLinesSent, len(l.lines))
	if unsent == 0 || !conn.Present() || !urgent && !l.due {
		return
	}
	conn.Send(protocol.BotOutput{Lines: slices.Clone(l.lines[len(l.lines)-unsent:]), Replace: conn.botLinesSent == 0})
	conn.botLinesSent = l.total
	l.due = false
}
