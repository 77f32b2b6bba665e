package stream

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/playfield/playfield/internal/render"
)

// Live shows a game that can wait. It keeps the game to its rate, and holds it
// while no viewer is at its newest frames, as when they are paused or gone.
type Live struct {
	run *Run
	due time.Time // of the next frame

	mu     sync.Mutex
	shown  int       // the furthest frame that a viewer has been at
	polled time.Time // when a viewer last asked for news
	keys   []int
}

// NewLive returns a run with nothing in it yet. The caller closes it.
func NewLive(title string, options Options) (*Live, error) {
	run, err := newRun(title, options)
	return &Live{run: run}, err
}

// Close frees the run's temporary file.
func (l *Live) Close() { l.run.Close() }

// Write adds a message of the stream. After a frame, it returns when the next is due.
func (l *Live) Write(ctx context.Context, kind string, message []byte) error {
	if kind == "game_progress" {
		ahead := 1 + l.run.options.Rate/30 // viewers look only so often
		if err := l.await(ctx, func() bool { return len(l.run.index) <= l.shown+ahead }); err != nil {
			return err
		}
	}
	if err := l.run.take(kind, message); err != nil {
		return err
	}
	if kind == "game_progress" {
		l.pace(ctx)
	}
	return nil
}

// pace waits out a frame. Time lost to a pause or a slow bot is not made up.
func (l *Live) pace(ctx context.Context) {
	period := time.Second / time.Duration(l.run.options.Rate)
	if l.due = l.due.Add(period); time.Since(l.due) > 20*time.Millisecond {
		l.due = time.Now()
	}
	select {
	case <-time.After(time.Until(l.due)):
	case <-ctx.Done():
	}
}

// AwaitViewer returns once a page has looked.
func (l *Live) AwaitViewer(ctx context.Context) error {
	return l.await(ctx, func() bool { return !l.polled.IsZero() })
}

// AwaitNoViewer returns once no page has looked for as long as one takes to reload, or ctx is done.
func (l *Live) AwaitNoViewer(ctx context.Context) {
	_ = l.await(ctx, func() bool { return time.Since(l.polled) > 3*time.Second })
}

func (l *Live) await(ctx context.Context, ready func() bool) error {
	for ctx.Err() == nil {
		l.mu.Lock()
		done := ready()
		l.mu.Unlock()
		if done {
			break
		}
		time.Sleep(4 * time.Millisecond)
	}
	return ctx.Err()
}

// Keys returns those that a viewer holds, as pygame's codes.
func (l *Live) Keys() []int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.keys
}

// Reel returns a new viewer.
func (l *Live) Reel() render.Remote {
	return remote{newPlayer(func() (*Run, bool) { return l.run, true }), l}
}

// remote is a player that tells a Live what its viewer does.
type remote struct {
	*player
	live *Live
}

func (r remote) News() render.News {
	r.live.mu.Lock()
	r.live.polled = time.Now()
	r.live.mu.Unlock()
	return r.player.News()
}

func (r remote) Seek(n int) error {
	r.live.mu.Lock()
	r.live.shown = max(r.live.shown, n)
	r.live.mu.Unlock()
	return r.player.Seek(n)
}

func (r remote) SetKeys(held []int) {
	r.live.mu.Lock()
	defer r.live.mu.Unlock()
	r.live.keys = held
}

// take is receive for a game that Playfield runs. One bad frame does not cost the rest.
func (r *Run) take(kind string, message []byte) error {
	message, err := validJSON(message, 1)
	if err == nil {
		_, err = r.receive(message, ".")
	}
	if err != nil && kind == "game_info" {
		return fmt.Errorf("the game cannot be shown: %w", err)
	} else if err != nil {
		r.warn(fmt.Sprintf("a frame is skipped: %v", err))
	}
	return nil
}
