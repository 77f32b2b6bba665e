package bench

import (
	"context"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/train/batch"
)

// Env steps a batch with random actions, resets and observations included. On
// several threads it is timed by the wall clock.
func Env(ctx context.Context, name string, config batch.Config) (Result, error) {
	b, err := batch.New(config)
	if err != nil {
		return Result{}, err
	}
	defer b.Close()
	// Each step takes its actions from a random offset in a precomputed list.
	const maxOffset = 1 << 16
	rand := playfield.NewRand(1)
	actions := make([]int32, b.Rows+maxOffset)
	starts := make([]*batch.Start, config.Games)
	for i := range actions {
		actions[i] = int32(rand.IntN(len(b.Actions)))
	}
	for i := range starts {
		starts[i] = &batch.Start{Seed: new(uint64(i))}
	}
	out := b.NewOutput()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	round := func() int {
		if err := b.Step(actions[rand.IntN(maxOffset):], out); err != nil {
			fail(err)
		}
		return b.Rows
	}
	if err := b.Reset(starts, out); err != nil {
		return Result{}, err
	}
	clock := cpuTime
	if b.Names != nil || config.Threads > 1 {
		clock = wallClock()
	}
	for began := time.Now(); time.Since(began) < duration/4 && ctx.Err() == nil; { // warm up, until the games are at different stages
		round()
	}
	rate, err := measure(ctx, config.Threads, clock, round)
	return Result{Name: name, Rate: rate, Unit: "steps/s"}, err
}

func wallClock() func() time.Duration {
	began := time.Now()
	return func() time.Duration { return time.Since(began) }
}
