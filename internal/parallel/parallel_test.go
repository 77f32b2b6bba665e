package parallel_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/playfield/playfield/internal/parallel"
)

func TestResultsComeInOrderUpToTheFirstError(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	failure := errors.New("on purpose")
	secondDone := make(chan struct{})
	var got []int
	err := parallel.InOrder(t.Context(), 1_000_000_000, func(ctx context.Context, k int) (*int, error) {
		switch k {
		case 0:
			<-secondDone
		case 1:
			close(secondDone)
		case 2:
			return &k, failure
		default:
			<-ctx.Done()
		}
		return &k, nil
	}, func(k *int) error {
		got = append(got, *k)
		return nil
	})
	if !errors.Is(err, failure) || !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("got %v and %v", got, err)
	}
}
