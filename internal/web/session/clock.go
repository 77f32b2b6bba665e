package session

import (
	"sync/atomic"
	"time"
)

// maxLag is how far behind the clock may be and still catch up. Longer gaps,
// such as a suspended machine, are dropped, so a game never leaps.
const maxLag = 100 * time.Millisecond

// clock says when ticks are due. A hurried tick may run up to one period early,
// which takes a tap to the screen sooner and leaves the long-run rate as it is.
type clock struct {
	wake   func()
	timer  *time.Timer
	period time.Duration // 0 while stopped
	next   time.Time
	armed  time.Time // what the timer is set to, or zero

	yielding atomic.Bool // a wake is waiting for the page's messages
}

func (c *clock) start(rate float64) {
	c.period = time.Duration(float64(time.Second) / rate)
	c.next = time.Now().Add(c.period)
}

func (c *clock) stop()         { c.period = 0 }
func (c *clock) stopped() bool { return c.period == 0 }

func (c *clock) due(hurried bool) time.Time {
	if hurried {
		return c.next.Add(-c.period)
	}
	return c.next
}

// take reports whether a tick is due, and if so counts it as run.
func (c *clock) take(hurried bool) bool {
	c.armed = time.Time{}
	now := time.Now()
	if c.stopped() || now.Before(c.due(hurried)) {
		return false
	}
	if now.Sub(c.next) > maxLag {
		c.next = now
	}
	c.next = c.next.Add(c.period)
	return true
}

// schedule has wake called when the next tick is due.
func (c *clock) schedule(hurried bool) {
	due := c.due(hurried)
	if c.stopped() || due.Equal(c.armed) {
		return
	}
	c.armed = due
	switch wait := time.Until(due); {
	case inWorker && !hurried && wait < 2*time.Millisecond: // Go would not be idle before then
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
