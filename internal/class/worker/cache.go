package worker

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/playfield/playfield/internal/class/definition"
	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest"
)

// An assignment's files are dropped when its hand-ins have grown to maxCached, or it has been idle for maxIdle.
const (
	maxCached = 1 << 30
	maxIdle   = time.Minute
)

type revision struct {
	assignment store.ID
	number     int
}

// cache keeps the files of the assignments in play, so that a match seldom fetches any from the database.
type cache struct {
	mu      sync.Mutex
	current map[revision]*cached
}

// cached is an assignment with the hand-ins that have played in it.
type cached struct {
	*definition.Loaded
	revision revision
	users    int         // under the cache's lock
	idle     *time.Timer // likewise
	size     atomic.Int64

	handIns sync.Map // a *slot for each version's ID
}

type slot struct {
	mu     sync.Mutex
	handIn *handIn
}

type handIn struct {
	bot     *contest.Bot // nil if nothing can be played
	remarks string
}

// acquire returns an assignment, which stays until it is released.
func (c *cache) acquire(ctx context.Context, w *Worker, r revision) (*cached, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	a := c.current[r]
	if a == nil {
		stored, err := w.store.Definition(ctx, r.assignment, r.number)
		if err != nil {
			return nil, err
		}
		a = &cached{revision: r}
		if a.Loaded, err = definition.Load(ctx, w.options.Loader, stored); err != nil {
			return nil, err
		}
		a.Options.Python, a.Options.Sandbox, a.GameSandbox = w.options.Python, w.sandbox, w.sandbox
		a.idle = time.AfterFunc(maxIdle, func() { c.expire(a) })
		if c.current == nil {
			c.current = map[revision]*cached{}
		}
		c.current[r] = a
	}
	a.users++
	return a, nil
}

func (c *cache) release(a *cached) {
	c.mu.Lock()
	defer c.mu.Unlock()
	a.users--
	a.idle.Reset(maxIdle)
	if a.size.Load() > maxCached {
		c.drop(a)
	}
}

func (c *cache) expire(a *cached) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if a.users == 0 {
		c.drop(a)
	}
}

// drop makes later matches load the assignment afresh. Its last user removes the files.
func (c *cache) drop(a *cached) {
	if c.current[a.revision] == a {
		delete(c.current, a.revision)
	}
	if a.users == 0 {
		a.idle.Stop()
		a.Close()
	}
}

func (c *cache) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, a := range c.current {
		c.drop(a)
	}
}

func (a *cached) handIn(ctx context.Context, s *store.Store, version store.ID) (handIn, error) {
	value, _ := a.handIns.LoadOrStore(version, &slot{})
	slot := value.(*slot)
	slot.mu.Lock()
	defer slot.mu.Unlock()
	if slot.handIn != nil {
		return *slot.handIn, nil
	}
	file, err := definition.WriteHandIn(ctx, s, a.Workspace, version)
	if err != nil {
		return handIn{}, err
	}
	var h handIn
	h.bot, h.remarks, err = a.ReadHandIn(ctx, file)
	if h.bot == nil { // it may have left a large archive half unpacked
		a.size.Add(maxCached)
	} else {
		a.size.Add(h.bot.Entrant.Size())
	}
	if err == nil {
		slot.handIn = &h
	}
	return h, err
}
