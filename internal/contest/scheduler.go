package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
)

// maxInitialFailures ends a new contest early: if the game fails in this many of its first
// matches, without exception, the game is taken to be broken.
const maxInitialFailures = 10

// Fault is a match in which the game or the machine failed. It counts for nobody and is not stored.
type Fault struct {
	Seed    uint64
	Bots    []string
	Reason  string
	Machine bool // the game is not to blame
	// NoResult says that the game worked, but gives no result for a match that is cut short.
	NoResult bool
}

func (f *Fault) Error() string {
	culprit := "game"
	if f.Machine {
		culprit = "machine"
	}
	return fmt.Sprintf("the %s failed on seed %d with %s: %s", culprit, f.Seed, strings.Join(f.Bots, " and "), f.Reason)
}

// ErrSuspect is the error for a forfeit that a busy machine may have caused.
var ErrSuspect = errors.New("a bot may have failed for want of time, memory or space")

// scheduler plays a batch of matches into a stage's store.
type scheduler struct {
	*stageRun

	mu       sync.Mutex
	progress Progress
	// needsRetry holds, for each waiting match, why its first attempt does not count.
	needsRetry []error
}

// run plays the matches in parallel. It then retries, one at a time, those with a suspect
// forfeit or a fault, since the other matches may have been the cause. It retries them even
// with one job, so that the results do not depend on the number of jobs.
func (s *scheduler) run(ctx context.Context, waiting []pairing) error {
	starting := s.progress
	starting.Starting = true
	s.config.Progress(starting)
	s.needsRetry = make([]error, len(waiting))
	workers, workCtx := errgroup.WithContext(ctx)
	workers.SetLimit(s.config.Jobs)
	for i := 0; i < len(waiting) && workCtx.Err() == nil; i++ {
		workers.Go(func() error { return s.firstAttempt(workCtx, waiting[i], i) })
	}
	err := workers.Wait()
	for i := 0; i < len(waiting) && err == nil && ctx.Err() == nil; i++ {
		if s.needsRetry[i] != nil {
			err = s.retry(ctx, waiting[i])
		}
	}
	return cmp.Or(err, ctx.Err())
}

// firstAttempt plays the waiting match with an index, and stores it or marks it for a retry.
func (s *scheduler) firstAttempt(ctx context.Context, p pairing, index int) error {
	if err := ctx.Err(); err != nil { // the contest stopped while this match waited for a worker
		return err
	}
	finished, err := s.playMatch(ctx, p, false)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		return s.save(finished)
	} else if !isFault(err) && !errors.Is(err, ErrSuspect) {
		return err
	}
	s.needsRetry[index] = err
	if s.gameAlwaysFails() {
		return s.needsRetry[0]
	}
	s.progress.Retries++
	s.config.Progress(s.progress)
	return nil
}

// gameAlwaysFails reports whether the game has failed in all the first matches of a new batch.
func (s *scheduler) gameAlwaysFails() bool {
	return s.progress.Kept == 0 && len(s.needsRetry) >= maxInitialFailures &&
		!slices.ContainsFunc(s.needsRetry[:maxInitialFailures], func(err error) bool { return !isFault(err) })
}

func (s *scheduler) retry(ctx context.Context, p pairing) error {
	finished, err := s.playMatch(ctx, p, true)
	s.progress.Retries--
	if fault, failed := errors.AsType[*Fault](err); failed {
		s.faults = append(s.faults, fault)
		return nil
	} else if err != nil {
		return err
	}
	return s.save(finished)
}

func isFault(err error) bool {
	_, failed := errors.AsType[*Fault](err)
	return failed
}

func (s *scheduler) save(finished *Record) error {
	if err := s.store.add(finished); err != nil {
		return err
	}
	s.forwardGameOutput(finished)
	s.warnOfMetric(finished)
	s.progress.Done++
	s.config.Progress(s.progress)
	return nil
}
