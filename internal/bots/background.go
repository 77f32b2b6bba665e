package bots

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/scene"
)

// Background is a host that must never wait for a bot, such as a page's session.
type Background interface {
	// Locker guards the match. The host holds it when it calls the player. A bot's own
	// goroutine takes it to look at the game, and releases it to wait for the process.
	sync.Locker
	// Notify is called without the lock when a player that was not ready has its input.
	Notify()
	// ProcessContext is called with the lock held. A process that starts now is killed
	// when the context that it returns is done.
	ProcessContext() context.Context
}

// unlimitedMoveGrace is how long a move with no time limit may still take once its
// match has been closed.
const unlimitedMoveGrace = 2 * time.Second

// backgroundEndLimit is the time for ending where moves have no limit. Nothing waits for
// a background bot to end, so one that is stuck would be left running. Tests shorten it.
var backgroundEndLimit = 30 * time.Second

// backgroundPlayer is a player whose moves come from a process. It talks to the process
// on another goroutine, and answers match.ErrNotReady meanwhile.
type backgroundPlayer struct {
	ctx     context.Context
	bot     Bot
	options Options
	player  int
	inputs  match.Player // turns the moves of Act into inputs

	match   *match.Match
	running *backgroundInstance // nil before the first move, and after Close
	overlay scene.Layer
}

type backgroundInstance struct {
	*instance
	ctx     context.Context
	cancel  context.CancelFunc // kills the process
	request *moveRequest       // nil while the bot has not been asked anything
	closed  bool
}

// moveRequest is a move that has been asked for, and once done, its outcome.
type moveRequest struct {
	tick  int
	stale bool // the match has been rewound since
	done  bool
	move  playfield.Move
	err   error
	panic any // of the game's code
}

// Input implements match.Player.
func (p *backgroundPlayer) Input(m *match.Match, in *playfield.Input) error {
	p.match = m
	if r := p.running; r != nil && r.request != nil {
		r.request.stale = r.request.stale || r.request.tick != m.Tick
		if !r.request.done {
			return r.notReady()
		}
		if r.request.stale && r.protocol != nil && !r.conn.failed { // a healthy bot is asked again
			r.request = nil
		}
	}
	err := p.inputs.Input(m, in)
	if err != nil && !errors.Is(err, match.ErrNotReady) {
		p.running.conn.failed = true
		p.Close(m)
	}
	return err
}

// Act implements playfield.Bot. The first call for a tick asks the process, and the
// second collects its answer.
func (p *backgroundPlayer) Act(playfield.Game) (playfield.Move, error) {
	if p.running == nil {
		p.running = p.newInstance()
	}
	r := p.running
	if r.request == nil {
		r.request = &moveRequest{tick: p.match.Tick}
		go p.ask(r, r.request)
		return playfield.Move{}, r.notReady()
	}
	answered := r.request
	r.request = nil
	if answered.panic != nil {
		panic(answered.panic) // where the host can recover from it
	}
	p.overlay = r.overlay()
	return answered.move, answered.err
}

func (p *backgroundPlayer) newInstance() *backgroundInstance {
	ctx, cancel := context.WithCancel(p.options.Background.ProcessContext())
	unregister := context.AfterFunc(p.ctx, cancel)
	return &backgroundInstance{instance: newInstance(p.bot, p.options), ctx: ctx, cancel: func() {
		unregister()
		cancel()
	}}
}

func (r *backgroundInstance) notReady() error {
	if r.protocol == nil {
		return match.ErrStarting
	}
	return match.ErrNotReady
}

// ask runs one move.
func (p *backgroundPlayer) ask(r *backgroundInstance, request *moveRequest) {
	host := p.options.Background
	host.Lock()
	request.panic = catchPanic(func() { request.move, request.err = r.move(r.ctx, p.match, p.player) })
	request.done = true
	closed := r.closed
	host.Unlock()
	if closed {
		r.finish()
	} else if p.ctx.Err() == nil { // being interrupted is no forfeit
		host.Notify()
	}
}

// Close implements match.Closer. It returns at once, and the process ends later.
func (p *backgroundPlayer) Close(*match.Match) {
	r := p.running
	if r == nil {
		return
	}
	p.running = nil
	r.closed = true
	switch {
	case r.request == nil || r.request.done:
		go r.finish()
	case r.protocol == nil: // it is still starting, so it has nothing to save
		r.cancel()
	case p.options.Timeout == 0:
		request := r.request
		time.AfterFunc(unlimitedMoveGrace, func() {
			p.options.Background.Lock()
			defer p.options.Background.Unlock()
			if !request.done {
				r.cancel()
			}
		})
	}
}

// finish ends the process of an instance that is closed, and is not in a move.
func (r *backgroundInstance) finish() {
	host := r.conn.options.Background
	host.Lock()
	defer host.Unlock()
	defer r.cancel()
	if r.protocol == nil || r.conn.failed {
		r.kill()
		return
	}
	var err error
	if cause := catchPanic(func() { err = r.end(r.ctx) }); cause != nil {
		r.print(fmt.Sprint("After the game: the game crashed: ", cause))
	} else if err != nil {
		r.print(fmt.Sprint("After the game: ", err))
	}
}

// Overlay implements match.OverlayDrawer.
func (p *backgroundPlayer) Overlay() scene.Layer { return p.overlay }

func catchPanic(work func()) (cause any) {
	defer func() { cause = recover() }()
	work()
	return nil
}
