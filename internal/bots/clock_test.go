package bots

import (
	"testing"
	"time"
)

func TestOnlyTheOverrunOfAMoveDrawsOnTheBank(t *testing.T) {
	var c clock
	for i, step := range []struct{ limit, bank, wantLeft, spend time.Duration }{
		{300, 0, 300, 290}, // starting
		{10, 50, 60, 2},    // a quick move adds nothing
		{10, 50, 60, 40},
		{300, 0, 300, 290}, // ending a round
		{10, 50, 30, 25},
		{10, 50, 15, 15},
		{10, 50, 10, 9}, // an empty bank leaves the limit
		{0, 50, 0, 999},
	} {
		c.start(step.limit, step.bank, "work")
		left := c.left()
		c.spent = step.spend
		if left != step.wantLeft || c.expired() != (step.spend == left) {
			t.Errorf("step %d had %d, want %d; expired: %v", i, left, step.wantLeft, c.expired())
		}
	}
}
