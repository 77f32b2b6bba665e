package main

import (
	"testing"

	"github.com/playfield/playfield/playtest"
)

// The conformance test plays at random, and fails if the game panics or does not replay exactly.
func TestConformance(t *testing.T) { playtest.Run(t, spec) }
