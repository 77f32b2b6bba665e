package main

import (
	"testing"

	"github.com/playfield/playfield/playtest"
)

// The exam plays at random, and fails if the game panics or does not replay exactly.
func TestExam(t *testing.T) { playtest.Run(t, spec) }
