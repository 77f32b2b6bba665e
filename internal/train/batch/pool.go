package batch

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"
)

// workerPool runs a batch's workers. The first runs on the caller's goroutine, and each other
// on its own. A game belongs to one worker and shares no mutable state, so the number of
// workers does not affect the results.
type workerPool struct {
	workers []*worker
	jobs    []chan struct{}
	done    []chan error
	// contention is nil if the workers always run at once.
	contention *contention
}

func (p *workerPool) start(b *Batch, threads int) {
	// A large batch is divided in whole groups, so that no two workers write to the same cache
	// line.
	unit := 1
	if len(b.envs) >= 8*groupSize*threads {
		unit = groupSize
	}
	units := (len(b.envs) + unit - 1) / unit
	for i := range threads {
		w := newWorker(b, units*i/threads*unit, min(units*(i+1)/threads*unit, len(b.envs)))
		p.workers = append(p.workers, w)
		if i == 0 {
			continue
		}
		jobs := make(chan struct{}, 1)
		done := make(chan error, 1)
		p.jobs = append(p.jobs, jobs)
		p.done = append(p.done, done)
		go func() {
			for _, more := receive(jobs); more; _, more = receive(jobs) {
				done <- w.runRecovering()
			}
		}()
	}
}

// run runs every worker, and returns the error of the first game that has one.
func (p *workerPool) run() error {
	if p.contention == nil {
		return p.runTogether()
	}
	defer func(began time.Time) { p.contention.note(time.Since(began)) }(time.Now())
	if p.contention.alone() {
		return p.runAlone()
	}
	return p.runTogether()
}

func (p *workerPool) runTogether() error {
	for _, jobs := range p.jobs {
		jobs <- struct{}{}
	}
	err := p.workers[0].runRecovering()
	for _, done := range p.done {
		if other, _ := receive(done); err == nil {
			err = other
		}
	}
	return err
}

func (p *workerPool) runAlone() (err error) {
	for _, w := range p.workers {
		if other := w.runRecovering(); err == nil {
			err = other
		}
	}
	return err
}

// owner returns the worker of game i.
func (p *workerPool) owner(i int) *worker {
	return p.workers[slices.IndexFunc(p.workers, func(w *worker) bool { return i < w.to })]
}

func (p *workerPool) stop() {
	for _, jobs := range p.jobs {
		close(jobs)
	}
	p.jobs = nil
}

// receive spins briefly before it blocks, since waking a thread can take as long as a step.
func receive[T any](from chan T) (T, bool) {
	const spinDuration = 200 * time.Microsecond
	for began := time.Now(); len(from) == 0 && time.Since(began) < spinDuration; { //nolint:revive // it spins
	}
	v, ok := <-from
	return v, ok
}

func (w *worker) runRecovering() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game crashed: %v\n%s", cause, debug.Stack())
		}
	}()
	return w.run()
}
