package batch

import (
	"slices"
	"time"
)

// These count steps.
const (
	sampleSteps = 5    // alone, to learn how long that takes
	windowSteps = 64   // on all threads, before the two are compared
	spellSteps  = 1024 // at most in the quicker way, before the other is tried again
)

// contention has one thread run all the workers while that is quicker, as it is when threads
// have to wait for cores.
type contention struct {
	aloneFor int // more steps
	backoff  int // it grows while threads keep being slower, so that one stall costs little
	samples  [sampleSteps]time.Duration
	together int           // steps since the last one alone
	elapsed  time.Duration // in this window
}

func newContention() *contention { return &contention{aloneFor: sampleSteps} }

func (c *contention) alone() bool { return c.aloneFor > 0 }

// note takes the time of a step, and decides about the next.
func (c *contention) note(step time.Duration) {
	if c.alone() {
		c.aloneFor--
		c.samples[c.aloneFor%sampleSteps], c.together = step, 0
		return
	}
	c.elapsed += step
	if c.together++; c.together%windowSteps != 0 {
		return
	}
	// Threads must save an eighth, since they also take time from the trainer.
	slices.Sort(c.samples[:])
	if median := c.samples[sampleSteps/2]; c.elapsed > median*windowSteps*7/8 {
		c.backoff = min(max(8*c.backoff, windowSteps), spellSteps)
		c.aloneFor = c.backoff
	} else {
		c.backoff /= 2
		if c.together >= spellSteps {
			c.aloneFor = sampleSteps
		}
	}
	c.elapsed = 0
}
