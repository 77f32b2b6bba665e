// Package playtest is the exam that every game takes:
//
//	func TestExam(t *testing.T) { playtest.Run(t, mygame.Spec()) }
//
// It plays at random, and checks that nothing panics, the same inputs give the
// same hashes, only Step changes the game, every scene is valid, clones carry on
// alike, and a recording reproduces from any tick.
package playtest

import (
	"context"
	"fmt"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// Run examines each of the game's modes, and each further set of settings.
func Run(t *testing.T, spec *playfield.Spec, more ...playfield.Values) {
	t.Helper()
	cases := []playfield.Values{nil}
	if mode, err := spec.Setting("mode"); err == nil {
		for _, choice := range mode.Choices {
			if choice.Value != mode.Default {
				cases = append(cases, playfield.Values{"mode": choice.Value})
			}
		}
	}
	for i, settings := range append(cases, more...) {
		t.Run(fmt.Sprintf("%d %s", i, settings["mode"]), func(t *testing.T) {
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
	total := 0.0
	for seed := uint64(0); ticks > 0; seed++ {
		setup, err := spec.Setup(seed, settings)
		if err != nil {
			return 0, err
		}
		// AllocsPerRun calls once to warm up, so there are two matches.
		matches := []*match.Match{randomMatch(spec, setup), randomMatch(spec, setup)}
		for _, m := range matches {
			m.Step() // sizes the loop's own buffers
		}
		played := 0
		total += testing.AllocsPerRun(1, func() {
			matches[0].Run(context.Background(), ticks)
			played, matches = max(matches[0].Tick, 1), matches[1:]
		})
		ticks -= played
	}
	return int(total), nil
}
