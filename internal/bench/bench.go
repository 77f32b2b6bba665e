// Package bench measures Playfield's own speed, by CPU time on one core.
package bench

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/scene"
)

// Result is a rate per CPU-second.
type Result struct {
	Name  string  `json:"name"`
	Rate  float64 `json:"rate"`
	Unit  string  `json:"unit"`
	Nodes *int    `json:"nodes,omitempty"`
}

const duration = 2 * time.Second

// measure calls round once to warm up and then repeatedly, and returns the work done per
// second of the clock. Each call returns its amount of work.
func measure(ctx context.Context, threads int, clock func() time.Duration, round func() int) (float64, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
	round()
	runtime.GC()
	done := 0
	start := clock()
	for clock()-start < duration && ctx.Err() == nil {
		done += round()
	}
	return float64(done) / (clock() - start).Seconds(), context.Cause(ctx)
}

// Custom runs one of a game's own benchmarks. Nodes is what one round counts.
func Custom(ctx context.Context, benchmark playfield.Benchmark, round func(context.Context) int) (Result, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	result := Result{Name: benchmark.Name, Unit: benchmark.Unit + "/s"}
	start := cpuTime()
	// A long round is not done twice just to warm up.
	for done := 0; ctx.Err() == nil && (result.Nodes == nil || cpuTime()-start < duration); {
		result.Nodes = new(round(ctx))
		done += *result.Nodes
		result.Rate = float64(done) / max(cpuTime()-start, time.Microsecond).Seconds()
	}
	return result, ctx.Err()
}

// Raster draws a source's first frames over and over, whole and with their text.
// Reading them is not timed.
func Raster(ctx context.Context, source render.Source, view playfield.View) (Result, error) {
	const maxFrames, maxObjects = 600, 500_000
	var frames []scene.Frame
	for objects := 0; len(frames) < min(source.Len(), maxFrames) && objects < maxObjects; {
		if err := source.Seek(len(frames)); err != nil {
			return Result{}, err
		}
		var frame scene.Frame
		source.Draw(&frame, view)
		for _, layer := range frame.Layers() {
			objects += len(*layer)
		}
		frames = append(frames, frame)
	}
	if len(frames) == 0 {
		return Result{}, errors.New("there are no frames to draw")
	}
	painter := raster.New(source.Stage(view))
	rate, err := measure(ctx, 1, cpuTime, func() int {
		for i := range frames {
			painter.Draw(&frames[i], raster.Options{})
		}
		return len(frames)
	})
	return Result{Name: "raster", Rate: rate, Unit: "frames/s"}, err
}

// Step plays a game through the loop with the random bot, starting again when it
// ends or after five minutes of game time. A script runs in another process, so it is
// timed by the wall clock, for ten seconds of game time at most.
func Step(ctx context.Context, spec *playfield.Spec) (Result, error) {
	setup, err := spec.Setup(0, nil)
	if err != nil {
		return Result{}, err
	}
	clock := cpuTime
	round := 50_000
	maxTicks := 300 * spec.TickRate
	if _, isScript := spec.New(setup).(match.Fallible); isScript {
		clock = wallClock()
		round = 1
		maxTicks = 10 * spec.TickRate
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	rate, err := measure(ctx, 1, clock, func() (ticks int) {
		for games := 0; ticks < round && games < 1000 && ctx.Err() == nil; games++ {
			setup.Seed++
			m := match.AtRandom(spec, setup)
			m.Run(ctx, maxTicks)
			if m.Err() != nil {
				fail(m.Err())
			}
			ticks += m.Tick
		}
		return ticks
	})
	return Result{Name: "step " + spec.Name, Rate: rate, Unit: "ticks/s"}, err
}
