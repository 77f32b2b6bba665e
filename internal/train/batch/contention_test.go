package batch

import (
	"testing"
	"time"
)

func TestThreadsRunTogetherOnlyWhileThatIsQuicker(t *testing.T) {
	const steps, alone = 10_000, 400 * time.Microsecond
	c := newContention()
	for _, together := range []time.Duration{alone / 2, 2 * alone, alone / 2, alone} { // cores get busy and free
		var elapsed time.Duration
		for range steps {
			step := together
			if c.alone() {
				step = alone
			}
			c.note(step)
			elapsed += step
		}
		if best := min(alone, together) * steps; elapsed > best*9/8 {
			t.Errorf("at %v on all threads, the steps took %v; the best is %v", together, elapsed, best)
		}
	}
}
