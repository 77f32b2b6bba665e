package bots

import (
	"fmt"
	"time"

	"github.com/playfield/playfield/internal/process"
)

// clock accounts for a bot's time, one piece of work after another.
type clock struct {
	work  string        // such as "a move"
	limit time.Duration // for this work; 0 is none
	spent time.Duration // on this work
	bank  time.Duration // the size of the time bank, if this work may draw on it
	drawn time.Duration // from the bank, by earlier work
}

// start charges the last work's overrun to the bank, and begins to time the next.
func (c *clock) start(limit, bank time.Duration, work string) {
	drawn := c.drawn
	if c.limit > 0 && c.bank > 0 {
		drawn += max(c.spent-c.limit, 0)
	}
	*c = clock{work: work, limit: limit, bank: bank, drawn: drawn}
}

// left returns the time that this work may still take, unless it has expired. 0 is no limit.
func (c *clock) left() time.Duration {
	if c.limit <= 0 {
		return 0
	}
	return c.limit + max(c.bank-c.drawn, 0) - c.spent
}

func (c *clock) expired() bool { return c.limit > 0 && c.left() <= 0 }

// timeout returns the error for work that took longer than allowed.
func (c *clock) timeout() error {
	err := fmt.Errorf("%w: it took more than %v for %s", process.ErrTimeout, c.limit, c.work)
	if c.bank > 0 {
		return fmt.Errorf("%w, and its time bank of %v ran out", err, c.bank)
	}
	return err
}
