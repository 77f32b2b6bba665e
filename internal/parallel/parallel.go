// Package parallel runs numbered jobs on all cores, and delivers their results in order.
package parallel

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// InOrder runs jobs 0 to n-1, one on each core at a time, and passes their results to
// deliver in that order. A job may return a result together with an error, and that result
// is still delivered. After the first error in that order, InOrder cancels the running
// jobs, waits for them, and delivers nothing more.
func InOrder[T any](ctx context.Context, n int, job func(ctx context.Context, k int) (*T, error), deliver func(*T) error) (err error) {
	type outcome struct {
		result *T
		err    error
	}
	jobCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	cores := runtime.GOMAXPROCS(0)
	var workers errgroup.Group
	workers.SetLimit(cores)
	// The queue is long so that the other cores keep working while one long job is awaited.
	queue := make(chan chan outcome, 16*cores)
	go func() {
		defer close(queue)
		for k := 0; k < n && jobCtx.Err() == nil; k++ {
			done := make(chan outcome, 1)
			queue <- done
			workers.Go(func() error {
				var o outcome
				if jobCtx.Err() == nil {
					o.result, o.err = job(jobCtx, k)
				}
				done <- o
				return nil // its error goes through the queue, to keep its place in the order
			})
		}
	}()
	for done := range queue {
		o := <-done
		if err != nil {
			continue
		}
		if o.result != nil {
			err = deliver(o.result)
		}
		if err = cmp.Or(o.err, err); err != nil {
			cancel()
		}
	}
	return cmp.Or(err, workers.Wait(), ctx.Err())
}
