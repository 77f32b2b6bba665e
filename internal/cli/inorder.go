package cli

import (
	"cmp"
	"context"
	"runtime"
)

// inOrder does jobs 0 to n-1, one on each core at a time, and hands on their results
// in order. A job may give a result with an error. After the first error it starts
// no more, and hands nothing on.
func inOrder[T any](ctx context.Context, n int, job func(ctx context.Context, k int) (*T, error), handOn func(*T) error) (err error) {
	type outcome struct {
		result *T
		err    error
	}
	working, stop := context.WithCancel(ctx)
	defer stop()
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	queue := make(chan chan outcome, 16*cap(cores)) // so that one long game leaves no core idle
	go func() {
		defer close(queue)
		for k := range n {
			if cores <- struct{}{}; working.Err() != nil {
				return
			}
			done := make(chan outcome, 1)
			queue <- done
			go func() {
				result, err := job(working, k)
				done <- outcome{result, err}
				<-cores
			}()
		}
	}()
	for done := range queue {
		o := <-done
		if err != nil {
			continue // let the jobs that have started clean up
		}
		if o.result != nil {
			err = handOn(o.result)
		}
		if err = cmp.Or(o.err, err); err != nil {
			stop()
		}
	}
	return cmp.Or(err, ctx.Err())
}
