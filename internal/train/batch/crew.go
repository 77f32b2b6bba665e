package batch

import (
	"fmt"
	"runtime/debug"
	"time"
)

// crew is the workers of a batch. The caller is the first; each other has a goroutine.
// A game belongs to one worker and shares nothing, so their number changes no result.
type crew struct {
	workers []*worker
	jobs    []chan struct{}
	done    []chan error
}

func (c *crew) start(b *Batch, threads int) {
	// Large shares are whole groups, so that no two workers write to one line of the cache.
	unit := 1
	if len(b.games) >= 8*groupSize*threads {
		unit = groupSize
	}
	units := (len(b.games) + unit - 1) / unit
	for i := range threads {
		w := &worker{Batch: b, from: units * i / threads * unit, to: min(units*(i+1)/threads*unit, len(b.games))}
		if c.workers = append(c.workers, w); i == 0 {
			continue
		}
		jobs, done := make(chan struct{}, 1), make(chan error, 1)
		c.jobs, c.done = append(c.jobs, jobs), append(c.done, done)
		go func() {
			for _, more := receive(jobs); more; _, more = receive(jobs) {
				done <- w.guarded()
			}
		}()
	}
}

// work returns the error of the first game that has one.
func (c *crew) work() error {
	for _, jobs := range c.jobs {
		jobs <- struct{}{}
	}
	err := c.workers[0].guarded()
	for _, done := range c.done {
		if other, _ := receive(done); err == nil {
			err = other
		}
	}
	return err
}

func (c *crew) stop() {
	for _, jobs := range c.jobs {
		close(jobs)
	}
	c.jobs = nil
}

// receive polls for a moment before it sleeps, since waking a thread can take as
// long as a step.
func receive[T any](from chan T) (T, bool) {
	const patience = 200 * time.Microsecond
	for began := time.Now(); len(from) == 0 && time.Since(began) < patience; { //nolint:revive // it spins
	}
	v, ok := <-from
	return v, ok
}

func (w *worker) guarded() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game crashed: %v\n%s", cause, debug.Stack())
		}
	}()
	return w.work()
}
