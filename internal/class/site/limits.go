package site

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/playfield/playfield/internal/class/store"
)

// limits keep one user from using up the server. They start afresh with it.
type limits struct {
	wrongCodes *limiter[string] // by address
	signIns    *limiter[string] // by the code's hash
	uploads    *limiter[store.ID]
	changes    *limiter[store.ID]
	// inMemory has a unit for each upload that is being stored.
	inMemory              *semaphore.Weighted
	watching, downloading *counter
}

func newLimits() limits {
	return limits{
		wrongCodes:  newLimiter[string](60, time.Second),
		signIns:     newLimiter[string](10, 10*time.Second),
		uploads:     newLimiter[store.ID](10, 30*time.Second),
		changes:     newLimiter[store.ID](20, 5*time.Second),
		inMemory:    semaphore.NewWeighted(4),
		downloading: &counter{limit: 2, counts: map[store.ID]int{}},
		watching:    &counter{limit: 4, counts: map[store.ID]int{}},
	}
}

// limiter is a token bucket for each key.
type limiter[K comparable] struct {
	burst  int
	refill time.Duration

	mu      sync.Mutex
	buckets map[K]*rate.Limiter
	sweptAt time.Time
}

func newLimiter[K comparable](burst int, refill time.Duration) *limiter[K] {
	return &limiter[K]{burst: burst, refill: refill, buckets: map[K]*rate.Limiter{}}
}

// take reports whether there was a token to take.
func (l *limiter[K]) take(key K) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.sweptAt) > time.Minute {
		maps.DeleteFunc(l.buckets, func(_ K, b *rate.Limiter) bool { return b.Tokens() >= float64(l.burst) })
		l.sweptAt = time.Now()
	}
	if l.buckets[key] == nil {
		l.buckets[key] = rate.NewLimiter(rate.Every(l.refill), l.burst)
	}
	return l.buckets[key].Allow()
}

func (l *limiter[K]) isSpent(key K) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.buckets[key] != nil && l.buckets[key].Tokens() < 1
}

// counter bounds how many of something each user has at once.
type counter struct {
	limit  int
	mu     sync.Mutex
	counts map[store.ID]int
}

// add changes a user's count, unless that would pass the limit.
func (c *counter) add(user store.ID, change int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.counts[user]+change > c.limit {
		return false
	}
	c.counts[user] += change
	return true
}
