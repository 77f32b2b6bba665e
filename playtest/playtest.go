// Package playtest is the conformance test for games:
//
//	func TestConformance(t *testing.T) { playtest.Run(t, mygame.Spec()) }
//
// It plays with random inputs, and checks that nothing panics, the same inputs give the same
// hashes, only Step changes the game (in every language), every scene is valid, clones behave
// like the original, and a recording reproduces from any tick. It also checks each of the
// optional interfaces for training that the game or its bots have.
package playtest

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/playfield/playfield"
)

// Run checks each of the game's modes, and each further set of settings, as subtests.
func Run(t *testing.T, spec *playfield.Spec, more ...playfield.Values) {
	t.Helper()
	cases := []playfield.Values{nil}
	mode, _ := spec.Mode(nil)
	for _, choice := range mode.Choices {
		if choice.Value != mode.Default {
			cases = append(cases, playfield.Values{mode.Name: choice.Value})
		}
	}
	for i, settings := range append(cases, more...) {
		t.Run(fmt.Sprintf("%d %s", i, settings[mode.Name]), func(t *testing.T) {
			if err := Check(spec, settings); err != nil {
				t.Error(err)
			}
		})
	}
}

// Check checks a game with one set of settings, and returns the first failure.
func Check(spec *playfield.Spec, settings playfield.Values) error {
	if err := spec.Validate(); err != nil {
		return err
	}
	for seed := range uint64(4) {
		setup, err := spec.Setup(seed, settings)
		if err != nil {
			return err
		}
		c := checker{spec: spec, setup: setup}
		if err := c.run(); err != nil {
			return fmt.Errorf("seed %d, tick %d: %w", seed, c.tick, err)
		}
	}
	return nil
}

// Allocations returns how often a game allocates memory in the given number of
// ticks of random play. Starting a new game when one ends is not counted.
func Allocations(spec *playfield.Spec, settings playfield.Values, ticks int) (int, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	total := 0
	for seed := uint64(0); ticks > 0; seed++ {
		setup, err := spec.Setup(seed, settings)
		if err != nil {
			return 0, err
		}
		// The count covers the whole process, so the runtime can add to it. A game allocates
		// the same amount on every run, so the minimum of a few runs is its own count.
		fewest := math.MaxInt
		played := 0
		for try := 0; try < 5 && fewest > 0; try++ {
			m := randomMatch(spec, setup)
			m.Step() // lets the match allocate its own buffers first
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			m.Run(context.Background(), ticks)
			runtime.ReadMemStats(&after)
			fewest = min(fewest, int(after.Mallocs-before.Mallocs))
			played = max(m.Tick, 1)
		}
		total += fewest
		ticks -= played
	}
	return total, nil
}
