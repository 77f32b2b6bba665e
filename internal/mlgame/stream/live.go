package stream

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/playfield/playfield/internal/render"
)

// Live is the run of a game that Playfield steps itself. Write limits the game to its
// frame rate, and blocks while no viewer is near the newest frame, as when all the
// viewers are paused or closed.
type Live struct {
	run *Run
	due time.Time // of the next frame

	mu            sync.Mutex
	furthestShown int       // the furthest frame that a viewer has been at
	lastPoll      time.Time // when a viewer last polled
	keys          []int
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
		ahead := 1 + l.run.options.Rate/30 // viewers poll only about 30 times a second
		if err := l.await(ctx, func() bool { return len(l.run.index) <= l.furthestShown+ahead }); err != nil {
			return err
		}
	}
	if err := l.run.receiveLive(kind, message); err != nil {
		return err
	}
	if kind == "game_progress" {
		l.pace(ctx)
	}
	return nil
}

// pace sleeps until the next frame is due. Time lost to a pause or a slow bot is not made up.
func (l *Live) pace(ctx context.Context) {
	period := time.Second / time.Duration(l.run.options.Rate)
	l.due = l.due.Add(period)
	if time.Since(l.due) > 20*time.Millisecond {
		l.due = time.Now()
	}
	select {
	case <-time.After(time.Until(l.due)):
	case <-ctx.Done():
	}
}

// AwaitViewer returns once a page has polled.
func (l *Live) AwaitViewer(ctx context.Context) error {
	return l.await(ctx, func() bool { return !l.lastPoll.IsZero() })
}

// AwaitNoViewer returns once no page has polled for longer than a reload takes, or ctx is done.
func (l *Live) AwaitNoViewer(ctx context.Context) {
	_ = l.await(ctx, func() bool { return time.Since(l.lastPoll) > 3*time.Second })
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

// Keys returns the keys that a viewer holds, as pygame's codes.
func (l *Live) Keys() []int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.keys
}

// NewSource returns a new viewer.
func (l *Live) NewSource() render.InteractiveStream {
	return livePlayer{newPlayer(func() (*Run, bool) { return l.run, true }), l}
}

// livePlayer is a player that reports its viewer's position and keys to a Live.
type livePlayer struct {
	*player
	live *Live
}

func (r livePlayer) Poll() render.Status {
	r.live.mu.Lock()
	r.live.lastPoll = time.Now()
	r.live.mu.Unlock()
	return r.player.Poll()
}

func (r livePlayer) Seek(n int) error {
	r.live.mu.Lock()
	r.live.furthestShown = max(r.live.furthestShown, n)
	r.live.mu.Unlock()
	return r.player.Seek(n)
}

func (r livePlayer) SetKeys(held []int) {
	r.live.mu.Lock()
	defer r.live.mu.Unlock()
	r.live.keys = held
}

// receiveLive is receive for a game that Playfield runs. A bad frame is skipped with a warning.
func (r *Run) receiveLive(kind string, message []byte) error {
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
