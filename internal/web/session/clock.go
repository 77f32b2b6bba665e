package session

import (
	"sync/atomic"
	"time"
)

// maxLag is how far behind the clock may be and still catch up. Longer gaps,
// such as a suspended machine, are dropped, so a game never leaps.
const maxLag = 100 * time.Millisecond

// clock says when ticks are due. An early tick may run up to one period before its time,
// which takes a tap to the screen sooner and leaves the long-run rate as it is.
type clock struct {
	wake   func()
	timer  *time.Timer
	period time.Duration // 0 while stopped
	next   time.Time
	armed  time.Time // what the timer is set to, or zero once it has fired

	yielding atomic.Bool // a wake is waiting for the page's messages
}

// init names the function that runs the due ticks. It need not take any: the timer is set
// again by the next schedule in any case.
func (c *clock) init(env *Env, runDueTicks func() error) {
	c.wake = func() {
		env.session.do(func() error {
			c.armed = time.Time{}
			return runDueTicks()
		})
	}
}

func (c *clock) start(rate float64) {
	c.period = time.Duration(float64(time.Second) / rate)
	c.next = time.Now().Add(c.period)
}

func (c *clock) stop()         { c.period = 0 }
func (c *clock) stopped() bool { return c.period == 0 }

func (c *clock) due(early bool) time.Time {
	if early {
		return c.next.Add(-c.period)
	}
	return c.next
}

// take reports whether a tick is due, and if so counts it as run.
func (c *clock) take(early bool) bool {
	now := time.Now()
	if c.stopped() || now.Before(c.due(early)) {
		return false
	}
	if now.Sub(c.next) > maxLag {
		c.next = now
	}
	c.next = c.next.Add(c.period)
	return true
}

// schedule sets the timer for the next tick.
func (c *clock) schedule(early bool) {
	due := c.due(early)
	if c.stopped() || due.Equal(c.armed) {
		return
	}
	c.armed = due
	switch wait := time.Until(due); {
	case inWorker && !early && wait < 2*time.Millisecond: // Go would not be idle before then, and would take no message
		if c.yielding.CompareAndSwap(false, true) {
			go func() {
				time.Sleep(wait)
				yield()
				c.yielding.Store(false)
				c.wake()
			}()
		}
	case c.timer == nil:
		c.timer = time.AfterFunc(wait, c.wake)
	default:
		c.timer.Reset(wait)
	}
}

// tickBatch limits how long ticks are run without a frame being shown, so that a game
// that is too slow for its rate is seen to run slowly.
type tickBatch struct{ deadline time.Time }

// allowsAnother always allows the first tick, however late the batch is.
func (b *tickBatch) allowsAnother() bool {
	if b.deadline.IsZero() {
		b.deadline = time.Now().Add(maxLag / 2)
		return true
	}
	return time.Now().Before(b.deadline)
}
