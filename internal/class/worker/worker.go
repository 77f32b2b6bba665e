// Package worker plays a class's matches, as River hands them out. It needs only the database,
// and knows no student's name.
package worker

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/process/isolate"
	"github.com/playfield/playfield/internal/process/python"
)

// Options say how a worker plays.
type Options struct {
	Loader load.Loader
	Python string // as the flag gives it
	Jobs   int    // matches at once, and as many checks beside them
	// Heartbeat is how often it shows that a match is still being played.
	Heartbeat time.Duration
	Log       *slog.Logger
}

// Worker plays matches.
type Worker struct {
	river.WorkerDefaults[store.MatchJob]
	options Options
	store   *store.Store
	sandbox *isolate.Sandbox
	cache   cache
	// machine is held for writing by a match that has to be played alone.
	machine sync.RWMutex
	checks  atomic.Int32 // that are running
}

// checkSlots is never one, or a bot that hangs would delay every answer.
func (w *Worker) checkSlots() int { return max(w.options.Jobs, 2) }

// New fails if this machine cannot isolate bots, or if they could read one of the private paths.
func New(ctx context.Context, options Options, private ...string) (w *Worker, err error) {
	w = &Worker{options: options}
	if w.options.Python, err = python.Find(ctx, options.Python); err != nil {
		return nil, err
	} else if w.sandbox, err = isolate.New(ctx, w.options.Python, isolate.Limits{}); err != nil {
		return nil, err
	}
	for _, path := range private {
		if w.sandbox.Shows(path) {
			return nil, errors.New("bots could read " + path + ", since it lies among the system's or Python's files; move it")
		}
	}
	return w, nil
}

// Run plays until ctx is done. The matches that it is playing then go back to the queue.
func (w *Worker) Run(ctx context.Context, s *store.Store) error {
	w.store = s
	defer w.cache.close()
	workers := river.NewWorkers()
	river.AddWorker(workers, w)
	client, err := s.NewWorkerClient(&river.Config{
		Workers: workers,
		Queues:  map[string]river.QueueConfig{store.CheckQueue: {MaxWorkers: w.checkSlots()}, store.MatchQueue: {MaxWorkers: w.options.Jobs}},
		Logger:  w.options.Log,
		// A match has no time limit of its own. The server replaces a job whose heartbeat stops.
		JobTimeout:                  -1,
		FetchCooldown:               2 * time.Millisecond,
		CompletedJobRetentionPeriod: time.Minute,
	})
	if err != nil {
		return err
	} else if err := client.Start(ctx); err != nil {
		return err
	}
	<-client.Stopped()
	return nil
}

// NextRetry implements river.Worker. River's own delays would soon grow to hours.
func (*Worker) NextRetry(job *river.Job[store.MatchJob]) time.Time {
	return time.Now().Add(time.Duration(min(job.Attempt, 30)) * time.Second)
}

// maxMachineFailures is after how many tries, which take about eight minutes, a match that no machine can play is given up.
const maxMachineFailures = 30

// Work implements river.Worker. A job may run twice, but only one outcome is ever stored.
func (w *Worker) Work(ctx context.Context, job *river.Job[store.MatchJob]) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	m, err := w.store.Match(ctx, job.Args.Match)
	if errors.Is(err, store.ErrNotFound) || err == nil && m.State != store.Waiting {
		return nil
	} else if err != nil {
		return err
	}
	go w.keepAlive(ctx, cancel, job.ID, m.ID)
	outcome, err := w.play(ctx, m)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, store.ErrNotFound): // the assignment has changed, or a student has been deleted
		return w.store.DeleteMatches(ctx, m.ID)
	case err != nil && job.Attempt < maxMachineFailures:
		w.options.Log.Warn("a match will be tried again", "error", err)
		return err
	case err != nil:
		outcome = store.Outcome{State: store.Failed, Remarks: err.Error()}
	}
	return w.store.Finish(ctx, m, outcome)
}

// keepAlive sends a job's heartbeats, and stops it if its match is no longer wanted.
func (w *Worker) keepAlive(ctx context.Context, stop func(), job int64, match store.ID) {
	for count := 1; ; count++ {
		select {
		case <-ctx.Done():
			return
		case <-time.After(w.options.Heartbeat):
		}
		_ = w.store.Heartbeat(ctx, job, count) // at worst the match is played again
		if _, err := w.store.Match(ctx, match); errors.Is(err, store.ErrNotFound) {
			stop()
		}
	}
}
