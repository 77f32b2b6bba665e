// Package playtest is the exam that every game takes:
//
//	func TestExam(t *testing.T) { playtest.Run(t, mygame.Spec()) }
//
// It plays at random, and checks that nothing panics, the same inputs give the
// same hashes, only Step changes the game whatever the viewer's language, every
// scene is valid, clones carry on alike, and a recording reproduces from any tick.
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

// Run examines each of the game's modes, and each further set of settings.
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

// Check examines a game with one set of settings, and returns its first fault.
func Check(spec *playfield.Spec, settings playfield.Values) error {
	if err := spec.Validate(); err != nil {
		return err
	}
	for seed := range uint64(4) {
		setup, err := spec.Setup(seed, settings)
		if err != nil {
			return err
		}
		e := exam{spec: spec, setup: setup}
		if err := e.run(); err != nil {
			return fmt.Errorf("seed %d, tick %d: %w", seed, e.tick, err)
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
		// The count is the whole process's, so the runtime can add to it. A game
		// allocates the same each time, so the least of a few counts is the game's.
		least, played := math.MaxInt, 0
		for try := 0; try < 5 && least > 0; try++ {
			m := randomMatch(spec, setup)
			m.Step() // sizes the loop's own buffers
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			m.Run(context.Background(), ticks)
			runtime.ReadMemStats(&after)
			least, played = min(least, int(after.Mallocs-before.Mallocs)), max(m.Tick, 1)
		}
		total, ticks = total+least, ticks-played
	}
	return total, nil
}
